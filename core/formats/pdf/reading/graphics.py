"""Reads what a page shows besides its text: rules, shapes, pictures and links."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from diglot.core.formats.pdf.geometry import Box

_THIN = 2.5
"""A filled shape that is thinner than this, in points, is a rule."""
_MOST_SEGMENTS = 400
_MOST_SHAPES = 3000
"""Past these two, a drawing is too dense for text to stand in it, and only its bounds count."""
_DEEPEST_FORM = 16


@dataclass(slots=True)
class Graphics:
    rules: list[Box] = field(default_factory=list)
    """These are the level and the upright lines."""
    outlines: list[Box] = field(default_factory=list)
    """These are the other edges that text must not cross."""
    pictures: list[Box] = field(default_factory=list)
    drawings: list[Box] = field(default_factory=list)
    """These are the shapes with curves or slopes, which no table has."""
    texts: list[Box] = field(default_factory=list)
    """These are the bounds of the text objects. Some, such as coloured emoji, give no glyphs."""
    links: dict[int, Box] = field(default_factory=dict)
    """These are keyed by their position among the page's annotations."""
    has_worded_annotations: bool = False

    def turned(self, turn: int) -> "Graphics":
        kinds = (self.rules, self.outlines, self.pictures, self.drawings, self.texts)
        rules, outlines, pictures, drawings, texts = (
            [box.turned(turn) for box in boxes] for boxes in kinds
        )
        links = {index: box.turned(turn) for index, box in self.links.items()}
        return Graphics(rules, outlines, pictures, drawings, texts, links)


def read_graphics(page: pypdfium2.PdfPage) -> Graphics:
    graphics = Graphics()
    objects = (raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page)))
    for kind, each, matrix in _flattened(objects, pypdfium2.PdfMatrix(), depth=0):
        bounds = _bounds(each, matrix)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            graphics.texts.append(bounds)
        elif kind == raw.FPDF_PAGEOBJ_PATH and len(graphics.drawings) < _MOST_SHAPES:
            _add_path(graphics, each, matrix, bounds)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            graphics.drawings[-1] = Box.around((graphics.drawings[-1], bounds))
        elif min(bounds.width, bounds.height) < _THIN:
            graphics.rules.append(bounds)
        else:
            graphics.pictures.append(bounds)
            graphics.outlines += bounds.edges()
    _add_annotations(graphics, page)
    return graphics


def _flattened(
    objects: Iterator[Any], matrix: pypdfium2.PdfMatrix, depth: int
) -> Iterator[tuple[int, Any, pypdfium2.PdfMatrix]]:
    """Gives all the objects, in forms too, each with the matrix of the form that it is in."""
    for each in objects:
        kind = raw.FPDFPageObj_GetType(each)
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield kind, each, matrix
        elif depth < _DEEPEST_FORM:
            count = raw.FPDFFormObj_CountObjects(each)
            inner = (raw.FPDFFormObj_GetObject(each, n) for n in range(count))
            yield from _flattened(inner, _matrix(each).multiply(matrix), depth + 1)


def _add_path(graphics: Graphics, path: Any, matrix: pypdfium2.PdfMatrix, bounds: Box) -> None:
    is_filled, is_stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, is_filled, is_stroked)
    if not is_stroked.value and (not is_filled.value or _is_white(path)):
        return
    if min(bounds.width, bounds.height) < _THIN:
        graphics.rules.append(bounds)
        return
    is_dense = raw.FPDFPath_CountSegments(path) > _MOST_SEGMENTS
    edges = bounds.edges() if is_dense else list(_edges(path, _matrix(path).multiply(matrix)))
    if is_dense or any(min(edge.width, edge.height) > 0.1 for edge in edges):
        graphics.drawings.append(bounds)
        graphics.outlines += edges
    else:
        (graphics.rules if is_stroked.value else graphics.outlines).extend(edges)


def _edges(path: Any, matrix: pypdfium2.PdfMatrix) -> Iterator[Box]:
    x, y = ctypes.c_float(), ctypes.c_float()
    last = (0.0, 0.0)
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        if raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_MOVETO:
            yield Box.between(*last, *point)
        last = point


def _is_white(path: Any) -> bool:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFPageObj_GetFillColor(path, red, green, blue, alpha)
    return min(red.value, green.value, blue.value) == 255 or not alpha.value


def _matrix(page_object: Any) -> pypdfium2.PdfMatrix:
    raw.FPDFPageObj_GetMatrix(page_object, matrix := raw.FS_MATRIX())
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _bounds(page_object: Any, matrix: pypdfium2.PdfMatrix) -> Box:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(page_object, *sides)
    return Box.between(*matrix.on_rect(*(side.value for side in sides)))


def _add_annotations(graphics: Graphics, page: pypdfium2.PdfPage) -> None:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if not (annotation := raw.FPDFPage_GetAnnot(page, index)):
            continue
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFAnnot_GetRect(annotation, rect := raw.FS_RECTF())
        raw.FPDFPage_CloseAnnot(annotation)
        box = Box.between(rect.left, rect.top, rect.right, rect.bottom)
        if kind == raw.FPDF_ANNOT_LINK:
            graphics.links[index] = box
        elif kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_TEXT):
            graphics.has_worded_annotations = True
            graphics.outlines += box.edges()
