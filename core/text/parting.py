"""The parts of a cue that is split in time. A blank line stands between them in its text."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from unicodedata import category

from diglot.core.text.markup import Role, Span, Syntax

BETWEEN_PARTS = "\n\n"

_BLANK_LINES = re.compile(r"\n\s*\n")
# What it costs to cut at such a place, as a share of the text's length.
_AT_A_LINE_END, _AT_A_MARK, _AT_A_SPACE, _ANYWHERE = 0.0, 0.25, 0.5, 1.5


def parts_of(text: str) -> list[str]:
    return [part.strip() for part in _BLANK_LINES.split(text) if part.strip()]


def divided(text: str, durations: Sequence[int], syntax: Syntax) -> list[str]:
    """Returns a part for each duration, with its own pairs of tags.

    Where its blank lines do not say how, as in a model's new answer, it is cut at its best pauses.
    A text too short for that shows throughout.
    """
    parts = parts_of(text)
    if len(parts) == len(durations):
        text = BETWEEN_PARTS.join(parts)
        cuts = [found.start() for found in _BLANK_LINES.finditer(text)]
    else:
        text = "\n".join(parts)
        cuts = list(_best_cuts(text, durations, syntax))
    if len(cuts) + 1 < len(durations):
        return [text] * len(durations)
    spans = syntax.spans(text) if cuts else ()
    return [_balanced(text, *bounds, spans) for bounds in pairwise([0, *cuts, len(text)])]


def _best_cuts(text: str, durations: Sequence[int], syntax: Syntax) -> Iterator[int]:
    if len(durations) == 1:
        return
    hidden = {at for span in syntax.spans(text) for at in range(span.start, span.end)}
    seen = [at for at, char in enumerate(text) if at not in hidden and not char.isspace()]
    costs = {}
    for left, right in pairwise(seen):
        cost = _cost(text[left], text[left + 1 : right], text[right])
        if cost is not None:
            spaces = (at for at in range(left, right) if at not in hidden and text[at].isspace())
            costs[next(spaces, right)] = cost
    places = list(costs)
    for n, elapsed in enumerate(accumulate(durations[:-1]), 2):
        share = elapsed / sum(durations)
        if not (free := places[: max(0, len(places) - len(durations) + n)]):
            return
        cut = min(free, key=lambda at: costs[at] + abs(at / len(text) - share))
        yield cut
        places = places[places.index(cut) + 1 :]


def _cost(left: str, between: str, right: str) -> float | None:
    """Returns the cost of a cut, or None before a mark that belongs to what precedes it."""
    if "\n" in between:
        return _AT_A_LINE_END
    is_spaced = any(map(str.isspace, between))
    if not (is_spaced or right.isalnum()):
        return None
    if category(left) == "Po" and (is_spaced or not left.isascii()):
        return _AT_A_MARK
    return _AT_A_SPACE if is_spaced else _ANYWHERE


def _balanced(text: str, start: int, end: int, spans: Sequence[Span]) -> str:
    """Returns a stretch of the text. A pair of tags that reaches over an end is closed there."""
    words = text[start:end].strip()
    unclosed: list[Span] = []
    for span in spans:
        if span.role is Role.OPEN:
            unclosed.append(span)
        elif span.role is Role.CLOSE:
            opener = unclosed.pop()
            if opener.start < start <= span.start:
                words = text[opener.start : opener.end] + words
            if opener.start < end <= span.start:
                words += text[span.start : span.end]
    return words
