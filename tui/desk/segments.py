"""The table of sources and translations. Only the rows in view are ever laid out.

Rows grow as their translations arrive, so the view is pinned to a row, the cursor's when that is
in sight, and not to an offset. That is what keeps it from moving under the reader.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from diglot.core.store.job import Job
from diglot.tui.desk.rows import RowPainter
from diglot.tui.themes import ink_of

_MARGIN = 2


class SegmentTable(Widget, can_focus=True):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        times: int

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.job = job
        self.ids: Sequence[int] = job.ids
        """The segments that are listed. Never empty."""
        self._wanted: Sequence[int] = job.ids
        self._hidden: set[int] = set()
        """Those that were to be listed, and the joined ones among them, which have no row."""
        self._hidden_at = job.edition
        self._cursor = 0
        self._pin = (0, 0)
        """An index into `ids`, and the line of the view at which that row starts."""
        self._rows: dict[tuple[int, bool], tuple[object, list[Strip]]] = {}
        """By index, and by whether the cursor is on it."""
        self._frame: list[Strip] = []
        self._owners: list[int] = []
        """The row that each line of the view belongs to."""
        self._joined: dict[tuple[int, bool], tuple[Strip, Strip]] = {}
        self._painter: RowPainter
        self._furniture: tuple[Strip, Strip]
        self._canvas: object = None
        """What all the cached strips were drawn for."""

    @property
    def current(self) -> int:
        return self.ids[self._cursor]

    @property
    def _height(self) -> int:
        return max(1, self.size.height - 1)

    def show(self, job: Job, ids: Sequence[int], id: int) -> None:
        self.job, self.ids, self._rows, self._canvas = job, ids, {}, None
        self._wanted, self._hidden = ids, set()
        self._cursor = self._index_of(id)
        self._pin = (self._cursor, self._height // 3)
        self.redraw()

    def go(self, id: int, *, to_top: bool = False) -> None:
        self._follow_joins()
        self._cursor = self._index_of(id)
        if to_top or self._cursor not in self._owners:
            self._pin = (self._cursor, 0 if to_top else self._height // 3)
        else:
            self._pin = (self._cursor, self._kept_in_view(self._top_of(self._cursor)))
        self.redraw()

    def step(self, direction: int) -> bool:
        """False at the end. A row taller than the view is read through before it is left."""
        if self._cursor not in self._owners:
            self.go(self.ids[max(0, min(self._cursor + direction, len(self.ids) - 1))])
            return True
        top, tall = self._top_of(self._cursor), len(self._row(self._cursor))
        hidden = top + tall - self._height if direction > 0 else -top
        if tall > self._height and hidden > 0:
            self._pin = (self._cursor, top - direction * min(hidden, self._height - _MARGIN))
        elif 0 <= self._cursor + direction < len(self.ids):
            self._cursor += direction
            top += tall if direction > 0 else -len(self._row(self._cursor))
            self._pin = (self._cursor, self._kept_in_view(top))
        else:
            return False
        self.redraw()
        return True

    def page(self, direction: int) -> None:
        before = self._owners
        self._scroll(direction * max(1, self._height - _MARGIN))
        if self._owners == before or self._owners[-1] == len(self.ids) - 1:
            self._cursor = self._owners[-1 if direction > 0 else 0]
        else:
            self._cursor = self._owners[min(_MARGIN, len(self._owners) - 1)]
        self.redraw()

    def redraw(self) -> None:
        """Lay the view out again, and repaint the lines that differ."""
        self._follow_joins()
        if not self.size:
            return
        width, ink = self.size.width, ink_of(self.app)
        latest = self.job.segment(self.job.ids[-1]).start  # Moved past an hour, it needs more room.
        if (canvas := (width, ink, latest)) != self._canvas:
            self._canvas, self._rows = canvas, {}
            self._painter = RowPainter(self, self.job, width, ink)
            self._furniture = self._painter.titles(), self._painter.filler()
        (first, top), height = self._first_row(), self._height
        lines: list[Strip] = []
        self._owners, self._pin = [], (first, top)
        for index in range(first, len(self.ids)):
            if top + len(lines) >= height:
                break
            if index == self._cursor:
                self._pin = (index, top + len(lines))
            lines += (row := self._row(index))
            self._owners += [index] * len(row)
        self._owners = self._owners[-top:][:height]
        near = range(first - 2, self._owners[-1] + 3)
        self._rows = {slot: row for slot, row in self._rows.items() if slot[0] in near}
        self._paint(lines[-top:][:height])

    def render_lines(self, crop: Region) -> list[Strip]:
        """With no border or padding to add, a line that only scrolled need not be styled again."""
        lines = self._frame[crop.y : crop.bottom]
        lines += [Strip.blank(self.size.width, self.rich_style)] * (crop.height - len(lines))
        background = self.background_colors[1]
        for each in self.get_line_filters():
            lines = [line.apply_filter(each, background) for line in lines]
        return [line.crop(crop.x, crop.right) for line in lines]

    def on_resize(self) -> None:
        """The pane below grows and shrinks, which moves nothing unless it covers the cursor."""
        self.redraw()
        if self._cursor not in self._owners or self._cursor == self._owners[-1]:
            self.go(self.current)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(3)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-3)

    def on_click(self, event: events.Click) -> None:
        if event.y < 1:
            return
        if event.x >= self.size.width - 1:
            self.go(self.ids[(event.y - 1) * (len(self.ids) - 1) // max(1, self._height - 1)])
        elif event.y <= len(self._owners):
            self._cursor = self._owners[event.y - 1]
            self.redraw()
        self.post_message(self.Clicked(event.chain))

    def _index_of(self, id: int) -> int:
        first = self.job.row_of(id).start if id in self.job.ids else id
        return min(bisect_left(self.ids, first), len(self.ids) - 1)

    def _follow_joins(self) -> None:
        """Lists the rows anew, once sentences near the view are joined or any are parted."""
        job, (pinned, top) = self.job, self._pin
        near = self.ids[max(0, pinned - self._height) : pinned + 2 * self._height]
        are_parted = job.edition != self._hidden_at and not all(map(job.is_joined, self._hidden))
        self._hidden_at = job.edition
        if are_parted or any(map(job.is_joined, near)):
            current, pinned_id = self.current, self.ids[min(pinned, len(self.ids) - 1)]
            self._hidden = set(filter(job.is_joined, self._wanted))
            self.ids = list(dict.fromkeys(job.row_of(id).start for id in self._wanted))
            self._cursor, self._pin = self._index_of(current), (self._index_of(pinned_id), top)
            self._rows = {}

    def _scroll(self, lines: int) -> None:
        index, top = self._pin
        self._pin = (index, top - lines)
        self.redraw()
        if (spare := self._height // 2 - len(self._owners)) > 0:  # It ran past the end.
            self._pin = (self._pin[0], self._pin[1] + spare)
            self.redraw()

    def _first_row(self) -> tuple[int, int]:
        index, top = self._pin
        while top > 0 and index > 0:
            index -= 1
            top -= len(self._row(index))
        while top + (tall := len(self._row(index))) <= 0 and index < len(self.ids) - 1:
            index, top = index + 1, top + tall
        return index, max(min(top, 0), 1 - tall)

    def _top_of(self, index: int) -> int:
        first, top = self._first_row()
        return top + sum(len(self._row(above)) for above in range(first, index))

    def _kept_in_view(self, top: int) -> int:
        lowest = self._height - len(self._row(self._cursor))
        spare = max(0, lowest) // 2
        ahead = min(max(_MARGIN, self._height // 4), spare)  # A reviser reads on before confirming.
        return max(min(_MARGIN, spare), min(top, lowest - ahead))

    # Drawing

    def _row(self, index: int) -> list[Strip]:
        job, id = self.job, self.ids[index]
        chunk = job.progress.chunk_of(id)
        opens = index == 0 or self.ids[index - 1] < chunk.first
        key = (
            *(
                job.state(id),
                job.activity.arriving.get(id),
                job.glossary.edition,
                job.glossary.allowed,
            ),
            job.joined_with(id),
            opens and (job.progress.tally(chunk), job.activity.stages.get(chunk.number)),
        )
        slot = (index, index == self._cursor)
        if slot not in self._rows or self._rows[slot][0] != key:
            rule = [self._painter.chunk_rule(chunk)] if opens else []
            self._rows[slot] = (key, rule + self._painter.row(id, selected=slot[1]))
        return self._rows[slot][1]

    def _paint(self, lines: list[Strip]) -> None:
        """A line that was in the last frame keeps its strip, and all that Textual cached on it."""
        ink, width, height = ink_of(self.app), self.size.width, self._height
        titles, filler = self._furniture
        start = self._owners[0] * height // len(self.ids)
        end = -(-(self._owners[-1] + 1) * height // len(self.ids))
        thumb = range(start, end) if end - start < height else range(0)
        lines += [filler] * (height - len(lines))
        old, known, self._joined = self._frame, self._joined, {}
        self._frame = [titles]
        for y, line in enumerate(lines):
            key = (id(line), y in thumb)
            if key not in known:
                bar = Segment("▐" if y in thumb else " ", ink.page + ink.rule)
                known[key] = (line, Strip([*line, bar], width))
            self._joined[key] = known[key]
            self._frame.append(known[key][1])
        changed = [y for y, line in enumerate(self._frame) if y >= len(old) or line is not old[y]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))
