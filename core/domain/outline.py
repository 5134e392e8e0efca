"""A source's outline: the numbered parts that a quote sizes, and that a person can choose among."""

from collections.abc import Sequence
from typing import NamedTuple

from diglot.core.domain.document import Kind, Segment


class Section(NamedTuple):
    number: int
    """Its place in the outline, from 1."""
    heading: Segment | None
    """The segment that it opens with, if that is a heading or a title."""
    ids: range


def outline_of(segments: Sequence[Segment]) -> list[Section]:
    """Returns sections that follow each other and together hold every segment.

    Whatever stands before the first heading is a section too, unless it is only a title.
    """
    starts = _chapter_headings(segments) or [each.id for each in segments if each.scene]
    starts = starts or [each.id for each in segments[:1]]
    opening = segments[: starts[0] - 1] if starts else ()
    if not all(each.kind in (Kind.TITLE, Kind.HEADING) for each in opening):
        starts.insert(0, 1)
    sections = []
    for number, start in enumerate(starts, 1):
        first = segments[start - 1]
        heading = first if first.kind in (Kind.TITLE, Kind.HEADING) else None
        end = starts[number] if number < len(starts) else len(segments) + 1
        sections.append(Section(number, heading, range(start if number > 1 else 1, end)))
    return sections


def _chapter_headings(segments: Sequence[Segment]) -> list[int]:
    """Returns the IDs of the headings down to the highest level that divides the text.

    A lone heading that stands above all the others is the text's title, and opens no chapter.
    """
    headings = [each for each in segments if each.kind is Kind.HEADING]
    if len(headings) < 2:
        return [each.id for each in headings]
    first, second, *_ = sorted(each.level for each in headings)
    if headings[0].level == first < second:
        del headings[0]
    return [each.id for each in headings if each.level <= second]
