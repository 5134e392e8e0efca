import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from diglot.core.domain.document import Kind, Segment
from diglot.core.store.carryover import carry_over

LONG = "The tide comes in, the tide goes out, and we row on."


def segments(texts, starts=None):
    starts = starts or [None] * len(texts)
    return [
        Segment(number, text, Kind.CUE, start=start)
        for number, (text, start) in enumerate(zip(texts, starts, strict=True), 1)
    ]


def origins(old, new):
    """For each new line, the old ID that it keeps, or 0."""
    same = carry_over(segments(old), segments(new)).same
    return [same.get(number, 0) for number in range(1, len(new) + 1)]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        pytest.param("ArBrC", "ArBrC", [1, 2, 3, 4, 5], id="unchanged"),
        pytest.param("ArBrC", "XArBrC", [0, 1, 2, 3, 4, 5], id="insertion"),
        pytest.param("ArBrC", "BrC", [3, 4, 5], id="deletion"),
        pytest.param("ArBrC", "BrArC", [3, 4, 1, 2, 5], id="a moved block takes its repeat"),
        pytest.param("ArBrC", "ABrC", [1, 3, 4, 5], id="the first repeat went"),
        pytest.param("ArBCD", "ArBCrD", [1, 2, 3, 4, 0, 5], id="a new repeat gets nothing"),
        pytest.param("ArBrC", "ArC", [1, 0, 5], id="the neighbours disagree"),
        pytest.param("ArBCrDE", "ABCrDrE", [1, 3, 4, 5, 6, 0, 7], id="one went, another came"),
        pytest.param("ArBrC", "AXrYBrC", [1, 0, 2, 0, 3, 4, 5], id="the only one in its gap"),
        pytest.param("AXrYrB", "APrQB", [1, 0, 0, 0, 6], id="either of two in its gap"),
        pytest.param("ArrrB", "ArrB", [1, 0, 0, 5], id="which of a run went"),
        pytest.param("AryBCyrD", "ABryCD", [1, 4, 2, 3, 5, 8], id="a moved run of repeats"),
        pytest.param("rrrrrr", "rXrrYr", [1, 0, 3, 4, 0, 6], id="nothing but repeats"),
        pytest.param("", "AB", [0, 0], id="no old source"),
        pytest.param("AB", "", [], id="no new source"),
    ],
)
def test_lines_keep_their_own_origin(old, new, expected):
    assert origins(list(old), list(new)) == expected


def test_time_tells_which_repeat_is_left_even_after_retiming():
    old = segments(list("ArBrC"), [0, 10, 20, 30, 40])
    assert carry_over(old, segments(list("ArC"), [5, 35, 45])).same == {1: 1, 2: 4, 3: 5}


def test_a_long_repeat_needs_no_neighbours():
    assert origins(["A", LONG, "B", LONG, "C", "D"], ["A", "B", "C", LONG, "D"]) == [1, 3, 5, 2, 6]


def test_a_changed_line_is_shown_its_old_self_and_vouches_for_its_neighbour():
    old = ["We sale at dawn.", "Right.", "Ask Teodor.", "Right.", "Bring the rope."]
    new = ["We sail at dawn.", "Right.", "Ask Theodor.", "Right.", "Who's paying?"]
    result = carry_over(segments(old), segments(new))
    assert result.same == {2: 2, 4: 4}
    assert result.changed == {1: 1, 3: 3}


def test_a_similar_line_elsewhere_is_no_change():
    old = ["A", "We sale at dawn.", "B", "C", "D"]
    assert carry_over(segments(old), segments([*"ABC", "We sail at dawn.", "D"])).changed == {}


@pytest.mark.parametrize(
    ("before", "after", "kept"),
    [
        (Kind.PARAGRAPH, Kind.ITEM, True),
        (Kind.TITLE, Kind.HEADING, True),
        (Kind.HEADING, Kind.PARAGRAPH, False),
    ],
)
def test_kinds_must_be_compatible(before, after, kept):
    assert (
        bool(carry_over([Segment(1, "Tides", before)], [Segment(1, "Tides", after)]).same) is kept
    )


def test_a_long_file_of_repeats_follows_a_moved_block():
    rng = random.Random(1)
    old = [rng.choice(["Yes.", "No.", "Right.", "What?", "Go."]) for _ in range(5000)]
    order = [*range(1000), *range(3000, 4000), *range(1000, 3000), *range(4000, 5000)]
    found = origins(old, [old[index] for index in order])
    assert all(origin in (0, index + 1) for origin, index in zip(found, order, strict=True))
    assert found.count(0) < 10


@given(st.text("abcde"), st.text("abcde"))
def test_only_identical_text_is_the_same_and_no_old_line_is_used_twice(old, new):
    result = carry_over(segments(list(old)), segments(list(new)))
    assert all(new[at - 1] == old[was - 1] for at, was in result.same.items())
    used = [*result.same.values(), *result.changed.values()]
    assert len(used) == len(set(used))


def test_every_line_changed_and_each_finds_its_old_self_among_repeats():
    old = ["Right", "No, never", "Right", "Right", "No, never"] * 10
    result = carry_over(segments(old), segments([f"{text}." for text in old]))
    assert result.changed == {number: number for number in range(1, 51)}
