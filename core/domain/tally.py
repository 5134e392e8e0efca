"""Counts how many segments are translated, approved and blocked."""

from collections.abc import Collection, Iterable

from msgspec.structs import astuple

from diglot.core.base.value import Value
from diglot.core.domain.state import Allowance, State


class Tally(Value, frozen=True):
    segments: int = 0
    translated: int = 0
    approved: int = 0
    flagged: int = 0
    """Segments with a blocking finding, appealed or not."""
    appeals: int = 0
    comments: int = 0
    """The open ones. They hold nothing up."""
    corrections: int = 0
    """The pending ones. Their segments are among the flagged."""
    kept: int = 0
    """Segments that are left as they are, on purpose."""

    @property
    def wanted(self) -> int:
        """The segments that are to have a translation."""
        return self.segments - self.kept

    @property
    def untranslated(self) -> int:
        return self.wanted - self.translated

    @property
    def complete(self) -> bool:
        return not (self.untranslated or self.flagged)

    @property
    def settled(self) -> bool:
        return self.complete and self.approved == self.wanted


def count(states: Iterable[State], allowed: Collection[Allowance]) -> Tally:
    segments = translated = approved = flagged = appeals = comments = corrections = kept = 0
    for state in states:
        segments += 1
        translated += state.revision is not None
        approved += state.approved
        kept += state.is_kept
        if state.comments:
            comments += len(state.open_comments)
        if (findings := state.open_findings(0, allowed)) and findings[0].blocking:
            flagged += 1
            appeals += len(state.pending_appeals(findings))
            corrections += len(state.pending_corrections)
    return Tally(segments, translated, approved, flagged, appeals, comments, corrections, kept)


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*map(astuple, tallies), strict=True)))
