"""One work's SQLite database.

Rows that another process may have in memory carry the `version` of the transaction that last
wrote them, so that it can catch up on just those.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import time
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.json import encode

from diglot.core.base.database import Database, StoreError
from diglot.core.base.messages import _
from diglot.core.domain.document import Revision, Segment
from diglot.core.domain.records import JobRecord
from diglot.core.domain.state import State
from diglot.core.providers.base import Usage
from diglot.core.store.contents import ContentTable
from diglot.core.store.migrations import MIGRATIONS

T = TypeVar("T")

DATABASE = "work.db"

_SQUEEZED_TEXT = "replace(replace(text, char(10), ''), ' ', '')"
"""Approved segments are indexed by this."""
_decode_state = msgspec.json.Decoder(State).decode


class StoredSegment(NamedTuple):
    key: int
    kind: str
    text: str
    start: int | None
    state: State


class Spending(NamedTuple):
    stage: str
    model: str
    requests: int
    usage: Usage
    dollars: float | None


class Store(Database):
    """Reads and writes the rows of one work. `Work` keeps what is loaded in step with them."""

    def __init__(self, folder: Path, *, scratch: bool = False, format: int | None = None) -> None:
        """An empty store can start at an older `format`, to take rows of that one and `upgrade`."""
        super().__init__(folder / DATABASE, MIGRATIONS[:format], scratch=scratch)
        self.contents = ContentTable(self)
        self._version = 0
        self.seen = 0
        """The version that the last transaction here left behind."""
        self.entries_before: dict[tuple[str, str, str], bytes | None] = {}
        """The undoable entries that the open transaction has changed, as they were."""

    def upgrade(self) -> None:
        self.migrate(MIGRATIONS)

    @contextmanager
    def transaction(self) -> Iterator[int]:
        """Holds the write lock, and yields the version that the rows written will carry."""
        with self.locked():
            self._version, self.entries_before = self.version() + 1, {}
            changes = self._db.total_changes
            yield self._version
            if wrote := self._db.total_changes > changes:
                self.run("UPDATE clock SET version = ?", self._version)
        self.seen = self._version if wrote else self._version - 1

    def version(self) -> int:
        return int(self.run("SELECT version FROM clock")[0][0])

    # Jobs

    def jobs(self, mentioning: str | None = None) -> list[JobRecord]:
        """Returns the records, oldest first: all, or those in which some value is that text."""
        sought = b"" if mentioning is None else encode(mentioning)
        rows = self.run("SELECT record FROM jobs WHERE instr(record, ?) ORDER BY rowid", sought)
        return [self.decode(record, JobRecord) for (record,) in rows]

    def job_keys(self, pair: str) -> list[str]:
        """Returns the keys of a language pair's jobs, oldest first."""
        rows = self.run("SELECT key FROM jobs WHERE pair = ? ORDER BY rowid", pair)
        return [key for (key,) in rows]

    def job(self, key: str) -> JobRecord | None:
        rows = self.run("SELECT record FROM jobs WHERE key = ?", key)
        return self.decode(rows[0][0], JobRecord) if rows else None

    def known_job(self, key: str) -> JobRecord:
        if not (record := self.job(key)):
            raise StoreError(
                _(
                    "A job is missing from {path}. Restore the file from a backup, or move its "
                    "folder away to start again.",
                    path=self.path,
                )
            )
        return record

    def put_job(self, record: JobRecord) -> None:
        query = """INSERT INTO jobs VALUES (?, ?, ?, ?) ON CONFLICT (key) DO UPDATE
                   SET pair = excluded.pair, record = excluded.record, version = excluded.version"""
        self.run(query, record.key, record.pair, encode(record), self._version)

    # Segments. One that has left the source keeps its row, with no position.

    def segments(self, job: str, *, departed: bool = False) -> list[StoredSegment]:
        query = """SELECT key, kind, text, start, state FROM segments
                   WHERE job = ? AND (position IS NULL) = ? ORDER BY position, key"""
        rows = self.run(query, job, departed)
        with self._explained():
            return [StoredSegment(k, kind, t, at, _decode_state(s)) for k, kind, t, at, s in rows]

    def arrange(self, job: str, rows: Iterable[tuple[int | None, Segment, State]]) -> None:
        """Stores the job's segments anew. A row has the key that it had, or None if it is new."""
        self.run("UPDATE segments SET position = NULL WHERE job = ?", job)
        self.run_each(
            "INSERT OR REPLACE INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
            (
                (key, job, s.id, s.kind.value, s.text, s.start, encode(state), state.approved)
                for key, s, state in rows
            ),
        )

    def segment(self, key: int) -> StoredSegment:
        query = "SELECT kind, text, start, state FROM segments WHERE key = ?"
        kind, text, start, state = self.run(query, key)[0]
        return StoredSegment(key, kind, text, start, self.decode(state, State))

    def states_since(self, job: str, since: int) -> list[tuple[int, State]]:
        rows = self.run(
            "SELECT key, state FROM segments WHERE version > ? AND +job = ?", since, job
        )
        return [(key, self.decode(state, State)) for key, state in rows]

    def put_states(self, states: Iterable[tuple[int, State]]) -> None:
        self.run_each(
            "UPDATE segments SET state = ?, approved = ?, version = ? WHERE key = ?",
            ((encode(state), state.approved, self._version, key) for key, state in states),
        )

    def add_revisions(self, revisions: Iterable[tuple[int, Revision]], at: float = 0) -> None:
        """Adds to segments' histories. The revisions are dated now, unless a Unix time is given."""
        self.run_each(
            "INSERT INTO revisions VALUES (?, ?, ?)",
            ((key, encode(revision), at or time()) for key, revision in revisions),
        )

    def revisions(self, key: int) -> list[tuple[Revision, float]]:
        """Returns a segment's revisions, oldest first, each with its Unix time."""
        rows = self.run("SELECT revision, at FROM revisions WHERE segment = ? ORDER BY rowid", key)
        return [(self.decode(revision, Revision), at) for revision, at in rows]

    # Memory: the approved segments of a language pair

    def has_approved(self, pair: str) -> bool:
        query = """SELECT 1 FROM segments INDEXED BY memory CROSS JOIN jobs ON jobs.key = job
                   WHERE approved AND pair = ? LIMIT 1"""
        return bool(self.run(query, pair))

    def approved_saying(self, pair: str, text: str) -> list[tuple[str, State]]:
        """Returns the last few approved segments with that text, however it is spaced."""
        query = f"""SELECT text, state FROM segments CROSS JOIN jobs ON jobs.key = job
                    WHERE approved AND {_SQUEEZED_TEXT} = ? AND pair = ?
                    ORDER BY segments.version DESC LIMIT 8"""
        rows = self.run(query, _squeezed(text), pair)
        return [(text, self.decode(state, State)) for text, state in rows]

    def approved_elsewhere(self, pair: str, job: str, most: int) -> list[tuple[str, State]]:
        """Returns the text and state of the segments that were approved last in other jobs."""
        query = """SELECT text, state FROM segments WHERE key IN (
                       SELECT segments.key FROM segments INDEXED BY memory
                       CROSS JOIN jobs ON jobs.key = job
                       WHERE approved AND pair = ? AND job != ? AND position IS NOT NULL
                       ORDER BY segments.version DESC, segments.key LIMIT ?
                   ) ORDER BY version DESC, key"""
        rows = self.run(query, pair, job, most)
        return [(text, self.decode(state, State)) for text, state in rows]

    def segments_saying(self, pair: str, text: str) -> list[tuple[str, int]]:
        """Returns the job and key of each present segment with that text, however it is spaced."""
        query = f"""SELECT job, segments.key FROM segments JOIN jobs ON jobs.key = job
                    WHERE {_SQUEEZED_TEXT} = ? AND pair = ? AND position IS NOT NULL"""
        return self.run(query, _squeezed(text), pair)

    # Entries: named values of a job, a source or a language pair. None marks a deleted one.

    def entry(self, owner: str, kind: str, name: str) -> bytes | None:
        rows = self.run(
            "SELECT value FROM entries WHERE owner = ? AND kind = ? AND name = ?", owner, kind, name
        )
        return rows[0][0] if rows else None

    def entries(self, owner: str, kind: str, shape: type[T], since: int = 0) -> dict[str, T | None]:
        query = """SELECT name, value FROM entries
                   WHERE owner = ? AND kind = ? AND version > ? ORDER BY rowid"""
        rows = self.run(query, owner, kind, since)
        return {name: self.decode(value, shape) if value else None for name, value in rows}

    def last_change(self, owner: str, kind: str) -> int:
        rows = self.run(
            "SELECT max(version) FROM entries WHERE owner = ? AND kind = ?", owner, kind
        )
        return rows[0][0] or 0

    def put_entry(self, owner: str, kind: str, name: str, value: bytes | None) -> None:
        query = "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)"
        self.run(query, owner, kind, name, value, self._version)

    # Usage

    def add_usage(self, job: str, stage: str, model: str, usage: Usage, cost: float | None) -> None:
        counts = msgspec.structs.astuple(usage)
        self.run("INSERT INTO usage VALUES (?,?,?,?,?,?,?,?)", job, stage, model, *counts, cost)

    def spending(self, job: str) -> list[Spending]:
        rows = self.run(
            """SELECT stage, model, count(*), sum(input), sum(output), sum(cache_read),
                      sum(cache_write), CASE WHEN count(dollars) = count(*) THEN sum(dollars) END
               FROM usage WHERE job = ? GROUP BY stage, model ORDER BY min(rowid)""",
            job,
        )
        return [
            Spending(stage, model, requests, Usage(*tokens), dollars)
            for stage, model, requests, *tokens, dollars in rows
        ]


def _squeezed(text: str) -> str:
    return text.replace("\n", "").replace(" ", "")
