"""A house's timing rules at one frame rate, and the cues that break them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from diglot.core.config.styles import Style
from diglot.core.domain.frames import FrameRate
from diglot.core.domain.timeline import Timeline
from diglot.core.domain.timing import TICK
from diglot.core.style.spots import OutputCue, by_place

_ASSUMED_RATE = FrameRate(24)
"""The guides are written for it. Two frames of any rate up to 30 round to two of these."""


class TimingFaultKind(Enum):
    TOO_SHORT = auto()
    TOO_LONG = auto()
    OVERLAP = auto()
    NARROW_GAP = auto()
    OPEN_GAP = auto()
    """The gap is wider than the least one, and too short to be a pause, so the text blinks."""
    START_NEAR_CUT = auto()
    END_NEAR_CUT = auto()
    AFTER_THE_FILM = auto()
    """Only the first such cue has it, since the cause is the same for all."""


class TimingFault(NamedTuple):
    breach: TimingFaultKind
    spot: OutputCue
    amount: int
    """Milliseconds: the cue's length, the gap after it, or how far past a cut or the end."""
    following: OutputCue | None = None


class TimingRules:
    """A style's timing rules, in milliseconds. A limit allows for a format's rounding."""

    def __init__(self, style: Style, timeline: Timeline) -> None:
        footage = timeline.footage
        self.has_frames = timeline.rate is not None
        self.rate = timeline.rate or _ASSUMED_RATE
        self.shortest = max(TICK, math.ceil(style.min_duration * 1000))
        self.longest = round(style.max_duration * 1000)
        """It is 0 where there is no limit."""
        self.film_end = footage.length if footage else 0
        # These three count frames.
        self.gap = style.min_gap
        self.pause = round(style.close_gaps_under * self.rate.per_second)
        self.clearance = round(style.shot_distance * self.rate.per_second)
        self.cuts = footage.cuts if footage and self.clearance else ()

    def faults(self, spots: Sequence[OutputCue]) -> Iterator[TimingFault]:
        for cues in by_place(spots):
            for spot in cues:
                yield from self._own_faults(spot)
            for spot, following in pairwise(cues):
                gap = following.start - spot.end
                if (breach := self.of_gap(gap)) and not self._may_be_rounded(gap):
                    yield TimingFault(breach, spot, gap, following)
        if self.film_end and (late := [spot for spot in spots if spot.start >= self.film_end]):
            first = min(late)
            yield TimingFault(TimingFaultKind.AFTER_THE_FILM, first, first.start - self.film_end)

    def of_length(self, length: int) -> TimingFaultKind | None:
        if length <= self.shortest - TICK:
            return TimingFaultKind.TOO_SHORT
        return TimingFaultKind.TOO_LONG if self.longest and length >= self.longest + TICK else None

    def of_gap(self, gap: int) -> TimingFaultKind | None:
        if gap < 0:
            return TimingFaultKind.OVERLAP
        frames = self.rate.frames(gap)
        if frames < self.gap:
            return TimingFaultKind.NARROW_GAP
        return TimingFaultKind.OPEN_GAP if self.gap < frames < self.pause else None

    def missed_cut(self, time: int, *, lead: int = 0) -> int | None:
        """Returns the cut that a time is too near, unless it is just `lead` frames before one."""
        near = self.cuts_near(time)
        if not near or any(self.rate.frames(cut - time) == lead for cut in near):
            return None
        return min(near, key=lambda cut: abs(cut - time))

    def cuts_near(self, time: int) -> Sequence[int]:
        if not self.cuts:
            return ()
        reach = self.rate.time(self.clearance)
        around = self.cuts_between(time - reach, time + reach)
        return [cut for cut in around if abs(self.rate.frames(cut - time)) < self.clearance]

    def cuts_between(self, start: int, end: int) -> Sequence[int]:
        return self.cuts[bisect_right(self.cuts, start) : bisect_left(self.cuts, end)]

    def frames_on(self, time: int, frames: int) -> int:
        """Returns the time so many frames later. With no frame rate, it is never too few."""
        if self.has_frames:
            return self.rate.time(self.rate.frames(time) + frames)
        span = math.ceil(abs(frames) * 1000 / self.rate.per_second)
        return time + span if frames > 0 else time - span

    def up(self, time: int) -> int:
        """Returns the first time from this one that a cue can have, to within a millisecond."""
        nearest = self.rate.snapped(time) if self.has_frames else time
        return nearest if nearest >= time - 1 else self.frames_on(nearest, 1)

    def down(self, time: int) -> int:
        nearest = self.rate.snapped(time) if self.has_frames else time
        return nearest if nearest <= time + 1 else self.frames_on(nearest, -1)

    def _may_be_rounded(self, gap: int) -> bool:
        """Off the frames, ASS's hundredths of a second may tip a sound gap over a limit."""
        is_nearly_sound = not (self.of_gap(gap - TICK) and self.of_gap(gap + TICK))
        return gap >= 0 and not self.has_frames and is_nearly_sound

    def _own_faults(self, spot: OutputCue) -> Iterator[TimingFault]:
        if breach := self.of_length(spot.length):
            yield TimingFault(breach, spot, spot.length)
        if (cut := self.missed_cut(spot.start)) is not None:
            yield TimingFault(TimingFaultKind.START_NEAR_CUT, spot, spot.start - cut)
        if (cut := self.missed_cut(spot.end, lead=self.gap)) is not None:
            yield TimingFault(TimingFaultKind.END_NEAR_CUT, spot, spot.end - cut)
