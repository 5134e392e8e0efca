"""All the words of a workbook, sheet by sheet."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from openpyxl.utils.cell import get_column_letter

from diglot.core.base.messages import Message, message
from diglot.core.base.xmlfile import Element, child, children, descendants, text_of
from diglot.core.domain.document import Kind, Occurrence
from diglot.core.formats.base import Layout
from diglot.core.formats.excel.cells import CellText, HeaderSection
from diglot.core.formats.excel.dependencies import Dependencies
from diglot.core.formats.excel.renaming import fixed_sheet_names
from diglot.core.formats.excel.sheets import Cell, Parts, Worksheet
from diglot.core.formats.office.drawings import Drawing, descriptions, drawings_of
from diglot.core.formats.office.paragraphs import BodyParagraph
from diglot.core.formats.office.properties import FileProperties
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.passage import Passage, PlainText, Untouched
from diglot.core.formats.trees.tags import Token, write
from diglot.core.text.sentences import has_words

_HIDDEN = message(
    "Hidden sheets, rows and columns stay as they are, and are not sent to the model."
)
_COMMENTS = message("Its comments stay as they are, and are not sent to the model.")
_LONGEST_MESSAGES = {
    "promptTitle": 32,
    "prompt": 255,
    "errorTitle": 32,
    "error": 255,
    "tooltip": 255,
}
_LONGEST_NAME = 31
_LONGEST_CELL = 32_767
_LONGEST_HEADING = 80
_NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\]")


class LimitedText(PlainText):
    """An attribute that Excel refuses past some length, so it has one language only."""

    def add(self, tokens: Sequence[Token], layout: Layout) -> bool:
        self.replace(tokens, layout)
        return True


class SheetName(LimitedText):
    kind, level, scene = Kind.HEADING, 1, True
    note = f"A sheet's name, of at most {_LONGEST_NAME} characters."

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        super().replace([as_sheet_name("".join(t for t in tokens if isinstance(t, str)))], layout)


def as_sheet_name(text: str) -> str:
    return " ".join(_NOT_IN_NAMES.sub(" ", text).split()).strip("'")


class WorkbookTree(Tree):
    """A workbook is one tree, since a sheet's words are spread over several of its parts."""

    def __init__(self, parts: Parts) -> None:
        self.parts, self.root = parts, parts.workbook
        self.dependencies = Dependencies(parts)
        self.longest: dict[str, int] = {}
        """These are the limits of passages, by their places."""
        self.distinct: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """The texts in each group must stay different. Each has its place, if it is a passage."""
        self.left: list[str] = []
        """These name the places whose text stays as it is, because something depends on it."""
        self._fixed_names = fixed_sheet_names(parts, self.dependencies)
        self._texts: dict[Element, CellText] = {}
        self._first_shown: dict[str, CellText] = {}
        self.passages = [
            p for n, sheet in enumerate(parts.sheets, 1) for p in self._sheet(sheet, n)
        ]
        self.passages += self._copies_out_of_sight()
        for part in parts.related("", "core-properties"):
            self.passages += FileProperties(parts.root(part)).passages
        self._find_distinct()

    def skeleton(self) -> Iterable[str]:
        """Names each number that is typed in, so that writing proves that none has changed."""
        for number, sheet in enumerate(self.parts.sheets):
            for cell in descendants(sheet.root, "c"):
                if cell.get("t", "n") == "n" and len(cell) and child(cell, "f") is None:
                    yield f"{number} {cell.get('r')} {cell.findtext('{*}v')}"

    def _sheet(self, sheet: Worksheet, number: int) -> Iterator[Passage]:
        self.distinct["sheets"][sheet.name.lower()] = ""
        if sheet.is_hidden:
            yield Untouched(reason=_HIDDEN)
            return
        for passage in (
            *self._name(sheet, number),
            *self._cells(sheet, number),
            *self._others(sheet, number),
        ):
            passage.page = number
            passage.occurrences = passage.occurrences or [Occurrence(number, (sheet.name,))]
            yield passage

    def _name(self, sheet: Worksheet, number: int) -> Iterator[Passage]:
        if sheet.name in self._fixed_names:
            self.left.append(sheet.name)
            return
        name = SheetName(sheet.entry, "name", f"{number} name")
        self.distinct["sheets"][sheet.name.lower()] = name.place
        self.longest[name.place] = _LONGEST_NAME
        yield name

    def _cells(self, sheet: Worksheet, number: int) -> Iterator[Passage]:
        headings = _Headings(sheet)
        for cell in sheet.cells:
            if cell.words is None or not has_words(cell.value):
                continue
            if cell.is_hidden:
                yield Untouched(reason=_HIDDEN)
            elif cell.value.lower() in self.dependencies.fixed:
                self.left.append(f"{sheet.name}!{cell.address}")
                yield Untouched(shown=cell.value)
            else:
                heading = headings.of(cell)
                if not (passage := self._texts.get(cell.words)):
                    passage = self._cell_text(cell.words, f"{number} {cell.address}")
                    passage.note = _note_on(cell, heading)
                    self._first_shown.setdefault(cell.value, passage)
                    yield passage
                occurrence = _occurrence(
                    sheet.name, number, cell.column, heading.value if heading else ""
                )
                if occurrence not in passage.occurrences:
                    passage.occurrences = [*passage.occurrences, occurrence]

    def _cell_text(self, words: Element, place: str) -> CellText:
        self._texts[words], self.longest[place] = CellText(words, place), _LONGEST_CELL
        return self._texts[words]

    def _copies_out_of_sight(self) -> Iterator[Passage]:
        """Gives the hidden cells with a text that also shows, since formulas may match the two."""
        matched = self.dependencies.matched - self.dependencies.fixed
        for number, sheet in enumerate(self.parts.sheets, 1):
            for cell in sheet.cells:
                is_new = cell.words is not None and cell.words not in self._texts
                if is_new and cell.value in self._first_shown and cell.value.lower() in matched:
                    assert cell.words is not None
                    passage = self._cell_text(cell.words, f"{number} {cell.address}")
                    passage.occurrences = self._first_shown[cell.value].occurrences
                    yield passage

    def _others(self, sheet: Worksheet, number: int) -> Iterator[Passage]:
        """Gives the words that are in no cell: messages, headers, text boxes and charts."""
        for index, element in enumerate(descendants(sheet.root, "dataValidation", "hyperlink")):
            for attribute, longest in _LONGEST_MESSAGES.items():
                if element.get(attribute):
                    text = LimitedText(element, attribute, f"{number} {attribute} {index}")
                    text.note, text.is_shared = f"A message of at most {longest} characters.", True
                    self.longest[text.place] = longest
                    yield text
        for index, header in enumerate(sheet.root.findall("{*}headerFooter/*")):
            yield from HeaderSection.all_in(header, f"{number} header {index}")
        for part in self.parts.related(sheet.part, "drawing"):
            yield from self._drawing(part)
        if self.parts.related(sheet.part, "comments", "threadedComment"):
            yield Untouched(reason=_COMMENTS)

    def _drawing(self, part: str) -> Iterator[Passage]:
        root, hidden = self.parts.root(part), set[str]()
        for index, properties in enumerate(descendants(root, "cNvPr")):
            shape = next(properties.iterancestors("{*}sp", "{*}pic", "{*}graphicFrame"), properties)
            if properties.get("hidden") in ("1", "true"):
                hidden.update(
                    value for each in descendants(shape, "chart") for value in each.values()
                )
                yield from [Untouched(reason=_HIDDEN)] if text_of(shape).strip() else []
                continue
            yield from descriptions(properties, f"{part} {index}")
            for body in children(shape, "txBody"):
                for position, paragraph in enumerate(map(BodyParagraph, children(body, "p"))):
                    paragraph.place, paragraph.is_shared = f"{part} {index} {position}", True
                    yield paragraph
        for _kind, chart in drawings_of(self.parts.package, part, hidden):
            for label in Drawing(self.parts.root(chart), in_order=True).passages:
                label.place = f"{chart} {label.place}"
                # Excel fills a chart from its cells again, so the two have to agree.
                if write(label.tokens).lower() not in self.dependencies.fixed:
                    yield label

    def _find_distinct(self) -> None:
        def add(group: str, cell: Cell | None) -> None:
            if cell and cell.value:
                passage = None if cell.words is None else self._texts.get(cell.words)
                place = passage.place if passage else ""
                texts = self.distinct[group]
                texts[cell.value.lower()] = texts.get(cell.value.lower()) or place

        for cell in (cell for sheet in self.parts.sheets for cell in sheet.cells):
            if cell.value.lower() in self.dependencies.matched:
                add("matched", cell)
        for literal in self.dependencies.literals if self.dependencies.matched else ():
            self.distinct["matched"].setdefault(literal.lower(), "")
        for table in self.parts.tables:
            for column in table.columns if table.has_header else ():
                add(f"table {table.name}", table.sheet.cell(column, table.area.top))


class _Headings:
    """Finds the heading of a cell's column, in its table or on a sheet that has none."""

    def __init__(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        rows: defaultdict[int, int] = defaultdict(int)
        for cell in () if sheet.tables else filter(_is_shown, sheet.cells):
            rows[cell.row] += 1
        # A title may stand above the headings, with fewer cells than they have.
        first = sorted(rows)[:20]
        self._row = next(
            (row for row in first if 2 * rows[row] > max(map(rows.__getitem__, first))), 0
        )

    def of(self, cell: Cell) -> Cell | None:
        tables = (
            table.area
            for table in self._sheet.tables
            if table.has_header and table.area.left <= cell.column <= table.area.right
        )
        row = next((area.top for area in tables if area.top <= cell.row <= area.bottom), self._row)
        heading = self._sheet.cell(cell.column, row) if cell.row >= row else None
        return heading if heading and _is_shown(heading) else None


def _note_on(cell: Cell, heading: Cell | None) -> str:
    if heading is cell:
        return "A column's heading."
    return f"Its column: {' '.join(heading.value.split())[:_LONGEST_HEADING]}" if heading else ""


@lru_cache(maxsize=1024)
def _occurrence(sheet: str, number: int, column: int, heading: str) -> Occurrence:
    """Names a column by its letter and by its heading, with its sheet and without."""
    names = list(filter(None, (get_column_letter(column), heading)))
    return Occurrence(number, (sheet, *names, *(f"{sheet}!{name}" for name in names)))


def _is_shown(cell: Cell) -> bool:
    return cell.words is not None and not cell.is_hidden


def left_as_it_is(places: Sequence[str], most: int = 30) -> Message:
    listed = ", ".join(places[:most]) + (", …" if len(places) > most else "")
    return message(
        "Text that a formula, a list, a filter, a pivot table or a macro may depend on stays as it "
        "is, in {count} places: {places}",
        count=len(places),
        places=listed,
    )
