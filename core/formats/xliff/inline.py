"""The words and inline tags of a source or a target. TMX has the same elements."""

import html
import re
from collections.abc import Iterator
from functools import lru_cache

from lxml import etree

from diglot.core.base.value import Value
from diglot.core.base.xmlfile import Element, attribute, local_name, text_of
from diglot.core.text.markup import Role

_WRAPPERS = frozenset({"g", "pc", "mrk", "hi"})
_LINE_BREAK = re.compile(r"\s*(?:<br\s*/?>|\\line\b|\\[nN]|\n)\s*", re.IGNORECASE)


class InlineCode(Value, frozen=True):
    element: Element
    role: Role
    """An element that holds words to translate opens and closes. The rest are atoms, even `bpt`."""

    @property
    def code(self) -> str:
        """The markup of the original file, where the tag holds it or points at it."""
        name = {Role.OPEN: "dataRefStart", Role.CLOSE: "dataRefEnd"}.get(self.role, "dataRef")
        if reference := self.element.get(name):
            unit = next(self.element.iterancestors("{*}unit"), self.element)
            return _original_data(unit).get(reference, "")
        is_code = self.role is Role.ATOM and not _is_protected(self.element)
        return text_of(self.element) if is_code else ""

    @property
    def equivalent(self) -> str:
        """The text that it stands for: protected words, or the white space between two."""
        if _is_protected(self.element):
            return text_of(self.element)
        get = self.element.get
        kind = get("ctype") or get("subType") or get("type")
        if kind in ("lb", "xlf:lb") or _LINE_BREAK.fullmatch(self.code[:20]):
            return "\n"
        return " " if (get("equiv-text") or get("equiv") or self.code).isspace() else ""


def inline(element: Element) -> Iterator[str | InlineCode]:
    """Yields the element's words and tags, as they stand once every tracked change is accepted."""
    if element.text:
        yield element.text
    for each in element:
        yield from _pieces(each)
        if each.tail:
            yield each.tail


def is_deleted(element: Element) -> bool:
    """Tells whether a tracked change in Trados or memoQ deletes the element."""
    return element.get("mtype") == "x-sdl-deleted" or attribute(element, "tctype") == "del"


@lru_cache(maxsize=1)
def _original_data(unit: Element) -> dict[str | None, str]:
    return {each.get("id"): text_of(each) for each in unit.iterfind("{*}originalData/{*}data")}


def _is_protected(element: Element) -> bool:
    return element.get("mtype") == "protected" or element.get("translate") == "no"


def _pieces(element: Element) -> Iterator[str | InlineCode]:
    name = local_name(element)
    if isinstance(element, etree._Entity):
        yield html.unescape(element.text)
    elif name == "cp":
        yield html.unescape(f"&#x{element.get('hex', '')[:6]};")
    elif name in _WRAPPERS and not _is_protected(element):
        if not is_deleted(element):
            yield InlineCode(element, Role.OPEN)
            yield from inline(element)
            yield InlineCode(element, Role.CLOSE)
    elif name:
        yield InlineCode(element, Role.ATOM)
