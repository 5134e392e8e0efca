"""Picks the profile that suits a file."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from diglot.core.base.files import Content
from diglot.core.formats import format_of
from diglot.core.formats.articles.speech_marks import bold_label, take_timestamps
from diglot.core.formats.oversize import refuse_many_blocks

_YOUTUBE = re.compile(r"https?://(?:[\w-]+\.)?(?:youtube\.com|youtu\.be)/", re.IGNORECASE)
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_CODE_SPAN = re.compile(r"`[^`]*`")
_MIN_TIMESTAMPS = 3
_MIN_TURNS = 4
_LOOKED_AT = 100_000
"""Of a line's characters."""


def detect_profile(text: Content, suffix: str) -> str:
    format = format_of(suffix)
    if isinstance(text, bytes) or not format.is_prose:
        return format.profile
    from diglot.core.formats.markdown.front_matter import read_front_matter

    refuse_many_blocks(text)
    front_matter = read_front_matter(text)
    lines = list(_outside_code(text[front_matter.end :]))
    if _YOUTUBE.match(front_matter.source_url) or _has_timestamps(lines) or _is_talk(lines):
        return "transcript"
    return "article" if front_matter.source_url else "document"


def _outside_code(text: str) -> Iterator[str]:
    fence = ""
    for line in text.split("\n"):
        if fence:
            fence = "" if line.strip().startswith(fence) else fence
        elif opening := _FENCE.match(line):
            fence = opening[1]
        elif not line.startswith(("    ", "\t")):
            yield line


def _has_timestamps(lines: Sequence[str]) -> bool:
    spoken = (_CODE_SPAN.sub("`", line[:_LOOKED_AT]) for line in lines if ":" in line)
    counts = accumulate(len(take_timestamps(line)[1]) for line in spoken)
    return any(count >= _MIN_TIMESTAMPS for count in counts)


def _is_talk(lines: Sequence[str]) -> bool:
    """Whether most paragraphs open with the bold label of someone who speaks more than once."""
    openings = [
        line
        for above, line in zip(["", *lines], lines, strict=False)
        if line.strip() and (not above.strip() or bold_label(line))
    ]
    turns = Counter(label["name"] for line in openings if (label := bold_label(line)))
    recurring = sum(count for count in turns.values() if count > 1)
    return recurring >= _MIN_TURNS and recurring > len(openings) / 2
