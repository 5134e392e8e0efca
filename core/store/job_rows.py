"""A job's rows, outside any store. Every copy of a job is made by reading and writing these.

Stored JSON is passed on as it is, so the rows of an older format can go into a store of that
format and be migrated there.
"""

from collections.abc import Iterable

from msgspec import Raw, Struct

from diglot.core.base.value import Value
from diglot.core.providers.base import Usage
from diglot.core.store.store import Store


class EntryRow(Value, frozen=True):
    kind: str
    name: str
    value: Raw


class SegmentRow(Value, frozen=True):
    key: int
    position: int | None
    kind: str
    text: str
    start: int | None
    state: Raw
    revisions: tuple[tuple[Raw, float], ...]


class JobRows(Value, frozen=True):
    """All of a job but its record, its source and the commands that were given in it."""

    segments: tuple[SegmentRow, ...]
    entries: tuple[EntryRow, ...]
    usage: tuple[tuple[str, str, Usage, float | None], ...]


class _Approval(Struct):
    approved: bool = False


def read_rows(store: Store, job: str) -> JobRows:
    segments = []
    query = (
        "SELECT key, position, kind, text, start, state FROM segments WHERE job = ? ORDER BY key"
    )
    for key, position, kind, text, start, state in store.run(query, job):
        rows = store.run("SELECT revision, at FROM revisions WHERE segment = ? ORDER BY rowid", key)
        revisions = tuple((Raw(revision), at) for revision, at in rows)
        segments.append(SegmentRow(key, position, kind, text, start, Raw(state), revisions))
    rows = store.run("SELECT * FROM usage WHERE job = ? ORDER BY rowid", job)
    usage = tuple((stage, model, Usage(*tokens), cost) for _, stage, model, *tokens, cost in rows)
    return JobRows(tuple(segments), read_entries(store, job), usage)


def write_rows(store: Store, job: str, rows: JobRows) -> None:
    """Stores the rows for a job that has none. No other job may have the segments' keys."""
    store.run_each(
        "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
        (
            (s.key, job, s.position, s.kind, s.text, s.start, bytes(s.state), _approved(store, s))
            for s in rows.segments
        ),
    )
    store.run_each(
        "INSERT INTO revisions VALUES (?, ?, ?)",
        ((s.key, bytes(revision), at) for s in rows.segments for revision, at in s.revisions),
    )
    write_entries(store, job, rows.entries)
    for row in rows.usage:
        store.add_usage(job, *row)


def read_entries(store: Store, owner: str) -> tuple[EntryRow, ...]:
    query = "SELECT kind, name, value FROM entries WHERE owner = ? AND value IS NOT NULL"
    rows = store.run(f"{query} ORDER BY rowid", owner)
    return tuple(EntryRow(kind, name, Raw(value)) for kind, name, value in rows)


def write_entries(store: Store, owner: str, rows: Iterable[EntryRow]) -> None:
    for row in rows:
        store.put_entry(owner, row.kind, row.name, bytes(row.value))


def _approved(store: Store, segment: SegmentRow) -> bool:
    return store.decode(bytes(segment.state), _Approval).approved
