"""Reads a paragraph's runs, links, fields and tracked changes as tokens."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from diglot.core.base.limits import MAX_NESTING
from diglot.core.base.xmlfile import Element, attribute, descendants, local_name
from diglot.core.formats.trees.scripts import closed_up
from diglot.core.formats.trees.tags import End, Tag, Token, Trait, atom, opening, showing
from diglot.core.formats.word.looks import (
    Look,
    Looks,
    Properties,
    overlay,
    seen_properties,
    written,
)
from diglot.core.formats.word.names import first, value

_TEXTS = {
    "t": "",
    "noBreakHyphen": "\u2011",
    "softHyphen": "",
    "lastRenderedPageBreak": "",
    "ruby": "",
}
_CONTAINERS = {
    "hyperlink": "a",
    "ins": "ins",
    "moveTo": "ins",
    "sdt": "control",
    "fldSimple": "field",
}
_CONTAINERS |= dict.fromkeys(("customXml", "bdo", "dir"), "span")
_RANGES = {"commentRangeStart": "commentRangeEnd", "bookmarkStart": "bookmarkEnd"}
_PICTURES = ("drawing", "pict", "object", "AlternateContent")
_WORDED_FIELD = re.compile(
    r"\s*(?:HYPERLINK|REF|STYLEREF|TITLE|SUBJECT|DOCPROPERTY|DOCVARIABLE|COMMENTS|KEYWORDS|FORMTEXT"
    r"|FILLIN|QUOTE|IF|TOC|INDEX|INCLUDETEXT|AUTOTEXT\w*)\b",
    re.IGNORECASE,
)
# A bilingual file has these twice, since their text changes. A second SEQ would count on.
_LIVE_FIELD = re.compile(r"\s*(?:\w*PAGE\w*|\w*DATE|TIME|MERGEFIELD)\b", re.IGNORECASE)
_IN_A_PLAIN_FIELD = {"r", "fldSimple", "fldChar", "instrText", "proofErr", "tab", "br", *_TEXTS}
_SEEN_ON_SPACES = ("u", "highlight", "strike", "shd")
_BLANK = re.compile(r"(\s{4,})")
_MARKER = Trait.MARKER | Trait.ONCE


@dataclass(slots=True)
class Wrap:
    """What a tag stands for. An atom has `before` or `text` alone."""

    before: Sequence[Element] = ()
    shell: Element | None = None
    """It holds what the pair holds."""
    after: Sequence[Element] = ()
    look: Properties = field(default_factory=dict)
    text: str = ""


class StoryContext(NamedTuple):
    """What reading a paragraph needs to know of its story."""

    links: Mapping[str, str]
    """The part's addresses, by their IDs."""
    cited: Collection[str]
    """The bookmarks whose text a field repeats."""
    hidden: Collection[Element]


class _Run(NamedTuple):
    properties: Properties
    text: str


_Item = _Run | Tag | End


def read_runs(
    paragraph: Element, inherited: Sequence[Element], surroundings: StoryContext
) -> tuple[list[Token], Properties]:
    """Gives the tokens with tracked changes accepted, and the properties of the plain words."""
    items = list(_Reader(surroundings).content(paragraph, 0))
    looks = Looks(inherited, [item for item in items if isinstance(item, _Run)])
    return _fused(_with_blanks(_runs_joined(_merged(items, looks)))), looks.base


def holder_of(container: Element) -> Element:
    content = first(container, "sdtContent")
    return container if content is None else content


def is_property(element: Element) -> bool:
    return local_name(element).endswith("Pr")


def _shown_text(elements: Sequence[Element], hidden: Collection[Element] = ()) -> str:
    texts = (text for each in elements for text in each.iter("{*}t"))
    return "".join(text.text or "" for text in texts if text not in hidden)


class _Reader:
    def __init__(self, surroundings: StoryContext) -> None:
        self._links, self._cited, self._hidden = surroundings

    def content(self, container: Element, depth: int) -> Iterator[_Item]:
        holder = holder_of(container)
        for run in holder.findall("{*}r"):
            if not self._is_hidden(run):
                _separate(run)
        nodes = [node for node in holder if not is_property(node)]
        return self._between(nodes, self._ends(nodes), range(len(nodes)), depth)

    def _between(
        self, nodes: Sequence[Element], ends: Mapping[int, tuple[int, int]], span: range, depth: int
    ) -> Iterator[_Item]:
        at = span.start
        while at < span.stop:
            middle, end = ends.get(at, (at, span.stop))
            if end >= span.stop or depth > MAX_NESTING:
                yield from self._node(nodes[at], depth)
                at += 1
                continue
            inner = range(middle + 1, end)
            head, whole = nodes[at : middle + 1], nodes[at : end + 1]
            tag = self._range(head, nodes[inner.start : inner.stop], whole)
            yield tag
            if tag.paired:
                yield from self._between(nodes, ends, inner, depth + 1)
                yield End(tag)
            at = end + 1

    def _ends(self, nodes: Sequence[Element]) -> dict[int, tuple[int, int]]:
        """Finds, for each start of a field or a range, where its content begins and ends."""
        ends, fields, ranges = {}, list[list[int]](), dict[tuple[str, str], int]()
        for at, node in enumerate(nodes):
            name = local_name(node)
            step = value(first(node, "fldChar"), "fldCharType") if name == "r" else ""
            if step == "begin":
                fields.append([at])
            elif step == "separate" and fields:
                fields[-1].append(at)
            elif step == "end" and fields:
                start, *middle = fields.pop()
                ends[start] = middle[0] if middle else at, at
            elif name == "commentRangeStart" or (
                name in _RANGES and value(node, "name") in self._cited
            ):
                ranges[_RANGES[name], value(node, "id")] = at
            elif name in _RANGES.values():
                start = ranges.pop((name, value(node, "id")), at)
                if _shown_text(nodes[start:at], self._hidden).strip():
                    ends[start] = start, at
        return ends

    def _range(
        self, head: Sequence[Element], inner: Sequence[Element], whole: Sequence[Element]
    ) -> Tag:
        wrap = Wrap(head, after=whole[-1:])
        if (name := local_name(head[0])) in _RANGES:
            kind = "bookmark" if name == "bookmarkStart" else "comment"
            id = value(head[0], "name") or value(head[0], "id")
            return Tag(opening(kind, {"id": id}), wrap, Trait.ONCE, paired=True)
        if self._is_all_hidden(inner):
            return _marker(whole)
        code = "".join(each.text or "" for node in head for each in descendants(node, "instrText"))
        return _field(code, _shown_text(inner, self._hidden), wrap, whole)

    def _node(self, node: Element, depth: int) -> Iterator[_Item]:
        name = local_name(node)
        if name == "r" and self._is_hidden(node):
            yield _marker([node])
        elif name == "r":
            yield from _run(node)
        elif name in _CONTAINERS and self._is_all_hidden([node]):
            yield _marker([node])
        elif name == "smartTag":  # Word neither shows nor keeps these any more.
            yield from self.content(node, depth + 1)
        elif name in _CONTAINERS:
            tag = self._container(node, name)
            yield tag
            if tag.paired:
                yield from self.content(node, depth + 1)
                yield End(tag)
        elif name in ("oMath", "oMathPara"):
            yield Tag(atom("math"), Wrap([node]), detail=_shown_text([node]))
        elif name in _PICTURES:
            yield Tag(atom("picture"), Wrap([node]), Trait.EDGE | Trait.ONCE)
        elif name != "proofErr":
            yield _marker([node])

    def _is_hidden(self, run: Element) -> bool:
        """Tells whether a run is hidden and may move. A field's parts have to keep their order."""
        # A run that was split off another is not in the set, but its content is.
        if not self._hidden or _is_part_of_field(run):
            return False
        return any(each in self._hidden for each in (run, *run))

    def _is_all_hidden(self, nodes: Sequence[Element]) -> bool:
        """Tells whether these elements have text, and none of it is shown."""
        if not self._hidden or _shown_text(nodes, self._hidden).strip():
            return False
        return bool(_shown_text(nodes).strip())

    def _container(self, node: Element, name: str) -> Tag:
        wrap, text = Wrap(shell=node), _shown_text([node], self._hidden)
        if name == "fldSimple":
            return _field(value(node, "instr"), text, wrap, [node])
        is_box = name == "sdt" and node.find("{*}sdtPr/{*}checkbox") is not None
        if is_box or (name == "sdt" and not text.strip()):
            return Tag(showing("keep", text), Wrap([node]), Trait.EDGE | Trait.ONCE)
        if name == "hyperlink":
            anchor = value(node, "anchor")
            address = self._links.get(attribute(node, "id"), "") + (anchor and f"#{anchor}")
            return Tag(opening("a", {"href": address}), wrap, Trait.LINK, True, address)
        return Tag(opening(_CONTAINERS[name]), wrap, Trait.ONCE, True)


def _marker(nodes: Sequence[Element]) -> Tag:
    return Tag(atom("marker"), Wrap(nodes), _MARKER)


def _is_part_of_field(run: Element) -> bool:
    return any(local_name(each) in ("fldChar", "instrText") for each in run)


def _field(code: str, result: str, wrap: Wrap, whole: Sequence[Element]) -> Tag:
    """Makes a field's tag: a pair around words, or an atom for a page number or a citation."""
    if _WORDED_FIELD.match(code) and any(map(str.isalpha, result)):
        if code.split()[0].upper() == "HYPERLINK":
            address = "#".join(re.findall(r'"([^"]*)"', code)[:2])
            address = f"#{address}" if re.match(r"\s*\w+\s+\\l", code) else address
            return Tag(opening("a", {"href": address}), wrap, Trait.LINK, True, code)
        return Tag("<field>", wrap, Trait.ONCE, True, code)
    if not result.strip():
        is_entry = re.match(r"\s*(?:XE|TC|TA)\b", code)
        return Tag(atom("field"), Wrap(whole), _MARKER if is_entry else Trait.ONCE, detail=code)
    is_live = _LIVE_FIELD.match(code) and all(map(_may_stand_twice, whole))
    return Tag(
        showing("keep", result), Wrap(whole), Trait.NONE if is_live else Trait.ONCE, detail=code
    )


def _may_stand_twice(node: Element) -> bool:
    """Tells whether it is only a field's code or text, with no note, bookmark or tracked change."""
    is_plain = local_name(node) in _IN_A_PLAIN_FIELD
    return is_property(node) or (is_plain and all(map(_may_stand_twice, node)))


def _run(run: Element) -> Iterator[_Item]:
    content = [each for each in run if local_name(each) not in ("rPr", "")]
    if content and local_name(content[0]) not in _TEXTS:
        yield _object(run, content[0])
    elif text := "".join(map(_text, content)):
        yield _Run(seen_properties(run), text.replace("\n", " "))


def _text(element: Element) -> str:
    name = local_name(element)
    if name == "ruby":
        return _shown_text(element.findall("{*}rubyBase"))
    return (element.text or "") if name == "t" else _TEXTS[name]


def _object(run: Element, content: Element) -> Tag:
    name, wrap = local_name(content), Wrap([run])
    if name == "cr" or (name == "br" and value(content, "type") in ("", "textWrapping")):
        return Tag("\n", wrap, Trait.WALL | Trait.STYLE)
    if name in ("tab", "ptab"):
        return Tag(atom("tab"), wrap, Trait.WALL)
    if name in ("footnoteReference", "endnoteReference"):
        note = atom(name.removesuffix("Reference"), {"id": value(content, "id")})
        return Tag(note, wrap, Trait.ONCE)
    if name in ("footnoteRef", "endnoteRef", "br"):
        return Tag(atom("break" if name == "br" else "number"), wrap, Trait.WALL | Trait.ONCE)
    if name in _PICTURES:
        floats = content.find(".//{*}anchor") is not None
        return Tag(atom("picture"), wrap, _MARKER if floats else Trait.EDGE | Trait.ONCE)
    if name in ("fldChar", "instrText"):
        # Of a field that spans paragraphs. All are written alike, so they keep their order.
        return Tag(atom("fieldpart"), wrap, Trait.WALL | Trait.ONCE)
    if name == "commentReference":
        return _marker([run])
    return Tag(atom("symbol", {"char": value(content, "char")}), wrap)


def _separate(run: Element) -> None:
    """Splits a run, so that each piece has nothing but text, or one other thing."""
    content = [each for each in run if local_name(each) not in ("rPr", "")]
    if len(content) < 2 or all(local_name(each) in _TEXTS for each in content):
        return
    properties = first(run, "rPr")
    for each in reversed(content[1:]):
        run.addnext(following := run.makeelement(run.tag, run.attrib))
        following.extend([each] if properties is None else [deepcopy(properties), each])


def _merged(items: Sequence[_Item], looks: Looks) -> Iterator[Token]:
    """Joins neighbours that look alike, even with a marker or a plain space between them."""
    current: tuple[Look, Tag] | None = None
    waiting: list[Token] = []
    for item in items:
        look = looks.of(item.properties) if isinstance(item, _Run) else None
        shows_on_spaces = any(name in _SEEN_ON_SPACES for name, _ in look or ())
        if isinstance(item, _Run) and item.text.isspace() and not shows_on_spaces:
            waiting.append(item.text)
            continue
        if isinstance(item, Tag) and item.traits & Trait.MARKER:
            waiting.append(item)
            continue
        if current and current[0] != look:
            yield End(current[1])
            current = None
        yield from waiting
        waiting = []
        if isinstance(item, _Run) and look and not current:
            current = look, _styling(look, item)
            yield current[1]
        yield item.text if isinstance(item, _Run) else item
    if current:
        yield End(current[1])
    yield from waiting


def _styling(look: Look, run: _Run) -> Tag:
    names = dict(look)
    traits = Trait.ONCE if "rPrChange" in names else Trait.STYLE
    if "sz" in names:
        traits |= Trait.INITIAL
    wrap = Wrap(look=overlay(look, run.properties))
    return Tag(written(look), wrap, traits, paired=True, detail=str(sorted(look)))


def _with_blanks(tokens: Sequence[Token]) -> Iterator[Token]:
    """Makes tags of spaces that are a line to fill in or set things apart, to keep their length."""
    for before, token in zip(["", *tokens], tokens, strict=False):
        if not isinstance(token, str):
            yield token
            continue
        is_styled = isinstance(before, Tag) and before.paired and before.traits & Trait.STYLE
        pieces = ["", token] if is_styled and token.isspace() else _BLANK.split(closed_up(token))
        for at, piece in enumerate(pieces):
            if at % 2:
                yield Tag(atom("blank"), Wrap(text=piece), Trait.EDGE, detail=str(len(piece)))
            elif piece:
                yield piece


def _fused(tokens: Iterable[Token]) -> list[Token]:
    """Makes one tag of an insertion and the deletion that it replaces."""
    result: list[Token] = []
    for token in tokens:
        if isinstance(token, Tag) and token.written == "<ins>":
            while result and _is_deletion(last := result[-1]) and isinstance(last, Tag):
                token.node.before = [*last.node.before, *token.node.before]
                result.pop()
        result.append(token)
    return result


def _is_deletion(token: Token) -> bool:
    if not isinstance(token, Tag) or token.paired:
        return False
    return [local_name(each) for each in token.node.before] == ["del"]


def _runs_joined(tokens: Iterable[Token]) -> list[Token]:
    result: list[Token] = []
    for is_text, group in groupby(tokens, lambda token: isinstance(token, str)):
        run = list(group)
        result += ["".join(map(str, run))] if is_text else run
    return result
