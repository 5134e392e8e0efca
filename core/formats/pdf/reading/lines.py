"""Gathers glyphs into lines, and cuts those where a column, a cell or a leader ends them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from diglot.core.formats.pdf.geometry import Box
from diglot.core.formats.pdf.reading.glyphs import UNKNOWN, Glyph
from diglot.core.formats.pdf.reading.graphics import Graphics

# Distances are in ems.
_WIDE_GAP = 0.85
"""A gap that is wider than this parts columns, unless the paragraph around it runs across."""
_RUN_IN_GAP = 1.5
"""A gap up to this may only follow a label, so another row has to show the column."""
_WIDEST_SPACE = 3
_NARROWEST_CELL_GAP = 0.22
_WIDEST_MARKER_GAP = 4

BULLET = re.compile(f"[•◦▪▫‣⁃●○■□◆◇►▶▸➢➤✓✔☐☑★·∙–—*§o{UNKNOWN}-]")
NUMBER = re.compile(
    r"\d{1,3}(\.\d{1,3})*[.)]?|[A-Z](\.\d{1,2})+\.?|[(\[]\w{1,4}[)\]]|([a-zA-Z]|[ivx]+|[IVX]+)[.)]"
)
_LEADER = re.compile(r"[.·…]{4,}(?=\d{1,4}$|[ivxlc]{1,6}$|$)")


@dataclass(slots=True, eq=False)
class GlyphLine:
    glyphs: list[Glyph]
    marker: Sequence[Glyph] = ()
    leader: Sequence[Glyph] = ()

    @property
    def text(self) -> str:
        return "".join(glyph.text for glyph in self.glyphs)

    @property
    def main(self) -> Glyph:
        """Gives a glyph that has the size and the baseline of most of its text."""
        worded = [each for each in self.glyphs if each.text.isalpha() and not each.is_maths]
        glyphs = worded or self.glyphs
        counts = Counter(round(glyph.y) for glyph in glyphs)
        baseline = max(counts, key=counts.__getitem__)
        level = sorted(
            (glyph for glyph in glyphs if round(glyph.y) == baseline), key=lambda g: g.style.size
        )
        # Small capitals are a fifth smaller than the size that they are set in.
        return (
            level[-1]
            if level[-1].style.size < 1.3 * level[0].style.size
            else level[len(level) // 2]
        )

    @property
    def box(self) -> Box:
        left, right = min(g.left for g in self.glyphs), max(g.right for g in self.glyphs)
        return self.main.box._replace(left=left, right=right)


def find_lines(glyphs: Sequence[Glyph], graphics: Graphics) -> list[GlyphLine]:
    """Finds the lines among glyphs of one turn, in the order of the page's content."""
    rows = [_Row(row) for row in _rows(glyphs)]
    walls = [box for box in graphics.rules if box.height > box.width]
    walls += graphics.pictures
    lines: list[GlyphLine] = []
    for row in rows:
        lines += _with_markers(list(row.cut(rows, walls)), row.size)
    return [part for line in lines for part in _cut_at_leader(line)]


def _rows(glyphs: Sequence[Glyph]) -> Iterator[list[Glyph]]:
    """Gives the stretches of glyphs that follow each other along one baseline."""
    row: list[Glyph] = []
    anchor = glyphs[0]
    for glyph in glyphs:
        if row and not _goes_on(anchor, row[-1], glyph):
            yield row
            row = []
        is_larger = glyph.style.size > anchor.style.size - 0.5
        if not row or (not glyph.is_maths and (anchor.is_maths or is_larger)):
            anchor = glyph
        row.append(glyph)
    yield row


def _goes_on(anchor: Glyph, last: Glyph, glyph: Glyph) -> bool:
    size = max(anchor.style.size, glyph.style.size)
    if (
        size > 2 * min(anchor.style.size, glyph.style.size)
        and anchor.text.isalpha()
        and anchor is last
    ):
        return abs(glyph.y - anchor.y) < 0.1 * size  # A drop cap stands lower than its line.
    # Roots and large operators hang from above, and a denominator goes back under its numerator.
    is_formula = glyph.is_maths or anchor.is_maths
    is_script = min(glyph.style.size, last.style.size) < 0.85 * size
    rise = 0.95 if is_formula else 0.65 if is_script else 0.4
    back = 8 if is_script or glyph.is_right_to_left or last.is_right_to_left else 1
    return abs(glyph.y - anchor.y) < rise * size and glyph.left > last.left - back * size


class _Row:
    """A row is all the glyphs along a baseline, which may belong to several columns or cells."""

    def __init__(self, glyphs: list[Glyph]) -> None:
        line = GlyphLine(glyphs)
        self.glyphs, self.box, self.size = glyphs, line.box, line.main.style.size
        self.gaps: dict[int, Box] = {}
        """These are keyed by the position of the glyph after them."""
        right = glyphs[0].right
        for index, glyph in enumerate(glyphs):
            if glyph.left - right > _NARROWEST_CELL_GAP * self.size:
                self.gaps[index] = self.box._replace(left=right, right=glyph.left)
            right = max(right, glyph.right)

    def cut(self, rows: Sequence["_Row"], walls: Sequence[Box]) -> Iterator[tuple[GlyphLine, bool]]:
        """Gives its parts, each with whether a wall stands before it."""
        middle = self.box.grown(0, -0.4 * self.size)
        walls = [wall for wall in walls if wall.overlaps(middle)]
        start, after_wall = 0, False
        for index, gap in self.gaps.items():
            is_walled = any(gap.left < wall.centre < gap.right for wall in walls)
            is_marker = not start and self._is_marker(index, gap)
            if is_walled or is_marker or self._parts_columns(gap, rows):
                yield GlyphLine(self.glyphs[start:index]), after_wall
                start, after_wall = index, is_walled
        yield GlyphLine(self.glyphs[start:]), after_wall

    def _is_marker(self, index: int, gap: Box) -> bool:
        """Tells whether the glyphs before a gap are a bullet, or a number that a tab follows."""
        if index > 8:
            return False
        text = "".join(f" {g.text}" if g.spaced else g.text for g in self.glyphs[:index]).strip()
        if BULLET.fullmatch(text) and text not in "o§*–—-":
            return True
        spaces = sorted(other.width for other in self.gaps.values())
        usual = spaces[len(spaces) // 2] if len(spaces) > 2 else 0
        is_tab = gap.width > max(0.42 * self.size, 1.3 * usual)
        is_item = (tagged := self.glyphs[0].tagged) is not None and tagged.role == "LI"
        return (is_tab or (is_item and not text.isdigit())) and bool(
            BULLET.fullmatch(text) or NUMBER.fullmatch(text)
        )

    def _parts_columns(self, gap: Box, rows: Sequence["_Row"]) -> bool:
        if gap.width <= _WIDE_GAP * self.size:
            return False
        if gap.width > _WIDEST_SPACE * self.size:
            return True
        if any(self._is_beside(other) and other.runs_across(gap) for other in rows):
            return False
        near = self.box.grown(0, 4 * self.size)
        return gap.width > _RUN_IN_GAP * self.size or any(
            other is not self and other.box.shares_rows(near) and other.has_column_at(gap)
            for other in rows
        )

    def _is_beside(self, other: "_Row") -> bool:
        """Tells whether that row could be the line before or after, in one paragraph."""
        is_adjacent = 0.5 < abs(other.box.bottom - self.box.bottom) / self.size < 1.6
        is_flush = (
            abs(other.box.left - self.box.left) < 2 * self.size
            or abs(other.box.right - self.box.right) < 1
        )
        return is_adjacent and is_flush and abs(other.size - self.size) < 0.1 * self.size

    def runs_across(self, gap: Box) -> bool:
        is_over = self.box.left < gap.left and self.box.right > gap.centre
        return is_over and not self.has_column_at(gap)

    def has_column_at(self, gap: Box) -> bool:
        """Tells whether it starts where another row's gap ends, or has a gap there too."""
        return abs(self.box.left - gap.right) < 1 or any(
            min(own.right, gap.right) - max(own.left, gap.left) > 0.7 * self.size
            for own in self.gaps.values()
        )


def _with_markers(parts: list[tuple[GlyphLine, bool]], size: float) -> list[GlyphLine]:
    """Joins a bullet or a number to the words that it opens."""
    lines = [line for line, _is_walled in parts]
    for (marker, _), (line, is_walled) in pairwise(parts):
        is_near = line.glyphs[0].left - marker.glyphs[-1].right < _WIDEST_MARKER_GAP * size
        is_marker = BULLET.fullmatch(marker.text) or (
            marker is parts[0][0] and NUMBER.fullmatch(marker.text)
        )
        is_worded = any(map(str.isalpha, line.text))
        if is_marker and is_near and is_worded and not (is_walled or marker.marker):
            line.marker = marker.glyphs
            lines.remove(marker)
    dots = [line for line in lines[1:] if _LEADER.match(line.text)]
    for line in dots:
        lines[lines.index(line) - 1].glyphs += line.glyphs
        lines.remove(line)
    return lines


def _cut_at_leader(line: GlyphLine) -> list[GlyphLine]:
    """Parts an entry of a table of contents from its dots and its page number."""
    found = _LEADER.search("".join(glyph.text[0] for glyph in line.glyphs))
    if not found or not found.start():
        return [line]
    start, end = found.span()
    entry = GlyphLine(line.glyphs[:start], line.marker, line.glyphs[start:end])
    return [entry, GlyphLine(line.glyphs[end:])] if line.glyphs[end:] else [entry]
