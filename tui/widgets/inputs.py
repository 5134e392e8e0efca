"""Text fields that keep control characters away from the terminal, typed or pasted."""

from textual.content import Content
from textual.document import _wrapped_document
from textual.widgets import Checkbox, Input, TextArea
from textual.widgets.text_area import Edit, EditResult

from diglot.tui.safe import one_row, safe
from diglot.tui.widgets.wrapping import break_points

_SHORT = 200


def _wrap_offsets(line: str, width: int, *_tabs: object, **_named_tabs: object) -> list[int]:
    return break_points(line.replace("\t", " "), width)


# TextArea has no hook for this, and its own takes a run of Chinese for one word.
_wrapped_document.compute_wrap_offsets = _wrap_offsets  # type: ignore[assignment, attr-defined]


def editable(text: str) -> str:
    return "\t".join(map(safe, text.replace("\r\n", "\n").replace("\r", "\n").split("\t")))


class Field(Input):
    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(one_row(value), one_row(placeholder), id=id, compact=True)

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(one_row(text), start, end)


class TickBox(Checkbox):
    """Textual's own shows an X either way, and tells the state by colour alone."""

    def render(self) -> Content:
        return Content.assemble(" ☒ " if self.value else " ☐ ", self.label)


class Area(TextArea):
    def __init__(self) -> None:
        super().__init__(compact=True, highlight_cursor_line=False)
        self.cursor_blink = False
        self.indent_width = 1  # A tab is as wide as in the table.

    def begin(self, text: str) -> None:
        self.load_text(editable(text))
        if len(text) <= _SHORT:  # A long text is read from its start.
            self.move_cursor(self.document.end)

    def edit(self, edit: Edit) -> EditResult:
        edit.text = editable(edit.text)
        return super().edit(edit)
