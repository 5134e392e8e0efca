"""What writing XLIFF and writing TMX have in common.

Markup travels inside inline elements, so a tool protects it and it comes back as it left.
"""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from diglot.core.text.markup import Role, Syntax, pieces_of

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def add_child(
    parent: Element, tag: str, attributes: dict[str, str] | None = None, **more: str
) -> Element:
    """Adds a child element on a line of its own."""
    parent.text = "\n"
    child = SubElement(parent, tag, (attributes or {}) | more)
    child.tail = "\n"
    return child


def fill(
    element: Element, text: str, syntax: Syntax, given: dict[str, list[int]], *, tmx: bool
) -> dict[str, list[int]]:
    """Returns each span's numbers by its key, so that the target can be given the source's."""
    numbers: dict[str, list[int]] = {}
    spare = sum(map(len, given.values()))
    unclosed: list[int] = []
    for piece in pieces_of(text, syntax):
        if not (span := piece.span):
            if len(element):
                element[-1].tail = piece.text
            else:
                element.text = piece.text
            continue
        if span.role is Role.CLOSE:
            tag, number = "ept", unclosed.pop()
        else:
            tag = "bpt" if span.role is Role.OPEN else "ph"
            number = given[span.key].pop(0) if given.get(span.key) else (spare := spare + 1)
            numbers.setdefault(span.key, []).append(number)
            unclosed += [number] if tag == "bpt" else []
        names = {"bpt": ("i", "x"), "ept": ("i",), "ph": ("x",)}[tag] if tmx else ("id",)
        SubElement(element, tag, dict.fromkeys(names, str(number))).text = piece.text
    return numbers


def written(element: Element) -> str:
    return as_xml_allows(tostring(element, encoding="unicode")) + "\n"


def as_xml_allows(text: str) -> str:
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text)
