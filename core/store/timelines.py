"""Keeps a source's timeline, and brings a change of it to every language of that source.

The source has the timeline, and each job a copy of the one that its findings were made with.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from diglot.core.domain.timeline import Sync, Timeline
from diglot.core.store.command import Command
from diglot.core.store.entries import TIMELINE, Entries
from diglot.core.store.job import Job
from diglot.core.store.source import other_languages
from diglot.core.store.store import StoredSegment
from diglot.core.store.work import Work

_SAME_TIME = 100


def set_timeline(job: Job, timeline: Timeline, *, rescales: bool = True) -> None:
    """Gives the job's source this timeline. It needs a transaction.

    With `rescales`, each language's own moves stretch as the source's times do.
    """
    if timeline == job.timeline:
        return
    jobs, scale = list(_languages(job)), timeline.sync.scale / job.timeline.sync.scale
    timeline = replace(timeline, revision=job.timeline.revision + 1)
    Entries(job.work.store, job.record.source, TIMELINE).put(timeline)
    for each in jobs:
        each.follow_timeline()
        for id, state in enumerate(each.states, 1):
            if state.timing and rescales:
                each.change(id).retime(state.timing.scaled(scale))


def drop_sync_if_made(job: Job, earlier: Sequence[StoredSegment]) -> None:
    """Gives up a shift when the source is revised, and comes with its cues at the shifted times."""
    sync = job.timeline.sync
    starts = {row.text: row.start for row in earlier if row.start is not None} if sync else {}
    pairs = [(starts[s.text], s.start or 0) for s in job.document.segments if s.text in starts]
    made = sum(abs(new - sync.time(old)) < min(_SAME_TIME, abs(new - old)) for old, new in pairs)
    if 2 * made > len(pairs):
        set_timeline(job, replace(job.timeline, sync=Sync()), rescales=False)


def follow_undo(work: Work, command: Command) -> None:
    """Reaches all the languages of a timeline that was put back, even those begun since."""
    for owner in {change.owner for change in command.entries if change.kind == TIMELINE.name}:
        if record := work.store.job(owner):
            timeline = Entries(work.store, record.source, TIMELINE).get()
            for other in other_languages(work.store, record):
                Entries(work.store, other.key, TIMELINE).put(timeline)
            for each in _languages(Job.load(work, owner)):
                each.follow_timeline()
                each.mark_written(each.record.output, current=False)


def _languages(job: Job) -> Iterator[Job]:
    yield job
    for record in other_languages(job.work.store, job.record):
        yield Job.load(job.work, record.key)
