"""Chooses what a model reads of a text that is too long to be read whole."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from math import ceil

from diglot.core.domain.brief import BriefPart
from diglot.core.domain.document import Kind, Segment
from diglot.core.text.tokens import estimate_tokens

_RUN_TOKENS = 400
"""A passage shorter than this shows little of who speaks to whom."""
_TOKENS_A_PART = 80_000
_MOST_PARTS = 6


def parts_of(segments: Sequence[Segment]) -> tuple[BriefPart, ...]:
    """Returns one part for most texts, and several for a book, whose later people matter too."""
    ends = list(accumulate(_size(segment) for segment in segments))
    count = min(_MOST_PARTS, ceil(ends[-1] / _TOKENS_A_PART))
    groups = groupby(
        zip(ends, segments, strict=True), lambda pair: (pair[0] - 1) * count // ends[-1]
    )
    runs = ([segment.id for _, segment in group] for _, group in groups)
    return tuple(BriefPart(run[0], run[-1]) for run in runs)


def sample(segments: Sequence[Segment], tokens: int) -> list[Segment]:
    """Returns all segments if they fit, or else the main headings and evenly spread passages."""
    total = sum(map(_size, segments))
    if total <= tokens:
        return list(segments)
    stride, chosen = total / max(1, tokens // _RUN_TOKENS), []
    passed = taken = headings = 0
    for segment in segments:
        is_heading = segment.kind is Kind.HEADING and segment.level <= 2
        if is_heading and headings < tokens // 10:
            chosen.append(segment)
            headings += _size(segment)
        elif taken < (passed // stride + 1) * min(tokens, _RUN_TOKENS):
            chosen.append(segment)
            taken += _size(segment)
        passed += _size(segment)
    return chosen


def _size(segment: Segment) -> int:
    return estimate_tokens(segment.text) + 1
