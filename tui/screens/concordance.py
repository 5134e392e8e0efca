"""Shows how a phrase was put before, in the open work and in its shared memory."""

import asyncio

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import N_, _, plural
from diglot.core.session.precedents import Precedent, Precedents
from diglot.core.store.job import Job
from diglot.core.text.tag_labels import TagLabels
from diglot.tui.screens.base import Dialog
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.differences import from_first_change
from diglot.tui.widgets.inputs import Field
from diglot.tui.widgets.lines import Lines, fitted
from diglot.tui.widgets.prose import Prose
from diglot.tui.widgets.remarks import labelled

_MOST_LISTED = 200
_REST_SECONDS = 0.1


class ConcordanceScreen(Dialog[None]):
    BINDINGS = [
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("escape", "back", N_("back")),
    ]

    def __init__(self, job: Job, precedents: Precedents) -> None:
        super().__init__(classes="wide")
        self.heading = _("Concordance of this work")
        if memory := job.record.memory:
            self.heading = _("Concordance of this work and the memory {name}", name=memory.name)
        self._job, self._precedents = job, precedents
        self._phrase = Field(placeholder=_("A word or a phrase, in either language."))
        self._lines = Lines(self._draw)
        self._lines.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self._phrase
        yield self._lines
        with VerticalScroll(id="preview", can_focus=False):
            yield Prose()

    def on_mount(self) -> None:
        self.set_focus(self._phrase)

    def on_input_changed(self) -> None:
        self.run_worker(self._search(), exclusive=True)

    def action_move(self, step: int) -> None:
        self._lines.action_move(step)

    def on_lines_moved(self) -> None:
        rows, ink = [], self.ink
        if match := self._lines.current:
            rows = [
                (_("source"), self._marked(texts.paragraph(match.source), ink)),
                (_("text"), self._marked(texts.paragraph(match.translation), ink)),
                (_("file"), texts.row(_place_of(match), ink.muted)),
            ]
        self.query_one(Prose).show(labelled(rows, ink.muted))

    async def _search(self) -> None:
        await asyncio.sleep(_REST_SECONDS)
        phrase = self._phrase.value.strip()
        try:
            found = await self._precedents.concordance(self._job, phrase, _MOST_LISTED)
            self._lines.empty = _("No matches.") if phrase else ""
        except DiglotError as error:
            found, self._lines.empty = [], str(error)
        self._lines.show([self._readable(match) for match in found], 0)
        count = plural("{count:,} pair shown", "{count:,} pairs shown", len(found))
        self.retitle(f"{self.heading} · {count}" if phrase else self.heading)
        self.on_lines_moved()

    def _readable(self, match: Precedent) -> Precedent:
        shorten = TagLabels(self._job.document.syntax, match.source).shorten
        return match._replace(source=shorten(match.source), translation=shorten(match.translation))

    def _draw(self, match: Precedent, width: int, ink: Ink) -> Text:
        source, translation = (
            from_first_change(self._marked(texts.row(text), ink))
            for text in (match.source, match.translation)
        )
        mark = (" ✓ ", ink.good) if match.confirmed else "   "
        return Text.assemble(mark, fitted(source, width // 2), "  ", translation)

    def _marked(self, text: Text, ink: Ink) -> Text:
        if phrase := self._phrase.value.strip():
            text.highlight_words([phrase], ink.key, case_sensitive=False)
        return text


def _place_of(match: Precedent) -> str:
    if not match.segment:
        return match.origin
    place = _("{file}, segment {id}", file=match.origin, id=match.segment)
    return place if match.confirmed else _("{place}, not confirmed", place=place)
