"""All about one segment, with every text that it has had and a way back to each."""

from collections.abc import Sequence
from datetime import datetime

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from diglot.core.base.messages import N_, _, shown
from diglot.core.domain.document import Revision, Translation
from diglot.core.store.inbox import entries_at
from diglot.core.store.job import Job
from diglot.tui.screens.base import Dialog
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.details import background, facts
from diglot.tui.widgets.items import entry_lines
from diglot.tui.widgets.lines import Lines, fitted
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import labelled

_FOR_THE_CATALOGUE = (
    *(N_("model"), N_("person"), N_("import"), N_("memory"), N_("guess"), N_("figure")),
    *(N_("draft"), N_("repair"), N_("retry"), N_("redraft"), N_("polish")),
    *(N_("edit"), N_("fix"), N_("drop"), N_("restore"), N_("marks")),
    *(N_("rename"), N_("replace"), N_("repeat"), N_("cancelled")),
    *(N_("speakers"), N_("settled"), N_("correction")),
)
"""A revision's author and cause are stored as these words."""
_MOST_LISTED = 6


class HistoryScreen(Dialog[Translation | None]):
    """Answers with the translation to go back to."""

    BINDINGS = [
        Binding("enter", "restore", N_("go back to this text")),
        Binding("space", "read_on", N_("scroll")),
        Binding("escape,q,h", "back", N_("back")),
    ]

    def __init__(self, job: Job, id: int, context: Sequence[Paragraph]) -> None:
        super().__init__(classes="wide")
        self._context_lines = context
        self.heading, self._job, self._at = facts(job, id), job, id
        self._revisions = job.history(id)[::-1]
        self._lines = Lines(self._draw, empty=_("It has no translation yet."))
        self._lines.styles.height = min(max(1, len(self._revisions)), _MOST_LISTED)

    def compose_body(self) -> ComposeResult:
        yield self._lines
        with VerticalScroll(id="preview", can_focus=False):
            yield Prose()

    def on_mount(self) -> None:
        self._lines.show(self._revisions)
        self.set_focus(self._lines)
        self.on_lines_moved()

    def on_lines_moved(self) -> None:
        job, id, ink, index = self._job, self._at, self.ink, self._lines.index
        chosen = [revision.translation.text for revision, _at in self._revisions[index : index + 2]]
        change = texts.change(job, id, chosen[-1], chosen[0], ink) if chosen else Text()
        rows = [
            (_("change") if len(chosen) > 1 else _("text"), change),
            (_("source"), texts.source_text(job, id, ink)),
        ]
        said: list[Paragraph] = [
            line for entry in entries_at(job, id) for line in entry_lines(entry, ink)
        ]
        said += background(job, id, ink, self.key)
        said += self._context_lines
        own = labelled(rows, ink.muted)
        # What waits on the present text may have been cut short under the table.
        self.query_one(Prose).show([*own, *said] if index else [*said, *own])

    def action_read_on(self) -> None:
        pane = self.query_one(VerticalScroll)
        pane.scroll_to(
            y=0 if pane.is_vertical_scroll_end else pane.scroll_y + pane.size.height, animate=False
        )

    def action_restore(self) -> None:
        self.dismiss(chosen[0].translation if (chosen := self._lines.current) else None)

    def _draw(self, entry: tuple[Revision, float], _width: int, ink: Ink) -> Text:
        revision, at = entry
        when = datetime.fromtimestamp(at).strftime("%m-%d %H:%M")
        author, cause = (
            fitted(Text(shown(word)), 10) for word in (revision.author, revision.cause)
        )
        words = texts.labels_of(self._job, self._at).shorten(revision.translation.text)
        label = f" {when}  {author}{cause} "
        return Text.assemble((label, ink.muted), texts.row(words or _("(left out)")))
