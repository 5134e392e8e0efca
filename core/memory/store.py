"""A memory's database: its pairs, and a full-text index of their words."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, Self

from msgspec import json

from diglot.core.base.database import Database
from diglot.core.memory.migrations import MIGRATIONS
from diglot.core.memory.names import memory_file
from diglot.core.memory.words import fingerprint, word_pairs, words
from diglot.core.text.tagged_pairs import TaggedPair, without_tags

Context = tuple[int, int]
"""The fingerprints of the sources before and after a pair."""

_AT_ONCE = 2000
"""A transaction adds so many pairs at most, so that no other process waits for a long import."""
_BETWEEN = "_"
"""It is no word, so no phrase runs from a source on into its translation."""
_UNITS = """
    SELECT languages.source, target, units.source, translation, origin, tags, units.id
    FROM units JOIN languages ON languages.id = languages
"""


class MemoryUnit(NamedTuple):
    source_tag: str
    target_tag: str
    source: str
    translation: str
    origin: str = ""
    """The name of the file that it came from."""
    tags: TaggedPair | None = None
    """The two texts with the places of their tags, if they have any."""
    contexts: tuple[Context, ...] = ()
    """The places in which the pair has stood. Of the look-ups, only `saying` gives them."""


class MemoryStore:
    """A connection to a memory, for one thread at a time. Any process may have its own."""

    def __init__(self, name: str) -> None:
        self._db = Database(memory_file(name), MIGRATIONS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def add(self, units: Iterable[MemoryUnit], owner: str = "") -> int:
        """Stores the units, and returns how many were new. The `owner` job may take them back."""
        added, rest = 0, iter(units)
        while batch := list(islice(rest, _AT_ONCE)):
            numbers = {tags: self._number(*tags) for tags in {unit[:2] for unit in batch}}
            indexed = [_indexed(numbers[u[:2]], u.source, u.translation) for u in batch]
            with self._db.locked():
                new, contexts = [], []
                for unit, text in zip(batch, indexed, strict=True):
                    id, is_new = self._put(numbers[unit[:2]], unit, owner)
                    new += [(id, text)] if is_new else []
                    contexts += [(id, *context) for context in unit.contexts]
                self._db.run_each("INSERT OR IGNORE INTO contexts VALUES (?, ?, ?)", contexts)
                self._db.run_each("INSERT INTO words (rowid, text) VALUES (?, ?)", new)
            added += len(new)
        return added

    def withdraw(self, pairs: Iterable[tuple[str, str]], owner: str) -> None:
        with self._db.locked():
            for source, translation in pairs:
                for id, number in self._db.run(
                    """DELETE FROM units INDEXED BY units_by_source
                       WHERE fingerprint = ? AND source = ? AND translation = ? AND owner = ?
                       RETURNING id, languages""",
                    *(fingerprint(source), source, translation, owner),
                ):
                    self._unindex(id, _indexed(number, source, translation))

    def erase(self, owners: Iterable[str] = (), origin: str | None = None) -> int:
        """Deletes these owners' pairs and those from that file, and returns how many there were.

        The index and the file are rewritten, so that no word of them stays.
        """
        before = self.count()
        for owner in owners:
            self.withdraw(self.owned_by(owner), owner)
        with self._db.locked():
            sql = "DELETE FROM units WHERE origin = ? RETURNING id, languages, source, translation"
            for id, *unit in self._db.run(sql, origin):
                self._unindex(id, _indexed(*unit))
        self._db.run("INSERT INTO words (words) VALUES ('optimize')")
        self._db.scrub()
        return before - self.count()

    def merge_owners(self, owners: Iterable[str], into: str) -> int:
        """Gives these owners' pairs to one owner, and returns how many it then has."""
        sql = "UPDATE units SET owner = ? WHERE owner = ? AND owner != ''"
        with self._db.locked():
            self._db.run_each(sql, ((into, owner) for owner in owners))
        return len(self.owned_by(into))

    def owned_by(self, owner: str) -> set[tuple[str, str]]:
        sql = "SELECT source, translation FROM units WHERE owner = ? AND owner != ''"
        return set(self._db.run(sql, owner))

    def languages(self) -> dict[int, tuple[str, str]]:
        rows = self._db.run("SELECT id, source, target FROM languages")
        return {number: (source, target) for number, source, target in rows}

    def count(self) -> int:
        return int(self._db.run("SELECT count(*) FROM units")[0][0])

    def saying(self, sources: Collection[str]) -> list[MemoryUnit]:
        """Returns the units that have one of these sources, tags aside, the newest first."""
        marks = ",".join(str(fingerprint(source)) for source in sources)
        rows = self._db.run(
            f"""{_UNITS} WHERE units.id IN (
                    SELECT id FROM units WHERE fingerprint IN ({marks})
                    UNION ALL SELECT id FROM units WHERE untagged_fingerprint IN ({marks})
                ) ORDER BY units.id DESC"""
        )
        sql = "SELECT before, after FROM contexts WHERE unit = ?"
        return [self._unit(r)._replace(contexts=tuple(self._db.run(sql, r[-1]))) for r in rows]

    def ids_with(
        self, tokens: Sequence[str], most: int, *, before: int = 2**62, goes_on: bool = False
    ) -> list[int]:
        """Finds the newest pairs with these tokens in a row. With `goes_on`, the last may go on."""
        phrase = f'"{" ".join(tokens)}"'
        rows = self._db.run(
            "SELECT rowid FROM words WHERE words MATCH ? AND rowid < ? ORDER BY rowid DESC LIMIT ?",
            *(f"{phrase}*" if goes_on else phrase, before, most),
        )
        return [id for (id,) in rows]

    def units(self, ids: Sequence[int]) -> list[MemoryUnit]:
        """Returns the units with these IDs, the newest first."""
        sql = f"{_UNITS} WHERE units.id IN ({','.join('?' * len(ids))}) ORDER BY units.id DESC"
        return list(map(self._unit, self._db.run(sql, *ids)))

    def distinct_units(self) -> Iterator[MemoryUnit]:
        """Yields every pair once, the oldest first, without holding them all."""
        last = self._db.run("SELECT coalesce(max(id), 0) FROM units")[0][0]
        sql = f"""{_UNITS} WHERE units.id BETWEEN ? AND ? AND NOT EXISTS (
                      SELECT 1 FROM units AS newer
                      WHERE newer.fingerprint = units.fingerprint AND newer.id > units.id
                      AND newer.languages = units.languages AND newer.source = units.source
                      AND newer.translation = units.translation
                      AND (newer.tags IS units.tags OR units.tags IS NULL)
                  ) ORDER BY units.id"""
        for first in range(1, last + 1, _AT_ONCE):
            yield from map(self._unit, self._db.run(sql, first, first + _AT_ONCE - 1))

    def _unit(self, row: Sequence[Any]) -> MemoryUnit:
        source_tag, target_tag, source, translation, origin, tags, _id = row
        tagged = self._db.decode(tags, TaggedPair) if tags else None
        return MemoryUnit(source_tag, target_tag, source, translation, origin, tagged)

    def _unindex(self, id: int, text: str) -> None:
        self._db.run("DELETE FROM contexts WHERE unit = ?", id)
        self._db.run("INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", id, text)

    def _number(self, source: str, target: str) -> int:
        self._db.run(
            "INSERT OR IGNORE INTO languages (source, target) VALUES (?, ?)", source, target
        )
        sql = "SELECT id FROM languages WHERE source = ? AND target = ?"
        return int(self._db.run(sql, source, target)[0][0])

    def _put(self, languages: int, unit: MemoryUnit, owner: str) -> tuple[int, bool]:
        """Returns the pair's ID, and whether it is new. One that was stored bare gains its tags."""
        key = languages, fingerprint(unit.source), unit.source, unit.translation, owner
        tags = json.encode(unit.tags) if unit.tags else None
        untagged = fingerprint(without_tags(unit.tags.source)) if unit.tags else None
        known = self._db.run(
            """SELECT id, tags FROM units INDEXED BY units_by_source
               WHERE (languages, fingerprint, source, translation, owner) = (?, ?, ?, ?, ?)""",
            *key,
        )
        for id, stored in known:
            if tags in (None, stored):
                return id, False
        for id, stored in known:
            if stored is None:
                sql = "UPDATE units SET tags = ?, untagged_fingerprint = ? WHERE id = ?"
                self._db.run(sql, tags, untagged, id)
                return id, False
        rows = self._db.run(
            """INSERT INTO units (
                   languages, fingerprint, source, translation, owner,
                   origin, tags, untagged_fingerprint
               ) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
            *key,
            unit.origin,
            tags,
            untagged,
        )
        return rows[0][0], True


def _indexed(languages: int, source: str, translation: str) -> str:
    said = words(source)
    return " ".join([*said, _BETWEEN, *words(translation), *word_pairs(languages, said)])
