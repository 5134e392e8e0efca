"""The works in the data folder, each opened once and when it is first needed."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from diglot.core.base.errors import DiglotError
from diglot.core.domain.records import JobRecord
from diglot.core.store import catalog
from diglot.core.store.catalog import is_within
from diglot.core.store.clues import Clues, IndexedJob
from diglot.core.store.glossary import Glossary
from diglot.core.store.work import Work


class StoredJob(NamedTuple):
    """A job as its work's store has it. Unlike a `Job`, it needs no parsing or checking."""

    work: Work
    record: JobRecord

    @property
    def path(self) -> Path:
        return Path(self.record.path)

    @property
    def target_tag(self) -> str:
        return self.record.target_language

    @property
    def folder(self) -> Path:
        return catalog.job_folder(self.work.folder, self.record.key)

    def entry(self) -> catalog.CatalogEntry | None:
        """Returns its entry in the catalog, or None if its path has gone to another job."""
        found = catalog.find(self.path, self.record.target_language)
        is_own = found and (found.work, found.key) == (self.work.folder.name, self.record.key)
        return found if is_own else None


class Library:
    def __init__(self, sync_glossary: Callable[[Glossary], None], *, scratch: bool = False) -> None:
        self.sync_glossary = sync_glossary
        """Brings a glossary and its file in step, which is due before terms go to another work."""
        self.scratch = scratch
        """Everything is a copy in memory, and nothing is stored."""
        self.works: dict[Path, Work] = {}
        self.vacated: set[str] = set()
        """The places that jobs have left, which a scratch library cannot tell the catalog."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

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

    def indexed_job(self, indexed: IndexedJob) -> StoredJob | None:
        with suppress(DiglotError):  # A damaged work must not keep other files from opening.
            return self.job(catalog.works_folder() / indexed.work, indexed.key)
        return None

    def jobs_at(
        self, paths: Sequence[Path], target_tag: str | None, *, displaced: bool = False
    ) -> list[StoredJob]:
        """Returns the jobs on these files and in these folders.

        `displaced` adds the jobs of texts that stood there earlier.
        """
        names = [(entry.work, entry.key) for entry in catalog.under(paths, target_tag)]
        if displaced:
            names += ((j.work, j.key) for j in self.clues.jobs() if is_within(Path(j.path), paths))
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
