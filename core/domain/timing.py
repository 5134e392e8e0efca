"""What a person did to a cue's times, and the cues that a viewer sees because of it."""

from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise, zip_longest

from msgspec.structs import replace

from diglot.core.base.messages import N_
from diglot.core.base.value import Value
from diglot.core.domain.document import Segment
from diglot.core.text.markup import Syntax
from diglot.core.text.parting import divided, parts_of

TICK = 10
"""Milliseconds: the finest time that every subtitle format can spell."""
IN_THE_CUE_BEFORE = N_("its words are in the cue before")
"""Why the later half of a join may be left out."""
TOP_PLACE = "top"
"""Every `Segment.place` in the upper part of the screen starts with this."""

Span = tuple[int, int]
"""A start and an end."""


class Timing(Value, frozen=True):
    """Differences from the source's times, in milliseconds, so that they follow a new source."""

    start: int = 0
    end: int = 0
    splits: tuple[int, ...] = ()
    """From the source's start."""
    joins_previous: bool = False
    joins_next: bool = False
    """A join takes both sides, so a cue that a new source puts between them is not drawn in."""
    split_gaps: tuple[int, ...] = ()

    def scaled(self, scale: float) -> "Timing":
        """Returns it for a film that runs so many times as long."""
        splits = tuple(round(at * scale) for at in self.splits)
        start, end = round(self.start * scale), round(self.end * scale)
        return replace(self, start=start, end=end, splits=splits)

    def fits(self, source: Segment) -> bool:
        return is_in_order(self._times(source))

    def applied_to(self, source: Segment) -> Segment:
        """Returns the source with this timing.

        Where the source has changed too much, its own times hold, with the splits spread out.
        """
        start, *splits, end = self._times(source)
        if not is_in_order((start, end)):
            start, end = source.start or 0, source.end or 0
        if not is_in_order((start, *splits, end)):
            step = (end - start) // (len(splits) + 1)
            splits = [start + step * n for n in range(1, len(splits) + 1) if step >= TICK]
        return replace(
            source,
            start=start,
            end=end,
            splits=tuple(splits),
            split_gaps=self.split_gaps[: len(splits)],
            joins_previous=self.joins_previous,
            joins_next=self.joins_next,
        )

    def after_edit(self, old: str, new: str) -> "Timing":
        """Drops the splits whose blank lines the person took out of the text."""
        before, after = _shares(old), _shares(new)
        if not len(after) < len(before) == len(self.splits):
            return self
        kept = {min(before, key=lambda place: abs(place - share)) for share in after}
        splits = (at for at, place in zip(self.splits, before, strict=True) if place in kept)
        gaps = (gap for gap, place in zip(self.split_gaps, before, strict=False) if place in kept)
        return replace(self, splits=tuple(splits), split_gaps=tuple(gaps))

    def _times(self, source: Segment) -> list[int]:
        start, end = source.start or 0, source.end or 0
        return [max(0, start + self.start), *(start + at for at in self.splits), end + self.end]


class CuePart(Value, frozen=True):
    """A segment's words, or those between two of its splits."""

    segment: int
    index: int
    text: str


class ShownCue(Value, frozen=True):
    """One cue on the screen."""

    start: int
    end: int
    parts: tuple[CuePart, ...]

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.parts if part.text)

    def holds(self, id: int) -> bool:
        return any(part.segment == id for part in self.parts)


def _shares(text: str) -> list[float]:
    """Returns how far into the text each of its blank lines is, from 0 to 1."""
    lengths = [len(part) for part in parts_of(text)]
    return [done / sum(lengths) for done in accumulate(lengths[:-1])]


def is_in_order(times: Iterable[int]) -> bool:
    return all(end - start >= TICK for start, end in pairwise(times))


def times_of(segment: Segment) -> list[int]:
    return [segment.start or 0, *segment.splits, segment.end or 0]


def spans_of(segment: Segment) -> list[Span]:
    """Returns when each part shows. A gap that would leave a part no time is left out."""
    parts = zip_longest(pairwise(times_of(segment)), segment.split_gaps)
    return [
        (start, end - gap if gap and end - gap - start >= TICK else end)
        for (start, end), gap in parts
    ]


def are_joined(one: Segment, following: Segment) -> bool:
    return one.joins_next and following.joins_previous


def joined_with(id: int, segment: Callable[[int], Segment], count: int) -> range:
    """Returns the ID and those that it is joined with, among `count` segments."""
    first = last = id
    while first > 1 and are_joined(segment(first - 1), segment(first)):
        first -= 1
    while last < count and are_joined(segment(last), segment(last + 1)):
        last += 1
    return range(first, last + 1)


def showings(joined: Iterable[tuple[Segment, str]], syntax: Syntax) -> list[ShownCue]:
    """Returns the cues that one segment, or several joined ones, put on the screen."""
    cues: list[ShownCue] = []
    for segment, text in joined:
        lengths = [end - start for start, end in pairwise(times_of(segment))]
        texts = divided(text, lengths, syntax)
        for index, ((start, end), words) in enumerate(zip(spans_of(segment), texts, strict=True)):
            part = CuePart(segment.id, index, words)
            if cues and not index:
                last = cues.pop()
                cues.append(ShownCue(last.start, max(last.end, end), (*last.parts, part)))
            else:
                cues.append(ShownCue(start, end, (part,)))
    return cues
