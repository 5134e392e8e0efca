"""How common a word is, by the lists of the wordfreq library."""

import math
from collections.abc import Mapping
from functools import cache

from diglot.core.text.languages import Language, split_words


def commonness(text: str, language: Language) -> float | None:
    """Returns how common the rarest word is, or None if the language has no list.

    On the Zipf scale, 3 is once in a million words and 4 is ten times. Anything rarer is 0.
    """
    if not (frequencies := _frequencies(language)):
        return None
    rarest = min((frequencies.get(word.casefold(), 0) for word in split_words(text)), default=0)
    return math.log10(rarest) + 9 if rarest else 0


def is_listed(word: str, language: Language) -> bool:
    """Whether it is one word, and commoner than once in a million."""
    return word.casefold() in _frequencies(language)


@cache
def _frequencies(language: Language) -> Mapping[str, float]:
    import wordfreq

    # Its Chinese is all in simplified characters.
    if language.script == "Hant" or language.code not in wordfreq.available_languages("small"):
        return {}
    return wordfreq.get_frequency_dict(language.code, "small")
