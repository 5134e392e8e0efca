"""Finds runs of translations that stand under the wrong IDs, though every ID is answered.

Each translation is scored against its own source and its neighbours', by what survives
translation: size, signs, digits, names. A run in which one neighbour keeps fitting better has
drifted. Scores are rough log-likelihoods, so they add up along the run.
"""

import math
import re
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from diglot.core.base.messages import N_, message
from diglot.core.checks.base import Check
from diglot.core.checks.length import sizes
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Kind, Severity
from diglot.core.sheet.rows import Row, Sheet, per_row
from diglot.core.sheet.sounds import spoken

SHIFTED = {
    1: message("The lines here seem shifted: each translates the source one line later."),
    -1: message("The lines here seem shifted: each translates the source one line earlier."),
    2: message("The lines here seem shifted: each translates the source 2 lines later."),
    -2: message("The lines here seem shifted: each translates the source 2 lines earlier."),
}
"""By the offset of the true source."""
_REACH = 25
_CONTEXT = 15
_ENOUGH = 8.0
"""The evidence that a run needs."""
_MOST_PER_LINE = 3.5
"""Translators move words between cues, so one or two lines must never be enough."""
_EDGE_DOUBT = 2.5
"""A run is widened until this much speaks against it, since only flagged lines are repaired."""
_MOST_WIDENING = 8
_LEAST_ECHO_SIZE = 12
_LABEL_SIZE = 24
"""In letters. Two shorter items of a list may be names for one thing, and be translated alike."""
_WORD_SIZE = 10
"""In letters. Outside subtitles, all shorter texts count as this long: a word's size is chance."""

_SIGNS = (
    (re.compile(r"[?？؟]"), 2.5),
    (re.compile(r"[!！]"), 1.5),
    (re.compile(r"\.\.\.|…"), 1.0),
    (re.compile(r"^\s*[-–—]"), 1.5),
    (re.compile(r"[♪♫]"), 2.0),
    (re.compile(r"[,，、،]"), 0.4),
    (re.compile(r"[:：]"), 0.7),
    (re.compile(r"[\"“”„«»「」]"), 0.7),
    (re.compile(r"[.。][^\w.。]*+$"), 0.5),
)
_WEIGHTS = (*(weight for _, weight in _SIGNS), 2.5)  # The last is for markup.
_MISMATCH = [
    sum(weight for bit, weight in enumerate(_WEIGHTS) if bits >> bit & 1)
    for bits in range(1 << len(_WEIGHTS))
]
_ANCHOR = re.compile(r"\d+|[A-Za-z]{4,}|[A-Z]{2,}")
_ANCHOR_WEIGHT = 2.0


class _Shape(NamedTuple):
    log_size: float
    signs: int
    anchors: frozenset[str]


def _run(sheet: Sheet, ids: Sequence[int]) -> Iterator[Finding]:
    wanted = set(ids)
    for first, last in _stretches(ids):
        rows = sheet.rows[max(0, first - 1 - _CONTEXT) : last + _CONTEXT]
        for id_, offset in _drifted(sheet, rows).items():
            if id_ in wanted:
                yield Finding(id_, CheckName.DRIFT, Severity.APPEALABLE, SHIFTED[offset])


drift = Check(
    CheckName.DRIFT,
    N_("Several translations in a row are under the wrong segments."),
    Severity.APPEALABLE,
    _run,
    reach=_REACH,
)


def shifted_among(sheet: Sheet, ids: Sequence[int]) -> set[int]:
    """Returns the shifted records of one answer. A repair's lie scattered, unseen by `drift`.

    So few lines cannot show where a shift began, so all that come before it are suspect too.
    """
    last = max(_drifted(sheet, [sheet[id_] for id_ in ids]), default=0)
    return {id_ for id_ in ids if id_ <= last}


def gains_of(sheet: Sheet, rows: Sequence[Row], offset: int) -> list[float]:
    """Returns how much better each translation fits the source at that offset than its own."""
    shapes = _comparable(sheet, rows)
    bias = _bias(shapes)
    return [
        _capped(_misfit(source, target, bias) - _misfit(shapes[at + offset][0], target, bias))
        if 0 <= at + offset < len(rows)
        else -math.inf
        for at, (source, target) in enumerate(shapes)
    ]


def _stretches(ids: Sequence[int]) -> list[tuple[int, int]]:
    stretches: list[tuple[int, int]] = []
    for id_ in ids:
        near = stretches and id_ - stretches[-1][1] <= 2 * _CONTEXT
        stretches.append((stretches.pop()[0] if near else id_, id_))
    return stretches


def _drifted(sheet: Sheet, rows: Sequence[Row]) -> dict[int, int]:
    """Returns the offset of each drifted segment's true source."""
    rows = [row for row in rows if row.segment.text]
    # A guess of the aligner's has its own finding, and may rightly repeat its neighbour.
    guesses = {at for at, row in enumerate(rows) if row.revision and row.revision.is_guess}
    shown = [at for at, row in enumerate(rows) if row.is_shown and at not in guesses]
    if not shown:
        return {}
    sources, targets = zip(*_comparable(sheet, rows), strict=True)
    bias = _bias([(sources[at], targets[at]) for at in shown])
    own = {at: _misfit(sources[at], targets[at], bias) for at in shown}
    runs = []
    for offset in SHIFTED:
        gains = [0.0 if row.revision else -math.inf for row in rows]
        for at in shown:
            if 0 <= at + offset < len(rows):
                gains[at] = gain = _capped(
                    own[at] - _misfit(sources[at + offset], targets[at], bias)
                )
                if abs(offset) == 1 and gain >= 0 and _echoes(sheet, rows[at], rows[at + offset]):
                    gains[at] += _ENOUGH
        runs += [(evidence, places, offset) for evidence, places in _runs(gains)]
    return {
        rows[at].segment.id: offset
        for _, places, offset in sorted(runs, key=lambda run: run[0])
        for at in places
        if at in own
    }


def _bias(pairs: Sequence[tuple[_Shape, _Shape]]) -> float:
    """Returns the text's own mean log ratio of sizes, which a shift of lines does not change."""
    return sum(target.log_size - source.log_size for source, target in pairs) / len(pairs)


def _capped(gain: float) -> float:
    return max(-2 * _MOST_PER_LINE, min(gain, _MOST_PER_LINE))


def _misfit(source: _Shape, target: _Shape, bias: float) -> float:
    gap = target.log_size - source.log_size - bias
    misfit = 2.5 * math.log1p(8 * gap * gap) + _MISMATCH[source.signs ^ target.signs]
    if target.anchors:
        misfit -= _ANCHOR_WEIGHT * min(3, len(source.anchors & target.anchors))
    return misfit


def _echoes(sheet: Sheet, row: Row, other: Row) -> bool:
    """Returns whether one translation stands under two unlike sources, so a line was lost."""
    if row.words != other.words or sizes(sheet, row)[1] < _LEAST_ECHO_SIZE:
        return False
    if not row.is_cue and min(sizes(sheet, row)[0], sizes(sheet, other)[0]) < _LABEL_SIZE:
        return False
    one, two = (set(re.findall(r"\w+", each.source_words.lower())) for each in (row, other))
    return len(one ^ two) > min(4, len(one | two) / 4)


def _runs(gains: Sequence[float]) -> Iterator[tuple[float, range]]:
    """Returns the stretches whose gains add up to enough, each with its evidence."""
    start = end = 0
    total = peak = 0.0
    for at, gain in enumerate([*gains, -math.inf]):
        total += gain
        if total > peak:
            peak, end = total, at
        elif total <= 0 or total < peak - _ENOUGH:
            if peak >= _ENOUGH:
                yield peak, range(_widened(gains, start, -1), _widened(gains, end, 1) + 1)
            start, total, peak = at + 1, 0.0, 0.0


def _widened(gains: Sequence[float], edge: int, step: int) -> int:
    total, furthest = 0.0, edge
    for at in range(edge + step, edge + step * (_MOST_WIDENING + 1), step):
        if not 0 <= at < len(gains) or gains[at] == -math.inf:
            break
        total += gains[at]
        if total > -_EDGE_DOUBT:
            furthest = at
    # The line that swallowed its neighbour stands just before the run, and may fit either way.
    return max(0, furthest - 1) if step < 0 and gains[furthest - 1] > -math.inf else furthest


def _comparable(sheet: Sheet, rows: Sequence[Row]) -> list[tuple[_Shape, _Shape]]:
    """Returns the rows' shapes, without any punctuation that no translation has."""
    shapes = [_with_terms(sheet, row) for row in rows]
    used = reduce(or_, (target.signs for _, target in shapes))
    return [(source._replace(signs=source.signs & used), target) for source, target in shapes]


def _with_terms(sheet: Sheet, row: Row) -> tuple[_Shape, _Shape]:
    source, target = _shapes(sheet, row)
    matcher = sheet.glossary()
    if matcher.terms:
        if hits := [hit for hit in matcher.find(spoken(sheet, row)) if hit.certain]:
            source = source._replace(anchors=source.anchors | {h.term.source for h in hits})
        if hits := matcher.find_rendered(row.words):
            target = target._replace(anchors=target.anchors | {h.term.source for h in hits})
    return source, target


@per_row
def _shapes(sheet: Sheet, row: Row) -> tuple[_Shape, _Shape]:
    said, written = sizes(sheet, row)
    if row.segment.kind is not Kind.CUE:
        said, written = max(said, _WORD_SIZE), max(written, _WORD_SIZE)
    return (
        _shape(spoken(sheet, row), said, row.source_words != row.segment.text),
        _shape(row.words, written, row.words != row.translation.text),
    )


def _shape(words: str, size: float, has_markup: bool) -> _Shape:
    signs = has_markup << len(_SIGNS)
    for bit, (sign, _) in enumerate(_SIGNS):
        if sign.search(words):
            signs |= 1 << bit
    # The start of a word also ties a cognate to its source.
    anchors = frozenset(anchor[:6].lower() for anchor in _ANCHOR.findall(words))
    return _Shape(math.log(size + 5), signs, anchors)
