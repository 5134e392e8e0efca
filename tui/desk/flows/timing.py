"""Joining cues or sentences, and moving a cue's times. Splitting is the editor's."""

from unicodedata import normalize

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.commands import joining, retiming
from diglot.core.domain.document import Kind
from diglot.core.formats.subtitles.cues import milliseconds, timecode
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.questions import Form, Question
from diglot.tui.widgets import texts

STEP = 100
"""Milliseconds."""


def toggle_join(desk: DeskView) -> None:
    job, id = desk.place
    if job.segment(id).kind is not Kind.CUE:
        _toggle_sentences(desk)
    elif id + 1 in job.joined_with(id):
        retiming.unjoin(job, id)
        desk.say(_("Cues {id} and {next} are apart again.", id=id, next=id + 1))
    else:
        retiming.join(job, id)


def _toggle_sentences(desk: DeskView) -> None:
    job, id = desk.place
    if len(row := job.row_of(id)) > 1:
        joining.part(job, id)
        desk.say(_("Segments {id} to {last} are apart again.", id=id, last=row[-1]))
    else:
        joining.join(job, id)


def nudge(desk: DeskView, *, start: int = 0, end: int = 0) -> None:
    retiming.nudge(desk.job, desk.at, start=start, end=end)
    _mention_overlap(desk)


def reset(desk: DeskView) -> None:
    retiming.reset(*desk.place)
    desk.say(_("This cue has the source's timing again."))


async def type_times(desk: DeskView) -> None:
    job, id = desk.place
    old = retiming.times(job, id)
    labels = [_("Start"), *[_("Split")] * (len(old) - 2), _("End")]
    questions = {
        f"time{n}": Question(label, timecode(time, "."))
        for n, (label, time) in enumerate(zip(labels, old, strict=True))
    }

    def apply(answers: dict[str, str]) -> None:
        retiming.move(job, id, list(map(read_time, answers.values(), old)))

    hint = texts.paragraph(_("Type a time, or a change in seconds such as +0.5 or -1."))
    # The form stays open while the times are refused.
    form = Form(_("Times of cue {id}", id=id), questions, [hint], check=apply)
    await desk.ask(form, lambda _answers: _mention_overlap(desk))


def read_time(typed: str, present: int) -> int:
    text = normalize("NFKC", typed).replace("。", ".").replace("−", "-").replace(" ", "")
    sign = {"+": 1, "-": -1}.get(text[:1], 0)
    text = text[abs(sign) :]
    try:
        time = milliseconds(text if ":" in text or not text else f"0:0{text}")
    except ValueError:
        problem = _("Cannot read {text!r} as a time. Write it like 1:02.5.", text=typed[:30])
        raise DiglotError(problem) from None
    return present + sign * time if sign else time


def _mention_overlap(desk: DeskView) -> None:
    job, id = desk.place
    times, ids = retiming.times(job, id), job.joined_with(id)
    for other in (each for each in (ids[0] - 1, ids[-1] + 1) if each in job.ids):
        theirs = retiming.times(job, other)
        overlaps = times[0] < theirs[-1] and theirs[0] < times[-1]
        if overlaps and not job.state(other).translation.drop:
            desk.say(_("It overlaps cue {id}.", id=other))
