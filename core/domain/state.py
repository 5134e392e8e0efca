"""All that is stored about one segment, and what follows from it.

A `State` has three layers, and where a field stands decides what becomes of it:

| Layer | Holds | When the source changes | Undo |
|---|---|---|---|
| `Draft` | The translation, and the model's work on it | It is put aside | Takes it back |
| `Reviewed` | What the person has said and decided | It stays | Takes it back |
| `State` | What a running session keeps up to date | It is worked out again | Leaves it |
"""

from collections.abc import Collection, Iterator
from enum import StrEnum
from typing import Any

from msgspec import field
from msgspec.structs import replace

from diglot.core.base.messages import N_, Message, message, verbatim
from diglot.core.base.value import Value
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.comments import Comment
from diglot.core.domain.corrections import CORRECTION, Correction
from diglot.core.domain.document import Author, Finding, Revision, Severity, Translation
from diglot.core.domain.review import Proof, Review
from diglot.core.domain.spot_check import SpotVerdict
from diglot.core.domain.terms import Term
from diglot.core.domain.timing import Timing

MAX_REPAIRS = 2
"""The check under which a line is flagged when its source has been reworded."""
TYPED = "edit"
"""The cause of a revision that the person wrote, or read and saved, in an editor."""
OUTSIDE_EDIT = N_("outside edit")
"""The cause of a revision that the person wrote in the output."""
_WRITTEN_BY_HAND = (TYPED, OUTSIDE_EDIT, CORRECTION)

Allowance = tuple[str, str]
"""A check's name and a phrase that it may not object to, anywhere in the work."""


class Order(Value, frozen=True):
    """The person's request that the model translate a segment again."""

    instruction: str = ""
    overrides: bool = False
    """The answer may replace the person's own text. Otherwise it would be a suggestion."""
    alternatives: bool = False
    model: str | None = None


class Doubt(Value, frozen=True):
    """A reason to distrust a revision that cannot be read from its text."""

    check: CheckName
    message: str | Message
    severity: Severity = Severity.HARD


class Appeal(Value, frozen=True):
    check: str
    reason: str
    text: str
    """The translation that it defends. The appeal lapses when the translation is something else."""
    refusal: str = ""
    """Why code did not let it through to the person."""


class Verdict(StrEnum):
    DISMISSED = N_("dismissed")
    UPHELD = N_("upheld")
    REJECTED = N_("rejected")
    RESTORED = N_("restored")
    """The person brought a dropped segment back, so this check has nothing to say about it."""


class Ruling(Value, frozen=True):
    check: str
    subject: str
    text: str
    verdict: Verdict
    plea: str = ""
    """The model's reason, where there was an appeal."""
    reason: str = ""
    """The person's."""

    def waives(self, finding: Finding, text: str) -> bool:
        if self.verdict is Verdict.RESTORED:
            return self.check == finding.check
        same_matter = (self.check, self.subject) == (finding.check, finding.subject)
        # A ruling on a phrase outlives changes to the rest of the line.
        still_holds = bool(self.subject) or self.text == text
        return self.verdict is not Verdict.REJECTED and same_matter and still_holds


class Refining(StrEnum):
    """The stage of the refined mode that a segment is due for."""

    TERMS = "terms"
    DRAFT = "draft"
    REVIEW = "review"
    REDRAFT = "redraft"
    POLISH = "polish"
    DONE = "done"


class Scope(StrEnum):
    """What `--only` and `--skip` make of a segment."""

    CHOSEN = "chosen"
    OUTSIDE = "outside"
    """`--only` names other parts. A translation that it has already stays."""
    SKIPPED = "skipped"


class Fallback(Value, frozen=True):
    """The text before a repair or a polish. It comes back if the new one checks worse."""

    revision: Revision
    faults: int
    doubt: Doubt | None = None


class FormerTranslation(Value, frozen=True):
    """What stood here before the source file changed."""

    source: str
    translation: Translation


class Outdated(Value, frozen=True):
    """The person's translation was made from this source, and has not been looked at since."""

    source: str
    approved: bool = False
    """Whether it was approved then."""


class Draft(Value, frozen=True):
    """A translation of one wording of the source, and all that the model has done about it."""

    revision: Revision | None = None
    suggestions: tuple[Translation, ...] = ()
    """Answers that could not take the translation's place."""
    repairs: int = 0
    failure: str | Message = ""
    """Why the model was given up on, until the next run or retry."""
    refining: Refining | None = None
    review: Review | None = None
    """The model's own review, in the refined mode."""
    proofs: tuple[Proof, ...] = ()
    senses: tuple[Term, ...] = ()
    """Renderings that hold here in place of the glossary's proposed ones."""
    doubt: Doubt | None = None
    appeals: tuple[Appeal, ...] = ()
    aside: Revision | None = None
    """The translation that it had before it was kept as it is."""
    spot: SpotVerdict | None = None

    @property
    def translation(self) -> Translation:
        return self.revision.translation if self.revision else Translation()

    @property
    def by_person(self) -> bool:
        if self.revision is None or self.is_untouched_figure:
            return False
        return self.revision.author in (Author.PERSON, Author.IMPORT)

    @property
    def is_untouched_figure(self) -> bool:
        return self.revision is not None and self.revision.is_figure

    @property
    def is_reworked(self) -> bool:
        """Whether the model rewrote it, so that a person will want to see what changed."""
        return self.revision is not None and self.revision.cause in ("polish", "retry")

    @property
    def proof(self) -> Proof | None:
        """The proofreading of the text as it stands."""
        return next((each for each in self.proofs if each.text == self.translation.text), None)

    @property
    def is_proofread(self) -> bool:
        return self.proof is not None and not self.proof.is_blank

    def pending_appeals(self, open_findings: Collection[Finding]) -> list[Appeal]:
        contested = {f.check for f in open_findings if f.severity is Severity.APPEALABLE}
        return [
            appeal
            for appeal in self.appeals
            if not appeal.refusal
            and appeal.check in contested
            and appeal.text == self.translation.text
        ]


class EarlierDraft(Value, frozen=True):
    """What the model made of an earlier wording of the source, in case that comes back."""

    source: str
    draft: Draft = field(name="state")


class Reviewed(Draft, frozen=True):
    """A draft with the person's review of it, which outlasts any one wording of the source."""

    approved: bool = False
    corrected_source: str | None = None
    """The wording that it is translated from, where a person corrected the file's."""
    timing: Timing | None = None
    former: FormerTranslation | None = None
    outdated: Outdated | None = None
    drafts: tuple[EarlierDraft, ...] = ()
    comments: tuple[Comment, ...] = ()
    corrections: tuple[Correction, ...] = ()
    """Those that were ruled on stay, so that importing their file again brings nothing back."""
    order: Order | None = None
    proof_ordered: bool = False
    rulings: tuple[Ruling, ...] = ()
    kept: bool | None = None
    """Whether the person wants it left as it is. With None, `--only` and `--skip` decide."""
    approved_unread: bool = False
    """Whether it was approved with a whole file, which does not say that anyone read it."""

    @property
    def protected(self) -> bool:
        """Whether the model may not replace the translation."""
        waits = self.outdated is not None or bool(self.pending_corrections)
        return self.approved or self.by_person or self.is_untouched_figure or waits

    @property
    def needs_reading(self) -> bool:
        """Whether it has a translation of its own, in which there could be an error."""
        revision = self.revision
        return revision is not None and not (revision.is_figure or revision.translation.is_joined)

    @property
    def is_read(self) -> bool:
        """Whether a person has confirmed, typed or spot-checked the present translation."""
        is_typed = self.revision is not None and self.revision.cause in _WRITTEN_BY_HAND
        is_confirmed = self.approved and not self.approved_unread
        return (is_confirmed or is_typed or self.spot is not None) and self.outdated is None

    @property
    def is_unread(self) -> bool:
        return self.needs_reading and not self.is_read

    @property
    def pending_corrections(self) -> list[Correction]:
        return [c for c in self.corrections if c.accepted is None and c.wanted != self.translation]

    @property
    def open_comments(self) -> list[Comment]:
        return [comment for comment in self.comments if not comment.resolved]

    def rejection_of(self, check: str) -> Ruling | None:
        rejections = (r for r in self.rulings if (r.check, r.verdict) == (check, Verdict.REJECTED))
        return next(rejections, None)

    def needs_new_request(self, before: "Reviewed") -> bool:
        """Tells whether the change from that state sets the model to work on the segment again."""
        return (
            self.order != before.order
            or self.corrected_source != before.corrected_source
            or self.refining != before.refining
            or self.repairs != before.repairs
            or self.appeals != before.appeals
            or self.kept != before.kept
        )


class State(Reviewed, frozen=True):
    """A reviewed draft in a running session. This part is stored too, so that a run can resume."""

    unsaved: str | None = None
    """What is in the open editor. While there is one, answers are only suggestions."""
    fallback: Fallback | None = None
    findings: tuple[Finding, ...] = ()
    checked: bool = True
    read_for_meaning: bool = False
    joined_source: str = ""
    """What the translation is of, if the sentences after this one are joined to it."""
    scope: Scope = Scope.CHOSEN

    @property
    def is_excluded(self) -> bool:
        """Whether it is kept from the model, even as context."""
        return self.scope is not Scope.CHOSEN if self.kept is None else self.kept

    @property
    def is_kept(self) -> bool:
        """Whether the output has its source, on purpose."""
        return self.revision is None and self.is_excluded

    @property
    def is_missing(self) -> bool:
        """Whether it has yet to be translated."""
        return self.revision is None and not self.is_excluded

    @property
    def own_words(self) -> list[str]:
        """Returns all that the person wrote here and would miss."""
        words = []
        if self.revision and self.revision.author is Author.PERSON:
            words += [self.translation.shown, self.translation.note]
        words += [self.unsaved or "", self.corrected_source or ""]
        for comment in self.open_comments:
            words += [comment.text, *(answer.text for answer in comment.answers)]
        words += [correction.wanted.shown for correction in self.pending_corrections]
        return [text for text in words if text]

    def with_draft(self, draft: Draft) -> "State":
        """Returns the state with another draft, and nothing that was known of the present one."""
        return replace(self, **values_of(draft, Draft), fallback=None, read_for_meaning=False)

    def open_findings(self, segment: int, allowed: Collection[Allowance]) -> list[Finding]:
        """Returns the findings that no ruling or allowance waives, the blocking ones first."""
        found = self._own_findings(segment)
        if not (found or self.findings):
            return []
        found += map(self._weighed, self.findings)
        found = [finding for finding in found if not self._is_waived(finding, allowed)]
        return sorted(found, key=lambda finding: not finding.blocking)

    def _is_waived(self, finding: Finding, allowed: Collection[Allowance]) -> bool:
        if finding.severity is Severity.HARD:
            return False
        is_ruled_on = any(ruling.waives(finding, self.translation.text) for ruling in self.rulings)
        return is_ruled_on or (finding.check, finding.subject) in allowed

    def _weighed(self, finding: Finding) -> Finding:
        """Turns a finding on what a person typed into a note, unless it is about the glossary."""
        typed = self.revision is not None and self.revision.cause in (TYPED, CORRECTION)
        if typed and finding.severity is Severity.APPEALABLE and finding.check != CheckName.TERM:
            return replace(finding, severity=Severity.NOTE)
        return finding

    def _own_findings(self, segment: int) -> list[Finding]:
        """Returns the findings that follow from the state itself, and from no check."""
        found: list[Finding] = []
        if self.corrections:
            found += (c.as_finding(segment, self.translation) for c in self.pending_corrections)
        if self.outdated and not self.is_kept:
            changed = message(
                "The source has changed since this was translated. It was: {source}",
                source=self.outdated.source,
            )
            found.append(Finding(segment, CheckName.CHANGED, Severity.APPEALABLE, changed))
        if self.doubt:
            found.append(
                Finding(segment, self.doubt.check, self.doubt.severity, self.doubt.message)
            )
        if self.failure:
            severity = Severity.NOTE if self.revision else Severity.HARD
            found.append(Finding(segment, CheckName.REQUEST, severity, self.failure))
        if (self.review or self.proofs) and not self.is_kept:
            found += self._judged(segment)
        if self.unsaved:
            unsaved = N_("An edit is not saved yet.")
            found.append(Finding(segment, CheckName.UNSAVED, Severity.NOTE, unsaved))
        for suggestion in self.suggestions:
            offered = verbatim(suggestion.text) if suggestion.text else N_("Leave it out.")
            found.append(
                Finding(segment, CheckName.SUGGESTION, Severity.NOTE, offered, fix=suggestion)
            )
        return found

    def _judged(self, segment: int) -> Iterator[Finding]:
        translation = self.translation
        if self.review and not self.review.scores:
            unread = N_("The model's review of this chunk could not be read, so it went unused.")
            yield Finding(segment, CheckName.REVIEW, Severity.NOTE, unread)
        elif self.review and self.refining is Refining.DONE and not self.protected:
            for issue in self.review.critical_issues(translation.text):
                yield issue.as_finding(segment, CheckName.REVIEW, translation)
        for issue in self.proof.issues if self.proof else ():
            yield issue.as_finding(segment, CheckName.PROOFREAD, translation)


def values_of(state: Draft, layer: type[Draft]) -> dict[str, Any]:
    """Returns the state's fields that belong to a layer or to those beneath it, by name."""
    return {name: getattr(state, name) for name in layer.__struct_fields__}
