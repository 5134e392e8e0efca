"""One menu for all that a person can ask of the model."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from diglot.core.base.messages import N_, _
from diglot.tui.screens.base import Dialog
from diglot.tui.themes import Ink
from diglot.tui.widgets.inputs import Field
from diglot.tui.widgets.lines import Lines, fitted
from diglot.tui.widgets.prose import Paragraph, Prose

_KEY_COLUMN = 8


class MenuRequest(NamedTuple):
    action: str
    label: str
    key: str
    """What asks for it from the desk, with no menu."""
    takes_instruction: bool


class AskMenu(Dialog[tuple[str, str] | None]):
    """Answers with the chosen action, and the instruction that was typed."""

    BINDINGS = [
        Binding("enter", "submit", N_("ask"), priority=True),
        Binding("ctrl+s", "submit", show=False),
        Binding("down,tab", "move(1)", N_("choose"), key_display="↑↓", priority=True),
        Binding("up,shift+tab", "move(-1)", show=False, priority=True),
        Binding("escape", "back", N_("cancel")),
    ]

    def __init__(
        self, heading: str, requests: Sequence[MenuRequest], above: Sequence[Paragraph], start: str
    ) -> None:
        super().__init__()
        self._start = [request.action for request in requests].index(start)
        self.heading, self._requests, self._above = heading, requests, above
        self._field = Field(placeholder=_("Type an instruction, if you have one"))
        self._field.display = any(request.takes_instruction for request in requests)
        self._lines = Lines(_draw)
        self._lines.can_focus = False
        self._lines.styles.height = len(requests)

    def compose_body(self) -> ComposeResult:
        yield Prose(self._above)
        yield self._field
        yield self._lines

    def on_mount(self) -> None:
        self._lines.show(self._requests, self._start)
        self.set_focus(self._field if self._field.display else None)

    def on_input_changed(self) -> None:
        """An instruction leaves only the requests that can take one."""
        is_typed, chosen = bool(self._field.value.strip()), self._lines.current
        listed = [each for each in self._requests if each.takes_instruction or not is_typed]
        self._lines.show(listed, listed.index(chosen) if chosen in listed else 0)

    def on_lines_clicked(self, event: Lines.Clicked) -> None:
        if event.times > 1:
            self.action_submit()

    def action_move(self, step: int) -> None:
        self._lines.action_move(step)

    def action_submit(self) -> None:
        if request := self._lines.current:
            self.dismiss((request.action, self._field.value.strip()))


def _draw(request: MenuRequest, width: int, ink: Ink) -> Text:
    label = fitted(Text(request.label), width - _KEY_COLUMN - 2)
    return Text.assemble(" ", label, (request.key.rjust(_KEY_COLUMN), ink.muted))
