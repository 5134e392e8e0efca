"""Finds each segment of a changed source in the old one, so that saved work can follow it."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from diglot.core.base.value import Value
from diglot.core.domain.document import Kind, Segment
from diglot.core.text.tokens import estimate_tokens

_TRANSLATED_LIKE = {Kind.TITLE: Kind.HEADING, Kind.ITEM: Kind.PARAGRAPH, Kind.CELL: Kind.PARAGRAPH}
_SELF_CONTAINED_TOKENS = 10
"""A line this long reads the same anywhere. How to translate a shorter one depends on its place."""
_SIMILAR = 55
_LOOK_AROUND = 12
_SMALL_GAP = 5


class Carryover(Value, frozen=True):
    """Each field maps a new ID to an old one. No old ID occurs twice."""

    same: dict[int, int]
    changed: dict[int, int]
    """The segments that have a similar text in the same place."""


def carry_over(
    old: Sequence[Segment], new: Sequence[Segment], *, keep_in_place: Collection[int] = ()
) -> Carryover:
    """Pairs on the strongest evidence first: uniqueness, then neighbours, then place.

    The old IDs in `keep_in_place` are paired with whatever has taken their place, however unlike.
    """
    pairing = _Pairing(old, new)
    for width in (1, 16, 4, 2):
        pairing.pair_unique_runs(width)
        pairing.follow_neighbours()
    pairing.pair_within_gaps()
    pairing.pair_similar()
    pairing.follow_neighbours()
    pairing.pair_self_contained()
    if keep_in_place:
        pairing.pair_by_place(keep_in_place)

    found = Carryover({}, {})
    for at, was in sorted(pairing.origin.items()):
        identical = pairing.new_keys[at] == pairing.old_keys[was]
        (found.same if identical else found.changed)[new[at].id] = old[was].id
    return found


class _Pairing:
    """The pairs so far, by position: `at` is one in the new source, and `was` one in the old."""

    def __init__(self, old: Sequence[Segment], new: Sequence[Segment]) -> None:
        numbers: dict[tuple[Kind, str], int] = {}
        self.old, self.new = old, new
        self.old_keys, self.new_keys = (
            [numbers.setdefault((_family(s), s.text), len(numbers)) for s in side]
            for side in (old, new)
        )
        self.origin: dict[int, int] = {}
        self.free_old, self.free_new = set(range(len(old))), set(range(len(new)))

    def pair(self, at: int, was: int) -> None:
        if at in self.free_new and was in self.free_old:
            self.origin[at] = was
            self.free_new.remove(at)
            self.free_old.remove(was)

    def pair_unique_runs(self, width: int) -> None:
        """Pairs each run of `width` lines that occurs just once on each side."""
        if not (self.free_old and self.free_new):
            return
        in_old = _unique_runs(self.old_keys, width)
        found = [
            (at, in_old[run])
            for run, at in _unique_runs(self.new_keys, width).items()
            if run in in_old
            and self.free_new.issuperset(range(at, at + width))
            and self.free_old.issuperset(range(in_old[run], in_old[run] + width))
        ]
        for at, was in found:
            for step in range(width):
                self.pair(at + step, was + step)

    def follow_neighbours(self) -> None:
        """Pairs a repeat that stands by the same neighbour, unless its other one disagrees."""
        ahead, behind = self._claims(+1), self._claims(-1)
        sides = ((ahead, behind), (behind, ahead))
        for claims, rivals in sides:
            for at, (was, on_time) in claims.items():
                rival, rival_on_time = rivals.get(at, (None, False))
                if rival == was or (on_time and not rival_on_time):
                    self.pair(at, was)
        # Twice, because pairing one line can take away another's second choice.
        for claims, rivals in sides * 2:
            for at, (was, _) in claims.items():
                if at not in rivals or rivals[at][0] not in self.free_old:
                    self.pair(at, was)

    def pair_within_gaps(self) -> None:
        """Pairs the repeats whose neighbours all changed, where the gap leaves no choice."""
        for ats, wases in list(self._gaps()):
            new_keys = [self.new_keys[at] for at in ats]
            old_keys = [self.old_keys[was] for was in wases]
            if set(new_keys).isdisjoint(old_keys):
                continue
            counts = Counter(new_keys + old_keys)
            small = min(len(ats), len(wases)) <= _SMALL_GAP
            edits = Levenshtein.editops(new_keys, old_keys, score_hint=_LOOK_AROUND)
            for block in edits.as_matching_blocks():
                run = new_keys[block.a : block.a + block.size]
                only_choice = small and all(counts[key] == 2 for key in run)
                unmoved = len(ats) == len(wases) and block.a == block.b and block.size > 1
                if only_choice or unmoved or (block.size > _SMALL_GAP and len(set(run)) > 1):
                    for step in range(block.size):
                        self.pair(ats[block.a + step], wases[block.b + step])

    def pair_similar(self) -> None:
        unchanged = {self.new_keys[at] for at in self.free_new}
        unchanged &= {self.old_keys[was] for was in self.free_old}
        candidates = [
            candidate
            for ats, wases in self._gaps()
            for candidate in self._most_similar(
                [at for at in ats if self.new_keys[at] not in unchanged],
                [was for was in wases if self.old_keys[was] not in unchanged],
            )
        ]
        for _, at, was in sorted(candidates, key=lambda candidate: -candidate[0]):
            self.pair(at, was)

    def pair_self_contained(self) -> None:
        waiting: dict[int, deque[int]] = defaultdict(deque)
        for was in sorted(self.free_old):
            if estimate_tokens(self.old[was].text) >= _SELF_CONTAINED_TOKENS:
                waiting[self.old_keys[was]].append(was)
        for at in sorted(self.free_new):
            if queue := waiting.get(self.new_keys[at]):
                self.pair(at, queue.popleft())

    def pair_by_place(self, ids: Collection[int]) -> None:
        for ats, wases in list(self._gaps()):
            by_start = {self.new[at].start: at for at in ats if self.new[at].start is not None}
            for place, was in enumerate(wases):
                at = ats[place] if len(ats) == len(wases) else by_start.get(self.old[was].start)
                if at is None or self.old[was].id not in ids:
                    continue
                if _family(self.new[at]) == _family(self.old[was]):
                    self.pair(at, was)

    def _anchors(self) -> dict[int, int]:
        return {-1: -1, **self.origin, len(self.new): len(self.old)}

    def _claims(self, step: int) -> dict[int, tuple[int, bool]]:
        """Walks on from each pair. Returns where each line was, and whether its time agrees."""
        claims = {}
        for at, was in self._anchors().items():
            if at + step not in self.free_new:
                continue
            delay = self._delay(at, was) if at in self.origin else 0
            while (
                (at := at + step) in self.free_new
                and (was := was + step) in self.free_old
                and self.new_keys[at] == self.old_keys[was]
            ):
                claims[at] = (was, delay is not None and self._delay(at, was) == delay)
        return claims

    def _delay(self, at: int, was: int) -> int | None:
        now, before = self.new[at].start, self.old[was].start
        return None if now is None or before is None else now - before

    def _gaps(self) -> Iterator[tuple[list[int], list[int]]]:
        """Yields each run of unpaired new lines, with the old ones by the same neighbours."""
        anchors = self._anchors()
        for at, was in anchors.items():
            if ats := _run_from(at, +1, self.free_new):
                after = _run_from(was, +1, self.free_old)
                before = _run_from(anchors[ats[-1] + 1], -1, self.free_old)[::-1]
                yield ats, after if after == before else after + before

    def _most_similar(self, ats: list[int], wases: list[int]) -> Iterator[tuple[float, int, int]]:
        texts = [self.old[was].text.casefold() for was in wases]
        steps = sorted(range(-_LOOK_AROUND, _LOOK_AROUND), key=abs)
        expected = 0
        for at in ats:
            # Nearest first, which settles ties between repeats.
            places = [expected + step for step in steps if 0 <= expected + step < len(texts)]
            nearby = [texts[place] for place in places]
            text = self.new[at].text.casefold()
            if best := process.extractOne(text, nearby, scorer=fuzz.ratio, score_cutoff=_SIMILAR):
                expected = places[best[2]]
                if _family(self.new[at]) == _family(self.old[wases[expected]]):
                    yield best[1], at, wases[expected]
            expected = min(expected + 1, len(texts))


def _family(segment: Segment) -> Kind:
    return _TRANSLATED_LIKE.get(segment.kind, segment.kind)


def _unique_runs(keys: list[int], width: int) -> dict[tuple[int, ...], int]:
    runs = list(zip(*(keys[step:] for step in range(width)), strict=False))
    counts = Counter(runs)
    return {run: start for start, run in enumerate(runs) if counts[run] == 1}


def _run_from(position: int, step: int, free: set[int]) -> list[int]:
    run = []
    while (position := position + step) in free:
        run.append(position)
    return run
