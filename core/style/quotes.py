"""Finds which quotation marks open and close, and sets the house's in their place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from diglot.core.config.styles import Style
from diglot.core.style.words import Edit, Words

# Models often close a German or Polish quotation with a straight quote.
_CLOSERS = {
    '"': '"',
    "“": "”",
    "„": '“”"',
    "«": "»",
    "»": "«",
    "「": "」",
    "『": "』",
    "'": "'",
    "‘": "’",
    "‚": "‘’",
}
_QUOTE = re.compile(r"""(?<!\\)["“”„«»「」『』'‘’‚]""")
_STRAIGHT = "\"'"
# Outside a quotation these are as likely apostrophes, or set off a title.
_INNER_ONLY = "'‘‚『"
_PADDING = " \xa0\u202f"
_AFTER_A_QUOTATION = "，。！？；：、,!?;:)）"


class _Quotation(NamedTuple):
    start: int | None
    end: int | None
    """Where its quotes stand. One may be missing, since it can run over several segments."""
    depth: int


def set_quotes(words: Words, style: Style, *, spaced: bool) -> Words:
    if style.quotes == "keep" or not _QUOTE.search(words.text):
        return words
    edits: dict[int, Edit] = {}
    for start, end, depth in _quotations(words.text, spaced):
        quotes = style.inner_quotes if depth % 2 else style.quotes
        if quotes == "keep" or any(words.is_guarded(at, at + 1) for at in (start, end) if at):
            continue
        if start is not None:
            edits[start] = _with_padding(words.text, start, quotes[0], 1)
        if end is not None:
            edits[end] = _with_padding(words.text, end, quotes[1], -1)
    return words.edited(edit for _at, edit in sorted(edits.items()))


def _quotations(text: str, spaced: bool) -> Iterator[_Quotation]:
    """Yields the quotations whose marks can be paired with confidence."""
    unclosed: list[int] = []
    for found in _QUOTE.finditer(text):
        at, quote = found.start(), found[0]
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        if quote in "'’" and _is_spelled(before) and _is_spelled(after):
            continue
        if (
            len(unclosed) > 1
            and text[unclosed[-1]] == "'"
            and quote in _CLOSERS[text[unclosed[-2]]]
        ):
            unclosed.pop()  # That was an apostrophe, as in '90s.
        opens = _may_open(quote, before, after)
        closes = not (spaced and opens and quote in _STRAIGHT and before.isspace())
        if unclosed and closes and quote in _CLOSERS[text[unclosed[-1]]]:
            start = unclosed.pop()
            if text[start + 1 : at].strip():
                yield _Quotation(start, at, len(unclosed))
        elif opens and (unclosed or quote not in _INNER_ONLY or (quote == "'" and not spaced)):
            unclosed.append(at)
        elif quote in '"”」' and not unclosed and at == len(text) - 1 and not before.isdigit():
            yield _Quotation(None, at, 0)
    if unclosed[:1] == [0] and text[0] not in _INNER_ONLY:
        yield _Quotation(0, None, 0)


def _may_open(quote: str, before: str, after: str) -> bool:
    if quote not in _CLOSERS or after in _AFTER_A_QUOTATION:
        return False
    if quote not in f"{_STRAIGHT}»":
        return True
    ends_a_word = before.isdigit() or before in ".!?" or (_is_spelled(before) and after.isascii())
    return not (after.isspace() or ends_a_word)


def _is_spelled(letter: str) -> bool:
    """Returns whether the character is a letter of an alphabet."""
    return letter.isalnum() and letter < "\u3000"


def _with_padding(text: str, at: int, quote: str, inward: int) -> Edit:
    """Replaces a quotation mark and the space inside it, unless the style has a space there too."""
    if not text[at + inward : at + inward + 1].strip(_PADDING) and 0 <= at + inward < len(text):
        if quote != quote.strip():
            return Edit(at, at + 1, quote.strip())
        return Edit(min(at, at + inward), max(at, at + inward) + 1, quote)
    return Edit(at, at + 1, quote)
