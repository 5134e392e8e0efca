"""How a TTML document's elements look, and where on the screen they are."""

import re
from collections.abc import Mapping

from diglot.core.base.xmlfile import Element, attribute, children, descendants
from diglot.core.formats.subtitles.looks import Change, colour_of

Properties = dict[str, str]
"""By the attribute's name, without its namespace, which many programs get wrong."""

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"

_LENGTH = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)(%|px|c|r[hw])")
_HEIGHT_IN_REGION = {"before": 0, "center": 0.5, "after": 1}
_MOST_CHAINED = 50
_DEFAULT_ROWS = 15


class TtmlStyles:
    def __init__(self, root: Element) -> None:
        self._styles = {id_of(each): each for each in descendants(root, "style")}
        self.regions = {id_of(each): each for each in descendants(root, "region") if id_of(each)}
        self._inline_regions = {each.getparent(): each for each in descendants(root, "region")}
        self._known: dict[Element, Properties] = {}
        self._initial = {
            name: value
            for each in descendants(root, "initial")
            for name, value in _own(each).items()
        }
        extent = _LENGTH.findall(attribute(root, "extent"))
        rows = re.findall(r"\d{1,9}", attribute(root, "cellResolution"))
        self._heights = {"%": 100.0, "rh": 100.0, "c": int(rows[-1]) if rows else _DEFAULT_ROWS}
        if extent:
            self._heights["px"] = float(extent[-1][0])

    def of(self, element: Element, depth: int = 0) -> Properties:
        """Returns what the element sets, itself or through the styles that it names."""
        if element not in self._known:
            self._known[element] = {}  # Styles may name each other in a circle.
            own = _own(element)
            found = self.named_by(own, depth)
            for nested in children(element, "style") if depth < _MOST_CHAINED else ():
                found |= self.of(nested, depth + 1)
            self._known[element] = found | {
                k: v for k, v in own.items() if k not in ("id", "style")
            }
        return self._known[element]

    def named_by(self, attributes: Mapping[str, str], depth: int = 0) -> Properties:
        found: Properties = {}
        for name in attributes.get("style", "").split() if depth < _MOST_CHAINED else ():
            if name in self._styles:
                found |= self.of(self._styles[name], depth + 1)
        return found

    def in_force(self, paragraph: Element) -> Properties:
        """Returns a paragraph's properties, with its region's and those of its ancestors."""
        region = self.region_of(paragraph)
        found = self._initial | (self.of(region) if region is not None else {})
        for element in reversed([paragraph, *paragraph.iterancestors("{*}div", "{*}body")]):
            found |= self.of(element)
        return found

    def region_of(self, paragraph: Element) -> Element | None:
        for element in (paragraph, *paragraph.iterancestors(), *descendants(paragraph, "span")):
            if element in self._inline_regions:
                return self._inline_regions[element]
            if name := element.get("region"):
                return self.regions.get(name)
        return None

    def is_top(self, properties: Properties) -> bool:
        """Tells whether a region is at the top.

        Most players show one with no place at the bottom.
        """
        align = properties.get("displayAlign")
        top, height = self._share(properties.get("origin")), self._share(properties.get("extent"))
        if top is None and height is not None and "position" in properties:
            words = properties["position"].split()
            top = 0 if "top" in words else (1 - height) / (1 if "bottom" in words else 2)
        if top is None:
            return align == "before"
        height = 1 - top if height is None else height
        return top + height * _HEIGHT_IN_REGION.get(align or "before", 0) < 0.45

    def _share(self, lengths: str | None) -> float | None:
        """Returns the second of two lengths, as a share of the picture's height."""
        found = _LENGTH.findall(lengths or "")
        whole = self._heights.get(found[1][1]) if len(found) == 2 else None
        return float(found[1][0]) / whole if whole else None


def id_of(element: Element) -> str:
    """Files from the days of Flash have a plain `id`."""
    return element.get(XML_ID) or element.get("id", "")


def is_vertical(properties: Properties) -> bool:
    return properties.get("writingMode", "").startswith("tb")


def change_by(properties: Properties) -> Change:
    change: Change = {}
    if style := properties.get("fontStyle"):
        change["italic"] = style != "normal"
    if weight := properties.get("fontWeight"):
        change["bold"] = weight == "bold"
    if decoration := properties.get("textDecoration"):
        change["underline"] = "underline" in decoration.split()
    if colour := properties.get("color"):
        change["colour"] = colour_of(colour)
    return change


def _own(element: Element) -> Properties:
    return {name.rpartition("}")[2]: value for name, value in element.items()}
