"""Asks for other ways to put one segment."""

from msgspec.structs import replace

from diglot.core.base.messages import N_, Message, message
from diglot.core.checks.fixes import tidy
from diglot.core.domain.document import Translation
from diglot.core.pipeline.prompts.blocks import context_block, glossary_block
from diglot.core.pipeline.prompts.rules import translator_rules
from diglot.core.pipeline.tasks.base import AnswerError, Prompt, WholeAnswerTask
from diglot.core.pipeline.tasks.translate import expected_tokens
from diglot.core.pipeline.wire import Record, block, parse_answer, record_line
from diglot.core.store.job import Job
from diglot.core.text.markup import mask, unmask

_ALTERNATIVES = ("literal", "natural", "brief")


class AlternativesTask(WholeAnswerTask):
    """Sends the same record three times over, each with its own aim."""

    stage = "draft"

    def __init__(self, job: Job, id: int) -> None:
        super().__init__(job, [id])
        self._state = job.state(id)
        self._masked = mask(job.segment(id).text, job.document.syntax)

    async def compose(self) -> Prompt:
        job, text = self.job, self._masked.text
        records = (record_line(n, text, {"aim": aim}) for n, aim in enumerate(_ALTERNATIVES, 1))
        user = (
            glossary_block(job, self.ids)
            + context_block(job, self.ids, job.profile.context_before, job.profile.context_after)
            + "These are all that one record. Translate it differently each time, by its `aim`.\n"
            + block("translate", records)
        )
        return Prompt(translator_rules(job), user, expected_tokens([text] * len(_ALTERNATIVES)))

    def take(self, answer: str) -> None:
        job, (id,) = self.job, self.ids
        state = job.state(id)
        texts = [
            unmask(line.text, self._masked, job.document.syntax)
            for line in parse_answer(answer)
            if isinstance(line, Record) and line.mark in ("", "top") and line.text
        ]
        if not texts:
            raise AnswerError(message("The model gave no alternatives."))
        before = self._state
        if state.order == before.order and state.corrected_source == before.corrected_source:
            made = (
                tidy(job.checker.sheet, job.segment(id), Translation(text)).text for text in texts
            )
            others = dict.fromkeys(text for text in made if text != state.translation.text)
            choices = tuple(replace(state.translation, text=text, drop="") for text in others)
            job.change(id).suggest(choices).order(None)
            if not choices:
                job.change(id).give_up(N_("The model found no other wording."))

    def give_up(self, reason: str | Message) -> None:
        with self.job.work.transaction():
            self.job.change(self.ids[0]).give_up(reason).order(None)
