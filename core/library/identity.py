"""Decides which job a file has. A job belongs to a text, and its path is where that was last seen.

Likeness is not identity: two files from one template may be two clients'. So a job goes to another
path only with its very text, or with its very file.
"""

import heapq
import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import digest, is_there
from diglot.core.config.choices import Choices
from diglot.core.formats import format_of
from diglot.core.library.file_ids import MovedFileFinder, file_id, file_state
from diglot.core.library.reading import ReadOptions, SourceText, load, read_source, size_and_time
from diglot.core.store import catalog
from diglot.core.store.clues import Fact, IndexedJob
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.reconcile import as_segments
from diglot.core.text.wording import wording

_MOST = 0.5
"""Two texts that have more than this share in common are much alike."""
_ALIKE_SCORE = 80
_SAMPLED_LINES = 8
_FILE_CLUE = "file "


class Identity(NamedTuple):
    text: SourceText
    job: StoredJob | None
    """It is None for a new text."""
    resident: StoredJob | None
    """The job that the path had last."""
    is_copy: bool = False
    """The job goes on with another file, so this one starts from a copy of it."""

    @property
    def displaced(self) -> StoredJob | None:
        """The job whose text stood at this path before. It waits for that text to turn up."""
        return self.resident if self.resident != self.job else None


class Identifier:
    def __init__(self, library: Library) -> None:
        self._library, self._clues = library, library.clues
        self._surroundings = MovedFileFinder()
        self._remembered: set[tuple[str, str]] = set()

    def identify(
        self, path: Path, target: str, options: ReadOptions, resident: StoredJob | None
    ) -> Identity:
        """Reads the file and finds its job. `resident` is the job that the path had last."""
        if renamed := self._renamed(path, target, options, resident):
            return renamed
        text = read_source(path, options, resident)
        if resident:
            if self._goes_on_with(resident, text):
                return Identity(text, resident, resident)
            text = read_source(path, _without_job(options, resident), None)
        twins = self._clues.follow(_text_clues(text.fingerprint, path), target)
        for job in self._disturbed(twins, resident):
            if job.record.fingerprint != text.fingerprint:
                continue
            if not (self._is_at_home(job) or self._has_moved(job, unless_to=path)):
                with suppress(DiglotError):
                    return Identity(read_source(path, options, job), job, resident)
        if original := self._original(catalog.place_of(path, target), text, twins):
            return Identity(read_source(path, options, original), original, resident, is_copy=True)
        return Identity(text, None, resident)

    def resembling(self, text: SourceText, target: str) -> StoredJob | None:
        """Returns the stored job that shares most of its lines with a new text, if one does.

        Jobs that this identifier has opened do not count: they are the text's siblings.
        """
        for document in dict.fromkeys((text.document, text.document.whole)):
            text = text._replace(document=document)  # A stored job may have paragraphs.
            for indexed in self._clues.follow(_line_clues(_lines(text)), target)[:2]:
                if (indexed.work, indexed.key) not in self._remembered:
                    job = self._library.indexed_job(indexed)
                    if job and _shared_lines(job, text) > _MOST:
                        return job
        return None

    def remember(self, job: StoredJob, lines: Sequence[str] | None = None) -> None:
        """Leaves the clues by which the job's text and its file will be known anywhere."""
        record = job.record
        if lines is None:
            lines = [row.text for row in job.work.store.segments(record.key)]
        clues = [
            *_text_clues(record.fingerprint, job.path),
            *_line_clues(lines),
            *_file_clues(job.path, _size_and_time_of(job)),
        ]
        work, state = job.work.folder.name, file_state(job.path)
        self._clues.leave(IndexedJob(work, record.key, record.path, state), job.target_tag, clues)
        self._remembered.add((work, record.key))

    def may_know(self, path: Path, target: str) -> bool:
        """Says cheaply whether the file may be that of a job which was last seen elsewhere."""
        clues = _file_clues(path, size_and_time(path))
        if not format_of(path).is_media:  # A video would be read from end to end.
            clues.append(digest(load(path, Choices().settings, None).text))
        return bool(self._clues.follow(clues, target))

    def _renamed(
        self, path: Path, target: str, options: ReadOptions, resident: StoredJob | None
    ) -> Identity | None:
        """Goes by the file itself, which is known before its encoding or its track is."""
        found = self._clues.follow(_file_clues(path, size_and_time(path)), target)
        for job in self._disturbed(found, resident):
            if resident and resident.record.fingerprint == job.record.fingerprint:
                continue
            is_its_file = self._file_id_of(job) == file_id(path) != ""
            if not self._is_at_home(job, has_moved=is_its_file):
                with suppress(DiglotError):
                    text = read_source(path, options, job)
                    is_its_text = text.fingerprint == job.record.fingerprint
                    if is_its_text or (is_its_file and _is_revision(job, text)):
                        return Identity(text, job, resident)
        return None

    def _original(
        self, place: str, text: SourceText, twins: Iterable[IndexedJob]
    ) -> StoredJob | None:
        """Returns the job that left this path for a copy of its file, as when a disk was away."""
        if self._clues.recall(Fact.LEFT, place) != text.fingerprint:
            return None
        jobs = filter(None, map(self._library.indexed_job, twins))
        return next((job for job in jobs if job.record.fingerprint == text.fingerprint), None)

    def _disturbed(
        self, found: Iterable[IndexedJob], resident: StoredJob | None
    ) -> Iterator[StoredJob]:
        """Yields the other jobs whose files are not as they were."""
        for indexed in found:
            if not is_file_unchanged(indexed):
                job = self._library.indexed_job(indexed)
                if job and job != resident:
                    yield job

    def _is_at_home(self, job: StoredJob, *, has_moved: bool = False) -> bool:
        """Says whether the job's own path still holds its text, or the next version of that."""
        if is_there(job.path) and job.entry():
            with suppress(DiglotError):
                text = read_source(job.path, ReadOptions(Choices(), as_before=True), job)
                return self._goes_on_with(job, text, has_moved=has_moved)
        return False

    def _goes_on_with(self, job: StoredJob, text: SourceText, *, has_moved: bool = False) -> bool:
        """Says whether the text at the job's path is the job's, as against another in its place."""
        if text.fingerprint == job.record.fingerprint or _is_read_otherwise(job, text):
            return True
        entry = job.entry()
        if (entry and entry.archived) or not _is_revision(job, text):
            return False
        if has_moved or self._has_moved(job):
            # The job's file lives on elsewhere. It is a mere backup if this one has all of it.
            return _old_lines(job) <= Counter(map(wording, _lines(text)))
        return True

    def _has_moved(self, job: StoredJob, unless_to: Path | None = None) -> bool:
        id = self._file_id_of(job)
        if id in (file_id(job.path), unless_to and file_id(unless_to)):
            return False
        return self._surroundings.has_moved(job.path, id)

    def _file_id_of(self, job: StoredJob) -> str:
        return self._clues.clue_of(job.work.folder.name, job.record.key, _FILE_CLUE)


def is_file_unchanged(indexed: IndexedJob) -> bool:
    """Says whether the job's file is exactly as it was when the job was last opened."""
    return bool(indexed.file) and indexed.file == file_state(Path(indexed.path))


def _without_job(options: ReadOptions, resident: StoredJob) -> ReadOptions:
    """Keeps a path's remembered provider, so that a new text there is not sent to another."""
    if not options.as_before:
        return options
    remembered = Choices(resident.record.choices)
    connection = remembered.amended(dict.fromkeys(remembered.lasting().named))
    return options._replace(choices=connection.amended(options.choices.named))


def _is_read_otherwise(job: StoredJob, text: SourceText) -> bool:
    """Says whether this is the job's unchanged file, with another track, profile or encoding."""
    record = job.record
    before = record.origin, record.profile, record.choices.get("encoding")
    now = text.loaded.origin, text.profile, text.choices.named.get("encoding")
    return text.stamp.startswith(f"{_size_and_time_of(job)} ") and now != before


def _is_revision(job: StoredJob, text: SourceText) -> bool:
    """Says whether most of the shorter text stands in the other, as it is or lightly reworded."""
    if _shared_lines(job, text) > _MOST:
        return True
    from rapidfuzz import fuzz

    from diglot.core.store.carryover import carry_over

    old = as_segments(job.work.store.segments(job.record.key))
    new = text.document.segments
    found = carry_over(old, new)
    alike = [new[id - 1].text for id in found.same]
    for id, was in found.changed.items():
        if fuzz.ratio(new[id - 1].text, old[was - 1].text) >= _ALIKE_SCORE:
            alike.append(new[id - 1].text)
    shorter = min(sum(len(segment.text) for segment in segments) for segments in (old, new))
    return sum(map(len, alike)) > _MOST * shorter


def _shared_lines(job: StoredJob, text: SourceText) -> float:
    """Returns the share of the longer text's lines that the other has too."""
    old, new = _old_lines(job), Counter(map(wording, _lines(text)))
    return (old & new).total() / max(old.total(), new.total())


def _old_lines(job: StoredJob) -> Counter[str]:
    return Counter(wording(row.text) for row in job.work.store.segments(job.record.key))


def _lines(text: SourceText) -> list[str]:
    return [segment.text for segment in text.document.segments]


def _size_and_time_of(job: StoredJob) -> str:
    return " ".join(job.record.stamp.split()[:2])


def _file_clues(path: Path, size_and_time: str) -> list[str]:
    id = file_id(path)
    return list(filter(None, [size_and_time, id and _FILE_CLUE + id]))


def _text_clues(fingerprint: str, path: Path) -> list[str]:
    """Returns the clues to a text. Of several copies, the one with the same name is likeliest."""
    return [fingerprint, f"{fingerprint} {path.name}", f"{fingerprint} {path.parent}"]


def _line_clues(lines: Collection[str]) -> list[str]:
    """Returns the lines' lowest hashes, since two versions of a text share most of them."""
    hashes = {zlib.crc32(line.encode(errors="replace")) for line in lines}
    return [f"line {number}" for number in heapq.nsmallest(_SAMPLED_LINES, hashes)]
