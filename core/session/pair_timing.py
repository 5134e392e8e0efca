"""Checks subtitles from elsewhere at their own times, which may differ from their source's."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from diglot.core.checks.timing import timing_findings
from diglot.core.domain.document import Finding, Kind, Segment
from diglot.core.domain.timeline import Timeline
from diglot.core.exchange.incoming import Alignment
from diglot.core.exchange.rows import joined_runs
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.store.joins import join_sources
from diglot.core.style.spots import spots_of
from diglot.core.style.timing_rules import TimingRules


def as_translated(segments: Sequence[Segment], alignment: Alignment) -> list[Segment]:
    """Returns the source's segments with the translation's times, and joined where it is."""
    timed = list(segments)
    for pair in alignment.pairs:
        if cues := [alignment.cues[id - 1] for id in pair.cues]:
            start, end = min(cue.start or 0 for cue in cues), max(cue.end or 0 for cue in cues)
            timed[pair.segment - 1] = replace(segments[pair.segment - 1], start=start, end=end)
    for first, *joined in joined_runs(alignment.pairs):
        if joined and segments[first.segment - 1].kind is not Kind.CUE:
            row = segments[first.segment - 1 : joined[-1].segment]
            timed[first.segment - 1] = replace(row[0], text=join_sources(row))
    return timed


def check_times(sheet: Sheet, alignment: Alignment, timeline: Timeline) -> Iterator[Finding]:
    """Yields the faults of the translation's cues. One with no source goes with the cue before."""
    rows = [Row(cue, None, sheet.syntax) for cue in alignment.cues]
    spots = list(spots_of(rows, alignment.wordless))
    timeline = replace(timeline, rate=timeline.rate or alignment.frame_rate)
    found = timing_findings(spots, spots, TimingRules(sheet.style, timeline), sheet.profile)
    sources = {id: pair.segment for pair in reversed(alignment.pairs) for id in pair.cues}
    source = 1
    for cue in alignment.cues:
        source = sources.get(cue.id, source)
        yield from (replace(each, segment=source, group="") for each in found.get(cue.id, ()))
