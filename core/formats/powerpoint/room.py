"""Estimates whether text fits its shape. Fonts are not measured, so the source sets the scale."""

import math
from collections.abc import Iterable, Sequence
from unicodedata import combining, east_asian_width

from diglot.core.base.xmlfile import Element, child, children, local_name
from diglot.core.formats.powerpoint.shapes import Shape, number_in

_POINT = 12_700
_LETTER = 0.48
"""A letter is about this many ems wide, and an ideograph one."""
_LINE = 1.2
_RAGGED = 0.95
_INSETS = {"lIns": 91_440, "rIns": 91_440, "tIns": 45_720, "bIns": 45_720}


class Room:
    """A room is the space that a shape has for its paragraphs."""

    def __init__(self, shape: Shape, slide: tuple[float, float]) -> None:
        bounds, bodies = shape.bounds, list(shape.bodies())
        insets = {name: _first(bodies, name, default) for name, default in _INSETS.items()}
        fitting = next(
            (each for body in bodies for each in body if "utofit" in local_name(each).lower()), None
        )
        width, height = bounds.width, bounds.height
        self._wraps = next(filter(None, (body.get("wrap") for body in bodies)), "") != "none"
        if not self._wraps:
            width = max(width, slide[0] - bounds.left)
        if fitting is not None and local_name(fitting) == "spAutoFit":
            height = max(height, slide[1] - bounds.top)
        self._width = (width - insets["lIns"] - insets["rIns"]) / _POINT
        self._height = (height - insets["tIns"] - insets["bIns"]) / _POINT
        self._scale = (
            1 if fitting is None else number_in(fitting.get("fontScale"), 100_000) / 100_000
        )
        self._shape = shape
        self.is_known = (
            bounds.width > 0
            and _first(bodies, "numCol", 1) == 1
            and not any(body.get("vert", "horz") != "horz" for body in bodies[:1])
        )

    def filled(self, growth: float = 1) -> float:
        """Gives the share of the room that the shape's text takes, were it so much longer."""
        height, widest = 0.0, 0.0
        for paragraph in self._shape.element.findall("{*}txBody/{*}p"):
            styles = self._shape.styles(paragraph)
            looks = [
                *paragraph.findall("{*}r/{*}rPr")[:1],
                *(d for s in styles for d in children(s, "defRPr")),
            ]
            size = _first(looks, "sz", 1800) / 100 * self._scale
            spacings = (each for style in styles for each in style.findall("{*}lnSpc/{*}spcPct"))
            pitch = size * _LINE * _first(spacings, "val", 100_000) / 100_000
            width = max(self._width - _first(styles, "marL", 0) / _POINT, size)
            lengths = [growth * size * ems(line) / width for line in _lines(paragraph)]
            widest = max(widest, *lengths)
            height += pitch * sum(self._line_count(length) for length in lengths)
        filled = height / max(self._height, 1)
        return filled if self._wraps else max(filled, widest)

    def _line_count(self, length: float) -> int:
        return math.ceil(length / _RAGGED) if self._wraps and length > 1 else 1


def ems(text: str) -> float:
    """Estimates a text's width."""
    return sum(1 if east_asian_width(c) in "WF" else _LETTER for c in text if not combining(c))


def _lines(paragraph: Element) -> list[str]:
    lines = [""]
    for piece in paragraph:
        if local_name(piece) == "br":
            lines.append("")
        elif (words := child(piece, "t")) is not None:
            lines[-1] += words.text or ""
    return lines


def _first(elements: Iterable[Element] | Sequence[Element], name: str, default: float) -> float:
    return number_in(next(filter(None, (each.get(name) for each in elements)), None), default)
