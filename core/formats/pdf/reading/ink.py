"""Looks at a page as it is shown, to tell which text can be seen and what colour its paper is."""

import pypdfium2
from PIL import Image, ImageStat

from diglot.core.formats.pdf.geometry import Box
from diglot.core.formats.pdf.model import Colour

_LONGEST_SIDE = 800
_LEAST_CONTRAST = 6


class PageBitmap:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        scale = _LONGEST_SIDE / max(1, *page.get_size())
        bitmap = page.render(scale, draw_annots=False, may_draw_forms=False)
        self._image: Image.Image = bitmap.to_pil().convert("RGB")
        self._positions = bitmap.get_posconv(page)
        bitmap.close()

    def shows(self, box: Box) -> bool:
        """Tells whether anything shows in a box. White, covered and clipped text does not."""
        ranges = ImageStat.Stat(self._cropped(box)).extrema
        return any(high - low >= _LEAST_CONTRAST for low, high in ranges)

    def paper(self, box: Box) -> Colour:
        red, green, blue = ImageStat.Stat(self._cropped(box.grown(3, 3))).median
        return red, green, blue

    def _cropped(self, box: Box) -> Image.Image:
        start = self._positions.to_bitmap(box.left, box.top)
        end = self._positions.to_bitmap(box.right, box.bottom)
        left, top, right, bottom = Box.between(*start, *end)
        width, height = self._image.size
        left, top = min(max(left, 0), width - 1), min(max(top, 0), height - 1)
        right, bottom = min(max(right, left + 1), width), min(max(bottom, top + 1), height)
        return self._image.crop((left, top, right, bottom))
