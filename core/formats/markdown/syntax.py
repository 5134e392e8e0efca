"""Markdown's inline markup, and how to keep it working among new words.

Whether `**` makes bold depends on its neighbours: `**注意：**这是` does not, `**注意**：这是` does.
So whatever is composed is parsed again, and mended until it means what its pieces meant.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise

from diglot.core.formats.markdown.spans import References, find_spans
from diglot.core.text.markup import Piece, Role, Span, Syntax, pieces_of

_SIGN = re.compile(r"\\[!-/:-@\[-`{-~]|([\\`*\[\]<$~{]|(?<![^\W_])_|_(?![^\W_])|!$|:(?=[a-z]))")
# Renderers differ over what is a link, a tag or a template, so nothing like one is left as it is.
_MAY_COME_ALIVE = re.compile(r"(?<!\\)(?:\]\(|<[A-Za-z/!?]|\{[{%])")
_HANGUL = re.compile("[가-힣]")
_PAUSES = "：，。！？；、…:,.!?"
_DELIMITERS = ("*", "_", "~")


class MarkdownSyntax(Syntax):
    def __init__(self, references: References | None = None, *, mdx: bool = False) -> None:
        self._references = references or {}
        self._mdx = mdx

    def spans(self, text: str) -> Sequence[Span]:
        return find_spans(text, self._references, mdx=self._mdx)

    def compose(self, pieces: Sequence[Piece]) -> str:
        pieces = list(_with_labels(pieces))
        if any(not piece.span and _MAY_COME_ALIVE.search(piece.text) for piece in pieces):
            pieces = _escaped(pieces)
        mendings: list[list[Callable[[Sequence[Piece]], list[Piece]]]] = [
            [],
            [_flanked],
            [_escaped, _flanked],
            [_escaped, _as_html],
            [_escaped, _flanked, _set_apart],
            [_escaped, _as_html, _set_apart],
        ]
        for steps in mendings:
            mended = pieces
            for step in steps:
                mended = step(mended)
            if _meaning(pieces_of(_joined(mended), self)) == _meaning(mended):
                return _joined(mended)
        # A placeholder is lost or misplaced, or an address is added, which the check will say.
        return _joined(_escaped(pieces))


def escape(words: str) -> str:
    """Escapes all that could be markup. What is already escaped stays so."""
    return _SIGN.sub(lambda sign: f"\\{sign[1]}" if sign[1] else sign[0], words)


def _joined(pieces: Sequence[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def _meaning(pieces: Sequence[Piece]) -> tuple[str, Counter[tuple[str, bool]]]:
    words = "".join(piece.text for piece in pieces if not piece.span)
    spans = (piece.span for piece in pieces if piece.span)
    return words, Counter((span.key, span.role is Role.OPEN) for span in spans)


def _with_labels(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Gives a `[text]` link its old text as a label, since that is how it finds its address."""
    opened: dict[str, int] = {}
    for index, piece in enumerate(pieces):
        if (span := piece.span) and span.role is Role.OPEN:
            opened[span.key] = index
        elif span and piece.text in ("]", "][]") and span.key in opened:
            label, text = span.key.lstrip("!"), _joined(pieces[opened[span.key] + 1 : index])
            is_own_label = label.casefold() == f"[{' '.join(text.split())}]".casefold()
            if label.startswith("[") and not is_own_label:
                piece = Piece(f"]{label}", span)
        yield piece


def _escaped(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece if piece.span else Piece(escape(piece.text)) for piece in pieces]


def _is_delimiter(piece: Piece) -> bool:
    return bool(piece.span and piece.span.emphasis and piece.text.startswith(_DELIMITERS))


def _as_html(pieces: Sequence[Piece]) -> list[Piece]:
    return [
        Piece(f"<{'/' if piece.span.role is Role.CLOSE else ''}{piece.span.key}>", piece.span)
        if piece.span and _is_delimiter(piece)
        else piece
        for piece in pieces
    ]


def _flanked(pieces: Sequence[Piece]) -> list[Piece]:
    """Gives each run of delimiters neighbours that let it open or close."""
    runs = [[Piece("")]]
    for is_delimiter, group in groupby(pieces, _is_delimiter):
        if is_delimiter:
            runs += [
                [Piece(piece.text.replace("_", "*"), piece.span) for piece in group],
                [Piece("")],
            ]
        else:
            runs[-1] = list(group)
    for before, run, after in zip(runs[::2], runs[1::2], runs[2::2], strict=False):
        roles = {piece.span.role for piece in run if piece.span}
        if roles == {Role.OPEN}:
            _open_between(before, after)
        elif roles == {Role.CLOSE}:
            _close_between(before, after)
    return [piece for run in runs for piece in run if piece.text]


def _open_between(before: list[Piece], after: list[Piece]) -> None:
    if not after[0].span and after[0].text[:1].isspace():
        after[0] = Piece(after[0].text.lstrip())
        before.append(Piece(" " if _joined(before)[-1:].strip() else ""))
    if _joined(before)[-1:].isalnum() and not _joined(after)[:1].isalnum():
        before.append(Piece(" "))


def _close_between(before: list[Piece], after: list[Piece]) -> None:
    if not before[-1].span:
        words = before[-1].text
        kept = words.rstrip()
        if kept == words and _joined(after)[:1].isalnum():
            kept = words.rstrip(_PAUSES).removesuffix("\\") or words
        before[-1] = Piece(kept)
        after.insert(0, Piece(words[len(kept) :]))
    # A Korean particle belongs to its word, so there the emphasis becomes HTML instead.
    following = _joined(after)[:1]
    if following.isalnum() and not _HANGUL.match(following) and not _joined(before)[-1:].isalnum():
        after.insert(0, Piece(" "))


def _set_apart(pieces: Sequence[Piece]) -> list[Piece]:
    """Puts a space beside each address, formula or code span, which may run into its neighbour."""

    def runs_on(piece: Piece) -> bool:
        return bool(piece.span and (piece.span.role is Role.ATOM or piece.text == "]"))

    def takes_space(piece: Piece, edge: str) -> bool:
        return bool(edge.strip()) and not _is_delimiter(piece)

    spaced = list(pieces[:1])
    for left, right in pairwise(pieces):
        touching = takes_space(left, left.text[-1:]) and takes_space(right, right.text[:1])
        spaced += [Piece(" "), right] if touching and (runs_on(left) or runs_on(right)) else [right]
    return spaced
