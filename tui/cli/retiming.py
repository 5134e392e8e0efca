"""What `diglot retime` does to each job, and what it says about that."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from diglot.core.base.command_line import command_line
from diglot.core.base.errors import DiglotError, Exit, UsageError
from diglot.core.base.messages import _, shown
from diglot.core.base.threads import abandonable
from diglot.core.commands import retiming
from diglot.core.commands.timing_fix import timing_faults
from diglot.core.domain.frames import clock_time
from diglot.core.domain.timing import Span
from diglot.core.session.opening import Options
from diglot.core.session.retime import RetimeRequest, read_footage, retime
from diglot.core.session.session import Session
from diglot.core.store import catalog
from diglot.core.store.clues import is_output
from diglot.core.store.job import Job
from diglot.tui.cli.headless import tell_notices
from diglot.tui.cli.output import complain, say
from diglot.tui.cli.timing_options import scanning
from diglot.tui.safe import one_row
from diglot.tui.widgets.timeline import timeline_facts


async def retime_all(path: Path, options: Options, request: RetimeRequest) -> Exit:
    """Retimes each job under the path. One that fails is left as it was, and the others go on."""
    if is_output(path) and not catalog.under([path]):
        raise UsageError(
            _("{path} is a translation that diglot wrote. Retime its source instead.", path=path)
        )
    problems: list[str] = []
    synced: set[str] = set()
    async with Session([path], options) as session:
        if request.video and len(session.roster.paths) > 1:
            raise UsageError(_("--video needs a single source file."))
        jobs = list(session.jobs)
        while jobs:
            for job in jobs:
                try:
                    await _retime(session, job, request, is_first=job.record.source not in synced)
                except UsageError:
                    raise
                except DiglotError as error:
                    problems.append(f"{job.path}: {error}")
                synced.add(job.record.source)
                await session.release(job, report=False)
            jobs = await session.open_more()
        tell_notices(session)
        problems += session.errors
    for problem in problems:
        complain(_("Error: {problem}", problem=problem))
    if options.mode.is_dry:
        say(_("This was a dry run, so nothing has changed."))
    return Exit.ERROR if problems else Exit.COMPLETE


async def _retime(session: Session, job: Job, request: RetimeRequest, *, is_first: bool) -> None:
    """Retimes one job. Changes to the source are made only for the first of its languages."""
    retiming.require_cues(job)
    with scanning() as progress:
        footage = await abandonable(partial(read_footage, job, request, progress, session.notices))
    earlier = job.retimed()
    moved = retime(job, request, footage, with_source=is_first)
    tell_notices(session)
    say(one_row(f"{job.path} ({job.target_language.tag})"))
    for line in _report(job, request, moved):
        say(one_row(f"  {line}"))
    has_changed = not is_first or earlier != job.retimed()
    if has_changed and not session.options.mode.is_dry:
        export = command_line("export", job.path, to=job.target_language.tag)
        say(one_row("  " + _("Write it with `{command}`.", command=export)))


def _report(job: Job, request: RetimeRequest, moved: Mapping[int, list[Span]]) -> Iterator[str]:
    yield from timeline_facts(job)
    rate, faults = job.timeline.rate, timing_faults(job)
    for id, spans in moved.items():
        for old, new in zip(spans, retiming.spans(job, id), strict=True):
            if old != new:
                yield _(
                    "Cue {id}: {start} → {end}  (start {early:+.3f} s, end {late:+.3f} s)",
                    id=id,
                    start=clock_time(new[0], rate),
                    end=clock_time(new[1], rate),
                    early=(new[0] - old[0]) / 1000,
                    late=(new[1] - old[1]) / 1000,
                )
    is_listing = not (request.shift or request.rates or request.reset)
    for fault in faults if request.fix or is_listing else ():
        time = clock_time(job.segment(fault.segment).start or 0, rate)
        problem = {
            "id": fault.segment,
            "time": time,
            "check": fault.check,
            "fault": shown(fault.wording),
        }
        if request.fix:
            yield _("Not fixed, cue {id} at {time}: {check}: {fault}", **problem)
        else:
            yield _("Cue {id} at {time}: {check}: {fault}", **problem)
    if request.fix:
        yield _(
            "Cues moved: {moved:,}. Problems left: {left:,}.", moved=len(moved), left=len(faults)
        )
        if faults:
            yield _("At the desk, shorten the text of those cues, or join or split them.")
    elif faults:
        fix = command_line("retime", job.path, to=job.target_language.tag, fix=True)
        yield _(
            "Timing problems: {count:,}. Fix them with `{command}`.", count=len(faults), command=fix
        )
    else:
        yield _("No cue breaks a timing rule.")
