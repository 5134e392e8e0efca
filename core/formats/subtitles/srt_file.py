"""Reads SRT as it is found, and writes it as it should be."""

import re
from collections.abc import Sequence

from diglot.core.base.errors import MalformedError
from diglot.core.base.messages import N_, _
from diglot.core.formats.subtitles.cues import (
    Cue,
    Oddity,
    defuse_timing,
    refuse_broken_timing,
    split_at_timings,
    tidy,
    timecode,
)

# A file joined from two has a byte order mark in the middle.
_NUMBER = re.compile(r"[\s\ufeff]*([0-9]{1,9})\s*")
_REGULAR_TIMING = re.compile(r"\d\d:\d\d:\d\d,\d{3} --> \d\d:\d\d:\d\d,\d{3}(?!\d)")
_COORDINATES = re.compile(r"\s*(?:[XY][12]:\s*\d+\s*|[a-z]+:\S+(?:\s+|$))*")
_LARGEST_NUMBERING_GAP = 20


def read_srt(text: str) -> tuple[list[Cue], list[Oddity]]:
    oddities: list[Oddity] = []
    preamble, blocks = split_at_timings(text, oddities)
    refuse_broken_timing(preamble, 0)
    title, _break, last = preamble.rstrip().rpartition("\n")
    label = _number(last)
    if title.strip() or (last and not label):
        oddities.append(Oddity(1, N_("text before the first cue is left out")))

    cues: list[Cue] = []
    count = 0
    for block in blocks:
        line, rest, settings = block.line, block.rest, block.settings
        count = int(label) if label else count + 1
        if not label:
            oddities.append(Oddity(line, N_("a cue has no number")))
        if not _REGULAR_TIMING.match(block.timing):
            oddities.append(Oddity(line, N_("a timing line is irregular")))
        if settings and not _COORDINATES.fullmatch(settings):
            oddities.append(Oddity(line, N_("a timing line has text on it")))
            rest, settings = settings + rest, ""
        body, next_label = _part(rest, line, count, oddities)
        cues.append(Cue(block.start, block.end, body, line, label, settings.rstrip()))
        label = next_label
    if label:
        raise _untimed(text.rstrip().count("\n") + 1, label)
    return cues, oddities


def write_srt(cues: Sequence[Cue], *, renumber: bool) -> str:
    """Writes the cues. A cue's `head` holds what follows its times."""
    return "\n".join(
        f"{number if renumber else cue.label}\n"
        f"{timecode(cue.start)} --> {timecode(cue.end)}{cue.head}\n"
        + "".join(f"{defuse_timing(line)}\n" for line in tidy(cue.body).splitlines())
        for number, cue in enumerate(cues, 1)
    )


def _part(rest: str, line: int, count: int, oddities: list[Oddity]) -> tuple[str, str]:
    """Splits what follows a timing line into the cue's body and the next cue's number."""
    refuse_broken_timing(rest, line)
    body, gap, label = rest.partition("\n\n")
    if gap and label.isascii() and label.isdigit() and len(label) < 10 and "\n " not in body:
        return tidy(body[1:]), label  # Nearly always.

    lines = [content.strip() for content in rest.split("\n")]
    filled = [index for index, content in enumerate(lines) if content]
    label = _next_number(lines, filled[-1], count) if filled else ""
    if label:
        at = filled.pop()
        if lines[at - 1] or at == 1:
            oddities.append(Oddity(line + at, N_("a cue has no blank line before it")))
    for index in filled[1:]:
        if not lines[index - 1]:
            if _number(lines[index]) == str(count + 1):
                raise _untimed(line + index, lines[index])
            oddities.append(Oddity(line + index, N_("text after a blank line is kept in its cue")))
    return "\n".join(lines[index] for index in filled), label


def _next_number(lines: list[str], last: int, count: int) -> str:
    """Returns the last filled line, if it numbers the next cue and is not a line of this one."""
    number = _number(lines[last])
    apart, touches_timing = last > 1 and not lines[last - 1], last == len(lines) - 1
    in_sequence = bool(number) and 0 < int(number) - count <= _LARGEST_NUMBERING_GAP
    return number if apart + touches_timing + in_sequence >= 2 else ""


def _number(line: str) -> str:
    found = _NUMBER.fullmatch(line)
    return found[1] if found else ""


def _untimed(line: int, label: str) -> MalformedError:
    return MalformedError(
        line, _("cue {label} has no timing line. Add one, or remove the cue.", label=label)
    )
