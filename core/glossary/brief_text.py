"""A brief as lines of text: in answers, in prompts, and in the files that people write."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from diglot.core.domain.brief import BriefTopic, Point
from diglot.core.domain.terms import Term, term_key

_LABELLED, _TERM = (
    re.compile(rf"[-*•`\s]*({labels})s?\s*[|｜:：\t](.*)", re.IGNORECASE)
    for labels in ("about|cast|rule", "term")
)
_BAR = re.compile(r"[|｜\t]")


def parse_point(line: str) -> Point | None:
    """Reads a line of the brief. Returns None if it has no label, or nothing after it."""
    if not (found := _LABELLED.fullmatch(line.rstrip().rstrip("`"))):
        return None
    topic, rest = BriefTopic(found[1].lower()), found[2]
    if topic is not BriefTopic.CAST:
        return Point(topic, text) if (text := _tidy(rest)) else None
    name, rendering, note = _fields(rest)
    return Point(topic, note, name, rendering) if name else None


def parse_term(line: str) -> Term | None:
    """Reads a term's line. Returns None if it has another label, or only one field."""
    if not (found := _TERM.fullmatch(line.rstrip().rstrip("`"))):
        return None
    source, rendering, note = _fields(found[2])
    return Term(source, rendering, note=note) if source and _BAR.search(found[2]) else None


def point_line(point: Point) -> str:
    fields = (point.name, point.rendering) if point.topic is BriefTopic.CAST else ()
    return "|".join((point.topic, *(field.replace("|", "¦") for field in fields), point.text))


def with_renderings(points: Iterable[Point], terms: Mapping[str, Term]) -> list[Point]:
    """Returns the cast under the names that the glossary gives them now."""
    return [
        replace(point, rendering=term.target)
        if (term := terms.get(term_key(point.name)))
        else point
        for point in points
    ]


def _fields(text: str) -> list[str]:
    return [*map(_tidy, _BAR.split(text, 2)), "", ""][:3]


def _tidy(text: str) -> str:
    return " ".join(text.split()).strip("| ")
