"""The shapes on a slide: what they inherit, where they stand, and the order they are read in."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from diglot.core.base.xmlfile import Element, child, children, descendants, local_name

_SHAPES = ("sp", "grpSp", "graphicFrame", "pic", "cxnSp")
_TITLES = ("title", "ctrTitle")
_FOOTERS = ("dt", "ftr", "sldNum", "hdr")
_OVERLAP = 0.1
"""Boxes are drawn larger than their text, so this share at each edge does not count."""


class Bounds(NamedTuple):
    """A shape's bounds, in English Metric Units, of which a point has 12,700."""

    left: float
    top: float
    width: float
    height: float


class Shape:
    def __init__(self, element: Element, templates: Sequence[Element]) -> None:
        """`templates` are the roots of the slide's layout and its master."""
        self.element = element
        self._templates = templates
        self.properties = element.find("*/{*}cNvPr")
        self._placeholder = _placeholder(element)
        self.role = "" if self._placeholder is None else self._placeholder.get("type", "body")
        """A placeholder has one, such as `title`."""
        self.lineage = [element, *self._inherited()]

    @property
    def is_title(self) -> bool:
        return self.role in _TITLES

    @property
    def is_footer(self) -> bool:
        return self.role in _FOOTERS

    @property
    def is_hidden(self) -> bool:
        return self.properties is not None and self.properties.get("hidden") in ("1", "true")

    @property
    def bounds(self) -> Bounds:
        for each in self.lineage:
            for transform in (*each.findall("{*}xfrm"), *each.findall("*/{*}xfrm")):
                offset, extent = child(transform, "off"), child(transform, "ext")
                if offset is not None and extent is not None:
                    numbers = (offset.get("x"), offset.get("y"), extent.get("cx"), extent.get("cy"))
                    return Bounds(*(number_in(each) for each in numbers))
        return Bounds(0, 0, 0, 0)

    def bodies(self) -> Iterator[Element]:
        """Gives the properties of its text as a whole, starting with its own."""
        return (body for each in self.lineage for body in each.findall("{*}txBody/{*}bodyPr"))

    def styles(self, paragraph: Element) -> list[Element]:
        """Gives the properties that a paragraph has and inherits, starting with its own."""
        own = list(children(paragraph, "pPr"))
        level = f"{{*}}lvl{int(number_in(own[0].get('lvl'))) + 1 if own else 1}pPr"
        inherited = [s for each in self.lineage for s in each.findall(f"*/{{*}}lstStyle/{level}")]
        is_body = self.role and not self.is_footer
        kind = "titleStyle" if self.is_title else "bodyStyle" if is_body else "otherStyle"
        general = (s for t in self._templates for s in t.findall(f"*/{{*}}{kind}/{level}"))
        return [*own, *inherited, *general]

    def _inherited(self) -> Iterator[Element]:
        """Finds its placeholder in the layout by number, and in the master by kind."""
        wanted = self._placeholder
        for template in self._templates if wanted is not None else ():
            assert wanted is not None
            found = [
                (sp, ph)
                for sp in descendants(template, "sp")
                if (ph := _placeholder(sp)) is not None
            ]
            is_layout = local_name(template) == "sldLayout"
            numbered = [
                each for each in found if is_layout and each[1].get("idx") == wanted.get("idx")
            ]
            alike = [each for each in found if _kind(each[1]) == _kind(wanted)]
            for shape, wanted in (numbered or alike)[:1]:  # noqa: B007 (the master goes by the layout's)
                yield shape


def shapes_in(parent: Element, templates: Sequence[Element]) -> list[Shape]:
    """Gives the shapes of a slide or a group as they are read: the title first, the footer last."""
    shapes = [Shape(each, templates) for each in _elements(parent)]
    titles = [shape for shape in shapes if shape.is_title]
    footers = [shape for shape in shapes if shape.is_footer]
    others = [(shape.bounds, shape) for shape in shapes if shape not in (*titles, *footers)]
    return [*titles, *_in_reading_order(others), *footers]


def number_in(text: str | None, default: float = 0) -> float:
    return int(text) if text and text.removeprefix("-").isdecimal() and len(text) < 20 else default


def _elements(parent: Element) -> Iterator[Element]:
    for each in children(parent, *_SHAPES, "AlternateContent", "Choice", "Fallback"):
        yield from [each] if local_name(each) in _SHAPES else _elements(each)


def _placeholder(shape: Element) -> Element | None:
    return shape.find("*/{*}nvPr/{*}ph")


def _kind(placeholder: Element) -> str:
    role = placeholder.get("type", "body")
    return "title" if role in _TITLES else role if role in _FOOTERS else "body"


Placed = tuple[Bounds, Shape]


def _in_reading_order(placed: Sequence[Placed]) -> list[Shape]:
    """Reads columns from the left. Where something spans them, it reads rows from the top."""
    worded = [each for each in placed if next(descendants(each[1].element, "t"), None) is not None]
    if len(worded) < len(placed):  # A picture or an arrow may lie across everything.
        rest = sorted((each for each in placed if each not in worded), key=_corner)
        return [*_in_reading_order(worded), *(shape for _bounds, shape in rest)]
    columns = _apart(placed, lambda bounds: (bounds.left, bounds.width))
    if len(columns) > 1:
        return [shape for column in columns for shape in _in_reading_order(column)]
    rows = _apart(placed, lambda bounds: (bounds.top, bounds.height))
    if len(rows) <= 1:
        return [shape for _bounds, shape in sorted(placed, key=_corner)]
    return [shape for band in _bands(rows) for shape in _in_reading_order(band)]


def _bands(rows: Sequence[list[Placed]]) -> list[list[Placed]]:
    """Joins the rows that are part of the same columns."""
    bands = [rows[0]]
    for row in rows[1:]:
        if len(_apart([*bands[-1], *row], lambda bounds: (bounds.left, bounds.width))) > 1:
            bands[-1] = [*bands[-1], *row]
        else:
            bands.append(row)
    return bands


def _corner(placed: Placed) -> tuple[float, float]:
    return placed[0].top, placed[0].left


def _apart(
    placed: Sequence[Placed], span_of: Callable[[Bounds], tuple[float, float]]
) -> list[list[Placed]]:
    """Groups shapes along one axis, with a clear gap between the groups."""
    groups: list[list[Placed]] = []
    end = float("-inf")
    for each in sorted(placed, key=lambda each: span_of(each[0])[0]):
        start, length = span_of(each[0])
        if start + _OVERLAP * length > end:
            groups.append([])
        groups[-1].append(each)
        end = max(end, start + (1 - _OVERLAP) * length)
    return groups
