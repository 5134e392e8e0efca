"""Unpacks a pack's sources into a folder, and its jobs into the data folder.

All of it is first tried in memory and held against what is here, so a refusal writes nothing.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, digest, is_there, keep_copy, real, write_atomically
from diglot.core.base.messages import _
from diglot.core.config.profiles import profile_files
from diglot.core.formats import format_of, source_suffixes
from diglot.core.library.discovery import SourceFile
from diglot.core.library.identity import Identifier
from diglot.core.library.locks import Locks
from diglot.core.library.pack_file import Pack, check_plain, read_pack, reporting_damage
from diglot.core.library.placing import last_job_at, work_for_new_job
from diglot.core.store import catalog
from diglot.core.store.deliveries import Deliveries
from diglot.core.store.earlier import is_begun, replace_job
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.lineage import (
    add_to_lineage,
    glossary_mark,
    is_packed_from,
    job_mark,
    lineage,
)
from diglot.core.store.packed import PackedWork, unpack_work
from diglot.core.store.transfer import copy_job, merge_glossaries, take_glossary
from diglot.core.store.work import Work
from diglot.core.text.languages import resolve_language


class Unpacked(NamedTuple):
    jobs: list[catalog.CatalogEntry]
    notices: list[str]


class _Arrival(NamedTuple):
    incoming: StoredJob
    """It is in a scratch work, and has the path of its source."""
    source: bytes
    path: Path
    """Where the job goes: its source, or the video that this stands in for."""
    resident: StoredJob | None = None
    """The job that is there now."""

    @property
    def target_tag(self) -> str:
        return self.incoming.record.target_language

    @property
    def continues_local_job(self) -> bool:
        """Whether the job here is one that the pack's has grown out of."""
        marks = lineage(self.incoming.work, self.incoming.record.key)
        return self.resident is not None and job_mark(self.resident) in marks

    @property
    def meets_another_file(self) -> bool:
        with blame(path := self.incoming.path):
            if not is_there(path):
                return False
            return path.stat().st_size != len(self.source) or path.read_bytes() != self.source


def unpack(library: Library, file: Path, folder: Path, *, overwrite: bool = False) -> Unpacked:
    pack, locks = read_pack(file), Locks()
    folder = Path(os.path.normpath(folder.absolute()))
    with ExitStack() as held:
        works = [list(_arrivals(file, pack, packed, folder, held)) for packed in pack.works]
        _check_places(file, list(chain(*works)), folder)
        for arrival in chain(*works):
            held.enter_context(locks.holding(arrival.path, arrival.target_tag))
        works = [[_with_resident(library, each) for each in arrivals] for arrivals in works]
        every = list(chain(*works))
        if not overwrite and (conflicts := list(dict.fromkeys(_conflicts(every)))):
            advice = _(
                "Nothing was unpacked. Name another folder with -o, or replace what is here with "
                "--overwrite, which keeps a copy."
            )
            raise DiglotError("\n".join([*conflicts, advice]))
        for arrival in every:
            if not is_there(arrival.incoming.path):
                _write_source(arrival)
        unpacked = Unpacked([], [])
        for arrivals, packed in zip(works, pack.works, strict=True):
            _take_work(library, packed.title, arrivals, unpacked)
        return unpacked


def _arrivals(
    file: Path, pack: Pack, packed: PackedWork, folder: Path, held: ExitStack
) -> Iterator[_Arrival]:
    """Yields the jobs of a packed work from a work in memory, where each is first tried."""
    work = Work(file, scratch=True, format=pack.store_format)
    held.callback(work.store.close)
    with blame(file), reporting_damage():
        if missing := {job.record["profile"] for job in packed.jobs} - profile_files().keys():
            problem = _("it needs the profile {name}. Ask for that file.", name=repr(min(missing)))
            raise DiglotError(problem)
        try:
            jobs = unpack_work(packed, work, folder)
            for stored, job in zip(jobs, packed.jobs, strict=True):
                _complete(stored, pack.sources[job.path], pack.texts, folder)
        except DiglotError as error:  # Its advice is for a store, and not for a pack.
            raise ValueError from error
    for stored, job in zip(jobs, packed.jobs, strict=True):
        yield _Arrival(stored, pack.sources[job.path], _place(stored, from_video=job.from_video))


def _complete(stored: StoredJob, source: bytes, texts: Mapping[str, str], folder: Path) -> None:
    """Gives a job its content and the places of its outputs, and raises unless it then opens."""
    work, record = stored
    contents, deliveries = work.store.contents, Deliveries(work.store, record.key)
    check_plain(each.path for each in deliveries.ledger.heads() if each.path)
    with work.transaction():
        deliveries.unpack_into(folder)
        if record.fingerprint in texts:
            contents.put(texts[record.fingerprint])
        elif digest(source) == record.fingerprint:
            contents.put(source if format_of(record.suffix).is_binary else source.decode())
    tags = record.source_language, record.target_language  # They name folders.
    is_whole = digest(contents.get(record.fingerprint)) == record.fingerprint
    if not is_whole or any(resolve_language(tag).tag != tag for tag in tags):
        raise ValueError
    Job.load(work, record.key).progress.tally()
    del work.members[record.key]


def _place(incoming: StoredJob, *, from_video: bool) -> Path:
    """Returns where the job goes: to its source, or to a video that those subtitles stand for."""
    path, tag = incoming.path, incoming.target_tag
    if catalog.find(path, tag):
        return path
    siblings = map(path.with_suffix, source_suffixes())
    videos = (each for each in siblings if format_of(each).is_media and is_there(each))
    return next((video for video in videos if from_video or catalog.find(video, tag)), path)


def _with_resident(library: Library, arrival: _Arrival) -> _Arrival:
    resident = last_job_at(library, SourceFile.at(arrival.path), arrival.target_tag)
    return arrival._replace(resident=resident)


def _check_places(file: Path, arrivals: Sequence[_Arrival], folder: Path) -> None:
    places = {catalog.place_of(each.path, each.target_tag) for each in arrivals}
    if len(places) < len(arrivals):
        raise DiglotError(_("{file}: two of its jobs would have the same source.", file=file))
    for path in (arrival.incoming.path for arrival in arrivals):
        if not real(path).is_relative_to(real(folder)):
            problem = _(
                "{path} points outside the folder. Choose another folder with -o.", path=path
            )
            raise DiglotError(problem)
        nearest = next(place for place in (path, *path.parents) if is_there(place))
        if not (nearest.is_file() if nearest == path else nearest.is_dir()):
            raise DiglotError(
                _("{path} is in the way. Choose another folder with -o.", path=nearest)
            )


def _conflicts(arrivals: Sequence[_Arrival]) -> Iterator[str]:
    for arrival in arrivals:
        if arrival.meets_another_file:
            yield _("{path} exists, and differs from the pack's.", path=arrival.incoming.path)
        elif arrival.resident and is_begun(arrival.resident) and not arrival.continues_local_job:
            yield _("{path} has work here that the pack does not have.", path=arrival.path)


def _take_work(library: Library, title: str, arrivals: Sequence[_Arrival], into: Unpacked) -> None:
    home = library.work(_home(library, title, arrivals))
    works = [arrival.resident.work if arrival.resident else home for arrival in arrivals]
    pairs = (arrival.incoming.record.pair for arrival in arrivals)
    glossaries = []
    for work, pair in dict.fromkeys(zip(works, pairs, strict=True)):
        glossaries.append(ours := Glossary.load(work, pair))
        with suppress(DiglotError):  # A table with a fault is left as it is, to be mended.
            library.sync_glossary(ours)
        into.notices.extend(_meet(Glossary.load(arrivals[0].incoming.work, pair), ours))
    for arrival, work in zip(arrivals, works, strict=True):
        stored = _take_job(arrival, work)
        record, path = stored.record, arrival.incoming.path
        if arrival.meets_another_file:
            copy = keep_copy(path, stored.folder)
            into.notices.append(
                _("The old content of {path} is kept as {copy}", path=path, copy=copy)
            )
            _write_source(arrival)
        entry = catalog.CatalogEntry(
            record.key, work.folder.name, record.path, record.target_language
        )
        catalog.register(entry)
        Identifier(library).remember(stored)
        into.jobs.append(entry)
    for glossary in glossaries:
        with suppress(DiglotError):
            library.sync_glossary(glossary)


def _home(library: Library, title: str, arrivals: Sequence[_Arrival]) -> Path:
    """Returns the jobs' work. One here that merely has the same name may be another client's."""
    if resident := next(filter(None, (arrival.resident for arrival in arrivals)), None):
        return resident.work.folder
    path, record = arrivals[0].path, arrivals[0].incoming.record
    if record.joined:
        return catalog.work_folder(f"unpacked:{path}", title)
    return work_for_new_job(library, SourceFile.at(path), record.target_language)


def _meet(theirs: Glossary, ours: Glossary) -> list[str]:
    """Brings a pack's glossary in, and returns notices.

    A work that is new here gets its glossary with its first job.
    """
    if glossary_mark(ours) in lineage(theirs.work, theirs.pair):
        take_glossary(theirs, ours)
    elif ours.job_keys and glossary_mark(ours) != glossary_mark(theirs):
        with ours.work.transaction():
            merge_glossaries(theirs, ours.work)
        notice = _(
            "The glossary or the brief of {work} differs from the pack's. New terms were added, "
            "and your existing entries were kept.",
            work=ours.work.title,
        )
        return [notice]
    return []


def _write_source(arrival: _Arrival) -> None:
    with blame(path := arrival.incoming.path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, arrival.source)


def _take_job(arrival: _Arrival, work: Work) -> StoredJob:
    incoming, resident = arrival.incoming, arrival.resident
    key = catalog.place_of(arrival.path, arrival.target_tag)
    record = replace(incoming.record, key=key, path=str(arrival.path))
    if not resident:
        return copy_job(incoming, work, with_past=True, record=record)
    if is_packed_from(incoming, resident):
        with work.transaction():
            add_to_lineage(work, resident.record.key, lineage(incoming.work, incoming.record.key))
        return resident
    here = resident.record
    record = replace(record, joined=here.joined)
    if arrival.continues_local_job or here.fingerprint == record.fingerprint:
        # What this home chose for the text, and the pack could not carry, still holds.
        record = replace(
            record,
            choices=here.choices | record.choices,
            memory=here.memory,
            destination=here.destination,
            origin=here.origin,
            track=here.track,
            unmatched=tuple(dict.fromkeys([*here.unmatched, *record.unmatched])),
        )
    return replace_job(resident, incoming, record)
