"""Shows a picture in a terminal."""

from pathlib import Path

from rich.color import Color
from rich.style import Style
from rich.text import Text


def in_half_blocks(path: Path, width: int, height: int) -> list[Text]:
    """Returns the picture whole, centred in so many cells. Each cell shows two pixels."""
    from PIL import Image  # It comes with the formats that have pictures to show.

    with Image.open(path) as image:
        scale = min(width / image.width, 2 * height / image.height)
        columns, rows = max(1, int(scale * image.width)), max(1, int(scale * image.height / 2))
        data = image.convert("RGB").resize((columns, 2 * rows)).tobytes()

    def colour(x: int, y: int) -> Color:
        start = 3 * (y * columns + x)
        return Color.from_rgb(*data[start : start + 3])

    return [
        Text.assemble(
            " " * ((width - columns) // 2),
            *(("▀", Style.from_color(colour(x, y), colour(x, y + 1))) for x in range(columns)),
        )
        for y in range(0, 2 * rows, 2)
    ]
