"""Shows styled text, wrapped properly in any script."""

from collections.abc import Iterable

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from diglot.tui.widgets.lines import strip_of
from diglot.tui.widgets.wrapping import wrap

Paragraph = Text | tuple[Text, Text]
"""A pair is a label, and the text that hangs beside it."""


class Prose(Widget):
    def __init__(self, paragraphs: Iterable[Paragraph] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self.paragraphs = list(paragraphs)
        self._wrapped: tuple[int, list[Text]] = (-1, [])
        self._canvas = Size(), Style()

    @property
    def plain(self) -> str:
        return "\n".join(line.plain for line in self._lines(self.size.width))

    @property
    def is_cut_short(self) -> bool:
        """Whether it has more lines than its greatest height can show."""
        most, (width, lines) = self.styles.max_height, self._wrapped
        if not self.styles.is_auto_height:
            return len(lines) > self.size.height > 0
        if most is None or width < 0:
            return False
        return len(lines) > int(most.resolve(self.app.size, self.app.size)) - self.gutter.height

    def show(self, paragraphs: Iterable[Paragraph]) -> None:
        """Laying the screen out, or painting a whole pane, takes longer than a key should."""
        if (new := list(paragraphs)) == self.paragraphs:
            return
        width, before = self._wrapped
        self.paragraphs, self._wrapped = new, (-1, [])
        if width < 0:
            self.refresh(layout=self.styles.is_auto_height)
            return
        after, least = self._lines(width), self.styles.min_height
        given = ((least and least.cells) or 0) - self.gutter.height
        if self.styles.is_auto_height and max(given, len(before)) != max(given, len(after)):
            self.refresh(layout=True)
        else:
            self.refresh(Region(0, 0, width, max(len(before), len(after))))

    def height_at(self, width: int) -> int:
        return len(self._lines(width))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._canvas = self.size, self.rich_style  # Both are slow to work out.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        (width, height), base = self._canvas
        if y >= len(lines := self._lines(width)):
            return Strip.blank(width, base)
        is_cut = y == height - 1 and y < len(lines) - 1
        return strip_of(self, Text.assemble(lines[y], " …" if is_cut else ""), width, base)

    def _lines(self, width: int) -> list[Text]:
        if self._wrapped[0] != width:
            lines = []
            for paragraph in self.paragraphs:
                label, text = paragraph if isinstance(paragraph, tuple) else (Text(), paragraph)
                if label.cell_len > width // 4 and text.cell_len > 2 * width:
                    label, text = Text(), Text.assemble(label, text)  # It needs all the width.
                wrapped = [text] if text.no_wrap else wrap(text, max(2, width - label.cell_len))
                lines += [
                    Text.assemble(" " * label.cell_len if n else label, line)
                    for n, line in enumerate(wrapped)
                ]
            self._wrapped = (width, lines)
        return self._wrapped[1]
