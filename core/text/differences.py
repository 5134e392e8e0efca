"""How one text differs from another, word by word, in any script."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Indel

from diglot.core.text.scripts import UNSPACED, pattern
from diglot.core.text.tag_labels import LABEL
from diglot.core.text.words import chinese_words, phrase_ends

_UNIT = (
    rf"(?s){LABEL.pattern}|\d+(?:[.,:]\d+)+%?|\d+%"
    r"|(?P<han>\p{Han}+)|(?P<kana>\p{Hiragana}+)|[\p{Katakana}ー]+|(?P<thai>\p{Thai}+)"
    rf"|[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+|\X"
)
_KANA = r"[\p{Hiragana}\p{Katakana}]"
_PARTICLE = "^(?:から|まで|より|[はがをにへとでのも])(?=..)"
"""A particle that starts a longer run of hiragana is a word of its own."""


@lru_cache(64)
def differences(before: str, after: str) -> list[tuple[str, str]]:
    """Returns each stretch as it was and as it is.

    A lone character in common joins the rewordings on either side of it.
    """
    if before == after:
        return [(before, after)] if before else []
    is_japanese = bool(pattern(_KANA).search(before + after))
    old, new = list(_words(before, is_japanese)), list(_words(after, is_japanese))
    pairs: list[tuple[str, str]] = []
    for change in Indel.opcodes(old, new):
        removed = "".join(old[change.src_start : change.src_end])
        added = "".join(new[change.dest_start : change.dest_end])
        while removed != added and _joins_next_change(pairs):
            removed_before, added_before = pairs.pop()
            removed, added = removed_before + removed, added_before + added
        pairs.append((removed, added))
    return list(_without_shared_spaces(pairs))


def _without_shared_spaces(pairs: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Gives a space that ends both sides of a change to the unchanged words after it."""
    space = ""
    for was, now in pairs:
        was, now, space = space + was, space + now, ""
        if was != now and was.endswith(" ") and now.endswith(" "):
            was, now, space = was[:-1], now[:-1], " "
        yield was, now
    if space:
        yield space, space


def _words(text: str, is_japanese: bool) -> Iterator[str]:
    """Yields all of a text in pieces. In Japanese, a word ends where the script changes."""
    for unit in pattern(_UNIT).finditer(text):
        run, ends = unit[0], []
        if unit["han"] and not is_japanese:
            ends = [end for _start, end in chinese_words(run)]
        elif unit["thai"]:
            ends = list(phrase_ends(run, "Thai"))
        elif unit["kana"] and (particle := pattern(_PARTICLE).match(run)):
            ends = [particle.end()]
        cuts = [0, *(end for end in ends if end < len(run)), len(run)]
        yield from (run[start:end] for start, end in pairwise(cuts))


def _joins_next_change(pairs: list[tuple[str, str]]) -> bool:
    if not pairs:
        return False
    was, now = pairs[-1]
    return was != now or (len(was) == 1 and len(pairs) > 1)
