"""XLIFF and TMX, in which work moves to and from other translation tools."""

from collections.abc import Container
from io import BytesIO

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import local_name, root_of
from diglot.core.formats.exports.entries import Entry, Unit
from diglot.core.formats.exports.tmx_reading import read_tmx, read_tmx_pairs
from diglot.core.formats.exports.tmx_writing import tmx_lines, to_tmx
from diglot.core.formats.exports.xliff_reading import read_xliff
from diglot.core.formats.exports.xliff_writing import to_xliff
from diglot.core.text.languages import Language

__all__ = [
    "EXCHANGE_SUFFIXES",
    "Entry",
    "Unit",
    "read_entries",
    "read_tmx_pairs",
    "tmx_lines",
    "to_tmx",
    "to_xliff",
]

EXCHANGE_SUFFIXES = frozenset({".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".tmx"})


def read_entries(
    data: bytes, source: Language, target: Language, markup: Container[str] = ()
) -> list[Entry]:
    """For matching by their sources. `markup` is that of the text which they translate."""
    match local_name(root_of(BytesIO(data))):
        case "tmx":
            return list(read_tmx(BytesIO(data), source, target, markup, any_source=True))
        case "xliff":
            return list(read_xliff(data, source, target, markup))
    raise DiglotError(_("neither XLIFF nor TMX. Is its suffix right?"))
