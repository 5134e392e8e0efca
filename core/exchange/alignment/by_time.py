"""Aligns two subtitle files by when their cues show, many to many where they are cut otherwise."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz

from diglot.core.base.messages import N_
from diglot.core.domain.document import Segment, Translation
from diglot.core.exchange.alignment.clock import Interval, TimeMapping, find_clock
from diglot.core.exchange.alignment.texts import Direction, halves
from diglot.core.exchange.incoming import Alignment, Leftover, Pair
from diglot.core.formats.subtitles.document import SubtitleDocument
from diglot.core.text.parting import BETWEEN_PARTS
from diglot.core.text.wording import gist

_NEIGHBOURS = 8
_SAME_TIME = 0.75
_SAME_WORDS = 85
_FAIR_PART, _A_TOUCH = 0.3, 0.1
_LONGEST_TANGLE = 4
_MOST_DOUBTED = 0.3
"""With more of its groups in doubt, a file's sure ones may fit by chance."""
_OTHER_TIME = N_("The existing cue shows at another time, so it may hold a neighbour's words.")
_TANGLED = N_("The two files break their cues at different times for a long stretch here.")
_OTHER_CLOCK = N_("The two files are timed too differently to be sure of this pair.")

_Cues = dict[int, list[Segment]]


def align_by_time(
    document: SubtitleDocument,
    existing: SubtitleDocument,
    direction: Direction,
    retimed: Mapping[int, Segment],
) -> Alignment:
    segments = [retimed.get(segment.id, segment) for segment in document.segments]
    sources = sorted(segments, key=_times)
    clock = find_clock([*map(_times, sources)], [*map(_times, existing.segments)])
    screen = _Screen(sources)
    cues = [_moved(cue, clock) for cue in existing.segments]
    if existing.format != document.format:
        cues = [replace(cue, text=document.adopted(cue.text, existing)) for cue in cues]
    cues = list(_translated_parts(cues, screen, direction))

    top, already_top = existing.at_top(), document.at_top()
    homes, shared, unmatched = _place(cues, screen, top, direction)
    groups = list(_groups(segments, homes, shared))
    doubts = [_doubt(group, screen) for group in groups]
    if clock.ambiguous or sum(map(bool, doubts)) > max(2, _MOST_DOUBTED * len(groups)):
        doubts = [doubt or _OTHER_CLOCK for doubt in doubts]

    pairs = []
    for group, doubt in zip(groups, doubts, strict=True):
        for source in group.sources:
            own = homes.get(source.id) or [max(shared[source.id], key=partial(_overlap, source))]
            own.sort(key=_times)
            is_top = own[0].id in top and source.id not in already_top
            between = (
                BETWEEN_PARTS if source.splits and len(own) == len(source.splits) + 1 else "\n"
            )
            translation = Translation(between.join(cue.text for cue in own), top=is_top)
            joined, ids = source is not group.sources[0], tuple(cue.id for cue in own)
            pairs.append(Pair(source.id, translation, doubt, joined, cues=ids))
    unmatched.sort(key=lambda leftover: leftover.line)
    return Alignment(
        pairs,
        unmatched,
        cues=existing.segments,
        wordless=existing.wordless(),
        frame_rate=existing.frame_rate,
    )


def _place(
    cues: Sequence[Segment], screen: "_Screen", top: Collection[int], direction: Direction
) -> tuple[_Cues, _Cues, list[Leftover]]:
    """Returns each source's own cues, the cues that reach over it, and the cues with no place."""
    homes: _Cues = defaultdict(list)
    shared: _Cues = defaultdict(list)
    unmatched = []
    # The best fits choose first, so that a note or a sign cannot take a line's place.
    for cue in sorted(cues, key=lambda cue: (cue.id in top, -screen.best_fit(cue))):
        around = screen.around(cue)
        home = max(
            around,
            key=lambda source: (_fit(source, cue), source.id not in homes, -source.id),
            default=None,
        )
        is_extra = home and cue.id in top and home.id in homes and homes[home.id][0].id not in top
        if not home or is_extra or direction.is_source_language(cue.text):
            unmatched.append(Leftover(cue.line, cue.text))
            continue
        homes[home.id].append(cue)
        for other in around:
            # Beside a cue that shows at the same time, this is no merge.
            if _overlap(other, home) < _length(other) / 2:
                shared[other.id].append(cue)
    return homes, shared, unmatched


class _Group(NamedTuple):
    """Consecutive sources, and the cues that say the same between them."""

    sources: list[Segment]
    cues: set[Segment]


def _groups(sources: Sequence[Segment], homes: _Cues, shared: _Cues) -> Iterator[_Group]:
    group = _Group([], set())
    for source in sources:
        cues = {*homes.get(source.id, ()), *shared.get(source.id, ())}
        if source.id not in homes and _covered([source], cues) <= 0.5:
            cues = set()
        if group.sources and not cues & group.cues:
            yield group
            group = _Group([], set())
        if cues:
            group.sources.append(source)
            group.cues.update(cues)
    if group.sources:
        yield group


def _doubt(group: _Group, screen: "_Screen") -> str:
    if min(len(group.sources), len(group.cues)) > _LONGEST_TANGLE:
        return _TANGLED
    touched = {source for cue in group.cues for source in screen.around(cue, _A_TOUCH)}
    if touched.issubset(group.sources):  # It may come late or linger, but there is no rival.
        return ""
    shares = _covered(group.sources, group.cues), _covered(group.cues, group.sources)
    return "" if max(shares) >= _SAME_TIME and min(shares) >= _FAIR_PART else _OTHER_TIME


def _covered(cues: Collection[Segment], by: Collection[Segment]) -> float:
    """Returns the share of these cues' time in which one of the others shows."""
    return sum(max(0, _overlap(a, b)) for a in cues for b in by) / sum(map(_length, cues))


class _Screen:
    """Which cues of the source show when."""

    def __init__(self, sources: Sequence[Segment]) -> None:
        self._sources = sources
        self._starts = [_times(source)[0] for source in sources]

    def around(self, cue: Segment, part: float = _FAIR_PART) -> list[Segment]:
        """Returns the sources that share such a part of their time, or of the cue's, with it."""
        at = bisect_left(self._starts, _times(cue)[0])
        return [
            source
            for source in self._sources[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
            if _overlap(source, cue) >= part * min(_length(source), _length(cue))
        ]

    def best_fit(self, cue: Segment) -> float:
        return max((_fit(source, cue) for source in self.around(cue)), default=0)


def _translated_parts(
    cues: Sequence[Segment], screen: _Screen, direction: Direction
) -> Iterator[Segment]:
    """Yields the cues that are no mere copies, without the source's words if they have both."""
    kept = []
    for cue in cues:
        originals = [gist(source.text) for source in screen.around(cue)]
        originals.append("".join(originals))
        words = gist(cue.text)
        is_copy = words in originals or (
            direction.is_source_language(cue.text)
            and fuzz.partial_ratio(words, originals[-1]) >= _SAME_WORDS
            and len(words) < 1.3 * len(originals[-1])
        )
        if not is_copy:
            kept.append((cue, *_likeliest_half(cue.text, originals)))
    bilingual = sum(likeness >= _SAME_WORDS for _, likeness, _, _ in kept) > 0.3 * len(kept)
    for cue, likeness, original, translation in kept:
        has_both = likeness >= _SAME_WORDS or direction.is_source_language(original)
        yield replace(cue, text=translation) if bilingual and has_both else cue


def _likeliest_half(text: str, originals: Sequence[str]) -> tuple[float, str, str]:
    """Returns the best likeness of a half of the text to an original, that half, and the other."""
    ways = (way for first, second in halves(text) for way in ((first, second), (second, first)))
    return max(
        ((fuzz.ratio(gist(one), each), one, other) for one, other in ways for each in originals),
        default=(0, "", text),
    )


def _moved(cue: Segment, clock: TimeMapping) -> Segment:
    start, end = clock.moved(_times(cue))
    return replace(cue, start=start, end=end)


def _times(cue: Segment) -> Interval:
    """Returns a cue's interval, which is at least one millisecond long."""
    start = cue.start or 0
    return start, max(start + 1, cue.end or 0)


def _length(cue: Segment) -> int:
    start, end = _times(cue)
    return end - start


def _overlap(one: Segment, other: Segment) -> int:
    (start, end), (other_start, other_end) = _times(one), _times(other)
    return min(end, other_end) - max(start, other_start)


def _fit(one: Segment, other: Segment) -> float:
    return _overlap(one, other) / max(_length(one), _length(other))
