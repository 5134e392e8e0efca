"""Who has read a job's translations, and what its spot check has found."""

from collections.abc import Sequence
from typing import NamedTuple

from diglot.core.domain.spot_check import errors_left
from diglot.core.domain.state import State

_GROWTH = 1.05
"""A spot check still speaks for a text that has grown by so little."""


class Sample(NamedTuple):
    """A file's spot check."""

    drawn: int
    wrong: int
    unread: int

    @property
    def errors_left(self) -> tuple[int, int]:
        return errors_left(self.wrong, self.drawn, self.unread)


class Readers(NamedTuple):
    """The translated segments, by who has read them. Each is counted once."""

    person: int
    proofreader: int
    nobody: int


def readers_of(states: Sequence[State]) -> Readers:
    lines = [state for state in states if state.needs_reading]
    unread = [state for state in lines if not state.is_read]
    proofread = sum(state.is_proofread for state in unread)
    return Readers(len(lines) - len(unread), proofread, len(unread) - proofread)


def sample_of(states: Sequence[State]) -> Sample:
    """Leaves out the verdicts that were given before much of the text was translated."""
    lines = [state for state in states if state.needs_reading]
    spots = [s.spot for s in lines if s.spot and len(lines) <= s.spot.among * _GROWTH]
    unread = sum(not state.is_read for state in lines)
    return Sample(len(spots), sum(spot.is_wrong for spot in spots), unread)
