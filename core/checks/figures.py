"""Offers the target's form for a segment that is only a number, a price or a date."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace

from diglot.core.base.messages import N_, message
from diglot.core.checks.base import Fault, excerpt, row_check
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Severity
from diglot.core.sheet.rows import Row, Sheet, per_source

if TYPE_CHECKING:
    from diglot.core.text.figures import Conventions

_CLAUSE_NUMBER = re.compile(r"(\d{1,2})\.(\d{1,2})")


@row_check(CheckName.FIGURE, Severity.NOTE)
def figure(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A number or a date that stands alone is still written as in the source language."""
    if not (row.segment.is_figure and row.is_shown and row.is_copy):
        return
    if text := offered(sheet, row):
        wording = message("The target language writes this as {text}.", text=excerpt(text))
        yield Fault(wording, fix=replace(row.translation, text=text), group=N_("number formats"))
    elif len(dates := _dates_meant(sheet, row)) > 1:
        one, other = map(excerpt, dates)
        yield Fault(message("This date may mean {one} or {other}.", one=one, other=other))


def offered(sheet: Sheet, row: Row) -> str | None:
    """Returns a figure in the target's form, if that is certain and is another."""
    from diglot.core.text.figures import in_target_form  # Babel is slow to import.

    text, bare = row.segment.text, row.source_words.strip()
    start = row.source_words.index(bare)
    if not text.startswith(bare, start) or row.segment.id in _clause_numbers(sheet):
        return None  # With a tag among them, digits may be a footnote's or a power.
    written = in_target_form(bare, _conventions(sheet), sheet.target_language)
    if written is None or written.split() == bare.split():
        return None
    return text[:start] + written + text[start + len(bare) :]


def _dates_meant(sheet: Sheet, row: Row) -> list[str]:
    from diglot.core.text.figures import dates_meant

    return dates_meant(row.source_words.strip(), _conventions(sheet), sheet.target_language)


@per_source
def _conventions(sheet: Sheet) -> "Conventions":
    from diglot.core.text.figures import conventions_of

    figures = [row.source_words.strip() for row in sheet.rows_apart if row.segment.is_figure]
    return conventions_of(figures, sheet.source_language)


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
