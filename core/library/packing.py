"""Puts jobs, with their sources, glossaries and briefs, into one file."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, is_there, real
from diglot.core.base.home import config_folder
from diglot.core.base.messages import _, plural
from diglot.core.config.choices import Choices
from diglot.core.config.profiles import profile_files
from diglot.core.formats import format_of
from diglot.core.library.following import follow_texts
from diglot.core.library.pack_file import Pack, write_pack
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import stored_source
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.lineage import glossary_mark, job_mark, note_packed
from diglot.core.store.packed import PackedJob, PackedWork, packed_entries, packed_job
from diglot.core.store.tickets import has_batch_out
from diglot.core.store.work import Work


class Packed(NamedTuple):
    jobs: int
    notices: list[str]


def pack(library: Library, path: Path, file: Path, target_tag: str | None = None) -> Packed:
    """The jobs on that file or in that folder. They may be open in another process."""
    follow_texts(library, [path], target_tag)
    by_work: dict[Work, list[StoredJob]] = {}
    for known in library.jobs_at([path], target_tag):
        by_work.setdefault(known.work, []).append(known)
    if not by_work:
        raise DiglotError(_("{path} has no job. `diglot status` lists them.", path=path))
    every = [known for jobs in by_work.values() for known in jobs]
    root = _root(path, every)
    sources: dict[str, bytes] = {}
    parcels = [_parcel(library, work, jobs, root, sources) for work, jobs in by_work.items()]
    write_pack(file, Pack(parcels, sources))
    notices = [notice for known in every for notice in _left_out(known)]
    if others := sum(len(work.store.jobs()) for work in by_work) - len(every):
        notice = plural(
            "The work has {count} more job, which is not in the pack.",
            "The work has {count} more jobs, which are not in the pack.",
            others,
        )
        notices.append(notice)
    return Packed(len(every), list(dict.fromkeys(notices)))


def _root(path: Path, jobs: Sequence[StoredJob]) -> Path:
    """The folder that the pack's paths start from."""
    folders = [real(known.path.parent) for known in jobs]
    is_folder = all(folder.is_relative_to(real(path)) for folder in folders)
    return real(path) if is_folder else Path(os.path.commonpath(folders))


def _parcel(
    library: Library, work: Work, jobs: Sequence[StoredJob], root: Path, sources: dict[str, bytes]
) -> PackedWork:
    glossaries = [Glossary.load(work, pair) for pair in {known.record.pair for known in jobs}]
    for glossary in glossaries:
        library.sync_glossary(glossary)
    with work.transaction():
        for glossary in glossaries:
            note_packed(work, glossary.pair, glossary_mark(glossary))
        current = [StoredJob(work, work.store.known_job(known.record.key)) for known in jobs]
        return PackedWork(
            work.title,
            tuple(_job(known, root, sources) for known in current),
            {glossary.pair: packed_entries(work.store, glossary.pair) for glossary in glossaries},
        )


def _job(known: StoredJob, root: Path, sources: dict[str, bytes]) -> PackedJob:
    """Adds its source to the others. A video's is its subtitles alone."""
    record, place = known.record, real(known.path.parent) / known.path.name
    # What config.yaml adds here must hold there too, or the text would be read otherwise.
    chosen = {c.name: c.value for c in Choices(record.choices).explain() if c.origin != "default"}
    chosen |= {"profile": record.profile, "keep_sdh": record.keeps_sdh}
    is_video = format_of(place).is_media
    if is_video or not is_there(place):
        content = stored_source(known.work, record.key)
        data = content.encode() if isinstance(content, str) else content
        chosen["encoding"] = "utf-8"
    else:
        with blame(place):
            data = place.read_bytes()
    name = (place.with_suffix(record.suffix) if is_video else place).relative_to(root).as_posix()
    if sources.setdefault(name, data) != data:
        raise DiglotError(_("Two texts would be packed as {name}. Pack them apart.", name=name))
    note_packed(known.work, record.key, job_mark(known))
    record = replace(record, path=name, choices=chosen)
    return replace(packed_job(known, record, root), from_video=is_video)


def _left_out(known: StoredJob) -> Iterator[str]:
    record = known.record
    if format_of(known.path).is_media:
        yield _("A video is not packed, only its subtitles.")
    if record.memory:
        yield _("The memory {name} is not packed.", name=record.memory.name)
    if (
        file := profile_files().get(record.profile)
    ) and file.parent == config_folder() / "profiles":
        yield _("Send your profile {file} too. It is not packed.", file=file)
    if has_batch_out(known):
        yield _(
            "{path} has a batch out, whose answers only this home can collect.", path=known.path
        )
