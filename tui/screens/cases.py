"""What the screens share on which the person rules, case by case."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from diglot.core.commands.undo import Place
from diglot.core.store.job import Job
from diglot.tui.screens.base import Dialog
from diglot.tui.themes import Ink
from diglot.tui.widgets.lines import Lines
from diglot.tui.widgets.prose import Prose

C = TypeVar("C", bound=tuple[Job, int, object])


class CasesScreen(Dialog[Place | None], Generic[C]):
    """A list above, and all about the chosen case below. It answers with a place to go to."""

    KEYS_COME_FIRST = True

    def __init__(
        self, jobs: Sequence[Job], start: Place, draw: Callable[[C, int, Ink], Text], empty: str
    ) -> None:
        super().__init__(classes="wide")
        self._jobs, self._start = jobs, start
        self._lines = Lines(draw, empty=empty)

    def compose_body(self) -> ComposeResult:
        yield self._lines
        with VerticalScroll(id="preview", can_focus=False):
            yield Prose()

    def action_show(self) -> None:
        self.dismiss(case[:2] if (case := self._lines.current) else None)

    def action_undo(self) -> None:
        self.undo_in((self._lines.current or self._start)[0].work)
