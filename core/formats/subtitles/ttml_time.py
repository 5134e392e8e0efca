"""TTML's time expressions, and when each element of a document is shown."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from diglot.core.base.errors import MalformedError
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import Element, attribute, children
from diglot.core.domain.frames import FrameRate
from diglot.core.formats.subtitles.cues import timecode

Seconds = Fraction | float
"""The only float is infinity, for what has no end."""
TIMING_ATTRIBUTES = ("begin", "end", "dur", "timeContainer")

_OFFSET = re.compile(r"(\d{1,18}(?:\.\d{1,18})?)(h|ms|m|s|f|t|)")
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d\d?):(\d\d?(?:[.,]\d{1,18})?)")
_FRAMES = re.compile(r"(\d{1,4}):(\d\d):(\d\d)[:;](\d{1,3})(?:\.(\d{1,9}))?")
_COUNT = re.compile(r"0*([1-9]\d{0,11})")
_DEFAULT_RATE = 30
_UNITS: dict[str, int | Fraction] = {"h": 3600, "m": 60, "s": 1, "": 1, "ms": Fraction(1, 1000)}


class Interval(NamedTuple):
    begin: Seconds
    end: Seconds

    def within(self, outer: "Interval") -> "Interval":
        """Clips this interval to another.

        One that lies wholly past its end is left with no length.
        """
        begin = max(self.begin, outer.begin)
        return Interval(begin, min(max(self.end, outer.begin), max(begin, outer.end)))

    @property
    def is_empty(self) -> bool:
        return self.end <= self.begin


class TtmlClock:
    """Reads and spells times, by the rates that a document's root states."""

    def __init__(self, root: Element, restated: Mapping[str, str] | None = None) -> None:
        self._root = root
        self.restated = restated or {}
        """The parameters that it has in place of the root's, by their local names."""
        self._at_other_rates: dict[FrameRate, TtmlClock] = {}

        def stated(name: str) -> str:
            return self.restated.get(name) or attribute(root, name)

        def counts(name: str) -> list[int]:
            return [int(count) for count in _COUNT.findall(stated(name))]

        self._has_rate = bool(counts("frameRate"))
        self._rate = next(iter(counts("frameRate")), _DEFAULT_RATE)
        multiplier = counts("frameRateMultiplier")
        self._frame = Fraction(1, self._rate)
        if len(multiplier) == 2:
            self._frame /= Fraction(*multiplier)
        self._subframes = next(iter(counts("subFrameRate")), 1)
        tick = self._frame / self._subframes if self._has_rate else Fraction(1)
        if ticks := counts("tickRate"):
            tick = Fraction(1, ticks[0])
        self._units = _UNITS | {"f": self._frame, "t": tick}
        self._is_smpte = attribute(root, "timeBase") == "smpte"
        self._drop_mode = stated("dropMode")
        # Apple's lyrics, which `timing` marks, also count every time from the start of the media.
        self.is_absolute = bool(attribute(root, "timing")) or (
            self._is_smpte and attribute(root, "markerMode") == "discontinuous"
        )
        ends = (each.get("end") or each.get("dur") for each in root.iter("{*}p", "{*}span"))
        self._model = next(filter(None, ends), "").strip()
        """A time as the file spells it."""

    @property
    def frame_rate(self) -> FrameRate | None:
        """The rate that the file states, if its times count frames."""
        if not (self._has_rate and self._counts_frames):
            return None
        rate = FrameRate.nearest(1 / self._frame)
        return rate.dropping() if self._drop_mode == "dropNTSC" and rate.can_drop else rate

    @property
    def _counts_frames(self) -> bool:
        return self._model.endswith("f") or bool(self._has_rate and _FRAMES.fullmatch(self._model))

    def at(self, rate: FrameRate) -> "TtmlClock":
        """Returns the clock that the file needs at another rate, if it states one at all."""
        if not self._has_rate:
            return self
        if rate not in self._at_other_rates:
            base = math.ceil(rate.per_second)
            share = Fraction(rate.numerator, rate.denominator * base)
            restated = {
                "frameRate": str(base),
                "frameRateMultiplier": f"{share.numerator} {share.denominator}",
            }
            if self._is_smpte:
                restated["dropMode"] = "dropNTSC" if rate.drops else "nonDrop"
            self._at_other_rates[rate] = TtmlClock(self._root, restated)
        return self._at_other_rates[rate]

    def seconds(self, time: str) -> Fraction:
        """Raises ValueError for anything but a time. iTT puts a minus sign before an offset."""
        if time.startswith("-") and time[1:2].isdigit():
            return -self.seconds(time[1:])
        if found := _OFFSET.fullmatch(time):
            return Fraction(found[1]) * self._units[found[2]]
        if found := _CLOCK.fullmatch(time):
            hours, minutes, seconds = found.groups("0")
            return (int(hours) * 60 + int(minutes)) * 60 + Fraction(seconds.replace(",", "."))
        if not (found := _FRAMES.fullmatch(time)):
            raise ValueError(time)
        minute = int(found[1]) * 60 + int(found[2])
        second = minute * 60 + int(found[3])
        if (
            len(found[4]) == 3 and not self._has_rate
        ):  # Some programs put a colon before thousandths.
            return second + Fraction(int(found[4]), 1000)
        frames = int(found[4]) + Fraction(int(found[5] or 0), self._subframes)
        if self._is_smpte:
            return (second * self._rate + frames - self._dropped(minute)) * self._frame
        return second + frames * self._frame

    def snapped(self, start: int, end: int) -> tuple[int, int]:
        """Returns the nearest times that a file which counts frames can spell."""
        if not self._counts_frames:
            return start, end
        first, last = (self._nearest(time) for time in (start, end))
        if first == last and start < end:
            last = self._nearest(first + milliseconds(self._frame))
        return first, last

    def spelled(self, time: int) -> str:
        """Spells milliseconds in the file's own way, unless that would change them."""
        return self._like_model(time) if self._nearest(time) == time else timecode(time, ".")

    def _nearest(self, time: int) -> int:
        return milliseconds(self.seconds(self._like_model(time)))

    def _like_model(self, time: int) -> str:
        seconds = Fraction(time, 1000)
        if found := _OFFSET.fullmatch(self._model):
            if (unit := found[2]) in ("f", "t", "ms"):
                return f"{round(seconds / self._units[unit])}{unit}"
            return f"{time // 1000}.{time % 1000:03}".rstrip("0").rstrip(".") + "s"
        if not (self._has_rate and _FRAMES.fullmatch(self._model)):
            return timecode(time, ".")
        if self._is_smpte:
            label = count = round(seconds / self._frame)
            while (later := count + self._dropped(label // self._rate // 60)) > label:
                label = later
        else:
            label = int(seconds) * self._rate + round(seconds % 1 / self._frame)
        second, frame = divmod(label, self._rate)
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}:{frame:02}"

    def _dropped(self, minute: int) -> int:
        """Returns how many frame numbers a drop-frame timecode has skipped by that minute."""
        skipped = {
            "dropNTSC": 2 * (minute - minute // 10),
            "dropPAL": 4 * (minute // 2 - minute // 20),
        }
        return skipped.get(self._drop_mode, 0) * (self._rate // 30)


def milliseconds(seconds: Seconds) -> int:
    return math.floor(seconds * 1000 + Fraction(1, 2))


def is_timed(element: Element) -> bool:
    has_times = any(element.get(name) for name in ("begin", "end", "dur"))
    return has_times or element.get("timeContainer") == "seq"


def intervals_in(body: Element, clock: TtmlClock) -> dict[Element, Interval]:
    """Returns each element's interval, before its ancestors cut it short."""
    intervals: dict[Element, Interval] = {}

    def time(element: Element, name: str, absent: Seconds) -> Seconds:
        spelled = element.get(name, "").strip()
        try:
            return clock.seconds(spelled) if spelled else absent
        except ValueError:
            problem = _(
                "cannot read the time {text!r}. Write it like 00:01:02.500.", text=spelled[:40]
            )
            raise MalformedError(element.sourceline or 1, problem) from None

    def resolve(element: Element, after: Seconds) -> Seconds:
        origin = Fraction(0) if clock.is_absolute else after
        begin = origin + time(element, "begin", after - origin)
        is_sequence = element.get("timeContainer") == "seq"
        texts = (element.text, *(child.tail for child in element))
        has_text = any(text and text.strip() for text in texts)
        last: Seconds = math.inf if has_text and not is_sequence else begin
        following = begin
        for child in children(element, "div", "p", "span"):
            end = resolve(child, following)
            last = max(last, end)
            if is_sequence and end < math.inf:
                following = end
        end = min(origin + time(element, "end", math.inf), begin + time(element, "dur", math.inf))
        intervals[element] = Interval(begin, last if end == math.inf else end)
        return intervals[element].end

    resolve(body, Fraction(0))
    return intervals
