"""Reads what a tagged PDF says of a page's paragraphs: their order, and what each is."""

import ctypes
from collections.abc import Iterator
from itertools import count
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from diglot.core.base.limits import MAX_DEPTH
from diglot.core.formats.pdf.model import Tagged

_INLINE = frozenset(
    {"Span", "Link", "Lbl", "Reference", "Quote", "Em", "Strong", "Sub", "NonStruct", "Code"}
    | {"Formula", "Annot", "BibEntry"}
)
# A paragraph in a cell is a cell, and so on.
_INHERITED = frozenset({"TD", "TH", "LI", "Caption", "Note", "FENote"})


def read_tags(page: pypdfium2.PdfPage) -> dict[int, Tagged]:
    """Gives the paragraph of each marked content ID. An untagged file gives none."""
    tags: dict[int, Tagged] = {}
    if tree := raw.FPDF_StructTree_GetForPage(page):
        orders = count()
        for index in range(raw.FPDF_StructTree_CountChildren(tree)):
            if element := raw.FPDF_StructTree_GetChildAtIndex(tree, index):
                tags.update(_walk(element, Tagged(0, ""), orders, depth=0))
        raw.FPDF_StructTree_Close(tree)
    return tags


def _walk(
    element: Any, outer: Tagged, orders: Iterator[int], depth: int
) -> Iterator[tuple[int, Tagged]]:
    name = ctypes.create_string_buffer(128)
    raw.FPDF_StructElement_GetType(element, name, len(name))
    role = name.raw.decode("utf-16-le", "replace").partition("\0")[0]
    tagged = outer
    if role not in _INLINE:
        tagged = Tagged(next(orders), outer.role if outer.role in _INHERITED else role)
    for index in range(raw.FPDF_StructElement_CountChildren(element)):
        if child := raw.FPDF_StructElement_GetChildAtIndex(element, index):
            if depth < MAX_DEPTH:
                yield from _walk(child, tagged, orders, depth + 1)
        elif (id := raw.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
            yield id, tagged
