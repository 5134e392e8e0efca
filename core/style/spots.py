"""The cues that a viewer sees, each with its time and its place on the screen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from diglot.core.domain.document import Segment
from diglot.core.domain.timing import TOP_PLACE, are_joined, showings
from diglot.core.sheet.rows import Row


class OutputCue(NamedTuple):
    """One cue of the output. Joined segments make one, and a split one makes several."""

    start: int
    end: int
    ids: tuple[int, ...] = ()
    """Its segments. A cue with no words to translate has none, and cannot be moved."""
    part: int = 0
    """Its number among the cues that its segments make, from 0."""
    place: str = ""
    text: str = ""

    @property
    def length(self) -> int:
        return self.end - self.start


def spots_of(rows: Sequence[Row], wordless: Iterable[Segment] = ()) -> Iterator[OutputCue]:
    """Yields the cues that timing rules hold for. A sign goes by its picture, and is left out."""
    for cue in wordless:
        if not cue.pinned:
            yield OutputCue(cue.start or 0, cue.end or 0, place=cue.place)
    run: list[Row] = []
    for at, row in enumerate(rows, 1):
        segment = row.segment
        if at < len(rows) and are_joined(segment, rows[at].segment):
            run.append(row)
        elif run or segment.splits:
            yield from _of_run([*run, row])
            run = []
        elif not (segment.pinned or row.translation.drop):
            start, end = segment.start or 0, segment.end or 0
            yield OutputCue(start, end, (segment.id,), 0, _place(row), row.translation.text)


def by_place(spots: Iterable[OutputCue]) -> list[list[OutputCue]]:
    """Returns the cues of each place on the screen, in the order in which they start."""
    places: defaultdict[str, list[OutputCue]] = defaultdict(list)
    for spot in sorted(spots, key=lambda spot: (spot.start, spot.ids, spot.part)):
        places[spot.place].append(spot)
    return list(places.values())


def _of_run(rows: Sequence[Row]) -> Iterator[OutputCue]:
    kept = [row for row in rows if not row.translation.drop]
    if not kept or kept[0].segment.pinned:
        return
    ids = tuple(row.segment.id for row in rows)
    cues = showings(((row.segment, row.translation.shown) for row in rows), rows[0].syntax)
    for part, cue in enumerate(cues):
        yield OutputCue(cue.start, cue.end, ids, part, _place(kept[0]), cue.text)


def _place(row: Row) -> str:
    place = row.segment.place
    return TOP_PLACE if row.translation.top and not place.startswith(TOP_PLACE) else place
