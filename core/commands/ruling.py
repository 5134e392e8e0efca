"""The person's rulings on findings and appeals."""

from collections.abc import Iterable

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, message
from diglot.core.commands import corrections
from diglot.core.commands.editing import revise
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Chunk, Finding, Severity
from diglot.core.domain.state import MAX_REPAIRS, Appeal, Ruling, Verdict
from diglot.core.store.job import Job


def apply_fix(job: Job, finding: Finding) -> None:
    if finding.fix is None:
        raise DiglotError(_("This has no automatic fix. Edit the line, or ask the model."))
    if finding.check == CheckName.CORRECTION:
        corrections.accept(corrections.CorrectionCase.behind(job, finding))
    else:
        revise(job, finding.segment, finding.fix, "fix")


def dismiss(job: Job, finding: Finding, *, everywhere: bool = False) -> None:
    """Lets the line stand. `everywhere` lets the same phrase pass throughout the work."""
    id = finding.segment
    if finding.check == CheckName.CORRECTION:
        corrections.reject(corrections.CorrectionCase.behind(job, finding))
        return
    if finding.severity is Severity.HARD:
        raise DiglotError(_("This finding cannot be dismissed. Edit the line, or ask the model."))
    with job.work.command(message("dismiss {check} on segment {id}", check=finding.check, id=id)):
        if finding.check == CheckName.SUGGESTION:
            others = (each for each in job.state(id).suggestions if each != finding.fix)
            job.change(id).suggest(others)
        else:
            _rule(job, id, [finding], Verdict.DISMISSED)
        if everywhere:
            _allow(job, [finding])


def dismiss_in_chunk(job: Job, chunk: Chunk, check: str) -> int:
    """Gives how many findings it dismissed."""
    findings = [f for id in chunk.ids for f in job.findings(id) if f.check == check]
    label = message("dismiss {check} in chunk {number}", check=check, number=chunk.number)
    with job.work.command(label):
        for finding in findings:
            dismiss(job, finding)
    return len(findings)


def accept_appeal(job: Job, id: int, appeal: Appeal, *, everywhere: bool = False) -> None:
    """Accepts an appeal. `everywhere` lets the same phrase pass this check throughout the work."""
    with job.work.command(message("accept the appeal on segment {id}", id=id)):
        findings = contested(job, id, appeal)
        _rule(job, id, findings, Verdict.UPHELD, appeal)
        if everywhere:
            _allow(job, findings)


def reject_appeal(job: Job, id: int, appeal: Appeal, reason: str = "") -> None:
    with job.work.command(message("reject the appeal on segment {id}", id=id)):
        _rule(job, id, contested(job, id, appeal), Verdict.REJECTED, appeal, reason)
        job.change(id).allow_tries(MAX_REPAIRS - 1)


def contested(job: Job, id: int, appeal: Appeal) -> list[Finding]:
    return [finding for finding in job.blocking(id) if finding.check == appeal.check]


def pending_appeals(jobs: Iterable[Job]) -> list[tuple[Job, int, Appeal]]:
    return [
        (job, id, appeal)
        for job in jobs
        for chunk in job.progress.chunks
        if job.progress.tally(chunk).appeals
        for id in chunk.ids
        for appeal in job.appeals(id)
    ]


def _allow(job: Job, findings: Iterable[Finding]) -> None:
    phrases = {(finding.check, finding.subject) for finding in findings if finding.subject}
    job.glossary.allow(job.glossary.allowed | phrases)


def _rule(
    job: Job,
    id: int,
    findings: Iterable[Finding],
    verdict: Verdict,
    appeal: Appeal | None = None,
    reason: str = "",
) -> None:
    state = job.state(id)
    plea = appeal.reason if appeal else ""
    rulings = (
        Ruling(f.check, f.subject, state.translation.text, verdict, plea, reason) for f in findings
    )
    appeals = (other for other in state.appeals if other != appeal)
    job.change(id).rule(rulings).keep_appeals(appeals)
