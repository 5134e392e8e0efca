"""Cuts a text up for the index. A change here is a change of the memory's format."""

import re
import unicodedata
from hashlib import blake2b
from itertools import pairwise

# Thai to Myanmar, Khmer, kana and ideographs: with no spaces to go by, each character is a word.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3041-\u30fa\u3400-\u9fff\U00020000-\U0003ffff"
# The vowel signs of Indic scripts, Hebrew and Arabic are not `\w`.
_SIGNS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]+|[{_SIGNS}]+)+")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]{0,200}>|\{\\[^{}]{0,200}\}")


def without_markup(text: str) -> str:
    """Takes out the tags of any format, since a stored pair does not say which it came from."""
    return _MARKUP.sub("", text)


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", without_markup(text)).casefold())


def word_pairs(languages: int, source: list[str]) -> list[str]:
    """Returns each two neighbouring words as a token, which is rare enough to find a sentence by.

    Each begins with its languages' number, and so a search reads no other languages' entries.
    """
    return [f"_{languages}_{one}_{two}" for one, two in pairwise(["", *source, ""])]


def one_line(text: str) -> str:
    """Returns the same for two texts that are only wrapped differently."""
    return " ".join(text.split())


def fingerprint(text: str) -> int:
    return int.from_bytes(blake2b(one_line(text).encode(), digest_size=7).digest())


NO_NEIGHBOUR = fingerprint("")
"""It stands in a context for the start or the end of a file."""
