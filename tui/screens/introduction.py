"""An article's introduction, to read, edit or leave out."""

from textual.binding import Binding

from diglot.core.base.messages import N_, _
from diglot.core.commands.introduction import edit_introduction
from diglot.core.store.job import Job
from diglot.tui.screens.text_dialog import TextDialog


class IntroductionScreen(TextDialog[bool]):
    """Answers whether the person wants a new one from the model."""

    BINDINGS = [Binding("ctrl+r", "retry", N_("ask for another"), priority=True)]

    def __init__(self, job: Job) -> None:
        self._job, self._shown = job, job.record.introduction.text
        advice = _("It appears under the title. To leave it out, delete the text and save.")
        super().__init__(_("Introduction"), self._shown, advice)

    def action_save(self) -> None:
        edit_introduction(self._job, self.area.text)
        self.dismiss(False)

    def action_retry(self) -> None:
        if self.area.text != self._shown:  # Undo can then bring back what was typed.
            edit_introduction(self._job, self.area.text)
        self.dismiss(True)
