"""Deletes jobs for good, with every copy of their text that the home holds."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from diglot.core.base.database import StoreError
from diglot.core.base.files import blame
from diglot.core.domain.records import JobRecord
from diglot.core.store import catalog, entries
from diglot.core.store.library import Library, StoredJob, is_within
from diglot.core.store.sharing import withdraw_all
from diglot.core.store.store import Store
from diglot.core.store.transfer import remove_job
from diglot.core.store.work import Work


def erase(library: Library, jobs: Sequence[StoredJob], proofs: Sequence[Path]) -> None:
    """The clues go last, so that the same command finds whatever a crash has left."""
    withdraw_all([known.record.memory for known in jobs if known.record.memory])
    for folder in (*proofs, *(known.folder for known in jobs)):
        _delete(folder)
    catalog.forget_texts({(known.work.folder.name, known.record.key) for known in jobs})
    for known in jobs:
        if known.entry():
            catalog.unregister(known.path, known.record.target_language)
        _erase_job(known)
    for work in dict.fromkeys(known.work for known in jobs):
        if work.store.jobs():
            work.store.scrub()
        else:
            library.works.pop(work.folder).store.close()
            _delete(work.folder)
    for known in jobs:
        place = catalog.place_of(known.path, known.record.target_language)
        library.clues.erase(known.work.folder.name, known.record.key, place)
    library.clues.scrub()


def proofs_of(
    paths: Sequence[Path], jobs: Sequence[StoredJob], target_tag: str | None
) -> dict[Path, JobRecord]:
    """By folder: what `check --proofread` keeps of these files, or of these jobs' texts."""
    keys = {known.record.key for known in jobs}
    texts = {(known.record.fingerprint, known.record.target_language) for known in jobs}
    return {
        folder: record
        for folder, record in _proofs()
        if folder.name in keys
        or (record.fingerprint, record.target_language) in texts
        or (target_tag in (None, record.target_language) and is_within(Path(record.path), paths))
    }


def _proofs() -> Iterator[tuple[Path, JobRecord]]:
    for folder in sorted(catalog.proofs_folder("").glob("*")):
        with suppress(StoreError), closing(Store(folder)) as store:
            yield from ((folder, record) for record in store.jobs())


def _erase_job(known: StoredJob) -> None:
    work, record = known
    with work.transaction():
        remove_job(work, record.key)
        work.store.put_entry(record.pair, entries.READING.name, record.key, None)
        if is_last := not work.store.job_keys(record.pair):
            _erase_pair(work, record.pair)
    if is_last:
        _delete(work.folder / record.pair)


def _erase_pair(work: Work, pair: str) -> None:
    """Its glossary and its brief were drawn from the jobs that are gone."""
    work.members.pop(pair, None)
    work.store.run("DELETE FROM entries WHERE owner = ?", pair)
    for logged in work.log.mentioning(pair):
        work.log.remove(logged)


def _delete(folder: Path) -> None:
    with blame(folder), suppress(FileNotFoundError):
        shutil.rmtree(folder)
