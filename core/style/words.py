"""A text as its reader sees it, which can be rewritten while its markup stays in place."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from diglot.core.text.markup import Piece, Role, Span, Syntax, pieces_of
from diglot.core.text.scripts import pattern

if TYPE_CHECKING:
    from regex import Match

OBJECT = "\ufffc"
"""Stands for code, an address or a picture."""

STRESS = ("<i>", "<b>", "<u>", r"{\i1}", r"{\b1}", r"{\u1}")
"""The keys of the tags that a cue is right without. A colour may say who speaks."""

_FREE, _FIRST, _LATER = " [-"
"""For each character: whether it is part of a stretch that must stay as it is."""


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class PlacedMarkup(NamedTuple):
    """A span of markup, and the offset in the words at which it stands."""

    at: int
    text: str
    span: Span
    is_object: bool


@dataclass(frozen=True)
class Words:
    text: str
    tags: tuple[PlacedMarkup, ...]
    _guard: str

    @classmethod
    def of(cls, text: str, syntax: Syntax, *, objects: bool = False) -> "Words":
        """Reads a text. With `objects`, markup that stands alone takes up a character."""
        parts, tags, at = [], [], 0
        for piece in pieces_of(text, syntax):
            if piece.span:
                is_object = objects and not _is_pair(piece.span)
                tags.append(PlacedMarkup(at, piece.text, piece.span, is_object))
                parts.append(OBJECT if is_object else "")
            else:
                parts.append(piece.text)
            at += len(parts[-1])
        return cls("".join(parts), tuple(tags), _FREE * at)

    def __str__(self) -> str:
        return "".join(piece.text for piece in self.pieces()) if self.tags else self.text

    def pieces(self) -> Iterator[Piece]:
        at = 0
        for tag in self.tags:
            if at < tag.at:
                yield Piece(self.text[at : tag.at])
            yield Piece(tag.text, tag.span)
            at = tag.at + tag.is_object
        if at < len(self.text):
            yield Piece(self.text[at:])

    def guarding(self, stretches: Iterable[tuple[int, int]]) -> "Words":
        """Returns a copy in which no edit reaches these stretches, but to remove a break."""
        guard = list(self._guard)
        for start, end in stretches:
            if start < end:
                first = _LATER if guard[start] == _LATER else _FIRST
                guard[start:end] = first + _LATER * (end - start - 1)
        return replace(self, _guard="".join(guard))

    def is_guarded(self, start: int, end: int) -> bool:
        if start == end:
            return self._guard[start : start + 1] == _LATER
        return self.text[start:end] != "\n" and not self._guard[start:end].isspace()

    def without_tags(self, unwanted: Callable[[PlacedMarkup], bool]) -> "Words":
        return replace(self, tags=tuple(tag for tag in self.tags if not unwanted(tag)))

    def without_empty_pairs(self) -> "Words":
        """Emphasis goes with the words that it held."""
        kept: list[PlacedMarkup] = []
        for tag in self.tags:
            closes = tag.span.role is Role.CLOSE and tag.span.emphasis
            if closes and kept and (kept[-1].at, kept[-1].span.role) == (tag.at, Role.OPEN):
                kept.pop()
            else:
                kept.append(tag)
        return replace(self, tags=tuple(kept))

    def sub(self, source: str, new: "str | Callable[[Match[str]], str]") -> "Words":
        """Replaces as `re.sub` does, with a plain string or a function."""
        return self.edited(
            Edit(*found.span(), new if isinstance(new, str) else new(found))
            for found in pattern(source).finditer(self.text)
        )

    def edited(self, wanted: Iterable[Edit]) -> "Words":
        """Applies edits that are in order and do not overlap."""
        edits = [
            edit
            for edit in wanted
            if edit.text != self.text[edit.start : edit.end]
            and not self.is_guarded(edit.start, edit.end)
        ]
        if not edits:
            return self
        parts, guard, shifts, at = [], [], [0], 0
        for start, end, text in edits:
            parts += [self.text[at:start], text]
            guard += [self._guard[at:start], _FREE * len(text)]
            shifts.append(shifts[-1] + len(text) - (end - start))
            at = end
        tags, ends, least = [], [edit.end for edit in edits], 0
        for tag in self.tags:
            index = bisect_left(ends, tag.at)
            moved = _moved(tag, edits[index]) if index < len(edits) else tag.at
            tags.append(tag._replace(at=max(least, moved + shifts[index])))
            least = tags[-1].at + tag.is_object
        return Words(
            "".join(parts) + self.text[at:], tuple(tags), "".join(guard) + self._guard[at:]
        )


def is_italics(span: Span) -> bool:
    """Returns whether a subtitle's tag switches italics."""
    return bool(pattern(r"</?i(?:\.[^<>]*)?>|\{\\i[01]\}").fullmatch(span.key))


def _is_pair(span: Span) -> bool:
    return span.role in (Role.OPEN, Role.CLOSE)


def _moved(tag: PlacedMarkup, edit: Edit) -> int:
    """Returns a tag's offset after the first edit that reaches it. A pair gains no space."""
    if tag.at < edit.start:
        return tag.at
    before, after = edit.start, edit.start + len(edit.text)
    if edit.start == edit.end or edit.text.isspace():
        return before if tag.span.role is Role.CLOSE else after
    return before if tag.at == edit.start else after
