"""Confirming a segment, approving a chunk, which confirms all of its own, and taking that back."""

from collections.abc import Iterable
from contextlib import ExitStack

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, message
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Chunk
from diglot.core.domain.review import Issue
from diglot.core.store.job import Job


def confirm(job: Job, id: int) -> None:
    with job.work.command(message("confirm segment {id}", id=id)):
        job.checker.check()
        if job.appeals(id):
            raise DiglotError(_("This segment has a pending appeal. Accept or reject it first."))
        if job.state(id).is_kept:
            raise DiglotError(_("This segment is kept as it is, so it needs no confirmation."))
        if not job.state(id).revision:
            raise DiglotError(_("This segment is not translated yet."))
        if job.blocking(id):
            raise DiglotError(_("A finding blocks this segment. Fix it or dismiss it first."))
        job.change(id).approve().cancel_model_work()


def unconfirm(job: Job, id: int) -> None:
    with job.work.command(message("take back the confirmation of segment {id}", id=id)):
        job.change(id).approve(False)


def approve(job: Job, chunk: Chunk, *, unread: bool = False) -> None:
    with job.work.command(message("approve chunk {number}", number=chunk.number)):
        job.checker.check()
        tally = job.progress.tally(chunk)
        if tally.appeals:
            raise DiglotError(_("This chunk has a pending appeal. Accept or reject it first."))
        if tally.flagged:
            raise DiglotError(_("A finding blocks this chunk. Fix it or dismiss it first."))
        if not tally.complete:
            raise DiglotError(_("Some of this chunk is not translated yet."))
        if first_major_mark(job, chunk.ids):
            raise DiglotError(
                _("The proofreader marked a major error here. Fix, dismiss or confirm this line.")
            )
        for id in chunk.ids:
            if not (job.state(id).is_kept or (unread and job.state(id).approved)):
                job.change(id).approve(unread=unread).cancel_model_work()


def approve_clean(*jobs: Job) -> int:
    """Gives how many chunks it approved. One that the model is still at is left alone."""
    approved = 0
    with ExitStack() as commands:
        for job in jobs:  # The files of one work join in one command.
            commands.enter_context(
                job.work.command(message("approve every chunk with nothing blocking"))
            )
            job.checker.check()
            for chunk in job.progress.chunks:
                tally = job.progress.tally(chunk)
                is_ready = (
                    tally.complete and not tally.settled and chunk.number not in job.activity.stages
                )
                if is_ready and not first_major_mark(job, chunk.ids):
                    approve(job, chunk, unread=True)
                    approved += 1
    return approved


def worst_open_mark(job: Job, id: int) -> Issue | None:
    """Returns the proofreader's worst mark on a line that is not approved or dismissed."""
    state = job.state(id)
    if state.approved or not (state.proof and state.proof.issues):
        return None
    spans = {finding.span for finding in job.findings(id) if finding.check == CheckName.PROOFREAD}
    return next((issue for issue in state.proof.issues if issue.span in spans), None)


def first_major_mark(job: Job, ids: Iterable[int]) -> int | None:
    """Returns the first of these segments that a person must read before many are approved."""
    for id in ids:
        if (mark := worst_open_mark(job, id)) and mark.severity != "minor":
            return id
    return None


def unapprove(job: Job, chunk: Chunk) -> None:
    label = message("take back the approval of chunk {number}", number=chunk.number)
    with job.work.command(label):
        for id in chunk.ids:
            job.change(id).approve(False)


def unsettled_chunks(jobs: Iterable[Job]) -> int:
    return sum(not job.progress.tally(c).settled for job in jobs for c in job.progress.chunks)
