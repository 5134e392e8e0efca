"""Finds the line that each returned row answers, however the rows were sorted or renumbered."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from msgspec.structs import replace
from rapidfuzz import fuzz

from diglot.core.base.messages import N_
from diglot.core.domain.document import Translation
from diglot.core.domain.records import Written
from diglot.core.exchange.alignment.results import Leftover
from diglot.core.exchange.alignment.texts import gist
from diglot.core.formats.exports.entries import Row
from diglot.core.formats.exports.writing import as_xml_allows
from diglot.core.formats.xliff.units import Note

_LEFT_OUT = N_("left out by a correction")
_RECOGNISABLE = 0.75
_SAME_SOURCE = 70
"""How alike a retyped source must be, for its row's number to be believed."""


class Reply(NamedTuple):
    """What came back for one line."""

    translation: Translation
    author: str = ""
    notes: tuple[Note, ...] = ()


class Replies(NamedTuple):
    sent: Written
    lines: dict[int, Reply]
    """By their IDs in what was sent. A line that did not come back is not here."""
    unmatched: Sequence[Leftover] = ()
    has_more: bool = False
    """Something else was changed too, which no correction can carry."""

    @property
    def likeness(self) -> float:
        """The share of the translations that came back recognisable. Untouched ones count most."""
        sent = {id: each.shown for id, each in self.sent.translations.items() if each.shown}
        returned = {id: reply.translation.shown for id, reply in self.lines.items()}
        ratios = (fuzz.ratio(sent[id], returned[id]) / 100 for id in sent.keys() & returned.keys())
        return sum(ratio for ratio in ratios if ratio >= _RECOGNISABLE) / max(1, len(sent))

    @property
    def fit(self) -> float:
        """The likeness, less what came back where nothing went out. It tells editions apart."""
        sent = {id for id, each in self.sent.translations.items() if each.shown}
        returned = {id for id, reply in self.lines.items() if reply.translation.shown}
        return self.likeness * len(sent) / max(1, len(sent | returned) + len(self.unmatched))


def match_rows(sent: Written, rows: Sequence[Row]) -> Replies:
    places = _places(sent, rows)
    lines = {id: _reply(sent, id, rows[at]) for id, at in sorted(places.items())}
    placed = set(places.values())
    unmatched = [
        Leftover(at + 1, text)
        for at, row in enumerate(rows)
        if at not in placed
        for text in (row.text or row.source, *(note.text for note in row.notes))
        if text
    ]
    unmatched += (  # A retyped source is no correction, but somebody meant something by it.
        Leftover(at + 1, rows[at].source)
        for id, at in places.items()
        if _key(rows[at].source) != _key(sent.segments[id - 1].text)
    )
    return Replies(sent, lines, unmatched)


def as_compared(text: str) -> str:
    """Without what an editor adds or drops unasked."""
    lines = (" ".join(line.split()) for line in normalize("NFC", as_xml_allows(text)).split("\n"))
    return "\n".join(filter(None, lines))


def _places(sent: Written, rows: Sequence[Row]) -> dict[int, int]:
    """Each line's row. A number counts only where the source bears it out."""
    sources = {segment.id: _key(segment.text) for segment in sent.segments}
    keys = [_key(row.source) for row in rows]
    free_rows = {at: row for at, row in enumerate(rows) if row.source}
    places: dict[int, int] = {}

    def pair(id: int, at: int) -> None:
        if id not in places and at in free_rows:
            places[id] = at
            del free_rows[at]

    def is_unchanged(at: int, id: int) -> bool:
        return as_compared(rows[at].text or "") == as_compared(_sent(sent, id).shown)

    numbered = [at for at, row in free_rows.items() if sources.get(row.number) == keys[at]]
    if not _is_renumbered(rows, keys, sources):
        # Of a row and its copy, the one that was changed is the one that has something to say.
        for at in sorted(numbered, key=lambda at: is_unchanged(at, rows[at].number)):
            pair(rows[at].number, at)
    for ids, ats in _alike(sources, keys, places, list(free_rows)):
        if len(ids) == len(ats):
            for id, at in zip(ids, ats, strict=True):
                pair(id, at)
    for id, at in _by_neighbours(sources, keys, places):
        pair(id, at)
    for at, row in list(free_rows.items()):
        known = sources.get(row.number)
        if known and (
            fuzz.ratio(known, keys[at]) >= _SAME_SOURCE
            or (row.text and is_unchanged(at, row.number))
        ):
            pair(row.number, at)
    return places


def _is_renumbered(rows: Sequence[Row], keys: Sequence[str], sources: dict[int, str]) -> bool:
    """Then a repeated line may have its twin's number."""
    known = set(sources.values())
    strays = (
        key in known and sources.get(row.number, key) != key
        for row, key in zip(rows, keys, strict=True)
    )
    return sum(strays) > 1


def _alike(
    sources: dict[int, str], keys: Sequence[str], places: dict[int, int], free: Sequence[int]
) -> list[tuple[list[int], list[int]]]:
    """For each source, the lines and the rows that have it and no partner yet."""
    groups: defaultdict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for id in sorted(sources.keys() - places.keys()):
        groups[sources[id]][0].append(id)
    for at in free:
        groups[keys[at]][1].append(at)
    return list(groups.values())


def _by_neighbours(
    sources: dict[int, str], keys: Sequence[str], places: dict[int, int]
) -> Iterator[tuple[int, int]]:
    for id, at in list(places.items()):
        for step in (1, -1):
            if 0 <= at + step < len(keys) and sources.get(id + step) == keys[at + step]:
                yield id + step, at + step


def _reply(sent: Written, id: int, row: Row) -> Reply:
    translation, text = _sent(sent, id), row.text
    # Tools fill an empty target with its source.
    is_copy = not translation.shown and text == row.source
    if text is not None and not is_copy and as_compared(text) != as_compared(translation.shown):
        wanted = replace(translation, text=text, drop="")
        translation = wanted if text else replace(translation, drop=_LEFT_OUT)
    return Reply(translation, row.author, row.notes)


def _sent(sent: Written, id: int) -> Translation:
    return sent.translations.get(id, Translation())


def _key(source: str) -> str:
    return gist(normalize("NFC", source)) or source
