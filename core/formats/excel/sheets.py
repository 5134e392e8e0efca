"""A workbook's parts, parsed: its sheets with their cells and tables."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from openpyxl.utils.cell import column_index_from_string, get_column_letter, range_boundaries

from diglot.core.base.xmlfile import Element, child, children
from diglot.core.formats.excel.cells import plain_text, unescaped
from diglot.core.formats.office.relationships import referred_to, relationships
from diglot.core.formats.trees.package import Package

LAST_COLUMN, LAST_ROW = 16_384, 1_048_576
_ON = ("1", "true")
_LETTERS = re.compile("[A-Z]{1,3}")


class CellRange(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, reference: str) -> "CellRange | None":
        try:
            left, top, right, bottom = range_boundaries(reference.upper())
        except ValueError:
            return None
        if not reference or (top is None and ":" not in reference):  # It is a name, such as `Tax`.
            return None
        return cls(left or 1, top or 1, right or LAST_COLUMN, bottom or LAST_ROW)


@dataclass(slots=True, eq=False)
class Cell:
    """A cell that holds text, or a formula."""

    sheet: "Worksheet"
    row: int
    column: int
    element: Element
    words: Element | None
    """Its text is in this element, which other cells may share. A formula has none."""
    value: str
    """For a formula, this is the text that it last gave, if it gave text."""
    is_hidden: bool

    @property
    def address(self) -> str:
        return f"{get_column_letter(self.column)}{self.row}"


class ExcelTable(NamedTuple):
    root: Element
    sheet: "Worksheet"
    area: CellRange

    @property
    def name(self) -> str:
        return self.root.get("displayName", "").lower()

    @property
    def has_header(self) -> bool:
        return self.root.get("headerRowCount") != "0"

    @property
    def columns(self) -> dict[int, Element]:
        return dict(enumerate(self.root.findall("{*}tableColumns/{*}tableColumn"), self.area.left))


class Worksheet:
    def __init__(self, entry: Element, part: str, root: Element, strings: list[Element]) -> None:
        """`entry` is the sheet's line in the workbook."""
        self.entry, self.part, self.root = entry, part, root
        self.name = entry.get("name", "")
        self.is_hidden = entry.get("state", "visible") != "visible"
        self.tables: list[ExcelTable] = []
        self.cells = list(self._read_cells(strings))
        self._columns: defaultdict[int, list[Cell]] = defaultdict(list)
        for cell in self.cells:
            self._columns[cell.column].append(cell)

    def columns_in(self, area: CellRange) -> list[int]:
        if area.left == area.right:
            return [area.left] if area.left in self._columns else []
        return [column for column in self._columns if area.left <= column <= area.right]

    def cells_in(self, area: CellRange) -> Iterator[Cell]:
        for cells in map(self._columns.__getitem__, self.columns_in(area)):
            start = bisect_left(cells, area.top, key=lambda cell: cell.row)
            yield from cells[start : bisect_right(cells, area.bottom, key=lambda cell: cell.row)]

    def cell(self, column: int, row: int) -> Cell | None:
        return next(self.cells_in(CellRange(column, row, column, row)), None)

    def _read_cells(self, strings: list[Element]) -> Iterator[Cell]:
        hidden_columns = {
            column
            for each in self.root.findall("{*}cols/{*}col")
            if each.get("hidden") in _ON or each.get("width") == "0"
            for column in range(
                _whole(each.get("min")), min(_whole(each.get("max")), LAST_COLUMN) + 1
            )
        }
        number = 0
        for row in self.root.iterfind("{*}sheetData/{*}row"):
            number, column = _whole(row.get("r")) or number + 1, 0
            is_hidden = self.is_hidden or row.get("hidden") in _ON or row.get("ht") == "0"
            for element in children(row, "c"):
                letters = _LETTERS.match(element.get("r", ""))
                column = column_index_from_string(letters[0]) if letters else column + 1
                if (content := _content(element, strings)) is not None:
                    hidden = is_hidden or column in hidden_columns
                    yield Cell(self, number, column, element, *content, hidden)


class Parts:
    """Holds each part that has been parsed, so that all changes go into one copy of it."""

    def __init__(self, package: Package, main: str) -> None:
        self.package, self.main = package, main
        self.roots: dict[str, Element] = {}
        self.workbook = self.root(main)
        shared = self.related(main, "sharedStrings")
        strings = [each for part in shared for each in children(self.root(part), "si")]
        targets = {each.id: each.target for each in relationships(package, main)}
        self.sheets = [
            Worksheet(entry, part, self.root(part), strings)
            for entry in self.workbook.findall("{*}sheets/{*}sheet")
            if (part := targets.get(referred_to(entry)))
        ]
        for sheet in self.sheets:
            for root in map(self.root, self.related(sheet.part, "table")):
                sheet.tables += (
                    [ExcelTable(root, sheet, a)] if (a := CellRange.of(root.get("ref", ""))) else []
                )
        self.tables = [table for sheet in self.sheets for table in sheet.tables]

    def root(self, part: str) -> Element:
        if part not in self.roots:
            self.roots[part] = self.package.parse(part)
        return self.roots[part]

    def related(self, owner: str, *kinds: str) -> list[str]:
        related = relationships(self.package, owner)
        return [e.target for e in related if e.kind in kinds and self.package.find(e.target)]


def _content(cell: Element, strings: list[Element]) -> tuple[Element | None, str] | None:
    kind = cell.get("t")
    if child(cell, "f") is not None or kind == "str":
        return None, unescaped(cell.findtext("{*}v") or "") if kind == "str" else ""
    words = child(cell, "is") if kind == "inlineStr" else None
    if kind == "s" and (index := _whole(cell.findtext("{*}v"), len(strings))) < len(strings):
        words = strings[index]
    return None if words is None else (words, plain_text(words))


def _whole(text: str | None, default: int = 0) -> int:
    return int(text) if text and text.strip().isdecimal() and len(text) < 10 else default
