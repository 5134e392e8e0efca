"""Applies the house style to a translation, and keeps its markup and its terms whole."""

import re
from collections.abc import Callable

from diglot.core.domain.document import Kind
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.style.breaking import join_lines
from diglot.core.style.cue import rebreak, style_cue, style_note
from diglot.core.style.typography import set_type, widen
from diglot.core.style.words import Words
from diglot.core.text.markup import Syntax, protected_spans
from diglot.core.text.parting import BETWEEN_PARTS, parts_of
from diglot.core.text.scripts import IDEOGRAPHIC

# A title keeps its own punctuation, and so does an address.
_AS_IT_IS = re.compile(r"(?<=《)[^《》\n]{1,60}(?=》)|\bhttps?://[!-~]*[\w/]")
_SPACING_SLIPS = (
    (r"(?<=[\p{L}\d)\x22“”»]) (?=,|\.(?: (?!\.)|$))", ""),
    (r"(?<=\p{L}{2},)(?=\p{L}{2})", " "),
    (r"(?<=\() (?=\p{L})|(?<=\p{L}) (?=\))", ""),
)


def styled(sheet: Sheet, row: Row, *, is_answer: bool = False) -> str:
    """Returns the row's translation in the house style. A copy of the source stays a copy.

    A text that `is_answer` comes straight from the model, so no style has taken its commas yet.
    """
    text = row.translation.text
    if text == row.segment.text:
        return text
    if row.segment.kind is Kind.CUE:
        return _part_by_part(sheet, row, lambda words: style_cue(sheet, row, words, is_answer))
    return styled_prose(sheet, text)


def wrap(sheet: Sheet, row: Row) -> str:
    """Returns a cue's text in lines that fit, with no term cut in half."""
    return _part_by_part(
        sheet, row, lambda words: rebreak(sheet, words, join_lines(words, sheet.target_language))
    )


def widen_punctuation(sheet: Sheet, text: str) -> str:
    """Gives Chinese and Japanese full-width punctuation, with no space after it."""
    if sheet.target_language.script not in IDEOGRAPHIC or not re.search("[,.?!:;]", text):
        return text
    words = Words.of(text, sheet.syntax, objects=True)
    return _written(sheet, text, words, widen(words, sheet.target_language))


def styled_prose(sheet: Sheet, text: str) -> str:
    return _rewritten(sheet, text, lambda w: set_type(w, sheet.style, sheet.target_language))


def styled_as_typed(sheet: Sheet, row: Row) -> str:
    """Returns a person's text with the house's marks and spacing. Its lines stay as they are."""

    def rewrite(words: Words) -> Words:
        if language.spaced:
            if "  " not in row.segment.text:
                words = words.sub(r"(?<=\S) {2,}+(?=\S)", " ")
            for slip, mended in _SPACING_SLIPS:
                words = words.sub(slip, mended)
            if signs := re.escape(sheet.style.space_before):
                words = words.sub(rf"(?<=\S) (?=[{signs}]++(?:\s|$))", "\xa0")
            elif language.code != "fr":
                words = words.sub(r"(?<=[\p{L})]) (?=[?!:;]++(?:\s|$))", "")
        return set_type(words, sheet.style, language)

    language, text = sheet.target_language, row.translation.text
    return text if text == row.segment.text else _rewritten(sheet, text, rewrite)


def styled_note(sheet: Sheet, note: str) -> str:
    return _rewritten(sheet, note, lambda words: style_note(sheet, words))


def _part_by_part(sheet: Sheet, row: Row, rewrite: Callable[[Words], Words]) -> str:
    text = row.translation.text
    parts = parts_of(text) if row.segment.splits else [text]
    return BETWEEN_PARTS.join(_rewritten(sheet, part, rewrite, is_cue=True) for part in parts)


def _rewritten(
    sheet: Sheet, text: str, rewrite: Callable[[Words], Words], *, is_cue: bool = False
) -> str:
    """Rewrites the text's words, but leaves terms, titles and addresses as they are spelled."""
    words, matcher = Words.of(text, sheet.syntax, objects=not is_cue), sheet.glossary()
    kept = [found.span() for found in _AS_IT_IS.finditer(words.text)]
    if matcher.terms:
        kept += [(hit.start, hit.end) for hit in matcher.find_rendered(words.text)]
    words = words.guarding(kept)
    return _written(sheet, text, words, rewrite(words))


def _written(sheet: Sheet, text: str, before: Words, after: Words) -> str:
    """Writes styled words back with working markup. In Markdown, `**` depends on its neighbours."""
    if after == before:
        return text
    wanted = [(tag.span.role, tag.span.key) for tag in after.tags]
    if _markup(written := str(after), sheet.syntax) == wanted:
        return written
    mended = sheet.syntax.compose(list(after.pieces()))
    return mended if _markup(mended, sheet.syntax) == wanted else text


def _markup(text: str, syntax: Syntax) -> list[tuple[str, str]]:
    return [(span.role, span.key) for span in protected_spans(text, syntax)]
