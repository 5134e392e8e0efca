"""The spot check: the person reads lines that are drawn at random from the unread ones."""

from hashlib import blake2b

from diglot.core.base.messages import message
from diglot.core.domain.spot_check import SpotVerdict
from diglot.core.store.job import Job


def draw(job: Job) -> int | None:
    """Returns the next line to read, or None if a person has read them all.

    The order is random but fixed for the job, so a hard line cannot be passed over by leaving.
    """

    def lot(id: int) -> bytes:
        return blake2b(f"{job.record.key} {job.key_of(id)}".encode(), digest_size=8).digest()

    states = enumerate(job.states, 1)
    return min((id for id, state in states if state.is_unread), key=lot, default=None)


def judge(job: Job, id: int, *, is_wrong: bool) -> None:
    """Records whether its meaning had to be changed, and confirms the line unless it is blocked."""
    with job.work.command(message("spot check segment {id}", id=id)):
        job.checker.check()
        among = sum(state.needs_reading for state in job.states)
        job.change(id).spot_check(SpotVerdict(is_wrong, among))
        if not job.blocking(id):
            job.change(id).approve().cancel_model_work()
