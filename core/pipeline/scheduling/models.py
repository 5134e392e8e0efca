"""Sends a task's request to its job's model, and keeps the account."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from contextlib import aclosing, suppress
from functools import partial

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.config.settings import Settings, StageName
from diglot.core.pipeline.dictionaries import Dictionaries
from diglot.core.pipeline.planning import Planner, planner_for
from diglot.core.pipeline.scheduling.cache import PromptCache
from diglot.core.pipeline.tasks.base import AnswerError, Prompt, Task, stop_reason
from diglot.core.providers.base import (
    Batches,
    Progress,
    Provider,
    RefusedError,
    Request,
    Stop,
    Usage,
)
from diglot.core.providers.connection import Connection, connect
from diglot.core.providers.prices import BATCH_RATE, cost, price_of
from diglot.core.store.job import Job
from diglot.core.text.controls import without_controls
from diglot.core.text.languages import Language

_TEMPERATURES: dict[StageName, float] = {
    "brief": 0.2,
    "terms": 0.2,
    "draft": 0.3,
    "repair": 0.3,
    "polish": 0.5,
}
_MOST_TOKENS = 32_000
_PROBE_TOKENS = 16


class MaxCost(Value, frozen=True):
    """The most that a request can cost."""

    model: str
    tokens: int
    """Of output, thinking included."""
    reading: float = 0
    per_token: float | None = None
    """None when the model's price is not known."""

    @property
    def dollars(self) -> float:
        return self.reading + self.tokens * (self.per_token or 0)


class Models:
    """Holds a session's connections. Jobs with the same settings and languages share one."""

    def __init__(
        self,
        connect: Callable[[Settings, Language, Language], Connection] = connect,
        planner: type[Planner] | None = None,
    ) -> None:
        """Without a `planner`, each job gets the one that suits its model."""
        self._connect, self._planner = connect, planner
        self._connections: dict[tuple[object, ...], Connection] = {}
        self._prepared: dict[Provider, asyncio.Future[None]] = {}
        self._caches: defaultdict[Provider, PromptCache] = defaultdict(PromptCache)
        self._dictionaries = Dictionaries()

    def of(self, job: Job) -> Connection:
        chosen = job.settings
        key = (chosen.provider, chosen.model, chosen.base_url, job.record.pair)
        if key not in self._connections:
            self._connections[key] = self._connect(chosen, job.source_language, job.target_language)
        return self._connections[key]

    def planner(self, job: Job) -> Planner:
        if self._planner:
            return self._planner(job)
        return planner_for(job, self.of(job).provider)

    def require_instructions(self, job: Job) -> None:
        if not planner_for(job, self.of(job).provider).takes_instructions:
            advice = self.of(job).advice or _("Name one with --provider or --base-url.")
            raise DiglotError(_("This needs a language model. {advice}", advice=advice))

    def prepare(self, job: Job, progress: Progress) -> "asyncio.Future[None]":
        """Starts at once, so that the slow import overlaps with whatever comes before the await."""
        provider = self._provider(job)
        known = self._prepared.get(provider)
        if known is None or (known.done() and (known.cancelled() or known.exception())):
            self._prepared[provider] = asyncio.ensure_future(provider.prepare(progress))
        return self._prepared[provider]

    def request(self, task: Task, prompt: Prompt) -> Request:
        settings, connection = task.job.settings, self.of(task.job)
        stage = settings.stage(task.stage)
        temperature = stage.temperature
        return Request(
            prompt.system,
            prompt.user,
            task.model or stage.model or connection.model,
            min(_MOST_TOKENS, 3 * prompt.answer_tokens + 1000),
            stage.effort or connection.effort,
            _TEMPERATURES.get(task.stage) if temperature is None else temperature,
            prompt.records,
            prompt.hints,
        )

    def probe(self, job: Job) -> Request:
        """Returns the smallest possible request, with a draft's options."""
        connection, stage = self.of(job), job.settings.stage("draft")
        return Request(
            "Answer with one word.",
            "Ready?",
            stage.model or connection.model,
            _PROBE_TOKENS,
            stage.effort or connection.effort,
            _TEMPERATURES["draft"] if stage.temperature is None else stage.temperature,
            records=((1, "Ready?"),),
            ceiling=_PROBE_TOKENS,
            cached=False,
        )

    def room_for_output(self, job: Job, request: Request) -> int | None:
        return self._provider(job).room_for_output(request)

    def batches(self, job: Job) -> Batches | None:
        provider = self.of(job).provider
        return provider.batches if provider else None

    def price(self, job: Job, model: str, usage: Usage, *, batched: bool = False) -> float | None:
        if self.of(job).name == "offline":
            return 0
        price = price_of(model, job.settings)
        return cost(usage, price) * (BATCH_RATE if batched else 1) if price else None

    def max_cost(self, job: Job, request: Request, *, batched: bool = False) -> MaxCost:
        model, most = request.model, self._provider(job).most_usage(request)
        price = partial(self.price, job, model, batched=batched)
        readings = Usage(most.input_tokens), Usage(cache_write_tokens=most.input_tokens)
        reading = max(price(usage) or 0 for usage in readings)
        return MaxCost(model, most.output_tokens, reading, price(Usage(output_tokens=1)))

    def pay(self, job: Job, stage: str, model: str, usage: Usage, *, batched: bool = False) -> None:
        if usage != Usage():
            job.account.spend(stage, model, usage, self.price(job, model, usage, batched=batched))

    async def send(self, task: Task, request: Request, *, more_to_come: bool = False) -> None:
        """Streams an answer into its task. What arrived is kept and paid for, however it ends."""
        provider, stop, usage = self._provider(task.job), None, Usage()
        cache = self._caches[provider]
        self._dictionaries.load_soon(task.job.target_language, task.job.source_language)
        will_be_read = more_to_come and provider.marks_cache
        try:
            async with (
                cache.use(request, more_to_come=will_be_read) as (request, watch),
                aclosing(provider.stream(request)) as events,
            ):
                async for event in events:
                    watch(event)
                    if isinstance(event, Stop):
                        stop = event
                    elif isinstance(event, Usage):
                        usage = event
                    else:
                        task.feed(without_controls(event))
        finally:
            self.pay(task.job, task.stage, request.model, usage)
            finish(task, stop)

    async def send_probe(self, job: Job, request: Request) -> None:
        usage = Usage()
        try:
            async with aclosing(self._provider(job).stream(request)) as events:
                async for event in events:
                    usage = event if isinstance(event, Usage) else usage
        finally:
            self.pay(job, "probe", request.model, usage)

    async def close(self) -> None:
        await self._dictionaries.close()
        for provider, preparation in self._prepared.items():
            preparation.cancel()
            await asyncio.gather(preparation, return_exceptions=True)
            await provider.close()
        self._prepared.clear()
        self._connections.clear()

    def _provider(self, job: Job) -> Provider:
        provider = self.of(job).provider
        assert provider is not None, "nothing is planned for a job that is done by hand"
        return provider


def finish(task: Task, stop: Stop | None) -> None:
    """Raises for an answer that was refused or is of no use."""
    if stop is not Stop.REFUSED:
        return task.finish(stop)
    with suppress(AnswerError):
        task.finish(stop)
    raise RefusedError(stop_reason(stop))
