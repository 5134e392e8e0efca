"""The code, formulas and images of a Markdown file, each by the segment before it."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter
from textwrap import dedent

from diglot.core.domain.document import Aside, Segment
from diglot.core.formats.markdown.blocks import VERBATIM
from diglot.core.formats.markdown.body import Body
from diglot.core.text.sentences import has_words, is_figure


def asides_of(body: Body, segments: Sequence[Segment]) -> list[Aside]:
    """Returns what stands between the segments. A row is given whole if a cell is no segment."""
    lines, first = body.text.split("\n"), body.outline.first_line
    numbers: set[int] = set()
    for slot in body.outline.slots():
        if slot.content[:1].isalpha() and not slot.content.startswith("http"):
            continue
        spans = body.syntax.spans(slot.content)
        if not (has_words(slot.content, spans) or is_figure(slot.content, spans)):
            numbers.update(range(slot.line, slot.line + slot.content.count("\n") + 1))
    for token in body.outline.tokens:
        if token.type in VERBATIM and token.map:
            numbers.update(range(first + token.map[0], first + token.map[1]))
        elif token.type == "html_block" and token.map:
            inside = range(first + token.map[0], first + token.map[1])
            numbers.update(number for number in inside if "<img" in lines[number - 1])
    numbers -= {
        number
        for stretch in body.outline.hidden
        if not stretch.is_shown
        for number in range(
            body.outline.line_at(stretch.start), body.outline.line_at(stretch.end) + 1
        )
    }
    following: dict[int, list[str]] = {}
    for number in sorted(numbers):
        after = bisect_right(segments, number, key=attrgetter("line"))
        following.setdefault(after, []).append(lines[number - 1].rstrip())
    return [Aside(after, dedent("\n".join(own)).strip("\n")) for after, own in following.items()]
