import pytest
from lxml import etree

from diglot.core.formats import read_document
from support.books import docx, paragraph, texts, unzipped, written, zipped


def links(*pairs):
    rows = (f'<Relationship Id="{k}" Type="urn:a/{k}" Target="{target}"/>' for k, target in pairs)
    return f"<Relationships>{''.join(rows)}</Relationships>"


def with_chart(xml):
    return read_document(docx(paragraph("Sea"), chart=f'<c xmlns="urn:c">{xml}</c>'), ".docx")


def chart_of(output):
    return etree.fromstring(unzipped(output)["word/chart.xml"])[0]


@pytest.mark.parametrize(
    "xml",
    [
        "<ser><tx><v>Fuel</v></tx><numLit><pt><v>1E+3</v></pt></numLit></ser>",
        "<multiLvlStrRef><f>S!A1</f><multiLvlStrCache><lvl><pt><v>Fuel</v></pt></lvl>"
        "</multiLvlStrCache></multiLvlStrRef>",
        "<strDim><lvl><pt>Fuel</pt></lvl></strDim><numDim><lvl><pt>NaN</pt></lvl></numDim>",
        "<pivotSource><name>Table</name></pivotSource><trendline><name>Fuel</name></trendline>",
        "<p><r><t>Fuel </t></r><fld><t>[VALUE]</t></fld></p>",
    ],
)
def test_a_charts_words_are_translated_and_its_data_is_not(xml):
    document = with_chart(xml)
    assert texts(document) == ["Sea", "Fuel"]
    before = "".join(etree.fromstring(f"<c>{xml}</c>").itertext())
    assert "".join(chart_of(written(document, "海", "油")).itertext()) == before.replace(
        "Fuel", "油"
    )


def test_a_title_keeps_its_lines_and_gets_the_targets_direction():
    document = with_chart(
        '<p><r><rPr b="1"/><t>High</t></r><br/><r><t>water</t></r><endParaRPr/></p>'
    )
    assert texts(document) == ["Sea", "<b>High</b>\nwater"]
    [title] = chart_of(written(document, "بحر", "مد\n<b>عال</b>", to="ar"))
    assert [etree.QName(each).localname for each in title] == ["pPr", "r", "br", "r", "endParaRPr"]
    assert (title[0].attrib, title[3][0].attrib) == (
        {"rtl": "1"},
        {"b": "1", "lang": "ar"},
    )


def test_charts_are_found_in_any_story_with_the_boxes_on_them():
    parts = unzipped(docx(paragraph("Sea"), header=paragraph("Tides"))) | {
        "word/_rels/header.xml.rels": links(("chartEx", "new.xml")),
        "word/new.xml": "<c><txData><v>Fuel</v></txData></c>",
        "word/_rels/new.xml.rels": links(("chartUserShapes", "box.xml"), ("package", "a.xlsx")),
        "word/box.xml": "<c><p><r><t>Estimate</t></r></p></c>",
    }
    document = read_document(zipped(parts), ".docx")
    assert texts(document) == ["Sea", "Tides", "Fuel", "Estimate"]
    assert "spreadsheet" in str(*document.notices)
    assert b"Estimate" not in unzipped(written(document))["word/box.xml"]
