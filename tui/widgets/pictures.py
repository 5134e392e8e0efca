"""Shows a picture in a terminal."""

from pathlib import Path

from rich.color import Color
from rich.style import Style
from rich.text import Text


def in_half_blocks(path: Path, width: int) -> list[Text]:
    """Returns the picture as lines of that width, with two pixels in each cell."""
    from PIL import Image  # It comes with the formats that have pictures to show.

    with Image.open(path) as image:
        rows = max(1, round(width * image.height / image.width / 2))
        data = image.convert("RGB").resize((width, 2 * rows)).tobytes()

    def colour(x: int, y: int) -> Color:
        start = 3 * (y * width + x)
        return Color.from_rgb(*data[start : start + 3])

    return [
        Text.assemble(
            *(("▀", Style.from_color(colour(x, y), colour(x, y + 1))) for x in range(width))
        )
        for y in range(0, 2 * rows, 2)
    ]
