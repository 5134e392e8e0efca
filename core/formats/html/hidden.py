"""Finds the parts of a page that no reader sees. Their text is never sent, and never changed."""

import re
from collections.abc import Collection, Iterable, Iterator

from diglot.core.base.xmlfile import Element, local_name, text_of
from diglot.core.formats.html.css import StyleSheet, hidden_by_css
from diglot.core.formats.html.elements import semantics

# A script shows a page that is hidden as a whole, and a browser shows a title.
# A hidden break still parts lines of verse, and a ruby reading is left out in any case.
_SHOWN_ANYWAY = ("html", "head", "title", "meta", "body", "br", "rt", "rp")
# A reading system shows a book's contents and notes on demand, as a page shows a tab or a dialog.
_ON_DEMAND = re.compile(r"\b(?:tabpanel|(?:alert)?dialog|menu|tooltip|(?:foot|end|rear)notes?)\b")
_NAVIGATION = re.compile(r"\b(?:toc|landmarks|page-?list|lo[aitv])\b")
_TYPES = ("role", "epub:type", "{http://www.idpf.org/2007/ops}type")
_REFERENCES = "//@aria-controls | //@aria-labelledby | //@aria-describedby"


def hidden_elements(root: Element, sheets: Iterable[StyleSheet] = ()) -> set[Element]:
    """Finds the elements that are hidden themselves. Whatever stands in them is hidden too."""
    if not (candidates := hidden_by_css(root, sheets)):
        return candidates
    referred = {id for ids in root.xpath(_REFERENCES) for id in ids.split()}
    return {each for each in candidates if each.get("id") not in referred and not _is_shown(each)}


def visible_text(element: Element, hidden: Collection[Element]) -> str:
    """Joins the text inside an element, without what is hidden."""
    return "".join(_visible(element, hidden)) if hidden else text_of(element)


def _visible(element: Element, hidden: Collection[Element]) -> Iterator[str]:
    if element in hidden or not local_name(element):
        return
    yield element.text or ""
    for node in element:
        yield from _visible(node, hidden)
        yield node.tail or ""


def _is_shown(element: Element) -> bool:
    if local_name(element) in _SHOWN_ANYWAY:
        return True
    if local_name(element) == "option":  # A list's prompt is shown until something is chosen.
        return element.get("selected") is not None or element.get("value") == ""
    if _ON_DEMAND.search(" ".join(element.get(key, "") for key in _TYPES)):
        return True
    around = (element, *element.iterancestors())
    return any(local_name(each) == "nav" and _NAVIGATION.search(semantics(each)) for each in around)
