"""Writes reflowed text as a Word file."""

import io
from collections.abc import Sequence

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt
from docx.text.paragraph import Paragraph

from diglot.core.formats.pdf.reflow.parts import Code, FormattedWords, Part, Picture, Table, Text
from diglot.core.formats.trees.scripts import is_right_to_left
from diglot.core.formats.trees.tags import fit_for_xml
from diglot.core.text.languages import Language

_TEXT_WIDTH = 432
_CODE_FONT = "Courier New"


def as_word(parts: Sequence[Part], language: Language) -> bytes:
    document = docx.Document()
    _set_language(document, language)
    for part in parts:
        match part:
            case Text(words, level, is_bulleted):
                style = f"Heading {level}" if level else "List Bullet" if is_bulleted else None
                _fill(document.add_paragraph(style=style), words, language)
            case Code(lines):
                run = document.add_paragraph().add_run(fit_for_xml("\n".join(lines)))
                run.font.name, run.font.size = _CODE_FONT, Pt(9)
            case Table(rows):
                table = document.add_table(len(rows), len(rows[0]), "Table Grid")
                for row, cells in zip(table.rows, rows, strict=True):
                    for cell, words in zip(row.cells, cells, strict=True):
                        _fill(cell.paragraphs[0], words, language)
                document.add_paragraph()
            case Picture(png, width):
                document.add_picture(io.BytesIO(png), Pt(min(width, _TEXT_WIDTH)))
    document.save(data := io.BytesIO())
    return data.getvalue()


def _set_language(document: Document, language: Language) -> None:
    properties = document.core_properties
    properties.language, properties.author, properties.comments = language.tag, "", ""
    for setting in document.styles.element.xpath("w:docDefaults//w:lang"):
        for attribute in ("w:val", "w:eastAsia", "w:bidi"):
            setting.set(qn(attribute), language.tag)


def _fill(paragraph: Paragraph, words: Sequence[FormattedWords], language: Language) -> None:
    is_reversed = is_right_to_left(language)
    if is_reversed:
        paragraph.paragraph_format.element.get_or_add_pPr().append(OxmlElement("w:bidi"))
    for each in words:
        run = paragraph.add_run(fit_for_xml(each.text))
        font = run.font
        font.bold = font.cs_bold = each.bold or None
        font.italic = font.cs_italic = each.italic or None
        font.name = _CODE_FONT if each.is_code else None
        font.rtl = (is_reversed and not each.text.isascii()) or None
        if each.script:
            font.subscript, font.superscript = each.script == "sub", each.script == "sup"
        if each.address:
            font.underline = True
            id = paragraph.part.relate_to(each.address, RELATIONSHIP_TYPE.HYPERLINK, True)
            link = OxmlElement("w:hyperlink", {qn("r:id"): id})
            paragraph.paragraph_format.element.append(link)
            link.append(run.element)
