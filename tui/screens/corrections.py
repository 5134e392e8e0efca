"""A client's corrections, for the person to rule on."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from diglot.core.base.messages import _
from diglot.core.commands import corrections
from diglot.core.commands.corrections import Case
from diglot.core.commands.undo import Place
from diglot.core.store.job import Job
from diglot.tui.safe import one_row
from diglot.tui.screens.cases import CasesScreen
from diglot.tui.screens.terms import offer_term
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.differences import diff, from_first_change
from diglot.tui.widgets.prose import Prose
from diglot.tui.widgets.remarks import labelled


class CorrectionsScreen(CasesScreen[Case]):
    KEYS = "corrections"

    def __init__(self, jobs: Sequence[Job], start: Place) -> None:
        super().__init__(jobs, start, _draw, _("No correction is pending."))

    def on_mount(self) -> None:
        self.set_focus(self._lines)
        self.update()

    def update(self) -> None:
        cases, current = corrections.pending(self._jobs), self._lines.current
        place = current[:2] if current else self._start
        here = (n for n, case in enumerate(cases) if case[:2] == place)
        self._lines.show(cases, cases.index(current) if current in cases else next(here, None))
        self.retitle(_("Corrections: {count} pending", count=len(cases)))
        self.on_lines_moved()

    def on_lines_moved(self) -> None:
        case = self._lines.current
        rows = _case_file(case, self.ink) if case else ()
        self.query_one(Prose).show(labelled(rows, self.ink.muted))

    async def action_accept(self) -> None:
        if case := self._lines.current:
            corrections.accept(case)
            await offer_term(self, case)

    def action_reject(self) -> None:
        if case := self._lines.current:
            corrections.reject(case)


def _case_file(case: Case, ink: Ink) -> Iterator[tuple[str, Text]]:
    job, id, correction = case
    sent, wanted = correction.sent, correction.wanted
    yield _("source"), texts.source_text(job, id, ink)
    if case.is_for_another_source:
        yield _("source then"), Text(one_row(correction.source), ink.warning)
    yield _("went out"), Text(one_row(sent.shown))
    if case.is_overtaken:
        yield _("now"), Text(one_row(job.state(id).translation.shown), ink.warning)
    yield _("came back"), Text(one_row(wanted.shown or _("(left out)")))
    for label, old, new in (
        (_("note"), sent.note, wanted.note),
        (_("heading"), sent.heading, wanted.heading),
    ):
        if old != new:
            yield label, diff(old, new, ink)
    yield _("from"), Text(one_row(correction.author))
    if correction.comment:
        yield _("comment"), Text(one_row(correction.comment), ink.warning)
    if harmed := case.harmed_markup():
        warning = _("It loses or breaks markup: {markup}", markup=" ".join(harmed))
        yield "", Text(one_row(warning), ink.bad)


def _draw(case: Case, _width: int, ink: Ink) -> Text:
    job, id, correction = case
    author = texts.row(correction.author, ink.muted)
    author.truncate(14, overflow="ellipsis")
    change = diff(job.state(id).translation.shown, correction.wanted.shown, ink)
    glyph = Text("! " if case.is_overtaken else "", ink.warning)
    return Text.assemble(
        texts.address(job, id, ink), author, "  ", glyph, from_first_change(change)
    )
