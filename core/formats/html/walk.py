"""Finds a page's passages: what stands between its blocks, and the attributes that are words."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from diglot.core.base.messages import Message, message
from diglot.core.base.xmlfile import Element, local_name, text_of
from diglot.core.domain.document import Kind
from diglot.core.formats.html.elements import (
    BLOCKS,
    CODE,
    EMBEDDED,
    HEADINGS,
    UNSEEN,
    is_listing,
    is_opted_out,
    is_page_marker,
    is_translatable,
    semantics,
    starts_empty_line,
    text_attributes,
)
from diglot.core.formats.html.hidden import visible_text
from diglot.core.formats.html.stretch import HtmlPassage
from diglot.core.formats.trees.passage import HIDDEN, Passage, PlainText, Untouched
from diglot.core.formats.trees.tags import End, Tag

Resolve = Callable[[str], str | None]
"""Gives the anchor that a link leads to, if that is in the same file."""

_KINDS = {"li": Kind.ITEM, "dt": Kind.ITEM, "option": Kind.ITEM, "td": Kind.CELL, "th": Kind.CELL}
_CHAPTER_LEVELS = 3
_PAGE_LIST = re.compile(r"\bpage-list\b|doc-pagelist")
_EPUB_NAVIGATION = re.compile(r"\b(?:toc|landmarks|lo[aitv])$|doc-toc")
_OPTED_OUT = message(
    'Text that is marked with translate="no" or the class notranslate stays as it is. To have it '
    "translated, remove the mark from the source."
)


class _Setting(NamedTuple):
    """What a block passes on to those inside it."""

    translatable: bool = True
    kind: Kind = Kind.PARAGRAPH
    level: int = 0
    verbatim: bool = False
    link: str | None = None
    navigation: str = ""
    """What kind of `nav` it stands in."""


class Walk:
    """One pass over a page, in reading order."""

    def __init__(
        self,
        root: Element,
        resolve: Resolve,
        hidden: Collection[Element] = (),
        overruled: Collection[Element] = (),
    ) -> None:
        """Walks the page. The `overruled` elements are translated whatever their marks say."""
        self.passages: list[Passage] = []
        self.blocks: list[str] = []
        self.kept: list[Element] = []
        """The blocks that stay in the source's language: code, and what is opted out."""
        self._resolve, self._hidden, self._overruled = resolve, hidden, overruled
        self._containers = _containers(root)
        self._anchors = [resolve("") or ""]
        self._scene = True
        self._places: Counter[str] = Counter()
        self._enter(root, _Setting(), "")

    def _enter(self, element: Element, outer: _Setting, around: str) -> None:
        """Walks a block. `around` is the place of the sentence that it stands in, if any."""
        name = local_name(element)
        is_implied = name in ("html", "head") or element.getparent() is None  # Writing may add one.
        if not (around or is_implied):
            self.blocks.append(name)
        place = self._unique(f"{around or len(self.blocks)} {name}")
        setting = self._setting(element, name, outer)
        self._note_anchors(element)
        self._scene |= name == "hr" or 0 < HEADINGS.get(name, 0) <= _CHAPTER_LEVELS
        if element in self._hidden:
            self._leave(element, HIDDEN)
            return
        if setting.translatable:
            self._add_attributes(element, place)
        if name in UNSEEN or is_page_marker(element):
            return
        if name == "pre" and is_listing(element):
            self.passages.append(Untouched(shown=visible_text(element, self._hidden).strip("\n")))
            self.kept.append(element)
            return
        if outer.translatable and not setting.translatable and is_opted_out(element):
            self._leave(element, _OPTED_OUT)
            self.kept.append(element)
        for number, (after, nodes, block) in enumerate(self._stretches(element)):
            text = element.text if after is None else after.tail
            if nodes or (text and not text.isspace()):
                self._add_stretch(element, after, nodes, setting, f"{place}.{number}")
            if block is not None and local_name(block) != "br":
                self._enter(block, setting, around)

    def _leave(self, element: Element, reason: Message) -> None:
        """Notes why an element is not translated, if it has words."""
        if any(map(str.isalpha, text_of(element))) and not is_page_marker(element):
            self.passages.append(Untouched(reason=reason))

    def _setting(self, element: Element, name: str, outer: _Setting) -> _Setting:
        level = HEADINGS.get(name, outer.level)
        is_wanted = element in self._overruled or is_translatable(element, outer.translatable)
        return _Setting(
            is_wanted and name not in CODE,
            Kind.HEADING if level else _KINDS.get(name, outer.kind),
            level,
            outer.verbatim or name == "pre",
            self._resolve(href) if name == "a" and (href := element.get("href")) else outer.link,
            semantics(element) if name == "nav" else outer.navigation,
        )

    def _stretches(
        self, parent: Element
    ) -> Iterator[tuple[Element | None, list[Element], Element | None]]:
        """Yields each stretch with the children before and after it. An empty line ends one too."""
        after, nodes = None, list[Element]()
        for node in parent:
            if node in self._containers or _is_in_empty_line(node):
                yield after, nodes, node
                after, nodes = node, []
            else:
                nodes.append(node)
        yield after, nodes, None

    def _add_stretch(
        self,
        parent: Element,
        after: Element | None,
        nodes: Sequence[Element],
        setting: _Setting,
        place: str,
    ) -> None:
        for node in nodes:
            for element in node.iter(etree.Element):
                self._note_anchors(element)
        is_entry = setting.kind is Kind.ITEM
        if setting.translatable and not (is_entry and _PAGE_LIST.search(setting.navigation)):
            stretch = HtmlPassage(parent, after, nodes, self._hidden, verbatim=setting.verbatim)
            stretch.place, stretch.kind, stretch.level = place, setting.kind, setting.level
            stretch.key = parent.get("id", "") if after is None else ""
            if local_name(parent) == "title":
                stretch.kind = Kind.TITLE
            elif not setting.level:
                stretch.label_of = setting.link or self._link_around(stretch)
                if is_entry and _EPUB_NAVIGATION.search(setting.navigation):
                    stretch.label_of = stretch.label_of or ""  # There it must stay one element.
            if any(isinstance(token, str) and token.strip() for token in stretch.tokens):
                self._add(stretch)
            else:
                for node in filter(local_name, nodes):
                    if is_opted_out(node):
                        self._leave(node, _OPTED_OUT)
        for node in nodes:
            self._look_inside(node, setting, place)

    def _add(self, stretch: HtmlPassage) -> None:
        if stretch.kind is not Kind.TITLE and stretch.label_of is None:
            stretch.anchors, stretch.scene = self._anchors, self._scene
            self._anchors, self._scene = [], False
        self.passages.append(stretch)

    def _look_inside(self, node: Element, outer: _Setting, around: str) -> None:
        """Finds the words that an inline element has besides those of its sentence."""
        if not (name := local_name(node)) or is_page_marker(node):
            return
        if node in self._hidden:
            self._leave(node, HIDDEN)
            return
        setting = outer._replace(translatable=is_translatable(node, outer.translatable))
        is_drawn_text = name in ("text", "title", "desc", "foreignObject", "foreignobject")
        is_opted_in = setting.translatable and not outer.translatable
        if is_drawn_text or is_opted_in or (name in EMBEDDED and name != "svg"):
            self._enter(node, _Setting(outer.translatable), around)
            return
        if setting.translatable:
            self._add_attributes(node, around)
        for child in node:
            self._look_inside(child, setting, around)

    def _add_attributes(self, element: Element, around: str) -> None:
        for attribute in text_attributes(element):
            # A translation may put two pictures in another order.
            which = (element.get("src") or element.get("href") or element.get("name") or "")[:200]
            passage = PlainText(element, attribute, self._unique(f"{around} {attribute} {which}"))
            passage.note = f"The `{attribute}` of a `{local_name(element)}` element."
            self.passages.append(passage)

    def _link_around(self, stretch: HtmlPassage) -> str | None:
        """Gives the anchor of a link that holds all its letters, as in a table of contents."""
        links: list[Tag] = []
        found: set[Tag | None] = set()
        for token in stretch.tokens:
            if isinstance(token, Tag) and token.paired and local_name(token.node) == "a":
                links.append(token)
            elif isinstance(token, End) and links and token.tag is links[-1]:
                links.pop()
            elif isinstance(token, str) and any(map(str.isalpha, token)):
                if not links:
                    return None
                found.add(links[-1])
        link = found.pop() if len(found) == 1 else None
        return self._resolve(href) if link and (href := link.node.get("href")) else None

    def _note_anchors(self, element: Element) -> None:
        names = (element.get("id"), element.get("name") if local_name(element) == "a" else None)
        self._anchors += (self._resolve(f"#{name}") or "" for name in names if name)

    def _unique(self, place: str) -> str:
        self._places[place] += 1
        return f"{place} {self._places[place]}"


def _containers(root: Element) -> set[Element]:
    """Finds the blocks, and the inline elements that hold one."""
    found = {root}
    for element in root.iter(etree.Element):
        if local_name(element) not in BLOCKS:
            continue
        chain = [element]
        for above in element.iterancestors():
            if above in found or local_name(above) in ("svg", "select"):
                break
            chain.append(above)
        found.update(chain if chain[-1].getparent() in found else chain[:1])
    return found


def _is_in_empty_line(node: Element) -> bool:
    """Tells whether it is one of two line breaks in a row, with words on both sides or not."""
    if local_name(node) != "br":
        return False
    return any(each is not None and starts_empty_line(each) for each in (node.getprevious(), node))
