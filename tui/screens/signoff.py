"""One page before the output goes out: what is open, who has read what, and what may be left."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.events import Key

from diglot.core.base.messages import N_, _, listed, plural
from diglot.core.commands.approving import unsettled_chunks
from diglot.core.domain.readers import sample_of
from diglot.core.exchange.signoff import FileState, sign_off
from diglot.core.store.job import Job
from diglot.tui.actions import ids_on
from diglot.tui.keymap import action_on
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Dialog
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import written_to

_REFRESH_SECONDS = 0.5


class SignOffScreen(Dialog[str | None]):
    """Answers with `write_anyway`, `show` or the ID of one of the desk's actions."""

    BINDINGS = [
        Binding("w", "choose('write_anyway')", N_("write anyway")),
        Binding("enter", "choose('show')", N_("go to unfinished line")),
        Binding("s", "choose('spot_check')", N_("spot check")),
        Binding("escape,q", "back", N_("back")),
    ]

    def __init__(self, jobs: Sequence[Job], *, is_receipt: bool) -> None:
        """A receipt follows the writing and asks nothing, so the desk's keys go on working."""
        super().__init__()
        self._is_receipt = is_receipt
        self._jobs, self._page = jobs, Prose()
        self._editions: list[int] = []
        whole = _("All {count} files", count=len(jobs))
        self.heading = _("Sign-off: {name}", name=whole if len(jobs) > 1 else jobs[0].path.name)

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            yield self._page

    def on_mount(self) -> None:
        self.update()
        self.set_interval(_REFRESH_SECONDS, self.update)

    def update(self) -> None:
        """Follows the drafts, the marks and the writing that go on behind it."""
        if (editions := [job.edition for job in self._jobs]) != self._editions:
            self._editions = editions
            self._page.show(self._paragraphs())
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match parameters:
            case ("write_anyway",):
                is_written = all(job.record.output_is_current for job in self._jobs)
                return not (self._is_receipt or is_written)
            case ("show",):
                return bool(unsettled_chunks(self._jobs))
            case ("spot_check",):
                return any(sample_of(job.states).unread for job in self._jobs)
        return True

    def on_key(self, event: Key) -> None:
        key, remapped = event.key, self.diglot.settings.keys
        scrolls = event.key in ("up", "down") and self.query_one(VerticalScroll).max_scroll_y
        if not self._is_receipt or scrolls or key == "s":
            return
        if action := action_on(key, ids_on("desk"), remapped):
            event.stop()
            self.dismiss(action)

    def action_choose(self, answer: str) -> None:
        self.dismiss(answer)

    def _paragraphs(self) -> Iterator[Paragraph]:
        files = [FileState(job.path.name, job.states, job.glossary.allowed) for job in self._jobs]
        page = [*sign_off(files), (_("Output"), list(self._output()))]
        width = max(cell_len(heading) for heading, _lines in page) + 2
        for number, (heading, lines) in enumerate(page):
            is_bad = number == 0 and not all(job.progress.tally().complete for job in self._jobs)
            for index, line in enumerate(lines):
                label = Text(set_cell_size("" if index else heading, width), self.ink.muted)
                yield label, Text(one_row(line), self.ink.bad if is_bad else "")

    def _output(self) -> Iterator[str]:
        written = [job.record.output for job in self._jobs if job.record.output_is_current]
        if written:
            yield written_to(written)
        waiting = [job for job in self._jobs if not job.record.output_is_current]
        if chunks := unsettled_chunks(waiting):
            yield plural(
                "Not written yet: {count:,} chunk is not approved.",
                "Not written yet: {count:,} chunks are not approved.",
                chunks,
            )
            if len(self._jobs) > 1:
                names = (job.path.name for job in waiting if not job.progress.tally().settled)
                yield _("In {files}.", files=listed(names))
            if any(job.progress.tally().untranslated for job in waiting):
                yield _("If you write it now, untranslated lines stay in the source language.")
        elif waiting:
            yield _("Not written yet.")
