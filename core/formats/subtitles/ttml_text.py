"""A TTML paragraph's words as a segment's text, and such a text as XML again.

In a text, a line break is a line end, and italics, bold and underline are `<i>`, `<b>` and `<u>`.
Any other span is a `<span>` tag with the usual prefixes, whatever prefixes the file has.
"""

import html
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from diglot.core.base.xmlfile import XML_SPACE, Element, local_name
from diglot.core.formats.subtitles.cues import tidy
from diglot.core.formats.subtitles.looks import Change, TagPair, nested
from diglot.core.formats.subtitles.syntax import TTML_SYNTAX
from diglot.core.formats.subtitles.ttml_styles import Properties, TtmlStyles, change_by
from diglot.core.formats.subtitles.ttml_time import TIMING_ATTRIBUTES, Interval
from diglot.core.text.markup import Role

_NAMESPACES = {
    "itts": "http://www.w3.org/ns/ttml/profile/imsc1#styling",
    "ebutts": "urn:ebu:tt:style",
}
_PREFIXES = {"styling": "tts", "style": "tts", "metadata": "ttm"}
_SWITCHES = {
    "i": ("fontStyle", "italic"),
    "b": ("fontWeight", "bold"),
    "u": ("textDecoration", "underline"),
}
# These belong to the source's own words, and would be wrong on a translation.
_NOT_CARRIED = frozenset(
    {*TIMING_ATTRIBUTES, "id", "lang", "space", "direction", "unicodeBidi", "textCombine"}
)
_READINGS = ("text", "textContainer", "delimiter")
_ATTRIBUTE = re.compile(r'(?:([a-z]+):)?([A-Za-z]+)="([^"]*)"')
_SPACES = re.compile(r"[ \t\r\n]+")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_OPENS_A_TAG = re.compile(r"<(?=/?(?:[ibu]|span)\b)", re.IGNORECASE)


class TimedWords(NamedTuple):
    text: str
    tags: tuple[TagPair, ...]
    interval: Interval


class TtmlMarkup:
    """One file's way to spell what is inside a paragraph."""

    def __init__(self, root: Element, styles: TtmlStyles) -> None:
        self._styles = styles
        base = root.nsmap.get(root.prefix) or "http://www.w3.org/ns/ttml"
        self._namespaces = {"tts": f"{base}#styling", "ttm": f"{base}#metadata", **_NAMESPACES}
        declared = {_usual_prefix(uri): prefix for prefix, uri in root.nsmap.items() if prefix}
        self._prefixes = {
            usual: declared.get(usual) or (f"{usual}-2" if usual in root.nsmap else usual)
            for usual in self._namespaces
        }
        self._undeclared = [usual for usual in self._namespaces if usual not in declared]
        self._switches: dict[str, str] = {}
        """The span by which the file itself says `i`, `b` or `u`."""

    def name(self, usual: str) -> str:
        """Returns an attribute's name, such as `tts:color`, with the file's own prefix."""
        prefix, _colon, name = usual.rpartition(":")
        return f"{self._prefixes[prefix]}:{name}" if prefix in self._prefixes else usual

    def declarations(self, written: str) -> dict[str, str]:
        """Returns the attributes that the root needs for the prefixes in newly written XML."""
        return {
            f"xmlns:{self._prefixes[usual]}": self._namespaces[usual]
            for usual in self._undeclared
            if f" {self._prefixes[usual]}:" in written
        }

    def words_in(
        self, element: Element, intervals: Mapping[Element, Interval], outer: TimedWords
    ) -> Iterator[TimedWords]:
        """Yields the stretches of text in a paragraph or a span, without ruby readings."""
        spaces = (each.get(XML_SPACE) for each in (element, *element.iterancestors()))
        is_preserved = next(filter(None, spaces), "") == "preserve"

        def words(text: str | None) -> TimedWords:
            text = text or ""
            text = _OPENS_A_TAG.sub("&lt;", text if is_preserved else _SPACES.sub(" ", text))
            return outer._replace(text=text)

        yield words(element.text)
        for node in element:
            if local_name(node) == "br":
                yield outer._replace(text="\n")
            elif node in intervals and self._styles.of(node).get("ruby") not in _READINGS:
                tags = outer.tags + self._tags_of(node)
                inner = TimedWords("", tags, intervals[node].within(outer.interval))
                yield from self.words_in(node, intervals, inner)
            yield words(node.tail)

    def change_by(self, tag: str) -> Change:
        own = {name: html.unescape(value) for _prefix, name, value in _ATTRIBUTE.findall(tag)}
        return change_by(self._styles.named_by(own) | own)

    def to_xml(self, text: str, prefix: str) -> str:
        """Returns well-formed XML for any text. `prefix` is the paragraph's, with its colon."""
        parts, at = [], 0
        for span in TTML_SYNTAX.spans(text):
            parts.append(_escaped(text[at : span.start], prefix))
            at = span.end
            if span.role is Role.OPEN:
                parts.append(f"<{prefix}span{self._attributes(text[span.start : span.end])}>")
            elif span.role is Role.CLOSE:
                parts.append(f"</{prefix}span>")
        return "".join(parts) + _escaped(text[at:], prefix)

    def _attributes(self, tag: str) -> str:
        if switch := _SWITCHES.get(letter := tag.strip("< >").lower()):
            tag = self._switches.get(letter) or 'tts:{}="{}"'.format(*switch)
        own = {
            self.name(f"{prefix}:{name}" if prefix else name): html.unescape(value)
            for prefix, name, value in _ATTRIBUTE.findall(tag)
            if prefix in ("", *self._prefixes) and name not in (*_NOT_CARRIED, "xmlns")
        }
        return spelled_attributes(own)

    def _tags_of(self, span: Element) -> tuple[TagPair, ...]:
        properties: Properties = {
            name: value for name, value in self._styles.of(span).items() if name not in _NOT_CARRIED
        }
        if not properties or "ruby" in properties:
            return ()
        own = {}
        for qualified, value in span.items():
            namespace, _brace, name = qualified.lstrip("{").rpartition("}")
            prefix = _usual_prefix(namespace)
            if name not in _NOT_CARRIED and (prefix or not namespace):
                own[f"{prefix}:{name}" if prefix else name] = _SPACES.sub(" ", value)
        switches = []
        for letter, (name, value) in _SWITCHES.items():
            if properties == {name: value}:
                self._switches.setdefault(letter, spelled_attributes(own))
                return ((f"<{letter}>", f"</{letter}>"),)
            if own.get(f"tts:{name}") == value:
                del own[f"tts:{name}"]
                switches.append((f"<{letter}>", f"</{letter}>"))
        rest = [(f"<span{spelled_attributes(own)}>", "</span>")] if own else []
        return (*rest, *switches)


def text_of(stretches: list[TimedWords]) -> str:
    return re.sub("  +", " ", tidy(nested((each.text, each.tags) for each in stretches)))


def unescaped(words: str) -> str:
    return words.replace("&lt;", "<")


def xml_safe(text: str) -> str:
    return _NOT_XML.sub("", text)


def spelled_attributes(attributes: Mapping[str, str]) -> str:
    def quoted(value: str) -> str:
        return html.escape(xml_safe(value), quote=False).replace('"', "&quot;")

    return "".join(f' {name}="{quoted(value)}"' for name, value in attributes.items())


def _escaped(words: str, prefix: str) -> str:
    return html.escape(xml_safe(unescaped(words)), quote=False).replace("\n", f"<{prefix}br/>")


def _usual_prefix(namespace: str) -> str:
    """Returns a namespace's usual prefix. TTML's drafts had others that end in the same words."""
    known = next((prefix for prefix, uri in _NAMESPACES.items() if uri == namespace), "")
    base, _hash, part = namespace.rpartition("#")
    return known or (_PREFIXES.get(part, "") if base.endswith(("/ttml", "/ttaf1")) else "")
