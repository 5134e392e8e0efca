"""The counts that people quote and invoice by."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from diglot.core.base.messages import N_, _, shown
from diglot.core.style.lines import visible
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax, mask
from diglot.core.text.sentences import is_unspaced, unwrapped


class CountUnit(StrEnum):
    WORDS = "words"
    CHARACTERS = "characters"

    @property
    def label(self) -> str:
        return _("Word count") if self is CountUnit.WORDS else _("Character count")


class Band(StrEnum):
    """How much of a segment's translation is known already."""

    CONTEXT = "context"
    EXACT = "exact"
    REPEAT = "repeat"
    HIGH = "95-99"
    MEDIUM = "85-94"
    LOW = "75-84"
    NEW = "new"

    @classmethod
    def near(cls, similarity: int) -> "Band":
        """Returns the band of a match that is not exact, if only by its tags."""
        return next((band for least, band in _NEAR_BANDS if similarity >= least), cls.NEW)

    @property
    def label(self) -> str:
        return shown(_LABELS[self]) if self in _LABELS else f"{self.value}%"


_NEAR_BANDS = ((95, Band.HIGH), (85, Band.MEDIUM), (75, Band.LOW))
_LABELS = {
    Band.CONTEXT: N_("Context match"),
    Band.EXACT: N_("Exact match"),
    Band.REPEAT: N_("Repeated"),
    Band.NEW: N_("New"),
}


class Count(NamedTuple):
    segments: int = 0
    words: int = 0
    characters: int = 0
    with_spaces: int = 0

    def of(self, unit: CountUnit) -> int:
        return self.words if unit is CountUnit.WORDS else self.characters


def unit_of(language: Language) -> CountUnit:
    """Returns the unit that the trade counts in: characters where words have no spaces."""
    return CountUnit.WORDS if language.spaced else CountUnit.CHARACTERS


def count_of(texts: Iterable[str], syntax: Syntax) -> Count:
    """Counts texts without their markup. A Chinese or Japanese character is a word, as in Word."""
    return total_of(_count(unwrapped(visible(text, syntax))) for text in texts)


def total_of(counts: Iterable[Count]) -> Count:
    return Count(*map(sum, zip(*counts, strict=True)))


def with_repeats(
    sources: Iterable[tuple[str, Band]], syntax: Syntax, seen: set[str]
) -> Iterator[Band]:
    """Yields each source's band, or REPEAT if it has no exact match and has come before.

    `seen` gathers those sources. Two are the same if they differ only in what their tags hold.
    """
    for text, band in sources:
        if band in (Band.CONTEXT, Band.EXACT):
            yield band
            continue
        key = mask(unwrapped(text), syntax).text
        yield Band.REPEAT if key in seen else band
        seen.add(key)


def _count(text: str) -> Count:
    apart = text if text.isascii() else "".join(f" {c} " if is_unspaced(c) else c for c in text)
    words = sum(any(map(str.isalnum, word)) for word in apart.split())
    return Count(1, words, len(text) - text.count(" "), len(text))
