"""An old copy of a file never undoes later work, and never puts words on another line."""

import asyncio
import os
from contextlib import contextmanager
from zipfile import ZipFile

import docx
import pytest

from diglot.core.commands import editing
from diglot.core.config.choices import Choices
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from support.jobs import asked, chinese, cues, sentences, srt
from support.reviewer import Reviewer

LINES = sentences(8)
RIGHT = [chinese(line) for line in LINES]
PROSE = [f"{line}。" for line in RIGHT]
CLIENTS, MINE, LATE = "客户改过的一句", "我在桌上改的", "编辑器里写的话"
SECRET = "The informant lives above the bakery."


@contextmanager
def job_of(path):
    session = Session([path], Options(Choices({"provider": "none"})))
    try:
        yield session.jobs[0]
    finally:
        asyncio.run(session.close())


def texts(path):
    with job_of(path) as job:
        return [state.translation.text for state in job.states]


@pytest.fixture
def corrected(talk, run, diglot, output, tmp_path):
    """A source, and its first output. Two later ones have corrected lines 2 and 3."""
    run(path := talk(LINES))
    first = output.read_text("utf-8")
    (back := tmp_path / "back.srt").write_text(first.replace(RIGHT[1], CLIENTS), "utf-8")
    diglot("import", path, back, "--accept")
    diglot("export", path)
    with job_of(path) as job:
        editing.edit(job, {3: MINE})
    diglot("export", path)
    return path, first


@pytest.fixture
def article(tmp_path, run):
    path = tmp_path / "notes.md"

    def revise(paragraphs):
        path.write_text("\n\n".join(paragraphs) + "\n", "utf-8")
        assert run(path).code == 0
        return path, path.with_suffix(".zh-CN.md")

    return revise


def test_only_the_edits_of_an_older_copy_are_taken(corrected, diglot, output):
    path, first = corrected
    output.write_text(first.replace(RIGHT[5], LATE), "utf-8")

    outcome = diglot("export", path, "--take-edits")
    assert "keep their later text: 2-3" in outcome.err
    assert cues(output) == [RIGHT[0], CLIENTS, MINE, *RIGHT[3:5], LATE, *RIGHT[6:]]


def test_an_older_copy_that_a_sync_brought_back_changes_nothing(corrected, diglot, output):
    path, first = corrected
    latest = output.read_text("utf-8")
    output.write_text(first, "utf-8")

    assert diglot("export", path).code == 1
    assert "older copy" in diglot("export", path, "--take-edits").err
    assert output.read_text("utf-8") == latest


def test_an_older_copys_edit_of_a_corrected_line_is_a_suggestion(corrected, diglot, output):
    path, first = corrected
    output.write_text(first.replace(RIGHT[1], LATE), "utf-8")

    assert "keep diglot's text: 2" in diglot("export", path, "--take-edits").err
    assert cues(output)[1:3] == [CLIENTS, MINE]
    with job_of(path) as job:
        assert [each.text for each in job.state(2).suggestions] == [LATE]


def test_the_latest_output_can_have_a_corrected_line_edited_again(corrected, diglot, output):
    path, _first = corrected
    output.write_text(output.read_text("utf-8").replace(MINE, LATE), "utf-8")

    assert "older copy" not in diglot("export", path, "--take-edits").err
    assert cues(output)[1:3] == [CLIENTS, LATE]


def test_an_older_copy_drops_no_paragraph_that_came_later(article, diglot):
    path, output = article(LINES[:5])
    first = output.read_text("utf-8")
    article([*LINES[:2], LINES[6], *LINES[3:5], LINES[5]])
    output.write_text(first.replace(PROSE[0], LATE), "utf-8")

    assert diglot("export", path, "--take-edits").code == 0
    assert output.read_text("utf-8").split() == [LATE, PROSE[1], PROSE[6], *PROSE[3:6]]


@pytest.mark.parametrize("in_place", [False, True])
@pytest.mark.parametrize("revisions", [0, 7])
def test_a_cut_paragraphs_correction_reaches_no_other(article, diglot, status, revisions, in_place):
    path, output = article(LINES)
    sent, rest = output.read_text("utf-8"), [*LINES[:3], *LINES[4:]]
    for number in range(revisions + 1):
        article([*rest[:-1], rest[-1][:-1] + " now" * number + "."])
    before = texts(path)
    back = output if in_place else output.with_name("back.md")
    back.write_text(sent.replace(PROSE[3], CLIENTS).replace(PROSE[4], LATE), "utf-8")

    if in_place:
        diglot("export", path, "--take-edits")
    else:
        diglot("import", path, back, "--accept")
    assert texts(path) == [*before[:3], LATE, *before[4:]]
    assert [each["text"] for each in status(path)["unmatched"]] == [CLIENTS]


def test_a_paragraph_that_a_client_adds_corrects_no_other(article, diglot, status):
    path, output = article(LINES)
    added = output.read_text("utf-8").replace(PROSE[2], f"{PROSE[2]}\n\n{CLIENTS}")
    (back := output.with_name("back.md")).write_text(added, "utf-8")

    assert f"Matched no segment: {CLIENTS}" in diglot("import", path, back, "--accept").out
    assert (texts(path), status(path)["corrections"]) == (PROSE, [])


def test_what_went_out_comes_back_after_a_pack_that_holds_no_cut_text(
    article, diglot, tmp_path, monkeypatch
):
    path, output = article([*LINES[:3], SECRET, *LINES[3:]])
    (back := tmp_path / "back.md").write_text(
        output.read_text("utf-8").replace(PROSE[3], CLIENTS), "utf-8"
    )
    diglot("export", path, "--bilingual", "-o", tmp_path / "both.md")
    diglot("export", path, "--format", "table", "-o", table := tmp_path / "table.docx")
    (client := Reviewer(table)).correct(6, LATE)
    client.save(table)
    article(LINES)
    diglot("pack", path, pack := tmp_path / "notes.diglot")

    monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / "another home"))
    assert diglot("unpack", pack, "-o", tmp_path / "there").code == 0
    with job_of(tmp_path / "there" / "notes.md") as job:
        stored = str(job.deliveries.ledger)
    assert (SECRET in stored, chinese(SECRET) in stored, PROSE[0] in stored) == (False, False, True)
    for returned in (back, table):
        diglot("import", tmp_path / "there", returned, "--accept")
    assert texts(tmp_path / "there" / "notes.md") == [*PROSE[:3], CLIENTS, LATE, *PROSE[5:]]


def test_no_copy_of_an_output_is_stored(tmp_path, run, diglot):
    document = docx.Document()
    for line in LINES:
        document.add_paragraph(line)
    document.save(path := tmp_path / "letter.docx")
    with ZipFile(path, "a") as package:
        package.writestr("word/media/picture.png", os.urandom(500_000))
    run(path)

    def stored():
        with job_of(path) as job:
            return job.work.store.run(
                "SELECT sum(length(value)) FROM entries WHERE kind = 'deliveries'"
            )[0][0]

    first = stored()
    for number in range(5):
        with job_of(path) as job:
            editing.edit(job, {1: MINE * (number + 1)})
        assert diglot("export", path).code == 0
    assert first < 20_000
    assert stored() - first < 5_000


@pytest.mark.parametrize("lines", [RIGHT[:1], [MINE, LATE, CLIENTS]])
def test_a_file_that_was_cut_short_or_replaced_is_no_edit(talk, run, output, lines):
    run(path := talk(LINES))
    output.write_text(srt(lines), "utf-8")

    outcome = run(path, "--take-edits")
    assert (outcome.code, cues(output), texts(path)) == (1, lines, RIGHT)
    assert "is not this job's output" in outcome.err


def test_another_translation_under_the_outputs_name_is_not_accepted_unseen(
    talk, run, diglot, output, tmp_path
):
    run(path := talk(LINES))
    (theirs := tmp_path / "inbox" / output.name).parent.mkdir()
    theirs.write_text(srt([f"Zeile {number}" for number in range(8)]), "utf-8")

    said = diglot("import", path, theirs, "--accept").out
    assert ("8 pending, 0 accepted" in said, "very different from" in said) == (True, True)


def test_a_fuzzy_match_that_a_tool_put_in_is_not_accepted_unseen(talk, run, diglot, output):
    run(path := talk(LINES))
    diglot("export", path, "--format", "xliff")
    sent = (xliff := output.with_suffix(".xlf")).read_text("utf-8")
    fuzzy = f'"needs-review-translation" state-qualifier="fuzzy-match">{CLIENTS}'
    xliff.write_text(sent.replace(f'"translated">{RIGHT[1]}', fuzzy), "utf-8")

    said = diglot("import", path, xliff, "--accept").out
    assert ("1 pending, 0 accepted" in said, "unfinished or rejected" in said) == (True, True)


def test_a_restarted_job_can_start_from_its_own_output(corrected, run, server, output):
    path, _first = corrected
    path.write_text(srt([f"So {LINES[0]}", *LINES[1:]]), "utf-8")
    server.requests.clear()

    assert run(path, "--restart", "--existing", output).code == 0
    assert cues(output) == [chinese(f"So {LINES[0]}"), CLIENTS, MINE, *RIGHT[3:]]
    assert asked(server) == [[1]]


def test_a_corrected_table_is_not_taken_for_an_edited_word_output(tmp_path, run, diglot):
    document = docx.Document()
    for line in LINES:
        document.add_paragraph(line)
    document.save(path := tmp_path / "letter.docx")
    run(path)
    diglot("export", path, "--format", "table")
    (client := Reviewer(table := tmp_path / "letter.zh-CN.table.docx")).correct(2, CLIENTS)
    client.save(table)

    outcome = diglot("export", path, "--format", "table", "--take-edits")
    assert (outcome.code, "diglot import" in outcome.err, texts(path)) == (1, True, PROSE)


def test_edits_in_an_output_at_another_place_are_pointed_out(diglot, run, tmp_path):
    source, output = tmp_path / "page.md", tmp_path / "mine.md"
    source.write_text("The ferry leaves at dawn.\n")
    run(source, "-o", output)
    assert "mine.md" not in diglot("export", source, "--take-edits").err
    output.write_text("渡轮天亮就开。\n", "utf-8")
    assert "mine.md has edits" in diglot("export", source, "--take-edits").err
    diglot("export", source, "--take-edits", "-o", output)
    assert "mine.md" not in diglot("export", source, "--take-edits").err
    assert (tmp_path / "page.zh-CN.md").read_text("utf-8") == "渡轮天亮就开。\n"
