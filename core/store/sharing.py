"""Keeps the memory that a job shares in step with what the person has approved in it."""

from collections.abc import Collection, Iterable

from diglot.core.base.errors import DiglotError
from diglot.core.domain.records import JobRecord, MemoryLink
from diglot.core.memory.lookup import context_of
from diglot.core.memory.names import memory_file
from diglot.core.memory.store import MemoryStore, MemoryUnit
from diglot.core.store.segments import Segments
from diglot.core.text.tagged_pairs import tagged_pair

_Pair = tuple[str, str]


def withdraw_all(links: Collection[MemoryLink]) -> None:
    """Takes these jobs' pairs out of their memories, and leaves no trace of them there."""
    for name in {link.name for link in links if memory_file(link.name).exists()}:
        with MemoryStore(name) as store:
            store.erase(link.owner for link in links if link.name == name)


def neighbours(job: Segments, ids: range) -> tuple[str, str]:
    """Returns the sources before and after some segments. The file's edge has an empty one."""
    segments = job.document.segments
    before = segments[ids.start - 2].text if ids.start > 1 else ""
    return before, segments[ids.stop - 1].text if ids.stop <= len(segments) else ""


class Sharing:
    """A job's pairs in a memory. The work is saved first, and `catch_up` mends a crash between."""

    def __init__(self, job: Segments, record: JobRecord, link: MemoryLink, origin: str) -> None:
        self._job, self._link = job, link
        self._tags, self._origin = (record.source_language, record.target_language), origin
        self._given = self._approved(job.ids)
        self._owed: set[int] = set()
        self.problem = ""
        """Why the memory is behind. The next change tries again."""

    def follow(self, ids: Collection[int]) -> None:
        self._owed.update(ids)
        now = self._approved(self._owed)
        if changed := [id for id in sorted(self._owed) if self._given.get(id) != now.get(id)]:
            given = {id: pair for id, pair in self._given.items() if id not in self._owed} | now
            try:
                with MemoryStore(self._link.name) as store:
                    self._change(store, set(self._given.values()), given, changed)
            except DiglotError as error:
                self.problem = str(error)
                return
        self._owed, self.problem = set(), ""

    def catch_up(self) -> None:
        """Makes the memory agree with the job. Pairs whose text has left the source stay."""
        job = self._job
        sources = {s.text for s in job.document.segments} | {job.segment(id).text for id in job.ids}
        given = self._approved(job.ids)
        with MemoryStore(self._link.name) as store:
            held = {pair for pair in store.owned_by(self._link.owner) if pair[0] in sources}
            self._change(store, held, given, [id for id, pair in given.items() if pair not in held])

    def _change(
        self, store: MemoryStore, held: set[_Pair], given: dict[int, _Pair], new: Iterable[int]
    ) -> None:
        store.add((self._unit(id, *given[id]) for id in new if id in given), self._link.owner)
        if stale := held.difference(given.values()):
            store.withdraw(stale, self._link.owner)
        self._given = given

    def _unit(self, id: int, source: str, translation: str) -> MemoryUnit:
        job, syntax = self._job, self._job.document.syntax
        context = context_of(*neighbours(job, job.row_of(id)), syntax)
        tags = tagged_pair(source, translation, syntax)
        return MemoryUnit(*self._tags, source, translation, self._origin, tags, (context,))

    def _approved(self, ids: Iterable[int]) -> dict[int, _Pair]:
        job = self._job
        return {
            id: (job.segment(id).text, job.state(id).translation.text)
            for id in sorted(ids)
            if job.state(id).approved and job.state(id).translation.shown.strip()
        }
