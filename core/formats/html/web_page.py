"""A web page, in which only the words change."""

import re
from html import escape
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from diglot.core.formats.base import Layout, Translations
from diglot.core.formats.html.loose import LoosePage
from diglot.core.formats.html.page import HtmlPage, parse_xhtml
from diglot.core.formats.trees.document import TreeDocument
from diglot.core.formats.trees.package import declaring_utf_8

_HEAD = re.compile(r"<head(?:\s[^<>]*)?>", re.IGNORECASE)


class HtmlDocument(TreeDocument[HtmlPage]):
    def __init__(self, text: str) -> None:
        self._source = text
        super().__init__([""])

    def render(self, translations: Translations, layout: Layout) -> str:
        page, _ = self._filled("", translations, layout)
        page.adapt(layout, self._change(layout))
        return page.written()

    def for_preview(self, output: str, source: Path) -> str:
        # Its pictures and style sheets are beside the source.
        base = f'<base href="{escape(source.as_uri())}"/>'
        return _HEAD.sub(lambda head: head[0] + base, output, 1)

    def _open(self, part: str) -> HtmlPage:
        return HtmlPage(LoosePage(self._source), _anchor)

    def _reread(self, output: str) -> Self:
        return type(self)(output)


class XhtmlDocument(HtmlDocument):
    def _open(self, part: str) -> HtmlPage:
        return HtmlPage(parse_xhtml(declaring_utf_8(self._source).encode()), _anchor)


def _anchor(link: str) -> str | None:
    return unquote(link) if link.startswith("#") and link != "#" else None
