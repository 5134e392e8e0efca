"""Finds what is no translation at all: debris, a model's own words, numbering or a loop."""

from collections.abc import Iterator

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, excerpt, row_check
from diglot.core.checks.chatter import chatter_in
from diglot.core.checks.debris import NUMBERING, debris_in, is_numbering
from diglot.core.checks.length import sizes
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Severity
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.text.scripts import pattern

_LOOP = r"(?s)(\w.{0,7}?)\1{7,}|(\w.{3,199}?)\2{3,}"
_STUTTER = r"(?i)\b(\w+)(?:\W+\1){2}|(\w)\2{3}"
_LONGEST_CRY = 30
"""In characters. People write "jajajajajajajaja", but a model in a loop does not stop there."""


def junk_in(sheet: Sheet, text: str, source: str = "") -> Fault | None:
    return debris_in(text, source) or chatter_in(sheet, text, source)


@row_check(CheckName.JUNK, Severity.APPEALABLE)
def junk(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """The text has debris in it, or a model's chatter, reasoning, refusal or loop."""
    if not row.is_shown:
        return
    text, source = row.translation.text, row.segment.text if row.is_translation else ""
    if fault := junk_in(sheet, text, source) or _numbering(sheet, row):
        # A person may add a translator's note, in brackets, on purpose.
        aside = fault.span and text[: fault.span[0]].endswith(("(", "（"))
        yield fault._replace(minor=True) if aside and not row.by_model else fault
        return
    said, written = sizes(sheet, row)
    swollen = written > 1.3 * said + 10 or not row.is_translation
    loop = pattern(_LOOP).search(row.words) if swollen else None
    if loop and not pattern(_STUTTER).search(source):
        words = message("{text} repeats in a loop.", text=excerpt(loop[1] or loop[2]))
        is_cry = len(loop[1] or loop[2]) <= 4 and len(loop[0]) <= _LONGEST_CRY
        yield Fault(words, span=loop.span(), minor=is_cry)


def _numbering(sheet: Sheet, row: Row) -> Fault | None:
    """Finds a number that the model put before its answer, in a way of its own."""
    found = NUMBERING.match(row.words) if row.by_model and row.is_translation else None
    if not (found and is_numbering(sheet, row.segment.id, int(found[1] or found[2]))):
        return None
    words = message("{text} looks like the model's own numbering.", text=excerpt(found[0]))
    text = row.translation.text
    fix = replace(row.translation, text=text[found.end() :]) if text.startswith(found[0]) else None
    return Fault(words, span=found.span(), fix=fix)
