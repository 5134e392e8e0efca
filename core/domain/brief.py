"""What a translator knows of a work before starting on it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec.structs import replace

from diglot.core.base.value import Value
from diglot.core.domain.terms import term_key


class BriefTopic(StrEnum):
    ABOUT = "about"
    CAST = "cast"
    RULE = "rule"


class Point(Value, frozen=True):
    """One line of a brief."""

    topic: BriefTopic
    text: str
    name: str = ""
    """Of one of the cast, as the source has it."""
    rendering: str = ""
    """Of the name. The glossary's stands in its place, where it has one."""
    reading: int = 0
    """The reading that the model wrote it in, from 1. The person's own have none."""
    shared: bool = False
    """Whether the person wrote it in the brief of another language."""

    @property
    def key(self) -> str:
        """The key is the same for two points about the same thing."""
        return f"{self.topic} {term_key(self.name or self.text)}"


class Brief(Value, frozen=True):
    points: tuple[Point, ...] = ()
    struck: frozenset[str] = frozenset()
    """The keys of the points that the person took out, which a model may not put back."""

    def current(self, reading: int | None = None) -> list[Point]:
        """Returns the points as of that reading, so that an episode hears of no later one."""
        known = (point for point in self.points if reading is None or point.reading <= reading)
        latest = {point.key: point for point in known}.values()
        return [point for topic in BriefTopic for point in latest if point.topic is topic]

    def added_to(self, points: Iterable[Point]) -> "Brief":
        """Adds the model's points.

        They can say more of a person, but change nothing already written.
        """
        kept = list(self.points)
        for point in points:
            rivals = [other for other in kept if other.key == point.key]
            settled = any(not other.reading or other.text == point.text for other in rivals)
            if not settled and point.key not in self.struck:
                kept.append(point)
        return replace(self, points=tuple(kept))

    def rewritten(self, points: Sequence[Point]) -> "Brief":
        """Returns the person's version. Unchanged points keep their place among the readings."""
        before = {point.key: point for point in self.current()}
        kept: list[Point] = []
        for key, point in {point.key: point for point in points}.items():
            if key in before and before[key].text == point.text:
                kept += (old for old in self.points if old.key == key)
            else:
                kept.append(point)
        return Brief(tuple(kept), (self.struck | before.keys()) - {point.key for point in kept})


class BriefPart(Value, frozen=True):
    """Segments that the model reads in one request."""

    first: int
    last: int
    halvings: int = 0
    """How often a content filter has had it split."""


class BriefProgress(Value, frozen=True):
    """How far the model has come in reading a job for the brief."""

    number: int
    unread: tuple[BriefPart, ...] = ()
