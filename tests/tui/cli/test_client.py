"""The round with a client: out as a table, XLIFF or the output, and back as corrections."""

import asyncio
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import docx
import pytest
from lxml import html

from diglot.core.commands import approving, commenting, corrections, editing
from diglot.core.commands.undo import undo
from diglot.core.config.choices import Choices
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from support import reviewer
from support.jobs import asked, chinese, cues, sentences, srt
from support.reviewer import Reviewer

LINES = sentences(6)
NEW, OTHER, MINE = "客户改过的一句", "另一处修改", "我后来改的"
SYSTEM_PYTHON, UNO = "/usr/bin/python3", Path("/usr/lib/python3/dist-packages/uno.py")


@contextmanager
def job_of(path):
    session = Session([path], Options(Choices({"provider": "none", "author": "Mei"})))
    try:
        yield session.jobs[0]
    finally:
        asyncio.run(session.close())


@pytest.fixture
def source(talk, run):
    run(path := talk(LINES))
    with job_of(path) as job:
        approving.approve_clean(job)
    return path


@pytest.fixture
def export(diglot):
    def call(path, format):
        outcome = diglot("export", path, "--format", format)
        return Path(re.search("Written: (.*)", outcome.out + outcome.err)[1])

    return call


@pytest.fixture
def back(tmp_path):
    return tmp_path / "back.docx"


@pytest.fixture
def wanted(status):
    return lambda path: {each["segment"]: each["wanted"] for each in status(path)["corrections"]}


def test_a_correction_blocks_an_approved_line_until_it_is_accepted(
    source, export, back, diglot, run, status, server, output
):
    client = Reviewer(export(source, "table"))
    assert [cell.text for cell in client.rows[2].cells] == (
        ["2", "00:00:05.000", LINES[1], chinese(LINES[1]), ""]
    )
    client.comment(client.cell(2).paragraphs[0], "Too stiff.")
    client.correct(2, NEW)
    client.cell(4).text = OTHER
    client.cell(5, 4).text = "Who says this?"
    client.save(back)
    server.requests.clear()

    for _ in range(2):
        assert "2 pending" in diglot("import", source, back).out
        found = status(source)
        assert [(c["segment"], c["author"], c["comment"]) for c in found["corrections"]] == (
            [(2, "Ann", "Too stiff."), (4, "Ann", "")]
        )
        assert [f["segment"] for f in found["findings"] if f["blocking"]] == [2, 4]
        assert [tuple(each.values()) for each in found["comments"]] == (
            [(2, "Ann", "Too stiff."), (5, "Ann", "Who says this?")]
        )
    assert run(source).code == 3

    assert "2 accepted" in diglot("import", source, back, "--accept").out
    assert run(source).code == 0
    assert cues(output)[1:4] == [NEW, chinese(LINES[2]), OTHER]
    assert status(source)["approved"] == 6
    assert asked(server) == []
    assert "2 decided earlier" in diglot("import", source, back).out


def test_the_model_is_not_asked_about_a_corrected_draft(talk, run, export, back, diglot, server):
    run(path := talk(LINES))
    client = Reviewer(export(path, "table"))
    client.correct(1, NEW)
    diglot("import", path, client.save(back))
    server.requests.clear()
    assert run(path).code == 3
    assert server.requests == []


def test_the_whole_import_is_undone_and_a_rejection_lasts(source, export, back, diglot, wanted):
    client = Reviewer(export(source, "table"))
    client.correct(2, NEW)
    client.cell(3, 4).text = "Why?"
    client.document.add_paragraph("Thank you.")
    with job_of(source) as job:
        before = job.states
    diglot("import", source, client.save(back), "--accept")
    with job_of(source) as job:
        undo(job.work)
        assert (job.states, job.record.unmatched) == (before, ())

    diglot("import", source, back)
    with job_of(source) as job:
        corrections.reject(*corrections.pending([job]))
    diglot("import", source, back, "--accept")
    with job_of(source) as job:
        assert job.state(2).translation == before[1].translation
        assert job.progress.tally().settled


def test_a_copy_of_an_output_from_before_the_source_changed(
    source, output, diglot, run, wanted, tmp_path
):
    back = tmp_path / "back.srt"
    back.write_text(output.read_text("utf-8").replace(chinese(LINES[4]), NEW), "utf-8")
    source.write_text(srt([*LINES[:2], None, LINES[3], f"So {LINES[4]}", LINES[5]]), "utf-8")
    run(source, "--force")

    said = diglot("import", source, back, "--accept").out
    assert ("1 pending, 0 accepted" in said, "The source has changed" in said) == (True, True)
    assert wanted(source) == {4: NEW}


def test_a_correction_of_a_line_that_has_gone_is_not_given_to_a_blank_one_in_its_place(
    source, output, diglot, run, tmp_path
):
    corrected, back = f"{chinese(LINES[0])[:-1]}改", tmp_path / "back.srt"
    back.write_text(output.read_text("utf-8").replace(chinese(LINES[0]), corrected), "utf-8")
    for first in (None, "Nobody waved from the quay."):
        source.write_text(srt([first, *LINES[1:]]), "utf-8")
        run(source, "--force", "--provider", "none")

    said = diglot("import", source, back, "--accept").out
    assert ("0 accepted" in said, f"Matched no segment: {corrected}" in said) == (True, True)


def test_a_correction_made_for_the_changed_source_takes_its_flag_off(
    source, export, back, diglot, run
):
    source.write_text(srt([f"So {LINES[0]}", *LINES[1:]]), "utf-8")
    assert run(source).code == 3
    (client := Reviewer(export(source, "table"))).correct(1, NEW)
    diglot("import", source, client.save(back), "--accept")
    assert run(source).code == 0


def test_a_correction_finds_its_line_in_a_job_that_was_brought_back(
    source, export, back, diglot, run, wanted
):
    (client := Reviewer(export(source, "table"))).correct(2, NEW)
    source.write_text(srt(["A line that came later.", *LINES]), "utf-8")
    run(source, "--restart")
    diglot("restore", source)
    diglot("import", source, client.save(back))
    assert wanted(source) == {3: NEW}


@pytest.mark.parametrize("corrected", [False, True])
def test_an_added_cue_is_listed_and_joins_no_other(
    source, output, diglot, wanted, tmp_path, corrected
):
    text = output.read_text("utf-8").replace(chinese(LINES[5]), NEW, int(corrected))
    (back := tmp_path / "back.srt").write_text(
        f"{text}\n7\n00:01:00,000 --> 00:01:02,000\n{OTHER}\n", "utf-8"
    )
    assert f"Matched no segment: {OTHER}" in diglot("import", source, back).out
    assert wanted(source) == ({6: NEW} if corrected else {})


def test_a_file_finds_its_language_in_a_folder_that_has_moved(talk, run, diglot, tmp_path):
    run(path := talk(LINES, "show/e01.srt"), "--to", "de,ja,zh-CN")
    diglot("export", path, "--to", "ja", "--format", "xliff")
    moved = path.parent.rename(tmp_path / "moved")
    sent = (back := moved / "e01.ja.xlf").read_text("utf-8")
    back.write_text(sent.replace(chinese(LINES[1]), NEW), "utf-8")

    assert diglot("import", moved, back).code == 0
    jobs = diglot("status", "--json").json["jobs"]
    assert {job["to"]: len(job["corrections"]) for job in jobs} == {"de": 0, "ja": 1, "zh-CN": 0}


def test_swapped_arguments_make_no_job(source, export, diglot):
    assert "has no job" in diglot("import", export(source, "table"), source).err
    assert len(diglot("status", "--json").json["jobs"]) == 1


def test_a_returned_files_encoding_can_be_named(source, output, diglot, wanted, tmp_path):
    back = tmp_path / "back.srt"
    back.write_text(output.read_text("utf-8").replace(chinese(LINES[1]), NEW), "utf-7")
    diglot("import", source, back, "--encoding", "utf-7")
    assert wanted(source) == {2: NEW}


@pytest.mark.parametrize("format", ["table", "xliff", "srt"])
def test_a_line_changed_since_it_went_out_stays_pending(
    source, export, diglot, status, output, tmp_path, format
):
    sent = export(source, format)
    back = tmp_path / f"back{sent.suffix}"
    if format == "table":
        client = Reviewer(sent)
        client.correct(2, NEW)
        client.correct(5, OTHER)
        client.save(back)
    else:
        text = sent.read_text().replace(chinese(LINES[1]), NEW).replace(chinese(LINES[4]), OTHER)
        back.write_text(text)
    with job_of(source) as job:
        editing.edit(job, {2: MINE, 3: MINE + "二"})
    export(source, format)

    said = diglot("import", source, back, "--accept").out
    assert all(text in said for text in (chinese(LINES[1]), MINE, NEW))
    assert [(c["sent"], c["present"], c["wanted"]) for c in status(source)["corrections"]] == (
        [(chinese(LINES[1]), MINE, NEW)]
    )
    diglot("export", source, "--force")
    assert cues(output)[1:5] == [MINE, MINE + "二", chinese(LINES[3]), OTHER]


@pytest.mark.parametrize("renumbered", [False, True])
def test_rows_that_were_sorted_deleted_and_added(
    talk, run, export, back, diglot, wanted, renumbered
):
    run(path := talk([*LINES[:3], "Right.", LINES[3], "Right.", LINES[4]]))
    client = Reviewer(export(path, "table"))
    client.correct(6, NEW)
    client.correct(3, OTHER)
    client.arrange([0, 3, 4, 5, 6, 7] if renumbered else [7, 6, 0, 5, 4, 3])
    for number, row in enumerate(client.rows[1:] if renumbered else (), 1):
        row.cells[0].text = str(number)
    client.document.tables[0].add_row().cells[3].text = "多出的一行"

    said = diglot("import", path, client.save(back)).out
    assert wanted(path) == {3: OTHER, 6: NEW}
    assert "Matched no segment: 多出的一行" in said
    assert "1-2 did not come back" in said


def test_a_retyped_source_is_listed_and_its_row_still_counts(source, export, back, diglot, wanted):
    client = Reviewer(export(source, "table"))
    client.cell(2, 2).text = f"So {LINES[1]}"
    client.correct(2, NEW)
    assert f"Matched no segment: So {LINES[1]}" in diglot("import", source, client.save(back)).out
    assert wanted(source) == {2: NEW}


def test_an_old_export_is_not_taken_for_an_existing_translation(source, export, run):
    xliff = export(source, "xliff")
    with job_of(source) as job:
        editing.edit(job, {2: MINE})
    run(source, "--existing", xliff)
    with job_of(source) as job:
        assert job.state(2).suggestions == ()


def test_a_source_that_changed_since(source, export, back, diglot, wanted):
    client = Reviewer(export(source, "table"))
    for row, text in ((1, "已删去的一句"), (3, NEW), (5, OTHER)):
        client.correct(row, text)
    source.write_text(srt([*LINES[1:4], f"So {LINES[4]}", LINES[5]]))

    said = diglot("import", source, client.save(back), "--accept").out
    assert wanted(source) == {4: OTHER}
    assert "Matched no segment: 已删去的一句" in said
    with job_of(source) as job:
        assert job.state(2).translation.text == NEW


@pytest.mark.parametrize("format", ["table", "xliff", "srt"])
def test_another_jobs_file_is_refused(source, talk, run, export, diglot, wanted, format):
    run(other := talk(["Mind the gap", "Good morning, Vienna"], "other.srt"))
    outcome = diglot("import", source, export(other, format))
    assert outcome.code == 1
    assert "other." in outcome.err
    assert "talk.srt" in outcome.err
    assert wanted(source) == {}


def test_comments_go_out_and_only_new_ones_come_back(source, export, back, diglot, status):
    with job_of(source) as job:
        commenting.add(job, 1, "A <joke>?\nOr not.")
        commenting.answer(*commenting.threads([job]), "Not sure.", "Bo")
    xliff = export(source, "xliff")
    assert '<note from="Bo">Not sure.</note>' in xliff.read_text()
    client = Reviewer(export(source, "table"))
    assert client.cell(1, 4).text == "Mei: A <joke>?\nOr not.\nBo: Not sure."
    client.cell(1, 4).paragraphs[-1].add_run(" It is.")

    for file in (xliff, client.save(back), back):
        diglot("import", source, file)
    assert [each["text"] for each in status(source)["comments"]] == ["A <joke>?\nOr not.", "It is."]


def test_what_a_translation_tool_marks_as_deleted_is_not_text(source, export, diglot, status):
    xliff = export(source, "xliff")
    tracked = (
        f'<mrk mtype="x-sdl-deleted">{chinese(LINES[1])}</mrk><mrk mtype="x-sdl-added">{NEW}</mrk>'
        '</target><note from="Bo">Ours.</note>'
    )
    text = xliff.read_text().replace(f"{chinese(LINES[1])}</target>", tracked)
    xliff.write_text(re.sub(' build-num="[^"]*"', "", text))
    assert "diglot import" in diglot("export", source, "--format", "xliff").err

    diglot("import", source, xliff)
    assert [(c["wanted"], c["author"]) for c in status(source)["corrections"]] == [(NEW, "Bo")]
    assert 'state="final"' in export(source, "xliff").read_text()


def test_an_output_that_was_corrected_where_it_lies(source, output, diglot, run):
    output.write_text(output.read_text().replace(chinese(LINES[0]), NEW))
    diglot("import", source, output)
    assert run(source).code == 3
    diglot("import", source, output, "--accept")
    assert run(source).code == 0
    assert cues(output)[0] == NEW


def test_a_word_output_with_tracked_changes_and_comments(tmp_path, run, back, diglot, status):
    document = docx.Document()
    for line in LINES:
        document.add_paragraph(line)
    document.save(path := tmp_path / "letter.docx")
    run(path)
    client = Reviewer(tmp_path / "letter.zh-CN.docx")
    client.track(client.document.paragraphs[1], NEW)
    client.comment(client.document.paragraphs[3], "Sure?")

    assert "not imported" not in diglot("import", path, client.save(back)).out
    found = status(path)
    assert [(c["segment"], c["author"], c["wanted"]) for c in found["corrections"]] == (
        [(2, "Ann", NEW)]
    )
    assert found["comments"] == [{"segment": 4, "author": "Ann", "text": "Sure?"}]


def test_the_output_of_an_xliff_source(tmp_path, run, diglot, status):
    units = "".join(
        f'<trans-unit id="u{n}"><source>{line}</source><note>Context.</note></trans-unit>'
        for n, line in enumerate(LINES)
    )
    (path := tmp_path / "app.xlf").write_text(
        '<xliff version="1.2"><file original="app" source-language="en" datatype="plaintext">'
        f"<body>{units}</body></file></xliff>"
    )
    run(path)
    tracked = (
        rf'<mrk mtype="x-sdl-deleted">\1</mrk><mrk mtype="x-sdl-added">{NEW}</mrk></target>'
        '<note from="Bo">Ours.</note>'
    )
    text = (tmp_path / "app.zh-CN.xlf").read_text()
    (back := tmp_path / "back.xlf").write_text(re.sub("([^>]+)</target>", tracked, text, count=1))

    diglot("import", path, back)
    assert [(c["segment"], c["wanted"]) for c in status(path)["corrections"]] == [(1, NEW)]
    assert status(path)["comments"] == [{"segment": 1, "author": "Bo", "text": "Ours."}]


def test_markup_comes_back_whole_or_is_reported(tmp_path, run, export, back, diglot, wanted):
    (path := tmp_path / "a.md").write_text(
        "Read [the manual](https://example.org) first.\n\nThen run `make` twice today.\n"
    )
    run(path)
    client = Reviewer(export(path, "table"))
    client.correct(1, "先读[手册](https://example.org)。")
    client.correct(2, "然后运行两次。")

    assert "markup: `make`" in diglot("import", path, client.save(back), "--accept").out
    assert wanted(path) == {2: "然后运行两次。"}


def test_unfinished_work_is_handed_over_and_no_export_is_a_source(talk, export, diglot, run, back):
    path = talk(LINES)
    table, _report = export(path, "table"), export(path, "report")
    shutil.copy(table, back)
    assert Reviewer(table).cell(1).text == ""
    assert run(path.parent).code == 0
    assert [job["source"] for job in diglot("status", "--json").json["jobs"]] == ["talk.srt"]
    assert "0 pending" in diglot("import", path.parent, back).out


def test_the_report_has_the_counts_the_queries_and_the_changes_as_text(talk, run, export):
    run(path := talk(["We <i>sail</i> at dawn.", "Right.", "Right."]))
    hostile = '<script>alert(1)</script><img src="x">'
    with job_of(path) as job:
        draft = job.state(2).translation.text
        editing.edit(job, {2: hostile})
        commenting.add(job, 1, hostile)

    page = html.fromstring(export(path, "report").read_bytes())
    counts, queries, changes = (
        [[cell.text_content() for cell in row] for row in table.findall("tr")]
        for table in page.iter("table")
    )
    assert counts[:4] == [
        ["New", "2", "5", "19", "22"],
        ["Repeated", "1", "1", "6", "6"],
        ["From the memory", "0", "0", "0", "0"],
        ["Whole source", "3", "6", "25", "28"],
    ]
    assert [row[-1] for row in queries] == [f"Mei {hostile}"]
    assert [row[2:4] for row in changes] == [[draft, hostile]]
    assert page.xpath("//script | //img | //*[@src or @href]") == []


@pytest.mark.skipif(not UNO.exists(), reason="needs LibreOffice, which .ci/run installs")
def test_the_round_through_libreoffice(talk, run, export, back, diglot, status, output):
    run(path := talk([*LINES[:2], "<i>Where is the boat?</i>\nAsk  the old men.", LINES[2]]))
    before, script = cues(output), Path(reviewer.__file__).with_name("writer_script.py")
    change = (before[1], before[1] + NEW, "Our word for it.")
    subprocess.run(
        [SYSTEM_PYTHON, script, export(path, "table"), back, *change], check=True, timeout=240
    )
    assert docx.Document(back).element.xpath("//w:tbl//w:del//w:delText")

    diglot("import", path, back)
    assert [(c["segment"], c["author"], c["comment"]) for c in status(path)["corrections"]] == (
        [(2, "Ann", "Our word for it.")]
    )
    assert (status(path)["unmatched"], run(path).code) == ([], 3)
    diglot("import", path, back, "--accept")
    assert run(path).code == 0
    assert cues(output) == [before[0], change[1], *before[2:]]
