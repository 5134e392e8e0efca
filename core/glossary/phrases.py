"""Finds one phrase, or any of thousands, in running text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import regex
from ahocorasick_rs import AhoCorasick, Implementation

from diglot.core.glossary.inflection import (
    MatchStrength,
    fit,
    grammar,
    inflected_like,
    is_form,
    root,
    term_keys,
    without_article,
    word_keys,
)
from diglot.core.text.languages import Language
from diglot.core.text.scripts import UNSPACED

Range = tuple[int, int]

_HALF_SPACE = "\N{ZERO WIDTH NON-JOINER}"
_JOINERS = "-‐‑·・•‧\N{HEBREW PUNCTUATION MAQAF}" + _HALF_SPACE
# The `'t` keeps Don out of "Don't". Korean particles follow a Latin name with no space.
_WORD = regex.compile(rf"\p{{Hangul}}+|[^\W_{UNSPACED}{_HALF_SPACE}\p{{Hangul}}]+(?:'t\b)?")
_TOKEN = regex.compile(rf"({_WORD.pattern})|[^{_JOINERS}\s]")
_UNSPACED_RUN = regex.compile(rf"[{UNSPACED}]+")
_LONGEST_ACRONYM = 3


def fold(text: str) -> str:
    """Returns the text in lower case and of the same length, so that offsets hold."""
    return text.replace("İ", "i").lower().replace("’", "'").replace("ё", "е")


def squeeze(folded: str) -> str:
    """Removes whatever may stand between the words of a phrase."""
    for joiner in _JOINERS:
        if joiner in folded:
            folded = folded.replace(joiner, "")
    return "".join(folded.split())


def within(inner: Range, outers: Iterable[Range]) -> bool:
    return any(start <= inner[0] and inner[1] <= end for start, end in outers)


class _Token(NamedTuple):
    """A word, or else one character: an ideograph or a sign."""

    folded: str
    start: int
    end: int
    is_word: bool


class PhraseMatch(NamedTuple):
    start: int
    end: int
    tokens: tuple[_Token, ...]


class Phrase:
    """A spelling from the glossary, with the ways in which it may stand in a text.

    Matched by hand, since compiling a pattern for each of thousands of terms takes seconds.
    """

    def __init__(self, text: str, language: Language) -> None:
        self.text, self._code = text, language.code
        self._tokens = _tokens(text)
        self._roots = [root(t.folded, self._code) if t.is_word else t.folded for t in self._tokens]
        # Only a lone word is told from an ordinary one by its capital: glossaries are often typed
        # in title case, and several words in a row are seldom a coincidence.
        name = without_article(text, self._code)
        self.is_capitalised = name[:1].isupper() and len(_WORD.findall(name)) == 1
        self.is_acronym = self.is_capitalised and name.isupper() and len(name) <= _LONGEST_ACRONYM
        self._name = fold(name)

    def spans(self, text: str, *, cased: bool = True, lenient: bool = False) -> list[Range]:
        """Returns where the phrase stands, with endings. Unless `cased`, Will matches "will"."""
        return [
            m[:2]
            for m in self.matches(text, lenient=lenient)
            if not cased or self.is_cased(text, m)
        ]

    def matches(self, text: str, *, lenient: bool = False) -> Iterator[PhraseMatch]:
        """Yields the phrase's matches in any letter case."""
        folded, size = fold(text), len(self._tokens)
        roots = (t.folded for t in self._tokens if not t.is_word) if lenient else self._roots
        if not size or not all(each in folded for each in roots):
            return
        end = 0
        for found in self._places(text, folded, lenient):
            pairs = zip(self._tokens, found, strict=False)
            fits = (self._fits(own, other, text, lenient) for own, other in pairs)
            if len(found) == size and found[0].start >= end and all(fits):
                end = found[-1].end
                yield PhraseMatch(found[0].start, end, found)

    def may_stand(self, text: str) -> bool:
        """Returns quickly whether the phrase may be in a text, which may have markup."""
        folded = fold(text)
        if not self._roots or not all(each in folded for each in self._roots):
            return False
        if all(self._roots):
            return True
        keys = term_keys(self._tokens[self._roots.index("")].folded, self._code)
        return any(not keys.isdisjoint(word_keys(w, self._code)) for w in _WORD.findall(folded))

    def is_cased(self, text: str, match: PhraseMatch) -> bool:
        """Returns whether the match has the capitals of a name or an acronym."""
        if not self.is_capitalised:
            return True
        word = next(token for token in reversed(match.tokens) if token.is_word)
        length = len(self._name) if self.is_acronym else 1
        return text[word.start : word.start + length].isupper()

    def fit(self, match: PhraseMatch) -> MatchStrength:
        pairs = zip(self._tokens, match.tokens, strict=True)
        return min(fit(own.folded, other.folded, self._code) for own, other in pairs)

    def in_place_of(self, old: "Phrase", text: str, match: PhraseMatch) -> str | None:
        """Returns this phrase with the endings and capitals that `old` has there, or None."""
        result, count = self.text, len(self._tokens)
        # From the end, where the head word is. Earlier words pair up only one for one.
        for back in range(-1, -1 - (count if count == len(match.tokens) else min(1, count)), -1):
            own, was, found = self._tokens[back], old._tokens[back], match.tokens[back]
            form = inflected_like(own.folded, was.folded, found.folded, self._code)
            if form is None:
                return None
            written = result[own.start : own.end]
            result = result[: own.start] + _spelled_as(form, written) + result[own.end :]
        if count != len(match.tokens) and any(
            was.folded != found.folded
            for was, found in zip(old._tokens, match.tokens[:-1], strict=False)
        ):
            return None
        there = text[match.start : match.end]
        if there.isupper() and not old.text.isupper() and len(old.text) > 1:
            return result.upper()
        if there[0].isupper() and old.text[0].islower():
            return result[:1].upper() + result[1:]
        return (
            result[:1].lower() + result[1:] if there[0].islower() and old.is_capitalised else result
        )

    def _places(self, text: str, folded: str, lenient: bool) -> Iterator[tuple[_Token, ...]]:
        """Yields the runs of tokens that may be the phrase. A root spares cutting up the rest."""
        size, first = len(self._tokens), self._roots[0]
        if lenient or not first:
            tokens = _tokens(text)
            yield from (tokens[at : at + size] for at in range(len(tokens)))
            return
        at = folded.find(first)
        while at >= 0:
            around = _WORD.match(folded, at - 1, at + 1) if at else None
            if not (around and around.end() > at):
                yield tuple(islice(_tokens_from(folded, at), size))
            at = folded.find(first, at + 1)

    def _fits(self, own: _Token, other: _Token, text: str, lenient: bool) -> bool:
        if own.folded == other.folded:
            return True
        if not (own.is_word and other.is_word):
            return False
        if self.is_acronym and other.folded == own.folded + "s":
            return len(own.folded) > 1
        capital = self.is_capitalised and text[other.start].isupper()
        name = capital and not grammar(self._code).capital_nouns
        return is_form(own.folded, other.folded, self._code, name=name, lenient=lenient)


@lru_cache(maxsize=32_768)
def phrase(text: str, language: Language) -> Phrase:
    return Phrase(text, language)


class Index:
    """An index of many spellings. One pass over a text names the few that are worth trying."""

    def __init__(self, spellings: tuple[str, ...], language: Language) -> None:
        self._spellings = spellings
        self._language = language
        self._by_key: dict[str, list[int]] = {}
        by_run: dict[str, list[int]] = {}
        for number, folded in enumerate(map(fold, spellings)):
            runs, words = _UNSPACED_RUN.findall(folded), _WORD.findall(folded)
            if words and not runs:
                for key in term_keys(max(words, key=len), language.code):
                    self._by_key.setdefault(key, []).append(number)
            elif run := max(runs, key=len, default=squeeze(folded)):
                by_run.setdefault(run, []).append(number)
        self._by_run = list(by_run.values())
        self._automaton = AhoCorasick(
            by_run, store_patterns=False, implementation=Implementation.NoncontiguousNFA
        )
        # Several checks ask about each line, and ask again when a neighbour changes.
        self.find = lru_cache(maxsize=32_768)(self._find)

    def _find(self, text: str) -> list[tuple[int, PhraseMatch]]:
        """Returns each spelling's number and place in the text, leftmost and longest first."""
        found = [
            (number, match)
            for number in self._candidates(fold(text))
            for match in phrase(self._spellings[number], self._language).matches(text)
        ]

        def order(each: tuple[int, PhraseMatch]) -> tuple[int, int, bool, int]:
            # Of two that cover the same words, one spelled just so beats one that is inflected.
            number, (start, end, _tokens) = each
            return start, -end, text[start:end] != self._spellings[number], number

        return sorted(found, key=order)

    def _candidates(self, folded: str) -> set[int]:
        numbers: set[int] = set()
        if self._by_run:
            runs = self._automaton.find_matches_as_indexes(squeeze(folded), overlapping=True)
            numbers.update(*(self._by_run[run] for run in {run for run, _start, _end in runs}))
        for word in _WORD.findall(folded) if self._by_key else ():
            for key in word_keys(word, self._language.code):
                numbers.update(self._by_key.get(key, ()))
        return numbers


@lru_cache(maxsize=4)
def index(spellings: tuple[str, ...], language: Language) -> Index:
    """Returns a cached index, since most changes leave one side of a glossary as it was."""
    return Index(spellings, language)


@lru_cache(maxsize=256)
def _tokens(text: str) -> tuple[_Token, ...]:
    return tuple(_tokens_from(fold(text), 0))


def _tokens_from(folded: str, at: int) -> Iterator[_Token]:
    for found in _TOKEN.finditer(folded, at):
        yield _Token(found[0], found.start(), found.end(), bool(found[1]))


def _spelled_as(form: str, written: str) -> str:
    """Returns a folded form, with the capitals of the word that it was made from."""
    folded = fold(written)
    length = next(n for n in range(len(folded), -1, -1) if folded[:n] in form)
    return form.replace(folded[:length], written[:length], 1)
