"""Writes a Word table that anyone can review. It opens with its changes tracked."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from diglot.core.base.messages import N_, _, shown
from diglot.core.domain.document import Segment
from diglot.core.formats.exports.entries import ExportedLine
from diglot.core.formats.exports.writing import DECLARATION, as_xml_allows
from diglot.core.formats.subtitles.cues import timecode
from diglot.core.formats.trees.scripts import is_right_to_left
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax, pieces_of
from diglot.core.text.tag_labels import TagLabels

COLUMNS = {
    "number": N_("No."),
    "place": N_("Time or place"),
    "source": N_("Source"),
    "translation": N_("Translation"),
    "comment": N_("Comment"),
}
ADVICE = N_(
    "Correct the translations where they stand, and comment in the last column or in the "
    "margin. Leave the numbers, the sources and any purple markup as they are."
)

_WIDTHS = (800, 1700, 4700, 4700, 3100)
"""In twentieths of a point, on A4 turned sideways."""
_SCHEMAS = "http://schemas.openxmlformats.org"
_WORD = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"'
_TYPE = "application/vnd.openxmlformats-"
_CONTENT_TYPES = f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/docProps/core.xml" ContentType="{_TYPE}package.core-properties+xml"/>
<Override PartName="/word/document.xml"
 ContentType="{_TYPE}officedocument.wordprocessingml.document.main+xml"/>
<Override PartName="/word/styles.xml"
 ContentType="{_TYPE}officedocument.wordprocessingml.styles+xml"/>
<Override PartName="/word/settings.xml"
 ContentType="{_TYPE}officedocument.wordprocessingml.settings+xml"/>
</Types>"""
_SETTINGS = f"""<w:settings {_WORD}><w:trackRevisions/><w:compat><w:compatSetting
 w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>
</w:compat></w:settings>"""
_STYLES = f"""<w:styles {_WORD}>
<w:docDefaults><w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/><w:sz w:val="21"/>
</w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/>
<w:pPr><w:spacing w:before="40" w:after="40"/></w:pPr></w:style>
<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:next w:val="Normal"/>
<w:rPr><w:b/><w:sz w:val="30"/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Subtitle"><w:name w:val="Subtitle"/><w:next w:val="Normal"/>
<w:pPr><w:spacing w:before="60" w:after="120"/></w:pPr><w:rPr><w:color w:val="595959"/></w:rPr>
</w:style></w:styles>"""
_BORDERS = "".join(
    f'<w:{side} w:val="single" w:sz="4" w:color="BFBFBF"/>'
    for side in ("top", "left", "bottom", "right", "insideH", "insideV")
)
_PAGE = """<w:sectPr><w:pgSz w:w="16838" w:h="11906" w:orient="landscape"/><w:pgMar w:top="900"
 w:right="900" w:bottom="900" w:left="900" w:header="0" w:footer="0" w:gutter="0"/></w:sectPr>"""
_MARKUP = '<w:noProof/><w:color w:val="8A5A9E"/>'
_SHADED = '<w:shd w:val="clear" w:color="auto" w:fill="F2F2F2"/>'
_BREAKS = {"\n": "<w:br/>", "\t": "<w:tab/>"}


def to_table(
    units: Sequence[ExportedLine],
    syntax: Syntax,
    source: Language,
    target: Language,
    name: str,
    reference: str,
) -> bytes:
    title = f"{name} ({source.tag} → {target.tag})"
    labels = [_paragraph(_run(shown(label), "<w:b/>")) for label in COLUMNS.values()]
    rows = (_row(list(_cells(unit, syntax, source, target)), shaded=3) for unit in units)
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in _WIDTHS)
    body = (
        _paragraph(_run(title), '<w:pStyle w:val="Title"/>')
        + _paragraph(_run(f"{shown(ADVICE)} [{reference}]"), '<w:pStyle w:val="Subtitle"/>')
        + f'<w:tbl><w:tblPr><w:tblW w:w="{sum(_WIDTHS)}" w:type="dxa"/>'
        + f'<w:tblBorders>{_BORDERS}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>'
        + '<w:left w:w="100" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar>'
        + f"</w:tblPr><w:tblGrid>{grid}</w:tblGrid>"
        + _row(labels, "<w:trPr><w:tblHeader/></w:trPr>", shaded=len(labels))
        + "".join(rows)
        + f"</w:tbl><w:p/>{_PAGE}"
    )
    return _package(body, title, reference)


def comment_line(author: str, text: str) -> str:
    return f"{author}: {text}"


def place_of(segment: Segment) -> str:
    if segment.start is not None:
        return timecode(segment.start, ".")
    if segment.page:
        return _("page {number}", number=segment.page)
    return _("line {number}", number=segment.line) if segment.line else ""


def _cells(unit: ExportedLine, syntax: Syntax, source: Language, target: Language) -> Iterator[str]:
    yield _paragraph(_run(str(unit.segment.id)))
    yield _paragraph(_run(place_of(unit.segment)))
    translation = unit.translation.shown if unit.translation else ""
    labels = TagLabels(syntax, unit.segment.text, translation)
    yield _marked_up(unit.segment.text, labels, syntax, source)
    yield _marked_up(translation, labels, syntax, target)
    said = (_paragraph(_run(comment_line(note.author, note.text))) for note in unit.notes)
    yield "".join(said) or "<w:p/>"


def _marked_up(text: str, labels: TagLabels, syntax: Syntax, language: Language) -> str:
    """Writes a text with its tags as labels, which are read back as the same tags."""
    is_reversed = is_right_to_left(language)
    slot = "bidi" if is_reversed else "val"
    slot = "eastAsia" if language.script in ("Hans", "Hant", "Jpan", "Kore") else slot
    words = ("<w:rtl/>" if is_reversed else "") + f'<w:lang w:{slot}="{language.tag}"/>'
    runs: list[str] = []
    at = 0
    for start, end, label in [*labels.find(text), (len(text), len(text), "")]:
        pieces = pieces_of(text[at:start], syntax)
        runs += (_run(each.text, _MARKUP if each.span else words) for each in pieces)
        runs.append(_run(label, _MARKUP) if label else "")
        at = end
    return _paragraph("".join(runs), "<w:bidi/>" if is_reversed else "")


def _row(cells: Sequence[str], properties: str = "", *, shaded: int) -> str:
    """Writes a row. The first `shaded` cells are shaded, since they are not for typing in."""
    written = (
        f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{_SHADED if at < shaded else ""}'
        f"</w:tcPr>{cell}</w:tc>"
        for at, (cell, width) in enumerate(zip(cells, _WIDTHS, strict=True))
    )
    return f"<w:tr>{properties}{''.join(written)}</w:tr>"


def _paragraph(runs: str, properties: str = "") -> str:
    return f"<w:p>{properties and f'<w:pPr>{properties}</w:pPr>'}{runs}</w:p>"


def _run(text: str, properties: str = "") -> str:
    content = (
        _BREAKS.get(part) or f'<w:t xml:space="preserve">{escape(part)}</w:t>'
        for part in filter(None, re.split(r"([\n\t])", text))
    )
    return f"<w:r>{properties and f'<w:rPr>{properties}</w:rPr>'}{''.join(content)}</w:r>"


def _package(body: str, title: str, reference: str) -> bytes:
    """Builds the Word file. The reference is a property too, since people delete lines."""
    parts = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _relationships(
            ("officeDocument/2006/relationships/officeDocument", "word/document.xml"),
            ("package/2006/relationships/metadata/core-properties", "docProps/core.xml"),
        ),
        "docProps/core.xml": f'<cp:coreProperties xmlns:cp="{_SCHEMAS}/package/2006/metadata/'
        'core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<dc:title>{escape(title)}</dc:title><dc:subject>{reference}</dc:subject>"
        "</cp:coreProperties>",
        "word/_rels/document.xml.rels": _relationships(
            ("officeDocument/2006/relationships/styles", "styles.xml"),
            ("officeDocument/2006/relationships/settings", "settings.xml"),
        ),
        "word/document.xml": f"<w:document {_WORD}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": _STYLES,
        "word/settings.xml": _SETTINGS,
    }
    output = BytesIO()
    with ZipFile(output, "w") as archive:
        for name, xml in parts.items():  # With no date, so that the same table is the same bytes.
            archive.writestr(ZipInfo(name), DECLARATION + as_xml_allows(xml), ZIP_DEFLATED)
    return output.getvalue()


def _relationships(*links: tuple[str, str]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{number}" Type="{_SCHEMAS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(links, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'
