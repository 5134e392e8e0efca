"""Keeps the files around the open jobs up to date: their reports and their glossaries."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import monotonic

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import is_there
from diglot.core.commands.glossary_file import GlossaryFile
from diglot.core.exchange.report import write_reports
from diglot.core.library.reading import size_and_time
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job
from diglot.core.store.library import Library
from diglot.core.store.snapshot import Snapshot

_REPORT_SECONDS_A_SEGMENT = 0.0005
"""A long job's reports are written less often, so that they take a steady share of the time."""
_SHORT_STAY_SECONDS = 10


class Housekeeping:
    def __init__(self, library: Library, notices: list[str]) -> None:
        self._library, self._notices = library, notices
        self._tables: dict[Glossary, GlossaryFile] = {}
        self._last_changes: dict[Path, int] = {}
        """By glossary file. They outlast their jobs."""
        self._reported: dict[Job, tuple[object, float]] = {}
        self._complaint = ""
        self._has_many_jobs = False
        self.turn = asyncio.Lock()
        """Held during a round, so that no work is closed under it."""

    def add(self, job: Job, *, is_one_of_many: bool) -> None:
        """Starts to look after a job.

        One of many is mostly done within seconds. Its reports are written once, and its glossary
        gets a file only when it has a term.
        """
        self._has_many_jobs |= is_one_of_many
        if job.glossary not in self._tables:
            self._tables[job.glossary] = GlossaryFile(job.glossary)
            self.sync_glossary(job.glossary)
        if is_one_of_many:
            self._reported[job] = (None, monotonic() + _SHORT_STAY_SECONDS)

    def forget(self, job: Job, others: Iterable[Job], *, report: bool) -> None:
        if report:
            self._write_last_reports([job])
        self._reported.pop(job, None)
        if all(other.glossary is not job.glossary for other in others):
            del self._tables[job.glossary]

    def sync_glossary(self, glossary: Glossary) -> None:
        table = self._tables[glossary]
        text = self._take_edits(table)
        self._last_changes[glossary.file] = glossary.stored_terms.last_change()
        if text and not self._library.scratch:
            table.publish(text)

    def sync_glossaries(self) -> None:
        for glossary in self._tables:
            self.sync_glossary(glossary)

    def mark_of(self, glossary_file: Path) -> object:
        """Returns a value that differs once a term has changed: here, elsewhere or in an editor."""
        return self._last_changes.get(glossary_file), size_and_time(glossary_file)

    async def do_round(self) -> None:
        async with self.turn:
            try:
                for table in list(self._tables.values()):
                    if text := self._take_edits(table):
                        await asyncio.to_thread(table.publish, text)
                for job in self._loaded():
                    await self._report(job)
                    if job.sharing and job.sharing.problem:
                        raise DiglotError(job.sharing.problem)
            except DiglotError as error:
                if str(error) != self._complaint:
                    self._complaint = str(error)
                    self._notices.append(self._complaint)

    def finish(self) -> None:
        with suppress(DiglotError):
            self.sync_glossaries()
        self._write_last_reports(self._loaded())

    async def _report(self, job: Job) -> None:
        edition, due = self._reported.get(job, (None, 0))
        if edition != _edition(job) and (now := monotonic()) >= due:
            edition = _edition(job)
            await asyncio.to_thread(write_reports, Snapshot.of(job))
            self._reported[job] = (edition, now + len(job.ids) * _REPORT_SECONDS_A_SEGMENT)

    def _write_last_reports(self, jobs: Iterable[Job]) -> None:
        if self._library.scratch:
            return
        with suppress(DiglotError):  # Whatever stopped the job has been said. These are copies.
            for job in jobs:
                if self._reported.get(job, (None, 0))[0] != _edition(job):
                    job.checker.check()
                    write_reports(Snapshot.of(job))

    def _loaded(self) -> list[Job]:
        return [job for work in self._library.works.values() for job in work.loaded(Job)]

    def _take_edits(self, table: GlossaryFile) -> str | None:
        said = table.problem
        table.glossary.work.refresh()
        if self._has_many_jobs and not (table.glossary.terms or is_there(table.glossary.file)):
            return None
        text = table.take_edits()
        if table.problem not in ("", said):
            self._notices.append(table.problem)
        return text


def _edition(job: Job) -> object:
    """Returns a value that differs whenever the job's reports would."""
    return job.edition, job.account.spending
