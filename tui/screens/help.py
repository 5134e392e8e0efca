"""The keys, as they are mapped, and what the glyphs mean."""

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from diglot.core.base.messages import N_, _, shown
from diglot.tui.actions import ACTIONS
from diglot.tui.keymap import keys_of
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Dialog
from diglot.tui.widgets.prose import Paragraph, Prose

GLYPHS = {
    "·": N_("Not translated yet"),
    "◐": N_("The model is at work on it"),
    "○": N_("Ready for you to review"),
    "✓": N_("Confirmed; of a chunk, approved"),
    "●": N_("Written"),
    "⚑": N_("A finding blocks it"),
    "§": N_("An appeal is pending"),
    "±": N_("A correction is pending"),
    "•": N_("It has a note, which never blocks"),
    "◆": N_("It has a suggestion"),
    "✉": N_("It has an open comment"),
    "✎": N_("Your own or imported text"),
    "↻": N_("A new translation is on its way"),
    "↑ ※ ¶": N_("Shown at the top; a pun note; a new paragraph"),
    "╭╰ ✂ ↔": N_("Cues that are joined; where one is split; one that is moved"),
    "T H2 – ▦": N_("A title; a heading and its depth; a list item; a table cell"),
    "┆": N_("Code, a table or an image, which is not translated"),
}
_KEY_COLUMN = 21


class HelpScreen(Dialog[None]):
    BINDINGS = [
        Binding("j,down", "scroll(2)", N_("down")),
        Binding("k,up", "scroll(-2)", N_("up")),
        Binding("escape,q,question_mark", "back", N_("back")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.heading = _("Keys")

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
        for title, rows in {**sections, N_("Glyphs"): list(GLYPHS.items())}.items():
            yield Text(shown(title), "bold")
            for keys, meaning in rows:
                label = Text(f"  {one_row(keys or _('palette'))} ", self.ink.key)
                label.pad_right(max(0, _KEY_COLUMN - label.cell_len))
                yield label, Text(shown(meaning))
            yield Text()
