"""Finds by meaning the shifts that are too short for `drift` to be sure of.

Translators move words between cues, so a line that matches its neighbour's source proves little.
What tells a shift from that is a source that no translation near it accounts for.

`doubtful_passages` is quick and reads the sheet. `ShiftFinder` is slow and reads only passages, so
it can run in a thread.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

from diglot.core.checks.drift import drift, gains_of
from diglot.core.checks.groups import groups_near, with_groups_joined
from diglot.core.domain.document import Kind
from diglot.core.providers.local.embeddings import ALIKE, Embeddings, Vectors
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.sheet.sounds import spoken
from diglot.core.text.scripts import size

_OFFSETS = (1, -1)
_CONTEXT = 15
_NEAR = 3
_SHORTEST_PASSAGE = 3
_SHORTEST_CELL = 15
"""In letters. A cell of a word or two means too little to the model to be placed by it."""
_ROOM_FOR_DOUBT = -0.5
"""Three lines whose gains add up to less than this stand where they belong."""
_FAIR_TRIAL = 40
"""If so many lines have meant nothing to the model, the rest will not either."""

# Fitted by logistic regression, in the units of `drift`'s gains: see docs/figures.md.
_PER_SHARE_GAINED, _MOST_GAINED = 5.6, 0.5
_PER_SHARE_FOUND = 19.0
_PER_SHARE_SWAPPED = 10.0
_RIDGE = 0.1


class TranslatedLines(NamedTuple):
    """Consecutive lines, all translated."""

    ids: Sequence[int]
    sources: Sequence[str]
    targets: Sequence[str]
    gains: dict[int, list[float]]
    """By offset, what size, marks and names say for a shift."""


class _Run(NamedTuple):
    evidence: float
    places: range
    offset: int


def doubtful_passages(sheet: Sheet, ids: Collection[int]) -> list[TranslatedLines]:
    """Returns the passages near these segments whose size and punctuation allow a shift."""
    if not drift.runs_in(sheet.profile):
        return []
    sheet = with_groups_joined(sheet, groups_near(sheet, ids))
    around = {near for id_ in ids for near in range(id_ - _CONTEXT, id_ + _CONTEXT + 1)}
    lines = (row for row in _rows(sheet, around) if not (row and row.translation.drop))
    wanted = set(ids)
    return [
        passage
        for is_sure, rows in groupby(lines, key=_is_sure)
        if is_sure
        for passage in _doubtful(sheet, [row for row in rows if row], wanted)
    ]


class ShiftFinder:
    """Finds shifted lines in one text. It gives up on a language that the model cannot read."""

    def __init__(self, embeddings: Embeddings) -> None:
        self._embeddings = embeddings
        self._tried = self._understood = 0

    @property
    def is_useful(self) -> bool:
        hopeless = self._tried >= _FAIR_TRIAL and self._understood < self._tried / 4
        return self._embeddings.is_on and not hopeless

    def shifted(self, passage: TranslatedLines) -> dict[int, int]:
        """Returns the offset of each shifted segment's true source."""
        texts, count = [*passage.sources, *passage.targets], len(passage.ids)
        if not self.is_useful or (vectors := self._embeddings.vectors(texts)) is None:
            return {}
        sources, targets = vectors[:count], vectors[count:]
        likeness = sources @ targets.T
        self._tried += count
        if median(likeness.max(axis=0)) < ALIKE:
            return {}
        self._understood += count
        shares = _shares(sources, targets)
        runs = (run for offset in _OFFSETS for run in _runs(passage, shares, offset))
        found: dict[int, int] = {}
        for _, places, offset in sorted(runs, key=lambda run: -run.evidence):
            # The line that the run's last source belongs to holds a part of it, or a copy.
            wrong = {passage.ids[at + step] for at in places for step in (0, offset)}
            fits = median(likeness[at + offset, at] for at in places) >= ALIKE
            if fits and not wrong & found.keys():
                found |= dict.fromkeys(wrong, offset)
        return found


def all_shifted(sheet: Sheet, embeddings: Embeddings) -> dict[int, int]:
    """Finds the shifts in a whole text, for a caller that can wait."""
    finder, ids = ShiftFinder(embeddings), range(1, len(sheet.rows) + 1)
    passages = doubtful_passages(sheet, ids) if finder.is_useful else []
    return {id_: offset for each in passages for id_, offset in finder.shifted(each).items()}


def _rows(sheet: Sheet, ids: Collection[int]) -> Iterator[Row | None]:
    """Yields the rows in order, with None at each gap."""
    for id_ in sorted(ids):
        yield sheet[id_] if 1 <= id_ <= len(sheet.rows) else None
        if id_ + 1 not in ids:
            yield None


def _is_sure(row: Row | None) -> bool:
    if not row or (row.segment.kind is Kind.CELL and size(row.source_words) < _SHORTEST_CELL):
        return False
    # A target that came in its source's own unit was not placed by anyone.
    revision = row.revision
    if row.segment.is_figure:
        return False
    return bool(row.is_shown and revision and not (revision.is_guess or revision.is_given))


def _doubtful(
    sheet: Sheet, rows: Sequence[Row], wanted: Collection[int]
) -> Iterator[TranslatedLines]:
    if len(rows) < _SHORTEST_PASSAGE:
        return
    gains = {offset: gains_of(sheet, rows, offset) for offset in _OFFSETS}
    needed = [False] * len(rows)
    for at in range(len(rows)):
        three = slice(max(0, at - 1), at + 2)
        if any(sum(each[three]) > _ROOM_FOR_DOUBT for each in gains.values()):
            for near in range(max(0, at - _NEAR - 1), min(len(rows), at + _NEAR + 2)):
                needed[near] = True
    for is_needed, group in groupby(range(len(rows)), key=needed.__getitem__):
        places = list(group)
        ids = [rows[at].segment.id for at in places]
        if is_needed and any(id_ in wanted for id_ in ids):
            yield TranslatedLines(
                ids,
                [spoken(sheet, rows[at]) for at in places],
                [rows[at].words for at in places],
                {offset: [each[at] for at in places] for offset, each in gains.items()},
            )


def _shares(sources: Vectors, targets: Vectors) -> list[list[float]]:
    """Returns how much of each source is in each translation near it.

    Neighbours are about the same things, so plain likeness would find a lost source in them.
    Instead each translation is explained as a mix of the sources, by least squares.
    """
    import numpy as np

    shares = np.zeros((len(sources), len(targets)))
    for at, target in enumerate(targets):
        near = slice(max(0, at - _NEAR), at + _NEAR + 1)
        mix = sources[near]
        shares[near, at] = np.linalg.solve(mix @ mix.T + _RIDGE * np.eye(len(mix)), mix @ target)
    return [row.tolist() for row in shares]


def _runs(
    passage: TranslatedLines, shares: Sequence[Sequence[float]], offset: int
) -> Iterator[_Run]:
    """Yields each run that is more likely shifted than not, from the source that it lost."""
    places = range(len(shares))
    for lost in places:
        evidence = -_PER_SHARE_FOUND * max(shares[lost][max(0, lost - 2) : lost + 3])
        at, gained, swapped = lost, 0.0, -1.0
        while at + offset in places:
            gain = shares[at + offset][at] - shares[at][at]
            if (gained := gained + gain) <= 0:
                break
            evidence += _PER_SHARE_GAINED * min(gain, _MOST_GAINED) + passage.gains[offset][at]
            swapped = max(swapped, shares[at][at + offset])
            if (total := evidence - _PER_SHARE_SWAPPED * swapped) > 0:
                yield _Run(total, range(min(lost, at), max(lost, at) + 1), offset)
            at += offset
