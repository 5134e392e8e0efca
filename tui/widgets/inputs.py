"""Text fields that keep control characters away from the terminal, typed or pasted."""

from textual.widgets import Input, TextArea
from textual.widgets.text_area import Edit, EditResult

from diglot.tui.safe import one_row, safe


def editable(text: str) -> str:
    return "\t".join(map(safe, text.replace("\r\n", "\n").replace("\r", "\n").split("\t")))


class Field(Input):
    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(one_row(value), one_row(placeholder), id=id, compact=True)

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(one_row(text), start, end)


class Area(TextArea):
    def __init__(self) -> None:
        super().__init__(compact=True, highlight_cursor_line=False)

    def begin(self, text: str) -> None:
        self.load_text(editable(text))
        self.move_cursor(self.document.end)

    def edit(self, edit: Edit) -> EditResult:
        edit.text = editable(edit.text)
        return super().edit(edit)
