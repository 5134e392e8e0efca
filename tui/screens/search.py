"""Find and replace, with a preview."""

from itertools import islice

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import N_, _, plural, shown
from diglot.core.commands.search import Hit, Query, find, replace_all
from diglot.core.commands.undo import Place
from diglot.core.store.job import Job, jobs_using
from diglot.tui.screens.base import Dialog
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.differences import from_first_change
from diglot.tui.widgets.inputs import Field
from diglot.tui.widgets.lines import Lines

_MOST_LISTED = 2000
_HEADINGS = {
    (False, False): N_("Find in the translation of this file"),
    (False, True): N_("Find in the translation of all files"),
    (True, False): N_("Find in the source of this file"),
    (True, True): N_("Find in the source of all files"),
}
"""By whether it is in the source, and whether in the whole work."""


class SearchScreen(Dialog[Place | None]):
    KEYS = "search"
    BINDINGS = [
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
    ]

    def __init__(self, job: Job, *, whole_work: bool) -> None:
        super().__init__(classes="wide")
        self._job, self._query, self._whole_work = job, Query(""), whole_work
        self._pattern = Field(placeholder=_("Find. Enter goes to the line."))
        self._replacement = Field(placeholder=_("Replace with. Press Tab to type here."))
        self._lines = Lines(self._draw)
        self._lines.can_focus = False
        self._searched: object = None

    @property
    def _jobs(self) -> list[Job]:
        return jobs_using(self._job.glossary) if self._whole_work else [self._job]

    @property
    def _replacing(self) -> bool:
        """Replacing with nothing deletes, so it takes a visit to the second field."""
        return bool(self._query.replacement) or self.focused is self._replacement

    def compose_body(self) -> ComposeResult:
        yield self._pattern
        yield self._replacement
        yield self._lines

    def on_mount(self) -> None:
        self.set_focus(self._pattern)
        self.update()

    def update(self) -> None:
        typed = {"pattern": self._pattern.value, "replacement": self._replacement.value}
        query = self._query = replace(self._query, **typed)
        if self._searched == (search := (query, self._whole_work)):
            return
        self._searched = search
        try:
            hits = list(islice(find(self._jobs, query), _MOST_LISTED + 1))
            self._lines.empty = _("No matches.") if query.pattern else ""
        except DiglotError as error:
            hits, self._lines.empty = [], str(error)
        self._lines.show(hits[:_MOST_LISTED], 0)
        count = plural("{count:,} line", "{count:,} lines", len(hits))
        parts = (
            shown(_HEADINGS[query.in_source, self._whole_work]),
            _("regular expression") if query.is_regex else "",
            count if len(hits) <= _MOST_LISTED else _("over {most:,} lines", most=_MOST_LISTED),
        )
        self.retitle(" · ".join(filter(None, parts)))

    def on_input_changed(self) -> None:
        self.update()

    def on_descendant_focus(self) -> None:
        self._lines.refresh()

    def on_input_submitted(self) -> None:
        if hit := self._lines.current:
            self.dismiss((hit.job, hit.id))

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        if event.times > 1:
            self.on_input_submitted()

    def action_move(self, step: int) -> None:
        self._lines.action_move(step)

    def action_regex(self) -> None:
        self._query = replace(self._query, is_regex=not self._query.is_regex)

    def action_side(self) -> None:
        self._query = replace(self._query, in_source=not self._query.in_source)

    def action_scope(self) -> None:
        self._whole_work = not self._whole_work

    def action_replace(self) -> None:
        self.update()
        if not self._replacing:
            self.set_focus(self._replacement)
            return
        count = replace_all(self._jobs, self._query)
        self.tell(plural("Replaced in {count:,} line.", "Replaced in {count:,} lines.", count))
        self.dismiss(None)

    def _draw(self, hit: Hit, _width: int, ink: Ink) -> Text:
        if self._replacing:
            text = texts.change(hit.job, hit.id, hit.before, hit.after, ink)
        else:
            text = texts.found_in(hit.job, hit.id, hit.before, hit.span, ink)
        return Text.assemble(texts.address(hit.job, hit.id, ink), from_first_change(text))
