"""Finds the line that each returned row answers, however the rows were sorted or renumbered."""

from collections import defaultdict
from collections.abc import Sequence
from unicodedata import normalize

from msgspec.structs import replace
from rapidfuzz import fuzz

from diglot.core.base.messages import N_
from diglot.core.domain.delivery import Delivery, SentLine, checksum
from diglot.core.domain.document import Translation
from diglot.core.exchange.incoming import Alignment, Leftover, Pair
from diglot.core.formats.exports.entries import ForeignPair
from diglot.core.formats.exports.writing import as_xml_allows
from diglot.core.text.wording import gist

_LEFT_OUT = N_("left out by a correction")
_SAME_SOURCE = 70
"""How alike a retyped source must be, for its row's number to be believed."""


def align_by_row(delivery: Delivery, rows: Sequence[ForeignPair]) -> Alignment:
    """Returns a pair for each of the delivery's lines that came back, numbered as those are."""
    places = _Places(delivery.lines, rows).find()
    known_notes = dict(delivery.frame.items)  # An XLIFF output has those of its source.
    pairs, retyped = [], []
    for number, at in sorted(places.items()):
        line, row = delivery.lines[number - 1], rows[at]
        notes = tuple(note for note in row.notes if checksum(note.text) not in known_notes)
        # Where it has no translation, an XLIFF output keeps the hint that its source had.
        is_untouched = any(row.target.text == b.text for b in delivery.blocks[number - 1 : number])
        translation = line.translation if is_untouched else _wanted(line, row)
        pairs.append(
            Pair(number, translation, row.doubt, sent=line, author=row.author, notes=notes)
        )
        if _words(row.source) != _words(line.source):
            # It is no correction, but somebody meant something by it.
            retyped.append(Leftover(at + 1, row.source))
    placed = set(places.values())
    unmatched = [
        Leftover(at + 1, text)
        for at, row in enumerate(rows)
        if at not in placed
        for text in (row.target.text or row.source, *(note.text for note in row.notes))
        if text
    ]
    return Alignment(pairs, unmatched + retyped)


def as_compared(text: str) -> str:
    """Returns a text without what an editor adds or drops unasked."""
    lines = (" ".join(line.split()) for line in normalize("NFC", as_xml_allows(text)).split("\n"))
    return "\n".join(filter(None, lines))


class _Places:
    """Finds each line's row. A row's number counts only where its source bears it out."""

    def __init__(self, lines: Sequence[SentLine], rows: Sequence[ForeignPair]) -> None:
        self._lines, self._rows = lines, rows
        self._sent = {number: _words(line.source) for number, line in enumerate(lines, 1)}
        self._returned = [_words(row.source) for row in rows]
        self._free = {at: row for at, row in enumerate(rows) if row.source}
        self._places: dict[int, int] = {}

    def find(self) -> dict[int, int]:
        """Returns the index of each line's row, by the line's number. The surest ways go first."""
        if not self._is_renumbered():
            self._by_number()
        self._by_source()
        self._by_neighbours()
        self._by_number_alone()
        return self._places

    def _is_renumbered(self) -> bool:
        """Tells whether rows were renumbered. A repeated line may then have its twin's number."""
        known = set(self._sent.values())
        strays = (
            source in known and self._sent.get(row.id, source) != source
            for row, source in zip(self._rows, self._returned, strict=True)
        )
        return sum(strays) > 1

    def _by_number(self) -> None:
        agreeing = [at for at, row in self._free.items() if self._has_source(row.id, at)]
        # Of a row and its copy, the one that was changed has something to say.
        for at in sorted(agreeing, key=self._is_unchanged):
            self._place(self._rows[at].id, at)

    def _by_source(self) -> None:
        numbers, rows = defaultdict(list), defaultdict(list)
        for number in sorted(self._sent.keys() - self._places.keys()):
            numbers[self._sent[number]].append(number)
        for at in self._free:
            rows[self._returned[at]].append(at)
        for source, alike in numbers.items():
            if len(alike) == len(rows[source]):
                for number, at in zip(alike, rows[source], strict=True):
                    self._place(number, at)

    def _by_neighbours(self) -> None:
        for number, at in list(self._places.items()):
            for step in (1, -1):
                if at + step in self._free and self._has_source(number + step, at + step):
                    self._place(number + step, at + step)

    def _by_number_alone(self) -> None:
        for at, row in list(self._free.items()):
            if source := self._sent.get(row.id):
                is_retyped = fuzz.ratio(source, self._returned[at]) >= _SAME_SOURCE
                if is_retyped or (row.target.text and self._is_unchanged(at)):
                    self._place(row.id, at)

    def _place(self, number: int, at: int) -> None:
        if number not in self._places and at in self._free:
            self._places[number] = at
            del self._free[at]

    def _has_source(self, number: int, at: int) -> bool:
        return self._sent.get(number) == self._returned[at]

    def _is_unchanged(self, at: int) -> bool:
        row = self._rows[at]
        sent = self._lines[row.id - 1].translation
        return as_compared(row.target.text) == as_compared(sent.shown)


def _wanted(line: SentLine, row: ForeignPair) -> Translation:
    sent, text = line.translation, row.target.text
    is_copy = not sent.shown and text == row.source  # Tools fill an empty target with its source.
    if not row.is_offered or is_copy or as_compared(text) == as_compared(sent.shown):
        return sent
    return replace(sent, text=text, drop="") if text else replace(sent, drop=_LEFT_OUT)


def _words(source: str) -> str:
    return gist(normalize("NFC", source)) or source
