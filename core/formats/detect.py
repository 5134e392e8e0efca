"""Picks the profile that suits a file.

`article` adds text and `transcript` deletes some too, so each needs evidence that nothing else
explains. In doubt the file is a `document`, of which only the words change.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from diglot.core.base.files import Content
from diglot.core.formats import format_of
from diglot.core.formats.articles.speech_marks import bold_label, take_timestamps
from diglot.core.formats.oversize import refuse_many_blocks

_YOUTUBE = re.compile(r"https?://(?:[\w-]+\.)?(?:youtube\.com|youtu\.be)/", re.IGNORECASE)
_CALLED_TRANSCRIPT = re.compile(
    r"trans[ck]ri(?:pt|pci|ç|z)|文字稿|逐字稿|文字起こし", re.IGNORECASE
)
_OWN_ADDRESS_FIELDS = ("url", "link")
"""Unlike `source`, these often give the page's own address, or one that it discusses."""
_SITE_FIELDS = frozenset(
    {"layout", "slug", "permalink", "draft", "weight", "nav_order", "sidebar_position"}
)
_FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
_CODE_SPAN = re.compile(r"`[^`]*`")
_LONGEST_LINE = 100_000
_MIN_TURNS = 4
_MIN_TIMESTAMPS = 3
_MANY_TIMESTAMPS = 10
_LATEST_START_MS = 30_000
# In characters a second. Speech has about 15 in English, and 4 in Chinese.
_SLOWEST_SPEECH = 3
_SLOWEST_SPEECH_AT_ROUND_TIMES = 9


def detect_profile(text: Content, suffix: str) -> str:
    """Returns the name of the profile for a source that has none yet."""
    format = format_of(suffix)
    if isinstance(text, bytes) or not format.is_prose:
        return format.profile
    from diglot.core.formats.markdown.front_matter import read_front_matter

    refuse_many_blocks(text)
    front_matter = read_front_matter(text)
    if not _SITE_FIELDS.isdisjoint(front_matter.fields):
        return format.profile  # A page of a site must still build.
    is_clipping = bool(front_matter.source_url) and (
        front_matter.source_field not in _OWN_ADDRESS_FIELDS
        or "clippings" in front_matter.values("tags")
    )
    lines = list(_outside_code(text[front_matter.end :]))
    title = front_matter.title or next((line for line in lines if line.startswith("#")), "")
    is_of_video = bool(_YOUTUBE.match(front_matter.source_url))
    is_announced = is_of_video or bool(_CALLED_TRANSCRIPT.search(title))
    if (is_clipping and is_of_video) or _is_transcript(lines, is_announced=is_announced):
        return "transcript"
    return "article" if is_clipping else format.profile


def _outside_code(text: str) -> Iterator[str]:
    fence = ""
    for line in text.split("\n"):
        if fence:
            fence = "" if line.strip().startswith(fence) else fence
        elif opening := _FENCE.match(line):
            fence = opening[1]
        elif not line.startswith(("    ", "\t")):
            yield line


def _is_transcript(lines: Sequence[str], *, is_announced: bool) -> bool:
    """Agendas, logs and verses have times too, and minutes and plays have speakers."""
    times, characters = _timestamps(lines)
    has_speakers = _has_speakers(lines)
    if len(times) < _MIN_TIMESTAMPS:
        return is_announced and has_speakers
    if is_announced:
        return True
    starts_with_recording = times[0] == 0 or (
        times[0] < _LATEST_START_MS and len(times) >= _MANY_TIMESTAMPS
    )
    is_round = all(time % 5000 == 0 for time in times)  # As a timetable's are.
    slowest = _SLOWEST_SPEECH_AT_ROUND_TIMES if is_round else _SLOWEST_SPEECH
    is_spoken = times == sorted(times) and characters >= slowest * times[-1] / 1000 > 0
    return is_spoken and (starts_with_recording or has_speakers)


def _timestamps(lines: Sequence[str]) -> tuple[list[int], int]:
    """Returns the times in milliseconds, and how many characters stand before the last."""
    times: list[int] = []
    characters = before_last = 0
    for line in lines:
        words, own = take_timestamps(_CODE_SPAN.sub("`", line[:_LONGEST_LINE]))
        if own:
            times += own
            before_last = characters + (len(words) if len(own) > 1 else 0)
        characters += len(words)
    return times, before_last


def _has_speakers(lines: Sequence[str]) -> bool:
    """Tells whether most paragraphs open with the bold label of a recurring speaker."""
    openings = [
        line
        for above, line in zip(["", *lines], lines, strict=False)
        if line.strip() and (not above.strip() or bold_label(line))
    ]
    turns = Counter(label["name"] for line in openings if (label := bold_label(line)))
    recurring = sum(count for count in turns.values() if count > 1)
    return recurring >= _MIN_TURNS and recurring > len(openings) / 2
