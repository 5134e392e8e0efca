"""A chunk as a text file, for editing in $EDITOR and reading back by ID."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.domain.document import Segment

# Not a bare `#`, which a translation may well start with.
_COMMENT = "#|"
_MARKER = re.compile(r"\s*@@\s*(\d{1,9})\s*")
_NEEDS_ESCAPE = re.compile(r"\\*\s*(?:@@|#\||\Z)")


class ChunkEdits(Value, frozen=True):
    texts: dict[int, str]
    """Only the translations that are certain. One that was emptied is an empty string."""
    problems: list[str]


@dataclass
class _Entry:
    id: int | None
    """None for what stands before the first marker, or under a damaged one."""
    line: int
    body: list[tuple[int, str]] = field(default_factory=list)


def render_chunk(rows: Sequence[tuple[Segment, str]]) -> str:
    header = (
        _("Write each translation under its source, then save and close."),
        _(
            "Leave the @@ lines as they are. Lines that start with {mark} are ignored.",
            mark=_COMMENT,
        ),
    )
    lines = [f"{_COMMENT} {line}" for line in header]
    for segment, text in rows:
        lines += ["", f"@@ {segment.id}"]
        lines += [f"{_COMMENT} {line}" for line in segment.text.splitlines()]
        lines += [_escape(line) for line in text.split("\n")] if text else [""]
    return "\n".join(lines) + "\n"


def parse_chunk(text: str, ids: Collection[int]) -> ChunkEdits:
    preamble, *entries = _entries(text)
    faults = list(_marker_faults(entries, ids))
    faults += [fault for entry in entries for fault in _glued(entry)]
    if stray := _written(preamble):
        faults.append((stray[0][0], None, _("this text is above the first @@ line. Move it.")))
    uncertain = {segment_id for _line, segment_id, _problem in faults}
    texts = {
        entry.id: _text_of(entry)
        for entry in entries
        if entry.id is not None and entry.id not in uncertain
    }
    faults.sort(key=lambda fault: fault[0])
    return ChunkEdits(
        texts,
        [_("line {line}: {problem}", line=line, problem=problem) for line, _id, problem in faults],
    )


_Fault = tuple[int, int | None, str]
"""The line, the ID whose text it puts in doubt, and what is wrong."""


def _entries(text: str) -> list[_Entry]:
    if text.count("\r\n") == text.count("\n"):
        text = text.replace("\r\n", "\n")
    entries = [_Entry(None, 1)]
    for number, line in enumerate(text.removeprefix("\ufeff").split("\n"), 1):
        if line.lstrip().startswith("@@"):
            marker = _MARKER.fullmatch(line)
            entries.append(_Entry(int(marker[1]) if marker else None, number))
        else:
            entries[-1].body.append((number, line))
    return entries


def _marker_faults(entries: list[_Entry], ids: Collection[int]) -> Iterator[_Fault]:
    counts = Counter(entry.id for entry in entries)
    expected = set(ids)
    for entry in entries:
        if entry.id is None:
            yield entry.line, None, _("an @@ line must have only a segment's number.")
        elif entry.id not in expected:
            yield entry.line, entry.id, _("segment {id} is not in this chunk.", id=entry.id)
        elif counts[entry.id] > 1:
            yield entry.line, entry.id, _("@@ {id} occurs more than once. Keep one.", id=entry.id)

    # The text of a lost marker now stands under the marker before it.
    by_id = {entry.id: entry for entry in entries}
    previous = _Entry(None, 1)
    for segment_id in sorted(expected):
        if segment_id in by_id:
            previous = by_id[segment_id]
        else:
            problem = _(
                "@@ {id} is missing below this line. Put it back above its text.", id=segment_id
            )
            yield previous.line, previous.id, problem


def _glued(entry: _Entry) -> Iterator[_Fault]:
    """Yields a fault if a source follows a translation, since a marker is missing between them."""
    if written := _written(entry):
        for number, line in entry.body:
            if number > written[0][0] and _is_comment(line):
                yield number, entry.id, _("this source has no @@ line right above it.")
                return


def _written(entry: _Entry) -> list[tuple[int, str]]:
    return [(number, line) for number, line in entry.body if line.strip() and not _is_comment(line)]


def _text_of(entry: _Entry) -> str:
    if not (written := _written(entry)):
        return ""
    first, last = written[0][0], written[-1][0]
    return "\n".join(_unescape(line) for number, line in entry.body if first <= number <= last)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(_COMMENT)


def _escape(line: str) -> str:
    return f"\\{line}" if _NEEDS_ESCAPE.match(line) else line


def _unescape(line: str) -> str:
    r"""Undoes only what `_escape` could have done, so that a typed `\*` keeps its backslash."""
    return line.removeprefix("\\") if _NEEDS_ESCAPE.match(line) else line
