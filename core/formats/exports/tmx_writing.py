"""Writes TMX 1.4, a unit at a time."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib.metadata import version
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from diglot.core.base.xmlfile import XML_LANG
from diglot.core.formats.exports.entries import ExportedLine, marks_of
from diglot.core.formats.exports.tmx_reading import MARK_TYPE, MEMORY_FORMAT, TmxPair
from diglot.core.formats.exports.writing import DECLARATION, add_child, fill, written
from diglot.core.text.languages import Language
from diglot.core.text.markup import PLACEHOLDER, Role, Span, Syntax


def to_tmx(
    units: Sequence[ExportedLine],
    syntax: Syntax,
    source: Language,
    target: Language,
    name: str,
    reference: str = "",
) -> str:
    """Writes only what is translated. A memory never comes back, so it holds no reference."""
    elements = []
    for unit in units:
        if (translation := unit.translation) and translation.text and not translation.drop:
            element = Element("tu", tuid=str(unit.segment.id))
            for mark, value in [("file", name), *marks_of(translation)]:
                add_child(element, "prop", type=MARK_TYPE + mark).text = value
            texts = [(source.tag, unit.segment.text), (target.tag, translation.text)]
            elements.append(_with_texts(element, texts, syntax))
    return "".join(_file(elements, source.tag))


def tmx_lines(pairs: Iterable[TmxPair], sources: Collection[str]) -> Iterator[str]:
    """Yields a memory's file piece by piece. `sources` has the tags of all its source languages."""
    source = next(iter(sources)) if len(sources) == 1 else "*all*"
    return _file(map(_unit, pairs), source, MEMORY_FORMAT)


class _Placeholders(Syntax):
    def spans(self, text: str) -> Sequence[Span]:
        """Returns the placeholders. A pair whose halves do not nest is two lone tags."""
        spans: list[Span] = []
        unclosed: list[int] = []
        for found in PLACEHOLDER.finditer(text):
            key = found[0].replace("</", "<")
            role = Role.ATOM
            if key != found[0] and unclosed and spans[unclosed[-1]].key == key:
                opening, role = unclosed.pop(), Role.CLOSE
                spans[opening] = replace(spans[opening], role=Role.OPEN)
            elif found[0].startswith("<g"):
                unclosed.append(len(spans))
            spans.append(Span(*found.span(), role, key))
        return spans


def _unit(pair: TmxPair) -> Element:
    unit, tags = Element("tu", srclang=pair.source_tag), pair.tags
    texts = (tags.source, tags.translation) if tags else (pair.source, pair.translation)
    _with_texts(unit, zip(pair[:2], texts, strict=True), _Placeholders() if tags else Syntax())
    if tags:
        for inline in unit.iterfind("tuv/seg/*"):
            inline.text = tags.codes.get(inline.text or "")
    return unit


def _with_texts(unit: Element, texts: Iterable[tuple[str, str]], syntax: Syntax) -> Element:
    numbers: dict[str, list[int]] = {}
    for tag, text in texts:
        variant = add_child(unit, "tuv", {XML_LANG: tag})
        numbers = fill(add_child(variant, "seg"), text, syntax, numbers, tmx=True)
    return unit


def _file(units: Iterable[Element], source: str, format: str = "diglot") -> Iterator[str]:
    header = {
        "creationtool": "diglot",
        "creationtoolversion": version("diglot"),
        "o-tmf": format,
        "segtype": "block",
        "adminlang": "en",
        "srclang": source,
        "datatype": "plaintext",
    }
    yield f'{DECLARATION}<tmx version="1.4">\n{written(Element("header", header))}<body>\n'
    yield from map(written, units)
    yield "</body>\n</tmx>\n"
