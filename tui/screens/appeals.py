"""The model's appeals against the checks, for the person to rule on."""

from collections.abc import Sequence

from rich.text import Text

from diglot.core.base.messages import _, plural, shown
from diglot.core.commands import ruling
from diglot.core.commands.undo import Place
from diglot.core.domain.state import Appeal
from diglot.core.store.job import Job
from diglot.tui.safe import one_row
from diglot.tui.screens.cases import CasesScreen
from diglot.tui.screens.questions import Form, Question
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import labelled

Case = tuple[Job, int, Appeal]


class AppealsScreen(CasesScreen[Case]):
    KEYS = "appeals"

    def __init__(self, jobs: Sequence[Job], start: Place) -> None:
        super().__init__(jobs, start, _draw, _("No appeal is pending."))

    def on_mount(self) -> None:
        self.set_focus(self._lines)
        self.update()
        self.set_interval(0.5, self.update)

    def update(self) -> None:
        """The case in front of the person stays there while others come in."""
        cases, current = ruling.pending_appeals(self._jobs), self._lines.current
        place = current[:2] if current else self._start
        self._lines.show(
            cases, next((n for n, case in enumerate(cases) if case[:2] == place), None)
        )
        self.retitle(_("Appeals: {count} pending", count=len(cases)))
        self.on_lines_moved()

    def on_lines_moved(self) -> None:
        case = self._lines.current
        self.query_one(Prose).show(self._case_file(*case) if case else ())

    def action_accept(self) -> None:
        if case := self._lines.current:
            ruling.accept_appeal(*case)

    def action_accept_everywhere(self) -> None:
        if case := self._lines.current:
            pending = len(ruling.pending_appeals(self._jobs))
            ruling.accept_appeal(*case, everywhere=True)
            settled = pending - len(ruling.pending_appeals(self._jobs))
            self.tell(
                plural("That settles {count} appeal.", "That settles {count} appeals.", settled)
            )

    def action_reject(self) -> None:
        if case := self._lines.current:
            ruling.reject_appeal(*case)

    async def action_reject_with_reason(self) -> None:
        if case := self._lines.current:
            form = Form(
                _("Reject the appeal"), {"reason": Question("", hint=_("why, for the model"))}
            )
            await self.ask(form, lambda answers: ruling.reject_appeal(*case, answers["reason"]))

    def _case_file(self, job: Job, id: int, appeal: Appeal) -> list[Paragraph]:
        complaint = " ".join(shown(each.wording) for each in ruling.contested(job, id, appeal))
        rows = [  # Long texts come last, where they push nothing out of sight.
            (appeal.check, Text(one_row(complaint), self.ink.bad)),
            (_("the model"), Text(one_row(appeal.reason), self.ink.warning)),
            (_("translation"), texts.translation_text(job, id, self.ink)),
            (_("source"), texts.source_text(job, id, self.ink)),
        ]
        return labelled(rows, self.ink.muted)


def _draw(case: Case, _width: int, ink: Ink) -> Text:
    job, id, appeal = case
    return Text.assemble(
        texts.address(job, id, ink), (f"{appeal.check}  ", ink.bad), one_row(appeal.text)
    )
