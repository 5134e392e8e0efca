"""Which job a file has. A job belongs to a text, and a path is only where that was last seen."""

import heapq
import os
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import is_there
from diglot.core.config.choices import Choices
from diglot.core.domain.records import JobRecord
from diglot.core.library.reading import ReadOptions, SourceText, read_source, size_and_time
from diglot.core.store import catalog
from diglot.core.store.clues import Fact, Lead
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.reconcile import as_segments
from diglot.core.text.wording import wording

_SAME_TEXT = 0.5
"""Two texts that share more of their lines than this are versions of one."""
_SAME_PLACE = 0.3
"""At its old path, a text is still the same with this share of lines that are much alike."""
_ALIKE = 80
_TOO_SHORT_TO_TELL = 3
_SAMPLED_LINES = 8
_AS_IT_WAS = ReadOptions(Choices(), as_before=True)


class Identity(NamedTuple):
    reading: SourceText
    known: StoredJob | None
    """None for a new text."""
    is_copy: bool = False
    """That job goes on with another file, so this one starts from a copy of it."""


class Identifier:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._files_by_size = cache(_files_by_size)

    def identify(
        self, path: Path, target: str, wishes: ReadOptions, resident: StoredJob | None
    ) -> Identity:
        """`resident` is the job that the path had last. The strongest evidence comes first."""
        if renamed := self._renamed(path, target, wishes, resident):
            return renamed
        reading = read_source(path, wishes, resident)
        if resident and _is_plainly_its_own(resident, reading):
            return Identity(reading, resident)
        twins = self._library.clues.follow(_text_clues(reading.fingerprint, path), target)
        if entry := catalog.find_by_text(reading.fingerprint, target):
            twins.append(Lead(entry.work, entry.key, entry.path, ""))
        similar = self._library.clues.follow(_line_clues(_texts(reading)), target)
        for known in self._moved(dict.fromkeys(twins + similar), resident):
            if self._share_left(known) <= _SAME_TEXT:
                with suppress(DiglotError):
                    as_known = read_source(path, wishes, known)
                    if _share(known, as_known) > _SAME_TEXT:
                        return Identity(as_known, known)
        if resident and self._was_rewritten(resident, reading):
            return Identity(reading, resident)
        if original := self._original(catalog.place_of(path, target), reading, twins):
            return Identity(read_source(path, wishes, original), original, is_copy=True)
        return Identity(reading, None)

    def remember(self, known: StoredJob, texts: Sequence[str], *, in_place: bool) -> None:
        """Leave the clues by which the job's text will be known anywhere."""
        record, file = known.record, _file(known.path) if in_place else ""
        clues = [*_text_clues(record.fingerprint, known.path), *_line_clues(texts), _stamp(record)]
        lead = Lead(known.work.folder.name, record.key, record.path, file)
        self._library.clues.leave(lead, record.target_language, filter(None, clues))

    def is_nearby(self, known: StoredJob) -> bool:
        """Whether the job's very text stands under another name in its folder."""
        size = known.record.stamp.partition(" ")[0]
        for path in self._files_by_size(known.path.parent).get(size, ()):
            with suppress(DiglotError):
                if read_source(path, _AS_IT_WAS, known).fingerprint == known.record.fingerprint:
                    return True
        return False

    def _renamed(
        self, path: Path, target: str, wishes: ReadOptions, resident: StoredJob | None
    ) -> Identity | None:
        """By size and time, which are known before the file's encoding or track is."""
        leads = self._library.clues.follow([size_and_time(path)], target)
        for known in self._moved(leads, resident):
            if resident and resident.record.fingerprint == known.record.fingerprint:
                continue
            # A version that is put aside under a new name leaves the work to its successor.
            left_behind = self._share_left(known)
            if left_behind < 1 if resident else left_behind <= _SAME_TEXT:
                with suppress(DiglotError):
                    reading = read_source(path, wishes, known)
                    if reading.fingerprint == known.record.fingerprint:
                        return Identity(reading, known)
        return None

    def _original(self, place: str, reading: SourceText, twins: Iterable[Lead]) -> StoredJob | None:
        """The job that left this path for a copy of its file, as when a disk was away."""
        left = self._library.clues.recall(Fact.LEFT, place)
        jobs = filter(None, map(self._job, twins if left == reading.fingerprint else ()))
        return next((known for known in jobs if known.record.fingerprint == left), None)

    def _moved(self, leads: Iterable[Lead], resident: StoredJob | None) -> Iterator[StoredJob]:
        """The other jobs whose files are not as they were."""
        for lead in leads:
            is_untouched = lead.file and lead.file == _file(Path(lead.path))
            if not is_untouched and (known := self._job(lead)) and known != resident:
                yield known

    def _job(self, lead: Lead) -> StoredJob | None:
        with suppress(DiglotError):  # A damaged work must not keep other files from opening.
            return self._library.job(catalog.works_folder() / lead.work, lead.key)
        return None

    def _share_left(self, known: StoredJob) -> float:
        """How much of the job's text is still at the job's path."""
        if is_there(known.path) and known.entry():
            with suppress(DiglotError):
                return _share(known, read_source(known.path, _AS_IT_WAS, known))
        return 0

    def _was_rewritten(self, resident: StoredJob, reading: SourceText) -> bool:
        """As against replaced by another text."""
        from rapidfuzz import fuzz

        from diglot.core.store.carryover import carry_over

        entry = resident.entry()
        if (entry and entry.archived) or self.is_nearby(resident):
            return False
        old = as_segments(resident.work.store.segments(resident.record.key))
        new = reading.document.segments
        if len(old) <= _TOO_SHORT_TO_TELL:
            return True
        found = carry_over(old, new)
        pairs = ((new[id - 1].text, old[was - 1].text) for id, was in found.changed.items())
        alike = len(found.same) + sum(fuzz.ratio(*pair) >= _ALIKE for pair in pairs)
        return alike >= _SAME_PLACE * min(len(old), len(new))


def _is_plainly_its_own(resident: StoredJob, reading: SourceText) -> bool:
    record = resident.record
    same_file = reading.stamp.startswith(f"{_stamp(record)} ")
    read_otherwise = (reading.loaded.origin, reading.profile) != (record.origin, record.profile)
    read_otherwise |= reading.choices.named.get("encoding") != record.choices.get("encoding")
    return (same_file and read_otherwise) or _share(resident, reading) > _SAME_TEXT


def _share(known: StoredJob, reading: SourceText) -> float:
    """Of their lines, how many the job's text and this one have in common."""
    if reading.fingerprint == known.record.fingerprint:
        return 1
    old = Counter(wording(row.text) for row in known.work.store.segments(known.record.key))
    new = Counter(map(wording, _texts(reading)))
    return (old & new).total() / max(old.total(), new.total())


def _texts(reading: SourceText) -> list[str]:
    return [segment.text for segment in reading.document.segments]


def _text_clues(fingerprint: str, path: Path) -> list[str]:
    """Of several copies of one text, the one with the same name is the likeliest."""
    return [fingerprint, f"{fingerprint} {path.name}", f"{fingerprint} {path.parent}"]


def _line_clues(texts: Collection[str]) -> list[str]:
    """Two versions of a text mostly agree on which of their lines have the lowest hashes."""
    hashes = {zlib.crc32(text.encode(errors="replace")) for text in texts}
    return [f"line {number}" for number in heapq.nsmallest(_SAMPLED_LINES, hashes)]


def _stamp(record: JobRecord) -> str:
    return " ".join(record.stamp.split()[:2])


def _file(path: Path) -> str:
    with suppress(OSError):
        status = path.stat()
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
    return ""


def _files_by_size(folder: Path) -> dict[str, list[Path]]:
    found = defaultdict(list)
    with suppress(OSError), os.scandir(folder) as files:
        for file in files:
            with suppress(OSError):
                found[str(file.stat().st_size)].append(Path(file.path))
    return found
