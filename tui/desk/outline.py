"""The list beside the table: the chunks, and in a season the episodes around them."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from diglot.core.domain.document import Chunk
from diglot.core.store.job import Job
from diglot.tui.themes import Ink, ink_of
from diglot.tui.widgets import texts
from diglot.tui.widgets.lines import Lines, fitted
from diglot.tui.widgets.naming import chunk_name, short_names
from diglot.tui.widgets.prose import Prose

Entry = tuple[Job, Chunk | None]


class Outline(Lines[Entry], can_focus=False):
    def __init__(self, jobs: Sequence[Job]) -> None:
        super().__init__(self._draw_entry)
        self._jobs, self._names = jobs, _file_names(jobs)
        self._open: Job | None = None
        self._standings: list[tuple[str, Style, int]] = []

    def follow(self, job: Job, chunk: Chunk) -> None:
        items = self.items
        if job is not self._open:
            self._open, items = job, []
            for other in self._jobs:
                items += [(other, None)] if len(self._jobs) > 1 else []
                items += [(job, each) for each in job.progress.chunks] if other is job else []
        above = self._jobs.index(job) + 1 if len(self._jobs) > 1 else 0
        index = above + chunk.number - 1
        if items is not self.items or index != self.index:
            self.show(items, index)
        top, ink = self.scroll_offset.y, ink_of(self.app)
        standings = [_standing(*entry, ink) for entry in items[top : top + self.size.height]]
        if standings != self._standings:
            self._standings = standings
            self.refresh()

    def _draw_entry(self, entry: Entry, width: int, ink: Ink) -> Text:
        job, chunk = entry
        indent = " " if chunk and len(self._jobs) > 1 else ""
        return Text.assemble(indent, draw_entry(entry, width - len(indent), ink, self._names[job]))


class FileStrip(Prose):
    """What is left of a season's outline on a narrow screen: its files, on one line."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        super().__init__()
        self._jobs, self._names = jobs, _file_names(jobs)

    def follow(self, job: Job) -> None:
        ink, tabs = ink_of(self.app), []
        for each in self._jobs:
            glyph, style, flagged = _standing(each, None, ink)
            name, count = texts.row(self._names[each]), f" {flagged}" if flagged else ""
            tab = Text.assemble(" ", (glyph, style), " ", name, (count, ink.bad), " ")
            tab.stylize_before(ink.cursor if each is job else "")
            tabs.append(tab)
        first, in_sight = 0, self._jobs.index(job) + 2
        while first < in_sight - 2 and Text().join(tabs[first:in_sight]).cell_len > self.size.width:
            first += 1
        self.show([Text.assemble("…" if first else "", *tabs[first:], no_wrap=True)])


def draw_entry(entry: Entry, width: int, ink: Ink, file_name: str = "") -> Text:
    job, chunk = entry
    if chunk:
        start = job.segment(chunk.first).start
        time = "" if start is None else f"{texts.timestamp(start)} "
        label = Text.assemble((time, ink.muted), chunk_name(job, chunk))
    else:
        label = texts.row(file_name or job.path.stem, "bold")
    glyph, style, flagged = _standing(job, chunk, ink)
    count = f" {flagged} " if flagged else " "
    room = width - len(count) - 3
    return Text.assemble(" ", (glyph, style), " ", fitted(label, room), (count, ink.bad))


def _file_names(jobs: Sequence[Job]) -> dict[Job, str]:
    return dict(zip(jobs, short_names([job.path.stem for job in jobs]), strict=True))


def _standing(job: Job, chunk: Chunk | None, ink: Ink) -> tuple[str, Style, int]:
    tally = job.progress.tally(chunk)
    stage = (
        job.activity.stages.get(chunk.number)
        if chunk
        else next(iter(job.activity.stages.values()), None)
    )
    if not chunk and job.record.output_is_current and tally.complete:
        return "●", ink.good, 0
    glyph, _word, style = texts.standing(tally, stage, ink)
    return glyph, style, tally.flagged
