"""A job's chunks, and how far each has come. A repaint asks, so the counts are kept."""

from bisect import bisect_right
from operator import attrgetter

from diglot.core.domain.document import Chunk
from diglot.core.domain.tally import Tally, count, total
from diglot.core.store.segments import Segments


class Progress:
    def __init__(self, job: Segments, chunks: list[Chunk]) -> None:
        self._job, self.chunks = job, chunks
        self._tallies: dict[Chunk | None, Tally] = {}
        self._allowed = job.glossary.allowed

    def chunk_of(self, id: int) -> Chunk:
        return self.chunks[bisect_right(self.chunks, id, key=attrgetter("first")) - 1]

    def follow(self, id: int) -> None:
        self._tallies.pop(self.chunk_of(id), None)
        self._tallies.pop(None, None)

    def tally(self, chunk: Chunk | None = None) -> Tally:
        """Of the whole job, unless a chunk is given."""
        job = self._job
        if self._allowed is not job.glossary.allowed:
            self._tallies, self._allowed = {}, job.glossary.allowed
        if chunk not in self._tallies:
            self._tallies[chunk] = (
                count(map(job.state, chunk.ids), self._allowed)
                if chunk
                else total(map(self.tally, self.chunks))
            )
        return self._tallies[chunk]
