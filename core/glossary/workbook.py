"""Reads a glossary from an Excel file."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

import openpyxl

from diglot.core.base.errors import DiglotError
from diglot.core.base.limits import MAX_PART_BYTES
from diglot.core.base.messages import _
from diglot.core.domain.terms import Term
from diglot.core.glossary.columns import TableRow
from diglot.core.glossary.headers import read_rows
from diglot.core.text.languages import Language


def read_workbook(data: bytes, source: Language, target: Language) -> Iterator[Term]:
    """Reads the terms on each sheet that is not hidden. A sheet of one column holds none."""
    for name, lines in _sheets(data):
        if any(sum(map(bool, line.cells)) > 1 for line in lines):
            try:
                yield from read_rows(lines, source, target)
            except DiglotError as error:
                raise DiglotError(f"{name}: {error}") from error


def _sheets(data: bytes) -> list[tuple[str, list[TableRow]]]:
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if any(part.file_size > MAX_PART_BYTES for part in archive.infolist()):
                raise DiglotError(_("it is too large to be a glossary. Split it."))
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in shown:
                sheet.reset_dimensions()  # Some programs state a wrong size.
            return [(sheet.title, _lines(sheet.iter_rows(values_only=True))) for sheet in shown]
    except DiglotError:
        raise
    except Exception as error:  # openpyxl raises whatever the damaged part leads to.
        raise DiglotError(
            _(
                "it is damaged, or has a password. Open it in Excel, and save a copy without "
                "a password."
            )
        ) from error


def _lines(rows: Iterator[tuple[object, ...]]) -> list[TableRow]:
    cells = ([("" if value is None else str(value)).strip() for value in row] for row in rows)
    return [TableRow(number, row) for number, row in enumerate(cells, 1) if any(row)]
