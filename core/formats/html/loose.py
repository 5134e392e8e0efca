"""Reads HTML that need not be well formed, and writes it back as it was spelled.

libxml2's HTML parser mends a page by rules that are not a browser's: it empties `<h1><p>`, nests
`<wbr>` and rewrites addresses. So the tree is built here from Python's tokens, and each keeps its
source text. Whatever a browser made of the source, it makes of the translation.
"""

from collections.abc import Iterator
from contextlib import suppress
from html import escape
from html.parser import HTMLParser
from itertools import accumulate

from lxml import etree

from diglot.core.base.limits import refuse_past_depth, refuse_past_segments
from diglot.core.base.xmlfile import Element, local_name
from diglot.core.formats.html.elements import BLOCKS, VOID
from diglot.core.formats.trees.tags import EMPHASIS, fit_for_xml

_CELLS = {"td", "th"}
_ROWS = {"tr", "thead", "tbody", "tfoot"}
# A start tag ends an open element of the first set, unless one of the second stands in between.
_IMPLIED_ENDS = {
    "li": ({"li"}, {"ul", "ol", "menu", "dir", "table"}),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl", "table"})),
    **dict.fromkeys(_CELLS, (_CELLS, {"table"})),
    **dict.fromkeys(_ROWS, ({"tr"}, {"table"})),
    **dict.fromkeys(("option", "optgroup"), ({"option"}, {"select", "datalist"})),
    **dict.fromkeys(("rt", "rp", "rb"), ({"rt", "rp", "rb"}, {"ruby"})),
    "a": ({"a"}, set(BLOCKS)),
    "body": ({"head"}, set()),
}
_AROUND_PARAGRAPHS = {"td", "th", "caption", "button", "object", "template", "svg", "select"}
_DEEPEST_FONT = 100


class LoosePage(HTMLParser):
    CDATA_CONTENT_ELEMENTS = ("script", "style", "textarea", "xmp", "iframe", "noembed")  # type: ignore[misc]

    def __init__(self, text: str) -> None:
        refuse_past_segments(text.count("<p>") + text.count("<p "))
        super().__init__()
        self._make = etree.HTMLParser().makeelement  # It takes names such as `o:p` and `@click`.
        self.root: Element = self._make("page")
        """It stands around the page, which may have no `html` element, or several."""
        self._open = [self.root]
        self._source = text
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._spelled: dict[tuple[Element, str], tuple[object, list[str]]] = {}
        """For each start tag, text, end tag and tail: what it was read as, and its source."""
        self._last: tuple[int, list[str]] = (0, self._note(self.root, "text", None))
        self.feed(text)
        self.close()
        self._last[1].append(text[self._last[0] :])

    def serialized(self) -> str:
        return "".join(self._content(self.root))

    def start_with(self, name: str) -> Element:
        """Adds a start tag that the page has left out, below its document type."""
        content = (
            at for at, node in enumerate(self.root) if local_name(node) or (node.tail or "").strip()
        )
        element = self._make(name)
        self.root.insert(0 if (self.root.text or "").strip() else next(content, 0), element)
        self._note(element, "end", None)
        return element

    # Reading

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if (element := self._start(tag, attrs)) is None or tag in VOID:
            return
        if tag != "font" or len(self._open) < _DEEPEST_FONT:  # Old pages never close it.
            self._open.append(element)
            refuse_past_depth(len(self._open))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._start(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        barriers = BLOCKS if tag in EMPHASIS else {"table"}
        if (element := self._close({tag}, barriers)) is None:
            self.handle_comment("")
        else:
            self._begin(self._note(element, "end", None))

    def handle_data(self, data: str) -> None:
        owner, side = self._open[-1], "text"
        if (last := next(owner.iterchildren(reversed=True), None)) is not None:
            owner, side = last, "tail"
        before, source = self._spelled.get((owner, side), (None, []))
        text = f"{before or ''}{fit_for_xml(data)}"
        setattr(owner, side, text)
        self._spelled[owner, side] = text, source
        self._begin(source)

    def handle_comment(self, data: str) -> None:
        """Keeps a comment, or anything else that shows nothing."""
        self._open[-1].append(node := etree.Comment(""))
        self._begin(self._note(node, "start", []))

    def handle_decl(self, decl: str) -> None:
        self.handle_comment(decl)

    handle_pi = unknown_decl = handle_comment

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Reads the section as a comment, as browsers do. Older Pythons raise an error."""
        return self.parse_bogus_comment(i)

    def _start(self, tag: str, attributes: list[tuple[str, str | None]]) -> Element | None:
        if tag in BLOCKS:
            self._close({"p"}, _AROUND_PARAGRAPHS)
        if tag in _IMPLIED_ENDS:
            self._close(*_IMPLIED_ENDS[tag])
        try:
            element = self._make(tag.replace("{", "_"))
        except ValueError:
            self.handle_comment(tag)
            return None
        for name, value in attributes:
            with suppress(ValueError):  # Of two with one name, the first counts.
                element.set(name, element.get(name, fit_for_xml(value or "")))
        self._open[-1].append(element)
        self._begin(self._note(element, "start", element.items()))
        return element

    def _close(self, names: set[str], barriers: set[str] | frozenset[str]) -> Element | None:
        for depth in reversed(range(1, len(self._open))):
            element = self._open[depth]
            if element.tag in names:
                del self._open[depth:]
                return element
            if element.tag in barriers:
                break
        return None

    def _note(self, node: Element, side: str, meaning: object) -> list[str]:
        self._spelled[node, side] = meaning, (source := list[str]())
        return source

    def _begin(self, source: list[str]) -> None:
        """Starts a token, and gives the one before it its source text, which ends here."""
        line, column = self.getpos()
        offset = self._line_starts[line - 1] + column
        self._last[1].append(self._source[self._last[0] : offset])
        self._last = offset, source

    # Writing

    def _content(self, parent: Element) -> Iterator[str]:
        yield self._text(parent, "text", parent.text)
        for node in parent:
            name = local_name(node)
            attributes, source = self._spelled.get((node, "start"), (None, None))
            if source and (not name or attributes == node.items()):
                yield from source
            elif name:
                values = "".join(f' {key}="{escape(value)}"' for key, value in node.items())
                is_empty = name in VOID or "".join(source or ()).endswith("/>")
                yield f"<{name}{values}/>" if is_empty else f"<{name}{values}>"
            else:
                yield "<!---->"
            if name:
                yield "".join(self._content(node)) + self._end(node, source)
            yield self._text(node, "tail", node.tail)

    def _text(self, node: Element, side: str, text: str | None) -> str:
        was, source = self._spelled.get((node, side), (None, []))
        if text == was:
            return "".join(source)
        is_raw = side == "text" and node.tag == "style"
        return (text or "") if is_raw else escape(text or "", quote=False)

    def _end(self, element: Element, start: list[str] | None) -> str:
        """Gives an end tag. One that the source left out stays out, unless words now follow it."""
        if (element, "end") in self._spelled:
            return "".join(self._spelled[element, "end"][1])
        is_empty = element.tag in VOID or "".join(start or ()).endswith("/>")
        is_followed = element.tail != self._spelled.get((element, "tail"), (None,))[0]
        needs_end = start is None or (is_followed and bool(start))
        return f"</{element.tag!s}>" if needs_end and not is_empty else ""
