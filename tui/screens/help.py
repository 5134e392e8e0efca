"""The keys, as they are mapped, and what the glyphs mean."""

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from diglot.tui.keymap import ACTIONS, keys_of
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Dialog
from diglot.tui.widgets.prose import Paragraph, Prose

GLYPHS = {
    "·": "Not translated yet",
    "◐": "The model is at work on it",
    "○": "Ready for you to review",
    "✓": "Approved",
    "●": "Written",
    "⚑": "A finding blocks it",
    "§": "An appeal is pending",
    "•": "It has a note, which never blocks",
    "◆": "It has a suggestion",
    "✎": "Your own or imported text",
    "↻": "A new translation is on its way",
    "↑ ※ ¶": "Shown at the top; a pun note; a new paragraph",
}
_KEY_COLUMN = 14


class HelpScreen(Dialog[None]):
    heading = "Keys"
    BINDINGS = [
        Binding("j,down", "scroll(2)", "down"),
        Binding("k,up", "scroll(-2)", "up"),
        Binding("escape,q,question_mark", "back", "back"),
    ]

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            yield Prose(self._paragraphs())

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def _paragraphs(self) -> Iterator[Paragraph]:
        remapped = self.diglot.settings.keys
        sections = {
            title: [(" ".join(keys_of(action.id, remapped)), action.help) for action in actions]
            for title, actions in ACTIONS.items()
        }
        for title, rows in {**sections, "Glyphs": list(GLYPHS.items())}.items():
            yield Text(title, "bold")
            for keys, meaning in rows:
                yield Text(f"  {one_row(keys)} ".ljust(_KEY_COLUMN), self.ink.key), Text(meaning)
            yield Text()
