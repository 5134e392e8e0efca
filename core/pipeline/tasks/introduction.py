"""Asks for an article's introduction, once its body is translated."""

import re

from msgspec.structs import replace

from diglot.core.base.messages import N_, Message, message
from diglot.core.domain.document import Translation
from diglot.core.pipeline.prompts.blocks import plain_text
from diglot.core.pipeline.prompts.rules import NO_ORDERS, instructions_of, system_prompt
from diglot.core.pipeline.prompts.sampling import sample
from diglot.core.pipeline.tasks.base import Prompt, WholeAnswerTask
from diglot.core.pipeline.tasks.segment_writer import Purpose, SegmentRequest, SegmentWriter
from diglot.core.pipeline.tasks.translate import to_repair
from diglot.core.pipeline.wire import block, one_line
from diglot.core.store.job import Job
from diglot.core.text.markup import mask, unmask

_DIGEST_TOKENS = 3000
_ORNAMENTS = re.compile(r"\*\*|^[>#\s]+|[(（][^()（）]{0,8}\d+[^()（）]{0,12}[)）]\s*$")


class IntroductionTask(WholeAnswerTask):
    stage = "introduction"
    optional = True

    def __init__(self, job: Job, id: int) -> None:
        super().__init__(job, [id])
        state = job.state(id)
        purpose = (
            Purpose.RETRY if state.order else Purpose.REPAIR if state.revision else Purpose.DRAFT
        )
        self._writer = SegmentWriter(
            job, id, SegmentRequest(purpose, state, mask("", job.document.syntax))
        )
        self.model = state.order.model if state.order else None

    async def compose(self) -> Prompt:
        job, (id,) = self.job, self.ids
        size = "120 words" if job.target_language.spaced else "200 characters"
        system = system_prompt(
            job,
            f"Write an introduction to the article in <text>, in {job.target_language.name}: one "
            f"plain paragraph of about {size} that says what it argues and why that is worth "
            "reading. Of a long article you see passages. Use its own words for its terms "
            f"and names, and add nothing that it does not say. Write nothing else. {NO_ORDERS}",
            *instructions_of(job),
        )
        order = job.state(id).order
        notes = [order.instruction if order else "", *(f.message for f in to_repair(job, id))]
        translated = [
            replace(job.segment(each), text=plain_text(job, translation.text))
            for each, translation in job.translations().items()
            if job.segment(each).kind.has_source and not translation.drop
        ]
        text = block("text", (segment.text for segment in sample(translated, _DIGEST_TOKENS)))
        return Prompt(system, block("notes", map(one_line, filter(None, notes))) + text, 400)

    def take(self, answer: str) -> None:
        # One paragraph was asked for. What stands around it is a heading, or chatter.
        paragraph = max(answer.splitlines(), key=len, default="")
        text = _ORNAMENTS.sub("", paragraph).strip()
        if not any(map(str.isalpha, text)):
            self.give_up(N_("The model wrote no introduction."))
            return
        writer = self._writer
        writer.put(Translation(unmask(text, writer.asked.masked, self.job.document.syntax)))
        self.job.checker.check(self.ids)
        (id,) = self.ids
        if writer.has_written and self.job.blocking(id):
            # A bad introduction must not hold up the body.
            fault = self.job.blocking(id)[0].wording
            fault = Message(fault) if isinstance(fault, str) else fault
            self.give_up(message("The introduction was not used: {fault}", fault=fault))
            self.job.change(id).revise(writer.asked.state.revision, None).fall_back_on(None)
            self.job.checker.check(self.ids)

    def give_up(self, reason: str | Message) -> None:
        with self.job.work.transaction():
            self.job.change(self.ids[0]).give_up(reason).order(None)
