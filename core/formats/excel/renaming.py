"""Makes all that refers to a sheet, a table's column or a cell follow its translation."""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from diglot.core.base.xmlfile import child, descendants
from diglot.core.formats.excel.cells import escaped, plain_text, unescaped
from diglot.core.formats.excel.dependencies import Dependencies
from diglot.core.formats.excel.formulas import renamed
from diglot.core.formats.excel.sheets import Cell, ExcelTable, Parts

_FORMULAS = (
    *("f", "formula", "formula1", "formula2", "definedName"),
    *("calculatedColumnFormula", "totalsRowFormula"),
)
_REFERRING_ATTRIBUTES = {"hyperlink": "location", "sp": "textlink", "cfvo": "val"}
_HAS_FORMULAS = re.compile(r"(?i)(^|/)(chart(ex)?|drawing)\d*\.xml$")
_HAS_NO_REFERENCES = re.compile(r"(?i)^docProps/|/(media|theme|embeddings)/|comments?\d*\.xml$")


def fixed_sheet_names(parts: Parts, dependencies: Dependencies) -> set[str]:
    """Gives the names that something may refer to in a way that cannot be followed."""
    names = {sheet.name for sheet in parts.sheets}
    if parts.related(parts.main, "vbaProject") or _has_indirect_references(parts):
        return names
    others = (
        parts.package.read(name)
        for name in parts.package.checksums()
        if name not in parts.roots
        and name.endswith((".xml", ".rels", ".vml"))
        and not (_HAS_FORMULAS.search(name) or _HAS_NO_REFERENCES.search(name))
    )
    texts = [*dependencies.literals, *(unescape(each.decode(errors="replace")) for each in others)]
    text = "\n".join(texts).replace("%20", " ").replace("''", "'").lower()
    forms = ("{}!", "{}'!", 'sheet="{}"')
    return {name for name in names if any(form.format(name.lower()) in text for form in forms)}


def follow_translations(parts: Parts, dependencies: Dependencies) -> None:
    """Changes what refers to the sheets' and the cells' text, once that has been translated."""
    sheets = {
        sheet.name.lower(): name
        for sheet in parts.sheets
        if (name := sheet.entry.get("name", "")) != sheet.name
    }
    columns = dict(pair for table in parts.tables for pair in _rename_columns(table))
    _update_copies(dependencies.copies)
    if not (sheets or columns):
        return
    for name in filter(_HAS_FORMULAS.search, parts.package.checksums()):
        parts.root(name)
    for root in parts.roots.values():
        for element in descendants(root, *_FORMULAS):
            if element.text:
                element.text = renamed(element.text, sheets, columns)
        for name, attribute in _REFERRING_ATTRIBUTES.items():
            for element in descendants(root, name):
                if reference := element.get(attribute):
                    element.set(attribute, renamed(reference, sheets, columns))


def _has_indirect_references(parts: Parts) -> bool:
    roots = (parts.workbook, *(sheet.root for sheet in parts.sheets))
    elements = (each for root in roots for each in descendants(root, *_FORMULAS))
    formulas = (each.text or "" for each in elements)
    return any("INDIRECT(" in formula or "CELL(" in formula for formula in formulas)


def _rename_columns(table: ExcelTable) -> Iterator[tuple[tuple[str, str], str]]:
    """Gives a table's columns the text of their headings, which Excel insists that they have."""
    for number, column in table.columns.items():
        total = _new_text(table.sheet.cell(number, table.area.bottom))
        if total and "totalsRowLabel" in column.attrib and table.root.get("totalsRowCount") == "1":
            column.set("totalsRowLabel", _as_attribute(total))
        if table.has_header and (heading := _new_text(table.sheet.cell(number, table.area.top))):
            yield (table.name, unescaped(column.get("name", "")).lower()), heading
            column.set("name", _as_attribute(heading))


def _update_copies(copies: Sequence[tuple[Cell, Cell]]) -> None:
    for copy, original in copies:
        if (text := _new_text(original)) and (value := child(copy.element, "v")) is not None:
            value.text = escaped(text)


def _new_text(cell: Cell | None) -> str:
    """Gives a cell's text if that has changed since it was read."""
    if cell is None or cell.words is None:
        return ""
    return text if (text := plain_text(cell.words)) != cell.value else ""


def _as_attribute(text: str) -> str:
    return escaped(text).replace("\n", "_x000a_")
