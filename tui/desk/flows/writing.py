"""Writing the output, and taking in what was changed there by hand."""

from collections.abc import Iterator, Sequence
from itertools import chain

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, plural
from diglot.core.commands import ruling
from diglot.core.commands.outside_edits import find_outside_edits, take_outside_edits
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.readers import sample_of
from diglot.core.exchange.delivery import OccupiedError, deliver
from diglot.core.exchange.incoming import Incoming
from diglot.core.store.job import Job
from diglot.tui.desk.flows import sources
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.questions import Choice
from diglot.tui.screens.signoff import SignOffScreen
from diglot.tui.screens.spot_check import SpotCheckScreen
from diglot.tui.widgets.remarks import changed_sources, written_to


async def write(desk: DeskView) -> None:
    async def decide(key: str) -> None:
        await (_write(desk) if key == "w" else sources.read_again(desk))

    if outdated := [job for job in desk.scope if job in desk.outdated]:
        ways = {"enter": _("reload"), "w": _("write anyway")}
        heading = _("The source file has changed")
        await desk.ask(Choice(heading, changed_sources(outdated), ways), decide)
    else:
        await _write(desk)


async def _write(desk: DeskView) -> None:
    """Every other file that is settled is written too."""
    jobs = [job for job in desk.scope if not job.record.output_is_current] or desk.scope
    for job in jobs:
        job.checker.check()
    if not _may_write(desk, jobs):
        return
    unsettled = [job for job in jobs if not job.progress.tally().settled]
    if len(unsettled) < len(jobs):
        due = (j for j in desk.session.jobs if j in jobs or not j.record.output_is_current)
        _start(desk, [job for job in due if job.progress.tally().settled])

    await _sign_off(desk, jobs, is_receipt=not unsettled)


async def spot_check(desk: DeskView, jobs: Sequence[Job] = ()) -> None:
    """Checks the file that has had the least of it, and then shows what that comes to."""
    jobs = jobs or [desk.job]
    samples = {job: sample for job in jobs if (sample := sample_of(job.states)).unread}
    if not samples:
        raise DiglotError(_("A person has already read every translated line."))
    job = min(samples, key=lambda job: (samples[job].drawn, job is not desk.job))
    await desk.ask(SpotCheckScreen(job, desk.precedents), lambda _closed: _sign_off(desk, jobs))


async def _sign_off(desk: DeskView, jobs: Sequence[Job], *, is_receipt: bool = False) -> None:
    async def decide(action: str) -> None:
        if action == "spot_check":
            await spot_check(desk, jobs)
        elif action == "show":
            _go_there(desk, jobs)
        elif action != "write_anyway":
            await desk.app.run_action(f"do({action!r})", desk)
        elif _may_write(desk, jobs):
            due = [job for job in jobs if not job.record.output_is_current]
            # A settled file is not forced, so that one which does not read back is still refused.
            _start(desk, [job for job in due if job.progress.tally().settled])
            _start(desk, [job for job in due if not job.progress.tally().settled], force=True)

    await desk.ask(SignOffScreen(jobs, is_receipt=is_receipt), decide)


def _may_write(desk: DeskView, jobs: Sequence[Job]) -> bool:
    """Opens the inbox if an appeal stands in the way."""
    if ruling.pending_appeals(jobs) and not desk.diglot.force:
        desk.show_inbox("appeals")
        desk.say(_("Accept or reject the appeals before you write."))
        return False
    return True


async def offer_outside_edits(desk: DeskView) -> None:
    for job in desk.session.jobs:
        with desk.diglot.reporting_errors():
            found = await find_outside_edits(job, desk.session.destinations[job].path)
            for edits in (each for each in found if each.line_count):
                text = plural(
                    "{path} has {count} changed line.",
                    "{path} has {count} changed lines.",
                    edits.line_count,
                    path=edits.path,
                )
                heading = _("The output was edited outside diglot")
                if await desk.app.push_screen_wait(
                    Choice(heading, text, {"y": _("import the edits")})
                ):
                    desk.tell(take_outside_edits(job, edits), seconds=10)


def _go_there(desk: DeskView, jobs: Sequence[Job]) -> None:
    places = [(job, id) for job in jobs for id in job.ids]
    faulty = ((job, id) for job, id in places if job.blocking(id) or job.state(id).is_missing)
    unconfirmed = (
        (job, id) for job, id in places if not (job.state(id).approved or job.state(id).is_kept)
    )
    desk.go(next(chain(faulty, unconfirmed), desk.place))


def _start(
    desk: DeskView, jobs: Sequence[Job], *, force: bool = False, overwrite: bool = False
) -> None:
    """In a worker, since the output's disk may be slow or gone."""
    delivery = _deliver(desk, jobs, force, overwrite or desk.diglot.overwrite)
    desk.diglot.writing.append(desk.app.run_worker(delivery))


async def _deliver(desk: DeskView, jobs: Sequence[Job], force: bool, overwrite: bool) -> None:
    """A file that fails does not hold the others up."""
    written = []
    for job in jobs:
        destination = desk.session.destinations[job]
        with desk.diglot.reporting_errors():
            try:
                if copy := await deliver(job, destination, force=force, overwrite=overwrite):
                    desk.tell(_("The old file is saved as {copy}", copy=copy), seconds=10)
                written.append(job)
            except OccupiedError:
                await _ask_about_occupant(desk, job, force)
    if written:
        paths = [desk.session.destinations[job].path for job in written]
        desk.say(" ".join([*_shortcomings(written), written_to(paths)]))


def _shortcomings(jobs: Sequence[Job]) -> Iterator[str]:
    if count := sum(job.progress.tally().untranslated for job in jobs):
        yield plural(
            "{count:,} segment is not translated.", "{count:,} segments are not translated.", count
        )
    findings = (finding for job in jobs for id in job.ids for finding in job.findings(id))
    if count := sum(finding.check == CheckName.FIT for finding in findings):  # Writing finds these.
        yield plural(
            "{count:,} segment does not fit its space.",
            "{count:,} segments do not fit their space.",
            count,
        )


async def _ask_about_occupant(desk: DeskView, job: Job, force: bool) -> None:
    path, edits = desk.session.destinations[job].path, await _outside_edits(desk, job)
    choices = {"o": _("overwrite it")}
    if not edits:
        why = _("{path} already exists, and this job did not write it.", path=path)
    elif edits.has_more and not edits.line_count:
        why = _("{path} has changes that cannot be imported, such as to layout or code.", path=path)
    else:
        why = _("{path} was changed after diglot wrote it.", path=path)
        choices = {"y": _("import its edits, and write"), **choices}

    def decide(key: str) -> None:
        if key == "y" and edits:
            desk.tell(take_outside_edits(job, edits), seconds=10)
        _start(desk, [job], force=force, overwrite=key == "o")

    await desk.ask(Choice(_("Not written"), why, choices), decide)


async def _outside_edits(desk: DeskView, job: Job) -> Incoming | None:
    path = desk.session.destinations[job].path
    return next((e for e in await find_outside_edits(job, path) if e.path == path), None)
