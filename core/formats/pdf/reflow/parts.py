"""Puts a PDF's translation in reading order, as paragraphs, code, tables and pictures."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import groupby
from typing import Literal, NamedTuple

import pypdfium2

from diglot.core.domain.document import Kind
from diglot.core.formats.pdf import pdfium
from diglot.core.formats.pdf.geometry import Box
from diglot.core.formats.pdf.model import PageLayout, Paragraph, Run, RunKind
from diglot.core.formats.pdf.reading.lines import BULLET
from diglot.core.formats.pdf.tokens import PdfPiece

_PICTURE_SCALE = 2
_SCRIPT = re.compile(r"([_^])(?:\{([^}]*)\}|(.))")


class FormattedWords(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    is_code: bool = False
    script: Literal["", "sub", "sup"] = ""
    address: str = ""


class Text(NamedTuple):
    words: Sequence[FormattedWords]
    level: int = 0
    """A heading has one."""
    is_bulleted: bool = False


class Code(NamedTuple):
    lines: Sequence[str]


class Table(NamedTuple):
    rows: Sequence[Sequence[Sequence[FormattedWords]]]


class Picture(NamedTuple):
    png: bytes
    width: float
    """This is in points."""


Part = Text | Code | Table | Picture


class Reflow:
    """Pictures are cut from the `translated` PDF, so their labels are in the target language."""

    def __init__(
        self,
        pieces: Mapping[Paragraph, Sequence[PdfPiece]],
        addresses: Mapping[tuple[int, int], str],
        translated: bytes,
    ) -> None:
        self._pieces, self._addresses, self._translated = pieces, addresses, translated
        self._headers: set[str] = set()

    def parts(self, pages: Sequence[PageLayout], paragraphs: Sequence[Paragraph]) -> list[Part]:
        by_page: defaultdict[int, list[Paragraph]] = defaultdict(list)
        for paragraph in paragraphs:
            by_page[paragraph.page].append(paragraph)
        with pdfium.LOCK, closing(pypdfium2.PdfDocument(self._translated)) as document:
            return [
                part
                for page in pages
                for part in self._page(page, by_page[page.number], document[page.number - 1])
            ]

    def _page(
        self, page: PageLayout, paragraphs: Sequence[Paragraph], shown: pypdfium2.PdfPage
    ) -> Iterator[Part]:
        figures = list(page.figures)
        outside = [p for p in paragraphs if not any(f.encloses(_box(p)) for f in figures)]
        for sort, group in groupby(outside, _sort_of):
            alike = list(group)
            for paragraph in alike if sort == "text" else alike[:1]:
                for figure in [each for each in figures if _is_above(each, paragraph)]:
                    figures.remove(figure)
                    yield _picture(shown, figure)
                yield from self._text(paragraph) if sort == "text" else ()
            if sort == "formula":
                yield _picture(shown, Box.around(map(_box, alike)).grown(4, 6))
            elif sort == "code":
                yield _code(alike)
            elif sort == "cell":
                yield self._table(alike)
        yield from (_picture(shown, figure) for figure in figures)

    def _text(self, paragraph: Paragraph) -> Iterator[Text]:
        words, marker = self._words(paragraph), paragraph.lines[0].marker
        if paragraph.role == "margin":
            letters = "".join(filter(str.isalpha, paragraph.text))
            if not letters or letters in self._headers:
                return
            self._headers.add(letters)
        is_bulleted = bool(marker and BULLET.fullmatch(marker.text))
        if marker and words and not is_bulleted:
            words = [FormattedWords(marker.text + " "), *words]
        if paragraph.kind is Kind.HEADING:
            words = [each._replace(bold=False) for each in words]
        yield from [Text(words, paragraph.level, is_bulleted)] if words else []

    def _words(self, paragraph: Paragraph) -> list[FormattedWords]:
        if paragraph not in self._pieces:
            return [FormattedWords(paragraph.text)]
        words = []
        for content, emphasis in self._pieces[paragraph]:
            address = self._addresses.get(emphasis.link, "") if emphasis.link else ""
            plain = FormattedWords("", emphasis.bold, emphasis.italic, address=address)
            words += (
                _redrawn(content) if isinstance(content, Run) else [plain._replace(text=content)]
            )
        return words

    def _table(self, cells: Sequence[Paragraph]) -> Table:
        boxes = [cell.frames[0].box for cell in cells]
        rows = _bands([(box.top, box.bottom) for box in boxes])
        columns = _bands([(box.left, box.right) for box in boxes])
        grid: list[list[list[FormattedWords]]] = [
            [[] for _ in range(max(columns) + 1)] for _ in range(max(rows) + 1)
        ]
        for cell, row, column in zip(cells, rows, columns, strict=True):
            grid[row][column] += [FormattedWords(" ")] if grid[row][column] else []
            grid[row][column] += self._words(cell)
        return Table(grid)


def _box(paragraph: Paragraph) -> Box:
    return paragraph.frames[0].box.turned(paragraph.frames[0].turn)


def _is_above(figure: Box, paragraph: Paragraph) -> bool:
    frame = paragraph.frames[0]
    upright = figure.turned(frame.turn)
    return upright.shares_columns(frame.box) and upright.middle < frame.box.top


def _sort_of(paragraph: Paragraph) -> Literal["text", "code", "formula", "cell"]:
    purposes = {run.purpose for line in paragraph.lines for run in line.runs}
    if not paragraph.is_translated and RunKind.CODE in purposes:
        return "code"
    if not paragraph.is_translated and RunKind.MATHS in purposes and not paragraph.role:
        return "formula"
    return "cell" if paragraph.kind is Kind.CELL else "text"


def _redrawn(run: Run) -> list[FormattedWords]:
    if run.purpose is RunKind.CODE:
        return [FormattedWords(run.text, is_code=True)]
    if run.purpose is RunKind.NOTE_MARK:
        return [FormattedWords(run.text, script="sup")]
    words, start = [], 0
    for found in _SCRIPT.finditer(run.text):
        script = FormattedWords(
            found[2] or found[3] or "", script="sub" if found[1] == "_" else "sup"
        )
        words += [FormattedWords(run.text[start : found.start()]), script]
        start = found.end()
    return [each for each in (*words, FormattedWords(run.text[start:])) if each.text]


def _code(paragraphs: Sequence[Paragraph]) -> Code:
    """Lays a listing's lines out again, with spaces for its indents."""
    lines = sorted(
        (line for each in paragraphs for line in each.lines),
        key=lambda each: (round(each.baseline), each.box.left),
    )
    left = min(line.box.left for line in lines)
    rows = []
    for _baseline, row in groupby(lines, lambda line: round(line.baseline)):
        text = ""
        for line in row:
            column = round((line.box.left - left) / (0.55 * line.style.size))
            text = (text + " " if text else "").ljust(column) + line.text
        rows.append(text)
    return Code(rows)


def _bands(spans: Sequence[tuple[float, float]]) -> list[int]:
    """Numbers the rows or the columns that some cells lie in. A wide cell is in its first."""
    bands: list[tuple[float, float]] = []
    for start, end in sorted(spans, key=lambda span: span[1] - span[0]):
        if not any(start < high and low < end for low, high in bands):
            bands.append((start, end))
    bands.sort()
    return [
        next((n for n, (low, high) in enumerate(bands) if start <= high and low <= end), 0)
        for start, end in spans
    ]


def _picture(page: pypdfium2.PdfPage, box: Box) -> Picture:
    with closing(page.render(_PICTURE_SCALE, draw_annots=False)) as bitmap:
        positions = bitmap.get_posconv(page)
        corners = Box.between(*positions.to_bitmap(*box[:2]), *positions.to_bitmap(*box[2:]))
        left, top = max(corners.left, 0), max(corners.top, 0)
        right, bottom = min(corners.right, bitmap.width), min(corners.bottom, bitmap.height)
        image = bitmap.to_pil().crop((left, top, max(right, left + 1), max(bottom, top + 1)))
    image.save(png := io.BytesIO(), "PNG")
    return Picture(png.getvalue(), image.width / _PICTURE_SCALE)
