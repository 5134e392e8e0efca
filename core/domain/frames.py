"""Frame rates, and times as a person types and reads them: in seconds, or in frames."""

import math
import re
from fractions import Fraction
from unicodedata import normalize

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.value import Value

_RATE = re.compile(
    r"(?P<number>\d{1,6}(?:\.\d{1,9})?(?:/[1-9]\d{0,4})?)(?:fps|p)?(?P<counting>n?df)?"
)
_TIMECODE = re.compile(r"(\d{1,2})[:;]([0-5]\d)[:;]([0-5]\d)([:;])(\d{1,3})")
_CLOCK = re.compile(r"(?:(?:(\d{1,2}):)?(\d{1,3}):)?(\d{1,6}(?:\.\d*)?|\.\d+)s?")
_FRAMES = re.compile(r"(\d{1,7})f")
_NTSC = 1001
_SLOWEST, _FASTEST = 1, 240


class FrameRate(Value, frozen=True):
    numerator: int
    denominator: int = 1
    drops: bool = False
    """Whether its timecode skips some frame numbers, so as to keep up with the clock."""

    @classmethod
    def nearest(cls, per_second: Fraction) -> "FrameRate":
        """Returns the rate that a rounded number stands for: 23.98 is 24000/1001."""
        whole = round(per_second)
        if whole % 6 == 0 and abs(per_second - Fraction(whole * 1000, _NTSC)) < 0.006:
            return cls(whole * 1000, _NTSC)
        return cls(*per_second.limit_denominator(1000).as_integer_ratio())

    @classmethod
    def read(cls, typed: str) -> "FrameRate":
        """Reads a rate such as `25`, `23.976`, `24000/1001` or `29.97df`."""
        found = _RATE.fullmatch(_plain(typed))
        above, _slash, below = (found["number"] if found else "0").partition("/")
        per_second = Fraction(above) / int(below or 1)
        if not (found and _SLOWEST <= per_second <= _FASTEST):
            problem = _(
                "Cannot read {text!r} as a frame rate. Write it like 25, 23.976 or 29.97df.",
                text=typed[:30],
            )
            raise DiglotError(problem)
        rate = cls.nearest(per_second)
        return rate.dropping() if found["counting"] == "df" else rate

    def __str__(self) -> str:
        number = f"{round(self.per_second, 3):g}"
        return f"{number}df" if self.drops else number

    @property
    def per_second(self) -> float:
        return self.numerator / self.denominator

    @property
    def can_drop(self) -> bool:
        return self.denominator == _NTSC and self.numerator % 30_000 == 0

    def dropping(self) -> "FrameRate":
        """Returns the same rate with drop-frame timecode."""
        if not self.can_drop:
            problem = _("Only 29.97 and 59.94 have drop-frame timecode, not {rate}.", rate=self)
            raise DiglotError(problem)
        return replace(self, drops=True)

    def frames(self, time: int) -> int:
        """Returns the nearest number of frames to so many milliseconds."""
        unit = 1000 * self.denominator
        return (2 * time * self.numerator + unit) // (2 * unit)

    def time(self, frames: int) -> int:
        """Returns when a frame comes. It rounds down, since a later cue would miss the frame."""
        return frames * 1000 * self.denominator // self.numerator

    def snapped(self, time: int) -> int:
        return self.time(self.frames(time))

    def timecode(self, time: int) -> str:
        """Returns `00:01:02:12`, or `00:01:02;12` in drop-frame."""
        count, base, skipped = self.frames(time), self._base, self._skipped
        if skipped:
            minute = 60 * base - skipped
            tens, rest = divmod(count, 10 * minute + skipped)
            count += skipped * (9 * tens + max(0, rest - skipped) // minute)
        seconds, frame = divmod(count, base)
        clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        return f"{clock}{';' if self.drops else ':'}{frame:02}"

    def time_at(self, minutes: int, seconds: int, frame: int) -> int | None:
        """Returns the time of a timecode, or None if no frame has that number."""
        is_skipped = minutes % 10 and not seconds and frame < self._skipped
        if is_skipped or frame >= self._base:
            return None
        count = (minutes * 60 + seconds) * self._base + frame
        return self.time(count - self._skipped * (minutes - minutes // 10))

    @property
    def _base(self) -> int:
        return math.ceil(self.per_second)

    @property
    def _skipped(self) -> int:
        """How many numbers are left out at the start of each minute, but for every tenth."""
        return self._base // 15 if self.drops else 0


def read_conversion(typed: str) -> tuple[FrameRate, FrameRate]:
    """Reads two frame rates, as in `25:23.976`."""
    old, colon, new = _plain(typed).partition(":")
    if not colon:
        raise DiglotError(_("Give the old frame rate and the new one, like 25:23.976."))
    return FrameRate.read(old), FrameRate.read(new)


def read_time(typed: str, rate: FrameRate | None, present: int = 0) -> int:
    """Reads `1:02.5`, `00:01:02:12` or `30f` as milliseconds. A sign makes it a change."""
    text = _plain(typed)
    sign = {"+": 1, "-": -1}.get(text[:1], 0)
    text = text[abs(sign) :]
    if clock := _CLOCK.fullmatch(text):
        hours, minutes, seconds = clock.groups("0")
        time = round(((int(hours) * 60 + int(minutes)) * 60 + Fraction(seconds)) * 1000)
    elif not (_FRAMES.fullmatch(text) or _TIMECODE.fullmatch(text)):
        problem = _("Cannot read {text!r} as a time. Write it like 1:02.5.", text=typed[:30])
        raise DiglotError(problem)
    elif not rate:
        problem = _(
            "{text} counts frames, but the frame rate is not known. Give the rate or the video.",
            text=text,
        )
        raise DiglotError(problem)
    else:
        time = _in_frames(text, rate)
        if sign and present:  # From 0, as in a shift, both signs must round alike.
            return rate.time(rate.frames(present) + sign * rate.frames(time))
    return present + sign * time if sign else time


def clock_time(time: int, rate: FrameRate | None = None) -> str:
    """Returns a time as `read_time` reads it: in frames, if there is a rate."""
    if rate:
        return rate.timecode(time)
    seconds, fraction = divmod(time, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:03}"


def _in_frames(text: str, rate: FrameRate) -> int:
    if not (timecode := _TIMECODE.fullmatch(text)):
        return rate.time(int(text.removesuffix("f")))
    hours, minutes, seconds, separator, frame = timecode.groups()
    if separator == ";":
        rate = rate.dropping()
    time = rate.time_at(int(hours) * 60 + int(minutes), int(seconds), int(frame))
    if time is None:
        raise DiglotError(_("There is no frame {text} at the rate {rate}.", text=text, rate=rate))
    return time


def _plain(typed: str) -> str:
    """Normalises typed text, which may have full-width characters or a decimal comma."""
    return normalize("NFKC", typed).lower().translate(str.maketrans("。,−–", "..--", " "))
