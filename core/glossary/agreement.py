"""Tells whether one rendering can take another's place while the words around it stay."""

import unicodedata

from rapidfuzz.fuzz import ratio

from diglot.core.glossary.inflection import grammar
from diglot.core.text.languages import Language, split_words

_PLAIN_CONSONANTS = frozenset("bcdfgjklmnpqrstvwz")
_RESPELLED = 50


def can_swap(old: str, new: str, before: str, language: Language, *, is_name: bool) -> bool:
    """Returns whether the sentence stays grammatical. `before` is its text up to the rendering.

    Where words agree, a noun's gender decides its article, adjectives and verbs, and code does not
    know it. Only a name that is spelled a little differently is sure to leave them as they are.
    """
    rules, old, new = grammar(language.code), _letters(old), _letters(new)
    starts_alike = old[:2] == new[:2] or _PLAIN_CONSONANTS.issuperset(old[:1] + new[:1])
    if not rules.agreement:
        last_word = split_words(before)[-1:]
        return starts_alike or set(last_word).isdisjoint(rules.sound_articles.split())
    # An article may be elided before a vowel, and a particle may go by the last sound.
    starts_alike = starts_alike or not (old[:1].isascii() and new[:1].isascii())
    return is_name and starts_alike and old[-1:] == new[-1:] and ratio(old, new) >= _RESPELLED


def _letters(rendering: str) -> str:
    """Returns its letters with no accents, and a Korean syllable's one by one."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", rendering.lower())))
