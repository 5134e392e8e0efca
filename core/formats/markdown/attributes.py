"""The attributes that a reader sees: of links, HTML's tags, MDX's components and shortcodes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_NAMES = (
    "alt|alt-text|title|subtitle|label|aria-label|description|caption|summary|placeholder|tooltip|heading"
    "|header|headline|tagline|text|message|content|question|cta|[a-z]+(?:Text|Title|Label)"
)
# The colon is for an object inside a property, as in `values={[{label: 'Apple'}]}`.
_ATTRIBUTE = re.compile(
    rf"""(?<=[\s{{,])(?P<name>{_NAMES})(?:=\{{?|: *)(?P<quote>["'])"""
    r"""(?P<value>(?:(?!(?P=quote))[^\\]|\\.)*+)(?P=quote)|"[^"]*+"|'[^']*+'""",
    re.DOTALL,
)
_TAG = re.compile(
    r"<(?!(?:code|kbd|samp|tt|var|math|svg|pre|script|style|meta)\b)[A-Za-z]"
    r"|\{\{[<%]|\{%|\{ ?(?:[:.#]|[\w-]+=)|:::image"
)
# Hugo's themes also take a box's title by its position.
_UNNAMED_TITLE = re.compile(
    r'\{\{[<%] *(?:details|expand|collapse|(?:notice|admonition) +"?\w++"?) +"([^"]*+)"'
)
# A link's end, or an image with no text. Docsify's titles that begin with a colon are options.
_LINK_TITLE = re.compile(
    r"""(?:!?\[)?\]?\(\s*+(?:<[^<>]*+>|\S++)\s++(?P<quote>["'])(?!:)"""
    r"""(?P<value>(?:(?!(?P=quote))[^\\]|\\.)*+)(?P=quote)\s*+\)"""
)
_NAME_OF_A_THING = re.compile(r"\S*[./_\\]\w\S*|.", re.ASCII)
"""A file's name, an identifier or one letter."""


class Attribute(NamedTuple):
    name: str
    start: int
    end: int
    """The two offsets are those of its value within the tag, inside the quotes."""
    text: str


def visible_attributes(tag: str) -> Iterator[Attribute]:
    if link := _LINK_TITLE.fullmatch(tag):
        yield _attribute("title", link)
    if not _TAG.match(tag) or 'translate="no"' in tag:
        return
    if title := _UNNAMED_TITLE.match(tag):
        yield Attribute("title", *title.span(1), title[1])
    for found in _ATTRIBUTE.finditer(tag):
        if found["name"]:
            yield _attribute(found["name"], found)


def _attribute(name: str, found: re.Match[str]) -> Attribute:
    text = re.sub(r"""\\(["'])""", r"\1", " ".join(found["value"].split()))
    return Attribute(name, *found.span("value"), text)


def is_worded(attribute: Attribute) -> bool:
    return not (attribute.text.isascii() and _NAME_OF_A_THING.fullmatch(attribute.text))


def with_values(tag: str, values: dict[int, str]) -> str:
    """Gives new values to some of the tag's visible attributes, by their number from 0."""
    for number, attribute in reversed(list(enumerate(visible_attributes(tag)))):
        if number in values:
            value = _between(tag[attribute.end], values[number])
            tag = tag[: attribute.start] + value + tag[attribute.end :]
    return tag


def without_values(tag: str) -> str:
    """Returns what is the same in a tag and in its translation."""
    count = sum(1 for _ in visible_attributes(tag))
    return with_values(tag, dict.fromkeys(range(count), ""))


def _between(quote: str, text: str) -> str:
    """Makes an attribute's inner quotes curly, since HTML, scripts and templates all take those."""
    opening, closing = "“”" if quote == '"' else "‘’"
    text = re.sub(rf"(?<![^\s(]){quote}", opening, text)
    return text.replace(quote, closing).rstrip("\\")
