"""What the source's own usage says of its words: it tells "Run!" from "Mara!"."""

from typing import NamedTuple

from diglot.core.domain.document import Kind
from diglot.core.sheet.rows import Sheet, per_source
from diglot.core.text.scripts import pattern


class Vocabulary(NamedTuple):
    """The source's ordinary words and its capitalised ones, both in lower case."""

    ordinary: frozenset[str]
    capitalised: frozenset[str]
    """Those that have a capital in the middle of a sentence."""

    def is_name(self, word: str) -> bool:
        return word.lower() in self.capitalised and word.lower() not in self.ordinary


@per_source
def vocabulary(sheet: Sheet) -> Vocabulary:
    running = (row for row in sheet.rows if row.segment.kind not in (Kind.HEADING, Kind.TITLE))
    text = "\n".join(row.segment.text for row in running)
    ordinary = pattern(r"\b\p{Ll}[\p{L}\p{M}]+").findall(text)
    capitalised = pattern(r"(?<=[\p{L}\d,] )\p{Lu}\p{Ll}[\p{L}\p{M}]*").findall(text)
    return Vocabulary(frozenset(ordinary), frozenset(map(str.lower, capitalised)))
