"""Boxes on a page, and the upright space in which text of any direction is measured.

Upright space has x along the line and y downwards, in points. A `turn` counts the quarter turns of
the text against the page's own axes. Turning is its own inverse, so one function goes both ways.
"""

from collections.abc import Iterable
from typing import NamedTuple

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))
"""These are the cosine and the sine of each turn."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def between(cls, x0: float, y0: float, x1: float, y1: float) -> "Box":
        return cls(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def encloses(self, other: "Box") -> bool:
        return self.holds(other.left, other.top) and self.holds(other.right, other.bottom)

    def shares_columns(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right

    def shares_rows(self, other: "Box") -> bool:
        return self.top < other.bottom and other.top < self.bottom

    def overlaps(self, other: "Box") -> bool:
        return self.shares_columns(other) and self.shares_rows(other)

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def turned(self, turn: int) -> "Box":
        return Box.between(
            *turned(self.left, self.top, turn), *turned(self.right, self.bottom, turn)
        )

    def edges(self) -> list["Box"]:
        left, top, right, bottom = self
        return [
            Box(left, top, right, top),
            Box(left, bottom, right, bottom),
            Box(left, top, left, bottom),
            Box(right, top, right, bottom),
        ]


def turned(x: float, y: float, turn: int) -> tuple[float, float]:
    """Takes a point from the page's space to upright space, or back."""
    cosine, sine = DIRECTIONS[turn]
    return x * cosine + y * sine, x * sine - y * cosine


def turn_of(dx: float, dy: float) -> int | None:
    """Gives the turn of text that runs in this direction, or None if it is slanted."""
    # A scan's text layer follows the paper, which may lie a degree or two askew.
    if abs(dy) <= 0.06 * abs(dx):
        return 0 if dx > 0 else 2
    if abs(dx) <= 0.06 * abs(dy):
        return 1 if dy > 0 else 3
    return None
