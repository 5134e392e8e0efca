"""Decides which work a job belongs in, and takes it there when its file has moved."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from time import time_ns

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import is_away
from diglot.core.library.discovery import SourceFile
from diglot.core.library.identity import Identity
from diglot.core.library.reading import size_and_time
from diglot.core.store import catalog
from diglot.core.store.clues import Fact
from diglot.core.store.glossary import Glossary
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.transfer import copy_job, free_key, release_outputs, remove_job
from diglot.core.store.work import Work


def last_job_at(library: Library, file: SourceFile, target_tag: str) -> StoredJob | None:
    """Returns the job that the path had last. Its work knows, should the catalog be lost."""
    place = catalog.place_of(file.path, target_tag)
    if place in library.vacated:
        return None
    if entry := catalog.find(file.path, target_tag):
        work = library.work(entry.work_folder)
        job = StoredJob(work, work.store.known_job(entry.key))
        return job if job.record.path == entry.path else None
    found = library.job(_work_by_path(library, file), place)
    return found if found and found.path == file.path else None


def work_for_new_job(library: Library, file: SourceFile, target_tag: str) -> Path:
    """Returns the work's folder. A text that stands alone shares none with earlier ones there."""
    if not file.stands_alone:
        return _work_by_path(library, file)
    for number in count(1):
        name = f"{file.work} {number}" if number > 1 else file.work
        folder = catalog.work_folder(name, file.work_title)
        jobs = library.work(folder).store.jobs() if library.has(folder) else []
        if all(job.target_language != target_tag for job in jobs):
            break
    return folder


@contextmanager
def arrival(
    library: Library, file: SourceFile, tag: str, identity: Identity, work_name: str | None = None
) -> Iterator[tuple[Work, str]]:
    """Yields the work and the key to store the file's job under, in a transaction of that work.

    The job's old place is given up only once it is stored in the new one.
    """
    job, place = identity.job, catalog.place_of(file.path, tag)
    if work_name:
        work = library.work(catalog.named_work_folder(work_name))
    elif job:
        work = library.work(_work_for_stored_job(library, file, job))
    else:
        if identity.displaced and _is_another_series(library, file, identity.displaced):
            _release_folder(library, file)
        work = library.work(work_for_new_job(library, file, tag))
    if identity.displaced:
        release_outputs(library.clues, identity.displaced)
    is_copied = job is not None and (identity.is_copy or job.work is not work)
    if job and is_copied:
        with suppress(DiglotError):  # A table with a fault stays where it is, to be mended.
            library.sync_glossary(Glossary.load(job.work, job.record.pair))
    with work.transaction():
        if job:
            here = copy_job(job, work, with_past=not identity.is_copy) if is_copied else job
            if catalog.place_of(job.path, tag) != place:
                release_outputs(library.clues, here)
        key = here.record.key if job else free_key(work, place)
        yield work, key
    if not library.scratch:
        catalog.register(catalog.CatalogEntry(key, work.folder.name, str(file.path), tag))
        library.vacated.discard(place)
    if job and not identity.is_copy:
        if catalog.place_of(job.path, tag) != place:
            _leave_path(library, job)
        if job.work is not work:
            _leave_work(library, job, catalog.job_folder(work.folder, key))


def _leave_path(library: Library, job: StoredJob) -> None:
    place = catalog.place_of(job.path, job.target_tag)
    library.clues.note(Fact.LEFT, place, job.record.fingerprint)
    if job.entry():
        library.vacated.add(place)
        if not library.scratch:
            catalog.unregister(job.path, job.target_tag)


def _leave_work(library: Library, job: StoredJob, new_folder: Path) -> None:
    remove_job(job.work, job.record.key)
    library.clues.forget(job.work.folder.name, job.record.key)
    library.clues.note(Fact.LEFT_WORK, f"{job.work.folder.name}/{job.record.pair}", new_folder.name)
    if not library.scratch:
        with suppress(OSError):  # There may be none. Its kept copies then stay where they are.
            new_folder.parent.mkdir(exist_ok=True)
            shutil.move(job.folder, new_folder)


def _work_for_stored_job(library: Library, file: SourceFile, job: StoredJob) -> Path:
    """Returns a job's work: its own, unless the file has moved among the episodes of another."""
    if job.record.joined or job.path == file.path or file.stands_alone:
        return job.work.folder
    folder, before = _work_by_path(library, file), SourceFile.at(job.path)
    if library.has(folder) or before.stands_alone or not is_away(before.work_place):
        return folder
    # The whole series has moved, and whatever takes its old place is another.
    _release_folder(library, before)
    library.clues.note(Fact.WORK, file.work_folder.name, job.work.folder.name)
    return job.work.folder


def _is_another_series(library: Library, file: SourceFile, displaced: StoredJob) -> bool:
    """Says whether the file replaces an episode of a series that has wholly left the folder."""
    if file.stands_alone or displaced.work.folder != _work_by_path(library, file):
        return False
    records = displaced.work.store.jobs()
    folders = {Path(record.path).parent for record in records}
    stamps = tuple(f"{size_and_time(each)} " for folder in folders for each in folder.glob("*"))
    return not any(record.stamp.startswith(stamps) for record in records)


def _release_folder(library: Library, file: SourceFile) -> None:
    """Has the episodes that come to this file's series from now on start a new work."""
    fresh = catalog.work_folder(f"{file.work} {time_ns()}", file.work_title)
    library.clues.note(Fact.WORK, file.work_folder.name, fresh.name)


def _work_by_path(library: Library, file: SourceFile) -> Path:
    folder = file.work_folder
    return folder.with_name(library.clues.recall(Fact.WORK, folder.name) or folder.name)
