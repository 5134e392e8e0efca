import re
import shutil
import subprocess
from io import BytesIO

import pytest
from docx import Document
from lxml import etree

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Kind
from diglot.core.formats import read_content, read_document
from diglot.core.text.markup import mask
from support.books import W, docx, edited, field, paragraph, run, texts, unzipped, written
from support.server import to_chinese

CHANGE = 'w:id="5" w:author="Ann"'
DELETED = f"<w:del {CHANGE}><w:r><w:delText>never</w:delText></w:r></w:del>"
INSERTED = f"<w:ins {CHANGE}>{run('always')}</w:ins>"
UNDERLINED = run("the table", '<w:u w:val="single"/>')
LINK = f'<w:hyperlink r:id="web">{UNDERLINED}</w:hyperlink>'
NOTE = '<w:r><w:footnoteReference w:id="1"/></w:r>'
NOTE_NUMBER = "<w:r><w:footnoteRef/></w:r>"
TAB = "<w:r><w:tab/></w:r>"
BOX = f"<w:txbxContent>{paragraph('In the ', run('box', '<w:b/>'))}</w:txbxContent>"
TEXT_BOX = (
    '<w:r><mc:AlternateContent><mc:Choice Requires="wp"><w:drawing><wp:anchor>'
    '<wp:docPr id="1" name="Box"/>'
    f"{BOX}</wp:anchor></w:drawing></mc:Choice><mc:Fallback><w:pict><v:shape><v:textbox>{BOX}"
    "</v:textbox></v:shape></w:pict></mc:Fallback></mc:AlternateContent></w:r>"
)
HEADING = '<w:pStyle w:val="berschrift1"/>'
STYLES = (
    '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial"/><w:sz w:val="22"/>'
    "</w:rPr></w:rPrDefault></w:docDefaults>"
    '<w:style w:type="paragraph" w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
)


def read(*blocks, **others):
    return read_document(docx("".join(blocks), styles=STYLES, **others), ".docx")


def find(output, path, part="document"):
    return etree.fromstring(unzipped(output)[f"word/{part}.xml"]).xpath(path, namespaces={"w": W})


def whole():
    return read(
        paragraph("Tides", properties=HEADING),
        paragraph("See ", LINK, NOTE, " and ", DELETED, INSERTED, " row."),
        f"<w:tbl><w:tblGrid><w:gridCol/></w:tblGrid><w:tr><w:tc>{paragraph('High water')}"
        f"</w:tc></w:tr></w:tbl>",
        f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>{paragraph('Your name')}"
        f"</w:sdtContent></w:sdt>",
        '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
        header=paragraph("Page ", field("PAGE", run("1"))),
        footnotes=f'<w:footnote w:id="1">{paragraph(NOTE_NUMBER, " Of 1902.")}</w:footnote>',
    )


def test_every_story_is_read():
    assert [(segment.kind, segment.text) for segment in whole().segments] == [
        (Kind.HEADING, "Tides"),
        (
            Kind.PARAGRAPH,
            'See <a href="https://example.com/tides">the table</a><footnote id="1"/> and '
            "<ins>always</ins> row.",
        ),
        (Kind.CELL, "High water"),
        (Kind.PARAGRAPH, "Your name"),
        (Kind.PARAGRAPH, "Of 1902."),
        (Kind.PARAGRAPH, "Page <keep>1</keep>"),
    ]


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        (
            [
                run("Th", '<w:lang w:val="en-GB"/>'),
                '<w:proofErr w:type="spellStart"/>',
                run("e se", "<w:noProof/>"),
                '<w:bookmarkStart w:id="0" w:name="_GoBack"/>',
                "a",
            ],
            "The sea",
        ),
        (
            [
                run(
                    "The ",
                    '<w:rFonts w:ascii="Arial"/><w:b w:val="0"/><w:color w:val="auto"/>'
                    '<w:sz w:val="22"/>',
                ),
                run("sea", '<w:spacing w:val="-2"/>'),
            ],
            "The sea",
        ),
        ([run("All ", "<w:b/>"), run("bold", "<w:b/><w:i/>")], "All <i>bold</i>"),
        ([run("Two", "<w:b/>"), " ", run("words", "<w:b/>"), " only"], "<b>Two words</b> only"),
        (
            [run("Mostly large ", '<w:sz w:val="30"/>'), run("text", '<w:sz w:val="16"/>')],
            'Mostly large <span style="sz:16">text</span>',
        ),
        (
            ["Go ", field('HYPERLINK "https://example.com"', run("here")), "."],
            'Go <a href="https://example.com">here</a>.',
        ),
        (
            ["Figure ", f'<w:fldSimple w:instr="SEQ Figure">{run("2")}</w:fldSimple>'],
            "Figure <keep>2</keep>",
        ),
        (
            ["Dear ", field("MERGEFIELD Name", run("«Name»")), field('XE "sea"', ""), ","],
            "Dear <keep>«Name»</keep>,",
        ),
        (["1.", TAB, "Name", TAB, "Port", TAB, "12"], "Name<tab/>Port"),
        (["<w:r><w:t>One</w:t><w:br/><w:lastRenderedPageBreak/><w:t>two</w:t></w:r>"], "One\ntwo"),
        (["In ", f"<w:smartTag>{run('Port')}</w:smartTag>", " Sal"], "In Port Sal"),
        (["A ", run("word", '<w:u w:color="000000"/>')], "A word"),
        (["(iv)", TAB, "Name"], "Name"),
        (["Yes.", TAB, "No"], "Yes.<tab/>No"),
        (["Seen", run(" unseen", "<w:vanish/>")], "Seen"),
        (
            [
                f"<w:r><w:ruby><w:rt>{run('うみ')}</w:rt><w:rubyBase>{run('海')}</w:rubyBase>"
                f"</w:ruby></w:r>",
                "です",
            ],
            "海です",
        ),
    ],
)
def test_the_model_sees_a_sentence(content, wanted):
    document = read(paragraph(*content))
    assert texts(document) == [wanted]
    written(document)
    written(document, bilingual=True)


def test_links_notes_and_tracked_changes_move_with_their_words():
    link = '<a href="https://example.com/tides">潮表</a>'
    output = written(whole(), "", f'<ins>总要</ins>划船，见{link}。<footnote id="1"/>')
    [sentence] = find(output, "w:body/w:p[2]")
    names = [etree.QName(each).localname for each in sentence]
    assert names == ["pPr", "del", "ins", "r", "hyperlink", "r", "r"]
    assert find(output, "//w:hyperlink/w:r[w:rPr/w:u]/w:t/text()") == ["潮表"]
    assert find(output, "//w:del//text()") == ["never"]


def test_a_comment_stays_on_its_words():
    start, end = (f'<w:commentRange{side} w:id="3"/>' for side in ("Start", "End"))
    mark = '<w:r><w:commentReference w:id="3"/></w:r>'
    document = read(paragraph("The ", start, "old", end, mark, " boat"), comments=paragraph("Why?"))
    assert texts(document) == ['The <comment id="3">old</comment> boat']
    output = written(document, '船很<comment id="3">旧</comment>')
    inside = "//w:r[preceding::w:commentRangeStart][following::w:commentRangeEnd]//text()"
    assert find(output, inside) == ["旧"]
    assert find(output, "//w:commentRangeEnd/following::w:commentReference")


def test_a_text_box_is_translated_once_and_written_twice():
    document = read(paragraph("Beside", TEXT_BOX, " it"))
    assert texts(document) == ["Beside it", "In the <b>box</b>"]
    output = written(document, "旁边", "<b>框</b>里")
    assert find(output, "//w:txbxContent//w:r[w:rPr/w:b]/w:t/text()") == ["框", "框"]


def test_a_drop_cap_is_part_of_its_word():
    cap = paragraph(run("T", '<w:sz w:val="90"/>'), properties='<w:framePr w:dropCap="drop"/>')
    document = read(cap, paragraph("he sea"))
    assert texts(document) == ["The sea"]
    output = written(document, "大海")
    assert find(output, "//w:p/w:r/w:t/text()") == ["大", "海"]
    assert find(output, "//w:p[1]//w:sz/@w:val") == ["90"]


def test_the_table_of_contents_agrees_with_the_headings():
    opening, closing = field("TOC", "|").split("|")
    entry = run("1") + TAB + run("Tides") + TAB + field("PAGEREF _Toc1", run("4"))
    document = read(
        paragraph(opening, f'<w:hyperlink w:anchor="_Toc1">{entry}</w:hyperlink>'),
        paragraph(closing),
        paragraph('<w:bookmarkStart w:id="1" w:name="_Toc1"/>', "Tides", properties=HEADING),
    )
    assert texts(document) == ["Tides"]
    assert find(written(document, "潮汐"), "//w:t/text()") == ["1", "潮汐", "4", "潮汐"]


def test_charts_and_pictures_descriptions_are_translated():
    inline = '<wp:inline><wp:docPr id="2" descr="A quay"/></wp:inline>'
    chart = (
        '<chart xmlns="urn:chart"><p><r><t>High </t></r><r><t>water</t></r></p>'
        "<strCache><pt><v>High water</v></pt></strCache>"
        "<numCache><pt><v>7</v></pt></numCache></chart>"
    )
    document = read(paragraph(f"<w:r><w:drawing>{inline}</w:drawing></w:r>"), chart=chart)
    assert texts(document) == ["A quay", "High water"]
    output = written(document, "码头", "满潮")
    assert find(output, "//@descr") == ["码头"]
    assert find(output, "//text()", "chart") == ["满潮", "满潮", "7"]


def test_a_strict_file_is_written_in_its_own_namespace():
    source = edited(docx(paragraph("Sea")), W, "http://purl.oclc.org/ooxml/wordprocessingml/main")
    body = unzipped(written(read_document(source, ".docx"), "海"))["word/document.xml"].decode()
    assert "海</w:t>" in body
    assert W not in body


def test_numbers_that_come_with_a_word_are_translated():
    levels = (
        '<w:lvl><w:lvlText w:val="Article %1"/></w:lvl><w:lvl><w:lvlText w:val="%1.%2"/></w:lvl>'
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    item = paragraph("Scope", properties='<w:numPr><w:numId w:val="1"/></w:numPr>')
    document = read(item, numbering=numbering)
    assert not document.asides()
    output = written(document, "范围", "第%1条")
    assert find(output, "//w:lvlText/@w:val", "numbering") == ["第%1条", "%1.%2"]


@pytest.mark.parametrize(("had", "gets"), [("Calibri", "SimSun"), ("微软雅黑", "微软雅黑")])
def test_the_language_and_an_east_asian_font_are_set(had, gets):
    output = written(
        read(paragraph(run("Sea", f'<w:rFonts w:eastAsia="{had}"/><w:sz w:val="30"/>')))
    )
    assert [etree.QName(each).localname for each in find(output, "//w:r/w:rPr/*")] == [
        "rFonts",
        "sz",
        "lang",
    ]
    assert find(output, "//w:rFonts/@w:eastAsia | //w:lang/@w:eastAsia") == [gets, "zh-CN"]


def test_arabic_runs_from_the_right():
    source = paragraph(run("Sea", "<w:b/>"), properties='<w:keepNext/><w:jc w:val="center"/>')
    output = written(read(source), "بحر", to="ar")
    names = [etree.QName(each).localname for each in find(output, "//w:pPr/* | //w:rPr/*")]
    assert names == ["keepNext", "bidi", "jc", "b", "bCs", "rtl", "lang"]


def test_a_bound_control_lets_go_of_its_old_words():
    assert find(written(whole()), "//w:dataBinding") == []


def test_bilingual_adds_no_heading_note_or_change():
    output = written(whole(), bilingual=True)
    heading, source, translation = Document(BytesIO(output)).paragraphs
    assert heading.text == f"Tides\n{to_chinese('Tides')}"
    assert source.text.startswith("See the table")
    assert translation.text == to_chinese("See the table and always row.")
    assert [len(find(output, f"//w:{name}")) for name in ("footnoteReference", "ins", "del")] == [
        1,
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("name", "data", "problem"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "save it as .docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
)
def test_old_and_encrypted_files_say_what_to_do(tmp_path, name, data, problem):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(DiglotError, match=problem):
        read_document(read_content(path), path.suffix)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice, which .ci/run installs")
def test_libreoffice_shows_the_translation(tmp_path):
    for name, bilingual in (("plain", False), ("both", True)):
        (tmp_path / f"{name}.docx").write_bytes(written(whole(), bilingual=bilingual))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "txt:Text (encoded):UTF8"]
    subprocess.run(
        [*command, "plain.docx", "both.docx"], cwd=tmp_path, check=True, capture_output=True
    )
    plain, both = ((tmp_path / f"{name}.txt").read_text("utf-8") for name in ("plain", "both"))
    assert to_chinese("High water") in plain
    assert "High water" not in plain
    assert f"High water\n{to_chinese('High water')}" in both


def test_a_paragraph_with_nothing_to_show_is_no_aside():
    rule, sign = paragraph("<w:r><w:separator/></w:r>"), paragraph(run("±"))
    assert [aside.text for aside in read(paragraph(run("Depth")), rule, sign).asides()] == ["±"]


def test_fields_that_show_the_same_may_change_places():
    document = read(
        paragraph("Page ", field("PAGE", run("1")), " of ", field("NUMPAGES", run("1")))
    )
    page, pages = re.findall("<keep.*?</keep>", texts(document)[0])
    output = written(document, f"共{pages}页，第{page}页")
    assert find(output, "//w:instrText/text()") == ["NUMPAGES", "PAGE"]
    assert "".join(find(output, "//w:t/text()")) == "共1页，第1页"


def test_blanks_keep_their_length_and_their_line():
    line = '<w:u w:val="single"/>'
    document = read(paragraph("I, ", run("  ", line), ", agree.      On ", run("May     ", line)))
    assert (
        mask(texts(document)[0], document.syntax).text
        == "I, <g1><x2/></g1>, agree.<x3/>On <g4>May<x5/></g4>"
    )
    output = written(document)
    assert [text for text in find(output, "//w:r[.//w:u]/w:t/text()") if text.isspace()] == [
        " " * 2,
        " " * 5,
    ]
    assert " " * 6 in find(output, "//w:t/text()")


def test_choices_tips_and_a_tables_description_are_translated():
    choices = '<w:ffData><w:ddList><w:listEntry w:val="By sea"/></w:ddList></w:ffData>'
    old = field("FORMDROPDOWN", "").replace('"begin"/>', f'"begin">{choices}</w:fldChar>')
    new = '<w:dropDownList><w:listItem w:displayText="By air" w:value="air"/></w:dropDownList>'
    document = read(
        paragraph("Send it ", old, LINK.replace("r:id", 'w:tooltip="Open it" r:id')),
        f"<w:sdt><w:sdtPr>{new}</w:sdtPr><w:sdtContent>{paragraph('Choose')}</w:sdtContent></w:sdt>",
        '<w:tbl><w:tblPr><w:tblCaption w:val="Fares"/></w:tblPr></w:tbl>',
    )
    words = ["By sea", "Open it", "By air", "Fares"]
    assert texts(document)[2:] == words
    path = "//w:listEntry/@w:val | //@w:tooltip | //@w:displayText | //w:tblCaption/@w:val"
    assert find(written(document), path) == list(map(to_chinese, words))
    assert find(written(document), "//@w:value") == ["air"]


@pytest.mark.parametrize(
    ("title", "sent", "wanted"),
    [
        ("Tides", ["Tides"], "潮汐"),
        ("Tide tables", ["Tides", "Tide tables"], "潮汐表"),
        ("Microsoft Word - tides.doc", ["Tides"], "Microsoft Word - tides.doc"),
    ],
)
def test_the_title_among_the_properties_is_translated(title, sent, wanted):
    source = Document()
    source.add_heading("Tides", 0)
    source.core_properties.title, source.core_properties.author = title, "Ann Lee"
    source.save(data := BytesIO())
    document = read_document(data.getvalue(), ".docx")
    assert texts(document) == sent
    stated = Document(BytesIO(written(document, *("潮汐", "潮汐表")[: len(sent)]))).core_properties
    assert (stated.title, stated.author) == (wanted, "Ann Lee")


def test_a_bilingual_file_repeats_a_page_number_but_counts_no_figure_twice():
    document = read(
        paragraph("Figure ", field("SEQ Figure", run("2")), " on ", field("PAGE", run("7")))
    )
    codes = find(written(document, bilingual=True), "//w:instrText/text()")
    assert codes == ["SEQ Figure", "PAGE", "PAGE"]


@pytest.mark.parametrize(
    ("name", "inside"),
    [
        ("footnoteReference", '<w:r><w:footnoteReference w:id="1"/></w:r>'),
        ("del", "<w:del><w:r><w:delText>6</w:delText></w:r></w:del>"),
        ("bookmarkStart", '<w:bookmarkStart w:id="1" w:name="here"/>'),
    ],
)
def test_a_bilingual_file_has_once_what_stands_inside_a_page_number(name, inside):
    document = read(paragraph("See page ", field("PAGE", inside + run("7"))))
    assert len(find(written(document, bilingual=True), f"//w:{name}")) == 1
