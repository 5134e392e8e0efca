"""Draws a job's rows at one width: side by side, or stacked where prose would be cramped."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import zip_longest

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from diglot.core.base.messages import _, plural, shown
from diglot.core.domain.document import Chunk, Kind, Segment
from diglot.core.domain.timing import times_of
from diglot.core.formats.base import Document
from diglot.core.store.job import Job
from diglot.tui.safe import safe
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.lines import fitted, strip_of
from diglot.tui.widgets.naming import chunk_name
from diglot.tui.widgets.timing import bracket, exact_time, marked_sides, speed_of
from diglot.tui.widgets.wrapping import wrap

_ROOM_FOR_TIMES = 96
"""A transcript needs so many columns to show its times. Cues always show theirs."""
_ROOM_FOR_FRACTIONS = 118
_DURATION_AND_SPEED = len(" 12.5 17")
_ROOM_FOR_PROSE = 100
_ROOM_FOR_SENTENCES = 70
_TALLEST_STACKED = 8
"""Lines of source. Under more, a small screen would show little or none of the translation."""
_CLOSE_SET = (Kind.CUE, Kind.SPEECH, Kind.CELL)
_KIND_MARKS = {Kind.TITLE: "T", Kind.ITEM: "–", Kind.CELL: "▦"}
LONGEST_ASIDE = 9

Line = tuple[Text, Text]
"""What stands after the gutter, and the glyph at its end."""


@lru_cache(2)
def asides_in(document: Document) -> dict[int, str]:
    """By the segment that each follows."""
    return {aside.after: safe(aside.text.expandtabs(4)) for aside in document.asides()}


class RowPainter:
    def __init__(self, widget: Widget, job: Job, width: int, ink: Ink) -> None:
        """The last column of the width is the scroll bar's."""
        self._widget, self._job, self._width, self._ink = widget, job, width - 1, ink
        last = job.segment(job.ids[-1])
        self._digits = len(str(last.id))
        self._has_cues = last.kind is Kind.CUE and last.start is not None
        is_exact = self._has_cues and width >= _ROOM_FOR_FRACTIONS
        self._clock = partial(exact_time, job) if is_exact else texts.timestamp
        self._tag_width = self._width_of_tags(last, width)
        self._gutter = self._digits + 2 + self._tag_width + bool(self._tag_width)
        # Stacked, a paragraph's sentences would alternate between the two languages.
        has_sentences = len(job.document.segments) > len(job.document.whole.segments)
        room = _ROOM_FOR_SENTENCES if has_sentences else _ROOM_FOR_PROSE
        self._stacked = last.kind is not Kind.CUE and width < room
        self._body = max(7, self._width - self._gutter - len(" ⚑"))
        self._left = (self._body - len(" │ ")) // 2
        self._right = self._body - len(" │ ") - self._left
        self._asides = asides_in(job.document)

    def titles(self) -> Strip:
        ink, job = self._ink, self._job
        source = Text(shown(job.source_language.name))
        between = (" → ", ink.muted) if self._stacked else (" │ ", ink.rule)
        source = source if self._stacked else fitted(source, self._left)
        text = Text.assemble(self._gutter_title(), source, between, shown(job.target_language.name))
        return strip_of(self._widget, text, self._width + 1, ink.page + ink.muted)

    def filler(self) -> Strip:
        rule = "" if self._stacked else " " * (self._gutter + self._left) + " │"
        return self._strip(Text(rule, self._ink.rule))

    def chunk_rule(self, chunk: Chunk) -> Strip:
        job, ink = self._job, self._ink
        glyph, word, style = texts.standing(
            job.progress.tally(chunk), job.activity.stages.get(chunk.number), ink
        )
        number = _("chunk {number}", number=chunk.number)
        title = Text.assemble(
            ("─ ", ink.rule), (f"{number}  ", ink.muted), (f"{glyph} {word} ", style)
        )
        if self._stacked:  # The outline is folded away.
            title.append(f" {chunk_name(job, chunk)} ", ink.muted)
        rule = (
            "─" * (self._gutter + self._left + 1)
            + ("─" if self._stacked else "┼")
            + "─" * (self._right + 3)
        )
        return self._strip(Text.assemble(title, (rule[title.cell_len :], ink.rule)))

    def row(self, id: int, *, selected: bool) -> list[Strip]:
        """With what follows it in the document and is not translated."""
        ink, segment = self._ink, self._job.segment(id)
        close_set = segment.kind in _CLOSE_SET
        is_striped = close_set and (segment.block or id) % 2 == 0
        base = ink.cursor if selected else ink.stripe if is_striped else ink.page
        ids = self._job.row_of(id)
        tag, is_too_fast = self._cue_tag(segment) if self._has_cues else (self._tag(segment), False)
        label = f"{id:>{self._digits}} {tag}"
        is_stacked = self._stacked and cell_len(segment.text) <= _TALLEST_STACKED * self._body
        lines = list(self._one_over_the_other(id) if is_stacked else self._side_by_side(id))
        strips = list(self._aside_strips(0)) if id == 1 else []
        join = "+" if len(ids) > 1 else bracket(self._job, id, len(lines))
        for n, (body, glyph) in enumerate(lines):
            bar = ("▎" if selected else " ", ink.live)
            number = ("" if n else label.rstrip()).ljust(self._gutter - 2)
            gutter = Text(number + join[n : n + 1].ljust(1), ink.muted)
            if is_too_fast and not n:
                gutter.stylize(ink.bad + Style(bold=True), -len("17 "), -1)
            if join:
                gutter.stylize(ink.warning, -1)
            strips.append(self._strip(Text.assemble(bar, gutter, body, " ", glyph), base))
        if not (close_set or ids.stop in self._job.paragraph_of(ids[-1])):
            strips.append(self.filler())
        return [*strips, *(strip for each in ids for strip in self._aside_strips(each))]

    def _width_of_tags(self, last: Segment, width: int) -> int:
        if last.start is None:
            if pages := max(segment.page for segment in self._job.document.segments):
                return len(f"p{pages} H2")
            return 0 if last.kind in (Kind.CUE, Kind.SPEECH) else len("H2")
        if self._has_cues:
            latest = max(segment.start or 0 for segment in self._job.document.segments)
            return len(self._clock(latest)) + _DURATION_AND_SPEED
        return len(self._clock(last.start)) if width >= _ROOM_FOR_TIMES else 0

    def _gutter_title(self) -> Text:
        if not self._has_cues:
            return Text(" " * self._gutter)
        clock = fitted(Text(_("start")), self._tag_width - _DURATION_AND_SPEED)
        return Text.assemble(" " * (self._digits + 2), clock, " sec cps ")

    def _cue_tag(self, segment: Segment) -> tuple[str, bool]:
        """Returns a cue's in-time, duration and reading speed, and whether that is too fast."""
        job, times = self._job, times_of(segment)
        words = job.state(segment.id).translation.shown
        speed = speed_of(job, segment.id, words) if words else None
        seconds, room = (times[-1] - times[0]) / 1000, self._tag_width - _DURATION_AND_SPEED
        clock = self._clock(times[0]).rjust(room)[:room]
        duration = f"{seconds:4.1f}" if 0 <= seconds < 99 else f"{min(seconds, 9999):4.0f}"
        if speed is None:
            return f"{clock} {duration}", False
        return f"{clock} {duration} {min(speed, 99):2.0f}", speed > job.style.reading_speed

    def _tag(self, segment: Segment) -> str:
        """Returns when a segment is spoken, or else its page and what it is."""
        if not self._tag_width or segment.continues:
            return ""
        if segment.start is not None:
            return self._clock(segment.start)
        page = f"p{segment.page}".ljust(self._tag_width - len("H2")) if segment.page else ""
        if segment.kind is Kind.HEADING:
            return f"{page}H{segment.level or ''}"
        return page + _KIND_MARKS.get(segment.kind, "")

    def _side_by_side(self, id: int) -> Iterator[Line]:
        job, ink, rule = self._job, self._ink, Text("│", self._ink.rule)
        left, right = marked_sides(job, id, ink)
        sides = zip_longest(wrap(left, self._left), wrap(right, self._right), fillvalue=Text())
        for n, (source, target) in enumerate(sides):
            between = rule if n else self._letter(id) or rule
            body = Text(" ").join(
                (fitted(source, self._left), between, fitted(target, self._right))
            )
            yield body, Text() if n else texts.segment_glyph(job, id, ink)

    def _one_over_the_other(self, id: int) -> Iterator[Line]:
        job, ink, room = self._job, self._ink, self._body - len("│ ")
        source = texts.source_text(job, id, ink)
        source.stylize_before(ink.source)
        for n, line in enumerate(wrap(source, self._body)):
            yield fitted(line, self._body), Text() if n else self._letter(id)
        for n, line in enumerate(wrap(texts.translation_text(job, id, ink), room)):
            body = Text.assemble(("│ ", ink.live), fitted(line, room))
            yield body, Text() if n else texts.segment_glyph(job, id, ink)

    def _letter(self, id: int) -> Text:
        return Text("✉" if self._job.state(id).open_comments else "", self._ink.warning)

    def _aside_strips(self, after: int) -> Iterator[Strip]:
        ink, margin = self._ink, ("┆ ".rjust(self._gutter), self._ink.rule)
        if after in self._asides:
            lines = self._asides[after].split("\n")
            if len(lines) > LONGEST_ASIDE:
                more = len(lines) - LONGEST_ASIDE + 1
                rest = plural("… {count} more line", "… {count} more lines", more)
                lines = [*lines[:-more], rest]
            yield from (self._strip(Text.assemble(margin, (line, ink.markup))) for line in lines)
            yield self.filler()

    def _strip(self, text: Text, base: Style | None = None) -> Strip:
        return strip_of(self._widget, text, self._width, base or self._ink.page)
