"""Writes translations into a PDF's pages, a batch of pages at a time."""

import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name, Object, Pdf

from diglot.core.formats.pdf.geometry import Box
from diglot.core.formats.pdf.model import ASCENT, Frame, PageLayout, Paragraph, Run
from diglot.core.formats.pdf.tokens import PdfPiece
from diglot.core.formats.pdf.writing.blocks import settings_for
from diglot.core.formats.pdf.writing.content import number_of
from diglot.core.formats.pdf.writing.fitting import FLOOR, FrameText, fit
from diglot.core.formats.pdf.writing.originals import Originals, fill_colour, rectangle, turning
from diglot.core.formats.pdf.writing.typesetter import PlacedBlock, TypesetPage, Typesetter

_BATCH = 25
"""Each batch embeds its fonts again, and takes memory by its size."""


class PageWriter:
    def __init__(self, pdf: Pdf, pages: Sequence[PageLayout], typesetter: Typesetter) -> None:
        self._pdf, self._pages, self._typesetter = pdf, pages, typesetter
        self._originals = Originals(pdf)
        self._targets: list[PdfPiece] = []
        self._links: dict[tuple[int, int], Object] = {}
        self._overlays: list[Pdf] = []  # What is copied from one is read only on saving.

    def write(self, translations: Mapping[Paragraph, Sequence[PdfPiece]]) -> dict[Paragraph, float]:
        """Replaces the paragraphs. Gives the scale of each that had to shrink past the floor."""
        owners: dict[Frame, Paragraph] = {}
        by_page: defaultdict[int, list[FrameText]] = defaultdict(list)
        for paragraph, pieces in translations.items():
            for setting in settings_for(paragraph, pieces, self._typesetter, self._targets):
                owners[setting.frame] = paragraph
                by_page[setting.frame.page].append(setting)
        # All come off first, because a formula or a link may move to the page before or after.
        for number, settings in by_page.items():
            self._originals.take_off(number, [setting.frame for setting in settings])
            self._take_off_links(number, [setting.frame for setting in settings])
        numbers = sorted(by_page)
        for start in range(0, len(numbers), _BATCH):
            self._set([each for n in numbers[start : start + _BATCH] for each in by_page[n]])
            self._typesetter.forget()
        settings = [setting for each in by_page.values() for setting in each]
        return {owners[s.frame]: s.scale for s in settings if s.scale < FLOOR - 0.005 and s.lines}

    @property
    def missed(self) -> Sequence[Frame]:
        return self._originals.missed

    def _take_off_links(self, number: int, frames: Sequence[Frame]) -> None:
        """Takes off the links that lie on nothing but the words that go."""
        page = self._pdf.pages[number - 1].obj
        annotations = list(page.get("/Annots", ()))
        going = set()
        for frame in frames:
            reach = frame.box.grown(frame.size, frame.size).turned(frame.turn)
            for line in frame.lines:
                for run in (*line.runs, *filter(None, [line.marker])):
                    if (position := run.style.link) is not None:
                        link = self._links[number, position] = annotations[position]
                        going.update([position] if reach.encloses(_rectangle_of(link)) else [])
        if annotations:
            page.Annots = Array(each for n, each in enumerate(annotations) if n not in going)

    def _set(self, settings: Sequence[FrameText]) -> None:
        fit(settings, self._typesetter)
        groups: defaultdict[tuple[int, int], list[FrameText]] = defaultdict(list)
        for setting in settings:
            groups[setting.frame.page, setting.frame.turn].append(setting)
        areas = [self._pages[number - 1].box.turned(turn) for number, turn in groups]
        sheets = list(map(_sheet, areas, groups.values()))
        self._overlays.append(overlay := pikepdf.open(io.BytesIO(self._typesetter.set(sheets))))
        for sheet, area, group in zip(overlay.pages, areas, groups.values(), strict=True):
            self._stamp(sheet, area, group)

    def _stamp(self, sheet: pikepdf.Page, area: Box, settings: Sequence[FrameText]) -> None:
        """Lays a sheet of new text over its page, with what is drawn again and the links."""
        page, turn = self._pdf.pages[settings[0].frame.page - 1], settings[0].frame.turn
        to_upright = Matrix(1, 0, 0, -1, area.left, area.bottom)
        form = self._pdf.copy_foreign(sheet.as_form_xobject())
        name = page.add_resource(form, Name.XObject, Name(f"/Translation{form.objgen[0]}"))
        parts = [
            *_covers(settings),
            b"q %b cm %b Do Q" % ((to_upright @ turning(turn)).encode(), name.unparse()),
        ]
        for setting in settings:
            if (marker := setting.frame.lines[0].marker) and setting.block.pieces:
                parts.append(self._redraw(marker, self._marker_box(marker, setting), page, turn))
        for link in sheet.obj.get("/Annots", ()):
            piece = self._targets[int(str(link.A.URI))]
            for box in _boxes_of(link):
                box = Box.between(*to_upright.transform(box[:2]), *to_upright.transform(box[2:]))
                if isinstance(piece.content, Run):
                    parts.append(self._redraw(piece.content, box, page, turn))
                elif piece.emphasis.link:
                    self._add_link(piece.emphasis.link, box.turned(turn), page)
        page.contents_add(b"\n".join(parts))

    def _marker_box(self, marker: Run, setting: FrameText) -> Box:
        """Gives a bullet's or a number's new place, with the baseline as its bottom."""
        room, width = setting.frame.room, marker.box.width * setting.scale
        left = marker.box.left
        if self._typesetter.is_right_to_left:
            left = room.right - (left - room.left) - width
        return Box(left, setting.top, left + width, setting.top + ASCENT * setting.block.size)

    def _redraw(self, run: Run, box: Box, page: pikepdf.Page, turn: int) -> bytes:
        """Gives the content that draws a run again, as wide as a box and along its bottom."""
        scale = box.width / run.box.width if run.box.width else 1
        from_run = Matrix(1, 0, 0, 1, -run.box.left, -run.baseline)
        to_box = Matrix(scale, 0, 0, scale, box.left, box.bottom)
        if run.style.link is not None:
            size = run.style.size * scale
            whole = box._replace(top=box.bottom - size, bottom=box.bottom + 0.2 * size)
            self._add_link((run.page, run.style.link), whole.turned(turn), page)
        return self._originals.drawing(run, page, from_run @ to_box @ turning(turn))

    def _add_link(self, key: tuple[int, int], box: Box, page: pikepdf.Page) -> None:
        stale = ("/QuadPoints", "/P", "/StructParent", "/Contents", "/AP")
        link = Dictionary({k: v for k, v in self._links[key].items() if k not in stale})
        link.Rect = Array(box)
        page.Annots = Array([*page.obj.get("/Annots", ()), self._pdf.make_indirect(link)])


def _sheet(area: Box, settings: Sequence[FrameText]) -> TypesetPage:
    blocks = [
        PlacedBlock(
            each.block, each.left - area.left, each.top - area.top, each.pitch - each.block.size
        )
        for each in settings
        if each.block.pieces
    ]
    return TypesetPage(area.width, area.height, blocks)


def _covers(settings: Sequence[FrameText]) -> Iterator[bytes]:
    """Gives the content that covers the words in a scan, which are part of its picture."""
    for setting in settings:
        for line in setting.frame.lines:
            if line.paper:
                box = line.box.grown(0.25 * line.style.size, 0.2 * line.style.size)
                yield b"q %b %b Q" % (
                    fill_colour(line.paper),
                    rectangle(box.turned(setting.frame.turn)),
                )


def _rectangle_of(link: Object) -> Box:
    sides = [*map(number_of, link.get("/Rect", ())), 0, 0, 0, 0]
    return Box.between(*sides[:4])


def _boxes_of(link: Object) -> list[Box]:
    """Gives a box for each line that a link is on."""
    points = [number_of(each) for each in link.get("/QuadPoints", ())]
    quads = [points[start : start + 8] for start in range(0, len(points) - 7, 8)]
    boxes = [Box(min(q[::2]), min(q[1::2]), max(q[::2]), max(q[1::2])) for q in quads]
    return boxes or [_rectangle_of(link)]
