"""The desk's layout, and the person's place in it. What can be done there is in `flows`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from time import monotonic
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.content import Content

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, shown
from diglot.core.commands.undo import Place
from diglot.core.domain.document import Chunk, Finding
from diglot.core.session.precedents import Precedents
from diglot.core.session.session import Session
from diglot.core.store.job import Job
from diglot.tui.desk.context import ContextPane
from diglot.tui.desk.header import Header
from diglot.tui.desk.outline import FileStrip, Outline
from diglot.tui.desk.segments import SegmentTable
from diglot.tui.safe import one_row
from diglot.tui.screens.base import WIDE, Page, footer
from diglot.tui.widgets.details import details, provenance, whereabouts
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import (
    changed_sources,
    comment_lines,
    key_hint,
    measures,
    source_note,
)

_RULE_ENDS = len("─  ─")
_REPAINT_SECONDS = 0.1
_RECOUNT_SECONDS = 0.4
"""The counts change with each line that arrives, and a key may have to wait for their frame."""


class Filter(NamedTuple):
    """Listed once, so that a line does not vanish the moment it is put right."""

    name: str
    ids: Mapping[Job, Sequence[int]]
    """Only the files that have some."""


class DeskView(Page[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.precedents = session, Precedents(session.jobs)
        unwritten = (job for job in session.jobs if not job.record.output_is_current)
        self.table = SegmentTable(next(unwritten, session.jobs[0]))
        self.filter: Filter | None = None
        self.selected: Finding | None = None
        self.outdated: Sequence[Job] = ()
        """The files whose source has another text by now."""
        self._header, self._outline = Header(session), Outline(session.jobs)
        if sum(len(job.progress.chunks) for job in session.jobs) == 1:
            self._outline.display = False  # It has nowhere to lead.
        self._files = FileStrip(session.jobs)
        self._context_pane = ContextPane(self.precedents)
        self._context_pane.display = self.diglot.settings.context_pane
        self._details = Prose(id="details")
        self._cursors: dict[Job, int] = {}
        self._said: tuple[str, Place, float] | None = None
        self._title = Text()
        self._recount_at = 0.0

    @property
    def job(self) -> Job:
        return self.table.job

    @property
    def at(self) -> int:
        return self.table.current

    @property
    def place(self) -> Place:
        return self.job, self.at

    @property
    def chunk(self) -> Chunk:
        return self.job.progress.chunk_of(self.at)

    @property
    def scope(self) -> Sequence[Job]:
        """The files that counting, filtering, approving and writing take in."""
        return self.session.jobs if self.diglot.whole_work else [self.job]

    @property
    def finding(self) -> Finding | None:
        findings = self.job.findings(self.at)
        return self.selected if self.selected in findings else next(iter(findings), None)

    def compose(self) -> ComposeResult:
        yield self._header
        if len(self.session.jobs) > 1:
            yield self._files
        with Horizontal():
            yield self._outline
            with Container(id="sheet"):
                yield self.table
                yield self._context_pane
        yield self._details
        yield footer()

    def on_mount(self) -> None:
        self.set_focus(self.table)
        self.set_interval(_REPAINT_SECONDS, self._beat)

    def on_resize(self) -> None:
        self.bind_keys()
        self.refresh_bindings()
        self.call_after_refresh(self.tick)

    def on_lines_clicked(self) -> None:
        if entry := self._outline.current:
            self.enter(*entry)
            self.update()

    def toggle_context(self) -> None:
        self._context_pane.display = not self._context_pane.display

    # Moving

    def go(self, place: Place, *, to_top: bool = False) -> None:
        """The filter stays, unless it hides that line."""
        job, id = place
        if job not in self.session.jobs:
            raise DiglotError(
                _("That line is in {file}, which is not open here.", file=job.path.name)
            )
        if job is not self.job or not self.lists(place):
            self.filter = self.filter if self.lists(place) else None
            self._list(job, id)
        self.table.go(id, to_top=to_top)

    def enter(self, job: Job, chunk: Chunk | None = None) -> None:
        """A chunk at its start, or a file where it was left."""
        if chunk:
            self.go((job, chunk.first), to_top=True)
        elif job is not self.job:
            self.filter = self.filter if self.filter and job in self.filter.ids else None
            self._list(job, self._cursors.get(job, 1))

    def show_only(self, chosen: Filter | None) -> None:
        self.filter = chosen
        if chosen and self.job not in chosen.ids:
            self._list(next(iter(chosen.ids)), 1)
        else:
            self._list(*self.place)

    def lists(self, place: Place) -> bool:
        return not self.filter or place[1] in self.filter.ids.get(place[0], ())

    def round_trip(self, jobs: Sequence[Job], direction: int) -> Iterator[Place]:
        """Every segment of these files, from the one beside the cursor round to its own."""
        jobs, ids = jobs[::direction], self.job.ids[::direction]
        here, after = jobs.index(self.job), ids.index(self.at) + 1
        yield from zip(repeat(self.job), ids[after:])
        for job in chain(jobs[here + 1 :], jobs[:here]):
            yield from zip(repeat(job), job.ids[::direction])
        yield from zip(repeat(self.job), ids[:after])

    def _list(self, job: Job, id: int) -> None:
        self._cursors[self.job] = self.at
        self.table.show(job, self.filter.ids[job] if self.filter else job.ids, id)

    # Showing

    def say(self, message: str, seconds: float = 8) -> None:
        """A word on what a key just did. It goes with the next, or when the cursor moves."""
        self._said = (message, self.place, monotonic() + seconds)

    def clear_messages(self) -> None:
        super().clear_messages()
        self._said, self._recount_at = None, 0

    def update(self) -> None:
        job, chunk = self.job, self.chunk
        self.session.scheduler.focus(job, chunk)
        self.table.redraw()
        if self._outline.display:
            self._outline.follow(job, chunk)
        elif self._files.is_mounted:
            self._files.follow(job)
        if self._context_pane.display:
            self._context_pane.follow(self.place)
        if self._said and (self._said[1] != self.place or self._said[2] < monotonic()):
            self._said = None
        self._details.show(self._remarks())
        if (title := self._heading()) != self._title:
            self._title, self._details.border_title = title, Content.from_rich_text(title)

    def tick(self) -> None:
        """All that may have changed with no key pressed."""
        self._recount_at = monotonic() + _RECOUNT_SECONDS
        self._header.follow(self.job, self.scope)
        self.update()
        while self.session.notices:
            self.tell(self.session.notices.pop(0), seconds=10)

    def _beat(self) -> None:
        """Streams are painted from here, ten times a second, and not as each token arrives."""
        if monotonic() >= self._recount_at:
            self.tick()
        else:
            self.update()

    def _heading(self) -> Text:
        job, id = self.place
        parts = [*map(Text, whereabouts(job, id))]
        if self.filter:
            parts.insert(0, Text(_("only {filter}", filter=shown(self.filter.name)), self.ink.key))
        if text := job.state(id).translation.text:
            parts += measures(job, id, text, self.ink)[1:]
        parts += map(Text, provenance(job, id))
        while len(parts) > 1 and Text(" · ").join(parts).cell_len > self.size.width - _RULE_ENDS:
            parts.pop()
        return Text.assemble(" ", Text(" · ").join(parts), " ")

    def _remarks(self) -> Iterator[Paragraph]:
        ink, connection = self.ink, self.session.models.of(self.job)
        key_offer = key_hint(self.key("enter_key"), _("enter a key"), ink)
        is_keyless = not (connection.access or self.job.settings.provider)
        if is_keyless and (self._said or not self.job.state(self.at).revision):
            yield Text.assemble((_("No key is set."), ink.warning), key_offer)
        if self._said:
            yield Text(one_row(self._said[0]), ink.live)
        if self.outdated:
            offer = key_hint(self.key("reload"), _("read again"), ink)
            yield Text.assemble((one_row(changed_sources(self.outdated)), ink.warning), offer)
        if halt := self.session.scheduler.halt:
            yield Text.assemble(
                (one_row(halt.reason), ink.bad),
                key_hint(self.key("pause"), _("go on"), ink),
                key_offer if connection.access and not halt.over_budget else "",
            )
        elif (pace := self.session.scheduler.pace).wait:
            yield Text(one_row(pace.reason), ink.warning)
        by_hand = connection.provider is None
        yield from details(self.job, self.at, ink, self.key, self.finding, by_hand=by_hand)
        if not self._context_pane.display:
            yield from source_note(self.job.segment(self.at), ink)
            for comment in self.job.state(self.at).open_comments:
                yield from comment_lines(comment, ink)
