"""Everyday mishaps with files lose no words, cost nothing, and never pass for success."""

import asyncio
import shutil
from pathlib import Path

import pytest

from diglot.core.commands import commenting, editing, ruling
from diglot.core.commands.terms import TermChangePolicy, set_term
from diglot.core.commands.undo import undo
from diglot.core.domain.terms import Term
from support.jobs import answer, asked, chinese, cues, running, sentences, srt

ONE, TWO, PILOT = (sentences(18)[start : start + 6] for start in (0, 6, 12))
MINE, LATER = "我自己改的这一句", "后来又改的这一句"


def at_desk(path, action):
    async def sit():
        async with running(path) as session:
            return action(session.jobs[0])

    return asyncio.run(sit())


def edit(path, id, text):
    at_desk(path, lambda job: editing.edit(job, {id: text}))


def output_of(path):
    return path.with_suffix(".zh-CN.srt")


def replace_in(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def show(talk, run, server):
    """Two translated episodes, each with an edit to its second line."""
    paths = [talk(ONE, "show/e01.srt"), talk(TWO, "show/e02.srt")]
    run(paths[0].parent)
    for path, text in zip(paths, (MINE, LATER), strict=True):
        edit(path, 2, text)
    assert run(paths[0].parent).code == 0
    server.requests.clear()
    return paths


@pytest.mark.parametrize("with_outputs", [False, True])
@pytest.mark.parametrize("order", [[], [1, 2, 3], [3, 2, 1], [2, 1, 3]])
def test_edits_follow_their_texts_when_a_pilot_turns_up(
    show, talk, run, server, with_outputs, order
):
    first, second = show
    third = second.with_name("e03.srt")
    for old, new in ((second, third), (first, second)):
        old.rename(new)
        if with_outputs:
            output_of(old).rename(output_of(new))
    talk(PILOT, "show/e01.srt")

    for place in [first.with_name(f"e0{n}.srt") for n in order] or [first.parent]:
        assert run(place).code == 0
    assert [cues(output_of(p))[1] for p in (first, second, third)] == [
        chinese(PILOT[1]),
        MINE,
        LATER,
    ]
    assert asked(server) == [[1, 2, 3, 4, 5, 6]]


def test_the_later_edit_stands_when_a_file_gets_its_name_back(talk, run, server, diglot):
    run(path := talk(ONE, "a.srt"))
    edit(path, 1, MINE)
    edit(other := path.rename(path.with_name("b.srt")), 1, LATER)
    other.rename(path)

    assert (run(path).code, cues(output_of(path))[0], len(asked(server))) == (0, LATER, 1)
    assert len(diglot("status", "--json").json["jobs"]) == 1


@pytest.mark.parametrize("place", ["moved/e01.srt", "show/e07.srt", "film.srt"])
@pytest.mark.parametrize("options", [(), ("--work", "Course")])
def test_history_terms_comments_and_cost_move_with_a_text(
    show, run, server, status, tmp_path, place, options
):
    at_desk(
        show[0], lambda job: set_term(job.glossary, Term("Mara", "玛拉"), TermChangePolicy.FLAG)
    )
    at_desk(show[0], lambda job: commenting.add(job, 3, "Which door?"))
    edit(show[0], 2, LATER)
    usage = status(show[0])["usage"]
    (path := tmp_path / place).parent.mkdir(exist_ok=True)
    show[0].rename(path)

    assert (run(path, *options).code, asked(server)) == (0, [])
    assert (status(path)["usage"], len(status(path)["comments"])) == (usage, 1)

    def take_back(job):
        assert job.glossary.terms["mara"].target == "玛拉"
        undo(job.work)
        return job.state(2).translation.text, len(job.history(2))

    assert at_desk(path, take_back) == (MINE, 4)


def test_a_file_that_was_renamed_and_corrected_at_once_keeps_its_work(show, run, server):
    path = show[0].rename(show[0].with_name("e09.srt"))
    replace_in(path, ONE[4], f"So {ONE[4]}")

    assert (run(path).code, asked(server), cues(output_of(path))[1]) == (0, [[5]], MINE)


def test_a_backup_does_not_take_the_work_from_the_file_that_goes_on(show, run):
    show[0].rename(show[0].with_name("e01 before.srt"))
    show[0].write_text(srt([*ONE, "One more line."]))

    assert (run(show[0].parent).code, cues(output_of(show[0]))[1]) == (0, MINE)


def test_a_text_that_was_replaced_waits_for_its_return(show, talk, run, server, tmp_path):
    away = show[0].rename(tmp_path / "away.srt")
    assert "comes back when you open that text" in run(talk(PILOT, "show/e01.srt")).err
    server.requests.clear()

    assert (run(away).code, asked(server), cues(output_of(away))[1]) == (0, [], MINE)


def test_a_disk_that_comes_back_finds_its_work_though_a_copy_took_it(show, run, server, tmp_path):
    folder = show[0].parent
    shutil.copytree(folder, copy := tmp_path / "laptop" / "show")
    unmounted = folder.rename(tmp_path / "unmounted")
    assert run(copy).code == 0
    unmounted.rename(folder)

    assert (run(folder).code, asked(server), cues(output_of(show[0]))[1]) == (0, [], MINE)


def test_a_new_episode_joins_a_series_that_has_moved(show, talk, run, status, tmp_path):
    moved = show[0].parent.rename(tmp_path / "elsewhere")
    run(moved)
    run(new := talk(PILOT, "elsewhere/e03.srt"))
    run(other := talk(sentences(6, seed=5), "show/e01.srt"))

    assert status(new)["work"] == status(moved)["work"] != status(other)["work"]


@pytest.mark.parametrize("options", [(), ("--work", "Course")])
def test_an_edit_to_an_output_is_taken_in_after_its_folder_moved(show, run, tmp_path, options):
    moved = show[0].parent.rename(tmp_path / "elsewhere")
    replace_in(output := moved / "e01.zh-CN.srt", chinese(ONE[3]), LATER)

    refused = run(moved, *options)
    assert (refused.code, "--take-edits" in refused.err) == (1, True)
    assert (run(moved, "--take-edits", *options).code, cues(output)[3]) == (0, LATER)
    assert at_desk(moved / "e01.srt", lambda job: job.state(4).translation.text) == LATER


def test_edits_in_an_output_that_was_left_behind_go_to_their_own_text(show, talk, run):
    first, second = show
    replace_in(output_of(first), chinese(ONE[3]), LATER)
    second.rename(second.with_name("e03.srt"))
    first.rename(second)
    talk(PILOT, "show/e01.srt")

    assert run(first.parent, "--take-edits").code == 0
    assert [cues(output_of(path))[3] for path in show] == [chinese(PILOT[3]), LATER]


def test_whatever_is_overwritten_is_kept_byte_for_byte(talk, run, output):
    copies = []
    for theirs in ("别人的译文\r\n".encode("gb18030"), b"another"):
        output.write_bytes(theirs)
        outcome = run(talk(ONE), "--overwrite")
        copies.append((Path(outcome.err.partition("kept as ")[2].strip()), theirs))

    assert [copy.read_bytes() for copy, _ in copies] == [theirs for _, theirs in copies]


def test_another_episodes_edited_output_is_not_taken_for_edits(show, run):
    first, second = show
    replace_in(output_of(second), LATER, "在输出文件里改的")
    output_of(second).replace(output_of(first))
    theirs = output_of(first).read_text("utf-8")

    assert (run(first, "--take-edits").code, output_of(first).read_text("utf-8")) == (1, theirs)
    assert at_desk(first, lambda job: job.state(1).translation.text) == chinese(ONE[0])


def test_an_edit_that_was_taken_in_is_not_taken_again_over_a_later_one(show, run):
    output = output_of(show[0])
    replace_in(output, chinese(ONE[3]), LATER)
    replace_in(output, "00:00:04,000", "00:00:04,500")
    edited = output.read_text("utf-8")

    assert run(show[0], "--take-edits").code == 0
    edit(show[0], 4, MINE)
    output.write_text(edited, "utf-8")
    assert (run(show[0], "--take-edits").code, cues(output)[3]) == (0, MINE)
    assert "00:00:04,500" in output.read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("We sail at dawn.", "We sail, at dawn!", 0),
        ("We sail at dawn.", "We sail at dusk.", 3),
        ("It is 3.5 miles.", "It is 35 miles.", 3),
        ("Yes.", "Never.", 3),
    ],
)
def test_an_edit_stays_when_its_source_changes(talk, run, server, status, output, old, new, code):
    run(path := talk([*ONE[:2], old, *ONE[2:]]))
    edit(path, 3, MINE)
    server.requests.clear()
    replace_in(path, old, new)

    assert [run(path).code, run(path).code, asked(server)] == [code, code, [[3]][:code]]
    assert [f["check"] for f in status(path)["findings"] if f["blocking"]] == ["changed"][:code]

    at_desk(path, lambda job: ruling.dismiss_in_chunk(job, job.progress.chunks[0], "changed"))
    assert (run(path).code, cues(output)[2]) == (0, MINE)
    replace_in(path, new, f"So {new}")
    assert run(path).code == 3


def test_a_wording_that_comes_back_is_not_paid_for_again(talk, run, server, output):
    for opening in ("", "So ", "But ", "", "So "):
        assert run(talk([*ONE[:5], opening + ONE[5]])).code == 0

    assert (asked(server)[1:], cues(output)[5]) == ([[6], [6]], chinese(f"So {ONE[5]}"))


def test_a_draft_that_undo_brings_back_for_a_reworded_line_is_flagged(show, run):
    replace_in(show[0], ONE[1], f"So {ONE[1]}")
    at_desk(show[0], lambda job: undo(job.work))

    assert run(show[0]).code == 3


def test_the_words_for_a_line_that_is_cut_are_shown_until_it_returns(show, talk, run, status):
    outcome = run(talk([ONE[0], *ONE[2:]], "show/e01.srt"))
    assert (outcome.code, MINE in outcome.out) == (0, True)

    run(talk(ONE, "show/e01.srt"))
    assert (cues(output_of(show[0]))[1], status(show[0])["unmatched"]) == (MINE, [])


def test_a_source_that_changes_during_a_run_is_no_success(talk, run, server, output):
    server.script = lambda request: talk([*ONE, "One more line."]) and answer(request)

    outcome = run(path := talk(ONE))
    assert (outcome.code, "changed during the run" in outcome.err) == (1, True)
    assert (run(path).code, asked(server)[1:], len(cues(output))) == (0, [[7]], 7)


def test_a_run_names_what_it_passed_over(talk, run, tmp_path):
    folder = talk(ONE, "show/e01.srt").parent
    for name in ("script.odt", "e02.scc", *(f"{n}.jpg" for n in range(30))):
        (folder / name).write_text("Something.")

    outcome = run(folder)
    assert outcome.code == 0
    assert all(name in outcome.err for name in ("script.odt", "e02.scc", "25 more"))


@pytest.mark.parametrize("home_is_lost", [False, True])
def test_no_output_is_taken_for_a_source(talk, run, diglot, home, home_is_lost):
    folder = talk(ONE, "show/e01.srt").parent
    for options in (("--to", "sw"), ("--to", "fil"), ("--to", "sr-Latn", "-o", f"{folder}/out/")):
        run(folder, "--force", *options)
    diglot("export", folder, "--to", "sw", "--format", "xliff")
    if home_is_lost:
        shutil.rmtree(home)
    else:
        diglot("export", folder / "e01.srt", "--to", "sw", "--force", "-o", folder / "final.srt")
    before = set(folder.rglob("*"))

    run(folder, "--to", "de", "--force")
    assert set(folder.rglob("*")) - before == {folder / "e01.de.srt"}


def test_keep_sdh_in_the_configuration_is_paid_for_once(talk, run, server, home):
    run(path := talk(["MARA: We sail at dawn.", *ONE]))
    (home / "config.yaml").write_text("keep_sdh: true\n")
    server.requests.clear()

    run(path)
    assert asked(server)[0] == [1]
    server.requests.clear()
    run(path)
    assert server.requests == []


def test_a_dry_run_stores_nothing(show, talk, run, home, tmp_path):
    def stored():
        return {path: path.is_file() and path.read_bytes() for path in home.rglob("*")}

    show[1].rename(show[1].with_name("e03.srt"))
    talk(PILOT, "show/e02.srt")
    (terms := tmp_path / "terms.csv").write_text("source,target\nMara,玛拉\n", "utf-8")
    before = stored()

    options = ("--dry-run", "--quality", "refined", "--glossary", terms, "--work", "Course")
    assert (run(show[0].parent, *options).code, stored()) == (0, before)
