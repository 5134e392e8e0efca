"""Retimes a whole file as one command, for `diglot retime` and for the desk."""

from pathlib import Path
from typing import NamedTuple

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.messages import _, message
from diglot.core.commands import retiming, syncing
from diglot.core.commands.timing_fix import fix_timing
from diglot.core.domain.frames import FrameRate, read_time
from diglot.core.domain.timeline import Footage
from diglot.core.domain.timing import Span
from diglot.core.exchange.player import find_video
from diglot.core.formats.video.footage import NoPictureError, Progress, footage_of
from diglot.core.store.job import Job


class RetimeRequest(NamedTuple):
    """What a person asks for. It is done in this order."""

    reset: bool = False
    rates: tuple[FrameRate, FrameRate] | None = None
    """The frame rate that the times were made for, and the one to convert them to."""
    frame_rate: FrameRate | None = None
    video: Path | None = None
    shift: str | None = None
    """It is as it was typed, since it may count the frames of a video that is not read yet."""
    fix: bool = False

    @property
    def rate(self) -> FrameRate | None:
        """The rate that it says the film has."""
        return self.frame_rate or (self.rates[1] if self.rates else None)


def read_footage(
    job: Job, request: RetimeRequest, progress: Progress, notices: list[str]
) -> Footage | None:
    """Reads the video that is named or, for a fix, the one that has the source's name.

    It is slow, and can run in a thread. Cues can be fixed without a video, so one that was not
    named only gets a notice if it cannot be read or has another rate than the cues are for.
    """
    if request.video:
        footage = footage_of(request.video, progress)
        footage.require_rate(request.rate or footage.rate)
        return footage
    video, known = find_video(job.path) if request.fix else None, job.timeline.footage
    if not video or (known and known.name != video.name):
        return None
    try:
        footage = footage_of(video, progress)
        footage.require_rate(request.rate or job.timeline.rate or footage.rate)
    except NoPictureError:
        return None
    except DiglotError as error:
        notices.append(_("{problem} Continuing without this video.", problem=error))
        return None
    return footage


def retime(
    job: Job, request: RetimeRequest, footage: Footage | None, *, with_source: bool = True
) -> dict[int, list[Span]]:
    """Returns the earlier times of each cue that the fix moved.

    Without `with_source` it leaves out what belongs to the source, which another language has done.
    """
    retiming.require_cues(job)
    with job.work.command(message("retime {file}", file=job.path.name)):
        if request.reset:
            syncing.reset_moves(job)
        if with_source:
            _sync(job, request, footage)
        if not request.fix:
            return {}
        before = {id: retiming.spans(job, id) for id in job.ids}
        return {id: before[id] for id in fix_timing(job)}


def _sync(job: Job, request: RetimeRequest, footage: Footage | None) -> None:
    if request.reset:
        syncing.reset_sync(job)
    if request.rates:
        syncing.convert(job, *request.rates)
    if request.frame_rate:
        syncing.set_rate(job, request.frame_rate)
    if footage:
        syncing.use_footage(job, footage)
    if request.shift is not None:
        try:
            milliseconds = read_time(request.shift, job.timeline.rate)
        except DiglotError as error:
            raise UsageError(str(error)) from None
        syncing.shift(job, milliseconds)
