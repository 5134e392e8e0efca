"""Decides which request goes next."""

import asyncio
import heapq
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Chunk
from diglot.core.pipeline.planning import TaskFactory
from diglot.core.pipeline.scheduling.budget import Budget
from diglot.core.pipeline.scheduling.dispatch import Dispatcher, Traffic
from diglot.core.pipeline.scheduling.lane import Halt, Lane, Outcome, Retries
from diglot.core.pipeline.scheduling.models import Models
from diglot.core.pipeline.scheduling.pace import Pace
from diglot.core.pipeline.tasks.base import Task
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job

RETRY_WAIT = 2.0
_BEFORE_ANY_CHUNK = -1


class Scheduler:
    """The scheduler queues the requests that the open jobs need, and sends several at a time."""

    def __init__(self, models: Models, budget: Budget, concurrency: int = 1) -> None:
        self.models, self.budget, self.pace = models, budget, Pace(concurrency)
        self.paused = False
        self.pauses_at_brief = False
        self.at_brief: list[Job] = []
        """The jobs that have been read, and whose drafts wait for the person's word."""
        self.halt: Halt | None = None
        self.warnings: list[str] = []
        self._expects_more = False
        self._lanes: dict[Job, list[Lane]] = {}
        self._queue: list[Lane] = []
        self._focus: Lane | None = None
        self._awaiting_brief: dict[Job, list[Lane]] = {}
        """Lanes that wait for their job's brief."""
        self._unread: dict[Glossary, deque[Job]] = {}
        """Those jobs, in the order in which they will be read for it."""
        self._singles: Counter[Job] = Counter()
        """How many requests that belong to no chunk each job has under way."""
        self._unclosed: dict[Job, None] = {}
        """The jobs that may have something left to ask once their chunks are done."""
        self._running: dict[asyncio.Task[None], Lane] = {}
        self._resting = 0
        self.dispatcher = Dispatcher(
            models, budget, self.pace, self._warn, self._halt_gently, self._traffic
        )
        self.batcher = self.dispatcher.batcher
        self._batched: list[Lane] = []
        self._batch_turn: asyncio.Task[None] | None = None
        self._ranks = count()
        self._woken = asyncio.Event()

    @property
    def is_idle(self) -> bool:
        return not (self._queue or self._running or self._resting or self.batcher.has_work)

    def has_due(self, job: Job) -> bool:
        """Tells whether the model has anything left to do for the job, such as a review."""
        return job in self._lanes and self.models.planner(job).has_due()

    def is_at_rest(self, job: Job) -> bool:
        """Tells whether nothing more will be asked for the job, unless something changes."""
        return not (job in self._unclosed or self._is_busy(job))

    def translate(self, jobs: Sequence[Job]) -> None:
        """Queues the jobs in order, and from now on whatever a change makes due."""
        self.add(jobs)
        self.resume()

    def add(self, jobs: Sequence[Job], *, expect_more: bool = False) -> None:
        """Queues jobs behind the others. While more are expected, an idle run does not end."""
        self._expects_more = expect_more
        for job in jobs:
            self._awaiting_brief[job] = []
            self._lanes[job] = [
                Lane(next(self._ranks), job, self._plan, c) for c in job.progress.chunks
            ]
            for lane in self._lanes[job]:
                self._enqueue(lane)
            job.listeners.append(self._changed)
            self.batcher.recall(job)
            waiting = self._unread.setdefault(job.glossary, deque())
            waiting.append(job)
            if len(waiting) == 1:
                self._open(waiting, self.models.planner(job).opening())
        self._woken.set()

    def forget(self, job: Job) -> None:
        """Lets go of a job, which must be at rest unless the scheduler has halted for good."""
        if self._lanes.pop(job, None):
            job.listeners.remove(self._changed)
        if self.halt:
            self._queue = sorted(lane for lane in self._queue if lane.job is not job)
            self._unread.pop(job.glossary, None)
            for by_job in (self._awaiting_brief, self._singles, self._unclosed):
                by_job.pop(job, None)

    def add_task(self, job: Job, make: TaskFactory) -> None:
        """Queues one request that belongs to no chunk."""
        self._start_single(next(self._ranks), job, make)

    def reconsider(self, job: Job) -> None:
        """Looks again for what follows a job's chunks, after a change to no segment."""
        self._unclosed[job] = None
        self._woken.set()

    def focus(self, job: Job, chunk: Chunk) -> None:
        if job in self._lanes:
            self._focus = self._lanes[job][chunk.number - 1]

    def pause(self) -> None:
        """Starts no more requests. Those in flight are paid for, so they run to their end."""
        self.paused = True

    def resume(self) -> None:
        self.paused, self.halt, self.dispatcher.recovery.failures = False, None, 0
        self.budget.is_tight = False  # It may have been raised.
        self.pace.reset_waits()
        for lanes in self._lanes.values():
            for lane in lanes:
                self._enqueue(lane)
        self._woken.set()

    def start_drafting(self) -> None:
        """Lets the jobs that wait at the brief go on, and holds no others there."""
        self.pauses_at_brief = False
        while self.at_brief:
            self._free_chunks(self.at_brief.pop(0))

    async def run(self, *, until_idle: bool) -> None:
        try:
            while True:
                self._woken.clear()
                self._reap()
                self._fill()
                self._turn_to_batch()
                self._close_jobs()
                is_over = self.is_idle and not self._expects_more
                if until_idle and (is_over or (self.halt and not self._running)):
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(self.pace.wait or None):
                        await self._woken.wait()
        finally:
            under_way = [*self._running, *filter(None, [self._batch_turn])]
            for attempt in under_way:
                attempt.cancel()
            await asyncio.gather(*under_way, return_exceptions=True)
            self._running.clear()
            self._batch_turn = None

    # The queue

    def _changed(self, job: Job, ids: Collection[int]) -> None:
        for id in ids:
            lane = self._lanes[job][job.progress.chunk_of(id).number - 1]
            if lane.is_deferred and job.state(id).order:  # The person waits for this one.
                lane.is_deferred = False
                heapq.heapify(self._queue)
            self._enqueue(lane)

    def _enqueue(self, lane: Lane) -> None:
        if not lane.taken:
            lane.taken, lane.is_deferred, self._unclosed[lane.job] = True, False, None
            heapq.heappush(self._queue, lane)
            self._woken.set()

    def _start_single(
        self, rank: int, job: Job, make: TaskFactory, then: Callable[[], None] | None = None
    ) -> None:
        self._singles[job] += 1
        self._enqueue(Lane(rank, job, lambda _lane: make(), then=then))

    def _end_single(self, lane: Lane) -> None:
        self._singles -= Counter([lane.job])
        if lane.then:
            lane.then()

    def _is_busy(self, job: Job) -> bool:
        is_held_up = self.batcher.has_work or self._batched or job in self._awaiting_brief
        lanes = reversed(self._lanes.get(job, ()))
        return bool(is_held_up or job in self._singles or any(lane.taken for lane in lanes))

    def _release(self, lane: Lane) -> None:
        lane.taken = False
        self._enqueue(lane)

    def _pop(self) -> Lane:
        focus = self._focus
        if focus and focus.taken and not focus.is_deferred and focus in self._queue:
            self._queue.remove(focus)
            heapq.heapify(self._queue)
            return focus
        return heapq.heappop(self._queue)

    def _fill(self) -> None:
        while self._queue and len(self._running) < self.pace.limit and not self._is_held():
            lane = self._pop()
            if lane.chunk and lane.job in self._awaiting_brief:
                self._awaiting_brief[lane.job].append(lane)
            elif not (task := lane.plan(lane)):
                lane.taken, lane.retries = False, Retries()
            elif self._can_wait(lane, task):
                lane.is_deferred = True
                heapq.heappush(self._queue, lane)
            elif lane.chunk and self.batcher.awaits(task):
                self._wait_for_batch(lane)
            else:
                attempt = asyncio.create_task(self._attempt(lane, task))
                attempt.add_done_callback(lambda _done: self._woken.set())
                self._running[attempt] = lane

    def _can_wait(self, lane: Lane, task: Task) -> bool:
        """Tells whether it is the desk's own proofreading, which must not hold up any draft."""
        if task.stage != "proofread" or lane.is_deferred or lane.job.settings.proofread:
            return False
        return not any(lane.job.state(id).proof_ordered for id in task.ids)

    def _is_held(self) -> bool:
        waiting = self.pace.wait or self.budget.is_tight or self.batcher.is_full
        return bool(self.paused or self.halt or waiting)

    def _reap(self) -> None:
        for attempt in [attempt for attempt in self._running if attempt.done()]:
            del self._running[attempt]
            if not attempt.cancelled():
                attempt.result()
        if (turn := self._batch_turn) and turn.done():
            self._batch_turn = None
            turn.result()

    def _plan(self, lane: Lane) -> Task | None:
        try:
            planner = self.models.planner(lane.job)
            return planner.next_task(lane.chunk, lane.retries.most) if lane.chunk else None
        except DiglotError as error:  # Planning saves findings, and the disk may be full.
            self._stop(Halt(str(error)))
            return None

    def _open(self, waiting: deque[Job], tasks: Iterator[TaskFactory]) -> None:
        """Has the jobs that share a brief add to it in turn, and frees each one's chunks."""
        while not (make := next(tasks, None)):
            job = waiting.popleft()
            if self.pauses_at_brief and job.progress.tally().untranslated:
                self.at_brief.append(job)
            else:
                self._free_chunks(job)
            if not waiting:
                self._unread.pop(job.glossary, None)
                return
            tasks = self.models.planner(waiting[0]).opening()
        job, then = waiting[0], partial(self._open, waiting, tasks)
        # A budget that may run out is not spent on reading jobs that will never be translated.
        rank = _BEFORE_ANY_CHUNK if self.budget.limit is None else self._lanes[job][0].rank
        self._start_single(rank, job, make, then)

    def _free_chunks(self, job: Job) -> None:
        for lane in self._awaiting_brief.pop(job):
            self._release(lane)

    def _close_jobs(self) -> None:
        """Queues what follows a job's chunks. A glossary's curation waits for all of its jobs."""
        if self.halt or self.batcher.has_work:
            return
        for job in [job for job in self._unclosed if not self._is_busy(job)]:
            del self._unclosed[job]
            others = (other for other in self._unclosed if other.glossary is job.glossary)
            is_time = job in self._lanes and (not any(others) or self.has_due(job))
            if is_time and (closing := self.models.planner(job).closing()):
                self._start_single(self._lanes[job][0].rank, job, closing)

    # Batches

    def _wait_for_batch(self, lane: Lane) -> None:
        """Parks a lane. It is not left taken, since the person may order something meanwhile."""
        lane.taken, lane.retries = False, Retries()
        self._batched.append(lane)

    def _turn_to_batch(self) -> None:
        """Sends and collects batches, once no more requests can be gathered."""
        gathering = self._running or self._resting or self.pace.wait
        if self.batcher.has_work and not (self._batch_turn or gathering or self.halt):
            self._batch_turn = asyncio.create_task(self._take_batch_turn())
            self._batch_turn.add_done_callback(lambda _done: self._woken.set())

    async def _take_batch_turn(self) -> None:
        try:
            await self.batcher.take_turn(self.dispatcher.recovery.prove)
        except DiglotError as error:
            self._stop(Halt(str(error)))
        while self._batched:
            self._enqueue(self._batched.pop())

    # One request

    async def _attempt(self, lane: Lane, task: Task) -> None:
        number = lane.chunk.number if lane.chunk else 0
        lane.job.activity.stages[number] = task.stage
        outcome = Outcome.AGAIN
        try:
            outcome = await self.dispatcher.attempt(lane, task)
        except DiglotError as error:
            self._stop(Halt(str(error)))
        finally:
            del lane.job.activity.stages[number]
            self._follow_up(lane, outcome)

    def _follow_up(self, lane: Lane, outcome: Outcome) -> None:
        if outcome is Outcome.AGAIN_AFTER_A_REST:
            self._resting += 1
            asyncio.get_running_loop().call_later(RETRY_WAIT, self._rested, lane)
        elif outcome is Outcome.BATCHED:
            self._wait_for_batch(lane)
        elif outcome is Outcome.AGAIN or lane.chunk:  # A chunk may have a next step.
            self._release(lane)
        else:
            self._end_single(lane)

    def _rested(self, lane: Lane) -> None:
        self._resting -= 1
        self._release(lane)

    def _traffic(self, lane: Lane) -> Traffic:
        lanes = [*self._running.values(), *self._queue]
        return Traffic(
            in_flight=sum(not attempt.done() for attempt in self._running),
            unfinished=len(lanes) + sum(map(len, self._awaiting_brief.values())),
            has_chunks=any(other.chunk for other in lanes if other is not lane),
        )

    def _warn(self, text: str) -> None:
        self.warnings.append(text)

    def _halt_gently(self, halt: Halt) -> None:
        """Halts the run, and lets the requests in flight run to their end."""
        self.halt = self.halt or halt

    def _stop(self, halt: Halt) -> None:
        self._halt_gently(halt)
        for attempt in self._running:
            if attempt is not asyncio.current_task():
                attempt.cancel()


async def run_tasks(job: Job, tasks: Sequence[TaskFactory]) -> None:
    """Makes some requests one after another, outside any run. Raises if one of them fails."""
    models = Models()
    models.require_instructions(job)
    scheduler = Scheduler(models, Budget(job.settings.budget, [job]))
    try:
        for make in tasks:
            scheduler.add_task(job, make)
            await scheduler.run(until_idle=True)
            if scheduler.halt:
                raise DiglotError(scheduler.halt.reason)
            if scheduler.warnings:
                raise DiglotError(scheduler.warnings[0])
    finally:
        await models.close()
