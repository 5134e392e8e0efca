"""The desk's footer. Textual's own mounts a widget for each key, too slowly for every move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from diglot.tui.safe import one_row
from diglot.tui.themes import ink_of
from diglot.tui.widgets.lines import strip_of

_GAP = "  "


class Hint(NamedTuple):
    action: str
    key: str
    label: str
    priority: int
    """Where there is no room for all, those with the highest numbers go."""

    @property
    def width(self) -> int:
        return cell_len(f"{self.key} {self.label}{_GAP}")


class KeyBar(Widget):
    @dataclass
    class Clicked(Message):
        action: str

    def __init__(self) -> None:
        super().__init__()
        self._hints: list[Hint] = []

    def show(self, hints: Sequence[Hint]) -> None:
        room, kept = self.size.width - 1 + len(_GAP), set()
        for hint in sorted(hints, key=lambda hint: hint.priority):
            if (room := room - hint.width) >= 0:
                kept.add(hint)
        if (fitting := [hint for hint in hints if hint in kept]) != self._hints:
            self._hints = fitting
            self.refresh()

    def render_line(self, y: int) -> Strip:
        ink, line = ink_of(self.app), Text(" ")
        for hint in self._hints:
            line.append(one_row(hint.key), ink.key).append(f" {hint.label}{_GAP}")
        line.rstrip()
        return strip_of(self, line, self.size.width, self.rich_style)

    def on_click(self, event: events.Click) -> None:
        end = 0
        for hint in self._hints:
            end += hint.width
            if event.x < end:
                self.post_message(self.Clicked(hint.action))
                return
