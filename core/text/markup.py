"""Swaps a text's markup for placeholders and back, so that the model sees only words."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum

from diglot.core.base.value import Value

LINE_BREAK = "<br>"
PLACEHOLDER = re.compile(r"</?g\d+>|<x\d+/>")
RUBY = "ruby"
"""The key of a reading over Japanese or Chinese words, and of its tags. No translation keeps it."""

# Models get case, spacing and the final slash wrong while still meaning the right placeholder.
_AS_ANSWERED = re.compile(r"<\s*+(/?)\s*+([gx]\d+|br)\s*+/?\s*+>", re.IGNORECASE)
# In a novel, <Status> is a word. It is a tag only in small letters, closed, or joined to a name.
_LOOKALIKE = re.compile(
    r"<[a-z][a-z\d_-]*+\s*+>|(?<=[A-Za-z\d])<[A-Za-z][\w-]*+>|<[A-Z]>"
    rf"|</[A-Za-z][\w-]*+\s*+>|<[A-Za-z][\w-]*+\s*+/>|(?i:{_AS_ANSWERED.pattern})"
)
_DIRECTION = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_RUBY = re.compile(r"</?(?:ruby|rb)\b[^<>]*+>|<(r[tp])\b[^<>]*+>[^<>]*+(?:</\1>)?", re.IGNORECASE)


class Role(StrEnum):
    OPEN = "open"
    CLOSE = "close"
    ATOM = "atom"
    STRAY = "stray"
    """Half of a pair, with no partner."""


class Span(Value, frozen=True):
    """A stretch of a text that is markup, code or an address, and not words."""

    start: int
    end: int
    role: Role
    key: str
    """The same for spans that mean the same, however they are spelled. A pair shares one."""
    emphasis: bool = False
    """Mere styling, which a person may leave out."""
    shown: str = ""
    """What a reader sees of inline code, or of words that stay as they are."""
    optional: bool = False
    """It changes nothing that a reader sees, so any translation may leave it out."""
    per_form: bool = False
    """It stands in a plural choice, so a translation has it as often as its language has forms."""


class Piece(Value, frozen=True):
    """Words from an answer (`span` is None), or the source's markup for a placeholder."""

    text: str
    span: Span | None = None


class Syntax:
    """A format's inline markup. This base class is plain text, which has none."""

    def spans(self, text: str) -> Sequence[Span]:
        """Returns the markup in order, never overlapping, with OPEN and CLOSE properly nested."""
        return ()

    def compose(self, pieces: Sequence[Piece]) -> str:
        """Joins the pieces so that the words stay words and the markup still works."""
        return "".join(piece.text for piece in pieces)


class Masked(Value, frozen=True):
    text: str
    """One line, with placeholders."""
    markup: dict[str, Piece]
    """What each placeholder stands for."""


def protected_spans(text: str, syntax: Syntax) -> list[Span]:
    """Returns the format's spans, and any words that the wire would mistake for a placeholder."""
    spans = list(syntax.spans(text))
    if "<" not in text:
        return spans
    spans = _with_ruby(text, spans)
    lookalikes = [
        Span(*found.span(), Role.ATOM, found[0])
        for start, end in _gaps(text, spans)
        for found in _LOOKALIKE.finditer(text, start, end)
    ]
    return sorted(spans + lookalikes, key=lambda span: span.start)


def words_of(text: str, syntax: Syntax) -> str:
    """Returns the text with each character of markup turned to a space, so that offsets hold."""
    parts, at = [], 0
    for span in protected_spans(text, syntax):
        parts += [text[at : span.start], " " * (span.end - span.start)]
        at = span.end
    return "".join(parts) + text[at:]


def pieces_of(text: str, syntax: Syntax) -> list[Piece]:
    """Splits the text into words and markup, none of them empty."""
    pieces, at = [], 0
    for span in protected_spans(text, syntax):
        pieces += [Piece(text[at : span.start]), Piece(text[span.start : span.end], span)]
        at = span.end
    return [piece for piece in [*pieces, Piece(text[at:])] if piece.text]


def mask(text: str, syntax: Syntax) -> Masked:
    markup: dict[str, Piece] = {}
    parts: list[str] = []
    unclosed: list[int] = []
    at = count = 0
    for span in protected_spans(text, syntax):
        if span.key == RUBY:
            parts.append(text[at : span.start])
            at = span.end
            continue
        if span.role is Role.CLOSE:
            placeholder = f"</g{unclosed.pop()}>"
        elif span.role is Role.OPEN:
            unclosed.append(count := count + 1)
            placeholder = f"<g{count}>"
        else:
            placeholder = f"<x{(count := count + 1)}/>"
        markup[placeholder] = Piece(text[span.start : span.end], span)
        parts += [text[at : span.start], placeholder]
        at = span.end
    words = _DIRECTION.sub("", "".join(parts) + text[at:])
    return Masked(words.replace("\n", LINE_BREAK), markup)


def unmask(answer: str, source: Masked, syntax: Syntax) -> str:
    """Puts the markup back. An unknown placeholder stays as it is, for the check to find."""
    pieces: list[Piece] = []
    words, at = "", 0
    for found in _AS_ANSWERED.finditer(answer):
        words += answer[at : found.start()]
        at = found.end()
        slash, name = found[1], found[2].lower()
        if name == "br":
            words = words.rstrip(" ") + "\n"
            while answer.startswith(" ", at):
                at += 1
        elif slash and name.startswith("x") and f"<{name}/>" in source.markup:
            continue  # `<x1></x1>` for `<x1/>`
        else:
            placeholder = f"<{name}/>" if name.startswith("x") else f"<{slash}{name}>"
            unknown = Piece(placeholder, Span(0, 0, Role.STRAY, placeholder))
            pieces += [Piece(words), source.markup.get(placeholder, unknown)]
            words = ""
    pieces.append(Piece(words + answer[at:]))
    return syntax.compose(_with_spaced_links([piece for piece in pieces if piece.text], source))


def remask(translation: str, source: Masked, syntax: Syntax) -> str:
    """Returns a translation with its source's placeholders, in whatever order it has them."""
    unused = dict(source.markup)
    parts, at = [], 0
    for span in protected_spans(translation, syntax):
        placeholder = next(
            (
                name
                for name, piece in unused.items()
                if piece.span and (piece.span.role, piece.span.key) == (span.role, span.key)
            ),
            "",
        )
        unused.pop(placeholder, None)
        if span.per_form and not placeholder:  # It belongs to a plural form that the source lacks.
            placeholder = translation[span.start : span.end]
        parts += [translation[at : span.start], placeholder]
        at = span.end
    return "".join(parts) + translation[at:]


def _with_spaced_links(pieces: list[Piece], source: Masked) -> list[Piece]:
    """Puts back the spaces that `click<g1>here</g1>to go on` lost.

    An ending after a link, as in `<g1>API</g1>s`, stays where the model had spaces to copy.
    Emphasis may cover part of a compound, so it gets them only if both are lost.
    """
    seen = [_stand_in(piece) for piece in pieces]
    edges = {piece.span: name for name, piece in source.markup.items()}
    spaced: list[Piece] = []
    mended: set[str] = set()
    for at, piece in enumerate(pieces):
        spaced.append(piece)
        span = piece.span
        if not span or span.role not in (Role.OPEN, Role.CLOSE):
            continue
        if span.emphasis and span.key not in mended and not _runs_on_at_its_end(pieces, seen, at):
            continue
        left, _, right = source.text.partition(edges[span])
        left, right = PLACEHOLDER.sub("", left)[-1:], PLACEHOLDER.sub("", right)[:1]
        before, after = "".join(seen[:at])[-1:], "".join(seen[at + 1 :])[:1]
        if not _would_merge(before, after) or _would_merge(left, right):
            continue
        if span.role is Role.OPEN:
            spaced.insert(-1, Piece(" "))
            mended.add(span.key)
        elif span.key in mended or right.isalpha():
            spaced.append(Piece(" "))
    return spaced


def _runs_on_at_its_end(pieces: Sequence[Piece], seen: Sequence[str], at: int) -> bool:
    """Tells whether the piece opens a pair around plain words, the last of which meets the next."""
    closing = pieces[at + 2].span if at + 3 < len(pieces) else None
    is_pair = closing is not None and closing.role is Role.CLOSE
    return is_pair and _would_merge(seen[at + 1][-1:], seen[at + 3][:1])


def _stand_in(piece: Piece) -> str:
    if not piece.span:
        return piece.text
    return piece.span.shown or ("" if piece.span.role in (Role.OPEN, Role.CLOSE) else " ")


def _would_merge(left: str, right: str) -> bool:
    """Scripts with capitals put spaces between words. Arabic and Korean join particles on."""
    return all(letter.lower() != letter.upper() for letter in (left, right))


def _with_ruby(text: str, spans: list[Span]) -> list[Span]:
    """Adds ruby to the spans, where the format takes its tags for markup."""
    starts = {span.start for span in spans}
    ruby = [found.span() for found in _RUBY.finditer(text) if found.start() in starts]
    covered = {at for span in ruby for at in range(*span)}
    if any(span.start in covered and span.end - 1 not in covered for span in spans):
        return spans
    kept = [span for span in spans if span.start not in covered]
    return sorted(kept + [Span(*span, Role.ATOM, RUBY) for span in ruby], key=lambda s: s.start)


def _gaps(text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int]]:
    starts = [0, *(span.end for span in spans)]
    return zip(starts, [*(span.start for span in spans), len(text)], strict=True)
