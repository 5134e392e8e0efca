"""The refined mode's review of a chunk, and what follows from it."""

from diglot.core.base.messages import Message
from diglot.core.domain.review import Issue, Review
from diglot.core.domain.state import Refining
from diglot.core.pipeline.prompts.rules import (
    instructions_of,
    pair_of,
    system_prompt,
    wording_rules,
)
from diglot.core.pipeline.tasks.base import Prompt
from diglot.core.pipeline.tasks.judging import CRITICAL, ISSUES, PAIRS, JudgingTask, read_verdict

PASS_MARK = 6
MAX_REDRAFTS = 2
_CONTEXT = 3
_TASK = f"""\
{PAIRS} Score the passage from 0 to 10 for each aspect, where `culture` is cultural fit, and list \
what should change. Answer with this JSON and nothing else:
{{"scores": {{"accuracy": 0, "terminology": 0, "fluency": 0, "culture": 0}}, {ISSUES}}}
{CRITICAL} Code sets the punctuation and the line breaks, so leave them be.
The translator was told:"""


class ReviewTask(JudgingTask):
    stage = "review"

    async def compose(self) -> Prompt:
        job = self.job
        opening = f"You review a translation from {pair_of(job)}."
        system = system_prompt(job, opening, _TASK, *wording_rules(job), *instructions_of(job))
        return Prompt(system, self.passage(_CONTEXT), 600)

    def take(self, answer: str) -> None:
        job, ids, verdict = self.job, self.unchanged(), read_verdict(answer)
        if not (verdict and verdict.scores and all(0 <= s <= 10 for s in verdict.scores.values())):
            self._go_on_unreviewed(ids)
            return
        issues = {id: self.issues_of(verdict, id) for id in ids}
        at_fault = _at_fault(issues, failed=min(verdict.scores.values()) < PASS_MARK)
        for id in ids:
            state = job.state(id)
            redrafts = state.review.redrafts if state.review else 0
            again = id in at_fault and redrafts < MAX_REDRAFTS
            if again:
                redrafts += 1
            review = Review(verdict.scores, issues[id], redrafts, state.translation.text)
            job.change(id).review(review).refine(Refining.REDRAFT if again else _last_step(review))

    def give_up(self, reason: str | Message) -> None:
        with self.job.work.transaction():
            self._go_on_unreviewed(self.unchanged())

    def _go_on_unreviewed(self, ids: list[int]) -> None:
        """Goes on with one note for the chunk. A critical issue stands until it is cleared."""
        for id in ids:
            last = self.job.state(id).review
            if last and _last_step(last) is Refining.DONE:
                self.job.change(id).refine(Refining.DONE)
            else:
                said = Review() if id == ids[0] else None
                self.job.change(id).review(said).refine(Refining.POLISH)


def _at_fault(issues: dict[int, tuple[Issue, ...]], *, failed: bool) -> set[int]:
    """Returns the segments to redraft. A low score that names none blames them all."""
    if failed:
        return {id for id in issues if issues[id]} or set(issues)
    return {id for id in issues if any(issue.is_critical for issue in issues[id])}


def _last_step(review: Review) -> Refining:
    """Skips the polish of a line that is still wrong, since no review would follow it."""
    return Refining.DONE if any(i.is_critical for i in review.issues) else Refining.POLISH
