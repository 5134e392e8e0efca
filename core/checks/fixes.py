"""What code may put right in a model's answer without asking."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from diglot.core.checks.base import Row, Sheet
from diglot.core.checks.hanzi import in_the_right_script
from diglot.core.checks.sdh import is_only_sound
from diglot.core.domain.document import Author, Kind, Revision, Segment, Translation
from diglot.core.domain.timing import Showing
from diglot.core.style.cue import is_lyric, rebreak, style_cue, style_note
from diglot.core.style.speakers import cleans
from diglot.core.style.typography import WIDE, set_type, widen
from diglot.core.style.words import Words
from diglot.core.text.markup import Syntax, protected_spans
from diglot.core.text.parting import BETWEEN_PARTS, parts_of
from diglot.core.text.scripts import IDEOGRAPHIC

_HAS_WIDE = re.compile(f"[{WIDE}]")
# A title keeps its own punctuation, and so does an address.
_AS_IT_IS = re.compile(r"(?<=《)[^《》\n]{1,60}(?=》)|\bhttps?://[!-~]*[\w/]")


def tidy(sheet: Sheet, segment: Segment, translation: Translation) -> Translation:
    """For a model's answers only: a person's text stays as it was typed."""
    if translation.drop:
        return translation
    row = Row(segment, Revision(translation, Author.MODEL), sheet.syntax)
    wordless = not any(map(str.isalnum, row.words)) if cleans(sheet) else not row.words.strip()
    if wordless and is_only_sound(sheet, row):
        return replace(translation, drop="sound")
    if (text := in_the_right_script(sheet, row)) != translation.text:
        translation = replace(translation, text=text)
        row = Row(segment, Revision(translation, Author.MODEL), sheet.syntax)
    if heading := translation.heading:
        translation = replace(translation, heading=_in_type(sheet, heading))
    if note := translation.note:
        note = _rewritten(sheet, note, lambda words: style_note(sheet, words))
        translation = replace(translation, note=note)
    if segment.kind is Kind.CUE and sheet.style.lyrics_on_top and is_lyric(row.source_words):
        translation = replace(translation, top=True)
    return replace(translation, text=styled(sheet, row))


def styled(sheet: Sheet, row: Row) -> str:
    """Its translation's text in the house's style. A copy of the source stays a copy."""
    text = row.translation.text
    if text == row.segment.text:
        return text
    if row.segment.kind is Kind.CUE:
        return _part_by_part(sheet, row, lambda words: style_cue(sheet, row, words))
    return _in_type(sheet, text)


def reading_speed(segment: Segment | Showing, words: str) -> float | None:
    """Characters a second; None for a segment with no duration. `words` has no markup."""
    if segment.start is None or segment.end is None or segment.end <= segment.start:
        return None
    text = " ".join(words.split())
    count: float = len(text)
    if not text.isascii() and _HAS_WIDE.search(text):
        count = sum(0.5 if c.isascii() else 1 for c in text if c.isalnum())
    return count * 1000 / (segment.end - segment.start)


def wrap(sheet: Sheet, row: Row) -> str:
    """A cue's text in lines that fit, with no term cut in half."""
    return _part_by_part(sheet, row, lambda words: rebreak(sheet, words, row.source_words))


def widen_punctuation(sheet: Sheet, text: str) -> str:
    """Chinese and Japanese take full-width marks, with no space after them."""
    if sheet.target_language.script not in IDEOGRAPHIC or not re.search("[,.?!:;]", text):
        return text
    words = Words.of(text, sheet.syntax, objects=True)
    return _written(sheet, text, words, widen(words, sheet.target_language))


def _in_type(sheet: Sheet, text: str) -> str:
    return _rewritten(sheet, text, lambda w: set_type(w, sheet.style, sheet.target_language))


def _part_by_part(sheet: Sheet, row: Row, rewrite: Callable[[Words], Words]) -> str:
    text = row.translation.text
    parts = parts_of(text) if row.segment.splits else [text]
    return BETWEEN_PARTS.join(_rewritten(sheet, part, rewrite, is_cue=True) for part in parts)


def _rewritten(
    sheet: Sheet, text: str, rewrite: Callable[[Words], Words], *, is_cue: bool = False
) -> str:
    """The glossary's renderings stay as they are spelled."""
    words, matcher = Words.of(text, sheet.syntax, objects=not is_cue), sheet.glossary()
    kept = [found.span() for found in _AS_IT_IS.finditer(words.text)]
    kept += [(h.start, h.end) for h in matcher.find_rendered(words.text)] if matcher.terms else []
    words = words.guarding(kept)
    return _written(sheet, text, words, rewrite(words))


def _written(sheet: Sheet, text: str, before: Words, after: Words) -> str:
    """In Markdown, whether `**` closes depends on the characters beside it."""
    if after == before:
        return text
    wanted = [(tag.span.role, tag.span.key) for tag in after.tags]
    if _marks(written := str(after), sheet.syntax) == wanted:
        return written
    mended = sheet.syntax.compose(list(after.pieces()))
    return mended if _marks(mended, sheet.syntax) == wanted else text


def _marks(text: str, syntax: Syntax) -> list[tuple[str, str]]:
    return [(span.role, span.key) for span in protected_spans(text, syntax)]
