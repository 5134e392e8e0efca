"""What the jobs have cost, what the rest will cost, and the limit on both."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import Message, _, message, plural
from diglot.core.base.money import dollars_of, money
from diglot.core.base.value import Value
from diglot.core.config.settings import StageName
from diglot.core.pipeline.scheduling.models import MaxCost, Models
from diglot.core.pipeline.tasks.proofread import expected_proofreading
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
                    "The price of {model} is not known, so the budget cannot be applied. Add it "
                    "under `prices` in config.yaml, or leave out --budget.",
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
            "Paused: {spent} is spent, and the next request could go over the budget of {limit}. "
            "Raise the budget to continue.",
            spent=money(self.spent),
            limit=money(self.limit),
        )


class Estimate(Value, frozen=True):
    segments: int = 0
    """Those that are to be translated."""
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float | None = 0
    proofread: int = 0
    """The segments that are to be proofread."""
    proofreading_dollars: float | None = 0
    """The proofreader's share of `dollars`."""

    @property
    def is_empty(self) -> bool:
        return not (self.segments or self.proofread)

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(
            self.segments + other.segments,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
            dollars_of([self.dollars, other.dollars]),
            self.proofread + other.proofread,
            dollars_of([self.proofreading_dollars, other.proofreading_dollars]),
        )

    def times(self, factor: float) -> "Estimate":
        return Estimate(
            round(self.segments * factor),
            round(self.input_tokens * factor),
            round(self.output_tokens * factor),
            self.dollars and self.dollars * factor,
            round(self.proofread * factor),
            self.proofreading_dollars and self.proofreading_dollars * factor,
        )

    def __str__(self) -> str:
        usage = {"read": self.input_tokens, "written": self.output_tokens}
        if self.proofread and not self.segments:
            return plural(
                "{count:,} segment to proofread: about {read:,} tokens in "
                "and {written:,} out, {price}.",
                "{count:,} segments to proofread: about {read:,} tokens in "
                "and {written:,} out, {price}.",
                self.proofread,
                **usage,
                price=money(self.dollars),
            )
        whole = plural(
            "{count:,} segment to translate: about {read:,} tokens in "
            "and {written:,} out, {price}.",
            "{count:,} segments to translate: about {read:,} tokens in "
            "and {written:,} out, {price}.",
            self.segments,
            **usage,
            price=money(self.dollars),
        )
        if not self.proofread:
            return whole
        share = _("That includes proofreading, {price}.", price=money(self.proofreading_dollars))
        return f"{whole} {share}"


def estimate(jobs: Iterable[Job], models: Models, *, batched: bool = False) -> Estimate:
    """Returns what is left to translate and to proofread will cost, if nothing needs a repair."""
    total = Estimate()
    for job in jobs:
        if not models.of(job).provider:
            continue
        planner = models.planner(job)
        total += _priced(job, models, "brief", planner.expected_opening(), batched=False)
        for chunk in job.progress.chunks:
            due = (id for id in chunk.ids if job.state(id).is_missing or job.state(id).order)
            if texts := [job.segment(id).text for id in due]:
                drafts = _priced(
                    job, models, "draft", planner.expected_usage(texts), batched=batched
                )
                total += replace(drafts, segments=len(texts))
            if texts := [job.segment(id).text for id in planner.to_proofread(chunk)]:
                usage = expected_proofreading(texts)
                proofs = _priced(job, models, "proofread", usage, batched=batched)
                total += replace(proofs, proofread=len(texts), proofreading_dollars=proofs.dollars)
    return total


def _priced(job: Job, models: Models, stage: StageName, usage: Usage, *, batched: bool) -> Estimate:
    if usage == Usage():
        return Estimate()
    model = job.settings.stage(stage).model or models.of(job).model
    scale = token_scale(model)
    read, written = round(scale * usage.input_tokens), round(scale * usage.output_tokens)
    price = models.price(job, model, Usage(read, written), batched=batched)
    return Estimate(0, read, written, price)
