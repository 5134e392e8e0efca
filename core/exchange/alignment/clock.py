"""Finds the offset and the rate between another subtitle file's times and the source's."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from diglot.core.base.value import Value

Interval = tuple[int, int]

_TOLERANCE = 150
_SAMPLES = 30
_CANDIDATES = 6
# The same film at 25 frames a second and at 23.976 or 24.
_RATES = (25 / 23.976, 23.976 / 25, 25 / 24, 24 / 25)


class TimeMapping(Value, frozen=True):
    offset: int = 0
    rate: float = 1
    fit: float = 0
    """The share of the other file's cues that it puts on a cue of the source."""
    ambiguous: bool = False

    def moved(self, cue: Interval) -> Interval:
        return round(cue[0] * self.rate) + self.offset, round(cue[1] * self.rate) + self.offset


def find_clock(sources: Sequence[Interval], targets: Sequence[Interval]) -> TimeMapping:
    ordered = sorted(sources)
    best = _measured(TimeMapping(), ordered, targets)
    for rate in (1, *_RATES):
        if best.fit >= (0.9 if rate == 1 else 0.5):
            break
        scaled = [TimeMapping(rate=rate).moved(cue) for cue in targets]
        clocks = [
            _measured(TimeMapping(o, rate), ordered, targets) for o in _offsets(ordered, scaled)
        ]
        clock = max(clocks, key=lambda clock: clock.fit)
        # Among many offsets, one puts a cue or two right by chance.
        if clock.fit > 1.5 * best.fit and clock.fit * len(targets) >= min(3, len(targets)):
            rivals = (c for c in clocks if abs(c.offset - clock.offset) > 4 * _TOLERANCE)
            tied = any(rival.fit >= clock.fit for rival in rivals)
            best = TimeMapping(clock.offset, rate, clock.fit, ambiguous=tied or len(targets) < 3)
    return best


def _offsets(sources: Sequence[Interval], targets: Sequence[Interval]) -> list[int]:
    """Returns the offset of the first cues, and those that cues of equal length agree on."""
    shifts = [
        start - sample[0]
        for sample in targets[:: max(1, len(targets) // _SAMPLES)]
        for start, end in sources
        if abs(end - start - sample[1] + sample[0]) <= 2 * _TOLERANCE
    ]
    votes = Counter(shift // _TOLERANCE for shift in shifts).most_common(_CANDIDATES)
    likeliest = (median_low(s for s in shifts if s // _TOLERANCE == step) for step, _ in votes)
    return [sources[0][0] - min(targets)[0], *likeliest]


def _measured(
    clock: TimeMapping, sources: Sequence[Interval], targets: Sequence[Interval]
) -> TimeMapping:
    hits = 0
    for start, end in map(clock.moved, targets):
        at = bisect_left(sources, (start - _TOLERANCE, 0))
        hits += any(
            abs(start - other[0]) <= _TOLERANCE and abs(end - other[1]) <= 2 * _TOLERANCE
            for other in sources[at : at + 3]
        )
    return TimeMapping(clock.offset, clock.rate, hits / len(targets))
