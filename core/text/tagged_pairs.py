"""A source and its translation with placeholders for their markup, so that any format can use them.

A memory's pair may come from Word, from Markdown or from another tool. Only the places of its tags
carry over to a new text, and the tags themselves are that text's own.
"""

import re
from collections.abc import Iterator

from diglot.core.base.value import Value
from diglot.core.text.markup import (
    LINE_BREAK,
    PLACEHOLDER,
    Masked,
    Piece,
    Role,
    Syntax,
    mask,
    remask,
    unmask,
)

_AT_PLACEHOLDERS = re.compile(f"({PLACEHOLDER.pattern})")


class TaggedPair(Value, frozen=True):
    source: str
    translation: str
    codes: dict[str, str] = {}
    """The markup that each placeholder stood for, where that is known."""


def tagged_pair(source: str, translation: str, syntax: Syntax) -> TaggedPair | None:
    """Returns the pair with placeholders, or None if its source has no markup."""
    masked = mask(source, syntax)
    if not masked.markup:
        return None
    codes = {name: piece.text for name, piece in masked.markup.items()}
    tagged = masked.text.replace(LINE_BREAK, "\n")
    return TaggedPair(tagged, remask(translation, masked, syntax), codes)


def tokens_of(tagged: str) -> list[str]:
    """Cuts a text into its placeholders and the words between them."""
    return [token for token in _AT_PLACEHOLDERS.split(tagged) if token]


def without_tags(tagged: str) -> str:
    return PLACEHOLDER.sub("", tagged).replace(LINE_BREAK, "\n")


def as_read(masked: Masked) -> str:
    """Returns the text as a reader sees it: with code, addresses and variables, but no tags."""
    return without_tags(PLACEHOLDER.sub(lambda found: _seen(masked.markup[found[0]]), masked.text))


def fitted(pair: TaggedPair, masked: Masked, syntax: Syntax) -> str | None:
    """Returns the pair's translation with the markup of the masked text.

    It is None if the two sources differ in their words, or if some tag has no certain place.
    """
    words, tags = _words_and_tags(pair.source)
    translation, names, unplaced, at = pair.translation, dict[str, str](), dict[str, int](), 0
    for token in tokens_of(masked.text.replace(LINE_BREAK, "\n")):
        piece = masked.markup.get(token)
        text = _seen(piece) if piece else token
        if (not piece or text) and words.startswith(_squeezed(text), at):
            at += len(_squeezed(text))
            if piece:  # The pair has it as words, in the translation too.
                found = _as_a_word(text).search(translation)
                if not found:
                    return None
                names[stand_in := f"<x0{len(names)}/>"] = token
                translation = translation[: found.start()] + stand_in + translation[found.end() :]
        elif not piece:
            return None
        elif name := next(_candidates(tags, at, token), None):
            names[name] = token
            del tags[name]
        else:
            unplaced[token] = at
    if at != len(words) or not _can_be_left_out(tags, len(words)):
        return None
    if (edges := _edges(unplaced, words)) is None:
        return None
    renamed = PLACEHOLDER.sub(lambda found: names.get(found[0], ""), translation)
    return unmask(edges[0] + renamed.strip() + edges[1], masked, syntax)


def _seen(piece: Piece) -> str:
    if not piece.span or piece.span.role is not Role.ATOM:
        return ""
    return piece.span.shown or ("" if piece.text.startswith(("<", "{\\")) else piece.text)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _as_a_word(text: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z\d</]){re.escape(text)}(?![A-Za-z\d])")


def _words_and_tags(tagged: str) -> tuple[str, dict[str, int]]:
    """Returns the words with no spaces, and each placeholder's offset in them."""
    words, tags = "", {}
    for token in tokens_of(tagged):
        if PLACEHOLDER.fullmatch(token):
            tags[token] = len(words)
        else:
            words += _squeezed(token)
    return words, tags


def _candidates(tags: dict[str, int], at: int, wanted: str) -> Iterator[str]:
    """Yields the placeholders at that offset. XLIFF may have a pair's halves as two lone tags."""
    here = [name for name, offset in tags.items() if offset == at]
    yield from (name for name in here if name[:2] == wanted[:2])
    yield from (name for name in here if "x" in name + wanted)


def _can_be_left_out(tags: dict[str, int], end: int) -> bool:
    """Tells whether the tags can go. Formatting can, but a lone tag in a sentence may be a word."""
    return all(
        offset in (0, end) if name.startswith("<x") else _partner(name) in tags
        for name, offset in tags.items()
    )


def _edges(unplaced: dict[str, int], words: str) -> tuple[str, str] | None:
    """Returns the tags that go before and after a translation, if no other is left to place.

    Those are pairs around the whole text, and lone tags after its last stop, as a footnote's is.
    """
    before = after = ""
    for name, offset in unplaced.items():
        if name.startswith("<g") and offset == 0 and _partner(name) in unplaced:
            before += name
        elif offset < len(words) or name.startswith("<g"):
            return None
        elif _partner(name) in unplaced if name.startswith("</") else words[-1:] in ".?!。？！":
            after += name
        else:
            return None
    return before, after


def _partner(name: str) -> str:
    return name.replace("</", "<") if name.startswith("</") else name.replace("<", "</")
