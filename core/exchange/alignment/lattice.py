"""Finds the cheapest way to pair two sequences in order, and its lead over the next best.

This is Gale and Church's search, with cheap long gaps for the parts that nobody translated.
Costs are in nats. Only the best places for each target are kept, so the time is linear.
"""

import heapq
from collections.abc import Callable, Iterator
from math import inf

from diglot.core.base.value import Value

Cost = Callable[[range, range], float]
"""Gives the cost of pairing these source items with these target items."""
Costs = dict[int, float]
"""For a number of target items done, the cost by the number of source items done."""
Moves = Callable[[int, int], Iterator[tuple[int, int, float]]]
"""Where each bead leads from a place, and its cost."""
Way = tuple[float, int, int, int, int]
"""A whole alignment's cost, then the first and the end of one bead's sources and of its targets."""

_SHAPES = ((1, 1, 0.0), (2, 1, 4.0), (1, 2, 4.0), (0, 1, 4.0))
_GAP, _GAP_AT_END, _GAP_PER_ITEM = 3.5, 1.0, 0.03
_BEAM = 25.0
_LEAST_WIDTH = 24
_MOST_PLACES = 40_000


class Bead(Value, frozen=True):
    sources: range
    """It is empty for a target that matches nothing."""
    targets: range
    margin: float = inf
    """How much dearer the best alignment without this bead is."""


def align(sources: range, targets: range, cost: Cost) -> list[Bead]:
    """Returns the beads in order. Every target is in one bead; a source may be in none."""

    def moves(i: int, j: int) -> Iterator[tuple[int, int, float]]:
        for down, across, price in _SHAPES:
            if i + down <= sources.stop and j + across <= targets.stop:
                fit = cost(range(i, i + down), range(j, j + across)) if down else 0
                yield i + down, j + across, price + fit

    before = _forward(sources, targets, moves)
    return list(_best_beads(_backward(before, sources, targets, moves), sources.start, targets))


def _forward(sources: range, targets: range, moves: Moves) -> dict[int, Costs]:
    """Returns the least that it costs to reach each place that is worth keeping."""
    width = max(_LEAST_WIDTH, _MOST_PLACES // max(1, len(targets)))
    before: dict[int, Costs] = {j: {} for j in range(targets.start, targets.stop + 1)}
    before[targets.start][sources.start] = 0
    for j in targets:
        before[j] = _pruned(_with_gaps(_pruned(before[j], width), sources.stop, width), 2 * width)
        for i, spent in before[j].items():
            for to_i, to_j, price in moves(i, j):
                if spent + price < before[to_j].get(to_i, inf):
                    before[to_j][to_i] = spent + price
    return before


def _backward(
    before: dict[int, Costs], sources: range, targets: range, moves: Moves
) -> dict[int, list[Way]]:
    """Returns the two beads over each target through which an alignment costs least."""
    at_the_end = {i: _GAP_AT_END if i < sources.stop else 0 for i in before[targets.stop]}
    after = {targets.stop: at_the_end}
    ways: dict[int, list[Way]] = {j: [] for j in targets}
    for j in reversed(targets):
        costs: Costs = {}
        for i, spent in before.pop(j).items():
            for to_i, to_j, price in moves(i, j):
                left = price + after[to_j].get(to_i, inf)
                costs[i] = min(left, costs.get(i, inf))
                for covered in range(j, to_j):
                    ways[covered].append((spent + left, i, to_i, j, to_j))
        after[j] = _with_gaps_back(costs)
        after.pop(j + 2, None)
        for settled in range(j, min(j + 2, targets.stop)):
            ways[settled] = heapq.nsmallest(2, ways[settled])
    return ways


def _pruned(costs: Costs, width: int) -> Costs:
    best = heapq.nsmallest(width, costs.items(), key=lambda place: place[1])
    return {i: spent for i, spent in best if spent <= best[0][1] + _BEAM}


def _with_gaps(costs: Costs, last: int, reach: int) -> Costs:
    """Adds the places that can be reached by leaving sources out."""
    result: Costs = {}
    places = sorted(costs)
    skipping = inf
    for i, following in zip(places, [*places[1:], last + 1], strict=True):
        result[i] = min(costs[i], skipping)
        skipping = min(skipping, costs[i] + _GAP)
        for between in range(i + 1, min(following, i + 1 + reach)):
            result[between] = skipping + _GAP_PER_ITEM * (between - i)
        skipping += _GAP_PER_ITEM * (following - i)
    return result


def _with_gaps_back(costs: Costs) -> Costs:
    result: Costs = {}
    skipping, previous = inf, 0
    for i in sorted(costs, reverse=True):
        skipping += _GAP_PER_ITEM * (previous - i)
        result[i] = min(costs[i], skipping)
        skipping, previous = min(skipping, costs[i] + _GAP), i
    return result


def _best_beads(ways: dict[int, list[Way]], free: int, targets: range) -> Iterator[Bead]:
    j = targets.start
    while j < targets.stop:
        (best, i, to_i, from_j, to_j), *others = ways[j]
        if from_j < j or i < free:  # Two alignments tie, and this bead is of the other.
            i, to_i, to_j = free, free, j + 1
        yield Bead(range(i, to_i), range(j, to_j), others[0][0] - best if others else inf)
        if to_i > i:
            free = to_i
        j = to_j
