"""A source's outline: the numbered parts that a quote sizes, and that a person can choose among."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from diglot.core.domain.document import Kind, Segment, paragraph_of

_SCENE_GAP = 6000
"""Milliseconds of silence."""
_HEADINGS = (Kind.TITLE, Kind.HEADING)


class Section(NamedTuple):
    number: int
    """Its place in the outline, from 1. Where the source has pages, it is a page's number."""
    heading: Segment | None
    """The segment that it opens with, if that is a heading or a title."""
    ids: range


def outline_of(segments: Sequence[Segment]) -> list[Section]:
    """Returns sections that follow each other and together hold every segment.

    Whatever stands before the first heading is a section too, unless it is only a title.
    """
    if segments and segments[0].page:
        return _pages(segments)
    scenes = (below.id for above, below in pairwise(segments) if opens_a_scene(above, below))
    starts = _chapter_headings(segments) or list(scenes)
    starts = starts or [each.id for each in segments[:1]]
    opening = segments[: starts[0] - 1] if starts else ()
    if not all(each.kind in _HEADINGS for each in opening):
        starts.insert(0, 1)
    sections = []
    for number, start in enumerate(starts, 1):
        first = segments[start - 1]
        heading = first if first.kind in _HEADINGS else None
        end = starts[number] if number < len(starts) else len(segments) + 1
        sections.append(Section(number, heading, range(start if number > 1 else 1, end)))
    return sections


def section_under(heading: Segment, segments: Sequence[Segment]) -> range:
    """Returns the IDs of a heading and of all that stands under it, subsections too."""

    def ends_it(other: Segment) -> bool:
        is_deeper = heading.kind is other.kind is Kind.HEADING and other.level > heading.level
        return other.kind in _HEADINGS and not is_deeper

    later = (segments[index] for index in range(heading.id, len(segments)))
    end = next((other.id for other in later if ends_it(other)), len(segments) + 1)
    return range(heading.id, end)


def with_own_notes(ids: Collection[int], segments: Sequence[Segment]) -> set[int]:
    """Returns the running text among these segments, and the footnotes that it refers to.

    Footnotes and page headers come last in most files, without belonging to the last section.
    """
    body = {id for id in ids if not segments[id - 1].is_annex}
    notes = [each for each in segments if each.reference]
    text = "".join(segments[id - 1].text for id in body) if notes else ""
    return body | {note.id for note in notes if note.reference in text}


def section_around(id: int, segments: Sequence[Segment]) -> list[int]:
    """Returns the IDs under the nearest heading above a segment, or else of its scene or page."""
    if segments[id - 1].is_annex:
        return list(paragraph_of(id, segments))
    return sorted(with_own_notes(_run_around(id, segments), segments))


def _run_around(id: int, segments: Sequence[Segment]) -> range:
    for index in range(id - 1, -1, -1):
        if segments[index].kind is Kind.HEADING:
            ids = section_under(segments[index], segments)
            if id in ids:
                return ids
            break
    return next(section.ids for section in outline_of(segments) if id in section.ids)


def opens_a_scene(above: Segment, below: Segment) -> bool:
    if below.kind is Kind.CUE and below.start is not None and above.end is not None:
        return below.start - above.end >= _SCENE_GAP
    return below.scene


def _pages(segments: Sequence[Segment]) -> list[Section]:
    """Returns a section for each page that has text. A paragraph is on the page where it starts."""
    sections = []
    for page, group in groupby(segments, lambda each: each.page):
        first, *others = group
        heading = first if first.kind in _HEADINGS else None
        sections.append(Section(page, heading, range(first.id, first.id + len(others) + 1)))
    return sections


def _chapter_headings(segments: Sequence[Segment]) -> list[int]:
    """Returns the IDs of the headings down to the highest level that divides the text.

    A lone heading that stands above all the others is the text's title, and opens no chapter.
    """
    headings = [each for each in segments if each.kind is Kind.HEADING and not each.is_annex]
    if len(headings) < 2:
        return [each.id for each in headings]
    first, second, *_ = sorted(each.level for each in headings)
    if headings[0].level == first < second:
        del headings[0]
    return [each.id for each in headings if each.level <= second]
