"""Reads the inline content between two blocks of a page, and writes its translation there."""

import re
from collections.abc import Collection, Sequence
from copy import deepcopy
from html import unescape

from lxml import etree

from diglot.core.base.xmlfile import XML_LANG, Element, local_name, text_of
from diglot.core.formats.base import Layout
from diglot.core.formats.html.elements import (
    CODE,
    EMBEDDED,
    UNSEEN,
    VOID,
    is_initial,
    is_page_marker,
    is_translatable,
    semantics,
    starts_empty_line,
    text_attributes,
)
from diglot.core.formats.html.hidden import visible_text
from diglot.core.formats.trees.passage import Passage, nest
from diglot.core.formats.trees.scripts import closed_up, is_right_to_left
from diglot.core.formats.trees.tags import (
    EMPHASIS,
    End,
    Tag,
    Token,
    Trait,
    atom,
    joined,
    opening,
    showing,
)
from diglot.core.text.sentences import is_unspaced

TRANSLATION_CLASS = "diglot-translation"
LANGUAGE_ATTRIBUTES = ("lang", XML_LANG, "xml:lang")

_SPACE = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_LINE_START = re.compile(r"\n([ \t]*+)(?!\n)")
_NOTE = re.compile(r"noteref|backlink|fnanchor|footnote-?(?:ref|back|link)", re.IGNORECASE)
_NOTE_LABEL = re.compile(r"[\W\d]{1,8}|\W*(?:[a-z]|[ivx]{1,4})\W*")
_INITIAL = re.compile(r"drop|initial|first-?(?:let|char)|lettrine|versal|float", re.IGNORECASE)
_BOXED = re.compile("display|position|float|margin|padding|border")
_INVENTED = ("b", "i", "u", "s", "em", "strong", "sub", "sup")
_TEXT_ONLY = ("option", "text", "title", "desc")
_PARAGRAPHS = ("p", "div", "pre")


class HtmlPassage(Passage):
    def __init__(
        self,
        parent: Element,
        after: Element | None,
        nodes: Sequence[Element],
        hidden: Collection[Element],
        *,
        verbatim: bool,
    ) -> None:
        """Reads what follows that child of `parent`. `verbatim` white space is shown as it is."""
        self._hidden = hidden
        self._parent, self._after, self._nodes, self._verbatim = parent, after, nodes, verbatim
        self.tokens: list[Token] = []
        self._add(parent.text if after is None else after.tail, nodes)
        self._initial = self._read_initial() if nodes else None

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        if self._initial is not None:
            # The picture shows a letter of the source, and the translation has all its own.
            self._initial.set("alt", "")
            self._initial.set("style", "display: none")
        if self._verbatim:
            tokens = _indented(tokens, self.tokens)
        self._clear()
        used: set[Tag] = set()
        breaks: list[Element] = []

        def make(tag: Tag) -> Element:
            element: Element = _copy(tag) if tag in used else tag.node
            used.add(tag)
            if tag.written == "\n":
                breaks.append(element)
            return element

        nest(self._parent, self._after, tokens, make)
        # Two breaks that have come together would part the passage when it is read again.
        for element in (each for each in breaks if each.getparent() is self._parent):
            for first in (element.getprevious(), element):
                if first is not None and starts_empty_line(first):
                    first.addnext(etree.Comment(""))

    def add(self, tokens: Sequence[Token], layout: Layout) -> bool:
        name, parent = local_name(self._parent), self._parent
        if self.label_of is not None or name in _TEXT_ONLY:
            return False
        if name in _PARAGRAPHS and len(self._nodes) == len(parent) and not self.level:
            holder = _copy(Tag("", parent, paired=True))
            for key in list(text_attributes(holder)):
                holder.attrib.pop(key, None)
            parent.addnext(holder)
            holder.tail, parent.tail = parent.tail, "\n"
        else:
            holder = self._element("span")
            line_break = Tag("\n", self._element("br"))
            last = self._nodes[-1] if self._nodes else self._after
            nest(parent, last, [line_break, Tag("", holder)], lambda tag: tag.node)
        holder.set("class", f"{holder.get('class', '')} {TRANSLATION_CLASS}".strip())
        set_language(holder, layout)
        nest(holder, None, tokens, _copy)
        return True

    def invent(self, written: str) -> Tag | None:
        if local_name(self._parent) in _TEXT_ONLY:
            return None
        if written == "\n" and not self._verbatim:
            return Tag(written, self._element("br"))
        name = written[1:-1]
        return Tag(written, self._element(name), paired=True) if name in _INVENTED else None

    def _clear(self) -> None:
        """Takes the source's content out of its parent, and out of each of its pairs."""
        for node in self._nodes:
            self._parent.remove(node)
        if self._after is None:
            self._parent.text = None
        else:
            self._after.tail = None
        for token in self.tokens:
            if isinstance(token, Tag) and token.paired:
                token.node.text = None
                del token.node[:]

    def _element(self, name: str) -> Element:
        namespace = str(self._parent.tag).removesuffix(local_name(self._parent))
        return self._parent.makeelement(namespace + name)

    def _read_initial(self) -> Element | None:
        """Gives the first word the letter that a picture shows, and returns that picture."""
        picture: Element | None = None
        for at, token in enumerate(self.tokens):
            if isinstance(token, Tag) and not token.paired:
                picture = next(filter(is_initial, token.node.iter("{*}img")), picture)
            elif isinstance(token, str) and token.strip():
                if picture is None or not (token[0].isalpha() or token.lstrip()[0].islower()):
                    break
                self.tokens[at] = picture.get("alt", "") + token
                return picture
        return None

    def _add(self, text: str | None, nodes: Sequence[Element] | Element) -> None:
        self._add_words(text)
        for node in nodes:
            self._add_node(node)
            self._add_words(node.tail)

    def _add_words(self, text: str | None) -> None:
        if not text:
            return
        if not self._verbatim:
            text = closed_up(_SPACE.sub(" " if text.isascii() else _gap, text))
            if self.tokens and isinstance(last := self.tokens[-1], Tag) and last.written == "\n":
                text = text.lstrip(" ")
        self.tokens.append(text)

    def _add_node(self, node: Element) -> None:
        name = local_name(node)
        if isinstance(node, etree._Entity):
            self._add_words(unescape(node.text))
        elif node in self._hidden:
            self.tokens.append(_marker(node))
        elif name == "br":
            if self.tokens and isinstance(last := self.tokens[-1], str):
                self.tokens[-1] = last.rstrip(" ")
            self.tokens.append(Tag("\n", node, Trait.WALL | Trait.STYLE))
        elif name in ("rt", "rp", "rtc", "wbr"):
            pass  # A reading, or a place to break a word, is of no use to other words.
        elif tag := _atom(node, name, self._hidden):
            self.tokens.append(tag)
        elif _is_needless(node, name):
            self._add(node.text, node)
        else:
            if not (tag := self._reopened(node)):
                self.tokens.append(tag := _pair(node, name))
            self._add(node.text, node)
            self.tokens.append(End(tag))

    def _reopened(self, node: Element) -> Tag | None:
        """Opens again the styling that this element goes on with. Converters cut it in pieces."""
        is_spaced = self.tokens[-1:] == [" "]
        at = -2 if is_spaced else -1
        end = self.tokens[at] if len(self.tokens) > 1 else None
        if not (isinstance(end, End) and end.tag.traits & Trait.STYLE):
            return None
        last: Element = end.tag.node
        if (last.tag, last.items()) != (node.tag, node.items()) or end.tag.name in ("sub", "sup"):
            return None
        # A style sheet may make each a line or a label of its own. A converter numbers its classes.
        style = node.get("style", "")
        if node.get("class") or _BOXED.search(style) or (local_name(node) == "span" and not style):
            cuts_word = text_of(last)[-1:].isalpha() and text_of(node)[:1].islower()
            if is_spaced or not (cuts_word and node.get("class", "")[-1:].isdigit()):
                return None
        del self.tokens[at]
        return end.tag


def set_language(element: Element, layout: Layout) -> None:
    """States the target's language and direction on an element."""
    # XHTML 1.1 has only `xml:lang`, and HTML only `lang`.
    is_xml = str(element.tag).startswith("{")
    stated = [key for key in LANGUAGE_ATTRIBUTES if key in element.keys()]  # noqa: SIM118
    for key in stated or [XML_LANG if is_xml else "lang"]:
        element.set(key, layout.language.tag)
    above = (each.get("dir") for each in (element, *element.iterancestors()))
    wanted = "rtl" if is_right_to_left(layout.language) else "ltr"
    if next(filter(None, above), "ltr").lower() not in (wanted, "auto"):
        element.set("dir", wanted)


def _indented(tokens: Sequence[Token], source: Sequence[Token]) -> list[Token]:
    """Gives lines of verse the source's indents, unless they have their own."""
    indents = (each for t in source if isinstance(t, str) for each in _LINE_START.findall(t))

    def indent(start: re.Match[str]) -> str:
        wanted = next(indents, "")
        return "\n" + (start[1] or wanted)

    return [_LINE_START.sub(indent, t) if isinstance(t, str) else t for t in joined(tokens)]


def _gap(space: re.Match[str]) -> str:
    """Gives one space, or none where Chinese or Japanese was wrapped, as browsers do."""
    sides = space.string[space.start() - 1 : space.start()], space.string[space.end() :][:1]
    return "" if "\n" in space[0] and all(side and is_unspaced(side) for side in sides) else " "


def _marker(node: Element) -> Tag:
    return Tag(atom("marker"), node, Trait.MARKER | Trait.ONCE)


def _atom(node: Element, name: str, hidden: Collection[Element]) -> Tag | None:
    """Makes the tag of an element whose content, if it has any, is not part of the sentence."""
    if not name or name in ("script", "style", "link", "meta") or is_page_marker(node):
        return _marker(node)
    if name == "math":
        return Tag(atom(name), node, detail=text_of(node))
    is_link = any(local_name(each) == "a" and each.get("href") for each in node.iter())
    link = Trait.LINK if is_link else Trait.NONE
    text = "" if name in VOID or name in EMBEDDED or name in UNSEEN else visible_text(node, hidden)
    if text.strip():
        if name in CODE or not is_translatable(node, True):
            once = Trait.ONCE if node.find(".//{*}img") is not None else Trait.NONE
            return Tag(showing("code" if name in CODE else "keep", text), node, link | once)
        if is_link and _is_note(node, name, text.strip()):
            leads_back = "back" in semantics(node) or text.strip()[0] in "↩¶#"
            edge = Trait.EDGE if leads_back else Trait.NONE
            return Tag(showing("note", text), node, link | Trait.ONCE | edge)
        return None
    if text and not len(node):
        is_blank = name == "u" or len(text.strip(" \t\r\n\f")) > 1  # To fill in, or as an indent.
        return Tag(atom("blank"), node, Trait.EDGE, detail=str(len(text))) if is_blank else None
    is_anchor = name in ("a", "span") and (node.get("id") or node.get("name"))
    if is_anchor and not (len(node) or is_link):
        return _marker(node)
    where = {key: node.get(key) for key in ("href", "src")}
    return Tag(atom(name, where), node, link | Trait.EDGE | Trait.ONCE, detail=_detail(node))


def _is_needless(node: Element, name: str) -> bool:
    """Tells whether it is ruby, whose reading is left out, or styling around a mere space."""
    is_space = name in EMPHASIS and not len(node) and (node.text or "").isspace()
    return (name in ("ruby", "rb") or is_space) and not node.get("id")


def _is_note(node: Element, name: str, label: str) -> bool:
    """Tells whether it refers to a note, leads back from one, or links to a heading."""
    if name not in ("a", "sup") or len(label) > 8:
        return False
    if _NOTE.search(semantics(node)) and not re.search(r"[^\W\d]{4}", label):
        return True
    is_raised = any(local_name(each) == "sup" for each in node.iter())
    is_sign = "#" in node.get("href", "") and not (label[0].isalnum() or label[0] in "§$")
    return bool((is_raised or is_sign) and _NOTE_LABEL.fullmatch(label))


def _pair(node: Element, name: str) -> Tag:
    if name == "a":
        traits = Trait.LINK
    elif name in EMPHASIS and not node.get("id") and not any(text_attributes(node)):
        traits = Trait.STYLE
    else:
        traits = Trait.NONE
    if _INITIAL.search(f"{semantics(node)} {node.get('style', '')}") or name == "big":
        traits |= Trait.INITIAL
    telling = {"a": "href", "span": "class"}.get(name)
    written = opening(name, {telling: node.get(telling)} if telling else None)
    if name == "span" and _is_plain(node):
        written = opening("plain")
    keys = (*text_attributes(node), *LANGUAGE_ATTRIBUTES, "datetime", "value", "for", "cite")
    meaning = " ".join(filter(None, map(node.get, keys)))
    return Tag(written, node, traits, paired=True, detail=_detail(node), meaning=meaning)


def _is_plain(span: Element) -> bool:
    """Tells whether a span only says what its words are, and not how they look."""
    describing = (
        key in (*LANGUAGE_ATTRIBUTES, "itemprop") or value == "z3998:roman"
        for key, value in span.items()
    )
    return bool(span.attrib) and all(describing)


def _detail(node: Element) -> str:
    """Joins the attributes that tell an element from its like, and that no translation changes."""
    return " ".join(filter(None, map(node.get, ("class", "style", "color", "size", "href", "src"))))


def _copy(tag: Tag) -> Element:
    """Copies a tag's element without its IDs, which may stand only once."""
    node: Element = tag.node
    copy = deepcopy(node)
    if tag.paired:
        copy.text = None
        del copy[:]
    for element in copy.iter(etree.Element):
        for key in ("id", "name") if local_name(element) == "a" else ("id",):
            element.attrib.pop(key, None)
    return copy
