"""The counts that people invoice by."""

from collections.abc import Iterable
from typing import NamedTuple

from diglot.core.base.messages import N_
from diglot.core.text.markup import Syntax, pieces_of
from diglot.core.text.sentences import is_unspaced

NEW, REPEATED, REMEMBERED = N_("New"), N_("Repeated"), N_("From the memory")


class Count(NamedTuple):
    segments: int = 0
    words: int = 0
    characters: int = 0
    with_spaces: int = 0


def count_of(texts: Iterable[str], syntax: Syntax) -> Count:
    """Markup is not counted. A Chinese or Japanese character is a word, as in Word."""
    counts = [_count(" ".join(plain(text, syntax).split())) for text in texts]
    return Count(*map(sum, zip(*counts, strict=True)))


def by_novelty(sources: Iterable[tuple[str, bool]]) -> dict[str, list[str]]:
    """Each source comes with whether a memory filled it. A repeat of a new line is a repeat."""
    groups: dict[str, list[str]] = {NEW: [], REPEATED: [], REMEMBERED: []}
    seen: set[str] = set()
    for text, is_remembered in sources:
        key = " ".join(text.split())
        group = REPEATED if key in seen else REMEMBERED if is_remembered else NEW
        groups[group].append(text)
        if group == NEW:
            seen.add(key)
    return groups


def plain(text: str, syntax: Syntax) -> str:
    return "".join(piece.text for piece in pieces_of(text, syntax) if not piece.span)


def _count(text: str) -> Count:
    apart = text if text.isascii() else "".join(f" {c} " if is_unspaced(c) else c for c in text)
    words = sum(any(map(str.isalnum, word)) for word in apart.split())
    return Count(1, words, len(text) - text.count(" "), len(text))
