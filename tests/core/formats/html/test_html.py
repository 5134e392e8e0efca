import re

import pytest
from lxml import etree

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Kind
from diglot.core.formats import read_content, read_document
from diglot.core.text.markup import mask
from support.books import page, texts, written
from support.format_contract import FormatContract

HEAD = '<!DOCTYPE html>\n<html lang="zh-CN"><head><meta charset="utf-8"></head><body>'


def read(body):
    return read_document(HEAD + body, ".html")


def body_of(body, *translated, **layout):
    return written(read(body), *translated, **layout).partition("<body>")[2]


class TestContract(FormatContract):
    suffix = ".html"
    sample = (
        HEAD
        + "\n<h1>Tides</h1>\n<p>The sea <em>rises</em> &amp; falls\n<ul><li>Twice<li>Daily</ul>"
    )


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("Bare<div>in a div<p>inside</p>after</div>", ["Bare", "in a div", "inside", "after"]),
        ("<table><caption>Hours<tr><th>High<td>Noon<td>±</table>", ["Hours", "High", "Noon"]),
        ('<p>A <img src="b.png" alt="boat"> sails', ['A <img src="b.png"/> sails', "boat"]),
        ("<p>One<br>\n two<br><br>Three", ["One\ntwo", "Three"]),
        ('<a href="/x"><h2>Card</h2><p>Text</p></a>', ["Card", "Text"]),
        ('<li><a href="/x"><b>Home</b></a></li>', ["Home"]),
        ("<p><code>ls</code> lists</p><pre>ls -l</pre>", ["<code>ls</code> lists"]),
        ("<script>say('hi')</script><style>p{}</style><textarea>Raw</textarea>Yes", ["Yes"]),
        ('<p>Use <span translate="no">Tide Pro</span> now', ["Use <keep>Tide Pro</keep> now"]),
        ('<div translate="no">No<p title="No">No<p translate="yes">Yes</div>', ["Yes"]),
        (
            '<p>“<span class="c1">T</span><span class="sc">HE sea</span> rose',
            ['“<span class="sc">THE sea</span> rose'],
        ),
        ('<p><span class="dropcap">I</span> rowed', ["I rowed"]),
        ("<p><i>I</i> rowed", ["<i>I</i> rowed"]),
        (
            '<p>The fer<span class="pagenum">[Pg 12]</span>ry <a id="p"></a> left',
            ["The ferry left"],
        ),
        ('<p class="pagebreak">A new page', ["A new page"]),
        ("<p><ruby>漢<rp>(</rp><rt>かん<rp>)</ruby>字と\n仮名", ["漢字と仮名"]),
        ('<p>Deep<sup><a href="#n">a</a></sup> water', ["Deep<note>a</note> water"]),
        (
            "<p>un<i>sink</i>able, <b>Note: </b>H<sub>2</sub>O",
            ["<i>unsinkable</i>, <b>Note:</b> H<sub>2</sub>O"],
        ),
        (
            "<p>M<small>R</small>. B<small>ROWN</small> rowed",
            ["<small>MR</small>. <small>BROWN</small> rowed"],
        ),
        ("<p>It <i>was</i> <i>la</i><i>te</i> then", ["It <i>was late</i> then"]),
        (
            '<p>So <span class="c5">la</span><span class="c5">te</span>',
            ['So <span class="c5">late</span>'],
        ),
        ("<p><span>red</span><span>green</span>", ["<span>red</span><span>green</span>"]),
        ("<p>A <font size=2><b><span lang=en>big </span></b></font>sea", ["A <b>big</b> sea"]),
        ('<p><span><img src="t" alt="T"></span>HE sea', ["THE sea"]),
        ('<p>Go <i class="material-icons">arrow_back</i>', ["Go <keep>arrow_back</keep>"]),
        ("<pre>Row the boat\nOver the bar</pre>", ["Row the boat\nOver the bar"]),
        ("<pre>make all\nmake install</pre><pre>SELECT name FROM boats;</pre>Yes", ["Yes"]),
        ("<pre>void rowBoat (boatPtr boat, const char * name, int n);</pre>Yes", ["Yes"]),
        ("<p>If a &lt; b, type &lt;em&gt; at R&amp;D", ["If a < b, type &lt;em> at R&D"]),
        ("<p>Pick <select><option>One<option>Two</select>!", ["Pick <select/>!", "One", "Two"]),
        (
            '<svg><title>Chart</title><text>Depth</text></svg><input type=submit value="Go">',
            ["Chart", "Depth", "Go"],
        ),
        (
            "<pre>Row on, row on,\n  the night is long.</pre>",
            ["Row on, row on,\n  the night is long."],
        ),
    ],
)
def test_what_is_sent(body, wanted):
    assert texts(read(body)) == wanted
    written(read(body))
    written(read(body), bilingual=True)


@pytest.mark.parametrize(
    ("body", "translated", "wanted"),
    [
        (
            '<p>Ask <a href="/a">Ann</a> or <a href="/b" id="b">Bo</a>.</p>',
            '<a href="/b">乙</a>或<a href="/a">甲</a>',
            '<p><a href="/b" id="b">乙</a>或<a href="/a">甲</a></p>',
        ),
        (
            '<p><span class="dropcap">T</span>he sea</p>',
            "“大海”",
            '<p><span class="dropcap">“大</span>海”</p>',
        ),
        (
            '<p>It rose and <a id="p"></a>it fell again</p>',
            "潮涨了，潮又落了",
            '<p>潮涨了，<a id="p"></a>潮又落了</p>',
        ),
        (
            '<p>See <a href="/a">this</a> <img src="b"> now</p>',
            "看",
            '<p><a href="/a">看</a><img src="b"></p>',
        ),
        (
            "<p>Calm sea</p>",
            "<i>平静</i><script>x</script>",
            "<p><i>平静</i>&lt;script&gt;x&lt;/script&gt;</p>",
        ),
        (
            '<p>See <b><a href="/a"><span class="x">this</span></a></b> now</p>',
            '<a href="/a">这个</a>快看',
            '<p><b><a href="/a"><span class="x">这个</span></a></b>快看</p>',
        ),
        (
            '<p><img src="t" alt="T">he sea</p>',
            "大海",
            '<p><img src="t" alt="" style="display: none"/>大海</p>',
        ),
        (
            "<pre>\n  Row on,\n    row on,\n\n  Night is long.\n</pre>",
            "划，\n划，\n\n夜长。",
            "<pre>\n  划，\n    划，\n\n  夜长。\n</pre>",
        ),
        ("<p>Calm <b>sea</p>", "<b>海</b>很静", "<p><b>海</b>很静</p>"),
        (
            '<p lang="en">He said <i lang="fr">adieu</i>.</p>',
            "他说<i>adieu</i>。",
            '<p lang="zh-CN">他说<i lang="fr">adieu</i>。</p>',
        ),
    ],
)
def test_what_is_written(body, translated, wanted):
    assert body_of(body, translated) == wanted


def test_tags_that_are_written_alike_keep_their_own_looks():
    document = read(
        '<p><span style="color:red">Red</span>, <span style="color:blue">blue</span></p>'
    )
    red, blue = re.findall("<span[^>]*>", texts(document)[0])
    output = written(document, f"{blue}蓝</span>{red}红</span>")
    assert '<span style="color:blue">蓝</span><span style="color:red">红</span>' in output


def test_abbreviations_that_change_places_keep_their_titles():
    body = '<p><abbr title="High water">HW</abbr> after <abbr title="Low water mark">LW</abbr></p>'
    assert texts(read(body)) == [
        '<abbr no="1">HW</abbr> after <abbr no="2">LW</abbr>',
        *("High water", "Low water mark"),
    ]
    both = '<abbr no="2">NW</abbr> vor <abbr no="1">HW</abbr>'
    assert body_of(body, both, "Hochwasser", "Niedrigwasser") == (
        '<p><abbr title="Niedrigwasser">NW</abbr> vor <abbr title="Hochwasser">HW</abbr></p>'
    )


def test_a_blank_to_fill_in_is_kept():
    body = "<p>I, <u>&nbsp;&nbsp;</u>, agree: <u> </u></p>"
    assert texts(read(body)) == ["I, <blank/>, agree:"]
    assert body_of(body, "本人<blank/>同意：") == "<p>本人<u>&nbsp;&nbsp;</u>同意： <u> </u></p>"


@pytest.mark.parametrize(
    ("body", "translated"),
    [
        ('<p>Sea<br><a name="n"></a><br>and a long swell</p>', "海\n\n还有一阵阵很长很长的涌浪"),
        ("<p>A <i>sea<br><br>swell</i></p>", "<i>海</i>\n\n还有一阵阵很长很长的涌浪"),
        ("<p>A <i>sea</i> swell</p>", "海\n</i>\n还有一阵阵很长很长的涌浪"),
    ],
)
def test_breaks_that_come_together_leave_it_one_segment(body, translated):
    assert len(read(body_of(body, translated)).segments) == 1


def test_all_else_is_spelled_as_it_was():
    body = (
        "<H1 CLASS=a><p>WORDS</p></H1></p><![if x]><?php 1 ?><video><source src='a b'>"
        "<source src=c>"
        '</video><b @click="a<b" hidden>&#49;&nbsp;<p>2</b><iframe><p>3&amp;</iframe></html>'
        "<p>WORDS"
    )
    assert body_of(body, "甲", "甲") == body.replace("WORDS", "甲")


def test_the_head_is_translated_and_says_the_language_and_the_encoding():
    document = read_document(
        '<html lang=en><meta http-equiv=Content-Type content="text/html; charset=iso-8859-1">'
        '<title>Tides</title><meta name=description content="All about tides">'
        '<meta name=viewport content="width=device-width"><link title="Dark"><p>Text',
        ".htm",
    )
    assert texts(document) == ["Tides", "All about tides", "Text"]
    assert document.segments[0].kind is Kind.TITLE
    output = written(document, "مد", 'كل "شيء"', "نص", to="ar")
    assert '<html lang="ar" dir="rtl">' in output
    assert 'content="text/html; charset=utf-8"' in output
    assert 'content="كل &quot;شيء&quot;"' in output


def test_a_page_that_declares_nothing_is_given_both():
    output = written(read_document("<!doctype html>\n<p>Tides", ".html"), "潮")
    assert output == '<!doctype html>\n<html lang="zh-CN"><meta charset="utf-8"/><p>潮'


@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("koi8-r", "koi8-r", "Море"),
        ("iso-8859-1", "cp1252", "“Café”"),
        ("gb2312", "gbk", "朱镕基"),
        ("gb2312", "utf-8", "大海"),
        ("utf-8", "utf-16", "Café"),
    ],
)
def test_a_page_is_read_as_it_was_saved(tmp_path, declared, saved, text):
    (path := tmp_path / "a.html").write_bytes(
        f"<meta charset={declared}>\r\n<p>{text}".encode(saved)
    )
    assert texts(read_document(read_content(path), ".html")) == [text]


def test_xhtml_stays_well_formed_and_knows_its_named_characters():
    source = page(
        "Tides", '<p title="a&eacute;">Sea&nbsp;&mdash; wind<a id="x"></a></p>', version=2
    )
    document = read_document(source, ".xhtml")
    assert texts(document) == ["Tides", "aé", "Sea\xa0— wind"]
    output = written(document)
    assert etree.fromstring(output.encode()).values() == ["zh-CN"]
    assert "XHTML 1.1" in output
    assert '<a id="x"></a>' in output


def test_a_link_to_a_heading_takes_its_translation():
    body = '<a href="#t"><b>1</b> <i>Tides</i></a><h2 id="t">Tides</h2>'
    assert texts(read(body)) == ["Tides"]
    assert body_of(body, "潮汐") == body.replace("Tides", "潮汐")


def test_bilingual_repeats_no_picture_note_or_id():
    body = '<p id="a">Sea <img src="b"> air<sup><a href="#n">1</a></sup></p><ul><li>Salt</li></ul>'
    source, translation = read(body), '海<img src="b"/>风<note>1</note>'
    assert written(source, translation, "盐", bilingual=True).partition("</p>")[2] == (
        '\n<p class="diglot-translation" lang="zh-CN">海风</p>'
        '<ul><li>Salt<br/><span class="diglot-translation" lang="zh-CN">盐</span></li></ul>'
    )


def test_a_long_paragraph_is_cut_and_joined_again():
    document = read(f"<p>{'The tide came in again. ' * 300}</p>")
    assert len(document.segments) == 2
    assert written(document, "甲。", "乙。").endswith("<p>甲。乙。 </p>")


def test_code_and_signs_are_shown_to_the_reviser():
    document = read("<p>Run<pre>tide -v</pre><table><tr><td>Depth<td>±<td>✓</table>")
    assert [(each.after, each.text) for each in document.asides()] == [
        (1, "tide -v"),
        (2, "±\n✓"),
    ]


def test_addresses_are_not_sent():
    document = read("<p>Write to ann@example.com or see https://example.com/a.")
    assert mask(texts(document)[0], document.syntax).text == "Write to <x1/> or see <x2/>."


def test_nesting_has_a_limit_that_unclosed_fonts_do_not_reach():
    assert texts(read("<font>" * 1000 + "<p>Deep")) == ["Deep"]
    for tag in ("<div>", "<span>"):
        with pytest.raises(DiglotError, match="nested deeper than the limit of 256"):
            read(tag * 300 + "Deep")
