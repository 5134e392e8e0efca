"""Fits a whole source to its film: a shift, a change of frame rate, the video's shot changes."""

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import Message, _, message
from diglot.core.commands.retiming import require_cues
from diglot.core.domain.frames import FrameRate, clock_time
from diglot.core.domain.timeline import Footage, Sync, Timeline
from diglot.core.domain.timing import TICK, Timing
from diglot.core.store.job import Job
from diglot.core.store.timelines import set_timeline

_LATEST = 100 * 3_600_000
"""No subtitle format has three digits for the hours."""


def shift(job: Job, milliseconds: int) -> None:
    """Moves every cue, in every language. It refuses to push one out of the film."""
    require_cues(job)
    ends = {id: job.segment(id).end or 0 for id in job.ids}
    first = min(ends, key=ends.__getitem__)
    if milliseconds < 0 and ends[first] + milliseconds < TICK:
        problem = _(
            "Cue {id} ends at {time}, so this shift would put it before the video starts.",
            id=first,
            time=clock_time(ends[first]),
        )
        raise DiglotError(problem)
    sync = job.timeline.sync.then(Sync(shift=milliseconds))
    _change(job, replace(job.timeline, sync=sync), message("shift all cues"))


def convert(job: Job, old: FrameRate, new: FrameRate) -> None:
    """Fits times that were made for a film at the old rate to the same frames at the new one."""
    sync = job.timeline.sync.then(Sync(old.per_second / new.per_second))
    timeline = replace(_at_rate(job.timeline, new), sync=sync)
    _change(job, timeline, message("convert the frame rate"))


def set_rate(job: Job, rate: FrameRate | None) -> None:
    """Says at what rate the film is shown, and moves nothing."""
    _change(job, _at_rate(job.timeline, rate), message("set the frame rate"))


def use_footage(job: Job, footage: Footage) -> None:
    """Takes a video's frame rate and shot changes, and moves nothing."""
    known = job.timeline.rate
    rate = known if known and known.per_second == footage.rate.per_second else footage.rate
    label = message("use the shot changes of {file}", file=footage.name)
    _change(job, replace(job.timeline, rate=rate, footage=footage), label)


def reset_sync(job: Job) -> None:
    """Takes back every shift and conversion."""
    _change(job, replace(job.timeline, sync=Sync()), message("reset all times"))


def reset_moves(job: Job) -> None:
    """Takes back this language's own changes of time. Its joins and splits stay."""
    with job.work.command(message("reset all times")):
        for id, state in enumerate(job.states, 1):
            job.change(id).retime(replace(state.timing or Timing(), start=0, end=0))


def _at_rate(timeline: Timeline, rate: FrameRate | None) -> Timeline:
    """Sets the frame rate, and drops a video at another rate, whose cuts are at other times."""
    footage = timeline.footage
    is_same = footage and rate and footage.rate.per_second == rate.per_second
    return replace(timeline, rate=rate, footage=footage if is_same else None)


def _change(job: Job, timeline: Timeline, label: Message) -> None:
    require_cues(job)
    last = max(segment.end or 0 for segment in job.document.segments)
    if timeline.sync.time(last) >= max(_LATEST, last + 1):
        raise DiglotError(_("That would put a cue more than 100 hours into the video."))
    with job.work.command(label):
        set_timeline(job, timeline)
