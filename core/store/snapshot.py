"""A job at one moment, which is safe to read in another thread."""

from collections.abc import Collection, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from diglot.core.domain.document import Segment
from diglot.core.domain.records import JobRecord
from diglot.core.domain.state import Allowance, State
from diglot.core.store.catalog import CatalogEntry
from diglot.core.store.entries import ALLOWANCES, TERM, Entries
from diglot.core.store.store import Spending, StoredSegment
from diglot.core.store.work import Work

if TYPE_CHECKING:
    from diglot.core.store.job import Job


class Snapshot(NamedTuple):
    record: JobRecord
    folder: Path
    segments: Sequence[Segment | StoredSegment]
    states: Sequence[State]
    allowed: Collection[Allowance]
    spending: Sequence[Spending]

    @classmethod
    def of(cls, job: "Job") -> "Snapshot":
        segments, allowed = job.document.segments, job.glossary.allowed
        return cls(job.record, job.folder, segments, job.states, allowed, job.account.spending)

    @classmethod
    def load(cls, entry: CatalogEntry) -> "Snapshot":
        """Reads the job from the store, and parses its source only if a check has yet to run."""
        work = Work(entry.work_folder)
        with closing(work.store) as store:
            record, rows = store.known_job(entry.key), store.segments(entry.key)
            current = record.terms_checked >= Entries(store, record.pair, TERM).last_change()
            if current and all(row.state.checked for row in rows):
                return cls(
                    record,
                    entry.folder,
                    rows,
                    [row.state for row in rows],
                    Entries(store, record.pair, ALLOWANCES).get() or (),
                    store.spending(entry.key),
                )
            from diglot.core.store.job import Job  # Loads the checks.

            return cls.of(Job.load(work, entry.key))
