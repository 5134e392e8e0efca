"""Finds the text that a workbook's values depend on.

A text is known by its letters in lower case, wherever it stands, since that is how Excel compares.
"""

from collections import defaultdict
from collections.abc import Iterator

from diglot.core.base.xmlfile import Element, child, descendants, local_name
from diglot.core.formats.excel.cells import unescaped
from diglot.core.formats.excel.formulas import Formula, Use, columns_in, read_formula
from diglot.core.formats.excel.sheets import (
    LAST_COLUMN,
    LAST_ROW,
    Cell,
    CellRange,
    ExcelTable,
    Parts,
    Worksheet,
)

_EVERYWHERE = CellRange(1, 1, LAST_COLUMN, LAST_ROW)
_DEEPEST_NAME = 8
_SAMPLED = 5


class Dependencies:
    def __init__(self, parts: Parts) -> None:
        self.fixed: set[str] = set()
        """A value could change if one of these texts did."""
        self.matched: set[str] = set()
        """These may be translated, so long as they stay different from each other."""
        self.literals: set[str] = set()
        """These texts stand within formulas and lists."""
        self.copies: list[tuple[Cell, Cell]] = []
        """The first cell of each pair only shows the second."""
        self._parts = parts
        self._sheets = {sheet.name.lower(): sheet for sheet in parts.sheets}
        self._tables = {table.name: table for table in parts.tables}
        self._names: defaultdict[str, list[str]] = defaultdict(list)
        for name in descendants(parts.workbook, "definedName"):
            self._names[name.get("name", "").lower()].append(name.text or "")
        self._areas: defaultdict[tuple[Use, Worksheet, int], set[tuple[int, int]]] = defaultdict(
            set
        )
        for sheet in parts.sheets:
            self._add_cells(sheet)
            self._add_rules(sheet)
        self._add_pivots()
        self._settle()

    def _add_cells(self, sheet: Worksheet) -> None:
        for cell in sheet.cells:
            if cell.words is not None:
                continue
            element = child(cell.element, "f")
            formula = read_formula(element.text) if element is not None and element.text else None
            spread = CellRange.of(element.get("ref", "")) if element is not None else None
            if formula and not spread and (original := self._original(formula, sheet)):
                self.copies.append((cell, original))
                continue
            # Whatever text a formula gave may be matched against a cell's, and must not change.
            self.fixed.add(cell.value.lower())
            if formula:
                self._add(formula, sheet, spread)

    def _original(self, formula: Formula, sheet: Worksheet) -> Cell | None:
        found = list(self._resolve(formula.references[0], sheet)) if formula.is_copy else []
        if len(found) != 1 or found[0][1][:2] != found[0][1][2:]:
            return None
        cell = found[0][0].cell(*found[0][1][:2])
        return cell if cell and cell.words is not None else None

    def _add_rules(self, sheet: Worksheet) -> None:
        """Takes in the conditional formats, the validation lists, and the filters."""
        for rule in descendants(sheet.root, "conditionalFormatting", "dataValidation"):
            places = (rule.get("sqref") or rule.findtext("{*}sqref") or "").split()
            areas = [area for area in map(CellRange.of, places) if area]
            spread = _around(areas) if areas else None
            is_list = rule.get("type") == "list"
            for text in filter(
                None, (e.text for e in descendants(rule, "formula", "formula1", "f"))
            ):
                formula = read_formula(text)
                items = (item.strip() for each in formula.literals for item in each.split(","))
                if is_list:
                    formula = formula._replace(
                        use=max(formula.use, Use.MATCHES), literals=tuple(items)
                    )
                self._add(formula, sheet, spread)
        for root in (sheet.root, *(table.root for table in sheet.tables)):
            filters = descendants(root, "filter", "customFilter")
            self.fixed.update(each.get("val", "").lower() for each in filters)
        for table in sheet.tables:
            if table.root.get("tableType", "worksheet") != "worksheet":  # Its data is fetched.
                self._mark(Use.READS, sheet, table.area)

    def _add_pivots(self) -> None:
        """Fixes what a pivot table is made from, and what it shows."""
        parts = self._parts
        for sheet in parts.sheets:
            for pivot in map(parts.package.parse, parts.related(sheet.part, "pivotTable")):
                for area in (
                    CellRange.of(each.get("ref", "")) for each in descendants(pivot, "location")
                ):
                    self._mark(Use.READS, sheet, area or _EVERYWHERE)
        for cache in map(parts.package.parse, parts.related(parts.main, "pivotCacheDefinition")):
            self.fixed.update(each.get("v", "").lower() for each in descendants(cache, "s"))
            self.fixed.update(
                each.get("name", "").lower() for each in descendants(cache, "cacheField")
            )
            for source in descendants(cache, "worksheetSource"):
                sheet = self._sheets.get(source.get("sheet", "").lower(), parts.sheets[0])
                self._add(Formula(Use.READS, (source.get("name") or source.get("ref", ""),)), sheet)

    def _add(self, formula: Formula, sheet: Worksheet, spread: CellRange | None = None) -> None:
        """Marks what a formula depends on.

        `spread` is the range that the formula is filled over.
        """
        formulas = list(self._with_names(formula, depth=0))
        use = max(each.use for each in formulas)
        for each in formulas:
            self.literals.update(each.literals)
            if each.is_computed:
                for other in self._parts.sheets:
                    self._mark(Use.MATCHES, other, _EVERYWHERE)
            for reference in each.references if use else ():
                for owner, area in self._resolve(reference, sheet):
                    is_absolute = reference.count("$") >= (4 if ":" in reference else 2)
                    is_moved = spread and not is_absolute and "[" not in reference
                    self._mark(use, owner, _spread(area, spread) if spread and is_moved else area)

    def _with_names(self, formula: Formula, depth: int) -> Iterator[Formula]:
        yield formula
        for reference in set(formula.references) if depth < _DEEPEST_NAME else ():
            for text in self._names.get(reference.rpartition("!")[2].lower(), ())[:_SAMPLED]:
                if reference not in (named := read_formula(text)).references:
                    yield from self._with_names(named, depth + 1)

    def _resolve(self, reference: str, sheet: Worksheet) -> Iterator[tuple[Worksheet, CellRange]]:
        name, columns = columns_in(reference) or (reference, [])
        if table := self._tables.get(name.lower()):
            yield table.sheet, _part_of(table, columns)
            return
        prefix, _bang, cells = reference.rpartition("!")
        if area := CellRange.of(cells):
            names = prefix.strip("'").replace("''", "'").lower().split(":")
            owners = (
                self._parts.sheets
                if len(names) > 1
                else [self._sheets.get(names[0]) if prefix else sheet]
            )
            yield from ((owner, area) for owner in owners if owner)

    def _mark(self, use: Use, sheet: Worksheet, area: CellRange) -> None:
        for column in sheet.columns_in(area):
            self._areas[use, sheet, column].add((area.top, area.bottom))

    def _settle(self) -> None:
        """Looks at each cell once, however many formulas refer to it."""
        for (use, sheet, column), spans in self._areas.items():
            texts, done = self.fixed if use is Use.READS else self.matched, 0
            for top, bottom in sorted(spans):
                area = CellRange(column, max(top, done + 1), column, bottom)
                texts.update(cell.value.lower() for cell in sheet.cells_in(area))
                done = max(done, bottom)
        self.fixed.update(literal.lower() for literal in self.literals)
        # Two spellings of one text, or one with and without styling, would be translated apart.
        spellings: defaultdict[str, set[str]] = defaultdict(set)
        for cell in (cell for sheet in self._parts.sheets for cell in sheet.cells):
            if cell.words is not None and cell.value.lower() in self.matched:
                spellings[cell.value.lower()].add(_spelling(cell.words, cell.value))
        self.fixed.update(text for text, found in spellings.items() if len(found) > 1)


def _spelling(words: Element, value: str) -> str:
    is_rich = any(local_name(each) == "r" for each in words)
    return f"{id(words)} {value}" if is_rich else value


def _part_of(table: ExcelTable, names: list[str]) -> CellRange:
    wanted = {name.lower() for name in names}
    columns = [
        n for n, each in table.columns.items() if unescaped(each.get("name", "")).lower() in wanted
    ]
    area = table.area._replace(left=min(columns), right=max(columns)) if columns else table.area
    is_headed = not wanted.isdisjoint(("#all", "#headers")) or not table.has_header
    return area if is_headed else area._replace(top=area.top + 1)


def _around(areas: list[CellRange]) -> CellRange:
    lefts, tops, rights, bottoms = zip(*areas, strict=True)
    return CellRange(min(lefts), min(tops), max(rights), max(bottoms))


def _spread(area: CellRange, over: CellRange) -> CellRange:
    across, down = over.right - over.left, over.bottom - over.top
    return area._replace(right=area.right + across, bottom=area.bottom + down)
