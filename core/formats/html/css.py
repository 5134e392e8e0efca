"""Reads style sheets, to learn which elements they hide and which words they add."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from lxml import etree

from diglot.core.base.xmlfile import Element, local_name

# By property: the values that keep an element out of sight.
_HIDING = {"display": ("none",), "visibility": ("hidden", "collapse"), "mso-hide": ("all",)}
_ALWAYS = re.compile(r"\s*(?:only\s+)?(?:all|screen)?\s*", re.IGNORECASE)
_IMPORT = re.compile(
    r"""@import\s*(?:url\(\s*)?["']?([^"')\s;]+)["']?\s*\)?\s*(?:all|screen)?\s*;"""
)
_STATE = re.compile(r":(?:hover|focus|target|checked)|\[open")
_NAMESPACES = {"epub": "http://www.idpf.org/2007/ops"}
_INLINE = (1_000, 0, 0)
"""The specificity of a `style` attribute, which is above that of any selector."""


class Rule(NamedTuple):
    """One selector with one declaration that hides or shows an element."""

    property: str
    hides: bool
    weight: tuple[bool, tuple[int, int, int]]
    """Whether it is `!important`, and its selector's specificity."""
    selector: str = ""
    tag: str = ""
    """The name that the selector asks of the element itself, if any."""
    names: frozenset[str] = frozenset()
    """The classes and IDs that it asks of it, as `.class` and `#id`."""
    xpath: str = ""
    """Finds the elements that a hiding rule selects."""


class StyleSheet(NamedTuple):
    rules: Sequence[Rule]
    has_words: bool
    """Whether its `content` properties put words on the page."""


def imports_of(css: str) -> list[str]:
    """Lists the addresses of the sheets that a sheet imports for every screen."""
    return _IMPORT.findall(css)


def _applies_always(media: str) -> bool:
    """Tells whether a media query holds on every screen."""
    return any(_ALWAYS.fullmatch(query) for query in media.split(","))


@lru_cache(maxsize=32)
def read_sheet(css: str, media: str = "") -> StyleSheet:
    """Reads a sheet. A rule that hides only on some screens, or only in print, is left out."""
    import tinycss2

    rules: list[Rule] = []
    words: list[str] = []
    waiting = [(tinycss2.parse_stylesheet(css, True, True), _applies_always(media))]
    while waiting:
        nodes, is_certain = waiting.pop()
        for node in nodes:
            if node.type == "qualified-rule":
                declarations = _declarations(node.content)
                rules += _rules(node.prelude, declarations, is_certain=is_certain)
                words += _added_words(declarations)
            elif node.type == "at-rule" and node.content:
                query = _spelled(node.prelude)
                holds = node.lower_at_keyword == "media" and _applies_always(query)
                inner = tinycss2.parse_rule_list(node.content, True, True)
                waiting.append((inner, is_certain and holds))
    return StyleSheet(rules, bool(words))


def hidden_by_css(root: Element, sheets: Iterable[StyleSheet]) -> set[Element]:
    """Finds the elements that the sheets, or their own attributes, keep out of sight.

    One that another rule may show, as a menu is shown under the pointer, is not among them.
    """
    rules = [rule for sheet in sheets for rule in sheet.rules]
    showing = [rule for rule in rules if not rule.hides]
    hidden = set()
    for element, rule in _hiding(root, rules):
        own = _names_of(element)
        near = (each for each in showing if not each.names or not own.isdisjoint(each.names))
        rivals = (*_inline_rules(element.get("style", "")), *near)
        if not any(_may_show(rival, element, rule) for rival in rivals):
            hidden.add(element)
    return hidden


def _hiding(root: Element, rules: Sequence[Rule]) -> Iterator[tuple[Element, Rule]]:
    for element in root.xpath("descendant::*[@style or @hidden]"):
        own = _inline_rules(element.get("style", ""))
        yield from ((element, rule) for rule in own if rule.hides)
        # A browser shows `until-found` text to whoever searches for it.
        if element.get("hidden", "until-found").lower() != "until-found":
            yield element, Rule("hidden", True, (True, _INLINE))
    if not (rules := [rule for rule in rules if rule.hides]):
        return
    # A search is slow, and most of a framework's rules are for classes that the page lacks.
    used = set[str]().union(*map(_names_of, root.xpath("descendant::*[@class or @id]")))
    for rule in rules:
        if rule.names <= used:
            with suppress(etree.XPathError):  # It names a namespace that is not known here.
                yield from ((each, rule) for each in root.xpath(rule.xpath, namespaces=_NAMESPACES))


def _names_of(element: Element) -> set[str]:
    return {f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}


def _may_show(rival: Rule, element: Element, hiding: Rule) -> bool:
    """Tells whether the rival outweighs the hiding rule, and may select the element."""
    if rival.hides or rival.property != hiding.property or rival.weight < hiding.weight:
        return False
    if not rival.selector:
        return True
    if rival.tag not in ("", local_name(element)):
        return False
    if rival.weight == hiding.weight:
        # Two classes of one element, such as `.para` and `.secret`, show no change of state.
        return rival.selector == hiding.selector
    return bool(rival.names or (rival.tag and _STATE.search(rival.selector)))


@lru_cache(maxsize=256)
def _inline_rules(style: str) -> list[Rule]:
    if not any(name in style.lower() for name in _HIDING):
        return []
    last = {each.lower_name: each for each in _declarations(style) if each.lower_name in _HIDING}
    return [Rule(name, _hides(each), (each.important, _INLINE)) for name, each in last.items()]


def _rules(prelude: Sequence[Any], declarations: Sequence[Any], *, is_certain: bool) -> list[Rule]:
    import cssselect

    last = {each.lower_name: each for each in declarations if each.lower_name in _HIDING}
    if not last:
        return []
    rules = []
    # A browser too passes over a rule whose selector it cannot read.
    with suppress(cssselect.SelectorError, RecursionError):
        for selector in cssselect.parse(_spelled(prelude)):
            if selector.pseudo_element:
                continue
            text = selector.canonical()
            tag, names = _subject(selector.parsed_tree)
            for name, declaration in last.items():
                weight = declaration.important, selector.specificity()
                if not _hides(declaration):
                    rules.append(Rule(name, False, weight, text, tag, names))
                elif is_certain:
                    rules.append(Rule(name, True, weight, text, tag, names, _xpath(selector)))
    return rules


def _subject(tree: Any) -> tuple[str, frozenset[str]]:
    """Gives the tag, and the classes and IDs, that a selector asks of the element itself."""
    from cssselect import parser

    names = set()
    while not isinstance(tree, parser.Element):
        if isinstance(tree, parser.Class):
            names.add(f".{tree.class_name}")
        elif isinstance(tree, parser.Hash):
            names.add(f"#{tree.id}")
        tree = tree.subselector if isinstance(tree, parser.CombinedSelector) else tree.selector
    return (tree.element or "").lower(), frozenset(names)


def _xpath(selector: Any) -> str:
    import cssselect

    class AnyNamespace(cssselect.HTMLTranslator):
        def xpath_element(self, selector: Any) -> Any:
            selector.namespace = "*" if selector.element else None
            return super().xpath_element(selector)

    return AnyNamespace().selector_to_xpath(selector)


def _declarations(block: Any) -> list[Any]:
    import tinycss2

    nodes = tinycss2.parse_blocks_contents(block, True, True)
    return [node for node in nodes if node.type == "declaration"]


def _hides(declaration: Any) -> bool:
    words = (token.lower_value for token in declaration.value if token.type == "ident")
    return next(words, "") in _HIDING[declaration.lower_name]


def _added_words(declarations: Sequence[Any]) -> Iterator[str]:
    for declaration in declarations:
        if declaration.lower_name == "content":
            texts = (token.value.strip() for token in declaration.value if token.type == "string")
            yield from (text for text in texts if sum(map(str.isalpha, text)) > 1)


def _spelled(tokens: Sequence[Any]) -> str:
    import tinycss2

    with suppress(RecursionError):
        return str(tinycss2.serialize(tokens))
    return "?"
