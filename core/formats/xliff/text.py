"""A source or a target as a text with tags, and a translation as a target's content."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy

from diglot.core.base.xmlfile import XML_SPACE, Element, descendants, local_name, text_of
from diglot.core.formats.trees.passage import nest
from diglot.core.formats.trees.tagged_text import TaggedText
from diglot.core.formats.trees.tags import End, Tag, Token, atom, opening, showing
from diglot.core.formats.xliff import inline
from diglot.core.text.markup import Role

_ENDS = {"bpt": "ept", "bx": "ex", "sc": "ec", "sm": "em"}
_INDENT = re.compile(r"[ \t]*\n[ \t]+")


def tagged_text_of(element: Element, source: TaggedText | None = None) -> TaggedText:
    """Reads a source or a target. A target loses the annotations that its `source` lacks."""
    spacing = (each.get(XML_SPACE) for each in (element, *element.iterancestors()))
    is_exact = next(filter(None, spacing), "") == "preserve"
    tokens: list[Token] = []
    opened: list[Tag | None] = []
    for piece in inline.inline(element):
        if isinstance(piece, str):
            tokens.append(piece if is_exact else _INDENT.sub(" ", piece))
        elif piece.role is Role.ATOM:
            tokens += _atom(piece.element)
        elif piece.role is Role.OPEN:
            opened.append(tag := _pair(piece.element, source))
            tokens += [tag] if tag else []
        elif tag := opened.pop():
            tokens.append(End(tag))
    return TaggedText(_with_split_pairs(tokens), whole=True)


def fill(target: Element, source: TaggedText, text: str) -> None:
    target.text = None
    del target[:]
    nest(target, None, list(_side_by_side(source.translated(text, lambda written: None))), _copy)


def sub_flows(element: Element | None) -> dict[str, Element]:
    """Finds the `sub` elements in its tags, under names that are the same in a translation."""
    flows: dict[str, Element] = {}
    counts: Counter[str] = Counter()
    for flow in () if element is None else descendants(element, "sub"):
        tag = next(flow.iterancestors())
        name = f"{local_name(tag)} {_identity(tag)['id']}"
        counts[name] += 1
        flows[f"{name} {counts[name]}"] = flow
    return flows


def _identity(element: Element) -> dict[str, str | None]:
    """Returns what identifies a tag: its ID, or else its code without its sub-flows' words."""
    code = "".join([element.text or "", *(child.tail or "" for child in element)])
    return {"id": element.get("id") or element.get("mid") or element.get("rid") or code}


def _atom(element: Element) -> list[Tag]:
    name = local_name(element)
    if name == "mrk" and element.get("mtype") == "x-sdl-location":
        return []
    written = showing("keep", text_of(element)) if name == "mrk" else atom(name, _identity(element))
    return [Tag(written, (element,))]


def _pair(element: Element, source: TaggedText | None) -> Tag | None:
    name = local_name(element)
    written = opening(name, {"id": element.get("id") or element.get("mid")})
    is_aside = element.get("mtype", "").startswith("x-sdl") or (source and not source.has(written))
    return None if name == "mrk" and is_aside else Tag(written, (element,), paired=True)


def _with_split_pairs(tokens: Sequence[Token]) -> list[Token]:
    """Makes a pair of tags such as `bpt` and `ept`, so that the two keep their order."""
    result = list(tokens)
    starts: list[dict[tuple[str, str], int]] = [{}]
    for at, token in enumerate(tokens):
        if isinstance(token, End):
            starts.pop()
        elif isinstance(token, Tag) and token.paired:
            starts.append({})
        elif isinstance(token, Tag):
            element, waiting = token.node[0], starts[-1]
            name = local_name(element)
            id = element.get("startRef") or element.get("rid") or element.get("id", "")
            if name in _ENDS:
                waiting[_ENDS[name], id] = at
            elif (start := waiting.get((name, id))) is not None:
                starts[-1] = {key: place for key, place in waiting.items() if place < start}
                first = tokens[start]
                assert isinstance(first, Tag)
                pair = Tag(
                    opening("g", _identity(first.node[0])), (*first.node, element), paired=True
                )
                result[start], result[at] = pair, End(pair)
    return result


def _side_by_side(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        tag = token.tag if isinstance(token, End) else token
        if isinstance(tag, Tag) and len(tag.node) == 2:
            start, end = tag.node
            yield Tag("", (end if isinstance(token, End) else start,))
        else:
            yield token


def _copy(tag: Tag) -> Element:
    element: Element = deepcopy(tag.node[0])
    if tag.paired:
        element.text = None
        del element[:]
    return element
