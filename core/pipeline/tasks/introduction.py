"""Asks for an article's introduction, once its body is translated."""

import re

from msgspec.structs import replace

from diglot.core.base.messages import Message, message
from diglot.core.checks.fixes import tidy
from diglot.core.checks.junk import junk_in
from diglot.core.checks.residue import foreign_words
from diglot.core.domain.document import Author, Revision, Segment, Translation
from diglot.core.domain.introduction import Introduction
from diglot.core.pipeline.prompts.blocks import plain_text
from diglot.core.pipeline.prompts.rules import NO_ORDERS, instructions_of, system_prompt
from diglot.core.pipeline.prompts.sampling import sample
from diglot.core.pipeline.tasks.base import AnswerError, Prompt, WholeAnswerTask
from diglot.core.pipeline.wire import block, one_line
from diglot.core.sheet.rows import Row
from diglot.core.store.job import Job
from diglot.core.text.markup import mask, protected_spans, unmask

_DIGEST_TOKENS = 3000
_ORNAMENTS = re.compile(r"\*\*|^[>#\s]+|[(（][^()（）]{0,8}\d+[^()（）]{0,12}[)）]\s*$")


def needs_introduction(job: Job) -> bool:
    is_due = job.document.has_introduction and job.record.introduction.is_due
    return is_due and job.progress.tally().translated > 0


class IntroductionTask(WholeAnswerTask):
    stage = "introduction"
    optional = True

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._before = job.record.introduction

    async def compose(self) -> Prompt | None:
        job = self.job
        if not self._before.is_due:
            return None
        size = "120 words" if job.target_language.spaced else "200 characters"
        system = system_prompt(
            job,
            f"Write an introduction to the article in <text>, in {job.target_language.name}: one "
            f"plain paragraph of about {size} that says what it argues and why that is worth "
            "reading. Of a long article you see passages. Use its own words for its terms "
            f"and names, and add nothing that it does not say. Write nothing else. {NO_ORDERS}",
            *instructions_of(job),
        )
        translated = [
            replace(job.segment(id), text=plain_text(job, translation.text))
            for id, translation in job.translations().items()
            if not translation.drop
        ]
        digest = sample(translated, round(_DIGEST_TOKENS * job.chunk_scale))
        notes = block("notes", [one_line(self._before.instruction or "")])
        return Prompt(system, notes + block("text", (segment.text for segment in digest)), 400)

    def take(self, answer: str) -> None:
        sheet, syntax = self.job.checker.sheet, self.job.document.syntax
        # One paragraph was asked for. What stands around it is a heading, or chatter.
        words = _ORNAMENTS.sub("", max(answer.splitlines(), key=len, default="")).strip()
        text = unmask(words, mask("", syntax), syntax)
        has_markup = any(not span.emphasis for span in protected_spans(text, syntax))
        row = Row(Segment(0, ""), Revision(Translation(text), Author.MODEL), syntax)
        is_foreign = any(not fault.minor for fault in foreign_words(sheet, row))
        if not any(map(str.isalpha, text)) or has_markup or is_foreign or junk_in(sheet, text):
            raise AnswerError(message("The model wrote no introduction."))
        self._put(Introduction(tidy(sheet, row.segment, row.translation).text))

    def give_up(self, reason: str | Message) -> None:
        with self.job.work.transaction():
            self._put(replace(self._before, has_failed=True))

    def _put(self, introduction: Introduction) -> None:
        if self.job.record.introduction == self._before:  # Otherwise the person got there first.
            self.job.set_introduction(introduction)
