"""What libraries know of words: their stems, dictionary forms, frequencies and boundaries.

A dictionary takes up to a second and 30 MB to load, so callers try cheaper tests first.
"""

import math
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from diglot.core.text.languages import Language, split_words
from diglot.core.text.scripts import UNSPACED, pattern, simplified

if TYPE_CHECKING:
    import regex
    from budoux import Parser

# The libraries' codes, where they are not BCP 47's.
_STEMMERS = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr", "ms": "id"}
_DICTIONARIES = {"no": "nb", "hr": "hbs", "bs": "hbs", "sr": "hbs", "fil": "tl"}
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]"
# Korean joins particles to a word's end, and Arabic and Hebrew join them to its start.
_OPEN_END = rf"[{UNSPACED}\p{{Hangul}}\W]"
_OPEN_START = rf"[{UNSPACED}\p{{Hangul}}\p{{Arabic}}\p{{Hebrew}}\W]"
_NEVER = "(?!)"
_LOADING = threading.Lock()
"""Whoever needs a dictionary that is on its way waits for it, and does not load it again."""


@lru_cache(maxsize=65_536)
def stem(word: str, code: str) -> str:
    """Returns the stem of a word in lower case, or the word if its language has no stemmer."""
    return _stemmer(code)(word)


@lru_cache(maxsize=65_536)
def lemma(word: str, code: str) -> str:
    """Returns the dictionary form of a word, both in lower case. An unknown word has none."""
    entries = _dictionary(code)
    return (entries.get(word) or entries.get(word.capitalize()) or "").lower()


@lru_cache(maxsize=65_536)
def is_ordinary(word: str, code: str) -> bool:
    """Tells whether the dictionary has it in lower case, as it has "mark" and not "danny"."""
    return word.lower() in _dictionary(code)


def is_proper(word: str, code: str) -> bool:
    """Tells whether the dictionary has it as nothing but a name, or does not have it at all."""
    return has_dictionary(code) and not _dictionary(code).get(word.lower(), "").islower()


def has_dictionary(code: str) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return _DICTIONARIES.get(code, code) in SUPPORTED_LANGUAGES


def commonness(text: str, language: Language) -> float | None:
    """Returns how common the rarest word is, or None if the language has no list.

    On the Zipf scale, 3 is once in a million words and 4 is ten times. Anything rarer is 0.
    """
    if not (frequencies := _frequencies(language)):
        return None
    rarest = min((frequencies.get(word.casefold(), 0) for word in split_words(text)), default=0)
    return math.log10(rarest) + 9 if rarest else 0


def is_listed(word: str, language: Language) -> bool:
    """Tells whether it is one word, and commoner than once in a million."""
    return word.casefold() in _frequencies(language)


def load_dictionaries(language: Language) -> None:
    """Loads a language's dictionaries ahead of their first use. It can run in a thread."""
    if language.script in ("Hans", "Hant"):
        chinese_words("词")
    else:
        _dictionary(language.code)


def chinese_words(text: str) -> list[tuple[int, int]]:
    """Returns each word's start and end. What the dictionary lacks comes a character at a time."""
    import rjieba

    return [(start, end) for _, start, end in rjieba.tokenize(simplified(text), hmm=False)]


def phrase_ends(text: str, script: str) -> Iterator[int]:
    """Yields where the phrases of an unspaced script end. In Thai, most are single words."""
    parser = _phrase_parser(script)
    return accumulate(map(len, parser.parse(text) if parser else ()))


def chinese_names(text: str) -> list[str]:
    """Returns the words that the dictionary knows as the names of foreign people."""
    import rjieba

    return [word for word, kind in rjieba.tag(simplified(text), False) if kind == "nrt"]


def is_chinese_phrase(text: str) -> bool:
    """Tells whether it is made of ordinary words, like 损失函数, and not of sounds, like a name."""
    import rjieba

    words = [(word, kind) for word, kind in rjieba.tag(simplified(text), False) if len(word) > 1]
    return bool(words) and not any(kind.startswith(("nr", "ns")) for _, kind in words)


@cache
def any_of(words: str) -> "regex.Pattern[str]":
    """Compiles a pattern that finds any word of a list in a data file, in any case.

    Spaces separate the words. `_` is a space within one, and a final `*` is any ending.
    """
    groups: dict[tuple[bool, bool], list[str]] = {}
    for word in sorted(words.split(), key=len, reverse=True):
        bounds = not pattern(_OPEN_START).match(word), not pattern(_OPEN_END).match(word[-1])
        source = re.escape(word).replace("_", r"\s").replace("'", "['’]")
        groups.setdefault(bounds, []).append(source.replace(r"\*", r"[\p{L}\p{M}]*+"))
    alternatives = []
    for (has_start, has_end), group in groups.items():
        before = f"(?<!{_LETTER})" if has_start else ""
        after = f"(?!{_LETTER})" if has_end else ""
        alternatives.append(f"{before}(?:{'|'.join(group)}){after}")
    return pattern(f"(?i-f:{'|'.join(alternatives) or _NEVER})")


@cache
def _phrase_parser(script: str) -> "Parser | None":
    import budoux

    loaders = {
        "Hans": budoux.load_default_simplified_chinese_parser,
        "Hant": budoux.load_default_traditional_chinese_parser,
        "Jpan": budoux.load_default_japanese_parser,
        "Thai": budoux.load_default_thai_parser,
    }
    return loaders[script]() if script in loaders else None


@cache
def _stemmer(code: str) -> Callable[[str], str]:
    from Stemmer import Stemmer

    try:
        stem_word: Callable[[str], str] = Stemmer(_STEMMERS.get(code, code), 0).stemWord
    except KeyError:
        return str
    return stem_word


@cache
def _dictionary(code: str) -> Mapping[str, str]:
    if not has_dictionary(code):  # First: threads that enter a package by two doors can deadlock.
        return {}
    from simplemma.strategies import LOW_MEMORY_DICTIONARY_FACTORY

    with _LOADING:
        return LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary(_DICTIONARIES.get(code, code))


@cache
def _frequencies(language: Language) -> Mapping[str, float]:
    import wordfreq

    # Its Chinese is all in simplified characters.
    if language.script == "Hant" or language.code not in wordfreq.available_languages("small"):
        return {}
    return wordfreq.get_frequency_dict(language.code, "small")
