"""Weighs every way to pair a paragraph's sentences with those of another text."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import exp, inf, log
from typing import NamedTuple

Cost = Callable[[range, range], tuple[float, float]]
"""Gives the costs, in nats, of pairing these sentences with those: if they say the same, and if
the second lack something. Either side may be empty."""
Place = tuple[int, int]
"""How many sentences of each side are done."""

_SHAPES = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (4, 1), (1, 4), (1, 0), (0, 1))
_SURE = 0.85
_BAND = 4
"""How many sentences one side may run ahead, beyond the difference in their counts."""


class Pairing(NamedTuple):
    groups: list[tuple[range, range]]
    """The two sides, cut only where it is sure that they keep step."""
    omission: float
    """The chance that the second side lacks a sentence of the first, or much of one."""
    likeliest_omitted: int


def pair_up(ours: int, theirs: int, cost: Cost, may_cut: Callable[[int, int], bool]) -> Pairing:
    """Pairs so many sentences with so many. `may_cut` says which places can part two groups."""
    end = ours, theirs
    whole, short = [], []
    for start, to in _steps(ours, theirs):
        same, lacking = cost(range(start[0], to[0]), range(start[1], to[1]))
        whole += [(start, to, -same)] if same < inf else []
        short += [(start, to, -lacking)] if lacking < inf else []
    steps = sorted(whole + short)
    before = _reach((0, 0), steps)
    after = _reach(end, [(to, start, odds) for start, to, odds in reversed(steps)])
    total = before[end]
    omitted = [0.0] * ours
    for start, to, odds in short:
        omitted[start[0]] += exp(before[start] + odds + after[to] - total)
    sure = (at for at in sorted(before) if exp(before[at] + after[at] - total) > _SURE)
    # Of two cuts at one place of ours, the later wins: an added sentence goes with the one before.
    cuts = {0: 0} | {i: j for i, j in sure if 0 < i < ours and may_cut(i, j)}
    groups = [(range(i, k), range(j, m)) for (i, j), (k, m) in pairwise([*cuts.items(), end])]
    omission = 1 - exp(_reach((0, 0), whole)[end] - total)
    return Pairing(groups, omission, omitted.index(max(omitted)))


def _steps(ours: int, theirs: int) -> Iterator[tuple[Place, Place]]:
    """Yields the steps in an order in which each place is reached before it is left."""
    behind, ahead = max(0, ours - theirs) + _BAND, max(0, theirs - ours) + _BAND
    for i in range(ours + 1):
        for j in range(max(0, i - behind), min(theirs, i + ahead) + 1):
            for down, across in _SHAPES:
                if i + down <= ours and j + across <= theirs:
                    yield (i, j), (i + down, j + across)


def _reach(origin: Place, steps: list[tuple[Place, Place, float]]) -> dict[Place, float]:
    """Returns the logarithm of the summed odds of all the ways from the origin to each place."""
    odds: dict[Place, float] = defaultdict(lambda: -inf, {origin: 0.0})
    for start, to, step in steps:
        low, high = sorted((odds[to], odds[start] + step))
        odds[to] = high if low == -inf else high + log(1 + exp(low - high))
    return odds
