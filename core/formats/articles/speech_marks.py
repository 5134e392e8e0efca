"""Timestamps and speaker labels, as transcripts write them."""

import re

_TIME = r"\d{1,3}:[0-5]\d(?::[0-5]\d)?(?:[.,]\d{1,3})?"
_TIMES = rf"{_TIME}(?:[ ]?(?:-->|[-–])[ ]?{_TIME})?"
_WRAPPED = rf"(?:\*\*{_TIMES}\*\*|\({_TIMES}\))"
# A time of day does not start at hour 0 or count seconds.
_ELAPSED = r"(?=[*(]{1,2}(?:00?:|\d+:\d\d:))"
_TIMESTAMP = re.compile(
    rf"""(?:(?P<bold>\*\*)?\\?\[{_TIMES}\\?\](?:\([^()\s]*\))?(?(bold)\*\*)
        |(?:^|(?<=[.!?。:*]\ )|{_ELAPSED}){_WRAPPED}
        |\({_TIMES}\)(?=\*{{0,2}}:)
        |(?:(?<=unintelligible)|(?<=inaudible)|(?<=crosstalk))[ ]{_TIME}(?=\\?[\])])
        |^{_TIMES}(?=$|\s|:\s)(?!\s*(?i:[ap]\.?m\b|o'clock|uhr\b))
    )(?:[ ]+[·•|–—-](?=\s)|(?<=\d):)?[ \t]*""",
    re.VERBOSE,
)
_BOLD_LABEL = re.compile(r"(\*\*|__)(?P<name>[^*:：\n]{1,40}?) ?(?:[:：] ?\1|\1 ?[:：])\s*")
_PLAIN_LABEL = re.compile(
    r"(?P<name>[^\W\d_][\w.'’-]{0,24}(?: [\w.'’-]{1,24}){0,3}) ?(?::(?!\S)|：)\s*"
)


def take_timestamps(line: str) -> tuple[str, list[int]]:
    """Returns the line without its timestamps, and their times in milliseconds."""
    line = line.strip()
    if ":" not in line:
        return line, []
    times = [_milliseconds(found[0]) for found in _TIMESTAMP.finditer(line)]
    return (_TIMESTAMP.sub("", line).strip() if times else line), times


def bold_label(line: str) -> re.Match[str] | None:
    """Matches `**Name:**` at the start of the line, with the group `name`."""
    return _BOLD_LABEL.match(line)


def plain_label(line: str) -> re.Match[str] | None:
    """Matches `Name:` at the start of the line. It may be just a word before a colon."""
    found = _PLAIN_LABEL.match(line)
    if found is None:
        return None
    words = found["name"].split()
    return None if words[0][0].islower() or words[-1][0].islower() else found


def _milliseconds(timestamp: str) -> int:
    clock, fraction = re.findall(r"(\d+(?::\d\d)+)(?:[.,](\d+))?", timestamp)[0]
    seconds = sum(int(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))
    return int(seconds * 1000 + int(fraction.ljust(3, "0")))
