"""Reads the glyphs of a page, in the order of its content."""

import ctypes
import math
import re
import statistics
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as raw

from diglot.core.formats.pdf.geometry import Box, turn_of, turned
from diglot.core.formats.pdf.model import ASCENT, DESCENT, FontStyle, Tagged

UNKNOWN = "\ufffd"
"""This stands for a glyph whose font does not say which character it is."""

_MATHS_FONT = re.compile(
    r"CMMI|CMB?SY|CMEX|MS[AB]M|EU[FSR][MB]|RSFS|Math|Symbol|MT-?(MI|SY|EX)|[tp]x(mi|sy|ex)"
    r"|Dingbats|Wingdings|Webdings|Awesome|Emoji|stmary|wasy|esint",
    re.IGNORECASE,
)
_MONOSPACED_FONT = re.compile(
    r"CMS?L?I?TT|SFTT|[tp]xtt|Courier|Mono(?!type)|MonL|Consol|Menlo|Monaco|Typewriter|Code(?!c)",
    re.IGNORECASE,
)
_BOLD_FONT = re.compile(r"Bold|Black|Heavy|Demi|-Medi(?!um)|-Bd|CM(SS)?BX|CMB\d|SFBX|Lin\w+T[BZ]")
_ITALIC_FONT = re.compile(r"Ital|Obli|-(Bold|Bd|Semibold|Light)?It|CM(BX)?(TI|SL)|SF(TI|SL)|TB?I$")
_SANS_FONT = re.compile(
    r"Sans|SanL|Arial|Arimo|Helvet|Calibri|Carlito|Aptos|Verdana|Tahoma|Segoe|Roboto|Lato|Inter\b"
    r"|Myriad|Frutiger|Univers|Futura|Avenir|Gill|Trebuchet|Montserrat|Gothi|Grotes|Biolinum|CMSS"
    r"|SFSS|Hei|PingFang|DengXian|Meiryo",
    re.IGNORECASE,
)
_ITALIC_FLAG = 1 << 6
_SOFT_HYPHENS = "\x02\xad\ufffe"
# TeX's bitmap fonts do not name their glyphs, and have the ligatures at these codes.
_TEX_LIGATURES = dict(zip("\x1b\x1c\x1d\x1e\x1f", ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
_WORD_GAP = 0.15


@dataclass(slots=True)
class Glyph:
    text: str
    left: float
    right: float
    y: float
    style: FontStyle
    turn: int | None
    """Slanted text has none."""
    is_maths: bool
    is_invisible: bool
    tagged: Tagged | None
    spaced: bool = False
    """Whether a space stands before it."""
    is_superior: bool = False
    """Whether it is a figure that the font itself draws small and raised."""

    @property
    def box(self) -> Box:
        size = self.style.size
        return Box(self.left, self.y - ASCENT * size, self.right, self.y + DESCENT * size)

    @property
    def is_right_to_left(self) -> bool:
        return unicodedata.bidirectional(self.text[0]) in ("R", "AL")


class _Setting(NamedTuple):
    """All the glyphs of one text object have this in common."""

    font: str
    style: FontStyle
    turn: int | None
    is_maths: bool
    is_invisible: bool
    tagged: Tagged | None


def read_glyphs(page: pypdfium2.PdfPage, tags: Mapping[int, Tagged]) -> list[Glyph]:
    """Reads every glyph but the spaces. `tags` has the file's own, by marked content ID."""
    text_page = page.get_textpage()
    handle = text_page.raw
    settings: dict[bytes, _Setting] = {}
    by_font: defaultdict[tuple[str, float], list[Glyph]] = defaultdict(list)
    glyphs: list[Glyph] = []
    x, y, loose = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    gap = ""
    for index in range(text_page.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(handle, index))
        if character.isspace() and character not in _TEX_LIGATURES:
            gap += character
            continue
        if "\udc00" <= character <= "\udfff" and glyphs:
            pair = (glyphs[-1].text + character).encode("utf-16", "surrogatepass")
            glyphs[-1].text = pair.decode("utf-16", "replace")
            continue
        if not (owner := raw.FPDFText_GetTextObject(handle, index)):
            continue
        if not (setting := settings.get(address := bytes(owner))):
            setting = settings[address] = _setting(handle, index, owner, tags)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetLooseCharBox(handle, index, loose)
        turn = setting.turn or 0
        left, baseline = turned(x.value, y.value, turn)
        right = max(left, (loose.right, loose.top, -loose.left, -loose.bottom)[turn])
        glyph = Glyph(_spelled(character), left, right, baseline, *setting[1:])
        glyph.spaced = bool(gap and glyphs) and _is_space(gap, glyphs[-1], glyph)
        glyph.is_superior = character.isdecimal() and _is_superior(handle, index, glyph)
        glyphs.append(glyph)
        by_font[setting.font, setting.style.size].append(glyph)
        gap = ""
    text_page.close()
    for alike in by_font.values():
        _mend_size(alike)
    return [glyph for glyph in glyphs if glyph.style.size > 0]


def _is_superior(text_page: Any, index: int, glyph: Glyph) -> bool:
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    raw.FPDFText_GetCharBox(text_page, index, left, right, bottom, top)
    ink = Box(left.value, bottom.value, right.value, top.value).turned(glyph.turn or 0)
    return glyph.y - ink.bottom > 0.2 * glyph.style.size


def _is_space(gap: str, before: Glyph, glyph: Glyph) -> bool:
    """Tells whether PDFium's white space is a space. It also ends a line at a superscript."""
    return "\n" not in gap or glyph.left - before.right > _WORD_GAP * before.style.size


@lru_cache(maxsize=8192)
def _spelled(character: str) -> str:
    if character in _SOFT_HYPHENS:
        return "-"
    if character in _TEX_LIGATURES:
        return _TEX_LIGATURES[character]
    # Ligatures are spelled out, and Chinese fonts often give a radical for the ideograph.
    if "\ufb00" <= character <= "\ufb06" or "\u2f00" <= character <= "\u2fd5":
        return unicodedata.normalize("NFKC", character)
    return UNKNOWN if unicodedata.category(character) in ("Cc", "Co", "Cn") else character


def _setting(text_page: Any, index: int, owner: Any, tags: Mapping[int, Tagged]) -> _Setting:
    matrix, name, flags = raw.FS_MATRIX(), ctypes.create_string_buffer(256), ctypes.c_int()
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFText_GetMatrix(text_page, index, matrix)
    raw.FPDFText_GetFontInfo(text_page, index, name, len(name), flags)
    raw.FPDFText_GetFillColor(text_page, index, red, green, blue, alpha)
    a, b, c, d = matrix.a, matrix.b, matrix.c, matrix.d
    font_size = raw.FPDFText_GetFontSize(text_page, index)
    width = math.hypot(a, b) or 1
    height, slant = abs(a * d - b * c) / width, abs(a * c + b * d) / width
    mode = raw.FPDFTextObj_GetTextRenderMode(owner)
    font = name.value.decode("latin-1").rpartition("+")[2]
    style = FontStyle(
        round(abs(font_size) * height, 1),
        (red.value, green.value, blue.value),
        bold=bool(_BOLD_FONT.search(font)) or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE,
        italic=bool(_ITALIC_FONT.search(font) or flags.value & _ITALIC_FLAG) or slant > height / 10,
        serif=not _SANS_FONT.search(font),
        monospaced=bool(_MONOSPACED_FONT.search(font)),
    )
    return _Setting(
        font,
        style,
        turn_of(a * font_size, b * font_size),
        is_maths=bool(_MATHS_FONT.search(font)),
        is_invisible=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        tagged=tags.get(raw.FPDFPageObj_GetMarkedContentID(owner)),
    )


def _mend_size(glyphs: list[Glyph]) -> None:
    """Sizes glyphs by their width where the stated size cannot be right, as in bitmap fonts."""
    width = statistics.median(glyph.right - glyph.left for glyph in glyphs)
    if width > 3 * glyphs[0].style.size:
        for glyph in glyphs:
            glyph.style = glyph.style._replace(size=round(2 * width, 1))
