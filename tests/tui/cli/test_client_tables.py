"""A Word table as people send it back: renamed, rearranged and written around."""

from copy import deepcopy

import pytest

from support.jobs import chinese, sentences
from support.reviewer import Reviewer

LINES = sentences(6)
NEW, NOTE = "客户改过的一句", "Please say 您 throughout."


@pytest.fixture
def client(talk, run, diglot, tmp_path):
    run(path := talk(LINES))
    diglot("export", path, "--format", "table", "-o", table := tmp_path / "out.docx")
    (client := Reviewer(table)).correct(2, NEW)
    return client


@pytest.fixture
def take(client, diglot, tmp_path):
    return lambda: diglot("import", tmp_path / "talk.srt", client.save(tmp_path / "back.docx"))


@pytest.fixture
def found(status, tmp_path):
    def call():
        job = status(tmp_path / "talk.srt")
        wanted = {each["segment"]: each["wanted"] for each in job["corrections"]}
        return wanted, {each["segment"]: each["text"] for each in job["comments"]}

    return call


def head(client, *labels):
    for cell, label in zip(client.rows[0].cells, labels, strict=True):
        cell.text = label


def columns(client, *order):
    """Columns may be left out, or be there twice."""
    for row in (row._tr for row in client.rows):
        cells = row.tc_lst
        for cell in cells:
            row.remove(cell)
        row.extend(deepcopy(cells[at]) for at in order)


@pytest.mark.parametrize(
    ("order", "labels"),
    [
        ((0, 1, 2, 3, 4), ("#", "Timecode", "Source", "Translation", "Comment")),
        ((0, 1, 2, 3, 4), ("#", "TC", "English", "Chinese", "Notes")),
        ((0, 1, 3, 2, 4), ("#", "TC", "Chinese", "English", "Notes")),
        ((4, 0, 2, 3), ("OK?", "#", "English", "Chinese")),
        ((0, 1, 2, 3, 4, 4), ("No.", "Time", "Source", "Translation", "Translation", "Comment")),
        ((0, 1, 2, 3, 3, 4), ("No.", "Time", "Source", "Translation", "Copy", "Comment")),
        ((3, 2), ()),
    ],
)
def test_columns_are_known_by_their_words(client, take, found, order, labels):
    columns(client, *order)
    if labels:
        head(client, *labels)
    else:
        client.arrange(range(1, 7))
    assert "Matched no segment" not in take().out
    assert found() == ({2: NEW}, {})


def test_a_table_that_was_rewritten_under_other_headings(client, take, found):
    head(client, "#", "TC", "English", "Chinese", "Notes")
    for row in range(1, 7):
        client.cell(row).text = f"{NEW}{row}"
    client.cell(3, 4).text = NOTE
    take()
    assert found() == ({row: f"{NEW}{row}" for row in range(1, 7)}, {3: NOTE})


@pytest.mark.parametrize("order", [(0, 1, 3, 4), (0, 1, 2, 4)])
def test_a_missing_column_is_named(client, take, found, order):
    columns(client, *order)
    client.cell(0, 3).text = "Notes"
    assert ("has no source column" in take().err, found()) == (True, ({}, {}))


def test_merged_cells_and_a_frame_round_the_table(client, take, found):
    client.cell(2, 3).merge(client.cell(2, 4))
    table = client.document.tables[0]._tbl
    client.document.add_table(1, 1).cell(0, 0)._tc.insert(1, table)
    assert "Matched no segment" not in take().out
    assert found() == ({2: NEW}, {})


@pytest.mark.parametrize("line", [0, 1])
def test_words_typed_into_the_lines_above_the_table_are_listed(client, take, line):
    client.document.paragraphs[line].add_run(f" {NOTE}")
    client.document.paragraphs[1].insert_paragraph_before("Thanks!", "Subtitle")
    said = take().out.splitlines()
    assert {each.strip() for each in said[1:-1]} == {
        f"2 Ann: {chinese(LINES[1])} → {NEW}",
        f"Matched no segment: {NOTE}",
        "Matched no segment: Thanks!",
    }


@pytest.mark.parametrize("renumbered", [False, True])
def test_tags_go_out_as_labels_and_come_back_as_each_line_s_own(
    run, diglot, status, tmp_path, renumbered
):
    links = [f'<a href="https://example.org/{name}">' for name in ("tides", "winds")]
    line = '<p>Read {}the table</a> with <span class="red">care</span>.</p>'
    (path := tmp_path / "page.html").write_text(
        f"<p>Good day.</p>{''.join(map(line.format, links))}"
    )
    run(path)
    diglot("export", path, "--format", "table", "-o", table := tmp_path / "out.docx")
    client = Reviewer(table)
    assert client.cell(2, 2).text == "Read ‹1›the table‹/1› with ‹2›care‹/2›."
    assert "<" not in "".join(cell.text for row in client.rows for cell in row.cells)

    for row in (2, 3):
        client.correct(row, "请‹2›仔细‹/2›看‹1›表格‹/1›。")
        if renumbered:
            client.cell(row, 0).text = str(row + 10)
    diglot("import", path, client.save(tmp_path / "back.docx"))

    job = status(path)
    assert [each["wanted"] for each in job["corrections"]] == [
        f'请<span class="red">仔细</span>看{link}表格</a>。' for link in links
    ]
