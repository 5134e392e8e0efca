"""Going to what waits for the person, and ruling on it."""

from collections.abc import Sequence

from diglot.core.base.messages import _, plural
from diglot.core.commands import ruling
from diglot.core.commands.approving import worst_open_mark
from diglot.core.commands.corrections import Case
from diglot.core.commands.undo import Place
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.review import SEVERITIES
from diglot.core.store.job import Job
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.appeals import AppealsScreen
from diglot.tui.screens.corrections import CorrectionsScreen
from diglot.tui.screens.terms import offer_term


def seek(desk: DeskView, direction: int) -> None:
    """Go round all the files to the nearest segment that is waiting for the person."""
    jobs = desk.session.jobs
    by_hand = {job for job in jobs if desk.session.models.of(job).provider is None}
    for job, id in desk.round_trip(jobs, direction):
        state = job.state(id)
        blank = job in by_hand and state.revision is None
        if blank or state.suggestions or job.blocking(id):
            desk.go((job, id))
            return
    if marked := _by_worst_mark(jobs):
        step = marked.index(desk.place) + direction if desk.place in marked else 0
        desk.go(marked[step % len(marked)])
    else:
        desk.say(_("Nothing is flagged."))


def _by_worst_mark(jobs: Sequence[Job]) -> list[Place]:
    """The unapproved segments that a proofreader's note is still open on."""
    ranks: dict[Place, int] = {}
    for job in jobs:
        for id in job.ids:
            if mark := worst_open_mark(job, id):
                ranks[job, id] = SEVERITIES.index(mark.severity)
    return sorted(ranks, key=ranks.__getitem__)


def select_next(desk: DeskView) -> None:
    if (finding := desk.finding) and (findings := desk.job.findings(desk.at)):
        desk.selected = findings[(findings.index(finding) + 1) % len(findings)]


async def fix(desk: DeskView) -> None:
    if finding := desk.finding:
        case = Case.behind(desk.job, finding) if finding.check == CheckName.CORRECTION else None
        ruling.apply_fix(desk.job, finding)
        if case:
            await offer_term(desk, case)


def dismiss(desk: DeskView) -> None:
    if finding := desk.finding:
        ruling.dismiss(desk.job, finding)


def dismiss_in_chunk(desk: DeskView) -> None:
    if finding := desk.finding:
        said = plural(
            "Dismissed {count} {check} finding.",
            "Dismissed {count} {check} findings.",
            ruling.dismiss_in_chunk(desk.job, desk.chunk, finding.check),
            check=finding.check,
        )
        desk.say(said)


async def rule_on_corrections(desk: DeskView) -> None:
    await desk.ask(CorrectionsScreen(desk.session.jobs, desk.place), desk.go)


async def rule_on_appeals(desk: DeskView) -> None:
    await desk.ask(AppealsScreen(desk.session.jobs, desk.place), desk.go)
