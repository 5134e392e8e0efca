"""XLIFF and TMX, in which work moves to and from other translation tools."""

from collections.abc import Container
from io import BytesIO
from pathlib import PurePath

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import local_name, root_of
from diglot.core.formats import format_of
from diglot.core.formats.exports.entries import ExportedLine, ForeignPair
from diglot.core.formats.exports.tmx_reading import TmxPair, read_tmx, read_tmx_pairs
from diglot.core.formats.exports.tmx_writing import tmx_lines, to_tmx
from diglot.core.formats.exports.xliff_reading import XliffFile
from diglot.core.formats.exports.xliff_writing import to_xliff
from diglot.core.text.languages import Language

__all__ = [
    "ExportedLine",
    "ForeignPair",
    "TmxPair",
    "has_entries",
    "read_entries",
    "read_tmx_pairs",
    "tmx_lines",
    "to_tmx",
    "to_xliff",
]


def has_entries(path: PurePath) -> bool:
    """Tells whether the file is named as XLIFF or TMX, which hold sources beside translations."""
    return format_of(path).is_bilingual or path.suffix.lower() in (".mxliff", ".tmx")


def read_entries(
    data: bytes, source: Language, target: Language, markup: Container[str] = ()
) -> list[ForeignPair]:
    """Reads an XLIFF or a TMX file. `markup` is that of the text which it translates."""
    match local_name(root_of(BytesIO(data))):
        case "tmx":
            return list(read_tmx(BytesIO(data), source, target, markup, any_source=True))
        case "xliff":
            return list(XliffFile(data).entries(source, target, markup))
    raise DiglotError(_("neither XLIFF nor TMX. Is its extension right?"))
