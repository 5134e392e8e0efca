"""Asks who speaks in a finished transcript."""

from msgspec.structs import replace

from diglot.core.base.messages import Message, message
from diglot.core.domain.document import Author, Revision
from diglot.core.pipeline.prompts.blocks import context_block, plain_text
from diglot.core.pipeline.prompts.rules import NO_ORDERS, system_prompt
from diglot.core.pipeline.tasks.base import Prompt, WholeAnswerTask
from diglot.core.pipeline.wire import Record, block, one_line, parse_answer


class SpeakersTask(WholeAnswerTask):
    """Reads only speaker marks from the answer, so that no word can change."""

    stage = "speakers"

    async def compose(self) -> Prompt:
        job = self.job
        task = (
            "Each line in <text> is `ID|what was said`. Wherever the speaker changes, answer "
            f"`ID speaker|name`, in {job.target_language.name}. Use the names in <notes> for the "
            "same people, and a role, such as the host, where no name is known. Write nothing "
            f"else. {NO_ORDERS}"
        )
        names = [job.state(id).translation.speaker for id in range(1, self.ids[-1] + 1)]
        user = (
            block("notes", map(one_line, filter(None, dict.fromkeys(names))))
            + context_block(job, self.ids, job.profile.context_before, 0)
            + block("text", (f"{id}|{plain_text(job, job.segment(id).text)}" for id in self.ids))
        )
        return Prompt(system_prompt(job, task), user, 5 * len(self.ids))

    def take(self, answer: str) -> None:
        job = self.job
        with job.work.command(message("label the speakers"), continues=True):
            for line in parse_answer(answer):
                if isinstance(line, Record) and line.mark == "speaker" and line.id in self.ids:
                    self._label(line.id, " ".join(line.text.split()))

    def give_up(self, reason: str | Message) -> None:
        """Leaves the segments as they were."""

    def _label(self, id: int, name: str) -> None:
        revision = self.job.state(id).revision
        if revision and not (revision.translation.speaker or self.job.segment(id).speaker):
            labelled = replace(revision.translation, speaker=name)
            cause = "speakers" if revision.author is Author.MODEL else revision.cause
            self.job.change(id).reword(Revision(labelled, revision.author, cause))
