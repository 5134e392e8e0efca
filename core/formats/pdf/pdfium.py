"""Opens a PDF with PDFium, which must be used by one thread at a time."""

import io
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2

LOCK = threading.RLock()
_PICTURE_SIDE = 1600


@contextmanager
def only_page(data: bytes) -> Iterator[pypdfium2.PdfPage]:
    """Opens the first page of a PDF that diglot has just made."""
    with LOCK, closing(pypdfium2.PdfDocument(data)) as document:
        yield document[0]


def as_png(data: bytes) -> bytes:
    """Draws the first page of a PDF that diglot has just made."""
    with (
        only_page(data) as page,
        closing(page.render(_PICTURE_SIDE / max(page.get_size()))) as bitmap,
    ):
        bitmap.to_pil().save(png := io.BytesIO(), "PNG")
    return png.getvalue()
