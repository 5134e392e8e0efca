import pytest

from diglot.core.formats import read_document
from support.books import docx, field, paragraph, run, texts, unzipped, written

SECRET = "Our margin"
VANISH = "<w:rPr><w:vanish/></w:rPr>"
STYLES = (
    f'<w:style w:type="character" w:styleId="C">{VANISH}</w:style>'
    '<w:style w:type="character" w:styleId="D"><w:basedOn w:val="C"/></w:style>'
    f'<w:style w:type="paragraph" w:styleId="P">{VANISH}</w:style>'
    '<w:style w:type="paragraph" w:styleId="Q"><w:basedOn w:val="P"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="R"><w:basedOn w:val="P"/>'
    '<w:rPr><w:vanish w:val="0"/></w:rPr></w:style>'
    f'<w:style w:type="table" w:styleId="T">{VANISH}</w:style>'
    f'<w:style w:type="table" w:styleId="U"><w:tblStylePr w:type="firstRow">{VANISH}'
    "</w:tblStylePr></w:style>"
)
HIDDEN = run(SECRET, '<w:rStyle w:val="D"/>')


def read(*blocks, styles=STYLES, **others):
    return read_document(docx("".join(blocks), styles=styles, **others), ".docx")


def table(style, *rows, row=""):
    cells = "".join(f"<w:tr>{row}<w:tc>{paragraph(text)}</w:tc></w:tr>" for text in rows)
    return f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/></w:tblPr>{cells}</w:tbl>'


def hidden_run(content):
    return f'<w:r><w:rPr><w:rStyle w:val="C"/></w:rPr>{content}</w:r>'


@pytest.mark.parametrize(
    "body",
    [
        paragraph("Tides", HIDDEN),
        paragraph("Ti", HIDDEN, "des"),
        paragraph("Tides") + paragraph(SECRET, properties='<w:pStyle w:val="Q"/>'),
        paragraph("Tides") + table("T", SECRET),
        table("U", SECRET, "Tides"),
        paragraph("Tides") + table("", SECRET, row="<w:trPr><w:hidden/></w:trPr>"),
        paragraph("Ti", f'<w:hyperlink r:id="web" w:tooltip="Tip">{HIDDEN}</w:hyperlink>', "des"),
        paragraph("Tides", field("MERGEFIELD Margin", HIDDEN)),
        paragraph("Tides", hidden_run(f"<w:t>{SECRET}</w:t><w:tab/><w:t>too</w:t>")),
        paragraph(
            "Tides",
            hidden_run(
                '<w:drawing><wp:inline><wp:docPr id="1" descr="A chart"/>'
                f"<w:txbxContent>{paragraph(SECRET)}</w:txbxContent></wp:inline></w:drawing>"
            ),
        ),
    ],
)
def test_hidden_text_is_not_sent_and_stays_as_it_is(body):
    document = read(body)
    assert texts(document) == ["Tides"]
    assert "Hidden text" in str(*document.notices)
    assert not document.asides()
    for output in (written(document), written(document, bilingual=True)):
        assert unzipped(output)["word/document.xml"].count(SECRET.encode()) == 1
        assert SECRET not in str(texts(read_document(output, ".docx")))


@pytest.mark.parametrize(
    ("style", "look"),
    [("R", ""), ("P", '<w:vanish w:val="0"/>'), ("P", '<w:rStyle w:val="C"/>')],
)
def test_text_that_is_shown_again_is_translated(style, look):
    document = read(paragraph(run("Tides", look), properties=f'<w:pStyle w:val="{style}"/>'))
    assert (texts(document), document.notices) == (["Tides"], ())
    assert texts(read_document(written(document, "潮汐"), ".docx")) == ["潮汐"]


@pytest.mark.parametrize(
    "styles",
    [
        f"<w:docDefaults><w:rPrDefault>{VANISH}</w:rPrDefault></w:docDefaults>",
        f'<w:style w:type="paragraph" w:default="1" w:styleId="N">{VANISH}</w:style>',
    ],
)
def test_text_may_be_hidden_by_default(styles):
    shown = paragraph(run("Tides", '<w:vanish w:val="false"/>'))
    assert texts(read(shown, paragraph(SECRET), styles=styles)) == ["Tides"]


def test_a_note_or_a_chart_is_hidden_with_its_reference():
    reference = '<w:footnoteReference w:id="{}"/>'.format
    chart = hidden_run('<w:drawing><chart xmlns="urn:chart" r:id="chart"/></w:drawing>')
    notes = {1: SECRET, 2: "Of 1902."}
    document = read(
        paragraph("Tides", hidden_run(reference(1)), f"<w:r>{reference(2)}</w:r>", chart),
        footnotes="".join(
            f'<w:footnote w:id="{id}">{paragraph(text)}</w:footnote>' for id, text in notes.items()
        ),
        chart=f'<strCache xmlns="urn:chart"><v>{SECRET}</v></strCache>',
    )
    assert texts(document) == ['Tides<footnote id="2"/>', "Of 1902."]
    written(document)
