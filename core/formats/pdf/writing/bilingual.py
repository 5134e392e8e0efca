"""Sets each page of the source beside its translation."""

from collections.abc import Sequence

import pikepdf
from pikepdf import Array, Name, Pdf

from diglot.core.formats.pdf.geometry import DIRECTIONS, Box
from diglot.core.formats.pdf.model import PageLayout


def add_source_pages(pdf: Pdf, source: Pdf, pages: Sequence[PageLayout]) -> None:
    """Widens each page to the left. The translation stays put, so its links and bookmarks hold."""
    for page, original, facts in zip(pdf.pages, source.pages, pages, strict=True):
        box = facts.box
        cosine, sine = DIRECTIONS[facts.turn]
        dx, dy = -cosine * box.width, -sine * box.height
        left = pdf.copy_foreign(_as_form(original, box))
        right = _as_form(page, box)
        page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(Source=left, Target=right))
        page.Contents = pdf.make_stream(b"q 1 0 0 1 %f %f cm /Source Do Q /Target Do" % (dx, dy))
        shifted = Box(box.left + dx, box.top + dy, box.right + dx, box.bottom + dy)
        page.MediaBox = page.CropBox = Array(Box.around((box, shifted)))
        for name in (Name.TrimBox, Name.BleedBox, Name.ArtBox):
            if name in page.obj:
                del page.obj[name]


def _as_form(page: pikepdf.Page, box: Box) -> pikepdf.Object:
    form = page.as_form_xobject(handle_transformations=False)
    form.write(
        form.read_bytes()
    )  # Otherwise it is read from the page later, once that has changed.
    form.BBox = Array(box)
    return form
