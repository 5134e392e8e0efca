"""Imports the times that a person changed in an output, with another program."""

from diglot.core.commands import retiming
from diglot.core.domain.timing import Span
from diglot.core.exchange.incoming import MovedCue, Pair
from diglot.core.store.job import Job

_ROUNDING = 25
"""A format may have written a time this far from the job's: TTML does, to put it on a frame."""


def new_moves(job: Job, pair: Pair) -> list[MovedCue]:
    """Returns those of the pair's moves that the job does not have yet."""
    spans = _own_spans(job, pair.segment) if pair.moves else {}
    return [
        move
        for move in pair.moves
        if move.part not in spans or _merged(move, spans[move.part][1]) != spans[move.part][1]
    ]


def take_moves(job: Job, pair: Pair) -> bool:
    """Moves the cue as the file did, and tells whether it could. It needs a transaction.

    A start or an end that was changed in diglot too, since the file went out, keeps diglot's time.
    """
    spans, wanted = _own_spans(job, pair.segment), {}
    for move in pair.moves:
        if move.part in spans:
            index, present = spans[move.part]
            if merged := _merged(move, present):
                wanted[index] = merged
    has_moved = bool(wanted) and retiming.move_parts(job, pair.segment, wanted)
    return has_moved and len(wanted) == len(pair.moves)


def _own_spans(job: Job, id: int) -> dict[int, tuple[int, Span]]:
    """Returns, by the segment's part, its index among the cue's `spans`, and that span."""
    first = sum(len(job.segment(each).splits) for each in job.joined_with(id) if each < id)
    spans = list(enumerate(retiming.spans(job, id)))
    return dict(enumerate(spans[first : first + len(job.segment(id).splits) + 1]))


def _merged(move: MovedCue, present: Span) -> Span | None:
    edges = []
    for sent, returned, now in zip(move.sent, move.returned, present, strict=True):
        if returned in (sent, now):
            edges.append(now)
        elif abs(now - sent) < _ROUNDING:
            edges.append(returned)
        else:
            return None
    return edges[0], edges[1]
