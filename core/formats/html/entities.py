"""Writes out the named characters that books use in their XML, such as `&nbsp;`."""

import re
from html.entities import html5

from diglot.core.base.limits import MAX_PART_BYTES

_REFERENCE = re.compile(rb"<!\[CDATA\[.*?\]\]>|<!--.*?-->|&([A-Za-z_][\w.-]{0,40});", re.DOTALL)
_SUBSET = re.compile(rb"<!DOCTYPE[^<>\[]*+\[(.*?)\]\s*+>", re.DOTALL)
# A definition counts only if it is a short text: no markup, no file and no other entity.
_DEFINITION = re.compile(
    rb"""<!ENTITY\s+([A-Za-z_][\w.-]{0,40})\s+(["'])((?:(?!\2)[^<&%]|&#\w{1,8};){0,200})\2\s*>"""
)
_OF_XML = (b"amp", b"lt", b"gt", b"quot", b"apos")


def without_entities(xml: bytes) -> bytes:
    """Replaces HTML's named characters, and the plain texts that the document type defines.

    Any other definition stays, and the parser refuses it.
    """
    defined: dict[bytes, bytes] = {}
    subset = _SUBSET.search(xml)
    if subset and (definitions := _DEFINITION.findall(subset[1])):
        # Of two definitions, the first counts.
        defined = {name: _quoted(text) for name, quote, text in reversed(definitions)}
        if xml.count(b"&") * max(map(len, defined.values())) > MAX_PART_BYTES:
            return xml
        xml = xml[: subset.start(1)] + _DEFINITION.sub(_line_ends, subset[1]) + xml[subset.end(1) :]

    def written_out(found: re.Match[bytes]) -> bytes:
        name = found[1]
        if not name or name in _OF_XML:
            return found[0]
        if name in defined:
            return defined[name]
        characters = html5.get(f"{name.decode()};", "")
        return b"".join(b"&#%d;" % ord(each) for each in characters) or found[0]

    return _REFERENCE.sub(written_out, xml)


def _quoted(text: bytes) -> bytes:
    return text.replace(b'"', b"&quot;").replace(b"'", b"&apos;")


def _line_ends(definition: re.Match[bytes]) -> bytes:
    """Keeps a definition's line ends, so that an error still names the right line."""
    return b"\n" * definition[0].count(b"\n")
