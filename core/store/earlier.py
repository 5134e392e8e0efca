"""The jobs that a restart or a pack has replaced.

Each is a small work of its own in the job's folder. So it moves and goes with the job, and nothing
in it is taken for a precedent.
"""

import os
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.domain.records import JobRecord
from diglot.core.domain.state import State
from diglot.core.store import entries
from diglot.core.store.deliveries import Deliveries
from diglot.core.store.entering import enter_job
from diglot.core.store.entries import Entries
from diglot.core.store.job import Job
from diglot.core.store.library import StoredJob
from diglot.core.store.reconcile import successors
from diglot.core.store.sharing import withdraw_all
from diglot.core.store.store import DATABASE, Store
from diglot.core.store.tickets import has_batch_out
from diglot.core.store.transfer import copy_job, forget_past, remove_job
from diglot.core.store.work import Work


class EarlierJob(NamedTuple):
    number: int
    folder: Path
    put_aside_at: float
    states: list[State]


def earlier_jobs(stored: StoredJob) -> list[EarlierJob]:
    """Returns the jobs that were put aside for this one, oldest first."""
    found = []
    for number in _numbers(stored):
        folder = _shelf(stored) / str(number)
        at = (folder / DATABASE).stat().st_mtime
        with closing(Store(folder)) as store:
            for record in store.jobs():  # None, if the copying was cut short.
                states = [row.state for row in store.segments(record.key)]
                found.append(EarlierJob(number, folder, at, states))
        with suppress(OSError):
            os.utime(folder / DATABASE, (at, at))  # A migration must not change its date.
    return found


def is_begun(stored: StoredJob) -> bool:
    store, key = stored.work.store, stored.record.key
    states = (row.state for row in store.segments(key))
    has_text = any(state.revision or state.own_words or state.comments for state in states)
    return has_text or has_batch_out(stored) or bool(stored.record.unmatched)


def start_again(stored: StoredJob) -> None:
    """Puts the job aside and empties it. Segments keep their keys, so its outputs are known."""
    work, store, key = stored.work, stored.work.store, stored.record.key
    old = Job.load(work, key)
    with work.transaction():
        _put_aside(StoredJob(work, old.record))
        forget_past(work, key)
        rows = store.segments(key) + store.segments(key, departed=True)
        store.put_states((row.key, State()) for row in rows)
        for kind in (entries.TICKET, entries.RECEIVED, entries.PREVIOUS):
            store.run("DELETE FROM entries WHERE owner = ? AND kind = ?", key, kind.name)
        record = replace(old.record, unmatched=())
        store.put_job(replace(record, fingerprint=""))  # It is entered as a new text is.
        content = store.contents.get(record.fingerprint)
        job = enter_job(work, record, content, old.document, old.choices)
    if job.sharing:
        job.sharing.catch_up()


def replace_job(current: StoredJob, incoming: StoredJob, record: JobRecord) -> StoredJob:
    """Puts the current job aside, and the incoming one in its place with that record."""
    work, key = current.work, current.record.key
    deliveries = Deliveries(work.store, key)
    with work.transaction():
        _put_aside(current)
        old_rows, delivered = work.store.segments(key), deliveries.ledger
        timeline = Entries(work.store, current.record.source, entries.TIMELINE)
        ours = timeline.get()
        remove_job(work, key)
        record = replace(record, key=key, output=current.record.output, output_is_current=False)
        arrived = copy_job(incoming, work, with_past=True, record=record)
        if ours and record.source == current.record.source:
            # The source keeps its later shift, even if this was its only job.
            timeline.put(max(timeline.get() or ours, ours, key=lambda each: each.revision))
        deliveries.inherit(delivered, successors(old_rows, work.store.segments(key)))
    if (link := current.record.memory) and link != record.memory:
        withdraw_all([link])
    return arrived


def _put_aside(stored: StoredJob) -> None:
    if is_begun(stored) and not stored.work.store.is_scratch:
        aside = Work(_shelf(stored) / str(max(_numbers(stored), default=0) + 1))
        with closing(aside.store):
            copy_job(stored, aside, with_past=True)


def _numbers(stored: StoredJob) -> list[int]:
    names = (file.parent.name for file in _shelf(stored).glob(f"*/{DATABASE}"))
    return sorted(int(name) for name in names if name.isdecimal())


def _shelf(stored: StoredJob) -> Path:
    return stored.folder / "earlier"
