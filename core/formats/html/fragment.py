"""HTML that stands as text inside an element, as a book's description often does."""

from collections.abc import Sequence

from diglot.core.base.xmlfile import Element
from diglot.core.formats.base import Layout
from diglot.core.formats.html.hidden import hidden_elements
from diglot.core.formats.html.loose import LoosePage
from diglot.core.formats.html.walk import Walk
from diglot.core.formats.trees.passage import Passage, PlainText, Untouched
from diglot.core.formats.trees.tags import WRITTEN_TAG, Token


class EscapedHtml:
    def __init__(self, element: Element, place: str) -> None:
        self._element = element
        self.passages: list[Passage] = [PlainText(element, place=place)]
        if WRITTEN_TAG.search(text := element.text or ""):
            self._page = LoosePage(text)
            root = self._page.root
            self.passages = [
                each
                if isinstance(each, Untouched)
                else _EscapedPassage(self, each, f"{place} {each.place}")
                for each in Walk(root, lambda link: None, hidden_elements(root)).passages
            ]

    def save(self) -> None:
        self._element.text = self._page.serialized()


class _EscapedPassage(Passage):
    def __init__(self, fragment: EscapedHtml, inner: Passage, place: str) -> None:
        self._fragment, self._inner, self.tokens, self.place = fragment, inner, inner.tokens, place

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        self._inner.replace(tokens, layout)
        self._fragment.save()
