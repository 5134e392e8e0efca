"""Jobs of one work as plain, typed values: the form in which they go to another home."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Any

from msgspec import Raw
from msgspec.json import decode, encode
from msgspec.structs import replace

from diglot.core.base.value import Value
from diglot.core.config.settings import SETTINGS
from diglot.core.domain.document import Kind, Revision
from diglot.core.domain.ledger import Ledger
from diglot.core.domain.records import JobRecord
from diglot.core.domain.state import State
from diglot.core.providers.base import Usage
from diglot.core.store import entries
from diglot.core.store.deliveries import Deliveries
from diglot.core.store.entries import EntryKind
from diglot.core.store.library import StoredJob
from diglot.core.store.migrations.format3.deliveries import OLD_KINDS, gather_deliveries
from diglot.core.store.store import Store
from diglot.core.store.work import Work

# These speak of this home's files, and of batches that only its key can collect.
_STAYING = (entries.TICKET, entries.EDITION, entries.LAST_EDITION)
_SHAPES: dict[str, Any] = {
    kind.name: kind.shape
    for kind in vars(entries).values()
    if isinstance(kind, EntryKind) and kind not in _STAYING
}
_LOCAL_CHOICES = {"memory", "semantic_model", "style"}
"""They last, but each names something in one home."""


class PackedEntry(Value, frozen=True):
    kind: str
    name: str
    value: Raw


class PackedSegment(Value, frozen=True):
    key: int
    position: int | None
    kind: Kind
    text: str
    start: int | None
    state: State
    revisions: tuple[tuple[Revision, float], ...]


class PackedJob(Value, frozen=True):
    record: JobRecord
    """Its path is relative to the pack's folder, as those of its outputs are."""
    segments: tuple[PackedSegment, ...]
    entries: tuple[PackedEntry, ...]
    usage: tuple[tuple[str, str, Usage, float | None], ...]
    from_video: bool = False
    """Its path is that of subtitles which stand in for the video."""


class PackedWork(Value, frozen=True):
    title: str
    jobs: tuple[PackedJob, ...]
    pairs: dict[str, tuple[PackedEntry, ...]]
    """Each language pair's glossary and brief."""


def portable(record: JobRecord) -> JobRecord:
    """Only what shapes the text: no provider, address, memory or place of output."""
    choices = {
        name: value
        for name, value in record.choices.items()
        if name in SETTINGS and SETTINGS[name].about.lasting and name not in _LOCAL_CHOICES
    }
    name = PurePath(str(record.style.get("name"))).name.partition(".")[0]  # It may be a file's.
    return JobRecord(
        *(record.key, record.path, record.suffix, record.source_language, record.target_language),
        *(record.profile, record.fingerprint),
        source=record.source,
        choices=choices,
        sounds_excused=record.sounds_excused,
        unmatched=tuple(replace(each, file=PurePath(each.file).name) for each in record.unmatched),
        style=record.style and {**record.style, "name": name},
        keeps_sdh=record.keeps_sdh,
        introduction=record.introduction,
        joined=bool(record.joined),
    )


def packed_job(known: StoredJob, record: JobRecord, root: Path) -> PackedJob:
    """Its commands stay behind, since they hold earlier settings and paths."""
    store, key = known.work.store, known.record.key
    query = "SELECT key, position, kind, text, start, state FROM segments WHERE job = ?"
    segments = (
        PackedSegment(
            *(at, position, Kind(kind), text, start),
            replace(store.decode(state, State), failure=""),  # It may quote a server's address.
            tuple(store.revisions(at)),
        )
        for at, position, kind, text, start, state in store.run(query, key)
    )
    usage = store.run("SELECT * FROM usage WHERE job = ? ORDER BY rowid", key)
    return PackedJob(
        portable(record),
        tuple(segments),
        tuple(_with_portable_deliveries(store, key, root)),
        tuple((row[1], row[2], Usage(*row[3:7]), row[7]) for row in usage),
    )


def packed_entries(store: Store, owner: str) -> tuple[PackedEntry, ...]:
    query = "SELECT kind, name, value FROM entries WHERE owner = ? AND value IS NOT NULL"
    rows = store.run(f"{query} ORDER BY rowid", owner)
    return tuple(PackedEntry(kind, name, Raw(data)) for kind, name, data in rows if kind in _SHAPES)


def unwrap(parcel: PackedWork, work: Work, root: Path) -> list[StoredJob]:
    """Into an empty work. Nothing in the parcel is trusted, but its paths must be plain."""
    store, jobs = work.store, []
    with work.transaction():
        for number, job in enumerate(parcel.jobs):
            path = root / job.record.path
            record = replace(portable(job.record), key=str(number), path=str(path))
            store.put_job(record)
            _put_segments(store, record.key, job.segments)
            _put_entries(store, record.key, job.entries, root)
            Deliveries(store, record.key).unpack_into(root)
            for row in job.usage:
                store.add_usage(record.key, *row)
            jobs.append(StoredJob(work, record))
        gather_deliveries(store)
        for pair in {known.record.pair for known in jobs}:
            _put_entries(store, pair, parcel.pairs.get(pair, ()), root)
    return jobs


def paths_in(parcel: PackedWork) -> Iterator[str]:
    yield from (job.record.path for job in parcel.jobs)
    for packed in (*(job.entries for job in parcel.jobs), *parcel.pairs.values()):
        for entry in packed:
            if entry.kind == entries.DELIVERIES.name:
                yield from filter(
                    None, (each.path for each in decode(entry.value, type=Ledger).heads())
                )
            elif entry.kind == "written":
                yield entry.name


def _with_portable_deliveries(store: Store, job: str, root: Path) -> Iterator[PackedEntry]:
    content = store.contents.get(store.known_job(job).fingerprint)
    yield PackedEntry("source" if isinstance(content, str) else "package", "", Raw(encode(content)))
    for entry in packed_entries(store, job):
        if entry.kind == entries.DELIVERIES.name:
            yield replace(entry, value=Raw(encode(Deliveries(store, job).for_a_pack(root))))
        else:
            yield entry


def _put_segments(store: Store, job: str, segments: Sequence[PackedSegment]) -> None:
    store.run_each(
        "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
        (
            (
                s.key,
                job,
                s.position,
                s.kind.value,
                s.text,
                s.start,
                encode(s.state),
                s.state.approved,
            )
            for s in segments
        ),
    )
    store.run_each(
        "INSERT INTO revisions VALUES (?, ?, ?)",
        ((s.key, encode(revision), at) for s in segments for revision, at in s.revisions),
    )


def _put_entries(store: Store, owner: str, packed: Sequence[PackedEntry], root: Path) -> None:
    for entry in packed:
        if entry.kind in ("source", "package"):
            store.contents.put(decode(entry.value, type=str if entry.kind == "source" else bytes))
            continue
        shape = Any if entry.kind in OLD_KINDS else _SHAPES[entry.kind]
        name = str(root / entry.name) if entry.kind == "written" else entry.name
        store.put_entry(owner, entry.kind, name, encode(decode(entry.value, type=shape)))
