"""Refuses prose that is far too long before it is parsed, which would take minutes."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from diglot.core.base.errors import DiglotError
from diglot.core.base.limits import MAX_LINES, MAX_SEGMENTS, refuse_past_segments
from diglot.core.base.messages import _
from diglot.core.text.sentences import sentence_stops

# Each begins at a line break, which the search can skip to.
_OPENING = re.compile(
    r"""\n(?:
        [ \t]*+(?P<fence>`{3,}+(?![^`\n]*+`)|~{3,}+)
        |[ \t>]*+(?:(?:[-*+:]|\d{1,9}[.)]|\#{1,6}|!!!)[ \t]|\[\^|\*\*[^*\n]{1,40}[:：])
        |[ \t>]*+(?=\n[ \t>]*+[^\s\-*+:\d\#`~])
        |(?:={3,}+|-{3,}+)(?=\n[^\W\d_])
    )""",
    re.VERBOSE,
)
_CELL = re.compile(r"\|[ *_]*+[^\W\d_]|<(?:p|li|t[dh]|div|h\d|d[dt])\b")


def refuse_many_lines(text: str) -> None:
    if text.count("\n") > MAX_LINES:
        raise DiglotError(
            _("more than the limit of {limit} lines. Split the file.", limit=f"{MAX_LINES:,}")
        )


def refuse_many_blocks(markdown: str) -> None:
    """Refuses Markdown by a rough count of paragraphs, items, headings and cells outside code."""
    if len(markdown) > 2 * MAX_SEGMENTS:
        refuse_many_lines(markdown)
        _refuse_many(_blocks(markdown))


def refuse_many_sentences(transcript: str) -> None:
    if len(transcript) > 2 * MAX_SEGMENTS:
        _refuse_many(sentence_stops(transcript))


def _refuse_many(things: Iterable[object]) -> None:
    refuse_past_segments(sum(1 for thing in islice(things, MAX_SEGMENTS + 1)))


def _blocks(text: str) -> Iterator[re.Match[str]]:
    text, fence, at = f"\n{text}", "", 0
    for opening in _OPENING.finditer(text):
        if not fence:
            yield from _CELL.finditer(text, at, opening.start())
            if not (fence := opening["fence"]):
                yield opening
        elif (opening["fence"] or "").startswith(fence):
            fence = ""
        at = opening.end()
    if not fence:
        yield from _CELL.finditer(text, at)
