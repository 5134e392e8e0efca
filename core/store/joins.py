"""Joined sentences share one translation, so a change to any of them must reach all."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from diglot.core.domain.document import Segment
from diglot.core.domain.state import Draft, State
from diglot.core.store.source_change import after_change
from diglot.core.text.sentences import gap_between


def join_sources(sentences: Iterable[Segment]) -> str:
    source = ""
    for each in sentences:
        source += each.gap if each.continues and source else gap_between(source, each.text)
        source += each.text
    return source


def rows_of(states: Sequence[State]) -> Iterator[range]:
    """Yields the indexes of each run of joined sentences."""
    start = 0
    for index in range(1, len(states) + 1):
        if index == len(states) or not states[index].translation.is_joined:
            if index - start > 1:
                yield range(start, index)
            start = index


def parted(states: Sequence[State], first_source: str) -> list[State]:
    """Returns the states of joined sentences once they are apart.

    To the first that is a change of its source: a model's draft is put aside, and a person's is
    flagged. The others have no translation.
    """
    first, *others = states
    corrected = first.corrected_source
    whole, own = first.joined_source or first_source, corrected or first_source
    first = after_change(replace(first, corrected_source=None, joined_source=""), whole, own)
    blank = (replace(state.with_draft(Draft()), approved=False) for state in others)
    return [replace(first, corrected_source=corrected), *blank]
