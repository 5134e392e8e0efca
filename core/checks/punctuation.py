"""Notes on punctuation."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, excerpt, row_check
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Severity
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.style.applying import styled, widen_punctuation

_PAIRS = (("(（", ")）"), ("[【", "]】"), ("《", "》"), ("「『", "」』"), ('“”„"«»', ""))
_BRACKET = re.compile("[" + re.escape("".join(map("".join, _PAIRS))) + "]")
_QUESTION = re.compile(r"[?？؟;]|[吗嗎呢么麼か]")


@row_check(CheckName.PUNCTUATION, Severity.NOTE)
def punctuation(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """Punctuation is half-width in Chinese, a bracket is left open, or a question mark is lost."""
    if not row.is_translation or row.is_copy:
        return
    text = row.translation.text
    if (widened := widen_punctuation(sheet, text)) != text:
        fix = replace(row.translation, text=widened)
        yield Fault(message("Half-width punctuation stands among full-width characters."), fix=fix)
    # A cue may close what the one before it opened.
    whole = row.segment.kind is not Kind.CUE
    if whole and not _is_balanced(row.words) and _is_balanced(row.source_words):
        yield Fault(message("A bracket or a quotation mark has no partner."))
    asks = row.source_words.rstrip().endswith(("?", "？", "؟"))
    if asks and sheet.target_language.script not in ("Jpan", "Thai") and not _QUESTION.search(text):
        yield Fault(message("The source is a question, and this has no question mark."))


@row_check(CheckName.STYLE, Severity.NOTE, suits=lambda profile: False)
def house_style(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """The house style would set the text otherwise."""
    if row.is_translation and (text := styled(sheet, row)) != row.translation.text:
        wording = message("The house style has {text}.", text=excerpt(text.replace("\n", " / ")))
        yield Fault(wording, fix=replace(row.translation, text=text))


def _is_balanced(words: str) -> bool:
    signs = _BRACKET.findall(words)
    for openers, closers in _PAIRS if signs else ():
        opened, closed = (sum(sign in side for sign in signs) for side in (openers, closers))
        if opened != closed if closers else opened % 2:
            return False
    return True
