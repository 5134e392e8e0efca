"""A memory's database: its pairs, and a full-text index of their words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Self

from diglot.core.base.database import Database
from diglot.core.memory.names import memory_file
from diglot.core.memory.words import fingerprint, one_line, word_pairs, words

_TABLES = """
    CREATE TABLE languages (
        id INTEGER PRIMARY KEY, source TEXT NOT NULL, target TEXT NOT NULL, UNIQUE (source, target)
    );
    CREATE TABLE units (
        id INTEGER PRIMARY KEY,
        languages INTEGER NOT NULL REFERENCES languages,
        fingerprint INTEGER NOT NULL,
        source TEXT NOT NULL,
        translation TEXT NOT NULL,
        origin TEXT NOT NULL,
        owner TEXT NOT NULL
    );
    CREATE INDEX units_by_source ON units (fingerprint);
    CREATE INDEX units_by_owner ON units (owner) WHERE owner != '';
    CREATE VIRTUAL TABLE words USING fts5 (
        text, content = '', columnsize = 0, tokenize = "ascii tokenchars '_'"
    )
"""


def _create_tables(db: Database) -> None:
    db.run_script(_TABLES)


MIGRATIONS = (_create_tables,)

_AT_ONCE = 2000
"""Pairs a transaction, so that a long import keeps no other process waiting."""
_BETWEEN = "_"
"""It is no word, so no phrase runs from a source on into its translation."""
_UNITS = """
    SELECT languages.source, target, units.source, translation, origin
    FROM units JOIN languages ON languages.id = languages
"""


class Unit(NamedTuple):
    source_tag: str
    target_tag: str
    source: str
    translation: str
    origin: str = ""
    """The name of the file that it came from."""


class MemoryStore:
    """One connection, for one thread at a time. Any number of processes may have their own."""

    def __init__(self, name: str) -> None:
        self._db = Database(memory_file(name), MIGRATIONS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def add(self, units: Iterable[Unit], owner: str = "") -> int:
        """Gives how many were new. `owner` is the job that may take them back."""
        added, rest = 0, iter(units)
        while batch := list(islice(rest, _AT_ONCE)):
            numbers = {tags: self._number(*tags) for tags in {unit[:2] for unit in batch}}
            indexed = [_indexed(numbers[u[:2]], u.source, u.translation) for u in batch]
            with self._db.locked():
                ids = [self._insert(numbers[unit[:2]], unit, owner) for unit in batch]
                new = [(id, text) for id, text in zip(ids, indexed, strict=True) if id]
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

    def saying(self, source: str) -> list[Unit]:
        """The newest first."""
        sql = f"{_UNITS} WHERE fingerprint = ? ORDER BY units.id DESC"
        units = map(Unit._make, self._db.run(sql, fingerprint(source)))
        return [unit for unit in units if one_line(unit.source) == one_line(source)]

    def ids_with(
        self, tokens: Sequence[str], most: int, *, before: int = 2**62, goes_on: bool = False
    ) -> list[int]:
        """Of the newest pairs that have them in a row. With `goes_on`, the last may be longer."""
        rows = self._db.run(
            "SELECT rowid FROM words WHERE words MATCH ? AND rowid < ? ORDER BY rowid DESC LIMIT ?",
            *(f'"{" ".join(tokens)}"' + "*" * goes_on, before, most),
        )
        return [id for (id,) in rows]

    def units(self, ids: Sequence[int]) -> list[Unit]:
        """The newest first."""
        sql = f"{_UNITS} WHERE units.id IN ({','.join('?' * len(ids))}) ORDER BY units.id DESC"
        return list(map(Unit._make, self._db.run(sql, *ids)))

    def distinct_units(self) -> Iterator[Unit]:
        """The oldest first, in bounded memory. A pair that several jobs gave comes once."""
        last = self._db.run("SELECT coalesce(max(id), 0) FROM units")[0][0]
        sql = f"""{_UNITS} WHERE units.id BETWEEN ? AND ? AND NOT EXISTS (
                      SELECT 1 FROM units AS newer
                      WHERE newer.fingerprint = units.fingerprint AND newer.id > units.id
                      AND newer.languages = units.languages AND newer.source = units.source
                      AND newer.translation = units.translation
                  ) ORDER BY units.id"""
        for first in range(1, last + 1, _AT_ONCE):
            yield from map(Unit._make, self._db.run(sql, first, first + _AT_ONCE - 1))

    def _unindex(self, id: int, text: str) -> None:
        self._db.run("INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", id, text)

    def _number(self, source: str, target: str) -> int:
        self._db.run(
            "INSERT OR IGNORE INTO languages (source, target) VALUES (?, ?)", source, target
        )
        sql = "SELECT id FROM languages WHERE source = ? AND target = ?"
        return int(self._db.run(sql, source, target)[0][0])

    def _insert(self, languages: int, unit: Unit, owner: str) -> int | None:
        rows = self._db.run(
            """INSERT INTO units SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6 WHERE NOT EXISTS (
                   SELECT 1 FROM units INDEXED BY units_by_source WHERE
                   fingerprint = ?2 AND languages = ?1 AND source = ?3 AND translation = ?4
                   AND owner = ?6
               ) RETURNING id""",
            *(languages, fingerprint(unit.source), unit.source, unit.translation),
            *(unit.origin, owner),
        )
        return int(rows[0][0]) if rows else None


def _indexed(languages: int, source: str, translation: str) -> str:
    said = words(source)
    return " ".join([*said, _BETWEEN, *words(translation), *word_pairs(languages, said)])
