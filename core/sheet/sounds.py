"""Finds what subtitles for the hard of hearing add to speech: descriptions of sounds.

Brackets also hold places, dates and thoughts. So a sound is either certain, and has to go, or
possible, and may go or stay.
"""

import re
from collections import Counter
from collections.abc import Iterator

from diglot.core.domain.document import Kind
from diglot.core.sheet.captions import bare_captions, describes_a_sound, reads_as_text
from diglot.core.sheet.labels import is_role, possible_labels
from diglot.core.sheet.rows import Range, Row, Sheet, blanked, per_row, per_source
from diglot.core.text.scripts import pattern

# What has no word or note in it is a face: (*´ω｀*)
_ROUND = r"[(（](?=[^()（）]{0,120}?(?:\w\p{L}|[\p{Han}\p{Hangul}♪♫]))[^()（）]{1,120}[)）]"
# Round brackets inside a sentence hold an aside, unless they name a noise.
_NOISE = r"(?i:\([\w ]{0,20}(?:laugh|chuckl|sigh|gasp|groan|grunt|cough|sob|scoff)[\w ]{0,20}\))"
_SET_APART = (
    r"(?m)(?<![A-Za-z\d\]])[\[【][^\[\]【】]{1,120}[\]】]"
    rf"|(?<=(?:^|[.!?…:：。！？♪)])[-–—>≪≫＜＞ ]{{0,80}})(?:{_ROUND}|\*[^*\n]{{2,40}}\*)|{_NOISE}"
)
BRACKETED = rf"(?:[\[【［][^\[\]【】]{{1,120}}[\]】］]|{_ROUND}|\*[^*\n]{{1,40}}\*) ?"
_MAY_HAVE_SOUNDS = re.compile(r"[\[【(（*]")
_LEAST_TURNS = 3


@per_row
def spoken(sheet: Sheet, row: Row) -> str:
    """Returns the source's words, with those blanked that the translation may leave out."""
    words = row.source_words
    if not _leaves_out_sounds(sheet, row):
        return words
    words = blanked(words, [*possible_sounds(sheet, words), *possible_labels(sheet, words)])
    return blanked(words, bare_captions(words, sheet.source_language))


def possible_sounds(sheet: Sheet, words: str) -> list[Range]:
    """Returns what is set apart from a source's speech, and does not read as text."""
    language = sheet.source_language
    return [span for span in set_apart(words) if not reads_as_text(words[slice(*span)], language)]


def certain_sounds(sheet: Sheet, words: str) -> list[Range]:
    """Returns the brackets that name a sound, or the person who speaks after them."""
    return [
        (start, end)
        for start, end in possible_sounds(sheet, words)
        if describes_a_sound(words[start:end], sheet.source_language)
        or (_opens_speech(words, end) and _is_a_speaker(sheet, words[start + 1 : end - 1]))
    ]


def may_be_only_sound(sheet: Sheet, row: Row) -> bool:
    return _leaves_out_sounds(sheet, row) and not any(map(str.isalnum, spoken(sheet, row)))


def is_only_sound(sheet: Sheet, row: Row) -> bool:
    return may_be_only_sound(sheet, row) and not doubtful_sounds(sheet, row.source_words)


def doubtful_sounds(sheet: Sheet, words: str) -> list[Range]:
    certain = certain_sounds(sheet, words)
    return [span for span in possible_sounds(sheet, words) if span not in certain]


def _leaves_out_sounds(sheet: Sheet, row: Row) -> bool:
    return row.segment.kind is Kind.CUE and not sheet.keep_sdh


def set_apart(words: str) -> Iterator[Range]:
    if _MAY_HAVE_SOUNDS.search(words):
        yield from (found.span() for found in pattern(_SET_APART).finditer(words))


def _opens_speech(words: str, at: int) -> bool:
    return bool(pattern(r"\s*+[\w♪♫¿¡]").match(words, at))


def _is_a_speaker(sheet: Sheet, name: str) -> bool:
    return is_role(sheet, name) or _turns(sheet)[name] >= _LEAST_TURNS


@per_source
def _turns(sheet: Sheet) -> Counter[str]:
    """Counts how often the words in each pair of brackets stand before speech."""
    return Counter(
        words[start + 1 : end - 1]
        for words in (row.source_words for row in sheet.rows)
        for start, end in set_apart(words)
        if _opens_speech(words, end)
    )
