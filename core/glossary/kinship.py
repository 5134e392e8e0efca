"""Tells whether a translation may hold a term in a form that no rule accounts for.

Verbs, broken plurals and compounds change in too many ways to list. What is left of the term is
sought instead, so that a line is blocked only when nothing of it is there.
"""

import re
import unicodedata

from rapidfuzz.distance import Prefix

from diglot.core.glossary.inflection import MatchStrength, grammar, without_differences, word_keys
from diglot.core.text.languages import Language, lexicon, split_words
from diglot.core.text.words import lemma

_SHORTEST_ROOT = 3
_KEPT_SHARE = 0.7
"""How much of a word's start stays as it is, in a form that no dictionary has."""


def kinship(rendering: str, translation: str, language: Language) -> MatchStrength:
    """Returns how surely the translation has a form of each word of a rendering."""
    code, rules = language.code, grammar(language.code)
    if not language.spaced:
        root = _verb_root(rendering, code)
        return _fit_of_root(root) if root and root in translation else MatchStrength.NONE
    if not rules.agreement:
        return MatchStrength.NONE
    if rules.capital_nouns and rendering[0].isupper() and " " not in rendering:
        return (
            MatchStrength.NONE
        )  # It is a noun, whose forms the dictionary and the compounds account for.
    words = split_words(translation)
    passed_over = {*rules.auxiliaries.split(), *lexicon(code).common}
    parts = [part for part in split_words(rendering) if part not in passed_over]
    fits = [
        max((_kin(part, word, code) for word in words), default=MatchStrength.NONE)
        for part in parts
    ]
    least = min(fits, default=MatchStrength.NONE)
    # The words of a longer term may all be there by chance.
    return least if len(parts) == 1 else min(least, MatchStrength.LOOSE)


def _kin(base: str, word: str, code: str) -> MatchStrength:
    rules = grammar(code)
    if word == base or lemma(word, code) == base:
        return MatchStrength.SURE
    root = _verb_root(base, code)
    if "가" <= base[0] <= "힣":
        return _korean_kin(root, word) if root else MatchStrength.NONE
    if root and len(root) > 1 and root in word:
        return MatchStrength.LOOSE
    if rules.weak_letters:
        return MatchStrength.LOOSE if _shares_consonants(base, word, code) else MatchStrength.NONE
    shared = Prefix.similarity(base, word)
    is_alike = shared >= max(_SHORTEST_ROOT, _KEPT_SHARE * len(base))
    return MatchStrength.LOOSE if is_alike and not lemma(word, code) else MatchStrength.NONE


def _verb_root(word: str, code: str) -> str:
    """Returns what a verb keeps in a sentence, or nothing for a word that is no verb."""
    rules = grammar(code)
    for ending in rules.verb_endings.split():
        if word.endswith(ending) and (root := word.removesuffix(ending)):
            particles = "|".join(rules.verb_particles.split())
            return re.sub(rf"^(?:{particles})(?=.{{{_SHORTEST_ROOT}}})", "", root)
    return ""


def _fit_of_root(root: str) -> MatchStrength:
    """Tells how sure a root's match is. A root of one character begins many other words."""
    return MatchStrength.SURE if len(root) > 1 else MatchStrength.LOOSE


def _korean_kin(root: str, word: str) -> MatchStrength:
    """Matches a Korean root, whose last syllable an ending may change: 어렵다 becomes 어려워요."""
    if word.startswith(root):
        return _fit_of_root(root)
    letters = unicodedata.normalize("NFD", root[:-1]) + unicodedata.normalize("NFD", root[-1:])[:1]
    return (
        MatchStrength.LOOSE
        if unicodedata.normalize("NFD", word).startswith(letters)
        else MatchStrength.NONE
    )


def _shares_consonants(base: str, word: str, code: str) -> bool:
    """Matches Arabic and Hebrew words by their consonants: كتاب and كتب, בית and בתי."""

    def consonants(form: str) -> str:
        letters = filter(str.isalpha, without_differences(form, code))
        return "".join(letter for letter in letters if letter not in grammar(code).weak_letters)

    root = consonants(base)
    forms = set(map(consonants, word_keys("".join(filter(str.isalpha, word)), code)))
    if len(root) < _SHORTEST_ROOT:
        return len(root) > 1 and root in forms
    # A verb or a participle may put a letter or two before its root.
    return any(form.endswith(root) and len(form) <= len(root) + 2 for form in forms)
