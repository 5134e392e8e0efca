"""The inline elements of a passage, and how they are written in a segment's text.

A tag is written by what it is and never by its position, so that it reads the same in a source,
in a changed source and in a translation.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import partial
from typing import Any, NamedTuple

from diglot.core.formats.addresses import EMAIL, URL
from diglot.core.text.markup import Role, Span, Syntax

SHOWING = ("code", "keep", "note")
"""The atoms that are written with the text that they show: `<code>len()</code>`."""
INVISIBLE = frozenset({"abbr", "acronym", "time", "data", "bdi", "plain"})
"""The pairs that do not change how their words look, so that any translation may leave them out."""
EMPHASIS = INVISIBLE | frozenset(
    {"b", "i", "u", "s", "em", "strong", "span", "font", "big", "small", "sub", "sup"}
    | {"strike", "mark", "cite", "dfn"}
)
"""The pairs that are mere styling, which a person may leave out."""

_NAME = r"[A-Za-z][\w:.-]*+"
_AFTER_BRACKET = rf'(?P<end>/?)(?P<name>{_NAME})(?: {_NAME}="[^"<>\n]*+")*+(?P<empty>/?)>'
WRITTEN_TAG = re.compile(
    rf'<(?P<showing>{"|".join(SHOWING)})(?: as="\w++")?>(?P<shown>[^<>\n]*+)</(?P=showing)>'
    rf"|<{_AFTER_BRACKET}"
)
_AMBIGUOUS = re.compile(rf"<(?={_AFTER_BRACKET})|&(?=(?:amp|lt|gt);)")
_ESCAPE = re.compile("&(amp|lt|gt);")
_ESCAPED = {"amp": "&", "lt": "<", "gt": ">"}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_VALUES = re.compile(r'["<>\s]+')
_LONGEST_VALUE = 100


class Trait(IntFlag):
    NONE = 0
    EDGE = auto()
    """At either end of a passage, it is left out of the text, as a picture is."""
    WALL = auto()
    """It is left out with all beyond it that has no letters, as a tab before a page number is."""
    MARKER = auto()
    """It marks a place and shows nothing, so it is put back about where it stood."""
    STYLE = auto()
    """A translation may have it more often than its source, or not at all."""
    ONCE = auto()
    """A bilingual file has it in the source alone."""
    LINK = auto()
    """It cannot stand inside another link."""
    INITIAL = auto()
    """If it holds the first letter alone, that is a drop cap."""


@dataclass(slots=True, eq=False)
class Tag:
    """An atom, or the start of a pair."""

    written: str
    node: Any
    """What its format needs in order to write it."""
    traits: Trait = Trait.NONE
    paired: bool = False
    detail: str = ""
    """What tells it from another that is written alike."""
    meaning: str = ""
    """A detail that a translation may change, such as an abbreviation's title."""

    @property
    def name(self) -> str:
        found = WRITTEN_TAG.match(self.written)
        return (found["name"] or found["showing"]) if found else ""


class End(NamedTuple):
    tag: Tag


Token = str | Tag | End


def opening(name: str, attributes: Mapping[str, str | None] | None = None) -> str:
    name = name if re.fullmatch(_NAME, name) and name not in SHOWING else "span"
    values = (
        f' {key}="{_NOT_IN_VALUES.sub(" ", value[:_LONGEST_VALUE]).strip()}"'
        for key, value in (attributes or {}).items()
        if value
    )
    return f"<{name}{''.join(values)}>"


def atom(name: str, attributes: Mapping[str, str | None] | None = None) -> str:
    return opening(name, attributes)[:-1] + "/>"


def showing(name: str, text: str) -> str:
    shown = escape(" ".join(text.split())).replace("<", "&lt;").replace(">", "&gt;")
    return f"<{name}>{shown}</{name}>"


def escape(words: str) -> str:
    """Escapes only what would be read as a tag or an escape. `a < b` and `R&D` stay as they are."""
    if "<" not in words and "&" not in words:
        return words
    return _AMBIGUOUS.sub(lambda found: "&lt;" if found[0] == "<" else "&amp;", words)


def unescape(text: str) -> str:
    return fit_for_xml(_ESCAPE.sub(lambda found: _ESCAPED[found[1]], text))


def fit_for_xml(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def write(tokens: Iterable[Token]) -> str:
    return "".join(map(_written, tokens))


def _written(token: Token) -> str:
    if isinstance(token, str):
        return escape(token)
    return token.written if isinstance(token, Tag) else f"</{token.tag.name}>"


def joined(tokens: Iterable[Token]) -> list[Token]:
    """Joins neighbouring words into one token, with one space where both had one."""
    result: list[Token] = []
    words: list[str] = []
    for token in tokens:
        if not isinstance(token, str):
            result += ["".join(words), token] if words else [token]
            words = []
            continue
        if words and words[-1].endswith(" "):
            token = token.removeprefix(" ")
        if token:
            words.append(token)
    return [*result, "".join(words)] if words else result


def shown_by(tag: re.Match[str]) -> str:
    """Gives the text of code or of kept words, still escaped. Any other tag shows none."""
    return tag["shown"] if tag["showing"] in ("code", "keep") else ""


def seen(text: str) -> str:
    """Gives what a reader sees of a text, with spaces for the rest, so that offsets still hold."""
    return WRITTEN_TAG.sub(lambda tag: shown_by(tag).center(len(tag[0]) - 1) + " ", text)


def words_between_tags(text: str) -> Iterator[str]:
    yield from map(unescape, WRITTEN_TAG.sub("\0", text).split("\0"))


class TagSyntax(Syntax):
    """The markup of a segment that comes from a tree: its tags, and addresses among its words."""

    def __init__(self, variables: str = "", signs: str = "") -> None:
        """`variables` is a pattern for other text to keep as it is. Each has one of the `signs`."""
        verbatim = [r"&lt;/?[A-Za-z][^<>\n]{0,200}>", URL, EMAIL, variables]
        self._markup = re.compile("|".join(filter(None, [WRITTEN_TAG.pattern, *verbatim])))
        self._signs = ("&", "@", "://", "www.", *signs)

    def spans(self, text: str) -> Sequence[Span]:
        # Tags alone are found many times faster, and most texts have nothing else.
        markup = self._markup if any(sign in text for sign in self._signs) else WRITTEN_TAG
        spans: list[Span] = []
        unclosed: list[tuple[int, re.Match[str]]] = []
        for found in markup.finditer(text):
            name = found["name"]
            role = Role.STRAY if name and not found["empty"] else Role.ATOM
            if role is Role.STRAY and not found["end"]:
                unclosed.append((len(spans), found))
            elif role is Role.STRAY and unclosed and unclosed[-1][1]["name"] == name:
                index, start = unclosed.pop()
                half = partial(
                    Span, key=start[0], emphasis=name in EMPHASIS, optional=name in INVISIBLE
                )
                spans[index] = half(start.start(), start.end(), Role.OPEN)
                spans.append(half(found.start(), found.end(), Role.CLOSE))
                continue
            spans.append(Span(*found.span(), role, found[0], shown=unescape(shown_by(found))))
        return spans
