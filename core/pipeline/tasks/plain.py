"""Asks a model that only translates for one segment, with its terms and the lines before it."""

from itertools import islice

from diglot.core.pipeline.prompts.blocks import is_quotable, plain_text
from diglot.core.pipeline.tasks.base import Prompt
from diglot.core.pipeline.tasks.translate import TranslateTask, expected_tokens
from diglot.core.providers.base import Hints
from diglot.core.text.markup import LINE_BREAK, words_of

_CONTEXT = 2
"""Given more, such a model tends to translate the context as well."""


class PlainTask(TranslateTask):
    """Gathers one segment's hints. The provider words the request, in the model's own form."""

    async def compose(self) -> Prompt:
        job, (id,) = self.job, self.ids
        source, syntax = job.segment(id).text, job.document.syntax
        terms = dict.fromkeys(
            hit.term for hit in job.glossary.matcher.find(words_of(source, syntax))
        )
        reach = 0 if self.without_context else min(_CONTEXT, job.profile.context_before)
        rows = (other for other in range(id - 1, 0, -1) if not job.is_joined(other))
        before = (other for other in sorted(islice(rows, reach)) if is_quotable(job, other))
        hints = Hints(tuple(terms), tuple(map(self._pair, before)))
        text = self._asked[id].masked.text
        return Prompt("", text, expected_tokens([text]), ((id, text),), hints)

    def _pair(self, id: int) -> tuple[str, str]:
        job = self.job
        translation = "" if job.blocking(id) else job.state(id).translation.text
        source, translation = (
            plain_text(job, text).replace(LINE_BREAK, " ")
            for text in (job.segment(id).text, translation)
        )
        return source, translation
