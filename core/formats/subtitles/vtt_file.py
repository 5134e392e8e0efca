"""Reads and writes WebVTT, keeping its header, comments, identifiers and settings."""

import re

from diglot.core.base.errors import MalformedError
from diglot.core.base.messages import N_, _
from diglot.core.base.value import Value
from diglot.core.formats.subtitles.cues import (
    Cue,
    Oddity,
    Timed,
    milliseconds,
    refuse_broken_timing,
    split_at_timings,
    timecode,
)

COLOURS = {
    "white": "#ffffff",
    "lime": "#00ff00",
    "cyan": "#00ffff",
    "red": "#ff0000",
    "yellow": "#ffff00",
    "magenta": "#ff00ff",
    "blue": "#0000ff",
    "black": "#000000",
}
"""The classes that WebVTT itself defines."""

_TIME = r"(?:\d{2,}:)?[0-5]\d:[0-5]\d\.\d{3}"
_REGULAR_TIMING = re.compile(rf"({_TIME})[ \t]+-->[ \t]+({_TIME})(?!\S)")
_BLANK_LINES = re.compile(r"((?:\n[^\S\n]*(?=\n|\Z))+)")
_NOT_A_CUE = re.compile(r"\s*(?:NOTE|STYLE|REGION|Region:|WEBVTT|X-TIMESTAMP-MAP=)(?<=\S)(?![a-z])")


class VttFile(Value, frozen=True):
    header: str
    cues: list[Cue]
    """A cue's `head` is its timing line, and `before` is blocks that each end in a blank line."""
    footer: str
    oddities: list[Oddity]


def read_vtt(text: str) -> VttFile:
    oddities: list[Oddity] = []
    preamble, blocks = split_at_timings(text, oddities)
    header, label = _take_label(preamble, "0")
    for line, block in _blocks(header, 0):
        if not _NOT_A_CUE.match(block) or block.startswith("\nWEBVTT"):
            refuse_broken_timing(block, line)
    header = header.strip()
    if not header.startswith("WEBVTT"):
        oddities.append(Oddity(1, N_("the file does not start with WEBVTT")))
        header = f"WEBVTT\n\nNOTE {header}" if header else "WEBVTT"

    cues: list[Cue] = []
    comments = ""
    for timed in blocks:
        if not _REGULAR_TIMING.match(timed.timing):
            oddities.append(Oddity(timed.line, N_("a timing line is irregular")))
        rest, next_label = _take_label(timed.rest, label)
        body, next_comments = _part(rest, timed, oddities)
        head = timed.timing if _REGULAR_TIMING.match(timed.timing) else timed.settings
        cues.append(Cue(timed.start, timed.end, body, timed.line, label, head, comments))
        label, comments = next_label, next_comments
    return VttFile(header, cues, comments, oddities)


def write_vtt(file: VttFile) -> str:
    blocks = [
        cue.before + "\n".join(filter(None, [cue.label, _timing_line(cue), cue.body]))
        for cue in file.cues
    ]
    return "\n\n".join([file.header, *blocks, file.footer]).rstrip("\n") + "\n"


def _timing_line(cue: Cue) -> str:
    """Returns the timing line as it was spelled, while that is regular and still true."""
    spelled = _REGULAR_TIMING.match(cue.head)
    if spelled and (cue.start, cue.end) == tuple(map(milliseconds, spelled.groups())):
        return cue.head
    settings = cue.head[spelled.end() :] if spelled else cue.head
    return f"{timecode(cue.start, '.')} --> {timecode(cue.end, '.')}{settings}"


def _take_label(rest: str, label: str) -> tuple[str, str]:
    """Takes the next cue's identifier off the end of what precedes its timing line."""
    others, _break, last = rest.rpartition("\n")
    apart = "\n" in others and not others.rpartition("\n")[2].strip()
    if last.strip() and (apart or last.strip() == _successor(label)) and "-->" not in last:
        return others, last
    return rest, ""


def _part(rest: str, timed: Timed, oddities: list[Oddity]) -> tuple[str, str]:
    """Splits what follows a timing line into the cue's body and the blocks after it."""
    body: list[str] = []
    comments = ""
    for line, block in _blocks(rest, timed.line):
        # YouTube opens a cue with a line of one space.
        in_place = line == timed.line or (line == timed.line + 1 and rest.startswith("\n "))
        if not in_place and _NOT_A_CUE.match(block):
            comments += f"{block[1:]}\n\n"
            continue
        refuse_broken_timing(block, line)
        if not in_place:
            if "-->" in block:
                raise MalformedError(line + 1, _("cannot read this cue's times. Correct them."))
            oddities.append(Oddity(line + 1, N_("text after a blank line is kept in its cue")))
        body.append(block[1:])
    return "\n".join(body), comments


def _blocks(text: str, line: int) -> list[tuple[int, str]]:
    """Returns each run of filled lines, with the break before it and its line number."""
    blocks = []
    for part in _BLANK_LINES.split(text):
        if part.strip():
            blocks.append((line, part))
        line += part.count("\n")
    return blocks


def _successor(label: str) -> str:
    label = label.strip()
    return str(int(label) + 1) if label.isdecimal() and len(label) < 10 else ""
