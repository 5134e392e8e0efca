"""Permanently deletes jobs and every copy of their text, except in a shared memory."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from diglot.core.base.command_line import command_line
from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame
from diglot.core.base.messages import _, plural
from diglot.core.domain.records import JobRecord
from diglot.core.library.following import follow_texts
from diglot.core.library.locks import Locks, delete_lock
from diglot.core.memory.names import memory_file
from diglot.core.memory.store import MemoryStore
from diglot.core.speech.transcripts import forget_transcripts
from diglot.core.store import catalog
from diglot.core.store.catalog import is_within
from diglot.core.store.clues import Fact
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.transfer import remove_job, remove_pair


def remove(
    library: Library,
    paths: Sequence[Path],
    target_tag: str | None,
    agree: Callable[[list[JobRecord]], bool],
) -> list[str] | None:
    """Deletes the jobs on these paths. Returns notices of what stays, or None if not agreed."""
    follow_texts(library, paths, target_tag)
    with ExitStack() as held:
        locks = Locks()
        jobs = library.jobs_at(paths, target_tag, displaced=True)
        proofs = _proofs(library, paths, jobs, target_tag)
        records = [job.record for job in jobs]
        places = {(record.path, record.target_language) for record in records}
        records += (p.record for p in proofs if (p.record.path, p.target_tag) not in places)
        for path in paths:
            if not any(is_within(Path(record.path), [path]) for record in records):
                raise DiglotError(_("{path} has no job. `diglot status` lists them.", path=path))
        for job in jobs:
            held.enter_context(locks.holding(job.path, job.target_tag))
        if not agree(records):
            return None
        notices = list(_leave_pairs_in_memories(jobs))
        for proof in proofs:
            _delete(proof.work.folder)
        _erase(library, jobs)
        for path in {job.path for job in jobs}:
            if not catalog.under([path]):  # Its last language is gone.
                forget_transcripts(path)
        going_on = (job for job in jobs if (job.work.folder / job.record.pair).is_dir())
        for title in dict.fromkeys(job.work.title for job in going_on):
            notices.append(
                _("{work} has other jobs, so its glossary and its brief stay.", work=title)
            )
        return notices


def _proofs(
    library: Library, paths: Sequence[Path], jobs: Sequence[StoredJob], target_tag: str | None
) -> list[StoredJob]:
    """Returns what `check --proofread` keeps of these files, or of these jobs' texts."""
    keys = {job.record.key for job in jobs}
    texts = {(job.record.fingerprint, job.target_tag) for job in jobs}
    in_use = set(library.works.values())
    found: list[StoredJob] = []
    for folder in sorted(catalog.proofs_folder("").glob("*")):
        with suppress(DiglotError):
            work = library.work(folder)
            found += (StoredJob(work, record) for record in work.store.jobs())
        library.close_all_but(in_use)
    return [
        proof
        for proof in found
        if proof.work.folder.name in keys
        or (proof.record.fingerprint, proof.target_tag) in texts
        or (target_tag in (None, proof.target_tag) and is_within(proof.path, paths))
    ]


def _leave_pairs_in_memories(jobs: Sequence[StoredJob]) -> Iterator[str]:
    """Puts the jobs' pairs in each memory under one ID, and says how to delete them by it."""
    owners = defaultdict(list)
    for job in jobs:
        if (link := job.record.memory) and memory_file(link.name).exists():
            owners[link.name].append(link.owner)
    for name, ids in owners.items():
        with MemoryStore(name) as memory:
            count = memory.merge_owners(ids, into=ids[0])
        if count:
            yield plural(
                "{count:,} approved pair stays in the memory {name}. To delete it: `{command}`",
                "{count:,} approved pairs stay in the memory {name}. To delete them: `{command}`",
                count,
                name=name,
                command=command_line("memory delete", name, id=ids[0]),
            )


def _erase(library: Library, jobs: Sequence[StoredJob]) -> None:
    """Erases the jobs. The clues go last, so that the same command finds what a crash has left."""
    pairs = dict.fromkeys((job.work, job.record.pair) for job in jobs)
    for job in jobs:
        _delete(job.folder)
        if job.entry():
            catalog.unregister(job.path, job.target_tag)
        remove_job(job.work, job.record.key)
        for left in library.clues.subjects(Fact.LEFT_WORK, job.record.key):
            name, pair = left.split("/")
            if library.has(folder := catalog.works_folder() / name):
                pairs[library.work(folder), pair] = None
    for work, pair in pairs:
        if not work.store.job_keys(pair):  # Its glossary and brief came from jobs that are gone.
            with work.transaction():
                remove_pair(work, pair)
            _delete(work.folder / pair)
    for work in dict.fromkeys(work for work, _pair in pairs):
        if work.store.jobs():
            work.store.scrub()
        else:
            library.works.pop(work.folder).store.close()
            _delete(work.folder)
    for job in jobs:
        place = catalog.place_of(job.path, job.target_tag)
        library.clues.erase(job.work.folder.name, job.record.key, place)
        delete_lock(place)
    library.clues.scrub()


def _delete(folder: Path) -> None:
    with blame(folder), suppress(FileNotFoundError):
        shutil.rmtree(folder)
