"""Gives right-to-left lines their direction, since players take every line as left to right."""

import re

from diglot.core.text.markup import Role, Syntax, pieces_of, words_of
from diglot.core.text.scripts import pattern

EMBED = "\N{RIGHT-TO-LEFT EMBEDDING}"
_POP = "\N{POP DIRECTIONAL FORMATTING}"
_RIGHT_TO_LEFT_LETTER = r"[\p{L}&&[\p{Bidi_Class=R}\p{Bidi_Class=AL}]]"
# The groups of a telephone number would show in reverse.
_GROUPED_NUMBER = r"\+\d++(?:[ -]\d++)++|(?<!\d)\d++(?:(?: \d{2,}+)++|(?:-\d{2,}+){2,}+)"
# Inside a line, a person may have marked something else as left to right, such as "C++".
_LEFT_TO_RIGHT_PART = (
    rf"[\u202a\u2066](?!(?:{_GROUPED_NUMBER})\u202c)[^\u202c\u2069\n]*+[\u202c\u2069]|(?<=\S)\u200e"
)
_DIRECTION = re.compile(rf"({_LEFT_TO_RIGHT_PART})|[\u061c\u200e\u200f\u202a-\u202c\u2066-\u2069]")


def without_direction(text: str) -> str:
    """Returns the text without the unseen characters that give its lines a direction."""
    return text if text.isascii() else _DIRECTION.sub(r"\1", text)


def with_direction(
    text: str, syntax: Syntax, *, right_to_left: bool = False, inner_tags: bool = True
) -> str:
    """Returns the text with each right-to-left line embedded as such.

    Unless its language is known to be `right_to_left`, most of the text's letters must be.
    Without `inner_tags`, a style that covers only part of such a line is left out.
    """
    if text.isascii() or not pattern(_RIGHT_TO_LEFT_LETTER).search(text):
        return text
    words = words_of(text, syntax)
    letters = len(pattern(_RIGHT_TO_LEFT_LETTER).findall(words))
    if not right_to_left and 2 * letters <= sum(map(str.isalpha, words)):
        return text
    text = without_direction(text)
    if not inner_tags:
        text = _without_inner_tags(text, syntax)
    return "\n".join(_embedded(line, syntax) for line in text.split("\n"))


def _without_inner_tags(text: str, syntax: Syntax) -> str:
    """Removes each tag that stands between the words of a line, and its partner."""
    pieces = pieces_of(text, syntax)
    words = ["" if piece.span else piece.text for piece in pieces]

    def is_inner(at: int) -> bool:
        before, after = "".join(words[:at]), "".join(words[at:])
        return bool(before.rpartition("\n")[2].strip() and after.partition("\n")[0].strip())

    removed: set[int] = set()
    unclosed: list[int] = []
    for at, piece in enumerate(pieces):
        if piece.span and piece.span.role is Role.OPEN:
            unclosed.append(at)
        elif piece.span:
            tags = [unclosed.pop(), at] if piece.span.role is Role.CLOSE else [at]
            if any(map(is_inner, tags)):
                removed.update(tags)
    return "".join(piece.text for at, piece in enumerate(pieces) if at not in removed)


def _embedded(line: str, syntax: Syntax) -> str:
    """Embeds a right-to-left line inside its outer tags, where a player keeps the marks."""
    pieces = pieces_of(line, syntax)
    texts = [
        piece.text if piece.span else re.sub(_GROUPED_NUMBER, f"\u202a\\g<0>{_POP}", piece.text)
        for piece in pieces
    ]
    if worded := [at for at, piece in enumerate(pieces) if not piece.span]:
        texts[worded[0]] = EMBED + texts[worded[0]]
        texts[worded[-1]] += _POP
    return "".join(texts)
