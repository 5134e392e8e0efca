"""Makes one attempt at one request, within the budget: now, or as part of a batch."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.messages import _, message, shown
from diglot.core.pipeline.scheduling.batching import Batcher
from diglot.core.pipeline.scheduling.budget import Budget
from diglot.core.pipeline.scheduling.lane import Halt, Lane, Outcome
from diglot.core.pipeline.scheduling.models import MaxCost, Models
from diglot.core.pipeline.scheduling.pace import Pace
from diglot.core.pipeline.scheduling.recovery import Recovery
from diglot.core.pipeline.tasks.base import Prompt, Task
from diglot.core.providers.base import ContextFullError, ProviderError, Request
from diglot.core.providers.quirks import LEAST_OUTPUT

_OPENING_SHARE = 0.5
"""Of what is left of a budget. A brief must leave something to translate with."""
_ROOM_TO_THINK = 1000
_SMALL_ANSWER = 300
"""Below this many tokens, it is the context and not the records that fills a prompt."""


class Traffic(NamedTuple):
    """The requests of the run, as one of them sees it."""

    in_flight: int
    unfinished: int
    """Those in flight, and those that wait."""
    has_chunks: bool
    """Whether another is for a chunk, and so may read what this one puts into the cache."""


class Dispatcher:
    def __init__(
        self,
        models: Models,
        budget: Budget,
        pace: Pace,
        warn: Callable[[str], None],
        halt: Callable[[Halt], None],
        traffic: Callable[[Lane], Traffic],
    ) -> None:
        self.models, self.budget, self.pace = models, budget, pace
        self.batcher = Batcher(models, budget, warn)
        self.recovery = Recovery(models, budget, pace, halt)
        self.preparing: tuple[str, float | None] | None = None
        """What the model's start is waiting for, and how far that has come."""
        self._warn, self._halt_gently, self._traffic = warn, halt, traffic

    async def attempt(self, lane: Lane, task: Task) -> Outcome:
        try:
            return await self._send(lane, task)
        except ProviderError as error:
            return await self._recover(lane, task, error)
        finally:
            self.recovery.has_delivered |= task.made_progress and bool(lane.chunk)

    async def _send(self, lane: Lane, task: Task) -> Outcome:
        try:
            await asyncio.shield(self.models.prepare(task.job, self._show_preparation))
        finally:
            self.preparing = None
        task.without_context = lane.retries.is_seeking_filtered_line
        prompt = await task.compose()
        while prompt and not self._fits(task, prompt):
            is_large = prompt.answer_tokens > _SMALL_ANSWER
            if task.splits and len(task.ids) > 1 and (is_large or task.without_context):
                lane.retries.most = len(task.ids) // 2
                return Outcome.AGAIN
            if task.without_context:
                break
            task.without_context = True
            prompt = await task.compose()
        if not prompt:
            return Outcome.OVER
        request = self.models.request(task, prompt)
        self._refuse_if_cut(task, request)
        batched = self.batcher.takes(lane, task)
        cost_limit = self.models.max_cost(task.job, request, batched=batched)
        if batched:
            request, cost_limit = _limited(
                request, cost_limit, self._fair_share(lane, request, cost_limit)
            )
        room = self.budget.room(cost_limit, _OPENING_SHARE if lane.then else 1)
        if room < cost_limit.tokens:
            if self.budget.wait_for_others():
                return Outcome.AGAIN
            if room <= prompt.answer_tokens:
                return self._cut_down(lane, task)
            request, cost_limit = _limited(request, cost_limit, room)
        if batched:
            self.batcher.gather(task, request, cost_limit)
            return Outcome.BATCHED
        more_to_come = bool(lane.chunk) and self._traffic(lane).has_chunks
        with self.budget.reserve(cost_limit):
            await self.models.send(task, request, more_to_come=more_to_come)
        self.pace.succeeded()
        lane.retries.succeeded(len(task.ids))
        return Outcome.OVER

    def _fits(self, task: Task, prompt: Prompt) -> bool:
        """Tells whether a small context holds the prompt, some thinking and the answer."""
        room = self.models.room_for_output(task.job, self.models.request(task, prompt))
        return room is None or room >= prompt.answer_tokens + _ROOM_TO_THINK

    def _refuse_if_cut(self, task: Task, request: Request) -> None:
        room = self.models.room_for_output(task.job, request)
        if room is not None and room < LEAST_OUTPUT:
            raise ContextFullError(
                message(
                    "The request is too long for the model's context. Give the server a larger "
                    "one, and set `context_tokens` in config.yaml to its size."
                )
            )

    def _fair_share(self, lane: Lane, request: Request, cost_limit: MaxCost) -> int:
        """Returns the most tokens that one request of a batch may write.

        Less room to think lets a budget cover more of a batch, and each batch is a long wait.
        """
        return max(
            request.max_tokens, self.budget.room(cost_limit, 1 / self._traffic(lane).unfinished)
        )

    def _cut_down(self, lane: Lane, task: Task) -> Outcome:
        """Halves or leaves out a request that the budget cannot pay for, or halts the run."""
        if task.splits and len(task.ids) > 1:
            lane.retries.most = len(task.ids) // 2
        elif task.optional:
            task.give_up(self.budget.refusal())
            wording = _(
                "The request for the {stage} was skipped, to stay within the budget.",
                stage=shown(task.stage),
            )
            self._warn(wording)
            return Outcome.OVER
        else:
            self._halt_gently(Halt(shown(self.budget.refusal()), over_budget=True))
        return Outcome.AGAIN

    def _show_preparation(self, what: str, fraction: float | None) -> None:
        self.preparing = (what, fraction)

    async def _recover(self, lane: Lane, task: Task, error: ProviderError) -> Outcome:
        outcome = await self.recovery.after(lane, task, error, self._traffic(lane).in_flight)
        if outcome is Outcome.OVER and not lane.chunk:
            self._warn(
                _(
                    "The request for the {stage} failed: {reason}",
                    stage=shown(task.stage),
                    reason=error,
                )
            )
        return outcome


def _limited(request: Request, cost_limit: MaxCost, tokens: int) -> tuple[Request, MaxCost]:
    tokens = min(tokens, cost_limit.tokens)
    return replace(request, ceiling=tokens), replace(cost_limit, tokens=tokens)
