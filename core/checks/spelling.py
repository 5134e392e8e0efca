"""Notes on typos and doubled words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, excerpt, row_check
from diglot.core.config.word_lists import folded_words, own_words
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Severity, Translation
from diglot.core.sheet.rows import Range, Row, Sheet, per_source
from diglot.core.text.languages import Language
from diglot.core.text.scripts import pattern
from diglot.core.text.spelling import Orthography, find_speller, orthography

if TYPE_CHECKING:
    from diglot.core.glossary.matching import Matcher

# An address, a file name or a name in code is passed over whole.
_WORD = r"(?<!\S)\S*?(?:[@_\\\d]|://|\p{L}\.\p{L})\S*+(*SKIP)(*FAIL)|\p{L}[\p{L}\p{M}]*+"
_BREAKS_OFF = re.compile(r"[-…—](?!\w)|['’]\w")
_SHORTEST = 4
_LONGEST_ENDING = 3
_SENTENCE_ENDS = ".!?:…"


class _Word(NamedTuple):
    text: str
    start: int
    end: int


@row_check(CheckName.SPELLING, Severity.NOTE)
def spelling(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A word looks misspelled, or appears twice in a row."""
    rules = orthography(sheet.target_language.code)
    if rules and row.is_shown and not row.is_copy:
        words = _words(row.words)
        yield from _typos(sheet, row, words, rules)
        yield from _doubled(row, words, rules)


def is_exempt(sheet: Sheet, finding: Finding) -> bool:
    """Tells whether the word that a finding doubts has become exempt since."""
    word = misspelled_word(finding, sheet[finding.segment].translation.text)
    return bool(word) and _is_exempt(sheet, finding.subject, word)


def misspelled_word(finding: Finding, text: str) -> str:
    """Returns the word that a finding doubts, as it stands in the text, if it is about a typo."""
    if finding.check == CheckName.SPELLING and finding.span and " " not in finding.subject:
        return text[slice(*finding.span)]
    return ""


def _words(text: str) -> list[_Word]:
    return [_Word(found[0], *found.span()) for found in pattern(_WORD).finditer(text)]


def _typos(sheet: Sheet, row: Row, words: Sequence[_Word], rules: Orthography) -> Iterator[Fault]:
    """Yields one fault for each misspelling, whose fix mends it wherever the row has it."""
    if not (speller := find_speller(sheet.target_language.code)):
        return
    doubted: dict[str, list[_Word]] = {}
    for word in words:
        folded = unicodedata.normalize("NFC", word.text).casefold()
        if len(folded) < _SHORTEST or _is_name(row, word, rules):
            continue
        if speller.corrections(folded) and _is_whole(row, word):
            doubted.setdefault(folded, []).append(word)
    for folded, places in doubted.items():
        if not _is_exempt(sheet, folded, places[0].text):
            yield _typo(row, folded, places, speller.corrections(folded), sheet.target_language)


def _typo(
    row: Row, folded: str, places: Sequence[_Word], meant: Sequence[str], language: Language
) -> Fault:
    first = places[0]
    spellings = [_spellings(each, first.text, language) for each in meant]
    wording = message(
        "{word} may be misspelled. Did you mean {suggestions}?",
        word=excerpt(first.text),
        suggestions=", ".join(excerpt(each) for ways in spellings for each in ways),
    )
    fix = None
    if len(spellings[0]) == 1:
        edits = [((w.start, w.end), _spellings(meant[0], w.text, language)[0]) for w in places]
        fix = _edited(row, edits)
    return Fault(wording, folded, (first.start, first.end), fix)


def _spellings(meant: str, typed: str, language: Language) -> list[str]:
    """Returns how a case-folded word may be written in place of the typed one."""
    ways = [meant]
    # Case-folding has made ss of every ß.
    if language.code == "de" and language.tag != "de-CH" and "ss" in meant:
        sharp = "ß".join(meant.rsplit("ss", 1))
        if "ß" in typed and meant.count("ss") == 1:
            ways = [sharp]
        elif "ß" in typed or "ss" not in typed:
            ways = [meant, sharp]
    if typed.isupper():
        return [meant.upper()]
    return [way.capitalize() for way in ways] if typed[0].isupper() else ways


def _is_whole(row: Row, word: _Word) -> bool:
    """Tells whether it is not cut short, or cut in two by a tag."""
    text, words = row.translation.text, row.words
    if _BREAKS_OFF.match(words, word.end):
        return False
    # Markup is blank in `words`, and a real space is one in the text too.
    before = words[: word.start].rstrip(" ")
    after = len(words) - len(words[word.end :].lstrip(" "))
    goes_back = before[-1:].isalpha() and _is_only_markup(text, (len(before), word.start))
    goes_on = words[after : after + 1].isalpha() and _is_only_markup(text, (word.end, after))
    return not (goes_back or goes_on or "\xad" in (before[-1:], words[word.end : word.end + 1]))


def _is_only_markup(text: str, gap: Range) -> bool:
    between = text[slice(*gap)]
    return not (between.startswith(" ") or between.endswith(" ") or "> <" in between)


def _is_name(row: Row, word: _Word, rules: Orthography) -> bool:
    """Tells whether its capitals mark it as a name or an abbreviation."""
    if word.text.isupper():
        return not row.words.isupper()
    if word.text[1:] != word.text[1:].lower():
        return True
    if rules.capitals or not word.text[0].isupper():
        return False
    before = row.words[: word.start].rstrip()
    return any(map(str.isalpha, before)) and before[-1] not in _SENTENCE_ENDS


def _is_exempt(sheet: Sheet, folded: str, typed: str) -> bool:
    """Tells whether the source, the glossary or the person's list has it, or a name's stem."""
    exempt = [_source_words(sheet), _glossary_words(sheet.glossary())]
    with suppress(DiglotError):  # A list that cannot be read must not keep a line from being saved.
        exempt.append(own_words(sheet.target_language))
    longest = min(_LONGEST_ENDING, len(folded) - _SHORTEST) if typed[0].isupper() else 0
    stems = {folded[: len(folded) - ending] for ending in range(longest + 1)}
    return any(stems & words for words in exempt)


def _doubled(row: Row, words: Sequence[_Word], rules: Orthography) -> Iterator[Fault]:
    for first, second in _repeats(row.translation.text, words):
        folded = first.text.casefold()
        opens_clause = "," in " ".join(row.words[: first.start].split()[-2:])
        allowed = f"{rules.repeats} {rules.after_comma}" if opens_clause else rules.repeats
        if folded in allowed.split():
            continue
        if any(_repeats(row.source_words.lower(), _words(row.source_words.lower()))):
            return  # The speaker stammers, or insists.
        wording = message("{word} appears twice in a row.", word=excerpt(first.text))
        fix = _edited(row, [((first.end, second.end), "")])
        yield Fault(wording, f"{folded} {folded}", (first.start, second.end), fix)


def _repeats(text: str, words: Sequence[_Word]) -> Iterator[tuple[_Word, _Word]]:
    """Yields equal neighbours. A capital in the second makes another word: Bora Bora, fest Fest."""
    for first, second in pairwise(words):
        if first.text.lower() == second.text and text[first.end : second.start].isspace():
            around = text[first.start - 1 : first.start] + text[second.end : second.end + 1]
            if not set(around) & set("-'’"):
                yield first, second


def _edited(row: Row, edits: Sequence[tuple[Range, str]]) -> Translation:
    text = row.translation.text
    for (start, end), new in reversed(edits):
        text = text[:start] + new + text[end:]
    return replace(row.translation, text=text)


@per_source
def _source_words(sheet: Sheet) -> frozenset[str]:
    return frozenset(folded_words(" ".join(row.segment.text for row in sheet.rows_apart)))


@lru_cache(maxsize=4)
def _glossary_words(matcher: "Matcher") -> frozenset[str]:
    terms = matcher.terms.values()
    texts = (text for term in terms for text in (term.source, term.target, *term.variants))
    return frozenset(folded_words(" ".join(texts)))
