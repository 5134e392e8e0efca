"""Finds the jobs that some files have, also where the files have moved since they were opened."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import is_away, is_there, real
from diglot.core.config.choices import Choices
from diglot.core.formats import format_of
from diglot.core.library.discovery import SourceFile, discover, subtitles_beside
from diglot.core.library.identity import Identifier, Identity, is_file_unchanged
from diglot.core.library.locks import Locks
from diglot.core.library.placing import arrival, last_job_at
from diglot.core.library.reading import ReadOptions
from diglot.core.store import catalog
from diglot.core.store.library import Library, StoredJob
from diglot.core.text.languages import Language, resolve_language


def targets_by_file(
    library: Library, paths: Sequence[Path], default: Language
) -> dict[Path, set[str]]:
    """Returns the languages that the files at these paths have jobs into, by real path.

    It returns nothing if all the jobs in the home go into the default language.
    """
    indexed = {(job.work, job.key): (job, tag) for job, tag in library.clues.jobs().items()}
    tags = {tag for _job, tag in indexed.values()}
    if tags <= {default.tag}:
        return {}
    found: defaultdict[Path, set[str]] = defaultdict(set)
    away = [path for path in paths if is_away(path)]
    entries = catalog.under(paths)
    # A video or a recording with no job stands for its subtitles.
    begun, is_output = {real(Path(entry.path)) for entry in entries}, library.clues.is_output
    media = [p for p in paths if format_of(p).is_media and is_there(p) and real(p) not in begun]
    if beside := [each for path in media for each in subtitles_beside(path, is_output)]:
        entries += catalog.under(beside)
    for entry in entries:
        path, known = Path(entry.path), indexed.get((entry.work, entry.key))
        is_waiting = catalog.is_within(path, away) and not entry.archived
        if is_waiting or (known and is_file_unchanged(known[0])):
            found[real(path)].add(entry.target_language)
    identifier = Identifier(library)
    for file in discover(paths, default, None, is_output).sources:
        for tag in tags - found.get(real(file.path), set()):
            if _identity(library, identifier, file, tag):
                found[real(file.path)].add(tag)
    return found


def follow_texts(library: Library, paths: Sequence[Path], target_tag: str | None) -> None:
    """Moves the jobs whose files have come to these paths, or have left them for a name beside."""
    indexed, identifier = library.clues.jobs(), Identifier(library)
    here = [job for job in indexed if catalog.is_within(Path(job.path), paths)]
    in_place = {(job.path, indexed[job]) for job in here if is_file_unchanged(job)}
    folders = {Path(job.path).parent for job in here if (job.path, indexed[job]) not in in_place}
    beside = [file for folder in folders for file in folder.glob("*") if file.is_file()]
    places = [path for path in (*paths, *beside) if is_there(path)]
    for tag in [target_tag] if target_tag else sorted(set(indexed.values())):
        for file in discover(places, resolve_language(tag), None, library.clues.is_output).sources:
            if (str(file.path), tag) in in_place:
                continue
            identity = _identity(library, identifier, file, tag)
            if identity and identity.job and identity.job != identity.resident:
                identifier.remember(_move(library, file, identity, identity.job))
            library.close_all_but(())


def _identity(
    library: Library, identifier: Identifier, file: SourceFile, tag: str
) -> Identity | None:
    """Returns the file's identity if it has a job into that language."""
    with suppress(DiglotError):  # What cannot be read is no job's text.
        resident = last_job_at(library, file, tag)
        if resident or identifier.may_know(file.path, tag):
            identity = identifier.identify(file.path, tag, ReadOptions(Choices()), resident)
            return identity if identity.job else None
    return None


def _move(library: Library, file: SourceFile, identity: Identity, job: StoredJob) -> StoredJob:
    locks, tag = Locks(), job.target_tag
    with (
        locks.holding(file.path, tag),
        locks.holding(file.path if identity.is_copy else job.path, tag),
        arrival(library, file, tag, identity) as (work, key),
    ):
        record = replace(job.record, key=key, path=str(file.path), output_is_current=False)
        if identity.is_copy and record.memory:
            record = replace(record, memory=replace(record.memory, owner=token_hex(8)))
        work.store.put_job(record)
    return StoredJob(work, record)
