"""Reads one page: its paragraphs in reading order, and what on it cannot be translated."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import pypdfium2

from diglot.core.domain.document import Kind
from diglot.core.formats.pdf.geometry import Box
from diglot.core.formats.pdf.model import Colour, Line, PageLayout, Paragraph, Unread
from diglot.core.formats.pdf.reading.glyphs import UNKNOWN, Glyph, read_glyphs
from diglot.core.formats.pdf.reading.graphics import Graphics, read_graphics
from diglot.core.formats.pdf.reading.ink import PageBitmap
from diglot.core.formats.pdf.reading.lines import GlyphLine, find_lines
from diglot.core.formats.pdf.reading.paragraphs import find_paragraphs, is_code
from diglot.core.formats.pdf.reading.rooms import find_rooms
from diglot.core.formats.pdf.reading.runs import read_line
from diglot.core.formats.pdf.reading.structure import read_tags

_SCAN_COVERS = 0.5
_MOST_GLYPHS_ON_A_SCAN = 80
"""A scanner may stamp a page with a line of real text."""
_SHAPES_OF_OUTLINED_TEXT = 300
_FIGURE_GAP = 12
_SMALLEST_GLYPH = 3
_LONGEST_LABEL = 120
_CELLS_APART = 3


def read_page(source: pypdfium2.PdfPage, number: int) -> tuple[PageLayout, list[Paragraph]]:
    page = PageLayout(number, Box.between(*source.get_bbox()), source.get_rotation() // 90)
    glyphs, graphics = read_glyphs(source, read_tags(source)), read_graphics(source)
    is_scan = sum(picture.area for picture in graphics.pictures) > _SCAN_COVERS * page.box.area
    is_outlined = not glyphs and len(graphics.drawings) > _SHAPES_OF_OUTLINED_TEXT
    if is_outlined or (is_scan and len(glyphs) < _MOST_GLYPHS_ON_A_SCAN and not _is_title(glyphs)):
        page.unread.add(Unread.SCAN)
    if graphics.has_worded_annotations:
        page.unread.add(Unread.ANNOTATIONS)
    by_turn: defaultdict[int, list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        if glyph.is_invisible and not is_scan:
            page.unread.add(Unread.HIDDEN)
        elif glyph.turn is not None:
            by_turn[glyph.turn].append(glyph)
        elif glyph.text.isalpha():
            page.unread.add(Unread.SLANTED)
    ink = PageBitmap(source) if by_turn else None
    paragraphs: list[Paragraph] = []
    for turn in sorted(by_turn, key=lambda turn: -len(by_turn[turn])):
        assert ink is not None
        across = [g.box.turned(other) for other in by_turn if other != turn for g in by_turn[other]]
        paragraphs += _read_text(page, turn, by_turn[turn], graphics.turned(turn), ink, across)
    if not any(line.paper for paragraph in paragraphs for line in paragraph.lines):
        page.figures = _figures([*graphics.pictures, *graphics.drawings], paragraphs)
    return page, paragraphs


def _is_title(glyphs: Sequence[Glyph]) -> bool:
    """Tells a cover's few large words from a scanner's stamp."""
    return any(glyph.style.size > 15 for glyph in glyphs)


def _read_text(
    page: PageLayout,
    turn: int,
    glyphs: list[Glyph],
    graphics: Graphics,
    ink: PageBitmap,
    across: list[Box],
) -> list[Paragraph]:
    """Reads the text of one turn. `across` has the glyphs of other turns, in the page's space."""
    has_code = not _is_typewritten(glyphs)
    found = find_lines(glyphs, graphics)
    if sum(len(line.glyphs) == 1 and line.text >= "\u2e80" for line in found) > len(glyphs) / 2:
        page.unread.add(Unread.VERTICAL)
        return []
    lines: list[Line] = []
    obstacles = [*graphics.rules, *graphics.outlines, *(box.turned(turn) for box in across)]
    for each in found:
        box = each.box.turned(turn)
        if not (page.box.holds(box.centre, box.middle) and ink.shows(box)):
            page.unread.update([Unread.HIDDEN] if any(map(str.isalpha, each.text)) else [])
        elif reason := _why_unreadable(each):
            page.unread.add(reason)
            obstacles.append(each.box)
        else:
            lines.append(read_line(each, page.number, graphics, has_code=has_code))
            if each.main.is_invisible:
                _take_as_scanned(lines[-1], each.glyphs[-1], ink.paper(box))
    if any(map(is_code, lines)):
        page.unread.add(Unread.CODE)
    obstacles += _unknown_glyphs(graphics.texts, [line.box for line in lines])
    paragraphs = find_paragraphs(lines, graphics, page.number, turn)
    _find_cells(paragraphs)
    if paragraphs:
        find_rooms(paragraphs, obstacles, page.box.turned(turn))
    return _in_tagged_order(paragraphs)


def _take_as_scanned(line: Line, last: Glyph, paper: Colour) -> None:
    """Marks a line as scanned, and widens it, since OCR makes a line end short."""
    line.paper = paper
    line.box = line.box._replace(right=line.box.right + last.right - last.left)


def _unknown_glyphs(texts: Sequence[Box], lines: Sequence[Box]) -> Iterator[Box]:
    """Gives the bounds of the small text objects that are part of no line."""
    last = None
    for box in texts:
        if box.height > _SMALLEST_GLYPH and box.width < 3 * box.height:
            # Most are in the same line as the one before.
            if not (last and last.overlaps(box)):
                last = next(filter(box.overlaps, lines), None)
            yield from [] if last else [box]


def _is_typewritten(glyphs: Sequence[Glyph]) -> bool:
    """Tells a page of prose in a typewriter face, such as a screenplay, from a page of code."""
    typed = "".join(glyph.text for glyph in glyphs if glyph.style.monospaced)
    signs = sum(character in "{}[]<>=_;/\\#$*|" for character in typed)
    return len(typed) > 0.9 * len(glyphs) and signs < 0.01 * len(typed)


def _why_unreadable(line: GlyphLine) -> Unread | None:
    text = "".join(
        glyph.text for glyph in line.glyphs if not (glyph.is_maths or glyph.style.monospaced)
    )
    if text.count(UNKNOWN) > max(2, len(text) / 4):
        return Unread.FONT
    # A font that does not name its glyphs gives their codes, which count up from "!".
    if len(text) > 20 and sum(c in "!\"#$%&'" for c in text) > len(text) / 4 < len(set(text)):
        return Unread.FONT
    if sum(glyph.is_right_to_left for glyph in line.glyphs) > len(text) / 2:
        return Unread.RIGHT_TO_LEFT
    return None


def _find_cells(paragraphs: Sequence[Paragraph]) -> None:
    """Marks the short paragraphs that stand in a row, and soon after each other in the content."""
    for position, one in enumerate(paragraphs):
        for other in paragraphs[position + 1 : position + 1 + _CELLS_APART]:
            left, right = one.frames[-1].box, other.frames[0].box
            is_short = min(len(one.lines), len(other.lines)) <= 3
            is_beside = left.shares_rows(right) and not left.shares_columns(right)
            is_next = other is paragraphs[position + 1] and left.left < right.left
            if is_beside and is_short and (is_next or len(one.text + other.text) < _LONGEST_LABEL):
                one.kind = other.kind = Kind.CELL


def _in_tagged_order(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Follows the file's tags. A paragraph that has none stays after the one that it follows."""
    orders, order = {}, -1
    for paragraph in paragraphs:
        tagged = paragraph.lines[0].tagged
        orders[paragraph] = order = tagged.order if tagged else order
    return sorted(paragraphs, key=orders.__getitem__)


def _figures(shapes: Sequence[Box], paragraphs: Sequence[Paragraph]) -> list[Box]:
    """Gathers pictures and shapes that touch into figures. A background for text is none."""
    running = [
        frame.box.grown(-frame.size, -frame.size / 2).turned(frame.turn)
        for paragraph in paragraphs
        if len(paragraph.text) > _LONGEST_LABEL
        for frame in paragraph.frames
    ]
    figures: list[Box] = []
    for shape in shapes:
        if any(map(shape.encloses, running)):
            continue
        for figure in list(figures):
            both = Box.around((figure, shape))
            is_near = figure.grown(_FIGURE_GAP, _FIGURE_GAP).overlaps(shape)
            if is_near and (both in (figure, shape) or not any(map(both.overlaps, running))):
                figures.remove(figure)
                shape = both
        figures.append(shape)
    return [figure for figure in figures if min(figure.width, figure.height) > 2 * _FIGURE_GAP]
