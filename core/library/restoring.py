"""Brings back a job that a restart or a pack has replaced."""

import shutil
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame
from diglot.core.base.messages import _
from diglot.core.library.following import follow_texts
from diglot.core.library.identity import Identifier
from diglot.core.library.locks import Locks
from diglot.core.store.earlier import EarlierJob, earlier_jobs, replace_job
from diglot.core.store.job import Job
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.work import Work


def restorable(library: Library, path: Path, target_tag: str | None) -> list[StoredJob]:
    follow_texts(library, [path], target_tag)
    jobs = [stored for stored in library.jobs_at([path], target_tag) if earlier_jobs(stored)]
    if not jobs:
        raise DiglotError(_("{path} has no earlier job to bring back.", path=path))
    return jobs


def restore(library: Library, stored: StoredJob, number: int | None = None) -> None:
    """Brings back the latest earlier job, or the numbered one, and puts the present one aside."""
    with Locks().holding(stored.path, stored.record.target_language):
        present = stored.work.store.known_job(stored.record.key)
        earlier = _chosen(stored, number)
        aside = Work(earlier.folder)
        with closing(aside.store):
            (old,) = aside.store.jobs()
            # Another text that stood here may be another client's.
            is_same_text = old.memory == present.memory or old.fingerprint == present.fingerprint
            record = replace(
                old,
                path=present.path,
                joined=present.joined,
                memory=present.memory if is_same_text else None,
                destination=present.destination,
            )
            stored = replace_job(StoredJob(stored.work, present), StoredJob(aside, old), record)
        with blame(earlier.folder):
            shutil.rmtree(earlier.folder)
        job = Job.load(stored.work, stored.record.key)
        if job.sharing:
            job.sharing.catch_up()
        Identifier(library).remember(stored)


def _chosen(stored: StoredJob, number: int | None) -> EarlierJob:
    found = [each for each in earlier_jobs(stored) if number in (None, each.number)]
    if not found:
        raise DiglotError(_("{path} has no such earlier job. --list shows them.", path=stored.path))
    return found[-1]
