"""Takes the source's words off the pages, and keeps the glyphs that are to be drawn again."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence

import pikepdf
from pikepdf import Matrix, Name

from diglot.core.formats.pdf.geometry import Box, turn_of, turned
from diglot.core.formats.pdf.model import Colour, Frame, Line, Run, RunKind
from diglot.core.formats.pdf.writing.content import PageContent, Placed, PlacedGlyph, PlacedRule


class Originals:
    """Remembers what was taken off some pages, by the identity of each run."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._glyphs: dict[int, list[PlacedGlyph]] = {}
        self._bars: dict[int, list[Box]] = {}
        self._turns: dict[int, int] = {}
        self.missed: list[Frame] = []
        """The words of these frames were not found in their page's content."""

    def take_off(self, number: int, frames: Sequence[Frame]) -> None:
        content = PageContent(self._pdf, self._pdf.pages[number - 1])
        index = _GlyphIndex(content.glyphs)
        unwanted: set[Placed] = set()
        for frame in frames:
            for line in frame.lines:
                glyphs = [each for box in line.origins for each in index.within(box, frame.turn)]
                unwanted.update(glyphs, _rules_of(line, frame.turn, content.rules))
                if not glyphs:
                    self.missed.append(frame)
                for run in _redrawn(line):
                    self._turns[id(run)] = frame.turn
                    self._glyphs[id(run)] = index.within(run.origins, frame.turn)
                    reach = run.box.grown(0.3 * run.style.size, 0.15 * run.style.size)
                    self._bars[id(run)] = list(filter(reach.encloses, line.rules))
        content.remove(unwanted)

    def drawing(self, run: Run, page: pikepdf.Page, to: Matrix) -> bytes:
        """Gives the content that draws a run again. `to` takes its upright space to the page's."""
        turn = self._turns[id(run)]
        parts = [b"q", to.encode(), b"cm", fill_colour(run.style.colour)]
        parts += map(rectangle, self._bars[id(run)])
        parts += [turning(turn).encode(), b"cm BT"]
        for glyph in self._glyphs[id(run)]:
            name = page.add_resource(glyph.font, Name.Font, Name(f"/Kept{glyph.font.objgen[0]}"))
            parts.append(
                b"%b %f Tf %b Tm" % (name.unparse(), glyph.size, Matrix(*glyph.matrix).encode())
            )
            parts.append(b"<%b> Tj" % glyph.code.hex().encode())
        return b" ".join([*parts, b"ET Q"])


def turning(turn: int) -> Matrix:
    """Gives the matrix between the page's space and upright space, which is its own inverse."""
    return Matrix(*turned(1, 0, turn), *turned(0, 1, turn), 0, 0)


def fill_colour(colour: Colour) -> bytes:
    return b"%.3f %.3f %.3f rg" % tuple(part / 255 for part in colour)


def rectangle(box: Box) -> bytes:
    return b"%f %f %f %f re f" % (box.left, box.top, box.width, box.height)


class _GlyphIndex:
    def __init__(self, glyphs: Sequence[PlacedGlyph]) -> None:
        self._by_turn: defaultdict[int, list[tuple[float, float, int]]] = defaultdict(list)
        self._glyphs = glyphs
        for position, glyph in enumerate(glyphs):
            a, b, _c, _d, x, y = glyph.matrix
            if (turn := turn_of(a * glyph.size, b * glyph.size)) is not None:
                left, baseline = turned(x, y, turn)
                self._by_turn[turn].append((baseline, left, position))
        for places in self._by_turn.values():
            places.sort()

    def within(self, box: Box, turn: int) -> list[PlacedGlyph]:
        """Gives the glyphs of that turn whose origins lie in a box, in the content's order."""
        places = self._by_turn[turn]
        rows = places[bisect_left(places, (box.top,)) : bisect_right(places, (box.bottom,))]
        found = sorted(position for _y, left, position in rows if box.left <= left <= box.right)
        return [self._glyphs[position] for position in found]


def _redrawn(line: Line) -> Iterator[Run]:
    yield from (run for run in line.runs if run.purpose is not RunKind.WORDS)
    yield from [line.marker] if line.marker else []


def _rules_of(line: Line, turn: int, rules: Sequence[PlacedRule]) -> Iterator[PlacedRule]:
    for wanted in line.rules:
        near = wanted.turned(turn).grown(0.3, 0.3)
        yield from (rule for rule in rules if near.encloses(rule.box))
