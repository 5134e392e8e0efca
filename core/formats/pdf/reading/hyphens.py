"""Tells a hyphen that only ends a line from a word's own, by the file's other words."""

import re
from collections.abc import Iterable

from diglot.core.formats.pdf.model import Paragraph

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_CUT_WORD = re.compile(rf"({_WORD.pattern})[-‐]$")
_SHORTEST_PART = 4
"""A shorter word, such as "in", is as likely to be the first syllable of another."""


class KnownWords:
    def __init__(self, paragraphs: Iterable[Paragraph]) -> None:
        self._words: set[str] = set()
        for paragraph in paragraphs:
            text = "\n".join(line.words for line in paragraph.lines).lower()
            for word in _WORD.findall(re.sub(r"\S+[-‐]\n\S+", " ", text)):
                self._words.update((word, *word.split("-")))

    def is_soft_hyphen(self, end: str, start: str) -> bool:
        """Tells whether the hyphen goes, when a line with this end is joined to the next."""
        before, after = _CUT_WORD.search(end[-60:]), _WORD.match(start)
        if not (before and after):
            return False
        first, second = before[1].lower().rpartition("-")[2], after[0].lower().partition("-")[0]
        if first + second in self._words:
            return f"{first}-{second}" not in self._words
        if f"{first}-{second}" in self._words or not after[0][0].islower():
            return False
        are_words = first in self._words and second in self._words
        return not (are_words and min(len(first), len(second)) >= _SHORTEST_PART)
