"""The works in diglot's home, each opened once and when it is first needed."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.files import real
from diglot.core.domain.records import JobRecord
from diglot.core.store import catalog
from diglot.core.store.clues import Clues
from diglot.core.store.work import Work


def is_within(path: Path, places: Iterable[Path]) -> bool:
    """Whether it is one of them or lies in one, once links are followed."""
    return any(real(path).is_relative_to(real(place)) for place in places)


class StoredJob(NamedTuple):
    """A stored job."""

    work: Work
    record: JobRecord

    @property
    def path(self) -> Path:
        return Path(self.record.path)

    @property
    def folder(self) -> Path:
        return catalog.job_folder(self.work.folder, self.record.key)

    def entry(self) -> catalog.Entry | None:
        """None if its path has gone to another job."""
        found = catalog.find(self.path, self.record.target_language)
        is_own = found and (found.work, found.key) == (self.work.folder.name, self.record.key)
        return found if is_own else None


class Library:
    def __init__(self, *, scratch: bool = False) -> None:
        self.scratch = scratch
        """Everything is a copy in memory, and nothing is stored."""
        self.works: dict[Path, Work] = {}
        self.vacated: set[str] = set()
        """The places that jobs have left, which a scratch library cannot tell the catalog."""

    @cached_property
    def clues(self) -> Clues:
        return Clues(scratch=self.scratch)

    def has(self, folder: Path) -> bool:
        return folder in self.works or folder.is_dir()

    def work(self, folder: Path) -> Work:
        if folder not in self.works:
            self.works[folder] = Work(folder, scratch=self.scratch)
        return self.works[folder]

    def job(self, folder: Path, key: str) -> StoredJob | None:
        record = self.work(folder).store.job(key) if self.has(folder) else None
        return StoredJob(self.work(folder), record) if record else None

    def jobs_at(
        self, paths: Sequence[Path], target_tag: str | None, *, displaced: bool = False
    ) -> list[StoredJob]:
        """On these files and in these folders. `displaced` adds those of earlier texts there."""
        names = [(entry.work, entry.key) for entry in catalog.under(paths, target_tag)]
        for lead in self.clues.leads() if displaced else ():
            if is_within(Path(lead.path), paths):
                names.append((lead.work, lead.key))
        found = (self.job(catalog.works_folder() / work, key) for work, key in dict.fromkeys(names))
        return [
            known
            for known in filter(None, found)
            if target_tag in (None, known.record.target_language) and is_within(known.path, paths)
        ]

    def close_all_but(self, in_use: Container[Work]) -> None:
        for work in [work for work in self.works.values() if work not in in_use]:
            del self.works[work.folder]
            work.members.clear()
            work.store.close()

    def close(self) -> None:
        for work in self.works.values():
            work.store.close()
        if "clues" in vars(self):
            self.clues.close()
