"""Puts one answer into one segment, unless the person got there first."""

from enum import StrEnum

from msgspec.structs import replace

from diglot.core.base.messages import N_
from diglot.core.base.value import Value
from diglot.core.checks.fixes import tidy
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import JOINED, Author, Finding, Revision, Severity, Translation
from diglot.core.domain.review import JUDGED
from diglot.core.domain.state import MAX_REPAIRS, Appeal, Doubt, Fallback, Refining, State
from diglot.core.pipeline.wire import AppealLine
from diglot.core.store.job import Job
from diglot.core.text.markup import Masked

MISSING = Doubt(CheckName.ID, N_("The answer had no line for this segment."))
_MAX_SUGGESTIONS = 3


class RequestPurpose(StrEnum):
    DRAFT = "draft"
    REPAIR = "repair"
    RETRY = "retry"
    REDRAFT = "redraft"
    POLISH = "polish"


class SegmentRequest(Value, frozen=True):
    purpose: RequestPurpose
    state: State
    """As it was when the request was made."""
    masked: Masked
    failed: tuple[Finding, ...] = ()
    continues: bool = False
    """It goes on in the paragraph of the record before it, to which it may be joined."""


class SegmentWriter:
    """Applies one answer to one segment. Every method needs a transaction."""

    def __init__(self, job: Job, id: int, asked: SegmentRequest) -> None:
        self.job, self.id, self.asked = job, id, asked
        self.has_written = False
        self._revision = asked.state.revision
        """What the segment holds as long as only this answer has touched it."""
        self._joined_source = asked.state.joined_source
        self._suggestion: Translation | None = None

    def put(self, translation: Translation) -> None:
        job, id, state = self.job, self.id, self.job.state(self.id)
        if state.corrected_source != self.asked.state.corrected_source or self._is_regrouped():
            return
        if state.is_kept:  # The person has decided so since it was asked for.
            return
        translation = self._finished(translation)
        if not self._is_open():
            self._suggest(translation)
            return
        revision = Revision(translation, Author.MODEL, self.asked.purpose.value)
        if not self.has_written:
            job.change(id).fall_back_on(self._fallback()).doubt(None).approve(False)
            self._advance()
        job.change(id).revise(revision, job.state(id).doubt)
        self._revision, self.has_written = revision, True

    def join_to(self, first: "SegmentWriter") -> bool:
        """Joins the sentence to a row that this answer has written. Tells whether it could."""
        job, state = self.job, self.job.state(self.id)
        is_as_asked = state.corrected_source == self.asked.state.corrected_source
        are_open = self._is_open() and first._is_open() and first.has_written
        has_words = job.state(first.id).translation.shown
        if not (are_open and is_as_asked and has_words) or state.open_comments:
            return False
        self._advance()
        self._revision = Revision(JOINED, Author.MODEL, self.asked.purpose.value)
        self.has_written = True
        job.change(self.id).revise(self._revision, None).cancel_model_work().refine(None)
        job.change(first.id).fall_back_on(None)  # The old text lacks this sentence.
        first._joined_source = job.state(first.id).joined_source
        return True

    def keep(self) -> None:
        """Records that the model stands by its draft."""
        if self._is_open() and not self.has_written:
            self._advance()

    def miss(self) -> None:
        """Records that the answer passed over the segment."""
        if not self._is_open():
            return
        state = self.job.state(self.id)
        if (
            self.asked.purpose in (RequestPurpose.DRAFT, RequestPurpose.RETRY)
            or state.revision is None
        ):
            doubt = state.doubt if state.revision else MISSING
            self.job.change(self.id).doubt(doubt).count_repairs(state.repairs + 1)
            if state.repairs >= MAX_REPAIRS:
                self.job.change(self.id).give_up(MISSING.message)
        else:
            self.keep()

    def doubt(self, doubt: Doubt | None) -> None:
        state = self.job.state(self.id)
        if self.has_written and state.revision == self._revision:
            self.job.change(self.id).doubt(doubt)
        elif doubt and self._suggestion:
            others = (each for each in state.suggestions if each != self._suggestion)
            self.job.change(self.id).suggest(others)

    def distrust(self, doubt: Doubt) -> None:
        """Puts things back as if nothing had been asked, since the whole answer is in doubt."""
        self.doubt(doubt)
        before = self.asked.state
        if self.has_written and self.job.is_joined(self.id):
            if self.job.state(self.id).revision == self._revision:
                self.job.change(self.id).become(before).mark_checked(False)
        elif self.has_written and self._is_open():
            order = self.job.state(self.id).order or before.order
            change = self.job.change(self.id).count_repairs(before.repairs).order(order)
            if before.revision:
                change.refine(before.refining)
            if before.revision and not before.doubt:
                change.revise(before.revision, None).fall_back_on(None).approve(before.approved)

    def appeal(self, appeal: AppealLine) -> None:
        state = self.job.state(self.id)
        if self._is_open():
            new = Appeal(appeal.check, appeal.reason, state.translation.text, self.refusal(appeal))
            others = (old for old in state.appeals if old.check != appeal.check or old.refusal)
            self.job.change(self.id).keep_appeals((*others, new))

    def refusal(self, appeal: AppealLine) -> str:
        """Returns why the appeal does not reach the person, or nothing when it does."""
        failed = [finding for finding in self.asked.failed if finding.check == appeal.check]
        if self.asked.purpose is not RequestPurpose.REPAIR:
            return N_("an appeal is heard only in a repair")
        if not failed:
            return N_("that check had not failed")
        if any(finding.severity is Severity.HARD for finding in failed):
            return N_("a hard check cannot be appealed")
        if self.asked.state.rejection_of(appeal.check):
            return N_("an appeal against this check was rejected before")
        return "" if appeal.reason else N_("it gave no reason")

    def _is_regrouped(self) -> bool:
        """Tells whether the segment was joined or parted since it was asked for."""
        state = self.job.state(self.id)
        return state.joined_source != self._joined_source or state.translation.is_joined

    def _is_open(self) -> bool:
        state, before = self.job.state(self.id), self.asked.state
        if state.revision != self._revision or state.unsaved is not None or self._is_regrouped():
            return False
        if state.is_kept:
            return False
        if self.has_written:
            return not state.approved
        if before.order and state.order != before.order:
            return False
        return not state.protected or bool(before.order and before.order.overrides)

    def _finished(self, translation: Translation) -> Translation:
        job, segment, old = self.job, self.job.segment(self.id), self.asked.state.translation
        text = job.glossary.matcher.enforce(segment.text, translation.text, job.document.syntax)
        translation = replace(translation, text=text)
        if not self.asked.state.doubt and all(
            f.check != CheckName.MARKS for f in self.asked.failed
        ):
            # A request for a few lines cannot judge the layout that the whole chunk was given.
            translation = replace(
                translation,
                top=translation.top or old.top,
                speaker=old.speaker or translation.speaker,
                heading=translation.heading or old.heading,
                para=translation.para or old.para,
            )
        if self.asked.purpose is RequestPurpose.POLISH:
            translation = replace(translation, note=translation.note or old.note)
        return tidy(job.checker.sheet, segment, translation)

    def _suggest(self, translation: Translation) -> None:
        state = self.job.state(self.id)
        others = [s for s in state.suggestions if s not in (translation, self._suggestion)]
        if translation != state.translation:
            others.insert(0, translation)
        self._suggestion = translation
        order = None if state.order == self.asked.state.order else state.order
        self.job.change(self.id).suggest(others[:_MAX_SUGGESTIONS]).order(order)

    def _fallback(self) -> Fallback | None:
        state = self.job.state(self.id)
        if state.revision and self.asked.purpose in (RequestPurpose.REPAIR, RequestPurpose.POLISH):
            return Fallback(state.revision, faults(self.job, self.id), state.doubt)
        return None

    def _advance(self) -> None:
        """Moves the segment to the stage that follows this answer."""
        change, before = self.job.change(self.id), self.asked.state
        match self.asked.purpose:
            case RequestPurpose.POLISH:
                change.refine(Refining.DONE)
            case RequestPurpose.REDRAFT:
                change.refine(Refining.REVIEW).count_repairs(0)
            case RequestPurpose.RETRY:
                change.order(None).count_repairs(0).review(None)
            case _:
                if self.job.state(self.id).refining is Refining.DRAFT:
                    change.refine(Refining.REVIEW)
                change.count_repairs(before.repairs + 1 if before.revision else 0)


def faults(job: Job, id: int) -> int:
    found = (finding for finding in job.blocking(id) if finding.check not in JUDGED)
    return sum(10 if finding.severity is Severity.HARD else 1 for finding in found)


def keep_best(job: Job, ids: list[int] | range) -> None:
    """Brings back the text before a repair or a polish where the new one checks worse."""
    contested = [id for id in ids if job.state(id).fallback]
    if not contested:
        return
    with job.work.transaction():
        job.checker.check(contested)
        for id in contested:
            state = job.state(id)
            if (old := state.fallback) and not state.protected and faults(job, id) > old.faults:
                job.change(id).revise(old.revision, old.doubt)
            job.change(id).fall_back_on(None)
        job.checker.check(contested)
