"""A list of any length that draws only the lines in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from diglot.tui.themes import Ink, ink_of

T = TypeVar("T")


def strip_of(widget: Widget, text: Text, width: int, base: Style) -> Strip:
    text = fitted(text, width)
    text.stylize_before(base)
    return Strip(text.render(widget.app.console), width)


def fitted(text: Text, width: int) -> Text:
    """Exactly so wide. The text's own style stays with its characters."""
    copy = Text.assemble(text)
    copy.truncate(max(1, width), overflow="ellipsis", pad=True)
    return copy


class Lines(ScrollView, Generic[T], can_focus=True):
    BINDINGS = [
        Binding("j,down", "move(1)", show=False),
        Binding("k,up", "move(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home", "move(-1000000)", show=False),
        Binding("end", "move(1000000)", show=False),
    ]

    class Moved(Message):
        pass

    @dataclass
    class Clicked(Message):
        lines: "Lines[Any]"
        times: int

    def __init__(
        self, draw: Callable[[T, int, Ink], Text], *, empty: str = "", id: str | None = None
    ) -> None:
        """`draw` takes an item and the width."""
        super().__init__(id=id)
        self.items: Sequence[T] = ()
        self.index = 0
        self.empty = empty
        self.shows_cursor = True
        self._draw = draw

    @property
    def current(self) -> T | None:
        return self.items[self.index] if self.items else None

    def show(self, items: Sequence[T], index: int | None = None) -> None:
        self.items = items
        self.virtual_size = Size(0, len(items))
        self._select(self.index if index is None else index)

    def action_move(self, step: int) -> None:
        self._select(self.index + step)
        self.post_message(self.Moved())

    def action_page(self, step: int) -> None:
        self.action_move(step * self.size.height)

    def on_resize(self) -> None:
        self._reveal()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (index := offset.y + self.scroll_offset.y) < len(self.items):
            self.action_move(index - self.index)
            self.post_message(self.Clicked(self, event.chain))

    def render_line(self, y: int) -> Strip:
        ink, width = ink_of(self.app), self.scrollable_content_region.width
        index = y + self.scroll_offset.y
        if index >= len(self.items):
            return strip_of(
                self, Text("" if index else f" {self.empty}", ink.muted), width, self.rich_style
            )
        base = ink.cursor if index == self.index and self.shows_cursor else self.rich_style
        return strip_of(self, self._draw(self.items[index], width, ink), width, base)

    def _select(self, index: int) -> None:
        before, self.index = self.index, max(0, min(index, len(self.items) - 1))
        if self.index != before:
            self._reveal()
        self.refresh()

    def _reveal(self) -> None:
        self.scroll_to_region(
            Region(0, self.index, 1, 1), animate=False, force=True, immediate=True
        )
