"""Turns a paragraph into words and tags for translating, and a translation into text to set."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from diglot.core.formats.pdf.model import Colour, FontStyle, Paragraph, Run, RunKind
from diglot.core.formats.pdf.reading.hyphens import KnownWords
from diglot.core.formats.trees.tags import End, Tag, Token, Trait, atom, joined, opening, showing
from diglot.core.text.sentences import gap_between

_PAGE_NUMBER = atom("page")
_LEAST_COLOUR_DIFFERENCE = 40


class Emphasis(NamedTuple):
    """Some words differ in these ways from the plain text of their paragraph."""

    link: tuple[int, int] | None = None
    """A link is known by its page, and its position among that page's annotations."""
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    colour: Colour | None = None

    def within(self, outer: "Emphasis") -> "Emphasis":
        return Emphasis(*(own or other for own, other in zip(self, outer, strict=True)))  # type: ignore[arg-type]


_PLAIN = Emphasis()
_TAG_NAMES = Emphasis._fields, ("a", "b", "i", "u", "s", "span")
_NAME_BY_FIELD = dict(zip(*_TAG_NAMES, strict=True))


class PdfPiece(NamedTuple):
    """A piece of a translation is words, or else a run of the source that is drawn again."""

    content: str | Run
    emphasis: Emphasis = _PLAIN


def tokens_of(paragraph: Paragraph, vocabulary: KnownWords, varying: Sequence[int]) -> list[Token]:
    """Gives a paragraph's words and tags. The numbers at the `varying` positions become tags."""
    colour = paragraph.lines[0].style.colour
    parts: list[tuple[str | Tag, Emphasis | None]] = []
    for purpose, group in groupby(
        _joined_runs(paragraph, vocabulary), lambda each: each[0].purpose
    ):
        pieces = list(group)
        if purpose is RunKind.WORDS:
            for run, space, text in pieces:
                parts += [(space, None), (text, _emphasis(run, colour))]
        else:
            parts += [(pieces[0][1], None), (_redrawn(purpose, pieces), None)]
    return joined(_with_page_numbers(_tagged(parts), varying))


def invent(written: str) -> Tag | None:
    """Makes the tag for emphasis that a translation has, and its source lacks."""
    added = {
        "<b>": Emphasis(bold=True),
        "<i>": Emphasis(italic=True),
        "<u>": Emphasis(underlined=True),
    }
    return Tag(written, added[written], Trait.STYLE, paired=True) if written in added else None


def pieces_of(tokens: Iterable[Token]) -> list[PdfPiece]:
    pieces, open_ = [], [_PLAIN]
    for token in tokens:
        if isinstance(token, End):
            open_.pop()
        elif isinstance(token, str):
            pieces.append(PdfPiece(token, open_[-1]))
        elif token.paired:
            open_.append(token.node.within(open_[-1]))
        else:
            pieces += [PdfPiece(content, open_[-1]) for content in token.node]
    return [piece for piece in pieces if piece.content]


def _joined_runs(paragraph: Paragraph, vocabulary: KnownWords) -> list[tuple[Run, str, str]]:
    """Gives each run with the space before it and its text, as they read when lines are joined."""
    result: list[tuple[Run, str, str]] = []
    for line in paragraph.lines:
        for run in line.runs:
            space = " " if run.spaced else ""
            if result and run is line.runs[0]:
                last, before, end = result[-1]
                is_hyphenated = bool(re.search(r"\S[-‐–—/_]$", end[-2:]))
                space = "" if is_hyphenated else gap_between(end, run.text)
                if last.purpose is RunKind.WORDS and vocabulary.is_soft_hyphen(end, run.text):
                    result[-1] = last, before, end[:-1]
            result.append((run, space, run.text))
    return result


def _emphasis(run: Run, plain: Colour) -> Emphasis:
    style: FontStyle = run.style
    difference = max(abs(a - b) for a, b in zip(style.colour, plain, strict=True))
    return Emphasis(
        None if style.link is None else (run.page, style.link),
        style.bold,
        style.italic,
        style.underlined,
        style.struck,
        style.colour if difference >= _LEAST_COLOUR_DIFFERENCE else None,
    )


def _redrawn(purpose: RunKind, pieces: Sequence[tuple[Run, str, str]]) -> Tag:
    """Makes one tag of a formula, a piece of code or a note mark, on however many lines."""
    contents = [content for run, space, _text in pieces for content in (space, run)][1:]
    shown = "".join(space + text for _run, space, text in pieces)
    return Tag(showing(purpose.value, shown), contents)


def _tagged(parts: Sequence[tuple[str | Tag, Emphasis | None]]) -> Iterator[Token]:
    """Puts tags around the words. A space or a formula is inside if the words on both sides are."""
    tag, current = None, _PLAIN
    waiting: list[Token] = []
    for content, emphasis in parts:
        if emphasis is None:
            waiting.append(content)
            continue
        is_new = emphasis != current
        if is_new and tag:
            yield End(tag)
        yield from waiting
        if is_new:
            current, tag = emphasis, _tag_for(emphasis)
            yield from [tag] if tag else []
        yield content
        waiting = []
    yield from [End(tag), *waiting] if tag else waiting


def _tag_for(emphasis: Emphasis) -> Tag | None:
    fields = [field for field, value in emphasis._asdict().items() if value]
    if not fields:
        return None
    traits = Trait.LINK if emphasis.link else Trait.STYLE
    written = opening(_NAME_BY_FIELD[fields[0]])
    looks = repr(emphasis._replace(link=None)) if len(fields) > 1 or emphasis.colour else ""
    meaning = repr(emphasis.link)
    return Tag(written, emphasis, traits, paired=True, detail=looks, meaning=meaning)


def _with_page_numbers(tokens: Iterable[Token], varying: Sequence[int]) -> Iterator[Token]:
    position = 0
    for token in tokens:
        if not (varying and isinstance(token, str)):
            yield token
            continue
        for part in re.split(r"(\d+)", token):
            yield Tag(_PAGE_NUMBER, [part]) if part.isdigit() and position in varying else part
            position += part.isdigit()
