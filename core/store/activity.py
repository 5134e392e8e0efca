"""What a running session knows of a job, and never stores.

Every repaint asks for it, so whatever takes a count or a query is kept until it changes.
"""

from bisect import bisect_right
from collections.abc import Container
from itertools import pairwise
from operator import attrgetter

from diglot.core.base.messages import Message
from diglot.core.domain.document import Chunk, Revision
from diglot.core.domain.tally import Tally, count, total
from diglot.core.store.segments import Segments


class Activity:
    """What the model is doing in a job, and what it last changed."""

    def __init__(self, job: Segments) -> None:
        self._job = job
        self.arriving: dict[int, str] = {}
        """By segment, the answer that is on its way, as far as it has come over the wire."""
        self.stages: dict[int, str] = {}
        """By chunk, the stage of its request in flight."""
        self.brief = ""
        """The model's brief, as far as it has come over the wire in this session."""
        self.brief_failure: str | Message = ""
        self.proofreads_unasked: Container[int] = ()
        """The segments that the desk has proofread, though no setting says so."""
        self.video_written: float | None = None
        """While a copy of its video is being written, the share that is done."""
        self._replaced: dict[tuple[int, Revision | None], Revision | None] = {}

    def before_rework(self, id: int) -> Revision | None:
        """Returns the revision that a retry or a polish replaced, if that made the present one."""
        state = self._job.state(id)
        if not state.is_reworked:
            return None
        if (id, state.revision) not in self._replaced:
            # Undo adds a revision to the history again, so its first place there counts.
            history = (revision for revision, _at in self._job.history(id))
            earlier = (old for old, new in pairwise(history) if new == state.revision)
            self._replaced[id, state.revision] = next(earlier, None)
        return self._replaced[id, state.revision]


class Progress:
    """A job's chunks, and how far each has come."""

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
        """Returns the counts of a chunk, or of the whole job."""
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
