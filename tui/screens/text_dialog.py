"""A dialog in which one text is read and edited. Translation goes on behind it."""

from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult

from diglot.core.base.messages import _
from diglot.tui.screens.base import Dialog
from diglot.tui.widgets.inputs import Area
from diglot.tui.widgets.prose import Prose

T = TypeVar("T")


class TextDialog(Dialog[T | None]):
    """A subclass says what saving does."""

    KEYS = "brief"
    KEYS_COME_FIRST = True

    def __init__(self, heading: str, text: str, advice: str) -> None:
        super().__init__(classes="wide")
        self.heading, self._advice = heading, advice
        self.area, self.hint = Area(), Prose(id="hint")
        self._expendable = text
        """The text that may be thrown away without asking again."""

    def compose_body(self) -> ComposeResult:
        yield self.area
        yield self.hint

    def on_mount(self) -> None:
        self.area.begin(self._expendable)
        self._expendable = self.area.text
        self.hint.show([Text(self._advice, self.ink.muted)])
        self.set_focus(self.area)

    def action_cancel(self) -> None:
        """Closes it, but warns first, since Esc also cancels an input method."""
        if self.area.text == self._expendable:
            self.dismiss(None)
            return
        self._expendable = self.area.text
        warning = _(
            "Not saved yet. {save} saves, and {cancel} again discards the changes.",
            save=self.key("brief.save"),
            cancel=self.key("brief.cancel"),
        )
        self.hint.show([Text(warning, self.ink.warning)])
