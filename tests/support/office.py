"""Makes small PowerPoint and Excel files with other libraries, and translates them by a table."""

import io
import subprocess
import zipfile

import openpyxl
import pptx

from diglot.core.domain.document import Translation
from diglot.core.formats.base import Layout
from diglot.core.text.languages import resolve_language


def saved(file):
    file.save(data := io.BytesIO())
    return data.getvalue()


def slide_in(presentation, title, *items):
    slide = presentation.slides.add_slide(presentation.slide_layouts[1 if items else 5])
    slide.shapes.title.text = title
    if items:
        slide.placeholders[1].text = "\n".join(items)
    return slide


def new_deck():
    presentation = pptx.Presentation()
    presentation.core_properties.title = ""
    return presentation


def deck(title, *items):
    slide_in(presentation := new_deck(), title, *items)
    return saved(presentation)


def new_workbook(rows, name="2026"):
    book = openpyxl.Workbook()
    book.active.title = name
    for row in rows:
        book.active.append(row)
    return book


def workbook(rows):
    return saved(new_workbook(rows))


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def translated(document, words, to="de", **layout):
    """Gives the output and its findings. `words` is a table of translations, or a function."""
    translate = words if callable(words) else words.get
    texts = {segment.id: translate(segment.text) for segment in document.segments}
    translations = {id: Translation(text) for id, text in texts.items() if text}
    layout = Layout(resolve_language(to), **layout)
    output = document.render(translations, layout)
    return output, document.verify(output, translations, layout)


def recalculated(folder, *files):
    """Has LibreOffice work out workbooks, whose formulas must have no stored results."""
    paths = [folder / f"{number}.xlsx" for number in range(len(files))]
    for path, data in zip(paths, files, strict=True):
        path.write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run([*command, *paths], check=True, capture_output=True)
    return [openpyxl.load_workbook(folder / "out" / path.name, data_only=True) for path in paths]
