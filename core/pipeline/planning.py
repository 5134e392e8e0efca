"""What a chunk needs next: draft and repair, the refined mode's steps, and proofreading.

The answer follows from the stored states alone, which is why any run can resume anywhere.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property, partial

from diglot.core.domain.document import Author, Chunk
from diglot.core.domain.state import MAX_REPAIRS, Refining
from diglot.core.pipeline.prompts.rules import translator_rules
from diglot.core.pipeline.tasks.alternatives import AlternativesTask
from diglot.core.pipeline.tasks.base import Task
from diglot.core.pipeline.tasks.brief import ANSWER_TOKENS, BriefTask, passages, unread_parts
from diglot.core.pipeline.tasks.curator import CuratorTask
from diglot.core.pipeline.tasks.introduction import IntroductionTask, needs_introduction
from diglot.core.pipeline.tasks.plain import PlainTask
from diglot.core.pipeline.tasks.proofread import (
    ProofreadTask,
    is_due_for_proofreading,
    proofreads,
)
from diglot.core.pipeline.tasks.review import ReviewTask
from diglot.core.pipeline.tasks.segment_writer import RequestPurpose, keep_best
from diglot.core.pipeline.tasks.terms import ChunkTermsTask
from diglot.core.pipeline.tasks.translate import TranslateTask, expected_tokens, to_repair
from diglot.core.providers.base import Provider, Usage
from diglot.core.store.job import Job
from diglot.core.store.memory import fill_repeats
from diglot.core.text.tokens import estimate_tokens


class Proofing(Enum):
    DUE = auto()


Step = RequestPurpose | Refining | Proofing
TaskFactory = Callable[[], Task]
"""Makes a request that belongs to no chunk."""

# The first group that has a segment waiting makes the next request.
_GROUPS: tuple[tuple[Step, ...], ...] = (
    (RequestPurpose.RETRY,),
    (Refining.TERMS,),
    (RequestPurpose.DRAFT, RequestPurpose.REPAIR),
    (RequestPurpose.REDRAFT,),
    (Refining.REVIEW,),
    (RequestPurpose.POLISH,),
    (Proofing.DUE,),
)
_ASKED_WHOLE = (Refining.TERMS, Refining.REVIEW)

_REFINING: dict[Refining | None, Step] = {
    None: Refining.REVIEW,
    Refining.REVIEW: Refining.REVIEW,
    Refining.REDRAFT: RequestPurpose.REDRAFT,
    Refining.POLISH: RequestPurpose.POLISH,
}
_PLAIN_FORM_TOKENS = 40


class Planner:
    """Plans for a model that only translates what it is given, and follows no prompts."""

    takes_instructions = False

    def __init__(self, job: Job) -> None:
        self.job = job

    def adapt_checks(self) -> None:
        self.job.excuse_sounds(not self.takes_instructions)

    def opening(self) -> Iterator[TaskFactory]:
        """Yields what the job's chunks must wait for. Each is over before the next is drawn."""
        return iter(())

    def closing(self) -> TaskFactory | None:
        """Returns what is left to ask once every chunk is done."""
        return None

    def next_task(self, chunk: Chunk, most: int | None = None) -> Task | None:
        """Returns the chunk's next request, for `most` segments at most where it can be split."""
        job = self.job
        fill_repeats(job, chunk.ids)
        job.checker.check(chunk.ids)
        keep_best(job, chunk.ids)
        due = {
            id: step for id in chunk.ids if not job.is_joined(id) and (step := self.next_step(id))
        }
        for group in _GROUPS:
            if waiting := [id for id in due if due[id] in group]:
                taken = waiting if due[waiting[0]] in _ASKED_WHOLE else _first(job, waiting, most)
                return self.task_for({id: due[id] for id in taken})
        return None

    def task_for(self, steps: dict[int, Step]) -> Task:
        return _task(self.job, steps, may_join=self.takes_instructions)

    def next_step(self, id: int) -> Step | None:
        return self._first_step(id)

    def has_due(self) -> bool:
        return any(map(self.next_step, self.job.rows))

    def expected_usage(self, texts: Sequence[str]) -> Usage:
        """Returns the tokens for a chunk with these texts to translate, and no repairs."""
        return Usage(sum(estimate_tokens(text) + 2 for text in texts), expected_tokens(texts))

    def expected_opening(self) -> Usage:
        return Usage()

    def to_proofread(self, chunk: Chunk) -> list[int]:
        """Returns the segments that will be proofread, now or once they are translated."""
        return []

    def _first_step(self, id: int) -> RequestPurpose | None:
        state = self.job.state(id)
        if state.failure or state.is_kept:
            return None
        if state.order:
            return RequestPurpose.RETRY
        if state.revision or state.suggestions or state.pending_corrections:
            return None
        return RequestPurpose.REPAIR if state.doubt else RequestPurpose.DRAFT


class PlainPlanner(Planner):
    """Plans for a model that takes one segment at a time, with its terms and context."""

    def task_for(self, steps: dict[int, Step]) -> Task:
        id, step = next(iter(steps.items()))
        return PlainTask(self.job, {id: RequestPurpose(step.value)})

    def expected_usage(self, texts: Sequence[str]) -> Usage:
        bare = super().expected_usage(texts)
        return Usage(3 * bare.input_tokens + _PLAIN_FORM_TOKENS * len(texts), bare.output_tokens)


class PromptPlanner(Planner):
    """Plans for a language model, which also writes a brief, repairs, reviews and polishes."""

    takes_instructions = True

    def opening(self) -> Iterator[TaskFactory]:
        tried = None
        while (parts := unread_parts(self.job)) and parts != tried:  # Else it has failed.
            yield partial(BriefTask, self.job, parts)
            tried = parts

    def closing(self) -> TaskFactory | None:
        job = self.job
        if needs_introduction(job):
            return partial(IntroductionTask, job)
        due, job.glossary.needs_curating = job.glossary.needs_curating, False
        return partial(CuratorTask, job) if due else None

    def next_step(self, id: int) -> Step | None:
        if step := self._own_step(id):
            return step
        return Proofing.DUE if is_due_for_proofreading(self.job, id) else None

    def has_due(self) -> bool:
        return needs_introduction(self.job) or super().has_due()

    def expected_opening(self) -> Usage:
        parts = unread_parts(self.job)
        read = (segment.text for part in parts for segment in passages(self.job, part))
        return Usage(sum(map(estimate_tokens, read)), ANSWER_TOKENS * len(parts))

    def to_proofread(self, chunk: Chunk) -> list[int]:
        job = self.job
        drafted = (id for id in chunk.ids if job.state(id).is_missing and proofreads(job, id))
        return [*drafted, *(id for id in chunk.ids if is_due_for_proofreading(job, id))]

    def _own_step(self, id: int) -> Step | None:
        job, state, step = self.job, self.job.state(id), self._first_step(id)
        refined = job.settings.quality == "refined"
        if step and step is not RequestPurpose.RETRY:
            needs_terms = state.refining is Refining.TERMS or (refined and not state.refining)
            return Refining.TERMS if needs_terms else step
        busy = state.protected or state.is_excluded or state.unsaved is not None
        if step or state.failure or busy or not state.revision or job.is_joined(id):
            return step
        if state.repairs < MAX_REPAIRS and to_repair(job, id):
            return RequestPurpose.REPAIR
        if job.appeals(id):
            return None
        unrefined = refined and state.revision.author is Author.MODEL
        return _REFINING.get(state.refining) if state.refining or unrefined else None

    def expected_usage(self, texts: Sequence[str]) -> Usage:
        bare, profile = super().expected_usage(texts), self.job.profile
        context = bare.input_tokens * (profile.context_before + profile.context_after) // len(texts)
        sent = bare.input_tokens + context + estimate_tokens(translator_rules(self.job))
        sent += ANSWER_TOKENS if self._is_to_be_briefed else 0
        written = bare.output_tokens
        if self.job.settings.quality == "refined":
            # Terms, review and polish read the source again, the last two with the draft.
            sent, written = 4 * sent + 2 * written, 2 * written + 400
        return Usage(sent, written)

    @cached_property
    def _is_to_be_briefed(self) -> bool:
        return bool(unread_parts(self.job))


class ProofreadingPlanner(Planner):
    """Plans nothing but the proofreading of the lines that have a translation."""

    takes_instructions = True

    def next_step(self, id: int) -> Step | None:
        return Proofing.DUE if is_due_for_proofreading(self.job, id) else None


class NoPlanner(Planner):
    """Plans nothing, for work by hand."""

    def adapt_checks(self) -> None:
        """Leaves the checks as the last model left them."""

    def next_task(self, chunk: Chunk, most: int | None = None) -> None:
        return None

    def next_step(self, id: int) -> None:
        return None


def planner_for(job: Job, provider: Provider | None) -> Planner:
    if provider is None:
        return NoPlanner(job)
    if provider.follows_prompts:
        return PromptPlanner(job)
    return PlainPlanner(job) if provider.takes_hints else Planner(job)


def _first(job: Job, ids: list[int], most: int | None) -> list[int]:
    """Returns so many IDs at most. A paragraph is cut only when it is too much by itself."""
    if most is None or most >= len(ids):
        return ids
    left_over = job.paragraph_of(ids[most])
    return [id for id in ids[:most] if id not in left_over] or ids[:most]


def _task(job: Job, steps: dict[int, Step], *, may_join: bool) -> Task:
    first = next(iter(steps))
    if steps[first] is Refining.TERMS:
        return ChunkTermsTask(job, list(steps))
    if steps[first] is Refining.REVIEW:
        return ReviewTask(job, list(steps))
    if steps[first] is Proofing.DUE:
        return ProofreadTask(job, list(steps))
    if order := job.state(first).order:
        if order.alternatives:
            return AlternativesTask(job, first)
        steps = {id: step for id, step in steps.items() if job.state(id).order == order}
    purposes = {id: step for id, step in steps.items() if isinstance(step, RequestPurpose)}
    return TranslateTask(job, purposes, may_join=may_join)
