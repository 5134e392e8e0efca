"""Cuts a job's segments into chunks.

A job waits for its longest chunk and pays for a prompt with each, so chunks of prose are few and
evenly filled.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import Literal

from diglot.core.domain.document import Chunk, Kind, Segment
from diglot.core.text.sentences import ends_sentence
from diglot.core.text.tokens import estimate_tokens

_NEVER_LAST = {Kind.HEADING, Kind.TITLE}
_TAG = re.compile(r"<[^<>]*+>|\{[^{}]*+\}")
_MOST_GIVE = 0.2
"""The share of a chunk's cues that it may leave to the next, to end with a sentence."""
_WORTH_SPREADING = range(8, 65)
"""Chunks. Fewer are soon done, and with more the last round counts for little."""
_MOST_SPREAD = 4 / 3
"""Each request pays for its own prompt and context."""


def make_chunks(
    segments: Sequence[Segment],
    unit: Literal["cues", "tokens"],
    size: int | Literal["all"],
    *,
    by_scenes: bool = False,
    exact: bool = False,
) -> list[Chunk]:
    """Returns chunks of at most `size`, unless one paragraph with its headings is larger.

    An `exact` chunk has `size` cues, even if that cuts a sentence in two.
    """
    if not segments:
        return []
    if size == "all":
        starts = [0]
    elif unit == "cues":
        starts = list(_starts_by_cues(segments, size, 0 if exact else int(size * _MOST_GIVE)))
    else:
        scenes = _scene_starts(segments, size) if by_scenes else ()
        starts = []
        for first, end in pairwise([0, *scenes, len(segments)]):
            starts += (first + at for at in _starts_by_tokens(segments[first:end], size))
    return _starting_at(starts, len(segments))


def spread_over(workers: int, chunks: list[Chunk], segments: Sequence[Segment]) -> list[Chunk]:
    """Cuts a few more chunks, all of one size, if the last would run with other workers idle."""
    count = ceil(len(chunks) / workers) * workers
    if len(chunks) not in _WORTH_SPREADING or count > len(chunks) * _MOST_SPREAD:
        return chunks
    before = [0, *accumulate(estimate_tokens(segment.text) + 2 for segment in segments)]
    size, starts = before[-1] / count, {0}
    for even in (size * n for n in range(1, count)):
        near = range(
            max(1, bisect_left(before, even - size / 2)), bisect_left(before, even + size / 2)
        )
        costs = (
            (abs(before[at] - even) / size + _harm(*segments[at - 1 : at + 1]) / 6, at)
            for at in near
            if at < len(segments) and _may_cut(segments, at)
        )
        starts.add(min(costs, default=(0, 0))[1])
    return _starting_at(sorted(starts), len(segments))


def _may_cut(segments: Sequence[Segment], at: int) -> bool:
    """Tells whether a chunk may end here: not after a heading, and not inside a paragraph."""
    return segments[at - 1].kind not in _NEVER_LAST and not segments[at].continues


def _starting_at(starts: list[int], total: int) -> list[Chunk]:
    bounds = enumerate(pairwise([*starts, total]), 1)
    return [Chunk(number, start + 1, end) for number, (start, end) in bounds]


def _scene_starts(segments: Sequence[Segment], size: int) -> Iterator[int]:
    """Yields where each chapter starts, and each scene that follows a fair part of a chunk."""
    tokens = 0
    for at, (above, segment) in enumerate(pairwise(segments), 1):
        tokens += estimate_tokens(above.text)
        is_chapter = segment.kind is Kind.HEADING and (segment.scene or segment.level == 1)
        if above.kind not in _NEVER_LAST and (is_chapter or (segment.scene and 4 * tokens >= size)):
            tokens = 0
            yield at


def _starts_by_cues(segments: Sequence[Segment], size: int, give: int) -> Iterator[int]:
    """Yields cuts that fall between sentences, since two requests cannot share a word order."""
    start = 0
    while start < len(segments):
        yield start
        start += size
        while start < len(segments) and segments[start].continues:
            start += 1
        earlier = range(start, start - give - 1, -1) if start < len(segments) else ()
        start = next((at for at in earlier if _ends_a_thought(segments, at)), start)


def _ends_a_thought(segments: Sequence[Segment], at: int) -> bool:
    return _ends_sentence(segments[at - 1]) and not segments[at].continues


def _starts_by_tokens(segments: Sequence[Segment], size: int) -> Iterator[int]:
    before = [0, *accumulate(estimate_tokens(segment.text) for segment in segments)]
    cuts = [at for at in range(1, len(segments)) if _may_cut(segments, at)]
    start = 0
    yield start
    while (left := before[-1] - before[start]) > size:
        first = bisect_right(cuts, start)
        if first == len(cuts):
            return
        last = bisect_right(cuts, before[start] + size, lo=first + 1, key=before.__getitem__)
        even = before[start] + left / ceil(left / size)
        _, start = min(
            (abs(before[at] - even) / size + _harm(segments[at - 1], segments[at]), at)
            for at in cuts[first:last]
        )
        yield start


def _harm(above: Segment, below: Segment) -> float:
    """Returns the cost of a cut between the two, as the share of a chunk that it is worth."""
    if below.kind is Kind.HEADING:
        return 0 if below.level <= 2 else 0.1
    if above.kind is Kind.CUE:
        return 0 if _ends_sentence(above) else 0.3
    if above.speaker != below.speaker:
        return 0.2
    if above.kind is below.kind and below.kind in (Kind.ITEM, Kind.CELL):
        return 0.6 if above.line == below.line else 0.4
    return 0.3


def _ends_sentence(cue: Segment) -> bool:
    return ends_sentence(_TAG.sub("", cue.text))
