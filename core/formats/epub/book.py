"""An EPUB, in which the words change, and what the book says of its language and identity."""

import re
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Self

from diglot.core.base.messages import message
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Kind, Severity
from diglot.core.formats.base import Layout, Translations
from diglot.core.formats.epub.ncx import Ncx
from diglot.core.formats.epub.protection import refuse_drm, rekeyed_fonts
from diglot.core.formats.epub.publication import Publication, package_document
from diglot.core.formats.html.css import imports_of
from diglot.core.formats.html.page import HtmlPage, parse_xhtml
from diglot.core.formats.html.restyling import restyled_sheet
from diglot.core.formats.trees.document import TreeDocument
from diglot.core.formats.trees.package import Package, in_part, serialized
from diglot.core.formats.trees.scripts import ScriptChange, may_be_vertical

_VERTICAL = re.compile(rb"writing-mode\s*:\s*(?:vertical|tb-)")
_NAMED_PARTS = 10
_PREFIXES = ("-epub-", "-webkit-", "")
_IN_ROWS = "html, html * {{ {} }}".format(
    " ".join(f"{prefix}writing-mode: horizontal-tb !important;" for prefix in _PREFIXES)
)


class EpubDocument(TreeDocument[HtmlPage | Publication | Ncx]):
    def __init__(self, data: bytes) -> None:
        self._package = Package(data)
        refuse_drm(self._package)
        self._root = package_document(self._package)
        publication = Publication(self._package, self._root)
        self._contents = publication.contents()
        self._styles = publication.style_sheets()
        self._loose: set[str] = set()
        super().__init__(dict.fromkeys([self._root, *publication.pages(), *self._contents]))
        self._report_parts(publication)

    def render(self, translations: Translations, layout: Layout) -> bytes:
        publication, _ = self._filled(self._root, translations, layout)
        assert isinstance(publication, Publication)
        titles = (
            slot for slot in self.slots if (slot.part, slot.block.kind) == (self._root, Kind.TITLE)
        )
        if not layout.bilingual and any(self._text(slot, translations) for slot in titles):
            publication.forget_readings()
        old = publication.identifiers()
        identifier = publication.adapt(layout)
        changes = dict(rekeyed_fonts(self._package, old, identifier))
        changes |= {"mimetype": b"application/epub+zip", self._root: serialized(publication.root)}
        change = self._change(layout)
        if not layout.bilingual:
            changes.update(self._restyled_sheets(change))
        for part in list(self.skeletons)[1:]:
            tree, is_changed = self._filled(part, translations, layout)
            if isinstance(tree, Ncx):
                tree.adapt(layout, identifier)
                changes[part] = serialized(tree.root)
            elif isinstance(tree, HtmlPage) and is_changed:
                tree.adapt(layout, change)
                if self._is_in_columns(part) and not may_be_vertical(layout.language):
                    tree.add_style(_IN_ROWS)
                changes[part] = tree.written().encode()
        return self._package.repacked(changes, first="mimetype")

    def frame(self, layout: Layout) -> list[str]:
        others = (
            item for item in self._package.checksums().items() if item[0] not in self.skeletons
        )
        return [*super().frame(layout), *map(str, others)]

    def _open(self, part: str) -> HtmlPage | Publication | Ncx:
        if part == self._root:
            return Publication(self._package, part)
        if part in self._contents:
            return Ncx(self._package, part)
        data = self._package.read(part)
        with in_part(part):
            resolve = partial(self._package.anchor, base=part)
            page = HtmlPage(parse_xhtml(data), resolve, partial(self._linked_sheets, base=part))
        if page.is_loose:
            self._loose.add(part)
        for passage in page.passages:
            if passage.kind is Kind.TITLE:  # It repeats the chapter's, or the book's.
                passage.label_of = part
        return page

    def _reread(self, output: bytes) -> Self:
        return type(self)(output)

    def _linked_sheets(self, link: str, base: str) -> Iterator[str]:
        """Yields the style sheet that a link in the part `base` leads to, and what it imports."""
        from tinycss2.bytes import decode_stylesheet_bytes

        waiting, seen = [self._package.locate(link, base)], {base}
        while waiting:
            if (name := waiting.pop()) and name not in seen:
                seen.add(name)
                css, _encoding = decode_stylesheet_bytes(self._package.read(name))
                waiting += (self._package.locate(each, name) for each in imports_of(css))
                yield css

    def _restyled_sheets(self, change: ScriptChange) -> Iterator[tuple[str, bytes]]:
        for name in self._styles:
            # Only ASCII changes, so any encoding comes through Latin-1 as it was.
            css = self._package.read(name).decode("latin-1")
            if (restyled := restyled_sheet(css, change)) != css:
                yield name, restyled.encode("latin-1")

    def _is_in_columns(self, part: str) -> bool:
        return self._has_vertical_styles or bool(_VERTICAL.search(self._package.read(part)))

    @cached_property
    def _has_vertical_styles(self) -> bool:
        return any(_VERTICAL.search(self._package.read(name)) for name in self._styles)

    def _report_parts(self, publication: Publication) -> None:
        if parts := list(dict.fromkeys(publication.passed_over(self.skeletons))):
            notice = message(
                "These parts are not translated, because they are not in the book's list of "
                "pages: {parts}",
                parts=", ".join(parts[:_NAMED_PARTS]) + (", …" if parts[_NAMED_PARTS:] else ""),
            )
            self._report(notice)
        firsts = {slot.part: slot.own[0] for slot in reversed(self.slots) if slot.own}
        for part in sorted(self._loose & firsts.keys()):
            remark = message(
                "{part} is not well-formed XML. It was read as a browser would.", part=part
            )
            self.remarks = [
                *self.remarks,
                Finding(firsts[part], CheckName.SOURCE, Severity.NOTE, remark),
            ]
