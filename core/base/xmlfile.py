"""Reads XML that came from elsewhere. No entity is expanded, and nothing is fetched.

The parser gets bytes, so that it goes by the encoding that the file declares.
"""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any, BinaryIO, Literal, TypeAlias

from lxml import etree

from diglot.core.base.decoding import detect_encoding
from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.messages import _

Element: TypeAlias = etree._Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"

_BLOCK_BYTES = 64 * 1024
# libxml2's own limits. A text is measured in UTF-8, which may take thrice the file's bytes.
_DEEPEST = 256
_LONGEST_TEXT = 10_000_000 // 3


def parse_xml(data: bytes) -> Element:
    """Returns the root. Comments stay as nodes, and so does a reference such as `&nbsp;`."""
    data = data.lstrip()
    # Trados embeds the original file as one text, which may be longer than the parser allows.
    # Lifting that limit lifts the others too, so they are applied here.
    if is_huge := len(data) > _LONGEST_TEXT:
        root_of(BytesIO(data))
    with _explained():
        root = etree.fromstring(data, etree.XMLParser(huge_tree=is_huge, **_options(data)))
    if is_huge and (deep := root.xpath("/*" * (_DEEPEST + 1))):
        raise MalformedError(deep[0].sourceline, _too_large())
    return _without_entities(root)


def root_of(file: BinaryIO) -> Element:
    """Returns the root with its attributes, for which only the start of the file is read."""
    return _without_entities(next(_events(file, "start", None)))


def stream_xml(file: BinaryIO, *names: str) -> Iterator[Element]:
    """Yields each element of those names. To bound memory, it is gone once the next is taken."""
    root_of(file)
    for element in _events(file, "end", [f"{{*}}{name}" for name in names]):
        yield element
        element.clear(keep_tail=True)
        while (parent := element.getparent()) is not None and element.getprevious() is not None:
            del parent[0]


def local_name(element: Element) -> str:
    """Returns the tag without its namespace. A comment or a reference has an empty one."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def children(element: Element, *names: str) -> Iterator[Element]:
    """Yields the children of those names, in any namespace."""
    return element.iterchildren(*(f"{{*}}{name}" for name in names))


def child(element: Element, name: str) -> Element | None:
    return next(children(element, name), None)


def descendants(element: Element, *names: str) -> Iterator[Element]:
    """Yields the descendants of those names, in any namespace."""
    return element.iterdescendants(*(f"{{*}}{name}" for name in names))


def attribute(element: Element, name: str) -> str:
    """Returns the value of the attribute of that name in any namespace, or an empty text."""
    found = (value for key, value in element.items() if key.rpartition("}")[2] == name)
    return next(found, "")


def text_of(element: Element) -> str:
    """Returns all the text inside the element, without comments."""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _events(
    file: BinaryIO, event: Literal["start", "end"], tags: list[str] | None
) -> Iterator[Element]:
    file.seek(0)
    block = file.read(_BLOCK_BYTES).lstrip()
    parser = etree.XMLPullParser([event], tag=tags, **_options(block))
    with _explained():
        while block:
            try:
                parser.feed(block)
            except etree.XMLSyntaxError:
                if event == "start":  # A fault further on does not hide which root it has.
                    yield from (element for kind, element in parser.read_events())
                raise
            yield from (element for kind, element in parser.read_events())
            block = file.read(_BLOCK_BYTES)
        parser.close()
        yield from (element for kind, element in parser.read_events())


def _options(opening: bytes) -> dict[str, Any]:
    # Programs that save as UTF-8 often leave another encoding declared. .NET declares UTF-16.
    is_utf_16 = opening.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
    is_utf_8 = not is_utf_16 and detect_encoding(opening[:_BLOCK_BYTES]) == "utf-8"
    encoding = "utf-8" if is_utf_8 else None
    return {"resolve_entities": False, "load_dtd": False, "no_network": True, "encoding": encoding}


def _without_entities(root: Element) -> Element:
    definitions = root.getroottree().docinfo.internalDTD
    if definitions is not None and definitions.entities():
        raise DiglotError(
            _("it defines XML entities, which diglot does not read. Replace them with their text.")
        )
    return root


def _too_large() -> str:
    return _("an XML element is too long, or nested too deeply. Split it.")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        match error.code:
            case etree.ErrorTypes.ERR_INVALID_ENCODING | etree.ErrorTypes.ERR_UNSUPPORTED_ENCODING:
                problem = _("not in the encoding that its first line names. Save it as UTF-8.")
            case etree.ErrorTypes.ERR_RESOURCE_LIMIT:
                problem = _too_large()
            case _:
                problem = _("not well-formed XML. Export it again.")
        raise MalformedError(error.lineno or 1, problem) from None
