"""How the desk shows that a cue is joined, split or moved."""

from collections.abc import Iterator

from rich.text import Text

from diglot.core.base.messages import _
from diglot.core.domain.timing import TICK, ShownCue, showings, times_of
from diglot.core.store.job import Job
from diglot.core.style.lines import reading_speed
from diglot.core.text.markup import words_of
from diglot.core.text.parting import BETWEEN_PARTS
from diglot.tui.safe import safe
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts


def exact_time(job: Job, milliseconds: int) -> str:
    """Returns the time in frames if the job knows its film's rate, and else in hundredths."""
    if rate := job.timeline.rate:
        return rate.timecode(milliseconds)
    seconds, hundredths = divmod(milliseconds // TICK, 100)
    return f"{texts.timestamp(1000 * seconds)}.{hundredths:02}"


def is_moved(job: Job, id: int) -> bool:
    now, filed = job.segment(id), job.filed(id)
    return (now.start, now.end) != (filed.start, filed.end)


def marked_sides(job: Job, id: int, ink: Ink) -> tuple[Text, Text]:
    """The source, marked if the cue is moved, and the translation, marked where it is split."""
    source, target = texts.sides(job, id, ink)
    splits, translation = job.segment(id).splits, job.state(id).translation
    if is_moved(job, id):
        source.append(" ↔", ink.warning)
    if splits and translation.text and not translation.drop:
        parts = list(target.split(BETWEEN_PARTS))
        if len(parts) != len(splits) + 1:  # No blank lines say where.
            shown = (part for cue in cues_showing(job, id, translation.text) for part in cue.parts)
            parts = [
                Text(safe(texts.readable(job, id, part.text)))
                for part in shown
                if part.segment == id
            ]
        target = Text.assemble("\n", ("✂ ", ink.warning)).join(parts)
    return source, target


def bracket(job: Job, id: int, height: int) -> str:
    """A character for each line of a row, which binds it to those that it is joined with."""
    ids = job.joined_with(id)
    if len(ids) == 1:
        return ""
    if id == ids[0]:
        return "╭".ljust(height, "│")
    return "╰".rjust(height, "│") if id == ids[-1] else "│" * height


def cues_showing(job: Job, id: int, text: str) -> list[ShownCue]:
    """The cues that the segment would be in, with this text."""

    def words(each: int) -> str:
        translation = job.state(each).translation
        return text if each == id else "" if translation.drop else translation.text

    joined = ((job.segment(each), words(each)) for each in job.joined_with(id))
    return [cue for cue in showings(joined, job.document.syntax) if cue.holds(id)]


def timing_notes(job: Job, id: int) -> Iterator[str]:
    timing, filed = job.state(id).timing, job.filed(id)
    if not timing:
        return
    ids = job.joined_with(id)
    if len(ids) > 1:
        yield _("Cues {first} to {last} show as one.", first=ids[0], last=ids[-1])
    if (timing.joins_next and id == ids[-1]) or (timing.joins_previous and id == ids[0]):
        yield _("This cue was joined with another, which is no longer next to it in the source.")
    if not timing.fits(filed):
        yield _("Your times no longer fit the source's.")
    elif is_moved(job, id):
        start, end = (exact_time(job, at) for at in times_of(filed))
        yield _(
            "The source has {start} → {end}. Start {early:+.2f} s, end {late:+.2f} s.",
            start=start,
            end=end,
            early=timing.start / 1000,
            late=timing.end / 1000,
        )


def speed_of(job: Job, id: int, text: str) -> float | None:
    """Returns the characters a second that a cue would have with this text, in its fastest part."""
    syntax = job.document.syntax
    speeds = (reading_speed(cue, words_of(cue.text, syntax)) for cue in cues_showing(job, id, text))
    return max((speed for speed in speeds if speed is not None), default=None)
