"""Which work a job belongs in, and its move there when its file has moved."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from time import time_ns

from diglot.core.base.files import is_away
from diglot.core.commands.glossary_file import GlossaryFile
from diglot.core.domain.records import JobRecord
from diglot.core.library.discovery import Source
from diglot.core.store import catalog
from diglot.core.store.clues import Fact
from diglot.core.store.glossary import Glossary
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.transfer import copy_job, free_key, release_outputs, remove_job
from diglot.core.store.work import Work


def resident_of(library: Library, source: Source, target_tag: str) -> StoredJob | None:
    """The job that the path had last. Its work knows that too, should the catalog be lost."""
    place = catalog.place_of(source.path, target_tag)
    if place in library.vacated:
        return None
    if entry := catalog.find(source.path, target_tag):
        work = library.work(entry.work_folder)
        known = StoredJob(work, work.store.known_job(entry.key))
        return known if known.record.path == entry.path else None
    found = library.job(_home(library, source), place)
    return found if found and found.path == source.path else None


def choose_work(
    library: Library,
    source: Source,
    target_tag: str,
    known: StoredJob | None,
    resident: StoredJob | None,
) -> Path:
    if (last := known or resident) and was_joined(last):
        return last.work.folder
    if known:
        return _work_for_known(library, source, known)
    return _own_work(library, source, target_tag) if source.stands_alone else _home(library, source)


@contextmanager
def arrival(
    library: Library, work: Work, record: JobRecord, known: StoredJob | None, *, is_copy: bool
) -> Iterator[str]:
    """Gives the key to enter the job under. Its old place is given up only once it is entered."""
    path, target = Path(record.path), record.target_language
    with work.transaction():
        if not known:
            key = free_key(work, record.key)
        else:
            here = known
            if is_copy or known.work is not work:
                GlossaryFile(Glossary.load(known.work, known.record.pair)).take_edits()
                here = copy_job(known, work, with_past=not is_copy)
            if catalog.place_of(known.path, target) != catalog.place_of(path, target):
                release_outputs(library.clues, here)
            key = here.record.key
        yield key
    if not library.scratch:
        catalog.register(catalog.Entry(key, work.folder.name, record.path, target))
        library.vacated.discard(catalog.place_of(path, target))
    if known and not is_copy:
        _leave(library, known, work, key, path)


def was_joined(known: StoredJob) -> bool:
    """Whether the person named its work. Release 0.1.0 did not note that."""
    if known.record.joined is None:
        return known.work.folder != _by_path(Source.at(known.path))
    return known.record.joined


def _leave(library: Library, known: StoredJob, work: Work, key: str, path: Path) -> None:
    old, target = known.record, known.record.target_language
    place = catalog.place_of(known.path, target)
    if place != catalog.place_of(path, target):
        library.clues.note(Fact.LEFT, place, old.fingerprint)
        if known.entry():
            library.vacated.add(place)
            if not library.scratch:
                catalog.unregister(known.path, target)
    if known.work is not work:
        remove_job(known.work, old.key)
        library.clues.forget(known.work.folder.name, old.key)
        if not library.scratch:
            folder = catalog.job_folder(work.folder, key)
            with suppress(OSError):  # There may be none. Its kept copies then stay where they are.
                folder.parent.mkdir(exist_ok=True)
                shutil.move(catalog.job_folder(known.work.folder, old.key), folder)


def _own_work(library: Library, source: Source, target_tag: str) -> Path:
    """A text that stands alone shares nothing with those that had its name before."""
    names = (f"{source.work} {n}" if n > 1 else source.work for n in count(1))
    return next(
        folder
        for folder in (catalog.work_folder(name, source.work_title) for name in names)
        if not library.has(folder)
        or all(job.target_language != target_tag for job in library.work(folder).store.jobs())
    )


def _work_for_known(library: Library, source: Source, known: StoredJob) -> Path:
    """It keeps its work, unless it has come among the episodes of another."""
    if known.path == source.path or source.stands_alone:
        return known.work.folder
    home, before = _home(library, source), Source.at(known.path)
    if library.has(home) or before.stands_alone or not is_away(before.work_place):
        return home
    # The whole series has moved, and whatever takes its old place is another.
    fresh = catalog.work_folder(f"{before.work} {time_ns()}", before.work_title)
    library.clues.note(Fact.WORK, _by_path(before).name, fresh.name)
    library.clues.note(Fact.WORK, _by_path(source).name, known.work.folder.name)
    return known.work.folder


def _home(library: Library, source: Source) -> Path:
    """The folder of the work that the file's path speaks for."""
    folder = _by_path(source)
    return folder.with_name(library.clues.recall(Fact.WORK, folder.name) or folder.name)


def _by_path(source: Source) -> Path:
    return catalog.work_folder(source.work, source.work_title)
