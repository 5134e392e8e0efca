import pytest
from hypothesis import given
from hypothesis import strategies as st

from diglot.core.commands.chunk_file import ChunkEdits, parse_chunk, render_chunk
from diglot.core.domain.document import Segment

ROWS = [
    (Segment(7, "Where is <i>Mara</i>?\nTell me."), "<i>玛拉</i>在哪？\n告诉我"),
    (Segment(8, "At the pier."), "在码头"),
    (Segment(9, "Go."), ""),
]
FILE = render_chunk(ROWS)
TEXTS = {segment.id: text for segment, text in ROWS}
AWKWARD = st.lists(st.sampled_from(["@@ 8", "#|", "#", "\\", "\n", "\r", " ", "\u2028", "a"]))


def test_the_file_shows_real_markup_and_line_breaks():
    assert "@@ 7\n#| Where is <i>Mara</i>?\n#| Tell me.\n<i>玛拉</i>在哪？\n告诉我\n\n@@ 8" in FILE


@given(st.lists(st.text() | AWKWARD.map("".join), min_size=1, max_size=3))
def test_any_text_round_trips(texts):
    rows = [(Segment(number, text), text) for number, text in enumerate(texts, 7)]
    expected = dict(enumerate(texts, 7))
    assert parse_chunk(render_chunk(rows), expected) == ChunkEdits(expected, [])


@pytest.mark.parametrize("typed", ["走", "# 1号", r"\*走\*", "走\n\n快"])
def test_typed_text_is_taken_as_it_is(typed):
    assert parse_chunk(FILE + typed, TEXTS) == ChunkEdits(TEXTS | {9: typed}, [])


def test_a_windows_editor_changes_nothing():
    assert parse_chunk("\ufeff" + FILE.replace("\n", "\r\n"), TEXTS) == ChunkEdits(TEXTS, [])


@pytest.mark.parametrize(
    ("old", "new", "certain", "problem"),
    [
        ("@@ 8\n", "", [9], "line 4: @@ 8 is missing"),
        ("@@ 8\n#| At the pier.\n", "", [9], "line 4: @@ 8 is missing"),
        ("@@ 7\n", "", [8, 9], "line 6: this text is above"),
        ("@@ 9", "@@ 8", [7], "line 14: @@ 8 occurs more than once"),
        ("@@ 9", "@@ 99\n喂\n@@ 9", [7, 8, 9], "line 14: segment 99 is not in this chunk"),
        ("@@ 9", "@@ 9 走", [7], "line 14: an @@ line must have only"),
        ("在码头", "在码头\n#| Go.\n走", [7, 9], "line 13: this source has no @@ line"),
        (FILE, "", [], "line 1: @@ 7 is missing"),
    ],
)
def test_damage_is_named_and_what_it_touches_is_withheld(old, new, certain, problem):
    edits = parse_chunk(FILE.replace(old, new), TEXTS)
    assert edits.texts == {segment_id: TEXTS[segment_id] for segment_id in certain}
    assert any(found.startswith(problem) for found in edits.problems)
