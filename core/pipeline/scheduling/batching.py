"""Gathers requests into a provider's batch, waits for it, and takes its answers in.

A ticket is stored before its request is sent, and goes in the transaction that takes the answer
in. So whatever run opens the job next collects what is owed, and asks for none of it again.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from secrets import token_hex
from time import monotonic
from typing import TypeVar

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.messages import _, message, plural
from diglot.core.domain.batch import Ticket
from diglot.core.pipeline.scheduling.batch_results import take_result, ticket_for
from diglot.core.pipeline.scheduling.budget import Budget
from diglot.core.pipeline.scheduling.lane import Lane
from diglot.core.pipeline.scheduling.models import MaxCost, Models
from diglot.core.pipeline.tasks.base import AnswerError, Task
from diglot.core.providers.base import (
    BatchAnswer,
    Batches,
    BusyError,
    FatalError,
    NotFoundError,
    ProviderError,
    RejectedError,
    Request,
    UnreachableError,
)
from diglot.core.store.job import Job
from diglot.core.store.tickets import Tickets

T = TypeVar("T")
Answers = dict[str, BatchAnswer | ProviderError]
Round = list[tuple[Job, Ticket]]

FIRST_POLL = 1.0
_LONGEST_POLL = 60.0
_TRIES = 3
_CHUNK_STRETCH = 2
"""Small chunks are for speed. A batch has none to gain, and may pay for the rules each time."""
_MOST_CHARACTERS = 40_000_000
"""Even as escaped JSON this is within a batch's 256 MB, and its 100,000 requests."""


class Batcher:
    def __init__(self, models: Models, budget: Budget, warn: Callable[[str], None]) -> None:
        self._models, self._budget, self._warn = models, budget, warn
        self.waiting_for = ""
        self._wanted: bool | None = None
        self._gathered: list[tuple[Job, Ticket, Request]] = []
        self._characters = 0
        self._rounds: defaultdict[str, Round] = defaultdict(list)
        self._awaited: set[tuple[Job, int]] = set()
        self._failures: Counter[tuple[Job, int]] = Counter()
        """By a segment's key."""

    @property
    def has_work(self) -> bool:
        return bool(self._gathered or self._rounds)

    @property
    def is_full(self) -> bool:
        return self._characters > _MOST_CHARACTERS

    def choose(self, wanted: bool | None, jobs: Iterable[Job]) -> None:
        """Turns batches on or off. False cancels an earlier run's, and None collects it."""
        for job in jobs if wanted else ():
            if not self._models.batches(job):
                wording = _(
                    "The provider {name} does not support batches. Leave out --batch.",
                    name=self._models.of(job).name,
                )
                raise UsageError(wording)
            job.make_chunks(job.chunk_scale, _CHUNK_STRETCH)
        self._wanted = wanted

    def recall(self, job: Job) -> None:
        """Starts to wait for what an earlier run has sent."""
        api, elsewhere = self._models.batches(job), set()
        for ticket in Tickets(job).waiting():
            if api and api.host == ticket.host:
                self._rounds[ticket.round].append((job, ticket))
                self._await(job, ticket)
            elif not job.progress.tally().complete:
                elsewhere.add(ticket.host)
        for host in elsewhere:
            self._warn(
                _(
                    "Answers for {file} wait in a batch at {host}. Run with that provider to "
                    "collect them.",
                    file=job.path.name,
                    host=host,
                )
            )

    def awaits(self, task: Task) -> bool:
        """Tells whether the task is in a batch already. A person's order does not wait."""
        job = task.job
        return any(
            (job, job.key_of(id)) in self._awaited and not job.state(id).order for id in task.ids
        )

    def takes(self, lane: Lane, task: Task) -> bool:
        """Tells whether to batch the task. One that keeps failing is split sooner outside."""
        job = task.job
        return bool(self._wanted and lane.chunk) and not any(
            job.state(id).order or self._failures[job, job.key_of(id)] >= _TRIES for id in task.ids
        )

    def gather(self, task: Task, request: Request, cost_limit: MaxCost) -> None:
        job = task.job
        ticket = ticket_for(self._models.planner(job), task, cost_limit, self._api(job).host)
        self._gathered.append((job, ticket, request))
        self._characters += len(request.system) + len(request.user)
        self._await(job, ticket)

    async def take_turn(self, prove: Callable[[Job], Awaitable[None]]) -> None:
        """Sends what is gathered, and collects all that is out. `prove` tries the options."""
        try:
            if self._gathered:
                await prove(self._gathered[0][0])
                await self._submit()
            for name in list(self._rounds):
                await self._collect(name)
        finally:
            self.waiting_for = ""

    async def _submit(self) -> None:
        gathered, self._gathered, self._characters = self._gathered, [], 0
        name, job, size = token_hex(8), gathered[0][0], len(gathered)
        prefixes = Counter((request.model, request.system) for *_rest, request in gathered)
        requests = {
            ticket.name: replace(request, cached=prefixes[request.model, request.system] > 1)
            for _job, ticket, request in gathered
        }
        self._keep(name, [(j, replace(t, round=name, size=size)) for j, t, _request in gathered])
        api = self._api(job)
        try:
            # After any other failure it may have arrived, so it is looked for, and not sent again.
            id = await _with_retries(
                job, lambda: api.submit(requests), (BusyError, UnreachableError)
            )
        except (BusyError, UnreachableError, FatalError, RejectedError) as error:
            for each in self._rounds.pop(name):
                self._settle(*each)
            if isinstance(error, NotFoundError):
                wording = _("{host} does not support batches. Leave out --batch.", host=api.host)
                raise DiglotError(wording) from None
            raise
        self._keep(name, [(j, replace(ticket, batch=id)) for j, ticket in self._rounds[name]])

    def _keep(self, name: str, tickets: Round) -> None:
        self._rounds[name] = tickets
        for job in dict.fromkeys(job for job, _ticket in tickets):
            Tickets(job).keep(ticket for owner, ticket in tickets if owner is job)

    async def _collect(self, name: str) -> None:
        tickets = self._rounds[name]
        answers = await self._answers(tickets)
        errors: list[ProviderError] = []
        while tickets:
            job, ticket = tickets[0]
            if error := self._take(job, ticket, answers.get(ticket.name)):
                errors.append(error)
            del tickets[0]
        del self._rounds[name]
        if fatal := next((error for error in errors if isinstance(error, FatalError)), None):
            raise fatal
        if errors and self._wanted is not False:
            self._warn(
                plural(
                    "{count} request in the batch failed, and is sent again. {reason}",
                    "{count} requests in the batch failed, and are sent again. {reason}",
                    len(errors),
                    reason=errors[0],
                )
            )

    async def _answers(self, tickets: Round) -> Answers:
        job, ticket = tickets[0]
        api = self._api(job)
        await asyncio.shield(self._models.prepare(job, lambda *ignored: None))
        with suppress(NotFoundError):  # Answers are kept for 29 days.
            # A run that ended while it was sending never learnt the ID.
            ids = [ticket.batch]
            if not ticket.batch:
                ids = await _with_retries(job, lambda: api.recent(ticket.size))
            cancel = bool(ticket.batch) and self._wanted is False
            for id in ids:
                answers = await self._wait(job, api, id, cancel=cancel)
                if any(each.name in answers for _job, each in tickets):
                    return answers
        return {}

    async def _wait(self, job: Job, api: Batches, id: str, *, cancel: bool) -> Answers:
        state, pause = await _with_retries(job, lambda: api.state(id)), FIRST_POLL
        if cancel and not state.has_ended:
            with suppress(RejectedError):  # It has just ended.
                await _with_retries(job, lambda: api.cancel(id))
        elif not state.has_ended:
            self._warn(
                plural(
                    "Waiting for the batch {id}, of {count} request. It can take up to a day. If "
                    "you stop, the same command collects it.",
                    "Waiting for the batch {id}, of {count} requests. It can take up to a day. If "
                    "you stop, the same command collects it.",
                    state.size,
                    id=id,
                )
            )
        # The provider counts no request as done until all of them are, so there is no progress.
        self.waiting_for = plural(
            "waiting for a batch of {count} request",
            "waiting for a batch of {count} requests",
            state.size,
        )
        while not state.has_ended:
            await asyncio.sleep(pause)
            state, pause = await _with_retries(job, lambda: api.state(id)), _longer(pause)
        return await _with_retries(job, lambda: api.answers(id))

    def _take(
        self, job: Job, ticket: Ticket, answer: BatchAnswer | ProviderError | None
    ) -> ProviderError | None:
        with job.work.transaction():
            if isinstance(answer, BatchAnswer):
                self._models.pay(job, ticket.stage, ticket.model, answer.usage, batched=True)
                error = take_result(self._models.planner(job), ticket, answer)
            else:
                error = answer or ProviderError(
                    message("{host} has no answer to it.", host=ticket.host)
                )
            self._settle(job, ticket)
        if error:
            is_final = isinstance(error, RejectedError) and not isinstance(error, AnswerError)
            for each in ticket.segments:
                self._failures[job, each.key] += _TRIES if is_final else 1
        return error

    def _await(self, job: Job, ticket: Ticket) -> None:
        self._awaited |= {(job, each.key) for each in ticket.segments}
        self._budget.hold(ticket.name, ticket.dollars)

    def _settle(self, job: Job, ticket: Ticket) -> None:
        Tickets(job).discard(ticket)
        self._awaited -= {(job, each.key) for each in ticket.segments}
        self._budget.release(ticket.name)

    def _api(self, job: Job) -> Batches:
        if not (api := self._models.batches(job)):
            raise DiglotError(
                _("A batch is still pending. Switch back to its provider to collect it.")
            )
        return api


async def _with_retries(
    job: Job,
    call: Callable[[], Awaitable[T]],
    passing: Sequence[type[ProviderError]] = (BusyError, UnreachableError, ProviderError),
) -> T:
    """Waits out an outage, as an ordinary request does."""
    deadline, pause = monotonic() + job.settings.outage_seconds, FIRST_POLL
    while True:
        try:
            return await call()
        except ProviderError as error:
            if type(error) not in passing or monotonic() + pause > deadline:
                raise
        await asyncio.sleep(pause)
        pause = _longer(pause)


def _longer(pause: float) -> float:
    return min(_LONGEST_POLL, pause * 1.5)
