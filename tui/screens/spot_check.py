"""The spot check: unread lines, drawn at random, one at a time."""

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from diglot.core.base.messages import N_, _, shown
from diglot.core.commands import spot_checking
from diglot.core.domain.readers import sample_of
from diglot.core.session.precedents import Precedents
from diglot.core.store.job import Job
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Dialog
from diglot.tui.screens.editor import Editor
from diglot.tui.widgets import texts
from diglot.tui.widgets.prose import Paragraph, Prose

_ROUND = 20
"""The size is set beforehand, since to stop when the count looks good would flatter it."""


class SpotCheckScreen(Dialog[bool | None]):
    """Answers True when it closes, whether or not the round was finished."""

    BINDINGS = [
        Binding("y", "right", N_("yes")),
        Binding("n", "wrong", N_("no, correct it")),
        Binding("e", "restyle", N_("yes, but edit the style")),
        Binding("u", "undo", N_("undo")),
        Binding("escape,q", "back", N_("stop")),
    ]

    def __init__(self, job: Job, precedents: Precedents) -> None:
        super().__init__()
        self._job, self._precedents, self._page = job, precedents, Prose()
        drawn, _wrong, unread = sample_of(job.states)
        self._last = min(drawn - drawn % _ROUND + _ROUND, drawn + unread)
        self._at = 0

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            yield self._page

    def on_mount(self) -> None:
        self._draw()

    def action_right(self) -> None:
        spot_checking.judge(self._job, self._at, is_wrong=False)
        self._draw()

    async def action_wrong(self) -> None:
        await self._edit(for_meaning=True)

    async def action_restyle(self) -> None:
        await self._edit(for_meaning=False)

    def action_undo(self) -> None:
        self.undo_in(self._job.work)
        self._draw()

    def action_back(self) -> None:
        self.dismiss(True)

    async def _edit(self, *, for_meaning: bool) -> None:
        job, id = self._job, self._at
        before = job.state(id).translation

        def edited(_answer: None) -> None:
            state = job.state(id)
            if state.is_read:  # Otherwise it was cancelled, and the line is still to be judged.
                with self.diglot.reporting_errors():
                    is_wrong = for_meaning and state.translation != before
                    spot_checking.judge(job, id, is_wrong=is_wrong)
                self._draw()

        editor = Editor((job, id), self._precedents, lambda _place: None, lambda: None)
        await self.app.push_screen(editor, edited)

    def _draw(self) -> None:
        drawn, id = sample_of(self._job.states).drawn, spot_checking.draw(self._job)
        if id is None or drawn >= self._last:
            self.dismiss(True)
            return
        self._at = id
        heading = _("Spot check: {number} of {count}", number=drawn + 1, count=self._last)
        self.retitle(f"{heading} · {_('segment {id}', id=id)}")
        self._page.show(self._paragraphs())
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def _paragraphs(self) -> Iterator[Paragraph]:
        job, id, ink = self._job, self._at, self.ink
        row = job.row_of(id)
        yield from self._neighbour(row.start - 1)
        yield from ((Text("▎ ", ink.live), side) for side in texts.sides(job, id, ink))
        for finding in job.findings(id):
            if finding.blocking or finding.grade:  # Other notes are not about the meaning.
                yield Text("  • ", ink.warning), Text(one_row(shown(finding.wording)), ink.warning)
        yield from self._neighbour(row.stop)
        yield Text()
        yield Text(_("Does the translation say what the source says?"), "bold")

    def _neighbour(self, id: int) -> Iterator[Paragraph]:
        """Yields a line before or after, in one row a side, since a sentence may run on."""
        if id in self._job.ids:
            for side in texts.sides(self._job, self._job.row_of(id).start, self.ink):
                yield texts.row(f"  {side.plain}", self.ink.muted)
