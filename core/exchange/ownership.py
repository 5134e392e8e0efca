"""Tells whose file is at an output's path. Outputs get moved, so the content decides."""

import asyncio
from contextlib import closing
from pathlib import Path

from diglot.core.exchange.incoming import Incoming
from diglot.core.store.clues import Clues, Fact
from diglot.core.store.deliveries import Deliveries
from diglot.core.store.job import Job, stored_source


def is_replaceable(job: Job, digest: str) -> bool:
    """Tells whether a file with this digest holds nothing that is not in some job's store."""
    if digest in job.deliveries.replaceable():
        return True
    with closing(Clues()) as clues:
        return clues.recall(Fact.SPARE, digest) is not None


async def edits_at(job: Job, path: Path) -> Incoming | None:
    """Matches the file at this path to the job's outputs. Returns None if it is none of them."""
    from diglot.core.exchange.returns import read_edited

    deliveries = job.deliveries.ledger.deliveries()
    source = stored_source(job.work, job.record.key)
    store = job.work.store
    others = [
        delivery
        for key in store.job_keys(job.record.pair)
        if key != job.record.key
        for delivery in Deliveries(store, key).ledger.deliveries()
    ]
    return await asyncio.to_thread(read_edited, job, path, deliveries, source, others)


def left_behind(job: Job) -> list[Path]:
    """Returns where the job wrote before its source moved, and no other job has written since."""
    latest = {each.path: each for each in job.deliveries.ledger.heads() if each.path}
    if not (places := [Path(path) for path, delivery in latest.items() if delivery.moved]):
        return []
    with closing(Clues()) as clues:
        return [path for path in places if clues.writer_of(path) in (None, job.record.key)]


def note_output(job: Job, path: Path) -> None:
    with closing(Clues()) as clues:
        clues.note_output(path, job.record.key)


def release(digest: str) -> None:
    """Lets any job replace a file with this digest."""
    with closing(Clues()) as clues:
        clues.note(Fact.SPARE, digest)
