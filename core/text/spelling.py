"""Tells a typo from a rare word, by wordfreq's long lists.

A word that a list lacks is most often a name or a compound, so it counts as a typo only if one
slip of a finger makes it of a common word. Hunspell finds more, and doubts every fifth German line.
"""

import gzip
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import groupby, product
from operator import itemgetter

from diglot.core.base.value import Value
from diglot.core.text.data import data_beside
from diglot.core.text.words import stem

# Rarity is in wordfreq's centibels: 600 is once in a million words, and 700 is ten times rarer.
_COMMON = 650
_UNLISTED = 999
_BEYOND_DOUBT = 600
# The lists come from the web, and hold typos too. Those are far rarer than the word that was meant.
# A short word has many neighbours by chance, so it needs the wider gap.
_GAP, _WIDE_GAP = 200, 330
_LONG_WORD = 7
_SUGGESTIONS = 3
_opening = itemgetter(slice(2))

_loaded: dict[str, "Speller"] = {}
_not_awaited: set[str] = set()
_LOADING = threading.Lock()


class Orthography(Value, frozen=True, forbid_unknown_fields=True):
    """spelling.yaml explains the fields."""

    typos: bool = True
    repeats: str = ""
    after_comma: str = ""
    capitals: bool = False


class Speller:
    """A speller knows one language's words, case-folded, and how rare each is.

    Words that open alike share one string, which takes a sixth of the memory of a dictionary.
    """

    def __init__(self, code: str) -> None:
        self._code = code
        self._common: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        runs: defaultdict[str, list[str]] = defaultdict(list)
        for rarity, words in enumerate(_bands(code)):
            for opening, alike in groupby(words, _opening):
                runs[opening].append(f" {' '.join(alike)} \t{rarity:03}")
            for word in filter(str.isalpha, words) if rarity <= _COMMON else ():
                self._common[len(word), word[0]].append(word)
                self._common[len(word), word[-2:]].append(word)
        self._listed = {opening: "".join(each) for opening, each in runs.items()}
        self.corrections = lru_cache(maxsize=65_536)(self._corrections)

    def _corrections(self, word: str) -> tuple[str, ...]:
        """Returns the words that were probably meant, likeliest first, or none if it is no typo."""
        if (rarity := self._rarity(word)) < _BEYOND_DOUBT:
            return ()
        near = sorted((self._rarity(other), other) for other in self._neighbours(word))
        gap = _GAP if len(word) >= _LONG_WORD else _WIDE_GAP
        meant = [other for its_rarity, other in near if its_rarity <= rarity - gap]
        # No list has every form of every word.
        if any(stem(other, self._code) == stem(word, self._code) for other in meant):
            return ()
        return tuple(meant[:_SUGGESTIONS])

    def _rarity(self, word: str) -> int:
        listed = self._listed.get(_opening(word), "")
        if (at := listed.find(f" {word} ")) < 0:
            return _UNLISTED
        end_of_run = listed.index("\t", at)
        return int(listed[end_of_run + 1 : end_of_run + 4])

    def _neighbours(self, word: str) -> set[str]:
        """Returns the common words that are one slip away, which leaves one end as it was."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        near: set[str] = set()
        for key in product(range(len(word) - 1, len(word) + 2), (word[0], word[-2:])):
            words = self._common.get(key, [])
            found = process.extract(word, words, scorer=OSA.distance, score_cutoff=1, limit=None)
            near.update(other for other, _slips, _index in found)
        return near


def orthography(code: str) -> Orthography | None:
    """Returns a language's rules, or None if its spelling is not checked."""
    return _orthographies().get(code)


def load_speller(code: str) -> Speller | None:
    """Returns a language's speller, if it has one. The first call takes up to half a second."""
    if (rules := orthography(code)) and rules.typos and code not in _loaded:
        with _LOADING:
            _loaded[code] = _loaded.get(code) or Speller(code)
    return _loaded.get(code)


def find_speller(code: str) -> Speller | None:
    """Returns a language's speller, or None while it is not to be waited for."""
    return _loaded.get(code) if code in _not_awaited else load_speller(code)


@contextmanager
def without_waiting(*codes: str) -> Iterator[None]:
    """Lets checks go on without a speller that is loading. The caller must repeat them later."""
    _not_awaited.update(codes)
    try:
        yield
    finally:
        _not_awaited.difference_update(codes)


@cache
def _orthographies() -> dict[str, Orthography]:
    return data_beside(__file__, dict[str, Orthography])


def _bands(code: str) -> Iterator[list[str]]:
    """Yields the words of each rarity in turn.

    wordfreq's own reader unpacks them all at once, which takes 50 MB and stops the other threads.
    """
    import msgpack
    import wordfreq

    with gzip.open(wordfreq.available_languages("large")[code]) as file:
        bands = msgpack.Unpacker(file)
        bands.read_array_header()
        bands.skip()  # The format's name and version.
        yield from bands
