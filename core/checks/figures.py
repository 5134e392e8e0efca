"""Offers the target's form for a segment that is only a number, a price or a date."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from diglot.core.base.messages import N_, message
from diglot.core.checks.base import Fault, excerpt, row_check
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Severity
from diglot.core.sheet.rows import Row, Sheet, per_source

_CLAUSE_NUMBER = re.compile(r"(\d{1,2})\.(\d{1,2})")


@row_check(CheckName.FIGURE, Severity.NOTE)
def figure(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A number or a date that stands alone is still written as in the source language."""
    if row.segment.is_figure and row.is_shown and row.is_copy and (text := offered(sheet, row)):
        wording = message("The target language writes this as {text}.", text=excerpt(text))
        yield Fault(wording, fix=replace(row.translation, text=text), group=N_("number formats"))


def offered(sheet: Sheet, row: Row) -> str | None:
    """Returns a figure in the target's form, if that is certain and is another."""
    from diglot.core.text.figures import in_target_form  # Babel is slow to import.

    text, bare = row.segment.text, row.source_words.strip()
    start = row.source_words.index(bare)
    if not text.startswith(bare, start) or row.segment.id in _clause_numbers(sheet):
        return None  # With a tag among them, digits may be a footnote's or a power.
    languages = sheet.source_language, sheet.target_language
    written = in_target_form(bare, *languages, is_mixed=_is_mixed(sheet))
    if written is None or written.split() == bare.split():
        return None
    return text[:start] + written + text[start + len(bare) :]


@per_source
def _is_mixed(sheet: Sheet) -> bool:
    from diglot.core.text.figures import decimal_mark, evident_mark

    marks = {evident_mark(row.source_words) for row in sheet.rows_apart if row.segment.is_figure}
    return bool(marks - {None, decimal_mark(sheet.source_language)})


@per_source
def _clause_numbers(sheet: Sheet) -> set[int]:
    """Returns the IDs of figures such as 1.2 that head a section, or count on from one another."""
    numbers = [
        (row.segment, (int(found[1]), int(found[2])))
        for row in sheet.rows_apart
        if row.segment.is_figure and (found := _CLAUSE_NUMBER.fullmatch(row.source_words.strip()))
    ]
    ids = {segment.id for segment, _number in numbers if segment.kind is Kind.HEADING}
    for (one, (major, minor)), (other, number) in pairwise(numbers):
        if number in ((major, minor + 1), (major + 1, 0), (major + 1, 1)):
            ids |= {one.id, other.id}
    return ids
