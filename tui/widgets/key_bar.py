"""The footers. Textual's own mounts a widget for each key, too slowly, and cuts off the last."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from diglot.tui.keymap import key_name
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
    """Shows as many of its hints as fit."""

    @dataclass
    class Clicked(Message):
        action: str

    def __init__(self) -> None:
        super().__init__()
        self._offered: Sequence[Hint] = ()
        self._hints: list[Hint] = []

    def show(self, hints: Sequence[Hint]) -> None:
        self._offered = hints
        if (fitting := _fitting(hints, self.size.width - 1 + len(_GAP))) != self._hints:
            self._hints = fitting
            self.refresh()

    def on_resize(self) -> None:
        self.show(self._offered)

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


class Footer(KeyBar):
    """Shows the keys that its screen has bound. A hint's action is to press its key."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow, immediate=True)
        self._follow()

    def on_key_bar_clicked(self, event: KeyBar.Clicked) -> None:
        self.app.simulate_key(event.action)

    def _follow(self, _screen: object = None) -> None:
        hints: dict[str, Hint] = {}
        for key, (_node, binding, _enabled, _tooltip) in self.screen.active_bindings.items():
            if binding.show and binding.action not in hints:
                priority = 0 if key == "escape" else len(hints) + 1
                name = binding.key_display or key_name(key)
                hints[binding.action] = Hint(key, name, binding.description, priority)
        self.show(list(hints.values()))


def _fitting(hints: Sequence[Hint], room: int) -> list[Hint]:
    """Shortens `ctrl+` to `^` in all but the first hint, before it leaves any out."""
    if sum(hint.width for hint in hints) > room:
        shortened = (hint._replace(key=hint.key.replace("ctrl+", "^")) for hint in hints[1:])
        hints = [*hints[:1], *shortened]
    kept = set()
    for hint in sorted(hints, key=lambda hint: hint.priority):
        if hint.width <= room:
            room -= hint.width
            kept.add(hint)
    return [hint for hint in hints if hint in kept]
