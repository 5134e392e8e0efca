"""What the jobs have cost, what the rest will cost, and the limit on both."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import Message, _, message, plural
from diglot.core.base.money import dollars_of, money
from diglot.core.base.value import Value
from diglot.core.pipeline.scheduling.models import MaxCost, Models
from diglot.core.providers.base import Usage
from diglot.core.providers.quirks import token_scale
from diglot.core.store.job import Job


class Budget:
    """Counts all that these jobs have ever cost, so running a command again cannot get past it."""

    def __init__(self, limit: float | None = None, jobs: Sequence[Job] = ()) -> None:
        self.limit = limit
        self.is_tight = False
        """The next request must wait to see what those in flight really cost."""
        self.of_closed_jobs = 0.0
        """What the run's other jobs have cost."""
        self._jobs = jobs
        self._in_flight: dict[object, float] = {}

    @property
    def spent(self) -> float:
        return self.of_closed_jobs + sum(job.account.dollars for job in self._jobs)

    def room(self, cost_limit: MaxCost, share: float = 1) -> int:
        """Returns how many of a request's output tokens that share of the rest can pay for."""
        if self.limit is None:
            return cost_limit.tokens
        if cost_limit.per_token is None:
            raise DiglotError(
                _(
                    "The price of {model} is not known, so a budget cannot be kept. "
                    "Add it under `prices` in config.yaml, or leave --budget out.",
                    model=cost_limit.model,
                )
            )
        left = (self.limit - self.spent - sum(self._in_flight.values())) * share
        if cost_limit.dollars <= max(0, left):
            return cost_limit.tokens
        return (
            max(0, int((left - cost_limit.reading) / cost_limit.per_token))
            if cost_limit.per_token
            else 0
        )

    def wait_for_others(self) -> bool:
        """Waits for any requests in flight, which mostly cost far less than they could."""
        self.is_tight = bool(self._in_flight)
        return self.is_tight

    def hold(self, request: object, dollars: float) -> None:
        self._in_flight[request] = dollars

    def release(self, request: object) -> None:
        del self._in_flight[request]
        self.is_tight = False

    @contextmanager
    def reserve(self, cost_limit: MaxCost) -> Iterator[None]:
        self.hold(request := object(), cost_limit.dollars)
        try:
            yield
        finally:
            self.release(request)

    def refusal(self) -> Message:
        return message(
            "Paused: {spent} is spent, and the next request could pass the budget of {limit}. "
            "Raise it to go on.",
            spent=money(self.spent),
            limit=money(self.limit),
        )


class Estimate(Value, frozen=True):
    segments: int
    input_tokens: int
    output_tokens: int
    dollars: float | None

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(
            self.segments + other.segments,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            dollars_of([self.dollars, other.dollars]),
        )

    def times(self, factor: float) -> "Estimate":
        return Estimate(
            round(self.segments * factor),
            round(self.input_tokens * factor),
            round(self.output_tokens * factor),
            None if self.dollars is None else self.dollars * factor,
        )

    def __str__(self) -> str:
        return plural(
            "{count:,} segment to translate: about {read:,} tokens in "
            "and {written:,} out, {price}.",
            "{count:,} segments to translate: about {read:,} tokens in "
            "and {written:,} out, {price}.",
            self.segments,
            read=self.input_tokens,
            written=self.output_tokens,
            price=money(self.dollars),
        )


def estimate(jobs: Iterable[Job], models: Models, *, batched: bool = False) -> Estimate:
    """Returns what the untranslated segments will cost if none needs a repair."""
    total = Estimate(0, 0, 0, 0)
    for job in jobs:
        if not models.of(job).provider:
            continue
        planner = models.planner(job)
        total += _priced(job, models, 0, planner.expected_opening(), batched=False)
        for chunk in job.progress.chunks:
            if texts := [job.segment(id).text for id in chunk.ids if job.state(id).is_missing]:
                usage = planner.expected_usage(texts)
                total += _priced(job, models, len(texts), usage, batched=batched)
    return total


def _priced(job: Job, models: Models, segments: int, usage: Usage, *, batched: bool) -> Estimate:
    if usage == Usage():
        return Estimate(segments, 0, 0, 0)
    model = models.of(job).model
    scale = token_scale(model)
    read, written = round(scale * usage.input_tokens), round(scale * usage.output_tokens)
    price = models.price(job, model, Usage(read, written), batched=batched)
    return Estimate(segments, read, written, price)
