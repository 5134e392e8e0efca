import pytest
from lxml import etree

from diglot.core.formats import read_document
from diglot.core.text.markup import protected_spans
from support.books import W, docx, field, paragraph, run, texts, unzipped, written

ARABIC = "تغادر العبارة"
ITEM = '<w:numPr><w:numId w:val="1"/></w:numPr>'


def read(*blocks, **others):
    return read_document(docx("".join(blocks), **others), ".docx")


def find(output, path, part="document"):
    return etree.fromstring(unzipped(output)[f"word/{part}.xml"]).xpath(path, namespaces={"w": W})


def names(elements):
    return [etree.QName(each).localname for each in elements]


def table(text, properties=""):
    cells = "".join(f"<w:tc>{paragraph(each)}</w:tc>" for each in (text, "12"))
    settings = f'<w:tblStyle w:val="T"/>{properties}<w:tblW w:w="0"/>'
    return f"<w:tbl><w:tblPr>{settings}</w:tblPr><w:tr>{cells}</w:tr></w:tbl>"


def numbering(numerals, text, gap="tab"):
    level = f'<w:numFmt w:val="{numerals}"/><w:suff w:val="{gap}"/><w:lvlText w:val="{text}"/>'
    return (
        f'<w:abstractNum w:abstractNumId="0"><w:lvl>{level}</w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )


def test_tables_and_sections_are_mirrored():
    document = read(table("Item"), "<w:sectPr><w:cols/><w:docGrid/></w:sectPr>")
    output = written(document, "الصنف", to="ar")
    assert names(find(output, "//w:tblPr/*")) == ["tblStyle", "bidiVisual", "tblW"]
    assert names(find(output, "//w:sectPr/*")) == ["cols", "bidi", "docGrid"]
    assert find(output, "//w:pPr/w:bidi/@w:val") == ["1", "1"]
    assert not find(written(document, "الصنف", to="ar", bilingual=True), "//w:bidiVisual")


@pytest.mark.parametrize(("target", "text", "count"), [("en", "Item", 0), ("he", "פריט", 1)])
def test_a_mirrored_table_is_turned_back_only_for_the_other_direction(target, text, count):
    output = written(read(table(ARABIC, "<w:bidiVisual/>")), text, to=target)
    assert len(find(output, "//w:bidiVisual")) == count


@pytest.mark.parametrize(
    ("target", "text", "latin"),
    [
        ("ar", "ثبّت Microsoft Office 365 على 3 أجهزة.", ["Microsoft Office 365"]),
        ("ar", "ثبّت <b>Microsoft</b> Office.", ["Microsoft", " Office"]),
        ("ar", "ثبّت Office (beta) أو (Word)، Excel.", ["Office (beta)", "Word", "Excel"]),
        ("ar", "اتصل +44 20 7946 0000.", ["\u200e+44 20 7946 0000"]),
        ("he", "כתבו ל-ann@example.com היום", ["ann@example.com"]),
        ("th", "ติดตั้ง Office ก่อน", ["Office"]),
        ("hi", "पहले Café खोलें।", ["Café"]),
    ],
)
def test_latin_words_and_telephone_numbers_have_runs_of_their_own(target, text, latin):
    output = written(read(paragraph("Install")), text, to=target)
    assert find(output, "//w:r[not(w:rPr/w:rtl or w:rPr/w:cs)]/w:t/text()") == latin
    assert texts(read_document(output, ".docx")) == [text]


def test_a_styles_looks_reach_a_complex_script():
    styles = (
        '<w:style w:styleId="H"><w:rPr><w:b/><w:iCs/><w:sz w:val="48"/><w:szCs w:val="20"/></w:rPr>'
        '<w:tblStylePr w:type="firstRow"><w:rPr><w:i/></w:rPr></w:tblStylePr></w:style>'
    )
    output = written(read(paragraph(run("Sea", "<w:bCs/>")), styles=styles), "ทะเล", to="th")
    assert names(find(output, "//w:rPr/*", "styles")) == ["b", "bCs", "sz", "szCs", "i", "iCs"]
    assert find(output, "//w:szCs/@w:val", "styles") == ["48"]
    assert not find(output, "//w:bCs")


def test_a_complex_scripts_looks_reach_latin_text():
    look = '<w:szCs w:val="32"/><w:rtl/>'
    styles = '<w:style w:styleId="H"><w:rPr><w:iCs/><w:rtl/></w:rPr></w:style>'
    words = run("تغادر ", look), run("العبارة", f"<w:bCs/>{look}")
    document = read(paragraph(*words, properties='<w:pStyle w:val="H"/>'), styles=styles)
    assert texts(document) == ["تغادر <b>العبارة</b>"]
    output = written(document, "The <b>ferry</b>", to="en")
    assert find(output, "//w:r[w:rPr/w:b]/w:t/text()") == ["ferry"]
    assert find(output, "//w:sz/@w:val | //w:rtl/@w:val") == ["32", "0", "32", "0"]
    assert find(output, "//w:i", "styles")


@pytest.mark.parametrize(
    ("source", "translated", "target", "wanted"),
    [
        (("chineseCounting", "%1、", "nothing"), "", "en", ["decimal", "space", "%1."]),
        (("japaneseCounting", "（%1）"), "", "de", ["decimal", "tab", "(%1)"]),
        (("ideographTraditional", "%1．"), "", "ko", ["upperLetter", "tab", "%1."]),
        (("chineseCounting", "%1、"), "", "ja", ["chineseCounting", "tab", "%1、"]),
        (("bullet", "＊"), "", "en", ["bullet", "tab", "＊"]),
        (
            ("chineseCountingThousand", "第%1条", "nothing"),
            "Article <keep>%1</keep>",
            "en",
            ["decimal", "space", "Article %1"],
        ),
    ],
)
def test_a_lists_numbers_become_the_targets(source, translated, target, wanted):
    document = read(paragraph("儿童免费", properties=ITEM), numbering=numbering(*source))
    output = written(document, "Free", translated, to=target)
    assert find(output, "//w:lvl/*/@w:val", "numbering") == wanted


def test_page_and_note_numbers_become_the_targets():
    section = '<w:sectPr><w:pgNumType w:fmt="chineseCounting"/></w:sectPr>'
    settings = '<w:footnotePr><w:numFmt w:val="ideographDigital"/></w:footnotePr>'
    output = written(read(paragraph("儿童"), section, settings=settings), "Child", to="en")
    assert find(output, "//@w:fmt") == find(output, "//@w:val", "settings") == ["decimal"]


def test_a_turkish_percentage_is_no_variable():
    assert not protected_spans("%5 ücret", read(paragraph("A fee of 5%")).syntax)


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        (["甲    方：渡轮公司"], "甲方：渡轮公司"),
        (["联", "  ", "系  人：      电　　话："], "联系人：<blank/>电话："),
        (["성    명"], "성명"),
        (["日    期：2024年    月    日"], "日期：2024年<blank/>月<blank/>日"),
        (["甲方    乙方"], "甲方<blank/>乙方"),
    ],
)
def test_a_spaced_out_label_is_no_blank(content, wanted):
    assert texts(read(paragraph(*content))) == [wanted]


def test_an_arabic_word_gives_no_letter_to_a_drop_cap():
    cap = paragraph(run("T", '<w:sz w:val="90"/>'), properties='<w:framePr w:dropCap="drop"/>')
    assert find(written(read(cap, paragraph("he sea")), "البحر", to="ar"), "//w:t/text()") == [
        "البحر"
    ]


@pytest.mark.parametrize(("words", "locks"), [("机密", ["true"]), ("Secret", [])])
def test_a_translated_property_is_not_fetched_again(words, locks):
    document = read(paragraph("Marked ", field("DOCPROPERTY Class", run("Secret"))))
    assert find(written(document, f"标为<field>{words}</field>"), "//@w:fldLock") == locks
