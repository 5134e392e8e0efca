"""Fixing a cue's times by rule, and retiming a whole file."""

from functools import partial
from os.path import expanduser

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, shown
from diglot.core.base.threads import abandonable
from diglot.core.commands import retiming
from diglot.core.commands.timing_fix import fix_timing, timing_faults
from diglot.core.domain.frames import FrameRate, read_conversion, read_time
from diglot.core.session.retime import RetimeRequest, read_footage, retime
from diglot.core.store.job import Job
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.questions import Form, Question
from diglot.tui.widgets import texts
from diglot.tui.widgets.timeline import timeline_facts


def fix_cue(desk: DeskView) -> None:
    job, id = desk.place
    ids = job.joined_with(id)
    moved = fix_timing(job, [id])
    if left := [fault for fault in timing_faults(job) if fault.segment in ids]:
        desk.say(_("Not fixed: {fault}", fault=shown(left[0].wording)))
    elif moved:
        desk.say(_("The cue now follows the timing rules."))
    else:
        desk.say(_("This cue breaks no timing rule."))


async def retime_file(desk: DeskView) -> None:
    job = desk.job
    retiming.require_cues(job)
    rate = job.timeline.rate
    questions = {
        "shift": Question(_("Shift"), hint=_("seconds or frames, such as -2.5 or +12f")),
        "fps": Question(_("Convert"), hint=_("from one frame rate to another, such as 25:23.976")),
        "rate": Question(_("Frame rate"), hint=str(rate or _("such as 25 or 29.97df"))),
        "video": Question(_("Video"), hint=_("its path, if it does not have this file's name")),
        "fix": Question("", False, _("Fix durations, gaps, overlaps and shot changes")),
        "reset": Question("", False, _("First go back to the source's own times")),
    }
    facts = [*timeline_facts(job), _("Timing problems: {count:,}.", count=len(timing_faults(job)))]
    form = Form(
        _("Retime {file}", file=job.path.name),
        questions,
        [texts.paragraph(" ".join(facts))],
        check=partial(_request, job),
    )

    def start(answers: dict[str, str]) -> None:
        desk.run_worker(
            _retime(desk, job, _request(job, answers)), group="retiming", exclusive=True
        )

    await desk.ask(form, start)


def _request(job: Job, answers: dict[str, str]) -> RetimeRequest:
    """Reads the form, and raises an error for whatever can be seen to be wrong at once."""
    typed = answers["video"].strip("'\"")  # A terminal quotes a file that is dropped on it.
    request = RetimeRequest(
        bool(answers["reset"]),
        read_conversion(answers["fps"]) if answers["fps"] else None,
        FrameRate.read(answers["rate"]) if answers["rate"] else None,
        job.path.parent / expanduser(typed) if typed else None,  # noqa: PTH111
        answers["shift"] or None,
        bool(answers["fix"]),
    )
    if request.shift and not (request.video or request.fix):
        read_time(request.shift, request.rate or job.timeline.rate)
    if request == RetimeRequest():
        raise DiglotError(_("Fill in a field, or select a box with the space bar."))
    return request


async def _retime(desk: DeskView, job: Job, request: RetimeRequest) -> None:
    """The video is read in a thread, while the person goes on working."""
    with desk.diglot.reporting_errors():
        notices: list[str] = []
        said = -1

        def progress(share: float) -> None:
            nonlocal said
            if (percent := int(share * 100)) > said:
                said = percent
                words = _("Finding the shot changes: {percent}%", percent=percent)
                desk.call_later(desk.say, words)

        footage = await abandonable(partial(read_footage, job, request, progress, notices))
        for notice in notices:
            desk.tell(notice, seconds=10)
        moved = retime(job, request, footage)
        facts = list(timeline_facts(job))
        if request.fix:
            left = len(timing_faults(job))
            facts = [
                _("Cues moved: {moved:,}. Problems left: {left:,}.", moved=len(moved), left=left)
            ]
        desk.call_later(desk.say, " ".join(facts) or _("The file has the source's times again."))
