"""Has Typst measure and set text, through the template beside this file."""

import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path

import msgspec
import typst

from diglot.core.base.value import Value
from diglot.core.formats.pdf.model import Alignment, Colour
from diglot.core.formats.pdf.writing.fonts import font_list, system_fonts
from diglot.core.formats.trees.scripts import is_right_to_left
from diglot.core.text.languages import Language

_TEMPLATE = Path(__file__).resolve().with_name("page.typ")
_COMPILATIONS_REMEMBERED = 10
_UNSEEN = ("Cc", "Cf", "Zs", "Zl", "Zp")


class TypeSpan(msgspec.Struct, frozen=True):
    """A span is words in one style, or else a gap of so many ems."""

    text: str | None
    width: float = 0
    serif: bool = True
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    colour: Colour = (0, 0, 0)
    target: str | None = None
    """A span with a target comes back as a link to it, which shows where the span was set."""


class TextBlock(msgspec.Struct, frozen=True):
    """A block is a paragraph, measured in points. A hanging indent is negative."""

    pieces: Sequence[TypeSpan]
    longest_word: TypeSpan
    size: float
    width: float
    indent: float = 0
    alignment: Alignment = "left"
    hyphenate: bool = False
    has_leader: bool = False


class PlacedBlock(msgspec.Struct, frozen=True):
    block: TextBlock
    left: float
    top: float
    leading: float


class TypesetPage(msgspec.Struct, frozen=True):
    width: float
    height: float
    blocks: Sequence[PlacedBlock]


class Extent(Value, frozen=True):
    lines: int
    widest_word: float


class Typesetter:
    def __init__(self, language: Language, font: str = "") -> None:
        self.language = language
        self.is_right_to_left = is_right_to_left(language)
        last = language.tag.rpartition("-")[2]
        self._settings = {
            "language": language.code,
            "region": "TW" if language.script == "Hant" else last if last.isupper() else None,
            "right_to_left": self.is_right_to_left,
            "serif": font_list(language, font, serif=True),
            "sans": font_list(language, font, serif=False),
        }

    def measure(self, blocks: Sequence[TextBlock]) -> list[Extent]:
        found = self._compiler(blocks, ()).query("<extents>", field="value", one=True)
        return msgspec.json.decode(found, type=list[Extent])

    def set(self, sheets: Sequence[TypesetPage]) -> bytes:
        """Gives a PDF with a page for each sheet."""
        pdf = self._compiler((), sheets).compile(format="pdf", timestamp=0, pdf_tags=False)
        assert isinstance(pdf, bytes)
        return pdf

    def forget(self) -> None:
        """Frees the layouts that Typst keeps, at some 7 MB a page, until they go unused."""
        for _ in range(_COMPILATIONS_REMEMBERED + 1):
            self.set(())

    def missing(self, characters: Collection[str]) -> list[str]:
        """Gives the characters that no installed font has."""
        sought = sorted(each for each in characters if unicodedata.category(each) not in _UNSEEN)
        block = TextBlock([TypeSpan("".join(sought))], TypeSpan(""), size=10, width=500)
        compiler = self._compiler((), [TypesetPage(500, 500, [PlacedBlock(block, 0, 0, 0)])])
        try:
            # The archival standard is the one that forbids an empty box.
            compiler.compile(format="pdf", timestamp=0, pdf_standards="a-2b", pdf_tags=False)
        except typst.TypstError as error:
            if "could not be displayed" not in error.message:
                return []
            if len(sought) == 1:
                return sought
            return self.missing(sought[::2]) + self.missing(sought[1::2])
        return []

    def _compiler(
        self, to_measure: Sequence[TextBlock], sheets: Sequence[TypesetPage]
    ) -> typst.Compiler:
        job = msgspec.json.encode(self._settings | {"to_measure": to_measure, "sheets": sheets})
        return typst.Compiler(
            _TEMPLATE, font_paths=system_fonts(), sys_inputs={"job": job.decode()}
        )
