import hashlib
import re
import shutil
import subprocess
import zipfile
from io import BytesIO
from itertools import cycle

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Kind
from diglot.core.formats import read_document
from support.books import IDENTIFIER, edited, epub, texts, unzipped, written, zipped

CHAPTERS = {
    "The Crossing": '<h1>The Crossing</h1><p><span class="dropcap">T</span>he ferry&#160;left.</p>'
    '<div>Bare <em>text</em><img src="boat.gif" alt="A boat"/></div>',
    "II: The Return": "<h1>II</h1><h2>The Return</h2><ul><li>Rope</li></ul><hr/>"
    '<p id="n">Home.</p>',
    "Chapter 3. Dawn": '<p class="head">Dawn</p><table><tr>'
    '<td>Fog <a href="c8999.xhtml#n">again</a>!</td></tr></table>',
    "Plates": '<div><img src="boat.gif" alt=""/></div>',
}
NOTES = {
    "Notes": '<p>The wind<a epub:type="noteref" href="#w" '
    'id="r">1</a> rose <span epub:type="pagebreak" '
    'title="7" id="p7"/>at <ruby>noon<rt>nun</rt></ruby>.</p><figure><img src="boat.gif" '
    'alt="Sails"/>'
    '<figcaption>At sea</figcaption></figure><aside epub:type="footnote" id="w">'
    "<p>From the west.</p></aside>"
}
DESCRIPTION = "<dc:description>&lt;p&gt;A &lt;i&gt;short&lt;/i&gt; tale.&lt;/p&gt;</dc:description>"


def read(data):
    return read_document(data, ".epub")


def parts_of(document, *translated, **layout):
    output = unzipped(written(document, *translated, **layout))
    return {
        name.removeprefix("text/"): data.decode(errors="replace") for name, data in output.items()
    }


def encryption(method, part):
    return {
        "META-INF/encryption.xml": "<encryption "
        'xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
        f'<EncryptedData xmlns="http://www.w3.org/2001/04/xmlenc#">'
        f'<EncryptionMethod Algorithm="{method}"/>'
        f'<CipherData><CipherReference URI="{part}"/></CipherData></EncryptedData></encryption>'
    }


def test_the_words_come_in_spine_order_and_each_label_once():
    document = read(epub(CHAPTERS, metadata=DESCRIPTION))
    assert texts(document) == [
        *("The Ferry", "A <i>short</i> tale."),
        *("The Crossing", "The ferry\xa0left.", "Bare <em>text</em>", "A boat"),
        *("II", "The Return", "Rope", "Home."),
        *("Dawn", 'Fog <a href="c8999.xhtml#n">again</a>!'),
        *("Chapter 3", "Plates"),
    ]
    opening = [segment.text for segment in document.segments if segment.scene]
    assert opening == ["The Crossing", "II", "The Return", "Home.", "Dawn"]
    assert document.segments[10].kind is Kind.HEADING


def test_both_tables_of_contents_agree_with_the_headings():
    words = {"The Crossing": "渡河", "II": "二", "The Return": "归来", "Dawn": "黎明"}
    words |= {"Chapter 3": "第三章", "Plates": "插图", "The Ferry": "渡船"}
    document = read(epub(CHAPTERS))
    parts = parts_of(document, *(words.get(text) for text in texts(document)))
    labels = ["渡河", "二: 归来", "第三章. 黎明", "插图"]
    assert re.findall(r'xhtml">(.*?)</a>', parts["nav.xhtml"]) == labels
    assert re.findall("<text>(.*?)</text>", parts["toc.ncx"]) == ["渡船", *labels]
    assert "<title>渡河</title>" in parts["c9000.xhtml"]


def test_it_becomes_another_book_in_another_language():
    metadata = (
        '<dc:identifier>urn:isbn:9780000000002</dc:identifier><meta refines="#title" '
        f'property="file-as">Ferry, The</meta>{DESCRIPTION}'
    )
    parts = parts_of(read(epub(CHAPTERS, metadata=metadata)), "渡船", "<i>短</i>篇", "渡河")
    package = parts["book.opf"]
    [identifier] = re.findall("<dc:identifier[^>]*>(.*?)<", package)
    assert identifier != IDENTIFIER
    assert f'content="{identifier}"' in parts["toc.ncx"]
    assert re.findall("<dc:source>(.*?)<", package) == [IDENTIFIER, "urn:isbn:9780000000002"]
    assert re.findall("<dc:language>(.*?)<", package) == ["zh-CN"]
    assert "&lt;p&gt;&lt;i&gt;短&lt;/i&gt;篇&lt;/p&gt;" in package
    assert "Ferry" not in package
    assert 'xml:lang="zh-CN" lang="zh-CN"' in parts["c9000.xhtml"]


def test_what_has_no_words_is_copied_and_the_mimetype_leads():
    source = epub(CHAPTERS)
    output = written(read(source))
    assert output == written(read(source))
    before, after = unzipped(source), unzipped(output)
    same = [name for name in before if before[name] == after[name]]
    assert same == ["mimetype", "META-INF/container.xml", "text/style.css", "text/boat.gif"]
    first = zipfile.ZipFile(BytesIO(output)).infolist()[0]
    assert (first.filename, first.compress_type) == ("mimetype", zipfile.ZIP_STORED)


@pytest.mark.parametrize(
    ("to", "pages", "in_rows"),
    [("zh-CN", "ltr", True), ("zh-TW", "rtl", False), ("he", "rtl", True)],
)
def test_a_book_in_columns_is_set_as_the_target_is(to, pages, in_rows):
    files = {"style.css": "html { -epub-writing-mode: vertical-rl }"}
    source = epub(CHAPTERS, spine='page-progression-direction="rtl"', files=files)
    parts = parts_of(read(source), to=to)
    assert f'page-progression-direction="{pages}"' in parts["book.opf"]
    assert ("horizontal-tb !important" in parts["c9000.xhtml"]) == in_rows
    assert ('dir="rtl"' in parts["c9000.xhtml"]) == (to == "he")


def test_an_obfuscated_font_gets_the_key_of_the_new_identifier():
    def obfuscated(data, identifier):
        key = cycle(hashlib.sha1(identifier.encode()).digest())
        return bytes(byte ^ next(key) for byte in data[:1040]) + data[1040:]

    font = bytes(range(256)) * 5
    listing = encryption("http://www.idpf.org/2008/embedding", "text/a.otf")
    source = epub(CHAPTERS, files={"a.otf": obfuscated(font, IDENTIFIER)}, outside=listing)
    parts = unzipped(written(read(source)))
    identifier = re.search('<dc:identifier id="id">(.*?)<', parts["text/book.opf"].decode())[1]
    assert obfuscated(parts["text/a.otf"], identifier) == font


def test_adobes_obfuscation_goes_by_the_uuid_though_another_identifier_leads():
    def obfuscated(data, identifier):
        key = cycle(bytes.fromhex(identifier.removeprefix("urn:uuid:").replace("-", "")))
        return bytes(byte ^ next(key) for byte in data[:1024]) + data[1024:]

    font = bytes(range(256)) * 5
    listing = encryption("http://ns.adobe.com/pdf/enc#RC", "text/a.otf")
    source = epub(CHAPTERS, files={"a.otf": obfuscated(font, IDENTIFIER)}, outside=listing)
    source = edited(source, 'id="id">', 'id="id">9780000000002</dc:identifier><dc:identifier>')
    parts = unzipped(written(read(source)))
    [identifier] = re.findall("<dc:identifier[^>]*>(.*?)<", parts["text/book.opf"].decode())
    assert obfuscated(parts["text/a.otf"], identifier) == font


@pytest.mark.parametrize(
    ("licence", "named"),
    [("rights.xml", r"DRM \(Adobe ADEPT\)"), ("license.lcpl", "Readium LCP"), ("other", "DRM")],
)
def test_drm_is_refused_by_name(licence, named):
    listing = encryption("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "text/c9000.xhtml")
    with pytest.raises(DiglotError, match=named):
        read(epub(CHAPTERS, outside=listing | {f"META-INF/{licence}": "{}"}))


def test_a_chapter_that_is_not_well_formed_is_read_with_a_remark():
    document = read(epub({"Nets": "<h1>Nets</h1><p>Salt & rope<br>Tar"}))
    assert texts(document)[2] == "Salt & rope\nTar"
    assert "c9000.xhtml is not well-formed" in document.remarks[0].message
    assert "<p>盐<br>油" in parts_of(document, "", "", "盐\n油")["c9000.xhtml"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('href="c9000.xhtml" media', 'href="gone.xhtml" media', "gone.xhtml is missing"),
        ("</body></html>", "", "c9000.xhtml: line 3: not well-formed"),
        ("<!DOCTYPE html>", '<!DOCTYPE html [<!ENTITY a SYSTEM "secret.txt">]>', "entities"),
        ("text/book.opf", "nothing.opf", "list of parts is missing"),
    ],
)
def test_a_damaged_book_says_what_is_wrong(old, new, problem):
    with pytest.raises(DiglotError, match=problem):
        read(edited(epub(CHAPTERS), old, new))


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="needs epubcheck, which .ci/run installs")
@pytest.mark.parametrize(
    ("version", "to", "bilingual"), [(3, "ar", False), (3, "zh-CN", True), (2, "zh-CN", True)]
)
def test_epubcheck_finds_no_error(tmp_path, version, to, bilingual):
    source = epub(CHAPTERS | (NOTES if version == 3 else {}), version=version, metadata=DESCRIPTION)
    (path := tmp_path / "book.epub").write_bytes(written(read(source), to=to, bilingual=bilingual))
    program = shutil.which("epubcheck")
    command = (
        ["java", "-XX:TieredStopAtLevel=1", "-jar", program]
        if zipfile.is_zipfile(program)
        else [program]
    )
    result = subprocess.run([*command, "--failonwarnings", path], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_a_letter_that_numbers_an_entry_is_not_sent():
    document = read(epub({"B.2. Knots": "<h1>Knots</h1>"}))
    assert texts(document) == ["The Ferry", "Knots"]
    assert ">B.2. 绳结<" in parts_of(document, "渡船", "绳结")["nav.xhtml"]


@pytest.mark.parametrize("kind", ["text/xml", "Application/XHTML+XML; charset=utf-8", "", "x/y"])
def test_a_chapter_is_read_whatever_its_media_type(kind):
    book = edited(epub({"Dawn": "<p>Fog</p>"}), "application/xhtml+xml", kind, "opf")
    book = edited(book, "application/x-dtbncx+xml", kind, "opf")
    parts = unzipped(edited(book, "c9000.xhtml", "c9000.xml"))
    parts["text/c9000.xml"] = parts.pop("text/c9000.xhtml")
    document = read(zipped(parts))
    assert (texts(document), document.notices) == (["The Ferry", "Fog", "Dawn"], ())
    assert "Dawn" not in "".join(parts_of(document).values())


def test_parts_with_text_that_is_not_read_are_named():
    others = {"text/lost.html": "<p>Lost</p>", "map.svg": "<svg><text>Bay</text></svg>"}
    book = epub({"Dawn": "<p>Fog</p>"}, outside=others | {"text/a.txt": "End", "b.svg": "<svg/>"})
    book = edited(
        book, "</manifest>", '<item id="a" href="a.txt" media-type="text/plain"/></manifest>'
    )
    [notice] = read(edited(book, "</spine>", '<itemref idref="a"/></spine>')).notices
    assert str(notice).endswith(": text/a.txt, text/lost.html, map.svg")


def test_named_characters_are_read_in_every_part():
    book = edited(epub({"Dawn&nbsp;&rarr;": "<p>Fog&ship;</p>"}), "The Ferry", "Caf&eacute;")
    defined = '<!DOCTYPE html [<!ENTITY nbsp "&#160;"> <!ENTITY ship \' on the "Tern"\'>]>'
    document = read(edited(book, "<!DOCTYPE html>", defined))
    assert texts(document) == ["Café", 'Fog on the "Tern"', "Dawn\xa0→"]
    written(document)


@pytest.mark.parametrize("definition", ['"&b;&b;"', 'SYSTEM "a.txt"', '"<b>Fog</b>"'])
def test_an_entity_that_is_more_than_a_short_text_is_refused(definition):
    doctype = f'<!DOCTYPE html [<!ENTITY b "Fog"><!ENTITY a {definition}>]>'
    with pytest.raises(DiglotError, match="entities"):
        read(edited(epub({"Dawn": "<p>&a;</p>"}), "<!DOCTYPE html>", doctype))
