"""Who speaks in a cue: the dashes that part two speakers, and the labels that SDH leaves."""

import re

from diglot.core.sheet.labels import count_colons, labels_in, labels_left
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.sheet.sounds import BRACKETED, certain_sounds, doubtful_sounds
from diglot.core.style.words import Edit, Words
from diglot.core.text.languages import Language, lexicon, split_words
from diglot.core.text.scripts import pattern

_DASH = r"[\-–—－‐](?![\-–—])"
TURN = rf"(?:{_DASH}|>>++|＞＞++)"
"""What opens a speaker's line."""

_ARROWS = r"(?:>>++|＞＞++) *+"
_WORDLESS_LINE = rf"(?m)^{TURN}? *+(?:\n|\Z)"
_INNER_TURN = rf"(?:(?<=[.?!…。？！]) *+| ++)(?={TURN} ?[^\s\d])"
_LONGEST_NAME = 3
_NOT_IN_NAMES = ("r", "v", "d", "p", "c", "y", "ul", "uz", "l")
"""jieba's pronouns, verbs, adverbs, particles and set phrases."""


def cleans(sheet: Sheet) -> bool:
    return sheet.style.clean_sdh and not sheet.keep_sdh


def cleaned_source(sheet: Sheet, row: Row) -> Words:
    """Returns the source without labels and sounds, and with a dash for each speaker."""
    words = Words.of(row.segment.text, sheet.syntax)
    if not cleans(sheet) or (row.translation.top and not re.search("[♪♫]", words.text)):
        return words
    words = words.edited(Edit(*span, "- ") for span in labels_in(sheet, words.text))
    sounds = certain_sounds(sheet, words.text)
    if not pattern(BRACKETED).search(row.words):  # The translator took these for sounds too.
        doubtful = doubtful_sounds(sheet, words.text)
        sounds += [(start, end) for start, end in doubtful if words.text[start:end].islower()]
    words = words.edited(Edit(*span, "") for span in sorted(sounds))
    words = words.sub(rf"(?m)^ *+(?:{TURN}(?!\d) *+)++", "- ").sub(r"(?m)^ ++| \K ++", "")
    # A label on a line of its own leaves its dash to the next.
    return _without_wordless_lines(words.sub(r"(?<=\n- )\n(?!-)", ""))


def count_turns(text: str) -> int:
    return 1 + len(pattern(rf"\n *+{TURN}").findall(text))


def without_leftovers(sheet: Sheet, row: Row, words: Words, source: Words) -> Words:
    """Removes from a translation the labels and arrows that its source had."""
    labelled = len(labels_in(sheet, row.source_words))
    surplus = min(labelled, count_colons(words.text) - count_colons(source.text))
    words = words.edited(
        Edit(start, end, "")
        for start, end in labels_left(words.text)[: max(0, surplus)]
        if words.text[end:].strip() and _may_be_a_name(words.text[start:end], sheet.target_language)
    )
    return _without_wordless_lines(words.sub(rf"(?m)^{_ARROWS}", "- "))


def set_dashes(sheet: Sheet, words: Words, turns: int) -> Words:
    """Gives each of the source's `turns` a line and a dash. A lone speaker gets no dash."""
    style = sheet.style
    if style.speaker_dash == "keep" and not style.clean_sdh:
        return words
    if turns == 2 and "\n" not in words.text:
        inner = list(pattern(_INNER_TURN).finditer(words.text))
        if len(inner) == 1:
            words = words.edited([Edit(*inner[0].span(), "\n")])
    if count_turns(words.text) == 1:
        if turns == 1 or words.text.count("\n") != turns - 1:
            lone = turns == 1 and cleans(sheet)
            return words.sub(rf"^{_DASH}(?!\d) *+(?=\S)", "") if lone else words
        words = words.sub(r"(?<=\n)", "- ")
    if style.speaker_dash == "keep":
        return words.sub(rf"^(?!{TURN})", "- ") if cleans(sheet) else words
    words = words.sub(rf"(?<=\n){_DASH} *+", style.speaker_dash)
    first_dash = style.speaker_dash if style.first_speaker_dash else ""
    return words.sub(rf"^(?!{_ARROWS})(?:{_DASH} *+)?", first_dash)


def _may_be_a_name(label: str, language: Language) -> bool:
    """Tells whether a label may be a name, and not words such as "He said:"."""
    name = re.split(r"[:：(（\[【]", label)[0].strip()
    if language.script not in ("Hans", "Hant"):
        words = split_words(name)
        return len(words) <= _LONGEST_NAME and lexicon(language.code).common.isdisjoint(words)
    import rjieba

    return not any(part in _NOT_IN_NAMES for _word, part in rjieba.tag(name))


def _without_wordless_lines(words: Words) -> Words:
    return words.sub(_WORDLESS_LINE, "").sub(r"\n\Z", "")
