"""Joining cues or sentences, and moving a cue's times. Splitting is the editor's."""

from diglot.core.base.messages import _
from diglot.core.commands import joining, retiming
from diglot.core.domain.document import Kind
from diglot.core.domain.frames import clock_time, read_time
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.questions import Form, Question
from diglot.tui.widgets import texts

_STEP = 100
"""Milliseconds, where the frame rate is not known."""


def toggle_join(desk: DeskView) -> None:
    job, id = desk.place
    if job.segment(id).kind is not Kind.CUE:
        _toggle_sentences(desk)
    elif id + 1 in job.joined_with(id):
        retiming.unjoin(job, id)
        desk.say(_("Cues {id} and {next} are separate again.", id=id, next=id + 1))
    else:
        retiming.join(job, id)


def _toggle_sentences(desk: DeskView) -> None:
    job, id = desk.place
    if len(row := job.row_of(id)) > 1:
        joining.part(job, id)
        desk.say(_("Segments {id} to {last} are separate again.", id=id, last=row[-1]))
    else:
        joining.join(job, id)


def nudge(desk: DeskView, *, start: int = 0, end: int = 0) -> None:
    """Moves the start or the end by so many steps."""
    job, id = desk.place
    times, rate = retiming.times(job, id), job.timeline.rate

    def change(time: int, steps: int) -> int:
        return rate.time(rate.frames(time) + steps) - time if rate and steps else steps * _STEP

    retiming.nudge(job, id, start=change(times[0], start), end=change(times[-1], end))
    _mention_overlap(desk)


def reset(desk: DeskView) -> None:
    retiming.reset(*desk.place)
    desk.say(_("This cue has the source's timing again."))


async def type_times(desk: DeskView) -> None:
    job, id = desk.place
    old, rate = retiming.times(job, id), job.timeline.rate
    labels = [_("Start"), *[_("Split")] * (len(old) - 2), _("End")]
    questions = {
        f"time{n}": Question(label, clock_time(time, rate))
        for n, (label, time) in enumerate(zip(labels, old, strict=True))
    }

    def apply(answers: dict[str, str]) -> None:
        # A time that is shown in frames but was not touched stays as it is, even between two.
        typed = zip(answers.values(), old, strict=True)
        new = [
            at if text == clock_time(at, rate) else read_time(text, rate, at) for text, at in typed
        ]
        retiming.move(job, id, new)

    hint = texts.paragraph(_("Type a time, or a change in seconds such as +0.5 or -1."))
    if rate:
        hint = texts.paragraph(_("Type a timecode, a time, or a change such as +0.5 or -3f."))
    # The form stays open while the times are refused.
    form = Form(_("Times of cue {id}", id=id), questions, [hint], check=apply)
    await desk.ask(form, lambda _answers: _mention_overlap(desk))


def _mention_overlap(desk: DeskView) -> None:
    job, id = desk.place
    times, ids = retiming.times(job, id), job.joined_with(id)
    for other in (each for each in (ids[0] - 1, ids[-1] + 1) if each in job.ids):
        theirs = retiming.times(job, other)
        overlaps = times[0] < theirs[-1] and theirs[0] < times[-1]
        if overlaps and not job.state(other).translation.drop:
            desk.say(_("It overlaps cue {id}.", id=other))
