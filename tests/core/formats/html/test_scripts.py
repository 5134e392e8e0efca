import pytest

from diglot.core.formats import read_document
from diglot.core.formats.html.restyling import restyled_sheet
from diglot.core.formats.trees.scripts import ScriptChange
from diglot.core.text.languages import resolve_language
from support.books import epub, texts, unzipped, written

MARK = "\u200e"
ARABIC = "تغادر العبارة عند الفجر"


def read(body):
    return read_document(f"<html><head></head><body>{body}</body></html>", ".html")


@pytest.mark.parametrize(
    ("source", "target", "css", "wanted"),
    [
        (ARABIC, "en", "p{direction:rtl;text-align:right}", "p{direction:ltr;text-align:left}"),
        ("Sea", "he", "p { TEXT-ALIGN: Left !important }", "p { TEXT-ALIGN: right !important }"),
        ("Sea", "ar", "@media a{.left{float:left}}", "@media a{.left{float:right}}"),
        (
            "Sea",
            "ar",
            "p{margin:0 1em 0 2em;padding-left:0}",
            "p{margin:0 2em 0 1em;padding-right:0}",
        ),
        ("Sea", "ar", "p{/* a: b */direction:ltr}", "p{/* a: b */direction:rtl}"),
        ("Sea", "ar", "p::first-letter{float:left}", "p::first-letter{}"),
        ("海", "en", "ol{list-style:cjk-ideographic inside}", "ol{list-style:decimal inside}"),
        ("海", "ja", "ol{list-style:cjk-ideographic}", None),
        ("Sea", "de", "p{text-align:left}", None),
        (ARABIC, "he", "p{direction:rtl;text-align:right}", None),
        (ARABIC, "en", ".quoted{direction:ltr;text-align:left}", None),
        ("Sea", "ar", "div pre, code{direction:ltr}[dir=rtl] p{float:right}", None),
        ("Sea", "ar", 'p{background:url(left.png);content:"a;float:left"}', None),
    ],
)
def test_a_style_sheet_follows_the_target(source, target, css, wanted):
    assert restyled_sheet(css, ScriptChange.of(source, resolve_language(target))) == (wanted or css)


def test_a_page_is_mirrored_but_for_its_code():
    body = (
        '<style>div > p { text-align: left }</style><link rel="stylesheet" href="a.css">'
        '<p style="direction:ltr" align="right">Run <code>a()</code></p>'
        '<pre>tide -v</pre><p translate="no">Terms.</p>'
    )
    output = written(read(body), "شغّل <code>a()</code>", to="ar")
    assert "div > p { text-align: right }" in output
    assert "html, body { direction: rtl !important" in output
    assert '<p style="direction:rtl" align="left">شغّل <code dir="ltr">' in output
    assert '<pre dir="ltr" style="text-align: left;">' in output
    assert '<p translate="no" dir="ltr">' in output


def test_a_books_sheet_changes_unless_both_languages_stay():
    css = "/* é */ body { direction: ltr }".encode("cp1252")
    document = read_document(epub({"Dawn": "<p>Fog</p>"}, files={"style.css": css}), ".epub")
    assert unzipped(written(document, to="ar"))["text/style.css"] == css.replace(b"ltr", b"rtl")
    assert unzipped(written(document, to="ar", bilingual=True))["text/style.css"] == css


@pytest.mark.parametrize(
    ("translation", "wanted"),
    [
        ("اتصل +44 20 7946 0000.", f"اتصل {MARK}+44 20 7946 0000."),
        ("اتصل (020) 7946-0000", f"اتصل {MARK}(020) 7946-0000"),
        ("اتصل 555-0100", f"اتصل {MARK}555-0100"),
        ("لغة C++ و .NET هنا", f"لغة C++{MARK} و {MARK}.NET هنا"),
        ("بين 1990-1995 نحو 3.5 في Office 365.", None),
        ("بين 09:00-17:30 أو 1,000-2,500 أو 0.5-2.5 هنا", None),
        ("تردد 2.4GHz عند 10:30am", f"تردد {MARK}2.4GHz عند {MARK}10:30am"),
        ("حرارة -5.5 في كوفيد-19", f"حرارة {MARK}-5.5 في كوفيد-19"),
    ],
)
def test_numbers_and_names_keep_their_order(translation, wanted):
    output = written(read("<p>Call</p>"), translation, to="ar")
    assert f"<p>{wanted or translation}</p>" in output
    assert texts(read_document(output, ".html")) == [translation]


def test_a_number_that_stands_alone_keeps_its_order():
    assert f"<p>{MARK}+44 20</p>" in written(read("<p>Call</p><p>+44 20</p>"), "اتصل", to="ar")


@pytest.mark.parametrize(
    ("target", "letter", "rest"),
    [
        ("th", "น้ำ", "ล้อมเรือ"),
        ("th", "เรื", "อลำน้อย"),
        ("hi", "स्त्री", " आई"),
        ("hi", "कि", "नारा"),
        ("he", "בְּ", "רֵאשִׁית"),
        ("vi", "“E\u0302\u0301", "ch”"),
        ("ar", "", "الماء حول القارب"),
    ],
)
def test_a_drop_cap_takes_a_whole_letter_or_none(target, letter, rest):
    output = written(read('<p><span class="dropcap">W</span>ater</p>'), letter + rest, to=target)
    assert f'<p><span class="dropcap">{letter}</span>{rest}</p>' in output
    assert texts(read_document(output, ".html")) == [letter + rest]


def test_a_spaced_out_label_is_closed_up():
    assert texts(read("<p>甲&nbsp;&nbsp;&nbsp;方：渡轮<p>目　录")) == ["甲方：渡轮", "目录"]
