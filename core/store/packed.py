"""Some jobs of one work as plain values: the form in which a pack holds them."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import Any

from msgspec import to_builtins
from msgspec.json import encode
from msgspec.structs import replace

from diglot.core.base.value import Value
from diglot.core.config.settings import SETTINGS
from diglot.core.domain.document import Revision
from diglot.core.domain.records import JobRecord, language_pair
from diglot.core.store import entries
from diglot.core.store.deliveries import Deliveries
from diglot.core.store.entries import Entries, EntryKind
from diglot.core.store.job_rows import (
    EntryRow,
    JobRows,
    read_entries,
    read_rows,
    write_entries,
    write_rows,
)
from diglot.core.store.library import StoredJob
from diglot.core.store.work import Work

# These speak of this home's files, and of batches that only its key can collect.
_STAYING = {entries.TICKET.name, entries.EDITION.name, entries.LAST_EDITION.name}
_SHAPES: dict[str, Any] = {
    kind.name: kind.shape
    for kind in vars(entries).values()
    if isinstance(kind, EntryKind) and kind.name not in _STAYING
}
_LOCAL_CHOICES = {"memory", "semantic_model", "style"}
"""These settings last, but each names something in one home."""


class PackedJob(JobRows, frozen=True):
    record: dict[str, Any]
    """Its path is relative to the pack's folder, as those of its outputs are."""
    from_video: bool = False
    """Its path is that of subtitles which stand in for the video."""

    @property
    def path(self) -> str:
        return str(self.record["path"])


class PackedWork(Value, frozen=True):
    title: str
    jobs: tuple[PackedJob, ...]
    pairs: dict[str, tuple[EntryRow, ...]]
    """The entries that the jobs share, by language pair or by source."""


def packed_job(job: StoredJob, root: Path, *, from_video: bool) -> PackedJob:
    """Returns a job of a scratch work, packed. Its commands stay, since they hold earlier text."""
    store, key = job.work.store, job.record.key
    Entries(store, key, entries.DELIVERIES).put(Deliveries(store, key).for_a_pack(root))
    rows = read_rows(store, key)
    record = to_builtins(_portable(job.record))
    return PackedJob(rows.segments, _travelling(rows.entries), rows.usage, record, from_video)


def shared_entries(jobs: Sequence[StoredJob]) -> dict[str, tuple[EntryRow, ...]]:
    return {
        owner: _travelling(read_entries(job.work.store, owner))
        for job in jobs
        for owner in (job.record.pair, job.record.source)
    }


def unpack_work(packed: PackedWork, work: Work, root: Path) -> list[StoredJob]:
    """Fills an empty scratch work of the pack's format, and migrates it. Nothing is trusted.

    The paths of its outputs are still relative.
    """
    store = work.store
    with work.transaction():
        for number, job in enumerate(packed.jobs):
            record = job.record | {"key": str(number), "path": str(root / job.path)}
            pair = language_pair(record["source_language"], record["target_language"])
            store.run("INSERT INTO jobs VALUES (?, ?, ?, 1)", str(number), pair, encode(record))
            write_rows(store, str(number), job)
            for owner in {pair, record.get("source", "")} & packed.pairs.keys():
                write_entries(store, owner, packed.pairs[owner])
    store.upgrade()
    with work.transaction():
        for stored in store.jobs():
            store.put_job(_portable(stored))
    for kind, value in store.run("SELECT kind, value FROM entries WHERE value IS NOT NULL"):
        store.decode(value, _SHAPES[kind])
    for (revision,) in store.run("SELECT revision FROM revisions"):
        store.decode(revision, Revision)
    return [StoredJob(work, stored) for stored in store.jobs()]


def _travelling(rows: Iterable[EntryRow]) -> tuple[EntryRow, ...]:
    return tuple(row for row in rows if row.kind not in _STAYING)


def _portable(record: JobRecord) -> JobRecord:
    """Keeps only what shapes the text: no provider, address, memory or place of output."""
    choices = {
        name: value
        for name, value in record.choices.items()
        if name in SETTINGS and SETTINGS[name].about.lasting and name not in _LOCAL_CHOICES
    }
    style_name = PurePath(record.style["name"]).name.partition(".")[0]  # It may be a file's.
    return JobRecord(
        record.key,
        record.path,
        record.suffix,
        record.source_language,
        record.target_language,
        record.profile,
        record.fingerprint,
        source=record.source,
        choices=choices,
        sounds_excused=record.sounds_excused,
        unmatched=tuple(replace(each, file=PurePath(each.file).name) for each in record.unmatched),
        style=record.style | {"name": style_name},
        keeps_sdh=record.keeps_sdh,
        joined=record.joined,
        introduction=record.introduction,
        sentences=record.sentences,
        cuts=record.cuts,
        expects_proofreading=record.expects_proofreading,
    )
