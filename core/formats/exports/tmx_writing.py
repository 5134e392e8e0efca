"""Writes TMX 1.4, a unit at a time."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib.metadata import version
from xml.etree.ElementTree import Element

from diglot.core.base.xmlfile import XML_LANG
from diglot.core.formats.exports.entries import ExportedLine, marks_of
from diglot.core.formats.exports.tmx_reading import MARK_TYPE
from diglot.core.formats.exports.writing import DECLARATION, add_child, fill, written
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax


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


def tmx_lines(
    pairs: Iterable[tuple[str, str, str, str]], sources: Collection[str]
) -> Iterator[str]:
    """Piece by piece. A pair is two tags, the first among `sources`, and their two texts."""
    elements = (
        _with_texts(Element("tu", srclang=source), [(source, ours), (target, theirs)], Syntax())
        for source, target, ours, theirs in pairs
    )
    return _file(elements, next(iter(sources)) if len(sources) == 1 else "*all*")


def _with_texts(unit: Element, texts: Iterable[tuple[str, str]], syntax: Syntax) -> Element:
    numbers: dict[str, list[int]] = {}
    for tag, text in texts:
        variant = add_child(unit, "tuv", {XML_LANG: tag})
        numbers = fill(add_child(variant, "seg"), text, syntax, numbers, tmx=True)
    return unit


def _file(units: Iterable[Element], source: str) -> Iterator[str]:
    header = {
        "creationtool": "diglot",
        "creationtoolversion": version("diglot"),
        "o-tmf": "diglot",
        "segtype": "block",
        "adminlang": "en",
        "srclang": source,
        "datatype": "plaintext",
    }
    yield f'{DECLARATION}<tmx version="1.4">\n{written(Element("header", header))}<body>\n'
    yield from map(written, units)
    yield "</body>\n</tmx>\n"
