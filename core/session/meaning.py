"""Reads a session's lines for meaning as they arrive, and doubts those that are shifted."""

import asyncio
from collections.abc import Collection, Sequence
from heapq import nsmallest

from diglot.core.base.threads import abandonable
from diglot.core.checks.drift import SHIFTED
from diglot.core.checks.shifts import ShiftFinder, doubtful_passages
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Author, Severity
from diglot.core.domain.state import Doubt, State
from diglot.core.providers.local.embeddings import Embeddings
from diglot.core.store.job import Job

_AT_ONCE = 100


class MeaningReader:
    """Checks lines by meaning. Each state notes that, so an interrupted run catches up later."""

    def __init__(self, embeddings: Embeddings) -> None:
        self._embeddings = embeddings
        self._finders: dict[Job, ShiftFinder] = {}
        self._unread: dict[Job, set[int]] = {}
        self._reading = asyncio.Lock()
        self._is_loaded = False

    def add(self, job: Job) -> None:
        if self._embeddings.is_on:
            self._finders[job], self._unread[job] = ShiftFinder(self._embeddings), set()
            job.listeners.append(self._follow)
            self._follow(job, job.ids)

    async def forget(self, job: Job) -> None:
        if job in self._unread:
            async with self._reading:
                del self._finders[job], self._unread[job]
                job.listeners.remove(self._follow)

    def is_pending(self, job: Job) -> bool:
        return bool(self._unread.get(job)) and self._embeddings.is_on

    async def read(self) -> None:
        """Reads all that is unread, but for chunks with a request in flight."""
        async with self._reading:
            for job in list(self._unread):
                while self.is_pending(job) and (ids := self._next(job)):
                    await self._read(job, ids)
                    await asyncio.sleep(0)
                if self.is_pending(job) and not self._is_loaded:
                    await self._load_ahead(job)

    def _follow(self, job: Job, ids: Collection[int]) -> None:
        self._unread[job].difference_update(ids)
        self._unread[job].update(id for id in ids if _is_unread(job.state(id)))

    def _next(self, job: Job) -> list[int]:
        chunk_of = job.progress.chunk_of
        at_rest = (id for id in self._unread[job] if chunk_of(id).number not in job.activity.stages)
        return nsmallest(_AT_ONCE, at_rest)

    async def _load_ahead(self, job: Job) -> None:
        """Loads the model while lines that need it are in flight, and not after the last answer."""
        if doubtful_passages(job.checker.sheet, nsmallest(_AT_ONCE, self._unread[job])):
            await self._load()

    async def _load(self) -> None:
        if not self._is_loaded:
            await abandonable(self._embeddings.fetch)
            await asyncio.to_thread(self._embeddings.vectors, ["."])
            self._is_loaded = True

    async def _read(self, job: Job, ids: Sequence[int]) -> None:
        finder, before = self._finders[job], job.states
        shifted: dict[int, int] = {}
        for passage in doubtful_passages(job.checker.sheet, ids) if finder.is_useful else ():
            await self._load()
            shifted |= await asyncio.to_thread(finder.shifted, passage)
        if not self._embeddings.is_on:
            return
        with job.work.transaction():
            for id in {*ids, *shifted}:
                state = job.state(id)
                if state.revision != before[id - 1].revision:
                    continue
                if id in ids:
                    job.change(id).mark_read()
                if id in shifted and _may_be_doubted(state):
                    job.change(id).doubt(
                        Doubt(CheckName.DRIFT, SHIFTED[shifted[id]], Severity.APPEALABLE)
                    )
        self._follow(job, ids)


def _is_unread(state: State) -> bool:
    return _is_unreviewed(state) and not state.read_for_meaning


def _is_unreviewed(state: State) -> bool:
    """Tells whether a translation exists that no person has typed or approved."""
    revision = state.revision
    return (
        bool(revision and revision.author in (Author.MODEL, Author.IMPORT)) and not state.approved
    )


def _may_be_doubted(state: State) -> bool:
    flagged = state.doubt or any(finding.check == CheckName.DRIFT for finding in state.findings)
    return _is_unreviewed(state) and not flagged
