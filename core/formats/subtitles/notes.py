"""Finds each note its time at the top of the screen."""

import math
from bisect import bisect_right, insort
from collections.abc import Iterable
from operator import itemgetter

Interval = tuple[int, int]

_SHORTEST = 1500
# Any later, a note would explain a line that the viewer has forgotten.
_LONGEST_DELAY = 10_000


class TopOfScreen:
    """The times at which the top of the screen is taken."""

    def __init__(self, taken: Iterable[Interval]) -> None:
        self._taken: list[Interval] = []  # In order, never overlapping.
        for start, end in sorted(taken):
            if self._taken and start <= self._taken[-1][1]:
                self._taken[-1] = (self._taken[-1][0], max(end, self._taken[-1][1]))
            elif start < end:
                self._taken.append((start, end))

    def book(self, note: str, line: Interval, reading_speed: float) -> Interval:
        """Takes the first free time that is long enough to read the note, from its line on.

        When there is none soon enough, the note shows with its line, and players stack the two.
        """
        needed = max(_SHORTEST, math.ceil(len(note) / reading_speed * 100) * 10)
        start = line[0]
        index = bisect_right(self._taken, start, key=itemgetter(1))
        while index < len(self._taken) and self._taken[index][0] < start + needed:
            start = self._taken[index][1]
            index += 1
            if start > line[1] + _LONGEST_DELAY:
                return line[0], max(line[1], line[0] + needed)
        end = max(line[1], start + needed)
        if index < len(self._taken):
            end = min(end, self._taken[index][0])
        insort(self._taken, (start, end))
        return start, end
