"""What a model says of a translation: in the refined mode's review, and as a proofreader."""

from msgspec.structs import replace

from diglot.core.base.messages import N_, Message, message
from diglot.core.base.value import Value
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Severity, Translation

JUDGED = (CheckName.REVIEW, CheckName.PROOFREAD)
"""The findings that a model makes. They are for the person to settle, and bring no repair."""
SEVERITIES = (N_("critical"), N_("major"), N_("minor"))


class Issue(Value, frozen=True):
    severity: str
    category: str
    description: str
    suggestion: str
    span: tuple[int, int] | None = None
    mended: str = ""
    """The whole text, with the suggestion in the span's place."""

    @property
    def is_critical(self) -> bool:
        return self.severity == "critical"

    def as_finding(self, segment: int, check: CheckName, translation: Translation) -> Finding:
        return Finding(
            segment,
            check,
            Severity.APPEALABLE if self.is_critical else Severity.NOTE,
            self._wording(),
            translation.text[slice(*self.span)].casefold() if self.span else "",
            self.span,
            replace(translation, text=self.mended) if self.mended else None,
            grade=self.severity,
        )

    def _wording(self) -> Message:
        weight, reason = message(self.severity), self.description
        if better := self.suggestion:
            return message(
                "({weight}) {reason} → {better}", weight=weight, reason=reason, better=better
            )
        return message("({weight}) {reason}", weight=weight, reason=reason)


class Review(Value, frozen=True):
    scores: dict[str, float] = {}
    """The whole chunk's, out of 10. Empty when the model's review could not be read."""
    issues: tuple[Issue, ...] = ()
    """This segment's."""
    redrafts: int = 0
    text: str = ""
    """What was reviewed, which the issues' spans are in."""

    def critical_issues(self, text: str) -> list[Issue]:
        critical = (issue for issue in self.issues if issue.is_critical)
        return [i if text == self.text else replace(i, span=None, mended="") for i in critical]


class Proof(Value, frozen=True):
    """One text that a segment has had, proofread."""

    text: str
    issues: tuple[Issue, ...] = ()
    """The worst first."""
    is_blank: bool = False
    """The model gave no verdict. It is not asked again unless a person orders that."""
