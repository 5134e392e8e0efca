"""Tells which of a job's two languages a text is in."""

import re
from collections.abc import Iterator

from diglot.core.base.value import Value
from diglot.core.text.languages import Language, language_of_words, lexicon, split_words
from diglot.core.text.scripts import keep_script, size

_LONGEST_LOANWORD = 12
"""It is counted in letters. A line such as "OK" may be Chinese."""
_SEPARATOR = re.compile(r"\n| / |<br ?/?>")


class Direction(Value, frozen=True):
    source: Language
    target: Language

    @property
    def growth(self) -> float:
        """The size of a translation beside its source's."""
        return lexicon(self.target.code).length / lexicon(self.source.code).length

    def is_source_language(self, text: str) -> bool:
        """Tells whether a text is plainly in the source language."""
        if not keep_script(text, self.target.script):
            return size(keep_script(text, self.source.script)) > _LONGEST_LOANWORD
        return self.source.code != self.target.code and (
            self.source.script == self.target.script
            and language_of_words(split_words(text)) == self.source.code
        )


def halves(text: str) -> Iterator[tuple[str, str]]:
    """Yields each way to read the text as two languages, one after the other."""
    for separator in _SEPARATOR.finditer(text, 0, 4000):
        first, second = text[: separator.start()].strip(), text[separator.end() :].strip()
        if first and second:
            yield first, second
