"""All that is stored about one segment, and what follows from it."""

from collections.abc import Collection, Iterator
from enum import StrEnum

from msgspec.structs import replace

from diglot.core.base.messages import N_, Message, message, verbatim
from diglot.core.base.value import Value
from diglot.core.domain.comments import Comment
from diglot.core.domain.corrections import CORRECTION, Correction
from diglot.core.domain.document import Author, Finding, Revision, Severity, Translation
from diglot.core.domain.review import Proof, Review
from diglot.core.domain.terms import Term
from diglot.core.domain.timing import Timing

MAX_REPAIRS = 2
CHANGED = "changed"
"""The check under which a line is flagged when its source has been reworded."""
TYPED = "edit"
"""The cause of a revision that the person wrote, or read and saved, in an editor."""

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

    check: str
    message: str | Message
    severity: Severity = Severity.HARD


class Appeal(Value, frozen=True):
    check: str
    reason: str
    text: str
    """What it defends. The appeal lapses when the translation is something else."""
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


class Fallback(Value, frozen=True):
    """The text before a repair or a polish. It comes back if the new one checks worse."""

    revision: Revision
    faults: int
    doubt: Doubt | None = None


class Former(Value, frozen=True):
    """What stood here before the source file changed."""

    source: str
    translation: Translation


class Outdated(Value, frozen=True):
    """The person's translation was made from this source, and has not been looked at since."""

    source: str
    approved: bool = False
    """Whether it was approved then."""


class Draft(Value, frozen=True):
    """What the model made of an earlier wording of the source, in case that comes back."""

    source: str
    state: "State"


class State(Value, frozen=True):
    revision: Revision | None = None
    approved: bool = False
    corrected_source: str | None = None
    timing: Timing | None = None
    unsaved: str | None = None
    """What is in the open editor. While there is one, answers are only suggestions."""
    suggestions: tuple[Translation, ...] = ()
    former: Former | None = None
    outdated: Outdated | None = None
    drafts: tuple[Draft, ...] = ()
    comments: tuple[Comment, ...] = ()
    corrections: tuple[Correction, ...] = ()
    """Those that were ruled on stay, so that importing their file again brings nothing back."""

    order: Order | None = None
    repairs: int = 0
    fallback: Fallback | None = None
    failure: str | Message = ""
    """Why the model was given up on, until the next run or retry."""

    refining: Refining | None = None
    review: Review | None = None
    proofs: tuple[Proof, ...] = ()
    proof_ordered: bool = False
    senses: tuple[Term, ...] = ()
    """Renderings that hold here in place of the glossary's proposed ones."""

    doubt: Doubt | None = None
    findings: tuple[Finding, ...] = ()
    checked: bool = True
    read_for_meaning: bool = False
    appeals: tuple[Appeal, ...] = ()
    rulings: tuple[Ruling, ...] = ()

    @property
    def translation(self) -> Translation:
        return self.revision.translation if self.revision else Translation()

    @property
    def by_person(self) -> bool:
        return self.revision is not None and self.revision.author in (Author.PERSON, Author.IMPORT)

    @property
    def is_reworked(self) -> bool:
        """By the model, so that a person will want to see what it changed."""
        return self.revision is not None and self.revision.cause in ("polish", "retry")

    @property
    def protected(self) -> bool:
        waits = self.outdated is not None or bool(self.pending_corrections)
        return self.approved or self.by_person or waits

    @property
    def own_words(self) -> list[str]:
        """All that the person wrote here and would miss."""
        is_own = self.revision is not None and self.revision.author is Author.PERSON
        text = self.translation.text if is_own and not self.translation.drop else ""
        note = self.translation.note if is_own else ""
        said = (t for c in self.open_comments for t in (c.text, *(a.text for a in c.answers)))
        wanted = (correction.wanted.shown for correction in self.pending_corrections)
        return list(filter(None, (text, note, self.unsaved, self.corrected_source, *said, *wanted)))

    @property
    def pending_corrections(self) -> list[Correction]:
        return [c for c in self.corrections if c.accepted is None and c.wanted != self.translation]

    @property
    def open_comments(self) -> list[Comment]:
        return [comment for comment in self.comments if not comment.resolved]

    @property
    def proof(self) -> Proof | None:
        """Of the text as it stands."""
        return next((each for each in self.proofs if each.text == self.translation.text), None)

    def open_findings(self, segment: int, allowed: Collection[Allowance]) -> list[Finding]:
        """The blocking ones first."""
        troubled = (
            self.findings
            or self.outdated
            or self.doubt
            or self.failure
            or self.review
            or self.proofs
            or self.corrections
        )
        if not (troubled or self.suggestions or self.unsaved):
            return []
        text = self.translation.text
        found = [
            finding
            for finding in (*self._own_findings(segment), *map(self._weighed, self.findings))
            if finding.severity is Severity.HARD
            or not (
                (finding.check, finding.subject) in allowed
                or any(ruling.waives(finding, text) for ruling in self.rulings)
            )
        ]
        return sorted(found, key=lambda finding: not finding.blocking)

    def pending_appeals(self, open_findings: Collection[Finding]) -> list[Appeal]:
        contested = {f.check for f in open_findings if f.severity is Severity.APPEALABLE}
        return [
            appeal
            for appeal in self.appeals
            if not appeal.refusal
            and appeal.check in contested
            and appeal.text == self.translation.text
        ]

    def rejection_of(self, check: str) -> Ruling | None:
        rejections = (r for r in self.rulings if (r.check, r.verdict) == (check, Verdict.REJECTED))
        return next(rejections, None)

    def _weighed(self, finding: Finding) -> Finding:
        """A check only advises on what a person typed, unless it breaks the glossary."""
        typed = self.revision is not None and self.revision.cause in (TYPED, CORRECTION)
        if typed and finding.severity is Severity.APPEALABLE and finding.check != "term":
            return replace(finding, severity=Severity.NOTE)
        return finding

    def _own_findings(self, segment: int) -> list[Finding]:
        found = [each.as_finding(segment, self.translation) for each in self.pending_corrections]
        if self.outdated:
            changed = message(
                "The source has changed since this was translated. It was: {source}",
                source=self.outdated.source,
            )
            found.append(Finding(segment, CHANGED, Severity.APPEALABLE, changed))
        if self.doubt:
            found.append(
                Finding(segment, self.doubt.check, self.doubt.severity, self.doubt.message)
            )
        if self.failure:
            severity = Severity.NOTE if self.revision else Severity.HARD
            found.append(Finding(segment, "request", severity, self.failure))
        found += self._judged(segment)
        if self.unsaved:
            unsaved = N_("An edit is not saved yet.")
            found.append(Finding(segment, "unsaved", Severity.NOTE, unsaved))
        for suggestion in self.suggestions:
            offered = verbatim(suggestion.text) if suggestion.text else N_("Leave it out.")
            found.append(Finding(segment, "suggestion", Severity.NOTE, offered, fix=suggestion))
        return found

    def _judged(self, segment: int) -> Iterator[Finding]:
        translation = self.translation
        if self.review and not self.review.scores:
            unread = N_("The model's review of this chunk could not be read, so it went unused.")
            yield Finding(segment, "review", Severity.NOTE, unread)
        elif self.review and self.refining is Refining.DONE and not self.protected:
            for issue in self.review.critical_issues(translation.text):
                yield issue.as_finding(segment, "review", translation)
        for issue in self.proof.issues if self.proof else ():
            yield issue.as_finding(segment, "proofread", translation)
