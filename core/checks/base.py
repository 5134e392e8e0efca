"""What a check is, and how a function becomes one."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from diglot.core.base.messages import Message
from diglot.core.config.profiles import Profile
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import (
    Finding,
    Severity,
    Translation,
)
from diglot.core.sheet.rows import Row, Sheet


def for_cues(profile: Profile) -> bool:
    return profile.chunk_unit == "cues"


@dataclass(frozen=True)
class Check:
    name: CheckName
    description: str
    severity: Severity
    run: Callable[[Sheet, Sequence[int]], Iterable[Finding]]
    """Findings for those segments, which are in order and all have a revision."""
    reach: int = 0
    """How far, in segments, a change to one translation can alter this check's verdicts."""
    linked: Callable[[Sheet, Collection[int]], Iterable[int]] | None = None
    """Segments further off whose verdicts such a change can alter."""
    hidden_by: CheckName | None = None
    """The check whose finding would explain this one's."""
    suits: Callable[[Profile], bool] = lambda profile: True
    """Whether it runs in a profile that has `checks: all`."""

    def runs_in(self, profile: Profile) -> bool:
        if self.name in (CheckName.EMPTY, CheckName.MARKUP):
            return True  # No profile may write a damaged output.
        is_chosen = self.suits(profile) if profile.checks == "all" else self.name in profile.checks
        return is_chosen and self.name not in profile.skip_checks


class Fault(NamedTuple):
    """A finding, before it has its segment and its check's name."""

    message: str | Message
    subject: str = ""
    span: tuple[int, int] | None = None
    fix: Translation | None = None
    minor: bool = False
    """Only a note, whatever the check's severity."""
    group: str = ""


Inspect = Callable[[Sheet, Row], Iterable[Fault]]


def row_check(name: CheckName, severity: Severity, **options: Any) -> Callable[[Inspect], Check]:
    """Makes a check of a function that looks at one row. Its docstring is the description."""

    def make(inspect: Inspect) -> Check:
        def run(sheet: Sheet, ids: Sequence[int]) -> Iterator[Finding]:
            for id_ in ids:
                for message, subject, span, fix, minor, group in inspect(sheet, sheet[id_]):
                    weight = Severity.NOTE if minor else severity
                    yield Finding(id_, name, weight, message, subject, span, fix, group=group)

        return Check(name, inspect.__doc__ or "", severity, run, **options)

    return make


def excerpt(text: str, length: int = 60) -> str:
    """Returns the text as a message quotes it: short and on one line."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= length else text[: length - 1] + '…'}”"
