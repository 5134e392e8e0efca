"""Tells whether two versions of a line say the same thing."""

import re
import unicodedata
from typing import NamedTuple

from diglot.core.text.scripts import UNSPACED, pattern

_NUMBER_OR_PUNCTUATION = re.compile(r"(?:(?<!\w)-)?\d+(?:[.,:/]\d+)*%?|\W")
_NOT_WORDS = re.compile(r"<[^<>]*>|\{[^{}]*\}|[\W_]+")

# Spellings of one sign, and the characters that show nothing.
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−－", "-")
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("？؟‽՞", "?")
    | dict(zip("（）％．", "()%.", strict=True))
)
_LETTER = rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]"
_TOKEN = "|".join(
    (
        rf"(?:(?<!{_LETTER}|[\d.])[.,])?\d++(?:[.,:/'٫٬]\d++)*+",  # A number, such as .5 or 1,500.
        rf"(?<!{_LETTER})-(?=\p{{Sc}}?[.,]?\d|(?<=\d ?-) \d)",  # A minus sign, or a range's dash.
        r"\((?=\p{Sc}?\d[\d.,]*+%?\))",  # Accounts put a loss in brackets.
        r"""(?<=(?<!['"][^'"]{0,200})\d|\d'\d\d?)['"]|(?<=\d ?)\*(?= ?\d)""",  # 5' and 2*3
        rf"{_LETTER}++(?:'{_LETTER}++)*+",
        r"[\p{L}\p{M}\p{N}\p{S}?%‰§¶#&@/\\]|(?<=\p{Greek}\p{M}?);",
        r"(?P<pause>[,.;:!…，。、；：！،؛।]|(?<= )-(?= ))",
    )
)
_DENIAL = (
    r"(?i)no|not|never|\w+n't|non|pas|nein|nicht|não|nee|niet|nie|ne|не|нет|لا|לא|아니|안"
    r"|[不没沒别別否]|[没沒]有|不[是要行用会會对對能]|いや|ない"
)
_LONGEST_UNIT = 3


class _Reading(NamedTuple):
    tokens: list[str]
    """The words, the numbers, and the signs that have a meaning of their own."""
    pauses: set[int]
    """The indexes of the tokens that follow a comma, a full stop or the like."""


def wording(text: str) -> str:
    """Returns a key for finding a line again, whatever its case, spacing and punctuation.

    Lines with one key may still differ in meaning. Only `same_words` can say that they do not.
    """
    return _NUMBER_OR_PUNCTUATION.sub(_unless_punctuation, text).casefold()


def gist(text: str) -> str:
    """Returns the same for two texts that differ only in case, spacing, punctuation and tags."""
    return _NOT_WORDS.sub("", text).casefold()


def same_words(one: str, other: str) -> bool:
    """Returns whether a translation of one text holds for the other: only their typing differs."""
    if one == other:
        return True
    old, new = _read(one), _read(other)
    if [token.casefold() for token in old.tokens] != [token.casefold() for token in new.tokens]:
        return False
    if old.pauses - new.pauses and new.pauses - old.pauses:
        return False  # A pause has moved.
    if any(_pause_matters(old.tokens, at) for at in old.pauses ^ new.pauses):
        return False
    # A line that is set in capitals says the same, but `5 MW` is no such line.
    is_in_capitals = (one.isupper() or other.isupper()) and not _is_measure(old.tokens)
    return is_in_capitals or not _case_matters(old.tokens, new.tokens)


def _read(text: str) -> _Reading:
    text = pattern(r"\p{Cf}").sub("", unicodedata.normalize("NFC", text)).translate(_PLAIN_SIGNS)
    tokens: list[str] = []
    pauses = set()
    for found in pattern(_TOKEN).finditer(" ".join(text.split())):
        if found["pause"]:
            pauses.add(len(tokens))
        else:
            tokens.append(found[0])
    return _Reading(tokens, pauses - {0, len(tokens)})


def _pause_matters(tokens: list[str], at: int) -> bool:
    """Tells whether a pause changes the sense, as in "No, more!" and "Let's eat, Grandma"."""
    before = (tokens[at - 1], "".join(tokens[max(0, at - 2) : at]))
    is_address = tokens[at].istitle() and tokens[at + 1 :] in ([], ["?"])
    return is_address or any(map(pattern(_DENIAL).fullmatch, before))


def _is_measure(tokens: list[str]) -> bool:
    """Tells whether a line has a number, and no word that is too long for a unit."""
    has_number = any(token[-1].isdigit() for token in tokens)
    return has_number and all(len(token) <= _LONGEST_UNIT for token in tokens if token.isalpha())


def _case_matters(old: list[str], new: list[str]) -> bool:
    """Tells whether case makes another word of an acronym or a unit: US and us, Mg and mg."""
    for at, (one, other) in enumerate(zip(old, new, strict=True)):
        is_unit = at > 0 and old[at - 1][-1].isdigit() and len(one) <= _LONGEST_UNIT
        if one[1:] != other[1:] or (is_unit and one != other):
            return True
    return False


def _unless_punctuation(found: re.Match[str]) -> str:
    is_punctuation = len(found[0]) == 1 and unicodedata.category(found[0])[0] in "PZC"
    return "" if is_punctuation else found[0]
