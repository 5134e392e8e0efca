"""Joins wrapped lines, and cuts running text where that does the least harm."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from unicodedata import east_asian_width

from diglot.core.text.markup import Role, Span, Syntax, pieces_of
from diglot.core.text.tokens import estimate_tokens

MAX_SEGMENT_TOKENS = 1000

_CLOSERS = r"""["'”’»)\]）」』*_]{0,4}"""
_SENTENCE_END = re.compile(
    rf"[.!?…؟।]{_CLOSERS}(?=\s+(\S))|[。！？](?![。！？])(?:[”’）」』]|\*+(?!\w))*"
)
_FINAL_STOP = re.compile(rf"[.!?…؟।。！？]{_CLOSERS}$")
_ABBREVIATION = re.compile(r"\b(?:Mrs?|Ms|Dr|Prof|St|Jr|Sr|vs|cf|Fig|e\.g|i\.e|[A-HJ-Z])\.$")
WIDE_SPACE = "\N{IDEOGRAPHIC SPACE}"
_WIDE_IN_CHINESE = "”’…—"
_LONGEST_FIGURE = 300
"""A longer run of numbers is a listing of data, and stays as it is."""
_CHARACTER_REFERENCE = re.compile(r"&#?\w{1,32};")


def is_unspaced(character: str) -> bool:
    """Tells whether a character's script puts no spaces between words. Korean does put them."""
    return (
        character >= "\u2e80"
        and east_asian_width(character) in "WF"
        and not "\uac00" <= character <= "\ud7af"
        and not "\U0001f000" <= character <= "\U0001ffff"
    )


def gap_between(left: str, right: str) -> str:
    """Returns what stands between two stretches of one paragraph."""
    if not left or not right:
        return ""
    return "" if is_unspaced(left[-1]) and (is_unspaced(right[0]) or right[0] in "“‘") else " "


def gap_between_cues(left: str, right: str) -> str:
    """Returns what joins two lines of subtitles, whose break may stand for a comma or a stop."""
    is_bare = left[-1:].isalnum() and right[:1].isalnum()
    return gap_between(left, right) or (WIDE_SPACE if is_bare else "")


def join_lines(lines: Iterable[str], gap: Callable[[str, str], str] = gap_between) -> str:
    parts = [""]
    for line in filter(None, map(str.strip, lines)):
        parts += [gap(parts[-1], line), line]
    return "".join(parts)


def unwrapped(text: str) -> str:
    """Returns the same for two texts that differ only in where their lines break."""
    return " ".join(join_lines(text.split("\n")).split())


def join_sentences(texts: Iterable[str]) -> str:
    """Joins translations. A full-width stop carries its own space."""
    parts = [""]
    for text in filter(None, map(str.strip, texts)):
        left = parts[-1].rstrip(_WIDE_IN_CHINESE)[-1:]
        is_tight = (is_unspaced(left) and not left.isalnum()) or (
            parts[-1].endswith(tuple(_WIDE_IN_CHINESE))
            and (is_unspaced(left) or is_unspaced(text.lstrip("“‘")[:1]))
        )
        parts += ["" if is_tight else gap_between(parts[-1], text), text]
    return "".join(parts)


def join_paragraph(texts: Sequence[str], gaps: Sequence[str], syntax: Syntax) -> str:
    """Joins the translations of a paragraph's sentences, given the source's gap before each.

    Line breaks and tabs stay. Other gaps are the target's, whatever tags stand beside them.
    """
    parts: list[str] = []
    kept = ""
    for text, gap in zip(texts, gaps, strict=True):
        kept = gap if "\n" in gap or "\t" in gap else kept
        if text:
            parts += [kept or _gap_past_tags(parts[-1], text, syntax), text] if parts else [text]
            kept = ""
    return "".join(parts)


def _gap_past_tags(left: str, right: str, syntax: Syntax) -> str:
    sides = [pieces_of(text, syntax) for text in (left, right)]
    before, after = ("".join(p.text for p in side if not p.span) for side in sides)
    if before[-1:].isspace() and sides[0][-1].span and sides[0][-1].span.role is Role.CLOSE:
        return ""
    end, start = before.strip()[-8:], after.strip()[:8]
    if not (end and start) or join_sentences((end, start)) != end + start:
        return " "
    # In Markdown, `**注意。**` is bold only before a space.
    apart = [piece.text for side in sides for piece in side if piece.span]
    together = [piece.text for piece in pieces_of(left + right, syntax) if piece.span]
    return "" if together == apart else " "


def has_words(text: str, spans: Sequence[Span] = ()) -> bool:
    """Tells whether any letter stands outside the markup."""
    if text[:1].isalpha() and not spans:
        return True
    return any(any(map(str.isalpha, part)) for part in _between(text, spans))


def is_figure(text: str, spans: Sequence[Span] = ()) -> bool:
    """Tells whether digits stand outside the markup, and no letters."""
    if len(text) > _LONGEST_FIGURE or has_words(text, spans):
        return False
    return any(any(map(str.isdecimal, part)) for part in _between(text, spans))


def _between(text: str, spans: Sequence[Span]) -> Iterator[str]:
    starts, ends = [0, *(span.end for span in spans)], [*(span.start for span in spans), len(text)]
    for start, end in zip(starts, ends, strict=True):
        yield _CHARACTER_REFERENCE.sub("", text[start:end])


def ends_sentence(text: str) -> bool:
    return bool(_FINAL_STOP.search(text[-8:]))


def sentence_ends(text: str) -> list[int]:
    """Returns every likely end, inside quotations too, as the offline model needs them.

    Stored transcripts and very long paragraphs were cut here as well, so these ends must not move.
    Prose is cut by `segmenting`.
    """
    return list(sentence_stops(text))


def sentence_stops(text: str) -> Iterator[int]:
    return (
        found.end()
        for found in _SENTENCE_END.finditer(text)
        if not (found[1] or "").islower()
        and not _ABBREVIATION.search(text, max(0, found.start() - 5), found.end())
    )


def outside_markup(spans: Sequence[Span]) -> Callable[[int], bool]:
    """Returns a test of whether a cut at an offset leaves every span, and every pair, whole."""
    starts: list[int] = []
    ends: list[int] = []
    depth = 0
    for span in spans:
        if depth == 0:
            starts.append(span.start)
        depth += (span.role is Role.OPEN) - (span.role is Role.CLOSE)
        if depth == 0:
            ends.append(span.end)

    def is_outside(offset: int) -> bool:
        index = bisect_right(ends, offset)
        return index == len(starts) or offset <= starts[index]

    return is_outside


def split_long(text: str, spans: Sequence[Span], limit: int = MAX_SEGMENT_TOKENS) -> list[str]:
    """Returns parts of about `limit` tokens at most, which add up to the text.

    Cuts fall at line breaks, else sentence ends, else spaces, else between characters.
    """
    if estimate_tokens(text) <= limit:
        return [text]
    is_outside = outside_markup(spans)
    finders: list[Callable[[str], Iterable[int]]] = [
        lambda part: (found.start() for found in re.finditer("\n", part)),
        sentence_ends,
        lambda part: (found.start() for found in re.finditer(" +", part)),
        lambda part: range(50, len(part), 50),
    ]

    def split(start: int, end: int, fineness: int) -> list[str]:
        part = text[start:end]
        tokens = estimate_tokens(part)
        if tokens <= limit or fineness == len(finders):
            return [part]
        room = len(part) * limit // tokens
        cuts = [start + at for at in finders[fineness](part) if is_outside(start + at)]
        parts: list[str] = []
        for cut, following in zip(cuts, [*cuts[1:], end], strict=False):
            if cut > start and following - start > room:
                parts += split(start, cut, fineness + 1)
                start = cut
        return parts + split(start, end, fineness + 1)

    return split(0, len(text), 0)
