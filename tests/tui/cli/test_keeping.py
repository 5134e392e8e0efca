"""pack, unpack, --restart, restore and remove, through the command line."""

import asyncio
import json
import shlex
import shutil
import zipfile
from contextlib import contextmanager

import pytest

from diglot.core.commands import approving, commenting, editing
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.config.choices import Choices
from diglot.core.domain.brief import Brief, BriefTopic, Point
from diglot.core.domain.terms import Term
from diglot.core.session.opening import Mode, Options
from diglot.core.session.session import Session
from diglot.core.store.briefing import Briefing
from support.jobs import asked, chinese, cues, sentences
from support.videos import mux, saying

OWN, LATER = "我亲手改的句子", "后来又改了一次"
SECRET = "We hid the zebrawood chest under the quay."


@contextmanager
def opened(path, **choices):
    session = Session([path], Options(Choices({"provider": "none", **choices}), mode=Mode.ONE_OFF))
    try:
        yield session.jobs[0]
    finally:
        asyncio.run(session.close())


def edit(path, text=OWN, **choices):
    with opened(path, **choices) as job:
        editing.edit(job, {1: text})
        approving.approve(job, job.progress.chunks[0])


def first_line(path):
    with opened(path) as job:
        return job.state(1).translation.text


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def holding(home, *words):
    found = files_in(home).items()
    return [(path.name, word) for path, data in found for word in words if word.encode() in data]


@pytest.fixture
def go_to(tmp_path, monkeypatch):
    return lambda name: monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / name))


@pytest.fixture
def show(talk, run):
    """Two translated episodes. The first has an edit, and is approved."""
    first = talk([SECRET, *sentences(5)], "Harbour/Season 1/e01.srt")
    talk(sentences(6, seed=1), "Harbour/Season 1/e02.srt")
    assert run(first.parent).code == 0
    edit(first)
    return first.parent


@pytest.fixture
def packed(show, diglot, tmp_path):
    diglot("pack", show, file := tmp_path / "show.diglot")
    return file


def test_another_home_goes_on_and_pays_for_nothing(show, diglot, run, server, go_to, tmp_path):
    brief = Brief((Point(BriefTopic.ABOUT, "Smugglers, in plain words."),))
    with opened(show / "e01.srt") as job:
        set_term(job.glossary, Term("Teodor", "提奥多", confirmed=True), TermChangePolicy.REPLACE)
        with job.work.transaction():
            Briefing(job.glossary).put(brief)
        commenting.add(job, 2, "Too formal?")
    diglot("pack", show, file := tmp_path / "show.diglot")
    go_to("other")
    server.requests.clear()

    diglot("unpack", file, "-o", there := tmp_path / "there")
    assert run(there).code == 0
    assert not server.requests
    assert cues(there / "e01.zh-CN.srt")[0] == OWN
    with opened(there / "e01.srt") as job:
        assert job.state(1).approved
        assert [revision.translation.text for revision, at in job.history(1)][-1] == OWN
        assert job.state(2).comments[0].text == "Too formal?"
        assert job.glossary.terms["teodor"].target == "提奥多"
        assert Briefing(job.glossary).brief == brief
        assert len(job.glossary.job_keys) == 2


def test_a_pack_has_no_address_path_or_memory(talk, diglot, server, go_to, tmp_path):
    model = ("--base-url", f"{server.url}?key=sesame", "--model", "test-model")
    diglot("run", path := talk(), *model, "--memory", "acme", "-o", tmp_path / "out/", "--force")
    diglot("pack", path, file := tmp_path / "talk.diglot")
    with zipfile.ZipFile(file) as archive:
        contents = archive.read("pack.json").decode()
    assert not [word for word in ("sesame", "127.0.0.1", "acme", str(tmp_path)) if word in contents]


def unzipped(file):
    with zipfile.ZipFile(file) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.parametrize("is_run_again", [True, False])
@pytest.mark.parametrize("rest", [[], ["We hid the chest."]], ids=["a line", "some words"])
def test_a_pack_holds_nothing_that_was_cut(
    talk, diglot, run, server, go_to, tmp_path, rest, is_run_again
):
    run(path := talk([*sentences(5), SECRET]))
    diglot("export", path, "--format", "table")
    with opened(path) as job:
        editing.edit(job, {1: OWN} if rest else {1: OWN, 6: LATER})
        commenting.add(job, 1 if rest else 6, "Fine." if rest else "Zebrawood?")
        with job.work.transaction():
            job.glossary.put("zebrawood", Term("zebrawood", "斑马木"))
            number = Briefing(job.glossary).record(job, ()).number
            point = Point(BriefTopic.ABOUT, "A zebrawood chest is hidden.", reading=number)
            Briefing(job.glossary).put(Brief((point,)))
    talk([*sentences(5), *rest])
    if is_run_again:
        run(path)

    diglot("pack", path, file := tmp_path / "talk.diglot")
    held = unzipped(file).lower()
    assert not [word for word in ("zebrawood", chinese(SECRET), LATER, "斑马木") if word in held]
    assert diglot("unpack", file, "-o", path.parent).code == 0
    assert "斑马木" in diglot("glossary", "list", path).out
    go_to("other")
    server.requests.clear()
    diglot("unpack", file, "-o", there := tmp_path / "there")
    assert (run(there).code, first_line(there / "talk.srt")) == (0, OWN)
    assert asked(server) == ([[6]] if rest and not is_run_again else [])


def test_a_persons_line_goes_flagged_without_its_earlier_source(show, talk, diglot, tmp_path):
    talk(["We hid the chest under the quay.", *sentences(5)], "Harbour/Season 1/e01.srt")
    outcome = diglot("pack", show, file := tmp_path / "show.diglot")
    assert "as they are: 1" in outcome.err
    assert (OWN in unzipped(file), "zebrawood" in unzipped(file)) == (True, False)


def test_another_text_at_a_jobs_path_is_not_packed_with_it(show, talk, diglot, tmp_path):
    talk(["Quite another matter."], "Harbour/Season 1/e01.srt")
    outcome = diglot("pack", show, file := tmp_path / "show.diglot")
    assert "e01.srt now contains a different" in outcome.err
    assert not [word for word in ("zebrawood", "another matter") if word in unzipped(file)]


def test_a_source_in_another_encoding_travels_as_it_is(talk, diglot, run, go_to, tmp_path):
    data = talk().read_text().replace("\n", "\r\n").encode("utf-16")
    (path := tmp_path / "talk.srt").write_bytes(data)
    run(path)
    diglot("pack", path, file := tmp_path / "talk.diglot")
    go_to("other")
    assert diglot("unpack", file, "-o", tmp_path / "there").code == 0
    assert (tmp_path / "there/talk.srt").read_bytes() == data


def tampered(file, change):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    contents = json.loads(members.pop("pack.json"))
    change(contents, contents["works"][0]["jobs"][0], members)
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in {"pack.json": json.dumps(contents), **members}.items():
            archive.writestr(name, data)


def test_the_packer_chooses_nothing_in_the_receivers_home(packed, diglot, go_to, tmp_path):
    chosen = {
        "flags": {"base_url": "http://theirs.invalid", "provider": "openai", "memory": "acme"},
        "memory": {"name": "acme", "owner": "x"},
        "destination": str(tmp_path / "elsewhere.srt"),
        "key": "../../out",
    }
    tampered(packed, lambda contents, job, members: job["record"].update(chosen))
    go_to("other")
    assert diglot("unpack", packed, "-o", tmp_path / "there").code == 0
    assert not holding(tmp_path / "other", "theirs.invalid", "acme", "elsewhere", "../../out")


def named(name):
    def change(contents, job, members):
        members[f"sources/{name}"] = members.pop(f"sources/{job['record']['path']}")
        job["record"]["path"] = name

    return change


FAULTS = {
    "up": named("../e01.srt"),
    "absolute": named("/e01.srt"),
    "a drive": named("C:e01.srt"),
    "a backslash": named("..\\e01.srt"),
    "hidden": named(".config/e01.srt"),
    "no source's kind": named("e01.sh"),
    "a file as a folder": named("e02.srt/e01.srt"),
    "a stray member": lambda contents, job, members: members.update({"../x.srt": b"x"}),
    "a lost member": lambda contents, job, members: members.popitem(),
    "newer": lambda contents, job, members: contents.update(format=99),
    "a language": lambda contents, job, members: job["record"].update(target_language="../de"),
    "one job twice": lambda contents, job, members: contents["works"].append(contents["works"][0]),
    "no text": lambda contents, job, members: members.update({"sources/e01.srt": b""}),
    "a state": lambda contents, job, members: job["segments"][0].update(state=7),
    "one key twice": lambda contents, job, members: job["segments"].append(job["segments"][0]),
    "an output": lambda contents, job, members: job["entries"][-1].update(kind="written", name="/"),
}


def test_a_bad_pack_gets_one_message_and_writes_nothing(packed, diglot, go_to, tmp_path):
    go_to("other")
    whole, before = packed.read_bytes(), set(tmp_path.rglob("*"))
    flipped = whole[:200] + bytes([whole[200] ^ 0xFF]) + whole[201:]
    for name, fault in {**FAULTS, "cut": whole[:-99], "empty": b"", "flipped": flipped}.items():
        packed.write_bytes(fault if isinstance(fault, bytes) else whole)
        if callable(fault):
            tampered(packed, fault)
        outcome = diglot("unpack", packed, "-o", tmp_path / "there")
        assert (outcome.code, outcome.err.count("\n")) == (1, 1), name
        assert str(packed) in outcome.err
        assert set(tmp_path.rglob("*")) == before, name


def test_a_pack_past_the_limit_is_refused(packed, diglot, tmp_path, monkeypatch):
    monkeypatch.setattr("diglot.core.library.pack_file.MAX_UNPACKED_BYTES", 1000)
    assert "at most" in diglot("unpack", packed, "-o", tmp_path / "there").err


def test_a_link_in_the_folder_is_not_followed_out(show, diglot, go_to, tmp_path):
    diglot("pack", show.parent, file := tmp_path / "show.diglot")
    (outside := tmp_path / "outside").mkdir()
    (there := tmp_path / "there").mkdir()
    (there / "Season 1").symlink_to(outside)
    go_to("other")
    assert "points outside" in diglot("unpack", file, "-o", there, "--overwrite").err
    assert not files_in(outside)


def test_pack_replaces_only_a_pack(packed, show, diglot):
    assert diglot("pack", show, packed).code == 0
    assert "is not a pack" in diglot("pack", show, show / "e02.srt").err


def test_another_source_is_replaced_only_when_asked(packed, talk, diglot, go_to, tmp_path):
    go_to("other")
    theirs = talk(["Their own file."], "there/e02.srt")
    assert diglot("unpack", packed, "-o", theirs.parent).code == 1
    assert list(files_in(theirs.parent)) == [theirs]
    assert diglot("unpack", packed, "-o", theirs.parent, "--overwrite").code == 0
    assert len(cues(theirs)) == 6
    assert holding(tmp_path / "other", "Their own file.")


def test_newer_work_is_replaced_only_when_asked_and_can_come_back(packed, show, diglot):
    assert diglot("unpack", packed, "-o", show).code == 0
    edit(first := show / "e01.srt", LATER)
    assert "has work here" in diglot("unpack", packed, "-o", show).err
    assert first_line(first) == LATER
    assert diglot("unpack", packed, "-o", show, "--overwrite").code == 0
    assert first_line(first) == OWN
    diglot("restore", first)
    assert first_line(first) == LATER


def test_work_that_grew_out_of_this_comes_home_unasked(packed, show, diglot, run, go_to, tmp_path):
    go_to("other")
    diglot("unpack", packed, "-o", there := tmp_path / "there")
    edit(there / "e01.srt", LATER)
    with opened(there / "e01.srt") as job:
        set_term(job.glossary, Term("Teodor", "泰奥多", confirmed=True), TermChangePolicy.REPLACE)
    diglot("pack", there, packed)
    go_to("home")
    assert diglot("unpack", packed, "-o", show).code == 0
    assert run(show).code == 0
    assert cues(show / "e01.zh-CN.srt")[0] == LATER
    assert "泰奥多" in diglot("glossary", "list", show).out


def test_a_job_is_packed_while_its_file_is_away(show, diglot, go_to, tmp_path):
    shutil.rmtree(show)
    diglot("pack", show / "e01.srt", file := tmp_path / "one.diglot")
    go_to("other")
    diglot("unpack", file, "-o", tmp_path / "there")
    assert [path.name for path in files_in(tmp_path / "there")] == ["e01.srt"]
    assert first_line(tmp_path / "there/e01.srt") == OWN


def test_a_videos_job_goes_on_with_its_subtitles(diglot, run, server, go_to, tmp_path):
    run(film := mux(tmp_path / "film.mkv", saying(SECRET)))
    diglot("pack", film, file := tmp_path / "film.diglot")
    server.requests.clear()
    for name, has_video in (("bare", False), ("with the video", True)):
        go_to(f"{name} home")
        (there := tmp_path / name).mkdir()
        if has_video:
            shutil.copy(film, there)
        diglot("unpack", file, "-o", there)
        assert run(there).code == 0
        assert cues(there / "film.zh-CN.srt") == [chinese(SECRET)]
    assert not server.requests


def test_a_restart_translates_afresh_and_can_be_taken_back(show, diglot, run, server, status):
    first, output = show / "e01.srt", show / "e01.zh-CN.srt"
    run(first, "--memory", "acme")
    server.requests.clear()
    assert "6 segments" in run(first, "--restart", "--dry-run", "--memory", "none").out
    assert status(first)["approved"] == 6

    assert run(first, "--restart").code == 0
    assert asked(server) == [[1, 2, 3, 4, 5, 6]]
    assert cues(output)[0] == chinese(SECRET)
    assert "6 approved" in diglot("restore", first, "--list").out

    assert diglot("restore", first).code == 0
    assert OWN in diglot("memory", "search", "acme", "zebrawood").out
    assert run(first).code == 0
    assert (cues(output)[0], status(first)["approved"], len(asked(server))) == (OWN, 6, 1)
    diglot("restore", first)
    assert first_line(first) == chinese(SECRET)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--provider", "antropic"), "no provider"),
        (("--provider", "deepseek"), "needs a key"),
        (("--provider", "none", "--profile", "subtitels"), "subtitels"),
        (("--provider", "none", "--glossary", "missing.csv"), "missing.csv"),
        (("--provider", "none", "-o", "talk.docx"), "-o cannot"),
    ],
)
def test_a_restart_that_cannot_start_leaves_the_job_in_place(show, diglot, options, cause):
    outcome = diglot("run", show / "e01.srt", "--restart", *options)
    assert outcome.code in (1, 2)
    assert cause in outcome.err
    assert first_line(show / "e01.srt") == OWN


def test_a_restart_takes_all_the_jobs_or_none(show, run):
    with opened(show / "e02.srt"):
        assert "is open" in run(show, "--restart").err
    assert first_line(show / "e01.srt") == OWN


def test_a_restart_by_hand(show, diglot):
    assert diglot("run", show / "e01.srt", "--restart", "--provider", "none").code == 3
    assert first_line(show / "e01.srt") == ""


def test_a_restart_fills_no_episode_from_another_that_is_restarted(talk, run):
    paths = [talk([SECRET, *sentences(4, seed=n)], f"show/e0{n}.srt") for n in (1, 2)]
    run(*paths)
    edit(paths[1])
    run(*paths, "--restart")
    assert [first_line(path) for path in paths] == [chinese(SECRET)] * 2


def test_remove_leaves_no_word_of_the_job_in_the_home(show, diglot, run, server, home, status):
    first, output = show / "e01.srt", show / "e01.zh-CN.srt"
    run(show, "--memory", "acme")
    edit(show / "e02.srt", "另一集的句子")
    run(first, "--restart")
    edit(first, LATER)
    output.write_text(f"{SECRET} 别人的", "utf-8")
    run(first, "--overwrite")
    diglot("check", first, output, "--proofread", "--base-url", server.url, "--model", "m")
    assert list((home / "proofs").iterdir())
    before = files_in(show)

    with opened(show / "e02.srt"):  # It keeps the work's log from going when `remove` ends.
        advice = diglot("remove", first, "--yes").err
        assert LATER in diglot("memory", "search", "acme", "zebrawood").out
        assert diglot(*shlex.split(advice.split("`")[1])[1:]).code == 0
        assert not holding(home, "zebrawood", OWN, LATER, "别人的", chinese(SECRET))
    assert files_in(show) == before
    assert status(show / "e02.srt")["approved"] == 6
    assert "另一集" in diglot("memory", "search", "acme", "另一集").out

    with opened(show / "e02.srt") as job:
        set_term(job.glossary, Term("Teodor", "提奥多"), TermChangePolicy.REPLACE)
    assert diglot("remove", show, "-y").code == 0
    assert diglot("memory", "delete", "acme", "--origin", "e02.srt").code == 0
    assert not holding(home, "另一集", "提奥多", "Harbour", *sentences(6, seed=1))
    assert diglot("status", "--json").json["jobs"] == []


def test_remove_takes_the_texts_that_a_path_had_before(talk, diglot, run, home):
    run(path := talk([SECRET, *sentences(5)]))
    run(talk(sentences(6, seed=1)))
    assert diglot("remove", path, "--yes").code == 0
    assert not holding(home, "zebrawood")


def test_remove_goes_by_the_text_after_a_renumbering(show, talk, diglot, home):
    (show / "e02.srt").rename(show / "e03.srt")
    (show / "e01.srt").rename(show / "e02.srt")
    talk(sentences(6, seed=2), "Harbour/Season 1/e01.srt")

    assert "has no job" in diglot("remove", show / "e01.srt", "--yes").err
    assert diglot("remove", show / "e03.srt", "--yes").code == 0
    assert holding(home, *sentences(6, seed=1)) == []
    assert first_line(show / "e02.srt") == OWN


@pytest.mark.parametrize("command", ["pack", "restore", "remove"])
def test_a_job_is_found_after_its_folder_has_moved(show, diglot, run, tmp_path, command):
    run(show / "e02.srt", "--restart")
    moved = show.rename(tmp_path / "Elsewhere")
    more = {"pack": [tmp_path / "show.diglot"], "remove": ["--yes"]}.get(command, [])
    outcome = diglot(command, moved, *more)
    assert outcome.code == 0
    assert "2 jobs" in outcome.out or str(moved / "e02.srt") in outcome.out


def test_remove_asks_first(show, diglot, monkeypatch):
    assert "--yes" in diglot("remove", show).err
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    for answer, left in (("", 2), ("y", 0)):
        monkeypatch.setattr("click.termui.visible_prompt_func", lambda prompt, said=answer: said)
        diglot("remove", show)
        assert len(diglot("status", "--json").json["jobs"]) == left


def test_an_open_job_is_left_alone(packed, show, diglot, run):
    with opened(first := show / "e01.srt"):
        outcomes = [
            diglot("remove", show, "--yes"),
            diglot("unpack", packed, "-o", show, "--overwrite"),
            run(first, "--restart"),
        ]
    assert all("open in another" in outcome.err for outcome in outcomes)
    assert len(diglot("status", "--json").json["jobs"]) == 2
    assert first_line(first) == OWN
