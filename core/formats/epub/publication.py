"""A book's package document: its parts, their order, and what it says of itself."""

import re
from collections.abc import Collection, Iterable, Iterator
from uuid import NAMESPACE_URL, uuid5

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import XML_LANG, Element, descendants, parse_xml
from diglot.core.domain.document import Kind
from diglot.core.formats.base import Layout
from diglot.core.formats.html.entities import without_entities
from diglot.core.formats.html.fragment import EscapedHtml
from diglot.core.formats.trees.document import Tree
from diglot.core.formats.trees.package import Package, in_part
from diglot.core.formats.trees.passage import Passage, PlainText
from diglot.core.formats.trees.scripts import is_right_to_left, may_be_vertical

_DC = "{http://purl.org/dc/elements/1.1/}"
_NCX = "application/x-dtbncx+xml"
_PAGES = ("application/xhtml+xml", "text/html", "text/x-oeb1-document")
_PAGE_SUFFIXES = (".xhtml", ".html", ".htm")
_SVG = "image/svg+xml"
_WORDLESS = ("image", "audio", "video")
# It allows for a byte order mark, and for the zero bytes of UTF-16.
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
_DESCRIPTIONS = ("dcterms:abstract", "schema:abstract", "se:long-description")


def package_document(package: Package) -> str:
    """Finds the part that lists all the others."""
    files = descendants(package.parse("META-INF/container.xml"), "rootfile")
    if name := next(filter(None, (package.locate(f.get("full-path", "")) for f in files)), None):
        return name
    raise DiglotError(_("it is damaged: its list of parts is missing. Get a complete copy."))


class Publication(Tree):
    def __init__(self, package: Package, name: str) -> None:
        self._package, self._name = package, name
        self.root = parse_part(package, name)
        self._items = {each.get("id"): each for each in descendants(self.root, "item")}
        self.passages = list(self._passages())

    def skeleton(self) -> Iterable[str]:
        return (each.get("idref", "") for each in descendants(self.root, "itemref"))

    def pages(self) -> list[str]:
        """Lists the spine's pages in its order, then the others, such as notes and the contents."""
        spine = [self._items[id] for id in self.skeleton() if id in self._items]
        for item in spine:
            if _media_type(item) in (*_PAGES, _SVG) and not self._part(item):
                self._package.read(item.get("href") or "?")  # It says what is missing.
        # Books get media types wrong, and readers show whatever markup the spine lists.
        pages = [item for item in spine if _media_type(item) in _PAGES or self._is_markup(item)]
        return list(dict.fromkeys([*self._names(pages), *self._parts(_PAGES, _PAGE_SUFFIXES)]))

    def contents(self) -> list[str]:
        """Lists the NCX, if there is one."""
        named = (self._items.get(each.get("toc")) for each in descendants(self.root, "spine"))
        items = [item for item in named if item is not None and _media_type(item) not in _PAGES]
        parts = [*self._parts([_NCX], (".ncx",)), *self._names(items)]
        return [part for part in dict.fromkeys(parts) if b"navMap" in self._package.read(part)]

    def style_sheets(self) -> list[str]:
        return self._parts(["text/css"], (".css",))

    def passed_over(self, read: Collection[str]) -> Iterator[str]:
        """Names the parts that may hold text for the reader, and are not among those `read`."""
        spine = [self._items[id] for id in self.skeleton() if id in self._items]
        for item in spine:
            part, kind = self._part(item), _media_type(item).partition("/")[0]
            has_stand_in = item.get("fallback") in self._items
            if part and part not in read and not has_stand_in and kind not in _WORDLESS:
                yield part
        for part in self._package.checksums():
            if part in read or part.startswith(("META-INF/", "__MACOSX/")):
                continue
            is_drawing = part.lower().endswith(".svg") and b"<text" in self._package.read(part)
            if is_drawing or part.lower().endswith(_PAGE_SUFFIXES):
                yield part

    def identifiers(self) -> list[str]:
        """Lists the book's identifiers, the unique one first."""
        return [(each.text or "").strip() for each in self._identifiers()] or [""]

    def adapt(self, layout: Layout) -> str:
        """Makes it another book, in another language, and gives its new identifier."""
        self._set_language(layout)
        self._set_direction(layout)
        edition = f"{self.identifiers()[0]} {layout.language.tag} {layout.bilingual}"
        identifier = uuid5(NAMESPACE_URL, edition).urn
        self._set_identifier(identifier)
        return identifier

    def forget_readings(self) -> None:
        """Removes how the title sorts and sounds, which no longer holds once it is translated."""
        titles = {f"#{title.get('id')}" for title in self.root.iter(f"{_DC}title")}
        for meta in list(descendants(self.root, "meta")):
            is_reading = meta.get("property") in ("file-as", "alternate-script")
            is_calibres = meta.get("name") == "calibre:title_sort"
            if is_calibres or (is_reading and meta.get("refines") in titles):
                _remove(meta)

    def _passages(self) -> Iterator[Passage]:
        for number, element in enumerate(self.root.iter(f"{_DC}title")):
            title = PlainText(element, place=f"title {number}")
            title.kind, title.note = Kind.TITLE, "The book's title."
            yield title
        metas = (m for m in descendants(self.root, "meta") if m.get("property") in _DESCRIPTIONS)
        for number, element in enumerate((*self.root.iter(f"{_DC}description"), *metas)):
            yield from EscapedHtml(element, f"description {number}").passages
        for number, element in enumerate(descendants(self.root, "reference")):
            reference = PlainText(element, "title", f"guide {number}")
            reference.label_of = self._package.anchor(element.get("href", ""), self._name) or ""
            yield reference

    def _parts(self, media_types: Collection[str], suffixes: tuple[str, ...]) -> list[str]:
        """Lists the parts of one kind, whether their media type or their name says so."""
        return self._names(
            item
            for item in descendants(self.root, "item")
            if _media_type(item) in media_types or item.get("href", "").lower().endswith(suffixes)
        )

    def _names(self, items: Iterable[Element]) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self._part, items))))

    def _is_markup(self, item: Element) -> bool:
        part = self._part(item)
        return bool(part and _MARKUP.match(self._package.read(part)))

    def _part(self, item: Element) -> str | None:
        return self._package.locate(href, self._name) if (href := item.get("href")) else None

    def _identifiers(self) -> list[Element]:
        unique = self.root.get("unique-identifier")
        return sorted(self.root.iter(f"{_DC}identifier"), key=lambda each: each.get("id") != unique)

    def _set_language(self, layout: Layout) -> None:
        tag = layout.language.tag
        stated = list(self.root.iter(f"{_DC}language"))
        if stated and not layout.bilingual:
            stated[0].text = tag
        elif first := stated or list(self.root.iter(f"{_DC}title")):
            _add_before(first[0], f"{_DC}language", tag)
        for element in (self.root, *self.root.iter(f"{_DC}title", f"{_DC}description")):
            if element.get(XML_LANG) and not layout.bilingual:
                element.set(XML_LANG, tag)

    def _set_direction(self, layout: Layout) -> None:
        """Has pages turn to the left only for columns, or for a script that runs that way."""
        language = layout.language
        if layout.bilingual and is_right_to_left(language):
            return
        wanted = "rtl" if is_right_to_left(language) else "ltr"
        keeps_columns = may_be_vertical(language) and self.root.get("dir") != "rtl"
        if self.root.get("dir"):
            self.root.set("dir", wanted)
        for spine in descendants(self.root, "spine"):
            stated = spine.get("page-progression-direction")
            may_state = stated or self.root.get("version", "").startswith("3")
            if may_state and not keeps_columns and "rtl" in (stated, wanted):
                spine.set("page-progression-direction", wanted)
        for meta in descendants(self.root, "meta"):
            if meta.get("name") == "primary-writing-mode" and not keeps_columns:
                meta.set("content", "horizontal-rl" if wanted == "rtl" else "horizontal-lr")

    def _set_identifier(self, identifier: str) -> None:
        """Sets the unique identifier. The old ones, such as an ISBN, now name the source."""
        if not (identifiers := self._identifiers()):
            return
        unique, *others = identifiers
        if old := (unique.text or "").strip():
            _add_before(unique, f"{_DC}source", old)
        unique.text = identifier
        for element in identifiers:
            for key in [key for key in element.keys() if key.endswith("scheme")]:  # noqa: SIM118
                del element.attrib[key]
        for element in others:
            element.tag = f"{_DC}source"
        for meta in list(descendants(self.root, "meta")):
            is_about_it = meta.get("refines") == f"#{unique.get('id')}"
            if is_about_it and meta.get("property") == "identifier-type":
                _remove(meta)


def parse_part(package: Package, name: str) -> Element:
    data = package.read(name)
    with in_part(name):
        return parse_xml(without_entities(data))


def _media_type(item: Element) -> str:
    return item.get("media-type", "").partition(";")[0].strip().lower()


def _add_before(neighbour: Element, tag: str, text: str) -> None:
    neighbour.addprevious(element := neighbour.makeelement(tag, nsmap=neighbour.nsmap))
    element.text, element.tail = text, neighbour.tail


def _remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)
