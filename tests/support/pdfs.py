"""Makes small PDFs, and looks at what is on their pages."""

import io

import pikepdf
import pypdfium2
import typst
from PIL import ImageChops

from diglot.core.domain.document import Translation
from diglot.core.formats.base import Layout
from diglot.core.formats.pdf.document import PdfDocument
from diglot.core.text.languages import resolve_language

PROSE = (
    "The ferry leaves the northern pier at dawn and crosses the sound in forty minutes, unless the "
    "weather keeps it in the harbour for another day."
)
_FONTS = typst.Fonts(include_system_fonts=False)


def typeset(markup, width=300, height=300, tagged=False):
    page = f"#set page(width: {width}pt, height: {height}pt, margin: 30pt)\n#set text(10pt)\n"
    return typst.compile((page + markup).encode(), font_paths=_FONTS, pdf_tags=tagged)


def drawn(*pages, rotate=0, form=None):
    """Makes a PDF of raw content. /F is Helvetica, /Photo a grey picture, and /X the `form`."""
    pdf = pikepdf.new()
    font = pikepdf.Dictionary(Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1)
    font.BaseFont = pikepdf.Name.Helvetica
    fonts = pikepdf.Dictionary(F=pdf.make_indirect(font))
    grey = {"ColorSpace": pikepdf.Name.DeviceGray, "BitsPerComponent": 8, "Width": 60, "Height": 60}
    stripes = bytes([200, 200, 40] * 1200)
    objects = pikepdf.Dictionary(Photo=pdf.make_stream(stripes, Subtype=pikepdf.Name.Image, **grey))
    if form:
        objects.X = pdf.make_stream(form.encode(), Subtype=pikepdf.Name.Form, BBox=[0, 0, 300, 300])
        objects.X.Resources = pikepdf.Dictionary(Font=fonts)
    for content in pages:
        page = pdf.add_blank_page(page_size=(300, 300))
        page.Contents = pdf.make_stream(content.encode("latin-1"))
        page.Resources = pikepdf.Dictionary(Font=fonts, XObject=objects)
        page.Rotate = rotate
    return saved(pdf)


def saved(pdf, **options):
    pdf.save(data := io.BytesIO(), **options)
    return data.getvalue()


def texts(data):
    return [segment.text for segment in PdfDocument(data).segments]


def translated(data, *lines, to="de", **layout):
    """Gives the output and its findings. A line that is None stays untranslated."""
    document = PdfDocument(data)
    translations = {id: Translation(line) for id, line in enumerate(lines, 1) if line is not None}
    layout = Layout(resolve_language(to), **layout)
    output = document.render(translations, layout)
    return output, document.verify(output, translations, layout)


def text_on(data, page=1):
    return " ".join(pypdfium2.PdfDocument(data)[page - 1].get_textpage().get_text_range().split())


def box_of(data, words, page=1):
    """Gives the left, bottom, right and top of some words."""
    text = pypdfium2.PdfDocument(data)[page - 1].get_textpage()
    start, count = text.search(words, match_case=True).get_next()
    boxes = [text.get_charbox(index) for index in range(start, start + count)]
    lefts, bottoms, rights, tops = zip(*(box for box in boxes if box[2] > box[0]), strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def picture(data, page=1):
    return pypdfium2.PdfDocument(data)[page - 1].render(1).to_pil().convert("L")


def changed_area(before, after):
    """Gives the left, top, right and bottom of the pixels that differ on the first page."""
    return ImageChops.difference(picture(before), picture(after)).getbbox()
