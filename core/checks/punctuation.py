"""Notes on punctuation."""

import re
from collections.abc import Iterator

from msgspec.structs import replace
from rapidfuzz.distance import Prefix

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, excerpt, row_check
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Author, Kind, Severity
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.style.applying import styled, styled_as_typed, widen_punctuation

_PAIRS = (("(（", ")）"), ("[【", "]】"), ("《", "》"), ("「『", "」』"), ('“”„"«»', ""))
_BRACKET = re.compile("[" + re.escape("".join(map("".join, _PAIRS))) + "]")
_QUESTION = re.compile(r"[?？؟;]|[吗嗎呢么麼か]")
_LEAD = 20
"""So many characters are quoted before a change that stands late in a long line."""


@row_check(CheckName.PUNCTUATION, Severity.NOTE)
def punctuation(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """Punctuation is half-width in Chinese, a bracket is left open, or a question mark is lost."""
    if not row.is_translation or row.is_copy:
        return
    text = row.translation.text
    if (widened := widen_punctuation(sheet, text)) != text:
        fix = replace(row.translation, text=widened)
        yield Fault(
            message("There is half-width punctuation among full-width characters."), fix=fix
        )
    # A cue may close what the one before it opened.
    whole = row.segment.kind is not Kind.CUE
    if whole and not _is_balanced(row.words) and _is_balanced(row.source_words):
        yield Fault(message("A bracket or a quotation mark is unpaired."))
    asks = row.source_words.rstrip().endswith(("?", "？", "؟"))
    if asks and sheet.target_language.script not in ("Jpan", "Thai") and not _QUESTION.search(text):
        yield Fault(message("The source is a question, and this has no question mark."))


@row_check(CheckName.STYLE, Severity.NOTE)
def house_style(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """The text does not follow the house style."""
    if sheet.profile.checks != "all":  # It names this check, and so wants all of the style.
        yield from _unless_set_as(row, styled(sheet, row))
    elif row.revision and row.revision.author is Author.PERSON:
        text = styled_as_typed(sheet, row)
        if text != widen_punctuation(sheet, row.translation.text):  # That has its own note.
            yield from _unless_set_as(row, text)


@row_check(CheckName.STYLE, Severity.NOTE)
def whole_house_style(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """The text does not follow the house style, whoever wrote it."""
    return _unless_set_as(row, styled(sheet, row))


def _unless_set_as(row: Row, text: str) -> Iterator[Fault]:
    if row.is_translation and text != row.translation.text:
        first_change = Prefix.similarity(text, row.translation.text)
        quoted = text if first_change <= 2 * _LEAD else f"…{text[first_change - _LEAD :]}"
        wording = message("The house style has {text}.", text=excerpt(quoted.replace("\n", " / ")))
        yield Fault(wording, fix=replace(row.translation, text=text))


def _is_balanced(words: str) -> bool:
    signs = _BRACKET.findall(words)
    for openers, closers in _PAIRS if signs else ():
        opened, closed = (sum(sign in side for sign in signs) for side in (openers, closers))
        if opened != closed if closers else opened % 2:
            return False
    return True
