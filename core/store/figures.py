"""Gives each figure its own text as its translation, so that it is complete with no request."""

from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.domain.document import Revision, Segment
from diglot.core.domain.state import State


def without_old_figure(state: State) -> State:
    """Clears the translation of a segment whose source has changed, if it only copied a figure."""
    if state.is_untouched_figure:
        return replace(state, revision=None, approved=False)
    return state


def with_figures(
    segments: Sequence[Segment], states: Sequence[State], *, is_reread: bool
) -> list[State]:
    """Returns the states with every figure filled in.

    An earlier release showed figures beside the segments. So where the file `is_reread`, one that
    stands between approved segments is approved too, and a finished job stays finished.
    """
    filled = list(states)
    for at, (segment, state) in enumerate(zip(segments, states, strict=True)):
        if segment.is_figure and state.revision is None:
            approved = is_reread and _is_among_approved(segments, states, at)
            revision = Revision.figure(segment.text)
            filled[at] = replace(
                state, revision=revision, approved=approved, former=None, order=None, checked=False
            )
    return filled


def _is_among_approved(segments: Sequence[Segment], states: Sequence[State], at: int) -> bool:
    sides = range(at - 1, -1, -1), range(at + 1, len(segments))
    nearest = (next((n for n in side if not segments[n].is_figure), None) for side in sides)
    return all(states[n].approved for n in nearest if n is not None)
