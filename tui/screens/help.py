"""The keys that apply, as they are mapped, and what the symbols mean."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll

from diglot.core.base.messages import N_, _, shown
from diglot.tui.actions import ACTIONS, BY_ID
from diglot.tui.keymap import key_name, keys_of
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Dialog
from diglot.tui.widgets.prose import Paragraph, Prose

GLYPHS = {
    "·": N_("Not translated yet"),
    "◐": N_("The model is working on it"),
    "○": N_("Ready for you to review"),
    "✓": N_("A confirmed segment, or an approved chunk"),
    "●": N_("Written"),
    "⚑": N_("It has a blocking finding: fix or dismiss it"),
    "§": N_("The model disagrees with a check (an appeal)"),
    "±": N_("A client's correction is waiting"),
    "•": N_("It has a note, which never blocks"),
    "◆": N_("It has a suggestion"),
    "✉": N_("It has an open comment"),
    "?": N_("Imported text that matched no segment"),
    "‹1› ‹/1› ‹2/›": N_("A pair of tags, such as a link; a tag by itself, such as a picture"),
    "[-old-]{+new+}": N_("Deleted text, and added text"),
    "✎": N_("Your own or imported text"),
    "=": N_("Kept in the source language"),
    "↻": N_("A new translation is on its way"),
    "↑ ※ ¶": N_("Shown at the top; a pun note; a new paragraph"),
    "+": N_("Sentences that are joined"),
    "╭╰ ✂ ↔": N_("Cues that are joined; where one is split; one that is moved"),
    "T H2 – ▦": N_("A title; a heading and its depth; a list item; a table cell"),
    "┆": N_("Code, a table or an image, which is not translated"),
}
_FOR_CUES = ("↑ ※ ¶", "╭╰ ✂ ↔")
_FOR_DOCUMENTS = ("T H2 – ▦", "┆")
_KEY_COLUMN = 18


class HelpScreen(Dialog[None]):
    BINDINGS = [
        Binding("j,down", "scroll(2)", N_("down")),
        Binding("k,up", "scroll(-2)", N_("up")),
        Binding("space", "scroll(12)", show=False),
        Binding("escape,q,question_mark", "back", N_("back")),
    ]

    def __init__(self, ids: Sequence[str], keymap: Mapping[str, str], *, has_cues: bool) -> None:
        """Lists these actions, in this order."""
        super().__init__()
        self._ids, self._keymap = ids, keymap
        self._unused_glyphs = _FOR_DOCUMENTS if has_cues else _FOR_CUES
        self.heading = _("Keys")

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            yield Prose(self._paragraphs())

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def _first_steps(self) -> str:
        return _(
            "A segment is one sentence or subtitle, and a chunk is a group of segments. Read each "
            "segment, then confirm it ({confirm}) or edit it ({edit}). The inbox ({next_flag}) has "
            "what the checks found. At the end, write the output ({write}) and quit ({quit}).",
            **{id: self.key(id) for id in ("confirm", "edit", "next_flag", "write", "quit")},
        )

    def _paragraphs(self) -> Iterator[Paragraph]:
        yield Text(one_row(self._first_steps()))
        yield Text()
        titles = {action.id: title for title, group in ACTIONS.items() for action in group}
        sections: dict[str, list[tuple[str, str]]] = {}
        for id in self._ids:
            keys = " ".join(map(key_name, keys_of(id, self._keymap))) or f"{self.key(id)} …"
            sections.setdefault(titles[id], []).append((keys, BY_ID[id].help))
        glyphs = [row for row in GLYPHS.items() if row[0] not in self._unused_glyphs]
        for title, rows in {**sections, N_("Symbols"): glyphs}.items():
            yield Text(shown(title), "bold")
            for keys, meaning in rows:
                label = Text(f"  {one_row(keys)} ", self.ink.key)
                label.pad_right(max(0, _KEY_COLUMN - label.cell_len))
                yield label, Text(shown(meaning))
            yield Text()
