"""What the subtitle formats share: the cue, and the timing line of SRT and WebVTT."""

import re
from collections.abc import Iterable, Iterator

from diglot.core.base import limits
from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.messages import N_, _
from diglot.core.base.value import Value

_TIME = r"(?:\d{1,4}:\d\d?:\d\d?(?:[,.:]\d{1,9})?|\d{1,3}:\d\d?[,.]\d{1,9})"
# People speak of times like 1:32.5 too, so a sloppy arrow counts only after a full timecode.
_FULL_TIME = r"(?:\d{1,4}:\d\d?:\d\d?[,.:]\d{1,9}|\d\d:\d\d[,.]\d{3})"
_ARROW, _ANY_ARROW = r"[-–—]{2,3} ?>", r"(?:[-–—=]{1,3} ?>|→)"
_GAP = r"[^\S\n]*+"
_TIMING = re.compile(
    rf"\n({_GAP}(?={_FULL_TIME}|{_TIME}{_GAP}{_ARROW})({_TIME}){_GAP}(?:[-–—]{{1,3}} ?>|→){_GAP}"
    rf"({_TIME})((?:[^\S\n].*)?))(?=\n)"
)
_TIME_FIELDS = re.compile(r"(?:(\d+):)?(\d+):(\d+)(?:([,.:])(\d+))?")
_FRAME = re.compile(r"\d:\d\d?:\d\d?:(\d\d?)(?!\d)")
_FRAME_RATES = (24, 25, 30, 50, 60, 100)
"""The last is for a file that counts hundredths of a second after a colon."""
# A timecode beside the real arrow, or one that opens a line and has an arrow or another after it.
_LIKE_TIMING = re.compile(
    rf"\d:\d\d[:,.]\d[\d,.]{{0,12}}\s{{0,9}}{_ARROW}"
    r"|-->\s{0,9}-?\d{1,4}:\d\d[:,.]\d"
    rf"|^\W{{0,9}}{_FULL_TIME}\s{{0,9}}{_ANY_ARROW}"
    r"|^\d\d?:\d\d:\d\d[,.]\d{3}\W{1,9}\d\d?:\d\d"
)
_STATED_LANGUAGE = re.compile(r"(?im)^([ \t]*+Language[ \t]*+[:=][ \t]*+)\S.*")
_LINES_A_CUE = 8


class Cue(Value, frozen=True):
    start: int
    end: int
    body: str
    """What is shown, as the file spells it."""
    line: int = 0
    label: str = ""
    """Its number or identifier."""
    head: str = ""
    """What else the format says of it: the timing line, or an event's other fields."""
    before: str = ""
    """Whatever stands between it and the cue before, such as comments."""
    segment: int = 0
    """Once it is translated, the ID of the segment that it shows."""
    source: str = ""
    """For another format to set, what a bilingual cue shows below its body."""


class CueText(Value, frozen=True):
    """A cue's body, parted into the text to translate and the code around it."""

    text: str
    lead: str = ""
    tail: str = ""
    speaker: str = ""


class Oddity(Value, frozen=True):
    """Something irregular that could be read."""

    line: int
    problem: str
    """It is marked with `N_`."""


class Timed(Value, frozen=True):
    """A timing line, and everything from there to the next one."""

    line: int
    timing: str
    start: int
    end: int
    settings: str
    rest: str
    """Each of its lines has the line break before it, and none after."""


def split_at_timings(text: str, oddities: list[Oddity]) -> tuple[str, Iterator[Timed]]:
    """Returns what precedes the first timing line, shaped as `Timed.rest`, and the cues."""
    refuse_too_many(text, _TIMING)
    preamble, *parts = _TIMING.split(f"\n{text}\n")
    if not parts:
        refuse_broken_timing(preamble, 0)
        raise MalformedError(
            1, _("no cues found. Is this a subtitle file, with the right extension?")
        )

    def timed() -> Iterator[Timed]:
        line = preamble.count("\n") + 1
        rate = frame_rate(parts[::5], line, oddities)
        for at in range(0, len(parts), 5):
            timing, start, end, settings, rest = parts[at : at + 5]
            times = milliseconds(start, rate), milliseconds(end, rate)
            yield Timed(line, timing, *times, settings, rest)
            line += rest.count("\n") + 1

    return preamble, timed()


def refuse_too_many(text: str, cue_start: re.Pattern[str]) -> None:
    """Counts lines and cues before any is built, which takes a hundred times as long."""
    lines, most = text.count("\n"), _LINES_A_CUE * limits.MAX_SEGMENTS
    if lines > most:
        raise DiglotError(
            _("more than the limit of {limit} lines. Split the file.", limit=f"{most:,}")
        )
    if lines >= limits.MAX_SEGMENTS:
        limits.refuse_past_segments(sum(1 for _found in cue_start.finditer(f"\n{text}\n")))


def refuse_broken_timing(text: str, first_line: int) -> None:
    """Raises an error for a broken timing line, which would merge two cues into one."""
    if ":" not in text:
        return
    for line, content in enumerate(text.split("\n"), first_line):
        if _LIKE_TIMING.search(content):
            raise MalformedError(
                line,
                _(
                    "cannot read the times in {text!r}. "
                    "Write them like 00:01:02,500 --> 00:01:04,000.",
                    text=content.strip()[:60],
                ),
            )


def defuse_timing(line: str) -> str:
    """Returns a line of words that no reader will take for the start of a cue."""
    if _LIKE_TIMING.search(line) or _TIMING.match(f"\n{line}\n"):
        return line.replace(":", "∶")
    return line


def frame_rate(timings: Iterable[str], line: int, oddities: list[Oddity]) -> int | None:
    """Returns the lowest usual rate that holds every frame number, as in 00:00:01:12, if any."""
    if not (frames := _FRAME.findall("\n".join(timings))):
        return None
    rate = next(rate for rate in _FRAME_RATES if rate > max(map(int, frames)))
    if rate != _FRAME_RATES[-1]:
        problem = N_(
            "times are in frames, and the frame rate is guessed from the highest frame number"
        )
        oddities.append(Oddity(line, problem))
    return rate


def milliseconds(time: str, rate: int | None = None) -> int:
    """Reads a time. Raises ValueError for anything else, and for frames with no frame rate."""
    if not (found := _TIME_FIELDS.fullmatch(time)):
        raise ValueError(time)
    hours, minutes, seconds, separator, fraction = found.groups("0")
    whole = (int(hours) * 60 + int(minutes)) * 60 + int(seconds)
    if separator != ":" or len(fraction) > 2:
        return whole * 1000 + int(fraction[:3].ljust(3, "0"))
    if not rate:
        raise ValueError(time)
    return whole * 1000 + round(int(fraction) * 1000 / rate)


def timecode(time: int, separator: str = ",") -> str:
    seconds, fraction = divmod(time, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{separator}{fraction:03}"


def with_language(header: str, tag: str) -> str:
    """Returns the file's header with that language in place of the one that it states."""
    return _STATED_LANGUAGE.sub(rf"\g<1>{tag}", header, count=1)


def tidy(text: str) -> str:
    """Removes the blank lines that would end a cue, and the spaces around its lines."""
    if text.isprintable():  # One line, as most are.
        return text.strip()
    return "\n".join(filter(None, map(str.strip, text.replace("\0", "").splitlines())))
