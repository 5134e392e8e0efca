"""Whether a term's letters, where they stand, are the term: Will or "Will you", 马克 or 马克思."""

import regex
from rapidfuzz.fuzz import ratio

from diglot.core.domain.terms import Term
from diglot.core.glossary.inflection import MatchStrength, grammar
from diglot.core.glossary.phrases import Range, fold
from diglot.core.text.languages import Language, lexicon
from diglot.core.text.words import (
    any_of,
    chinese_names,
    chinese_words,
    commonness,
    is_chinese_phrase,
    is_listed,
    is_ordinary,
    is_proper,
    phrase_ends,
)

CHINESE = ("Hans", "Hant")

_OPENING = regex.compile(r"(?<=(?:^|[.!?…:♪¿¡«„\"“‘'(\[\]\n–—-])\s{0,40})")
_WORD_AFTER = regex.compile(r"\s{1,40}([\w'’]+)")
_WORD_BEFORE = regex.compile(r"(?<=\b(\w{1,12})[\s-]{1,40})")
_QUESTION = regex.compile(r"[^.!?]{0,300}\?")
_KATAKANA = regex.compile(r"[\p{Katakana}ー]{2}")
_THAI_SYLLABLE = regex.compile(r"(?<=[เ-ไ])|[ะาำๅ\p{M}]")
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}+")
_CONTEXT = 8
"""Characters on each side that settle where an unspaced word ends."""
_ALIKE = 70
_SHORT = 3
"""In letters. A longer term is seldom part of another word by chance."""
_EVERYDAY = 4.6
"""On the Zipf scale. Few names are as common."""


def fit_as_name(text: str, span: Range, language: Language) -> MatchStrength:
    """Returns how surely a capitalised word is a name, where any word may have a capital."""
    rules, written = grammar(language.code), text[slice(*span)]
    if not rules.after_names:
        return MatchStrength.SURE
    word, common = fold(written), lexicon(language.code).common
    before, after = _WORD_BEFORE.match(text, span[0]), _WORD_AFTER.match(text, span[1])
    last, following = (fold(found[1]) if found else "" for found in (before, after))
    if word in rules.months.split() and (
        last in rules.before_months.split() or (last + " ")[0].isdigit() or following[:1].isdigit()
    ):
        return MatchStrength.NONE
    if written.isupper() and text.isupper() and (last or following):
        return MatchStrength.LOOSE if is_ordinary(word, language.code) else MatchStrength.SURE
    if not (after and _OPENING.match(text, span[0])) or following in rules.after_names.split():
        return MatchStrength.SURE
    if word in common and (following in common or _QUESTION.match(text, span[1])):
        return MatchStrength.NONE
    if word in common and after[1][0].isupper():
        return MatchStrength.LOOSE
    return (
        MatchStrength.LOOSE
        if following in common and is_ordinary(word, language.code)
        else MatchStrength.SURE
    )


def is_common_noun(term: Term, source: Language, target: Language) -> bool:
    """Returns whether a term is no name. A name is copied, or spelled by its sound."""
    if term.source.islower() or term.rendering.islower():
        return True
    if target.script in CHINESE:
        return is_chinese_phrase(term.rendering)
    if source.script == target.script:
        return ratio(fold(term.source), fold(term.rendering)) < _ALIKE
    return term.rendering[0].isupper() and is_ordinary(term.rendering, target.code)


def may_be_a_word(term: Term, text: str, span: Range, source: Language, target: Language) -> bool:
    """Returns whether a name may be an ordinary word, where nothing tells the two apart.

    It may load a dictionary, so ask only about a line that lacks the rendering.
    """
    rules, written = grammar(source.code), text[slice(*span)]
    if rules.after_names:
        return False  # `fit_as_name` has had its say.
    is_called = not any(map(str.isalpha, text[: span[0]] + text[span[1] :]))
    if is_called or any_of(rules.honorifics).match(text[span[0] + len(term.source) :].lstrip()):
        return False
    if rules.sure_suffixes and len(term.source) == 1 < len(written):
        return not written.startswith(tuple(rules.sure_suffixes.split()), 1)
    if written.lower() == written.upper():
        return _is_spelled_by_sound(term, target) and _is_everyday(term.source, source)
    if not term.source.istitle() or " " in term.source:
        return False
    if rules.capital_nouns:
        before = _WORD_BEFORE.match(text, span[0])
        is_noun = before and any_of(rules.before_nouns).fullmatch(before[1])
        return bool(is_noun) and _is_spelled_by_sound(term, target, or_copied=True)
    after = _WORD_AFTER.match(text, span[1])
    opens = after and after[1].islower() and _OPENING.match(text, span[0])
    return bool(opens) and not is_proper(written, source.code)


def has_a_name(words: str, language: Language) -> bool:
    """Returns whether a word in the text can only be a name."""
    if language.script in CHINESE:
        return bool(chinese_names(words))
    if grammar(language.code).capital_nouns:
        return False
    return any(is_proper(word, language.code) for word in _CAPITALISED.findall(words))


def is_katakana(word: str) -> bool:
    return bool(_KATAKANA.search(word))


def is_inside_a_word(text: str, span: Range, language: Language) -> bool:
    """Returns whether the span is part of a longer word, in a language with no spaces."""
    if language.script in CHINESE:
        return _is_inside_a_chinese_word(text, span)
    if any(at and _KATAKANA.match(text, at - 1) for at in span):
        return True
    start, end = span
    is_short = sum(map(str.isalpha, text[start:end])) <= _SHORT and not text[start:end].isascii()
    if language.script == "Thai":
        if any(_THAI_SYLLABLE.match(text, at) for at in span):
            return True
        offset = max(0, start - _CONTEXT)
        ends = {at + offset for at in (0, *phrase_ends(text[offset : end + _CONTEXT], "Thai"))}
        return is_short and not ends.issuperset(span)
    if language.script != "Jpan" or not is_short:
        return False
    longer = (text[max(0, start - a) : end + b] for a in range(3) for b in range(3))
    return any(len(word) > end - start and is_listed(word, language) for word in longer)


def _is_spelled_by_sound(term: Term, target: Language, *, or_copied: bool = False) -> bool:
    """Returns whether the term's rendering is a name, and no word."""
    if target.script in CHINESE:
        return not is_chinese_phrase(term.rendering)
    if or_copied and term.rendering == term.source:
        return True
    return term.rendering.istitle() and any(
        is_proper(w, target.code) for w in term.rendering.split()
    )


def _is_everyday(word: str, language: Language) -> bool:
    if language.script in CHINESE:
        return len(word) <= 2 and len(chinese_words(word)) == 1
    frequency = commonness(word, language)
    return len(word) <= _SHORT if frequency is None else frequency >= _EVERYDAY


def _is_inside_a_chinese_word(text: str, span: Range) -> bool:
    start, end = span
    offset = max(0, start - _CONTEXT)
    words = [(a + offset, b + offset) for a, b in chinese_words(text[offset : end + _CONTEXT])]
    cut = [next(((a, b) for a, b in words if a < at < b), None) for at in span]
    if all(cut) or (cut[0] and cut[0][1] == end):
        return True
    if not (cut[1] and cut[1][0] == start):
        return False
    # 马克思考 can be read with the name and a word after it.
    return end + chinese_words(text[end : end + _CONTEXT])[0][1] <= cut[1][1]
