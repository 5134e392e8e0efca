import random

import pytest

from diglot.core.domain.document import Kind, Segment
from diglot.core.store.chunks import make_chunks, spread_over
from diglot.core.text.tokens import estimate_tokens


def prose(*sizes):
    """A paragraph of that many tokens, or a `##` heading for 0."""
    return [
        Segment(id, "word" * size) if size else Segment(id, "Head", Kind.HEADING, level=2)
        for id, size in enumerate(sizes, 1)
    ]


def bounds(*arguments):
    return [(chunk.first, chunk.last) for chunk in make_chunks(*arguments)]


def test_cues_are_counted():
    assert bounds(prose(*[9] * 5), "cues", 2) == [(1, 2), (3, 4), (5, 5)]


@pytest.mark.parametrize(
    ("ends", "exact", "firsts"),
    [
        ({9: "it.", 19: "it?"}, False, [1, 10, 20]),
        ({9: "it.", 10: "it.</i>", 20: r"it!{\i0}"}, False, [1, 11, 21]),
        ({7: "it."}, False, [1, 11, 21]),
        ({9: "it."}, True, [1, 11, 21]),
    ],
)
def test_a_chunk_of_cues_ends_with_a_sentence_if_one_ends_nearby(ends, exact, firsts):
    cues = [Segment(id, ends.get(id, "and so"), Kind.CUE) for id in range(1, 26)]
    assert [chunk.first for chunk in make_chunks(cues, "cues", 10, exact=exact)] == firsts


def test_all_is_one_chunk_and_nothing_is_none():
    assert bounds(prose(900, 900), "tokens", "all") == [(1, 2)]
    assert bounds([], "tokens", 10) == []


def test_short_sections_merge_and_cuts_fall_at_headings():
    assert bounds(prose(0, 20, 0, 20, 20, 0, 10, 30, 30), "tokens", 100) == [(1, 5), (6, 9)]


def test_a_heading_stays_with_an_oversized_paragraph():
    assert bounds(prose(10, 0, 500, 10), "tokens", 100) == [(1, 1), (2, 3), (4, 4)]


def test_chinese_counts_by_the_character():
    assert len(bounds([Segment(id, "字" * 60) for id in (1, 2)], "tokens", 100)) == 2


@pytest.mark.parametrize("seed", range(10))
def test_chunks_cover_every_segment_once_and_keep_to_the_size(seed):
    segments = prose(*random.Random(seed).choices([0, 5, 20, 80], k=200))
    chunks = make_chunks(segments, "tokens", 200)
    assert [id for chunk in chunks for id in chunk.ids] == list(range(1, 201))
    assert all(sum(estimate_tokens(segments[id - 1].text) for id in c.ids) <= 200 for c in chunks)


def test_an_episode_is_spread_evenly_over_the_workers_and_cut_between_sentences():
    texts = ["A long sentence that goes on and on", "and ends here.", "Yes."] * 233
    cues = [Segment(id, text, Kind.CUE) for id, text in enumerate(texts, 1)]
    chunks = spread_over(16, make_chunks(cues, "cues", 50), cues)

    assert [id for chunk in chunks for id in chunk.ids] == list(range(1, 700))
    assert (len(chunks), max(len(chunk.ids) for chunk in chunks) <= 46) == (16, True)
    assert all(cues[chunk.last - 1].text.endswith(".") for chunk in chunks)


def test_a_short_job_is_not_spread_thin():
    cues = [Segment(id, "Yes.", Kind.CUE) for id in range(1, 451)]
    chunks = make_chunks(cues, "cues", 50)
    assert spread_over(16, chunks, cues) == chunks
