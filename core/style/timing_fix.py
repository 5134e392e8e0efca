"""Finds the times that keep to a house's rules with the least change.

Each cue has a few starts worth trying, and its best end follows from its own start and the next
cue's. So the best times for a whole file are a shortest path through the starts. Nothing moves
unless that mends something, and the search is repeated until nothing moves, so it is idempotent.
"""

import math
from collections.abc import Iterator, Sequence
from operator import add
from typing import NamedTuple

from diglot.core.domain.timing import TICK
from diglot.core.style.timing_rules import TimingFaultKind, TimingRules

_REACH = 500
"""A start goes no further than this from the speech, to make room for a cue that is too short."""
_FURTHEST = 2 * _REACH
"""Nor does a cut draw it further than this. A start that is further off is a person's choice."""
_WEIGHTS = {
    None: 0,
    TimingFaultKind.OVERLAP: 16,
    TimingFaultKind.TOO_SHORT: 8,
    TimingFaultKind.TOO_LONG: 8,
    TimingFaultKind.NARROW_GAP: 4,
    TimingFaultKind.OPEN_GAP: 2,
}
_NEAR_A_CUT = 1
# These count as so many milliseconds of movement.
_OFF_THE_CUT = 125
_SHORTENING = 1000

_Cost = tuple[int, ...]
"""In order of weight: broken rules, cuts newly crossed, reading time lacked, and movement."""
_FREE: _Cost = (0, 0, 0, 0)


class MovableCue(NamedTuple):
    """A cue's times, and what may be done with them."""

    start: int
    end: int
    spoken: int
    """When its speech starts, as far as that is known."""
    reading: int = 0
    """How long it takes to read."""
    may_move_start: bool = True
    may_move_end: bool = True

    @property
    def anchor(self) -> int:
        """The time that its start has to stay near."""
        return self.spoken if abs(self.start - self.spoken) <= _FURTHEST else self.start


class _Path(NamedTuple):
    """The best times for the cues before one that starts at a given time."""

    cost: _Cost
    span: tuple[int, int] = (0, 0)
    before: "_Path | None" = None


def on_frames(slot: MovableCue, rules: TimingRules) -> MovableCue:
    """Returns the cue on the nearest frames, if the frame rate is known."""
    if not (rules.has_frames and slot.may_move_start):
        return slot
    start = rules.rate.snapped(slot.start)
    end = max(rules.rate.snapped(slot.end), rules.up(start + TICK))
    return slot._replace(start=start, end=end)


def mended(slots: Sequence[MovableCue], rules: TimingRules) -> list[MovableCue]:
    """Returns the cues of one place on the screen at their best times. They keep their order."""
    while True:
        spans = _best_spans(slots, rules)
        better = [s._replace(start=a, end=b) for s, (a, b) in zip(slots, spans, strict=True)]
        if better == list(slots):
            return better
        slots = better


def _best_spans(slots: Sequence[MovableCue], rules: TimingRules) -> list[tuple[int, int]]:
    starts = _starts(slots, rules)
    paths = {start: _Path(_FREE) for start in starts[0]}
    for at, slot in enumerate(slots):
        following = slots[at + 1] if at + 1 < len(slots) else None
        longer = {}
        for next_start in starts[at + 1] if following else [0]:
            options = [
                _Path(tuple(map(add, path.cost, cost)), (start, end), path)
                for start, path in paths.items()
                for end, cost in _ends(slot, start, following, next_start, rules)
            ]
            if options:
                longer[next_start] = min(options, key=lambda option: option.cost)
        paths = longer
    spans, path = [], paths[0]
    while path.before:
        spans.append(path.span)
        path = path.before
    return spans[::-1]


def _starts(slots: Sequence[MovableCue], rules: TimingRules) -> list[list[int]]:
    """Returns the starts worth trying for each cue. Its present one is the first."""
    starts = [[slot.start] for slot in slots]

    def offer(at: int, wanted: int) -> int:
        slot = slots[at]
        low, high = rules.up(max(0, slot.anchor - _REACH)), rules.down(slot.anchor + _REACH)
        if slot.may_move_start:
            starts[at].append(min(max(wanted, min(low, slot.start)), max(high, slot.start)))
        return starts[at][-1]

    # Cues that are too close together make room: backwards, and then forwards for the rest.
    pulled = [slot.start for slot in slots]
    for at in reversed(range(len(slots) - 1)):
        latest = rules.down(rules.frames_on(pulled[at + 1], -rules.gap) - rules.shortest)
        pulled[at] = offer(at, min(latest, slots[at].start))
    for pushed in (pulled, [slot.start for slot in slots]):
        for at in range(1, len(slots)):
            earliest = rules.frames_on(rules.up(pushed[at - 1] + rules.shortest), rules.gap)
            pushed[at] = offer(at, max(earliest, pushed[at]))

    for at, slot in enumerate(slots):
        if at and not slots[at - 1].may_move_end:
            offer(at, rules.frames_on(slots[at - 1].end, rules.gap))
        for start in starts[at][:] if slot.may_move_start else ():
            if rules.missed_cut(start) is not None:
                for cut in rules.cuts_near(start):
                    steps = (0, -rules.clearance, rules.clearance)
                    around = (rules.frames_on(cut, step) for step in steps)
                    starts[at] += (each for each in around if abs(each - slot.anchor) <= _FURTHEST)
    return [[start for start in dict.fromkeys(each) if start >= 0] for each in starts]


def _ends(
    slot: MovableCue, start: int, following: MovableCue | None, next_start: int, rules: TimingRules
) -> Iterator[tuple[int, _Cost]]:
    """Yields each end that a cue may have between these two starts, with the cost."""
    # Two that start together are said together, so neither is put after the other.
    has_moved = following and (start, next_start) != (slot.start, following.start)
    if following and has_moved and (next_start <= start or slot.start == following.start):
        return
    length, needed = slot.end - slot.start, max(slot.reading, rules.shortest)
    # To mend a fault, a cue may lose half of its time, or whatever it does not need to be read.
    least = min(length, max(rules.shortest, min(slot.reading, length // 2)))
    least = max(TICK, min(least, rules.longest // 2 or least))
    latest = max(slot.end, next_start if following else rules.film_end or math.inf)
    overlap = max(0, slot.end - following.start) if following else 0
    crossed = len(rules.cuts_between(slot.start, slot.end))
    start_is_on_cut = bool(rules.cuts_near(start)) and rules.missed_cut(start) is None
    start_cost = _movement(slot.start - start, is_on_cut=start_is_on_cut)
    start_fault = _NEAR_A_CUT if rules.missed_cut(start) is not None else 0

    for end in _likely_ends(slot, start, next_start if following else None, rules):
        is_possible = start + least <= end <= latest
        if following and end - next_start > overlap:
            continue
        if not is_possible and (start, end) != (slot.start, slot.end):
            continue
        is_near_cut = rules.missed_cut(end, lead=rules.gap) is not None
        broken = start_fault + _WEIGHTS[rules.of_length(end - start)]
        broken += _NEAR_A_CUT if is_near_cut else 0
        broken += _WEIGHTS[rules.of_gap(next_start - end)] if following else 0
        crossings = max(0, len(rules.cuts_between(start, end)) - crossed)
        # A length that the rules let pass is not put right for the sake of a few milliseconds.
        lacking = needed - (end - start) if end - start <= needed - TICK else 0
        is_on_cut = bool(rules.cuts_near(end)) and not is_near_cut
        movement = start_cost + _movement(end - slot.end, is_on_cut=is_on_cut)
        yield end, (broken, crossings, lacking, movement)


def _likely_ends(
    slot: MovableCue, start: int, next_start: int | None, rules: TimingRules
) -> list[int]:
    ends = [slot.end]
    if not slot.may_move_end:
        return ends
    ends += (rules.up(start + length) for length in (rules.shortest, slot.reading))
    if rules.longest:
        ends.append(rules.down(start + rules.longest))
    furthest = max(slot.end, start + max(slot.reading, rules.shortest))
    furthest += rules.rate.time(max(rules.pause, rules.clearance, rules.gap) + 1)
    for cut in rules.cuts_between(start, furthest):
        steps = (-rules.gap, rules.clearance, -rules.clearance)
        ends += (rules.frames_on(cut, step) for step in steps)
    if next_start is not None:
        ends += (rules.frames_on(next_start, -step) for step in (rules.gap, rules.pause))
    elif rules.film_end:
        ends.append(rules.down(rules.film_end))
    return list(dict.fromkeys(ends))


def _movement(gained: int, *, is_on_cut: bool) -> int:
    """Returns the cost of moving a start or an end so that the cue gains that much time."""
    if not gained or is_on_cut:
        return abs(gained)
    return abs(gained) + (_OFF_THE_CUT if gained > 0 else _SHORTENING)
