"""Takes glyphs and rules out of a page's content, and leaves all else as it is.

The content does not say where a glyph stands: that depends on the widths in its font. So PDFium is
given a probe, a copy of the page in which each glyph is an object of its own, and is asked.
"""

import copy
import ctypes
import io
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import pikepdf
import pypdfium2.raw as raw
from pikepdf import Array, Dictionary, Matrix, Name, Object, Operator, Pdf, Stream, String

from diglot.core.formats.pdf.geometry import Box
from diglot.core.formats.pdf.pdfium import only_page

_SHOWS = frozenset({"Tj", "TJ", "'", '"'})
_MOVES_PEN = frozenset({"BT", "Td", "TD", "Tm", "T*", "'", '"'})
_POSITIONS = frozenset({"cm", "BT", "ET", "Td", "TD", "Tm", "T*", "Tc", "Tw", "Tz", "TL", "Ts"})
_BUILDS_PATH = frozenset({"m", "l", "re", "h"})
_PAINTS_PATH = frozenset({"S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "n"})
_LONGEST_RULE = 6
"""A rule is drawn with no more instructions than this."""
_DEEPEST_FORM = 16

Instruction = tuple[Sequence[Any], str]


@dataclass(slots=True, eq=False)
class PlacedGlyph:
    code: bytes
    font: Object
    size: float
    matrix: tuple[float, ...] = (0, 0, 0, 0, 0, 0)
    """It takes the glyph's own space to the page's, so its last two numbers are the origin."""


@dataclass(slots=True, eq=False)
class PlacedRule:
    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009 (a tuple)


Placed = PlacedGlyph | PlacedRule


@dataclass(eq=False)
class _Stream:
    """The content of a page, or of one use of a form."""

    source: Object
    resources: Object
    instructions: list[Any]
    shown: dict[int, list[PlacedGlyph | float]] = field(default_factory=dict)
    """These are keyed by the position of their instruction, as are the next two."""
    rules: dict[int, PlacedRule] = field(default_factory=dict)
    forms: dict[int, "_Stream"] = field(default_factory=dict)


class PageContent:
    def __init__(self, pdf: Pdf, page: pikepdf.Page) -> None:
        self._pdf, self._page = pdf, page
        self._probe: list[bytes] = []
        self._fonts: dict[tuple[int, int], Object] = {}
        self._placed: list[Placed] = []
        self._root = self._read(page.obj, page.resources, None, ())
        self._locate()
        self.glyphs = [each for each in self._placed if isinstance(each, PlacedGlyph)]
        self.rules = [each for each in self._placed if isinstance(each, PlacedRule)]

    def remove(self, unwanted: Collection[Placed]) -> None:
        """Rewrites the page without them. Whatever is added after it starts from a clean state."""
        content, resources = self._rewritten(self._root, unwanted)
        self._page.Contents = self._pdf.make_stream(b"q\n" + content + b"\nQ")
        self._page.Resources = resources

    def _read(
        self,
        source: Object,
        resources: Object,
        font: tuple[Object, float] | None,
        outer: tuple[Any, ...],
    ) -> _Stream:
        stream = _Stream(source, resources, list(_balanced(pikepdf.parse_content_stream(source))))
        saved_fonts, path = [], []
        for position, instruction in enumerate(stream.instructions):
            operands, operator = instruction.operands, str(instruction.operator)
            if operator in _SHOWS and font and operands:
                stream.shown[position] = self._show(operands, operator, *font)
            elif operator in _POSITIONS:
                self._probe.append(_unparsed([instruction]))
            elif operator in _BUILDS_PATH:
                path.append(instruction)
            elif operator in _PAINTS_PATH:
                if operator != "n" and 0 < len(path) <= _LONGEST_RULE:
                    stream.rules[position] = self._add(PlacedRule(), _unparsed(path) + b" f")
                path = []
            elif operator == "Tf" and len(operands) == 2:
                font = self._select(_resource(resources, "/Font", operands[0]), operands[1])
            elif operator == "q":
                saved_fonts.append(font)
                self._probe.append(b"q")
            elif operator == "Q":
                font = saved_fonts.pop()
                self._probe.append(b"Q")
            elif operator == "Do" and (form := _form_with_text(resources, operands, outer)):
                matrix = Matrix(form.Matrix) if "/Matrix" in form else Matrix()
                self._probe.append(b"q %b cm" % matrix.encode())
                inner = form.get("/Resources", resources)
                stream.forms[position] = self._read(form, inner, font, (*outer, form.objgen))
                self._probe.append(b"Q")
        return stream

    def _select(self, font: Object | None, size: Any) -> tuple[Object, float] | None:
        if not isinstance(font, Dictionary):
            return None
        font = font if font.is_indirect else self._pdf.make_indirect(font)
        self._fonts[font.objgen] = font
        self._probe.append(b"/F%d %f Tf" % (font.objgen[0], number_of(size)))
        return font, number_of(size)

    def _show(
        self, operands: Sequence[Any], operator: str, font: Object, size: float
    ) -> list[PlacedGlyph | float]:
        self._probe.append(_unparsed(_line_start(operands, operator)))
        elements = operands[-1] if isinstance(operands[-1], Array) else operands[-1:]
        width = _code_width(font)
        shown: list[PlacedGlyph | float] = []
        for element in elements:
            if not isinstance(element, String):
                shown.append(shift := number_of(element))
                self._probe.append(b"[%f]TJ" % shift)
                continue
            for code in _codes(bytes(element), width):
                shown.append(
                    self._add(PlacedGlyph(code, font, size), b"<%b>Tj" % code.hex().encode())
                )
        return shown

    def _add(self, placed: Any, drawing: bytes) -> Any:
        self._probe.append(b"/P<</MCID %d>>BDC %b EMC" % (len(self._placed), drawing))
        self._placed.append(placed)
        return placed

    def _locate(self) -> None:
        with pikepdf.new() as probe:
            page = probe.add_blank_page()
            fonts = {f"/F{key[0]}": probe.copy_foreign(font) for key, font in self._fonts.items()}
            page.Resources = Dictionary(Font=Dictionary(fonts))
            page.Contents = probe.make_stream(b"\n".join(self._probe))
            probe.save(
                data := io.BytesIO(),
                compress_streams=False,
                stream_decode_level=pikepdf.StreamDecodeLevel.none,
            )
        self._probe = []
        matrix, sides = raw.FS_MATRIX(), [ctypes.c_float() for _ in range(4)]
        with only_page(data.getvalue()) as located:
            for index in range(raw.FPDFPage_CountObjects(located)):
                each = raw.FPDFPage_GetObject(located, index)
                placed = self._placed[raw.FPDFPageObj_GetMarkedContentID(each)]
                if isinstance(placed, PlacedGlyph):
                    raw.FPDFPageObj_GetMatrix(each, matrix)
                    placed.matrix = (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)
                else:
                    raw.FPDFPageObj_GetBounds(each, *sides)
                    placed.box = Box.between(*(side.value for side in sides))

    def _rewritten(self, stream: _Stream, unwanted: Collection[Placed]) -> tuple[bytes, Object]:
        """Gives a stream's new content and resources. A form is copied, since others may use it."""
        replaced: defaultdict[int, list[Instruction]] = defaultdict(
            list, _without_glyphs(stream, unwanted)
        )
        for position, rule in stream.rules.items():
            if rule in unwanted:
                replaced[position] = [((), "n")]
        resources = copy.copy(stream.resources)
        resources.XObject = copy.copy(resources.get("/XObject", Dictionary()))
        for position, form in stream.forms.items():
            if _has_any(form, unwanted):
                content, inner = self._rewritten(form, unwanted)
                own = self._pdf.make_stream(content, _without_encoding(form.source))
                own.Resources = inner
                name = Name(f"/Form{own.objgen[0]}")
                resources.XObject[name] = own
                replaced[position] = [([name], "Do")]
        instructions: list[Any] = []
        for position, instruction in enumerate(stream.instructions):
            instructions += replaced.get(position, [instruction])
        return _unparsed(instructions), resources


def _without_glyphs(stream: _Stream, unwanted: Collection[Placed]) -> dict[int, list[Instruction]]:
    """Gives what replaces each instruction that shows an unwanted glyph, or follows one."""
    replaced: dict[int, list[Instruction]] = {}
    pen: PlacedGlyph | None = None  # The pen stays at the first glyph that is left out.
    marks: list[int] = []
    for position, instruction in enumerate(stream.instructions):
        operator = str(instruction.operator)
        pen = None if operator in _MOVES_PEN else pen
        if operator in ("BMC", "BDC"):
            marks.append(position)
        elif operator == "EMC":
            del marks[-1:]
        shown = stream.shown.get(position, ())
        if not (shown and (pen or any(each in unwanted for each in shown))):
            continue
        elements, pen = _remaining(shown, unwanted, pen)
        replaced[position] = _line_start(instruction.operands, operator)
        replaced[position] += [([Array(elements)], "TJ")] if elements else []
        # The properties of marked content may spell out its words, but a layer's say if it shows.
        for mark in marks:
            if (tag := stream.instructions[mark].operands[:1]) != [Name.OC]:
                replaced[mark] = [(tag, "BMC")]
    return replaced


def _remaining(
    shown: Sequence[PlacedGlyph | float], unwanted: Collection[Placed], pen: PlacedGlyph | None
) -> tuple[list[Any], PlacedGlyph | None]:
    """Gives what is left to show, with each glyph still in its place, and where the pen stays."""
    elements: list[Any] = []
    for each in shown:
        if not isinstance(each, PlacedGlyph):
            elements += [] if pen else [each]
        elif each in unwanted:
            pen = pen or each
        else:
            elements += [_shift(pen, each), String(each.code)] if pen else [String(each.code)]
            pen = None
    return elements, pen


def _shift(pen: PlacedGlyph, glyph: PlacedGlyph) -> float:
    """Gives the number that moves the pen on to a glyph, in thousandths of that glyph's size."""
    a, b, _c, _d, x, y = glyph.matrix
    along = (x - pen.matrix[4]) * a + (y - pen.matrix[5]) * b
    return round(-1000 * along / ((a * a + b * b) * glyph.size or 1), 3)


def _line_start(operands: Sequence[Any], operator: str) -> list[Instruction]:
    """Gives what an operator does before it shows its text."""
    if operator == '"' and len(operands) == 3:
        return [(operands[:1], "Tw"), (operands[1:2], "Tc"), ((), "T*")]
    return [((), "T*")] if operator == "'" else []


def _code_width(font: Object) -> int | None:
    """Gives the bytes in each of a font's codes, or None if there may be one or two."""
    if font.get("/Subtype") != Name.Type0:
        return 1
    encoding = font.get("/Encoding")
    is_legacy = isinstance(encoding, Name) and not str(encoding).startswith(("/Identity", "/Uni"))
    return None if is_legacy else 2


def _codes(text: bytes, width: int | None) -> Iterator[bytes]:
    start = 0
    while start < len(text):
        end = start + (width or (2 if text[start] > 0x80 else 1))
        yield text[start:end]
        start = end


def _balanced(instructions: Sequence[Any]) -> Iterator[Any]:
    """Gives the instructions with a `Q` for each `q`, and no more. Viewers forgive either slip."""
    depth = 0
    for instruction in instructions:
        operator = str(instruction.operator)
        if operator != "Q" or depth:
            depth += (operator == "q") - (operator == "Q")
            yield instruction
    yield from [pikepdf.ContentStreamInstruction([], Operator("Q"))] * depth


def _resource(resources: Object, kind: str, name: Any) -> Object | None:
    group = resources.get(kind)
    return group.get(name) if isinstance(group, Dictionary) and isinstance(name, Name) else None


def _form_with_text(
    resources: Object, operands: Sequence[Any], outer: Sequence[Any]
) -> Object | None:
    form = _resource(resources, "/XObject", operands[0]) if operands else None
    if not isinstance(form, Stream) or form.get("/Subtype") != Name.Form:
        return None
    if form.objgen in outer or len(outer) >= _DEEPEST_FORM:
        return None
    content = form.read_bytes()
    return form if b"BT" in content or b"Do" in content else None


def _has_any(stream: _Stream, unwanted: Collection[Placed]) -> bool:
    own = (*stream.rules.values(), *(each for shown in stream.shown.values() for each in shown))
    return any(each in unwanted for each in own) or any(
        _has_any(form, unwanted) for form in stream.forms.values()
    )


def _without_encoding(form: Object) -> dict[str, Any]:
    return {k: v for k, v in form.items() if k not in ("/Length", "/Filter", "/DecodeParms")}


def number_of(operand: Any) -> float:
    """Counts what is no number as 0, as a PDF reader does."""
    try:
        return float(operand)
    except (TypeError, ValueError):
        return 0


def _unparsed(instructions: Sequence[Any]) -> bytes:
    return pikepdf.unparse_content_stream(instructions) if instructions else b""
