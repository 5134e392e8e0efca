"""Has a model mark errors of meaning. It changes no text."""

from collections.abc import Sequence

from diglot.core.base.messages import N_, Message
from diglot.core.domain.review import Proof
from diglot.core.domain.state import TYPED
from diglot.core.pipeline.prompts.rules import pair_of, system_prompt
from diglot.core.pipeline.tasks.base import Prompt
from diglot.core.pipeline.tasks.judging import CRITICAL, ISSUES, PAIRS, JudgingTask, read_verdict
from diglot.core.providers.base import Usage
from diglot.core.store.job import Job
from diglot.core.text.tokens import estimate_tokens

_CONTEXT = 3
"""A pronoun's gender is often settled a few lines away."""
_TASK = f"""\
{PAIRS}
Compare each translation with its source, and mark errors of meaning: a mistranslation, an \
omission, an addition, a wrong person, number or negation. Four kinds are easy to read past, so \
ask about each of them in every line:
- Names. Is each person, place, body or title the one that the source means, under the name that \
the target language knows it by, and the same as in the other lines?
- Terms. Does each special word have the sense of its field, and the rendering in <glossary> if it \
is there? Those after [proposed] give way where the sense differs.
- Gender. Do pronouns, endings and forms of address fit the person, as the other lines, <context> \
and any <brief> show them?
- Small omissions. Is every qualifier, time, place, hedge and item of a list still there?
Never mark taste, style or a free rendering that says the same. A sentence may be spread over its \
neighbouring lines. For an omission, the span is the words beside the gap. {CRITICAL}
Answer with this JSON and nothing else, and with no issue if you find none:
{{{ISSUES}}}"""
_SHORTENED = "Speech may be shortened on purpose, and may lose its fillers, labels and sounds."
_UNREADABLE = N_("It was not proofread: the model's answer could not be read.")

_SURROUNDINGS = 600
"""The tokens of a request's brief, terms and context."""
_ANSWER_TOKENS_A_LINE = 20
"""About a third of the lines get a mark."""


def proofreads(job: Job, id: int) -> bool:
    """Tells whether a line is proofread without an order. Unasked, what a person typed is not."""
    revision = job.state(id).revision
    is_typed = revision is not None and revision.cause == TYPED
    return bool(job.settings.proofread) or (id in job.activity.proofreads_unasked and not is_typed)


def expected_proofreading(sources: Sequence[str]) -> Usage:
    """Returns the tokens of one request for these lines, with translations half as long again."""
    pairs = sum(estimate_tokens(source) * 5 // 2 + 4 for source in sources)
    sent = estimate_tokens(_TASK) + _SURROUNDINGS + pairs
    return Usage(sent, _ANSWER_TOKENS_A_LINE * len(sources))


def is_due_for_proofreading(job: Job, id: int) -> bool:
    state = job.state(id)
    is_wanted = proofreads(job, id) and not (state.approved or state.is_excluded)
    if not (state.proof_ordered or is_wanted) or job.segment(id).is_figure:
        return False
    unsettled = state.doubt or state.failure or state.order or state.unsaved is not None
    has_words = state.needs_reading and bool(state.translation.shown.strip())
    return has_words and not (unsettled or state.proof)


class ProofreadTask(JudgingTask):
    stage = "proofread"
    splits = True
    keeps_misquotes = False

    async def compose(self) -> Prompt:
        job = self.job
        opening = f"You proofread a translation from {pair_of(job)}."
        shortened = _SHORTENED if "drop" in job.profile.marks else ""
        system = system_prompt(job, opening, _TASK, shortened)
        return Prompt(system, self.passage(_CONTEXT), 100 + 10 * len(self.ids))

    def take(self, answer: str) -> None:
        # With nothing to say, a model may say nothing. That is no fault, and no proof of reading.
        is_blank = not any(map(str.isalpha, answer))
        verdict = read_verdict('{"issues": []}' if is_blank else answer)
        if not verdict or verdict.issues is None:
            self.give_up(_UNREADABLE)
            return
        for id in self.unchanged():
            text, issues = self.job.state(id).translation.text, self.issues_of(verdict, id)
            self.job.change(id).proofread(Proof(text, issues, is_blank))

    def give_up(self, reason: str | Message) -> None:
        with self.job.work.transaction():
            for id in self.unchanged():
                self.job.change(id).give_up(reason)
