"""Says how a source's cues stand to their film."""

from collections.abc import Iterator

from diglot.core.base.messages import _
from diglot.core.store.job import Job


def timeline_facts(job: Job) -> Iterator[str]:
    sync, rate, footage = job.timeline.sync, job.timeline.rate, job.timeline.footage
    if sync.scale != 1:
        yield _(
            "In every language, the source's times are multiplied by {scale:.6g}.", scale=sync.scale
        )
    if sync.shift:
        yield _(
            "In every language, the cues are shifted by {shift:+.3f} s in all.",
            shift=sync.shift / 1000,
        )
    if any(sync.time(segment.start or 0) < 0 for segment in job.document.segments):
        yield _("Cues that would start before the video now start at 0:00.")
    if footage:
        yield _(
            "{file}: {rate} frames a second. Shot changes: {count:,}.",
            file=footage.name,
            rate=rate,
            count=len(footage.cuts),
        )
    elif rate:
        yield _("The video has {rate} frames a second.", rate=rate)
    if not (job.style.min_duration or job.style.max_duration or job.style.min_gap):
        yield _("The style {style} sets no limit to durations or gaps.", style=job.style.name)
