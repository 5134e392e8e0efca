"""Decides what a failed request means: another try, a wait for all, or the end of the run."""

from collections.abc import Callable

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.pipeline.scheduling.budget import Budget
from diglot.core.pipeline.scheduling.lane import Halt, Lane, Outcome
from diglot.core.pipeline.scheduling.models import Models
from diglot.core.pipeline.scheduling.pace import Pace
from diglot.core.pipeline.tasks.base import Task
from diglot.core.providers.base import (
    BusyError,
    ContextFullError,
    FatalError,
    FilteredError,
    ProviderError,
    RefusedError,
    RejectedError,
    UnreachableError,
)
from diglot.core.store.job import Job

_MOST_FAILURES = 40
"""So many failures without one success mean that the model will do none of it."""
_PATIENCE_UNREACHED = 8.0
_PATIENCE_UNPROVEN = 60.0


class Recovery:
    def __init__(
        self, models: Models, budget: Budget, pace: Pace, halt: Callable[[Halt], None]
    ) -> None:
        self._models, self._budget, self._pace, self._halt = models, budget, pace, halt
        self.failures = 0
        self.has_delivered = False

    async def after(self, lane: Lane, task: Task, error: ProviderError, in_flight: int) -> Outcome:
        """Decides what follows a failure. Raises DiglotError when nothing can succeed."""
        reason, filtered = str(error), isinstance(error, FilteredError)
        if isinstance(error, BusyError):
            self._pace.slow_down(reason, in_flight, error.retry_after)
        if isinstance(error, ContextFullError):
            self._pace.halve()
        if task.made_progress:
            self._pace.has_succeeded = True
            self._pace.reset_waits()
            lane.retries.failures = 0
            return Outcome.AGAIN
        matters = not task.optional or _would_stop_the_chunks(lane, task, error)
        if matters and await self._is_outage(lane, task, error):
            return Outcome.AGAIN
        size = len(task.ids) if task.splits else 1
        if size == 1 or not filtered:  # Seeking a filtered line is no bad sign.
            self.failures += 1
        if self.failures >= _MOST_FAILURES and not self.has_delivered and not task.optional:
            raise DiglotError(_("Every request has failed. The last: {reason}", reason=reason))
        if isinstance(error, RefusedError):
            outcome = lane.retries.refused(size if task.splits else None)
        elif filtered:
            outcome = lane.retries.filtered(size if task.splits else None)
        else:
            outcome = lane.retries.failed(size)
        if outcome is not Outcome.OVER and not isinstance(error, FatalError):
            return outcome
        task.give_up(error.wording)
        return Outcome.OVER

    async def prove(self, job: Job) -> None:
        """Sends an ordinary request first, since a batch's options are checked only as it runs."""
        if not self._pace.has_succeeded:
            error = await self._probe(job)
            if isinstance(error, FatalError | RejectedError):
                raise error
            self._pace.has_succeeded = not error

    async def _probe(self, job: Job) -> ProviderError | None:
        """Returns what a tiny request fails with. None is sent if the budget has no room."""
        request = self._models.probe(job)
        cost_limit = self._models.max_cost(job, request)
        if self._budget.room(cost_limit) < cost_limit.tokens:
            return None
        try:
            with self._budget.reserve(cost_limit):
                await self._models.send_probe(job, request)
        except ProviderError as error:
            return error
        return None

    async def _is_outage(self, lane: Lane, task: Task, error: ProviderError) -> bool:
        """Tells whether the server is down or busy, which uses up none of a request's tries."""
        pace = self._pace
        if isinstance(error, FatalError):
            raise error
        if isinstance(error, RejectedError):
            if type(error) is RejectedError and lane.retries.failures and not pace.has_succeeded:
                await self._rule_out_the_settings(task.job)
            return False
        evident = isinstance(error, BusyError | UnreachableError)
        suspected = lane.retries.failures or pace.trouble
        if not evident and not (suspected and await self._probe(task.job)):
            return False
        if not isinstance(error, BusyError):
            pace.pause_all(str(error))
        patience = task.job.settings.outage_seconds
        if not (pace.has_succeeded or isinstance(error, BusyError)):
            unreached = isinstance(error, UnreachableError)
            patience = min(patience, _PATIENCE_UNREACHED if unreached else _PATIENCE_UNPROVEN)
        if pace.trouble > patience:
            saved = _("The job is saved. It continues from here when you resume it.")
            self._halt(Halt(f"{error} {saved}"))
        return True

    async def _rule_out_the_settings(self, job: Job) -> None:
        """Raises if the server takes no request at all, since halving cannot help then."""
        if not (error := await self._probe(job)):
            self._pace.has_succeeded = True
        elif isinstance(error, RejectedError):
            advice = _(
                "The server rejects even a very short request. Check --model, --provider and "
                "the base URL."
            )
            raise DiglotError(f"{error} {advice}")


def _would_stop_the_chunks(lane: Lane, task: Task, error: ProviderError) -> bool:
    """Tells whether the request that the chunks wait for met what they would meet next."""
    if type(error) is FatalError:  # A stage's own model may be all that is wrong.
        return bool(lane.then) and task.stage not in task.job.settings.stages
    return bool(lane.then) and isinstance(error, BusyError | UnreachableError)
