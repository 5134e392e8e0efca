"""Mending a source that was transcribed: a name in all its lines, and a cue that was missed."""

from diglot.core.base.messages import _, plural
from diglot.core.commands import editing, heard
from diglot.core.commands.undo import Place
from diglot.core.domain.frames import clock_time, read_time
from diglot.core.store.job import Job
from diglot.tui.desk.flows import sources
from diglot.tui.desk.view import DeskView
from diglot.tui.safe import one_row
from diglot.tui.screens.questions import Choice, Form, Question
from diglot.tui.widgets import texts

_MOST_SHOWN = 8


async def correct(desk: DeskView, job: Job, id: int, after: str) -> None:
    """Corrects the source. If that mends a misheard name, it offers the same for other lines."""
    before = job.segment(id).text
    editing.correct_source(job, id, after)
    in_scope = desk.session.jobs if desk.diglot.whole_work else [desk.job]
    jobs = [job for job in in_scope if job.work is desk.job.work]
    if not (found := heard.same_mishearing(jobs, before, after)):
        return
    heading = plural(
        "“{heard}” is in {count:,} more line. Is it “{meant}” there too?",
        "“{heard}” is in {count:,} more lines. Is it “{meant}” there too?",
        len(found.hits),
        heard=found.heard,
        meant=found.meant,
    )
    lines = [f"{hit.id}  {one_row(hit.before)}" for hit in found.hits[:_MOST_SHOWN]]
    if more := len(found.hits) - len(lines):
        lines.append(_("… and {count:,} more", count=more))
    question = Choice(heading, "\n".join(lines), {"y": _("correct them, in every language")})
    await desk.ask(question, lambda _key: heard.correct_everywhere(found))


async def add_cue(desk: DeskView) -> None:
    job, id = desk.place
    start, end = heard.room_for_cue(job, id)
    questions = {
        "words": Question(_("Words")),
        "start": Question(_("Start"), clock_time(start)),
        "end": Question(_("End"), clock_time(end)),
    }

    def add(answers: dict[str, str]) -> None:
        times = read_time(answers["start"], None, start), read_time(answers["end"], None, end)
        heard.add_cue(job, *times, answers["words"])
        desk.diglot.arrive_at = job.path, lambda segment: (segment.start or 0) <= times[0]

    hint = texts.paragraph(_("Type what is said, untranslated. It goes into the transcript."))
    form = Form(_("Add a cue"), questions, [hint], check=add)
    await desk.ask(form, lambda _answers: sources.reopen(desk))


def take_arrival(desk: DeskView) -> Place | None:
    """Returns the place of the cue or the split that was added just before this desk opened."""
    (path, is_reached), desk.diglot.arrive_at = desk.diglot.arrive_at or (None, bool), None
    for job in desk.session.jobs:
        if job.path == path:
            earlier = (each.id for each in job.document.segments if is_reached(each))
            return job, max(earlier, default=1)
    return None
