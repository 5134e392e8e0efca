"""One page: parsed, walked, told its new language, and written."""

import re
from collections.abc import Callable, Iterable, Iterator

from lxml import etree

from diglot.core.base.decoding import decode
from diglot.core.base.errors import MalformedError
from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.messages import message
from diglot.core.base.xmlfile import Element, descendants, local_name, parse_xml, text_of
from diglot.core.formats.base import Layout
from diglot.core.formats.html.css import StyleSheet, imports_of, read_sheet
from diglot.core.formats.html.elements import CODE, VOID, is_opted_out
from diglot.core.formats.html.entities import without_entities
from diglot.core.formats.html.forms import Forms
from diglot.core.formats.html.hidden import hidden_elements
from diglot.core.formats.html.loose import LoosePage
from diglot.core.formats.html.restyling import restyle_page
from diglot.core.formats.html.stretch import TRANSLATION_CLASS, set_language
from diglot.core.formats.html.walk import Resolve, Walk
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.package import declaring_utf_8, serialized
from diglot.core.formats.trees.passage import Untouched
from diglot.core.formats.trees.scripts import ScriptChange

Linked = Callable[[str], Iterable[str]]
"""Gives the text of the style sheet at an address, and of those that it imports."""

_OPTED_OUT = "//*[@translate or contains(@class, 'notranslate')]"
_OUTSIDE_THE_TEXT = ("", "head", "title", "script", "style", "noscript", "template")
_WORDS_IN_STYLES = message(
    "A style sheet adds words to the page, with its `content` property. They are not translated."
)
_BILINGUAL_STYLE = (
    f".{TRANSLATION_CLASS} {{ opacity: 0.8; }} "
    f"p.{TRANSLATION_CLASS} {{ margin-top: 0.3em !important; margin-bottom: 1em !important; }}"
)
_FIXTURES = frozenset({"img", "svg", "math", "audio", "video", "object", "iframe", "input"})


class HtmlPage(Tree):
    def __init__(
        self, source: Element | LoosePage, resolve: Resolve, linked: Linked | None = None
    ) -> None:
        """Walks a page. A book's chapter has `linked`, and a page that stands alone has not."""
        self._loose = source if isinstance(source, LoosePage) else None
        self.root = source.root if isinstance(source, LoosePage) else source
        self._linked = linked
        self._forms = Forms(self.root)
        sheets = list(self._sheets())
        self._hidden = hidden_elements(self.root, sheets)
        overruled = set() if linked else _marks_on_all(self.root)
        walk = Walk(self.root, resolve, self._hidden, overruled)
        self.passages, self._blocks, self._kept = walk.passages, walk.blocks, set(walk.kept)
        if any(sheet.has_words for sheet in sheets):
            walk.passages.append(Untouched(reason=_WORDS_IN_STYLES))
        self._languages = {
            element: text_of(element)
            for element in self.root.xpath("descendant::*[@lang or @xml:lang or @dir]")
            if local_name(element) != "html"
        }

    @property
    def is_loose(self) -> bool:
        return self._loose is not None

    def skeleton(self) -> Iterable[str]:
        return self._blocks

    def fixtures(self) -> Iterator[str]:
        for element in self.root.iter(etree.Element):
            name = local_name(element)
            if name in _FIXTURES or (name == "a" and element.get("href")):
                yield f"{name} {element.get('href') or element.get('src')}"
            elif name in CODE or name == "script":
                yield f"{name} {text_of(element)}"
            if (id := element.get("id")) and name not in ("rt", "rp", "br", "wbr"):
                yield f"#{id}"

    def adapt(self, layout: Layout, change: ScriptChange) -> None:
        """Gives the page the target's language and direction. A bilingual one keeps its own."""
        direction = f"direction: {change.direction} !important;"
        if layout.bilingual:
            self.add_style(_BILINGUAL_STYLE)
            if change.is_mirrored:
                self.add_style(f".{TRANSLATION_CLASS} {{ {direction} }}")
            return
        restyle_page(self.root, change, hidden=self._hidden, kept=self._kept)
        if change.is_mirrored and not self._linked and any(self._sheet_links()):
            # Its sheets are other files, which cannot be changed.
            self.add_style(f"html, body {{ {direction} text-align: start !important; }}")
        if (top := self._top()) is not None:
            set_language(top, layout)
        for element, text in self._languages.items():
            if text_of(element) != text:
                set_language(element, layout)
        for meta in descendants(self.root, "meta"):
            stated = meta.get("http-equiv") or meta.get("name") or meta.get("property") or ""
            if stated.lower() in ("content-language", "language", "dc.language"):
                meta.set("content", layout.language.tag)
            elif stated.lower() == "og:locale":
                meta.set("content", layout.language.tag.replace("-", "_"))

    def add_style(self, rules: str) -> None:
        if (head := next(descendants(self.root, "head"), None)) is not None:
            style = head.makeelement(str(head.tag).removesuffix("head") + "style", type="text/css")
            style.text = rules
            head.append(style)

    def written(self) -> str:
        """Gives the page's text. It declares UTF-8, in which it is to be saved."""
        self._forms.keep_values()
        is_declared = self._declare_utf_8()
        if self._loose is None:
            for element in self.root.iter("{http://www.w3.org/1999/xhtml}*"):
                if element.text is None and not len(element) and local_name(element) not in VOID:
                    element.text = ""  # Some readers take `<a/>` for a start tag.
            return serialized(self.root).decode()
        if not is_declared and (top := self._top()) is not None:
            head = next(descendants(self.root, "head"), top)
            head.insert(0, top.makeelement("meta", charset="utf-8"))
        return declaring_utf_8(self._loose.serialized())

    def _declare_utf_8(self) -> bool:
        """Corrects the encoding that the page declares. Gives False if it declares none."""
        is_declared = False
        for meta in descendants(self.root, "meta"):
            stated, content = meta.get("charset"), meta.get("content", "text/html")
            if stated:
                meta.set("charset", stated if stated.lower() == "utf-8" else "utf-8")
            elif meta.get("http-equiv", "").lower() == "content-type":
                stated = content.lower().partition("charset=")[2].strip("\"' ;")
                if stated != "utf-8":
                    meta.set("content", f"{content.partition(';')[0]}; charset=utf-8")
            else:
                continue
            is_declared = True
            self._forms.keep_encoding(stated or "utf-8")
        return is_declared

    def _sheets(self) -> Iterator[StyleSheet]:
        for style in descendants(self.root, "style"):
            yield read_sheet(text_of(style), style.get("media", ""))
        if self._linked:
            for address, media in self._sheet_links():
                yield from (read_sheet(css, media) for css in self._linked(address))

    def _sheet_links(self) -> Iterator[tuple[str, str]]:
        """Yields the address of each style sheet in another file, with the media that it is for."""
        for each in self.root.xpath("/processing-instruction('xml-stylesheet')"):
            yield each.get("href", ""), each.get("media", "")
        for element in descendants(self.root, "link", "style"):
            addresses = imports_of(element.text or "")
            if element.get("rel", "").lower() == "stylesheet":
                addresses.append(element.get("href", ""))
            yield from ((address, element.get("media", "")) for address in addresses)

    def _top(self) -> Element | None:
        """Finds the `html` element. A page that has left its tags out gets the first of them."""
        top = next(self.root.iter("{*}html"), None)
        if top is None and self._loose:
            top = self._loose.start_with("html")
        return top


def parse_xhtml(data: bytes) -> Element | LoosePage:
    """Parses XHTML, loosely if it has to. Much of it is not well formed, and is shown anyway."""
    refuse_past_segments(data.count(b"</p>"))
    xml = without_entities(data)
    try:
        return parse_xml(xml)
    except MalformedError:
        if not re.search(rb"(?i)</(?:html|body)\s*>", data) or b"<!ENTITY" in xml:
            raise
        return LoosePage(decode(data))


def _marks_on_all(root: Element) -> set[Element]:
    """Finds the marks against translating that cover all of a page's text.

    Such a mark only keeps browsers from offering a translation. Where a page also says what is to
    be translated, its author has chosen, and there is none to overrule.
    """
    if not root.xpath(_OPTED_OUT) or root.xpath("//*[@translate='yes' or @translate='']"):
        return set()
    around = [root]
    while not any(_has_letters(text) for text in around[-1].xpath("text()")):
        inner = (each for each in around[-1] if local_name(each) not in _OUTSIDE_THE_TEXT)
        worded = [each for each in inner if _has_letters(text_of(each))]
        if len(worded) != 1:
            break
        around += worded
    return set(filter(is_opted_out, around))


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
