"""The desk's layout, and the person's place in it. What can be done there is in `flows`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from time import monotonic
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, shown
from diglot.core.checks.spelling import misspelled_word
from diglot.core.commands.undo import Place
from diglot.core.domain.document import Chunk
from diglot.core.session.precedents import Precedents
from diglot.core.session.session import Session
from diglot.core.store.inbox import Entry, Inbox, Item, Topic, entries_at
from diglot.core.store.job import Job
from diglot.tui.desk.context import ContextPane
from diglot.tui.desk.header import Header
from diglot.tui.desk.inbox_pane import EVERYTHING, VIEWS, InboxPane
from diglot.tui.desk.outline import FileStrip, Outline
from diglot.tui.desk.segments import SegmentTable
from diglot.tui.keymap import in_view
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Page
from diglot.tui.widgets.details import background, provenance, whereabouts
from diglot.tui.widgets.items import entry_lines
from diglot.tui.widgets.key_bar import KeyBar
from diglot.tui.widgets.lines import Lines
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import (
    changed_sources,
    key_hint,
    measures,
    source_note,
)

_WIDE = 110
"""The columns from which the context pane stands beside the table."""
_ROOM_FOR_THE_SIDE = 132
"""The columns from which the outline and the inbox stand beside the table. They give way first."""
_ROOM_FOR_BOTH_PANES = 190
_RULE_ENDS = len("─  ─")
_REPAINT_SECONDS = 0.1
_RECOUNT_SECONDS = 0.4
"""The counts change with each line that arrives, and a key may have to wait for their frame."""


class Filter(NamedTuple):
    """Listed once, so that a line does not vanish the moment it is put right."""

    name: str
    ids: Mapping[Job, Sequence[int]]
    """Only the files that have some."""
    is_one_item: bool = False
    """It lists the lines of a repeated fault, so a ruling is for one line at a time."""


class DeskView(Page[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.precedents = session, Precedents(session.jobs)
        unwritten = (job for job in session.jobs if not job.record.output_is_current)
        self.table = SegmentTable(next(unwritten, session.jobs[0]))
        self.filter: Filter | None = None
        self.inbox = Inbox(session.jobs)
        self.inbox_pane, self.key_bar = InboxPane(self.inbox), KeyBar()
        self.selected: Entry | None = None
        """What the person picked among the entries of a line."""
        self.last_visited: tuple[int, int, int, str] | None = None
        """How far the walk through the inbox has come."""
        self.outdated: Sequence[Job] = ()
        """The files whose source has another text by now."""
        self._header, self._outline = Header(session, self.inbox), Outline(session.jobs)
        self._files = FileStrip(session.jobs)
        self._context_pane = ContextPane(self.precedents)
        self._context_pane.display = self.diglot.settings.context_pane
        self._details = Prose(id="details")
        self._cursors: dict[Job, int] = {}
        self._said: tuple[str, Place, float] | None = None
        self._title = Text()
        self._recount_at = 0.0
        self._place_in_inbox: Place | None = None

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
    def entries(self) -> list[Entry]:
        """What waits at the cursor, worst first, after any unmatched text that is being placed."""
        chosen = self.selected
        found = entries_at(*self.place)
        found = [entry for entry in found if entry.topic is not Topic.RESOLVED or entry == chosen]
        if chosen and not chosen.id and chosen.about in chosen.job.record.unmatched:
            found.insert(0, chosen)
        return found

    @property
    def doubted_word(self) -> str:
        """The word of the selected spelling note, or else of the line's first."""
        job, id = self.place
        findings = job.findings(id)
        if selected := self.item and self.item.finding:
            findings = sorted(findings, key=lambda each: each.subject != selected.subject)
        words = (misspelled_word(each, job.state(id).translation.text) for each in findings)
        return next(filter(None, words), "")

    @property
    def item(self) -> Item | None:
        """The item that the keys rule on."""
        if self.inbox_pane.view:
            self.inbox_pane.catch_up()
            return self.inbox_pane.current
        if not (entries := self.entries):
            return None
        entry = next((each for each in entries if _is_alike(each, self.selected)), entries[0])
        return (
            Item([entry]) if self.filter and self.filter.is_one_item else self.inbox.item_of(entry)
        )

    @property
    def kind_in_inbox(self) -> str:
        """The view that the open inbox's item belongs to, such as `appeals`."""
        view, item = self.inbox_pane.view, self.inbox_pane.current
        if view == EVERYTHING and item:
            views = (name for name, (_title, topics) in VIEWS.items() if item.topic in topics)
            return next((name for name in views if name != EVERYTHING), view)
        return view or ""

    @property
    def keymap(self) -> Mapping[str, str]:
        return in_view(self.kind_in_inbox, self.diglot.settings.keys)

    @property
    def is_cut_short(self) -> bool:
        """Whether more is said about the segment than its panes have room for."""
        context = self._context_pane
        return self._details.is_cut_short or (context.display and context.is_cut_short)

    @property
    def context(self) -> Sequence[Paragraph]:
        """All that the context pane has to say, if it is open."""
        return self._context_pane.paragraphs if self._context_pane.display else ()

    def compose(self) -> ComposeResult:
        yield self._header
        if len(self.session.jobs) > 1:
            yield self._files
        with Container(id="body"):
            with Container(id="sheet"):
                yield self.table
                yield self._context_pane
            with Container(id="side"):
                yield self._outline
                yield self.inbox_pane
        yield self._details
        yield self.key_bar

    def on_mount(self) -> None:
        self.set_focus(self.table)
        self._arrange()
        self.set_interval(_REPAINT_SECONDS, self._beat)

    def on_resize(self) -> None:
        self._arrange()
        self.call_after_refresh(self.tick)

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        if event.lines is self.inbox_pane and (item := self.inbox_pane.current):
            self.select(item.first)
        elif event.lines is self._outline and (entry := self._outline.current):
            self.enter(*entry)
        self.update()

    def toggle_context(self) -> None:
        self._context_pane.display = not self._context_pane.display
        self._arrange()

    def show_inbox(self, view: str | None) -> None:
        """Opens one of the inbox's views at the cursor's item, or with None closes the inbox."""
        pane, item = self.inbox_pane, self.item
        pane.view, self._place_in_inbox = view, self.place
        pane.catch_up()
        if view:
            index = pane.index_of(item.first) if item else None
            pane.point_at((pane.index_at(self.place) if index is None else index) or 0)
        self._arrange()

    def _arrange(self) -> None:
        room = _ROOM_FOR_BOTH_PANES if self._context_pane.display else _ROOM_FOR_THE_SIDE
        has_side, is_open = self.app.size.width >= room, self.inbox_pane.view is not None
        self.set_class(has_side, "-with-side")
        self.query_one("#side").display = self.inbox_pane.display = has_side or is_open
        self.inbox_pane.set_class(is_open, "-open")
        leads_somewhere = sum(len(job.progress.chunks) for job in self.session.jobs) > 1
        self._outline.display = has_side and leads_somewhere and not is_open
        self._files.display = not has_side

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

    def select(self, entry: Entry) -> None:
        """Goes to an entry of the inbox. Unmatched text has no line, so the cursor stays."""
        self.selected = entry
        if self.filter and self.filter.is_one_item:
            self.show_only(None)
        if entry.id:
            self.go((entry.job, entry.id))
        else:
            self.enter(entry.job)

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
        if self.inbox_pane.display:
            self._follow_inbox()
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

    def _follow_inbox(self) -> None:
        """Keeps the cursor on the open inbox's item, and a closed inbox's cursor on the line's."""
        pane, item = self.inbox_pane, self.item
        pane.catch_up()
        if not pane.view:
            pane.point_at(pane.index_of(item.first) if item else None)
            return
        if not item or not self.is_active:
            return
        if self.place in item.places:
            self.selected = next(e for e in item.entries if (e.job, e.id) == self.place)
        elif self.place == self._place_in_inbox or not item.places:
            self.select(item.first)
        elif (index := pane.index_at(self.place)) is not None:  # As after an undo.
            pane.point_at(index)
        else:
            self.show_inbox(None)
        self._place_in_inbox = self.place

    def _heading(self) -> Text:
        job, id = self.place
        parts = [*map(Text, whereabouts(job, id))]
        if self.filter:
            parts.insert(0, Text(_("only {filter}", filter=shown(self.filter.name)), self.ink.key))
        if (entry := self.selected) and (entry.job, entry.id) == self.place:
            parts += map(Text, self._position_in_inbox(entry))
        if text := job.state(id).translation.text:
            parts += measures(job, id, text, self.ink)[1:]
        parts += map(Text, provenance(job, id))
        while len(parts) > 1 and Text(" · ").join(parts).cell_len > self.size.width - _RULE_ENDS:
            parts.pop()
        return Text.assemble(" ", Text(" · ").join(parts), " ")

    def _position_in_inbox(self, entry: Entry) -> Iterator[str]:
        items = self.inbox.items()
        for number, item in enumerate(items, 1):
            if _is_alike(item.first, entry):
                yield _("item {number:,} of {count:,}", number=number, count=len(items))
                return

    def _remarks(self) -> Iterator[Paragraph]:
        ink, connection = self.ink, self.session.models.of(self.job)
        key_offer = key_hint(self.key("enter_key"), _("enter a key"), ink)
        is_keyless = not (connection.access or self.job.settings.provider)
        if is_keyless and (self._said or not self.job.state(self.at).revision):
            yield Text.assemble((_("No key is set."), ink.warning), key_offer)
        if self._said:
            yield Text(one_row(self._said[0]), ink.live)
        if self.outdated:
            offer = key_hint(self.key("reload"), _("reload"), ink)
            yield Text.assemble((one_row(changed_sources(self.outdated)), ink.warning), offer)
        if halt := self.session.scheduler.halt:
            yield Text.assemble(
                (one_row(halt.reason), ink.bad),
                key_hint(self.key("pause"), _("resume"), ink),
                key_offer if connection.access and not halt.over_budget else "",
            )
        elif (pace := self.session.scheduler.pace).wait:
            yield Text(one_row(pace.reason), ink.warning)
        entries, item = self.entries, self.item
        start = next((n for n, each in enumerate(entries) if item and each in item.entries), 0)
        for entry in entries[start:] + entries[:start]:  # The selected one comes first.
            if entry.topic in (Topic.COMMENT, Topic.RESOLVED) and self._context_pane.display:
                continue
            is_selected = item is not None and entry in item.entries
            lines = len(item.places) if item and is_selected else 1
            yield from entry_lines(entry, ink, max(1, lines))
        yield from background(self.job, self.at, ink, self.key)
        if not self._context_pane.display:
            yield from source_note(self.job.segment(self.at), ink)


def _is_alike(entry: Entry, other: Entry | None) -> bool:
    if other is None:
        return False
    return entry == other or (entry.group is not None and entry.group == other.group)
