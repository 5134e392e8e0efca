"""Asks for translations: first drafts, repairs, retries, redrafts and polish."""

from collections.abc import Iterator, Mapping, Sequence

from diglot.core.base.messages import Message
from diglot.core.domain.document import Finding, Severity
from diglot.core.domain.review import JUDGED
from diglot.core.domain.state import Order, Refining, State
from diglot.core.pipeline.prompts.attributes import attributes_of
from diglot.core.pipeline.prompts.blocks import context_block, glossary_block
from diglot.core.pipeline.prompts.precedents import (
    matches_block,
    voice_block,
)
from diglot.core.pipeline.prompts.rules import translator_rules
from diglot.core.pipeline.tasks.base import Prompt, Task
from diglot.core.pipeline.tasks.merging import AnswerMerger
from diglot.core.pipeline.tasks.segment_writer import RequestPurpose, SegmentRequest
from diglot.core.pipeline.wire import block, one_line, record_line
from diglot.core.providers.base import Stop
from diglot.core.store.job import Job
from diglot.core.text.markup import remask
from diglot.core.text.plurals import examples_of, missing_forms
from diglot.core.text.tokens import estimate_tokens

_REPAIR_CONTEXT = 3
_LITERAL = "Make this a literal draft that keeps to the glossary. It will be polished later."
_GUIDANCE = {
    RequestPurpose.REPAIR: (
        "A record with `failed=` failed the checks named there, and <notes> says why. Translate "
        "it again. If a check is wrong about the draft, answer `ID appeal CHECK|your reason` "
        "instead."
    ),
    RequestPurpose.RETRY: (
        "The editor wants these records translated again, and better. See <notes>."
    ),
    RequestPurpose.REDRAFT: (
        "A reviewer found these drafts wanting. Translate the records again, and settle the "
        "issues in <notes>."
    ),
    RequestPurpose.POLISH: (
        "Polish the drafts in <notes> into natural, publishable text, and settle the reviewer's "
        "issues. Keep the meaning, the placeholders and the glossary's renderings."
    ),
}


def to_repair(job: Job, id: int) -> list[Finding]:
    """Returns the blocking findings that are not waiting for the person's verdict."""
    theirs = {*JUDGED, *(appeal.check for appeal in job.appeals(id))}
    return [finding for finding in job.blocking(id) if finding.check not in theirs]


class TranslateTask(Task):
    splits = True

    def __init__(
        self,
        job: Job,
        purposes: dict[int, RequestPurpose],
        asked_in: Mapping[int, State] = {},
        *,
        may_join: bool = True,
    ) -> None:
        """`asked_in` has the states that a request of an earlier run was made in."""
        super().__init__(job, list(purposes))
        self._asked = {
            id: self._ask(id, purpose, asked_in.get(id, job.state(id)))
            for id, purpose in purposes.items()
        }
        self._merger = AnswerMerger(job, self._asked, may_join=may_join)
        kinds = set(purposes.values())
        if RequestPurpose.POLISH in kinds:
            self.stage = "polish"
        else:
            self.stage = "repair" if kinds == {RequestPurpose.REPAIR} else "draft"
        order = job.state(self.ids[0]).order
        self.model = order.model if order else None

    async def compose(self) -> Prompt:
        precedents = await self._precedents()
        job, asked = self.job, self._asked
        before, after = job.profile.context_before, job.profile.context_after
        if self.stage == "repair":
            before, after = min(before, _REPAIR_CONTEXT), min(after, _REPAIR_CONTEXT)
        if self.without_context:
            before = after = 0
        guidance = dict.fromkeys(
            _GUIDANCE.get(each.purpose, "") for each in asked.values() if not _is_outdated(each)
        )
        if any(each.state.refining is Refining.DRAFT for each in asked.values()):
            guidance[_LITERAL] = None
        user = (
            glossary_block(job, self.ids)
            + precedents
            + context_block(job, self.ids, before, after)
            + block("notes", self._notes())
            + "".join(f"{line}\n" for line in guidance if line)
            + block("translate", (self._record(id, each) for id, each in asked.items()))
        )
        records = tuple((id, each.masked.text) for id, each in asked.items())
        answer = expected_tokens([text for _, text in records])
        return Prompt(translator_rules(job), user, answer, records)

    def feed(self, text: str) -> None:
        self._merger.feed(text)

    def finish(self, stop: Stop | None) -> None:
        try:
            self._merger.finish(stop)
        finally:
            self.made_progress = self._merger.made_progress

    def give_up(self, reason: str | Message) -> None:
        with self.job.work.transaction():
            for id, asked in self._asked.items():
                if asked.purpose in (RequestPurpose.REDRAFT, RequestPurpose.POLISH):
                    self.job.change(id).refine(Refining.DONE)
                if self.job.state(id).revision == asked.state.revision or self.job.state(id).doubt:
                    self.job.change(id).give_up(reason)

    async def _precedents(self) -> str:
        if self.stage == "repair" or self.without_context:
            return ""
        return voice_block(self.job) + await matches_block(self.job, self.ids)

    def _ask(self, id: int, purpose: RequestPurpose, state: State) -> SegmentRequest:
        job = self.job
        failed = to_repair(job, id) if purpose is RequestPurpose.REPAIR else []
        continues = job.segment(id).continues and job.row_of(id - 1).start in self.ids
        return SegmentRequest(
            purpose, state, job.checker.sheet.masked(id), tuple(failed), continues
        )

    def _record(self, id: int, asked: SegmentRequest) -> str:
        failed = ",".join(dict.fromkeys(finding.check for finding in asked.failed))
        attributes = {**attributes_of(self.job, id), "failed": failed}
        return record_line(id, asked.masked.text, attributes, continues=asked.continues)

    def _notes(self) -> Iterator[str]:
        """Yields the lines of <notes>. What several records share is said once."""
        concerned: dict[str, list[int]] = {}
        for id, asked in self._asked.items():
            for note in self._notes_on(id, asked):
                concerned.setdefault(note, []).append(id)
        for note, ids in concerned.items():
            whom = "all" if 1 < len(ids) == len(self.ids) else ", ".join(map(str, ids))
            yield f"({whom}) {one_line(note)}"

    def _notes_on(self, id: int, asked: SegmentRequest) -> Iterator[str]:
        state = asked.state
        if note := self.job.segment(id).note:
            yield f"the file says: {note}"
        if form := self.job.segment(id).plural_form:
            numbers = examples_of(form, self.job.target_language)
            yield f"it is the plural form {numbers}. Word it so, whichever form the source has."
        spans = [piece.span for piece in asked.masked.markup.values() if piece.span]
        if forms := missing_forms(spans, self.job.target_language):
            yield (
                f"its plural also needs these forms, for such numbers: {forms}. Add each at the "
                "end of another form's words, as `} name {` and then its own words, in which "
                "you repeat the tags that it needs."
            )
        # A draft in doubt may belong to another record.
        if state.translation.text and not state.doubt and not _is_outdated(asked):
            yield f"draft: {remask(state.translation.text, asked.masked, self.job.document.syntax)}"
        if state.order and state.order.instruction:
            yield f"the editor asks: {state.order.instruction}"
        for finding in asked.failed:
            yield f"{finding.check}: {finding.message}{_finality(finding, state)}"
        if state.review and asked.purpose in (RequestPurpose.REDRAFT, RequestPurpose.POLISH):
            for issue in state.review.issues:
                kind = f"{issue.severity} {issue.category}".strip()
                words = f"{state.review.text[slice(*issue.span)]} => " if issue.span else ""
                yield f"{kind}: {issue.description} {words}{issue.suggestion}"


def expected_tokens(sources: Sequence[str]) -> int:
    """Returns a high estimate of the answer, since most languages take more than English."""
    return sum(estimate_tokens(text) * 3 // 2 + 3 for text in sources)


def _is_outdated(asked: SegmentRequest) -> bool:
    """Tells whether it is asked for only because its source changed, as <memory> then shows."""
    return asked.state.outdated is not None and asked.state.order == Order()


def _finality(finding: Finding, state: State) -> str:
    if rejection := state.rejection_of(finding.check):
        return f" The editor rejected your appeal, which is final. {rejection.reason}"
    return " No appeal." if finding.severity is Severity.HARD else ""
