"""Puts jobs, with their sources, glossaries and briefs, into one file.

A pack is made from copies in memory. Each is brought in line with its file, and then loses whatever
was cut from that, so the jobs themselves stay whole and may be open in another process.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, digest, real
from diglot.core.base.home import config_folder
from diglot.core.base.messages import _, plural
from diglot.core.config.choices import Choices
from diglot.core.config.profiles import profile_files
from diglot.core.formats import format_of
from diglot.core.library.following import follow_texts
from diglot.core.library.identity import Identifier
from diglot.core.library.pack_file import Pack, write_pack
from diglot.core.library.reading import ReadOptions, SourceText
from diglot.core.store.entering import enter_job
from diglot.core.store.glossary import Glossary
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.lineage import glossary_mark, job_mark, note_packed
from diglot.core.store.packed import PackedJob, PackedWork, packed_job, shared_entries
from diglot.core.store.redaction import redact_glossary, redact_job
from diglot.core.store.tickets import has_batch_out
from diglot.core.store.work import Work


class PackResult(NamedTuple):
    jobs: int
    notices: list[str]


def pack(library: Library, path: Path, file: Path, target_tag: str | None = None) -> PackResult:
    """Packs the jobs on that file or in that folder."""
    follow_texts(library, [path], target_tag)
    by_work: dict[Work, list[StoredJob]] = {}
    for job in (jobs := library.jobs_at([path], target_tag)):
        by_work.setdefault(job.work, []).append(job)
    if not jobs:
        raise DiglotError(_("{path} has no job. `diglot status` lists them.", path=path))
    packer = _Packer(library, _root(path, jobs))
    for work, own_jobs in by_work.items():
        packer.add(work, own_jobs)
    if not (count := sum(len(work.jobs) for work in packer.pack.works)):
        raise DiglotError("\n".join(packer.notices))
    write_pack(file, packer.pack)
    if others := sum(len(work.store.jobs()) for work in by_work) - count:
        notice = plural(
            "The work has {count} more job, which is not in the pack.",
            "The work has {count} more jobs, which are not in the pack.",
            others,
        )
        packer.notices.append(notice)
    return PackResult(count, list(dict.fromkeys(packer.notices)))


def _root(path: Path, jobs: Sequence[StoredJob]) -> Path:
    """Returns the folder that the pack's paths start from."""
    folders = [job.path.parent for job in jobs]
    named = Path(os.path.normpath(path.absolute()))
    if all(folder.is_relative_to(named) for folder in folders):
        return named
    folders = [real(folder) for folder in folders]
    is_folder = all(folder.is_relative_to(real(path)) for folder in folders)
    return real(path) if is_folder else Path(os.path.commonpath(folders))


class _Packer:
    def __init__(self, library: Library, root: Path) -> None:
        self._library, self._root = library, root
        self.pack = Pack([], {}, {})
        self.notices: list[str] = []

    def add(self, work: Work, jobs: Sequence[StoredJob]) -> None:
        pairs = list(dict.fromkeys(job.record.pair for job in jobs))
        for pair in pairs:
            self._library.sync_glossary(Glossary.load(work, pair))
        with Library(self._library.sync_glossary, scratch=True) as copies:
            copy, identifier = copies.work(work.folder), Identifier(copies)
            texts = []
            for job in (StoredJob(copy, copy.store.known_job(job.record.key)) for job in jobs):
                if text := self._present_text(identifier, job):
                    texts.append((job, text))
            if not texts:
                return
            with copy.transaction(), work.transaction():
                redacted = [self._redacted(job, text, work) for job, text in texts]
                for pair in pairs:
                    self._redact_glossary(Glossary.load(copy, pair), work)
                packed = tuple(map(self._packed, redacted, (text for _job, text in texts)))
                self.pack.works.append(PackedWork(work.title, packed, shared_entries(redacted)))

    def _present_text(self, identifier: Identifier, job: StoredJob) -> SourceText | None:
        identity = identifier.identify(job.path, job.target_tag, ReadOptions(Choices()), job)
        if identity.job == job:
            return identity.text
        self.notices.append(
            _("{path} now contains a different text, so it is not packed.", path=job.path)
        )
        return None

    def _redacted(self, job: StoredJob, text: SourceText, original: Work) -> StoredJob:
        work, key = job.work, job.record.key
        marks = [job_mark(job)]
        if text.fingerprint != job.record.fingerprint:
            record = replace(job.record, fingerprint=text.fingerprint)
            with work.transaction():
                entered = enter_job(work, record, text.loaded.text, text.document, text.choices)
                entered.save(work.store.version())
                del work.members[key]
            marks.append(job_mark(job))
        if ids := redact_job(job):
            notice = _(
                "{path}: words were cut from the source of these lines after you translated them, "
                "and your translations are packed as they are: {ids}",
                path=job.path,
                ids=", ".join(map(str, ids)),
            )
            self.notices.append(notice)
        note_packed([original, work], key, *marks, packed=job_mark(job))
        self.notices += _left_out(job)
        return StoredJob(work, work.store.known_job(key))

    def _redact_glossary(self, glossary: Glossary, original: Work) -> None:
        mark = glossary_mark(glossary)
        if redact_glossary(glossary):
            self.notices.append(
                _("What the model wrote in the brief about an earlier text is not packed.")
            )
        note_packed([original, glossary.work], glossary.pair, mark, packed=glossary_mark(glossary))

    def _packed(self, job: StoredJob, text: SourceText) -> PackedJob:
        """Adds the job's source to the pack too. A video's is its subtitles alone."""
        record, place, content = job.record, job.path, text.loaded.text
        # What config.yaml adds here must hold there too, or the text would be read otherwise.
        explained = Choices(record.choices).explain()
        chosen = {choice.name: choice.value for choice in explained if choice.origin != "default"}
        chosen |= {"profile": record.profile, "keep_sdh": record.keeps_sdh}
        is_video = format_of(place).is_media
        if is_video or not text.stamp:
            data = content.encode() if isinstance(content, str) else content
            chosen["encoding"] = "utf-8"
        else:
            with blame(place):
                data = place.read_bytes()
        if not place.is_relative_to(self._root):
            place = real(place.parent) / place.name
        if is_video:
            place = place.with_suffix(record.suffix)
        name = place.relative_to(self._root).as_posix()
        if self.pack.sources.setdefault(name, data) != data:
            raise DiglotError(
                _("Two texts would be packed as {name}. Pack them separately.", name=name)
            )
        if digest(data) != record.fingerprint:
            if not isinstance(content, str):
                raise DiglotError(_("{path} changed while it was packed. Try again.", path=place))
            self.pack.texts[record.fingerprint] = content
        renamed = job._replace(record=replace(record, path=name, choices=chosen))
        return packed_job(renamed, real(self._root), from_video=is_video)


def _left_out(job: StoredJob) -> Iterator[str]:
    record = job.record
    if format_of(job.path).is_media:
        yield _("A video or a recording is not packed, only its subtitles.")
    if record.memory:
        yield _("The memory {name} is not packed.", name=record.memory.name)
    profile = profile_files().get(record.profile)
    if profile and profile.parent == config_folder() / "profiles":
        yield _("Send your profile {file} too. It is not packed.", file=profile)
    if has_batch_out(job):
        yield _(
            "{path} is waiting for a batch. Run it again to collect the answers, then pack it.",
            path=job.path,
        )
