"""The person's orders to the model: retry and refine."""

from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.domain.document import Chunk
from diglot.core.domain.state import Order, Refining
from diglot.core.store.job import Job


def retry(job: Job, ids: Sequence[int], order: Order) -> None:
    label = (
        message("retry segment {id}", id=ids[0])
        if len(ids) == 1
        else message("retry {count} segments", count=len(ids))
    )
    with job.work.command(label):
        for id in dict.fromkeys(job.row_of(id).start for id in ids):
            if job.state(id).is_kept:
                job.change(id).keep(False)
            job.change(id).order(order).allow_tries()


def forget_failures(job: Job) -> None:
    """Lets the model try again where it had failed."""
    for id, state in enumerate(job.states, 1):
        if state.failure:
            job.change(id).allow_tries(state.repairs if state.revision else 0)
    if job.record.introduction.has_failed:
        job.set_introduction(replace(job.record.introduction, has_failed=False))


def unprotected(job: Job, chunk: Chunk) -> list[int]:
    rows = (id for id in chunk.ids if not job.is_joined(id))
    return [id for id in rows if not (job.state(id).protected or job.state(id).is_excluded)]


def proofread(job: Job, ids: Sequence[int]) -> int:
    """Gives how many segments have a text that is not proofread yet."""
    due = [id for id in ids if job.state(id).translation.text and not job.state(id).is_proofread]
    with job.work.command(message("request proofreading")):
        for id in due:
            job.change(id).order_proof().clear_failure()
    return len(due)


def refine(job: Job, chunk: Chunk) -> None:
    with job.work.command(message("refine chunk {number}", number=chunk.number)):
        for id in unprotected(job, chunk):
            stage = Refining.REVIEW if job.state(id).revision else Refining.TERMS
            job.change(id).refine(stage).review(None).clear_failure()
