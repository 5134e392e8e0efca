"""Aligns prose by the kind and length of its segments, what both sides spell alike, and meaning."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log

from msgspec.structs import replace
from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from diglot.core.base.messages import N_
from diglot.core.base.value import Value
from diglot.core.domain.document import JOINED, Kind, Segment, Translation
from diglot.core.exchange.alignment.lattice import Bead, align
from diglot.core.exchange.alignment.meanings import Meanings, read_meanings
from diglot.core.exchange.alignment.texts import Direction, halves
from diglot.core.exchange.incoming import Alignment, Leftover, Pair
from diglot.core.providers.local.embeddings import Embeddings
from diglot.core.text.markup import Syntax, words_of
from diglot.core.text.scripts import size
from diglot.core.text.sentences import join_lines
from diglot.core.text.wording import gist

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[A-Za-z][A-Za-z0-9]{2,}")
_SURE_MARGIN = 2.5
_POOR_FIT = 2.0
_LARGEST_UNPINNED = 40_000
_LABEL_SIZE = 14
"""In letters. All shorter texts count as this long, since a label's size is chance."""
_LIKE = {Kind.TITLE: Kind.HEADING, Kind.SPEECH: Kind.PARAGRAPH, Kind.CUE: Kind.PARAGRAPH}


class _Shape(Value, frozen=True):
    kind: Kind | None
    size: float
    anchors: frozenset[str]


def align_by_structure(
    sources: Sequence[Segment],
    targets: Sequence[Segment],
    syntax: Syntax,
    direction: Direction,
    embeddings: Embeddings | None,
) -> Alignment:
    known = {gist(segment.text) for segment in sources}
    targets = [part for segment in targets for part in _parted(segment, known)]
    # What still stands in the source language shows exactly where the rest belongs.
    # A cell in a table of terms may repeat a heading, and shows nothing.
    keys = (
        [f"{segment.kind is Kind.CELL} {gist(segment.text)}" for segment in side]
        for side in (sources, targets)
    )
    copies = [
        (block.a + offset, block.b + offset)
        for block in Indel.opcodes(*keys).as_matching_blocks()
        for offset in range(block.size)
    ]
    fit = _Fit(sources, targets, syntax, direction.growth)
    fences = [(-1, -1), *copies, (len(sources), len(targets))]
    gaps = [(range(i + 1, k), range(j + 1, m)) for (i, j), (k, m) in pairwise(fences) if m > j + 1]
    readings = [gaps]
    if sum(not gap for gap, _ in gaps) > max(0.4 * len(gaps), 0.1 * len(copies)):
        # Bilingual: a copy's translation follows it, or else precedes it.
        readings = [
            [(range(max(0, gap.start - 1), gap.stop), own) for gap, own in gaps],
            [(range(gap.start, min(len(sources), gap.stop + 1)), own) for gap, own in gaps],
        ]
    beads = fit.best(readings)
    if embeddings and embeddings.is_on and any(not b.sources or fit.doubt(b) for b in beads):
        said, written = ([words_of(s.text, syntax) for s in side] for side in (sources, targets))
        if meanings := read_meanings(embeddings, said, written, beads):
            fit.meanings = meanings
            beads = fit.best(readings)

    # A figure that stands as it was is translated all the same.
    figures = ((sources[i], targets[j]) for i, j in copies if sources[i].is_figure)
    kept = {own.id: Pair(own.id, Translation(theirs.text)) for own, theirs in figures}
    result = Alignment([], [])
    for bead in beads:
        own, theirs = [sources[i] for i in bead.sources], [targets[j] for j in bead.targets]
        text = join_lines(segment.text for segment in theirs)
        untranslated = direction.is_source_language(words_of(text, syntax))
        if untranslated and fuzz.ratio(gist(text), gist("".join(s.text for s in own))) >= 80:
            continue
        if untranslated or not own:
            result.unmatched.extend(Leftover(segment.line, segment.text) for segment in theirs)
            continue
        doubt = fit.doubt(bead)
        result.pairs.append(Pair(own[0].id, Translation(text), doubt))
        result.pairs.extend(Pair(each.id, JOINED, doubt) for each in own[1:])
    paired = kept | {pair.segment: pair for pair in result.pairs}
    return replace(result, pairs=[paired[id] for id in sorted(paired)])


def _parted(segment: Segment, sources: set[str]) -> list[Segment]:
    """Cuts a segment in two, if it holds a source beside its translation."""
    if gist(segment.text) not in sources:
        for parts in halves(segment.text):
            if any(gist(part) in sources for part in parts):
                return [replace(segment, text=part) for part in parts]
    return [segment]


class _Fit:
    """How well stretches of the two sides suit each other."""

    def __init__(
        self, sources: Sequence[Segment], targets: Sequence[Segment], syntax: Syntax, growth: float
    ) -> None:
        ours = [_shape(segment, syntax, growth) for segment in sources]
        theirs = [_shape(segment, syntax, 1) for segment in targets]
        # A word tells something only if both sides have it, and about as often.
        here, there = _places(ours), _places(theirs)
        telling = {
            anchor
            for anchor in here.keys() & there.keys()
            if len(here[anchor]) <= 3 * len(there[anchor]) <= 9 * len(here[anchor])
        }
        self._sources, self._targets = (
            [replace(shape, anchors=shape.anchors & telling) for shape in side]
            for side in (ours, theirs)
        )
        once = (anchor for anchor in telling if len(here[anchor]) == len(there[anchor]) == 1)
        self._pins = _rising(sorted({(here[anchor][0], there[anchor][0]) for anchor in once}))
        self.meanings: Meanings | None = None

    def best(self, readings: Sequence[Sequence[tuple[range, range]]]) -> list[Bead]:
        """Returns the cheapest reading.

        Each says which stretches of the two sides belong together.
        """
        ways = ([bead for gap in reading for bead in self._beads(*gap)] for reading in readings)
        return min(ways, key=lambda beads: sum(map(self.price, beads)))

    def _beads(self, sources: range, targets: range) -> Iterator[Bead]:
        """Aligns a stretch. A long one is first cut at anchors that occur once on each side."""
        cuts = [(sources.start, targets.start)]
        if len(sources) * len(targets) > _LARGEST_UNPINNED:
            for i, j in self._pins:
                if (
                    i in sources
                    and j in targets
                    and self.cost(range(i, i + 1), range(j, j + 1)) < -1
                ):
                    cuts += [(i, j), (i + 1, j + 1)]
        for (i, j), (k, m) in pairwise([*cuts, (sources.stop, targets.stop)]):
            yield from align(range(i, k), range(j, m), self.cost)

    def cost(self, sources: range, targets: range) -> float:
        """Returns a pair's cost, which is below zero if it is likelier than two random texts."""
        ours, theirs = _joined(self._sources, sources), _joined(self._targets, targets)
        variance = 0.03 + 4 / (ours.size + theirs.size)
        cost = min(6, log(theirs.size / ours.size) ** 2 / variance / 2) + log(variance) / 2
        if ours.anchors or theirs.anchors:
            shared = len(ours.anchors & theirs.anchors)
            cost += 0.5 * min(6, len(ours.anchors ^ theirs.anchors)) - 1.5 * min(4, shared)
        if self.meanings:
            cost += self.meanings.cost(sources, targets)
        return cost if ours.kind is theirs.kind else cost + 4

    def price(self, bead: Bead) -> float:
        return self.cost(bead.sources, bead.targets) if bead.sources else _POOR_FIT

    def doubt(self, bead: Bead) -> str:
        if len(bead.sources) > 1:
            return N_("One part of the existing translation seems to cover two segments.")
        if len(bead.targets) > 1:
            return N_("Two parts of the existing translation were joined for this segment.")
        if self.price(bead) > _POOR_FIT:
            return N_(
                "The existing translation differs from this source in length, kind or numbers."
            )
        if bead.margin < _SURE_MARGIN:
            return N_("The existing translation might belong to another segment nearby.")
        return ""


def _shape(segment: Segment, syntax: Syntax, growth: float) -> _Shape:
    words = words_of(segment.text, syntax)
    anchors = {span.key for span in syntax.spans(segment.text)}
    anchors |= {word.casefold() for word in _WORD.findall(words)}
    if words.rstrip().endswith(("?", "？")):
        anchors.add("?")
    length = max(_LABEL_SIZE, 2 + growth * size(words))
    return _Shape(_LIKE.get(segment.kind, segment.kind), length, frozenset(anchors))


def _joined(shapes: Sequence[_Shape], indexes: range) -> _Shape:
    first, last = shapes[indexes[0]], shapes[indexes[-1]]
    if first is last:
        return first
    kind = first.kind if first.kind is last.kind else None
    return _Shape(kind, first.size + last.size, first.anchors | last.anchors)


def _places(shapes: Sequence[_Shape]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for index, shape in enumerate(shapes):
        for anchor in shape.anchors:
            places[anchor].append(index)
    return places


def _rising(points: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Returns the longest run of the sorted points that rises on both sides."""
    ends: list[int] = []
    ranks = []
    ordered = sorted(points, key=lambda point: (point[0], -point[1]))
    for _, j in ordered:
        ranks.append(rank := bisect_left(ends, j))
        ends[rank : rank + 1] = [j]
    run: list[tuple[int, int]] = []
    for point, rank in zip(reversed(ordered), reversed(ranks), strict=True):
        if rank == len(ends) - 1 - len(run):
            run.append(point)
    return run[::-1]
