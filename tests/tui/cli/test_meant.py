"""Commands find the job that is meant, report on it truly, and advise what works when pasted."""

import re
import shlex

import pytest

from diglot.core import api
from diglot.core.base.command_line import command_line
from diglot.tui.cli.main import cli
from support.desk import Person, desk_app
from support.jobs import asked, flags, running, sentences


def targets(diglot, *paths):
    return sorted(job["to"] for job in diglot("status", *paths, "--json").json["jobs"])


def advice(outcome):
    return shlex.split(re.findall("`(diglot [^`]+)`", outcome.out + outcome.err)[-1])[1:]


def test_the_only_job_is_the_one_meant(talk, run, diglot, server):
    run(path := talk(), "--to", "zh-TW")
    path = path.rename(path.with_name("renamed.srt"))
    server.requests.clear()

    assert (run(path).code, diglot("export", path).code) == (0, 0)
    assert api.translate(path, **flags(server))[0]["to"] == "zh-TW"
    final = path.with_name("renamed.zh-TW.srt").rename(path.with_name("final.srt"))
    assert api.check(path, final)["to"] == "zh-TW"
    assert (targets(diglot), asked(server)) == (["zh-TW"], [])


def test_a_new_file_in_a_folder_goes_where_the_others_went(talk, run, diglot):
    run(talk(6, "show/e01.srt"), "--to", "zh-TW")
    run(talk(sentences(6, seed=1), "show/e02.srt").parent)
    assert targets(diglot) == ["zh-TW", "zh-TW"]


def test_each_file_goes_on_in_its_own_language(talk, run, diglot):
    run(talk(6, "mixed/a.srt"), "--to", "zh-TW")
    run(path := talk(sentences(6, seed=1), "mixed/b.srt"))
    assert (run(path.parent).code, targets(diglot)) == (0, ["zh-CN", "zh-TW"])

    talk(sentences(6, seed=2), "mixed/c.srt")
    assert "zh-CN, zh-TW" in run(path.parent).err


@pytest.mark.parametrize("command", ["run", "export", "glossary list", "speakers"])
def test_several_jobs_are_listed(talk, run, diglot, command):
    run(path := talk(), "--to", "zh-CN,zh-TW")
    outcome = diglot(*command.split(), path)
    assert (outcome.code, "zh-CN, zh-TW" in outcome.err) == (2, True)


def test_the_configured_language_settles_which_of_several(talk, run, home):
    run(path := talk(), "--to", "zh-CN,zh-TW")
    (home / "config.yaml").write_text("to: zh-TW\n")
    assert "talk.zh-TW.srt" in run(path).out


async def test_the_desk_asks_which_of_several(talk):
    for tag in ("de", "fr"):
        async with running(path := talk(), to=tag):
            pass
    async with desk_app(path).run_test() as pilot:
        person = Person(pilot)
        await person.sees("Which one?")
        await person.press("down", "enter")
        await person.arrives()
        assert person.job.record.target_language == "fr"


@pytest.mark.parametrize("name", ["-it's a $talk.srt", "a  b;.srt"])
def test_the_advised_desk_has_the_runs_language_provider_and_output(talk, diglot, tmp_path, name):
    path, out = talk(6, name), tmp_path / "out put.srt"
    command, *words = advice(diglot("run", path, "--to", "de", "--provider", "none", "-o", out))

    values = cli.commands[command].make_context(command, words).params
    assert (command, values["paths"], values["output"]) == ("open", (path,), str(out))
    assert (values["to"], values["provider"]) == ("de", "none")


def test_the_advice_after_a_restart_restores_that_language(talk, run, diglot):
    run(path := talk(), "--to", "zh-CN,zh-TW")
    run(path, "--to", "zh-CN", "--restart")
    outcome = run(path, "--to", "zh-TW", "--restart")

    assert diglot("restore", path).code == 2
    assert diglot(*advice(outcome)).out.count("earlier job back") == 1


def test_the_advice_on_a_clash_of_terms_takes_the_files(talk, run, diglot, tmp_path):
    (terms := tmp_path / "my terms.csv").write_text("source,target\n-Mara,馬拉\n", "utf-8")
    run(path := talk(), "--to", "zh-CN,zh-TW")
    set_term = command_line("glossary set", path, "-Mara", "瑪拉", to="zh-TW")
    assert diglot(*shlex.split(set_term)[1:]).code == 0

    diglot(*advice(run(path, "--to", "zh-TW", "--glossary", terms)))
    assert "馬拉" in diglot("glossary", "list", path, "--to", "zh-TW").out


def test_the_advice_without_a_terminal_does_the_same_run(talk, diglot, server):
    outcome = diglot(
        talk(), "--to", "zh-TW", "--no-brief", "--base-url", server.url, "--model", "m"
    )
    assert (diglot(*advice(outcome)).code, targets(diglot)) == (0, ["zh-TW"])


def test_status_looks_at_the_source_and_the_output(talk, run, diglot, status, output):
    def standing():
        job = status(path)
        assert api.status(path) == [job]
        return job["complete"], job["written"], diglot("status", path, "--strict").code

    run(path := talk())
    path.touch()
    assert standing() == (True, True, 0)
    path.write_text(path.read_text().replace(",000", ",001", 1))
    assert standing() == (False, False, 3)
    assert "source has changed" in diglot("status", path).out

    run(path)
    output.unlink()
    assert standing() == (True, False, 3)
    assert "no longer there" in diglot("status", path).out


def test_linked_folders_are_translated_once_and_loops_are_named(talk, run, diglot, tmp_path):
    show = talk(6, "Show/Season 1/e01.srt").parents[1]
    linked = talk(sentences(6, seed=1), "disk/Season 2/e01.srt").parent
    talk(sentences(6, seed=2), "private.srt")
    links = {"Season 2": linked, "Again": show / "Season 1", "Up": tmp_path, "Lost": "nowhere"}
    for name, place in links.items():
        (show / name).symlink_to(place)
    (linked / "Round").symlink_to(show)

    outcome = run(show)
    assert outcome.code == 0
    assert all(name in outcome.err for name in ("Up", "Lost", "Round"))
    paths = [job["path"] for job in diglot("status", show, "--json").json["jobs"]]
    assert paths == [str(show / f"Season {number}/e01.srt") for number in (1, 2)]
