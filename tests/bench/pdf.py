"""Reads and writes PDFs of growing length: python tests/bench/pdf.py [PAGES]...

With files in place of numbers, it counts the pixels that change outside the text's boxes.
"""

import io
import resource
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import pikepdf
import pypdfium2
from PIL import ImageChops, ImageDraw

from diglot.core.domain.document import Translation
from diglot.core.formats.base import Layout
from diglot.core.formats.pdf.document import PdfDocument
from diglot.core.text.languages import resolve_language
from support.jobs import sentences
from support.pdfs import saved, typeset

GERMAN = Layout(resolve_language("de"))


def paper(pages):
    """Repeats ten pages of two columns, with formulas and emphasis."""
    lines = sentences(900)
    paragraphs = [
        f"{' '.join(lines[n : n + 3])} Let $x_{n}^2$ be *small*. {' '.join(lines[n + 3 : n + 6])}"
        for n in range(0, len(lines), 6)
    ]
    setting = "#set page(columns: 2)\n#set par(justify: true)\n"
    with pikepdf.open(io.BytesIO(typeset(setting + "\n\n".join(paragraphs), 595, 842))) as pdf:
        originals = list(pdf.pages)
        while len(pdf.pages) < pages:
            pdf.pages.append(originals[len(pdf.pages) % len(originals)])
        del pdf.pages[pages:]
        return saved(pdf)


def written(document):
    """Each translation is a fifth longer than its source, as German is."""
    longer = {
        s.id: Translation(s.text + " mehr" * (len(s.text) // 25 + 1)) for s in document.segments
    }
    return document.render(longer, GERMAN)


def speed(pages):
    data, start = paper(pages), time.process_time()
    document = PdfDocument(data)
    reading = time.process_time() - start
    written(document)
    writing = time.process_time() - start - reading
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{pages} pages: {reading / pages:.2f} + {writing / pages:.2f} s a page, {megabytes} MB")


def pixels(path):
    document = PdfDocument(path.read_bytes())
    files = pypdfium2.PdfDocument(path), pypdfium2.PdfDocument(written(document))
    frames = [frame for each in document._paragraphs if each.is_translated for frame in each.frames]
    changed = 0
    for number, pages in enumerate(zip(*files, strict=True), 1):
        bitmaps = [page.render(1, draw_annots=False) for page in pages]
        difference = ImageChops.difference(*(each.to_pil().convert("L") for each in bitmaps))
        to_bitmap = bitmaps[0].get_posconv(pages[0]).to_bitmap
        for frame in (frame for frame in frames if frame.page == number):
            # Text may slide into the gap above it, and letters reach a little past their lines.
            top = frame.above.room.top if frame.above else frame.room.top
            box = frame.room._replace(top=top).grown(2, frame.size / 3).turned(frame.turn)
            (x0, y0), (x1, y1) = to_bitmap(*box[:2]), to_bitmap(*box[2:])
            corners = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
            ImageDraw.Draw(difference).rectangle(corners, fill=0)
        changed += sum(difference.histogram()[1:])
    print(f"{path.name}: {changed} pixels changed outside the text's boxes")


if __name__ == "__main__":
    for argument in sys.argv[1:] or ("10", "100", "1000"):
        speed(int(argument)) if argument.isdigit() else pixels(Path(argument))
