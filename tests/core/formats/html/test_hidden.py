import pytest

from diglot.core.formats import read_document
from support.books import epub, texts, unzipped, written, zipped

SECRET = "Our margin"


def read(body, css=""):
    return read_document(f"<html><head><style>{css}</style></head><body>{body}</body>", ".html")


def notices(document):
    return " ".join(map(str, document.notices))


@pytest.mark.parametrize(
    ("hidden", "css"),
    [
        ("<p hidden>{}</p>", ""),
        ('<div hidden="hidden" title="{0}"><p>{0}<img src="a" alt="{0}"></p></div>', ""),
        ('<span style="color: red; DISPLAY : None !important">{}</span>', ""),
        ('<b><span style="visibility:hidden">{}</span></b>', ""),
        ('<span style="mso-hide:all">{}</span>', ""),
        ('<a href="x"><i hidden>{}</i></a>', ""),
        (
            '<p class="a b">{}</p>',
            "p { display: block } .a { display: block } .b { display: none }",
        ),
        ('<div id="n"><p>{}</p></div>', "@media screen { div#n > p { display: none } }"),
        ("<select><option hidden>{}</option></select>", ""),
    ],
)
def test_hidden_text_is_not_sent_and_stays_as_it_is(hidden, css):
    hidden = hidden.format(SECRET)
    document = read(f"<div>Tides {hidden}</div>", css)
    assert texts(document) == ["Tides"]
    assert "Hidden text" in notices(document)
    assert [remark.segment for remark in document.remarks] == [1]
    assert hidden in written(document)
    assert hidden in written(document, "مد", to="ar")
    assert written(document, bilingual=True).count(SECRET) == hidden.count(SECRET)


def test_hidden_text_is_not_shown_through_code_or_an_aside():
    hidden = f"<span hidden>{SECRET}</span>"
    document = read(f"<p>Run <code>tide{hidden}</code> now</p><pre>tide -v{hidden}</pre>")
    assert texts(document) == ["Run <code>tide</code> now"]
    assert [aside.text for aside in document.asides()] == ["tide -v"]


@pytest.mark.parametrize(
    ("body", "css"),
    [
        ('<p hidden="until-found">Tides</p>', ""),
        ('<p aria-hidden="true">Tides</p>', ""),
        ('<p style="display:none; display:block">Tides</p>', ""),
        ('<p role="tabpanel" hidden>Tides</p>', ""),
        ('<button aria-controls="p"></button><p id="p" hidden>Tides</p>', ""),
        ('<p class="a">Tides</p>', "@media print { .a { display: none } }"),
        (
            '<p class="a">Tides</p>',
            ".a { display: none } @media (width > 9em) { .a { display: block } }",
        ),
        ('<p class="tab">Tides</p>', ".tab { display: none } .tab.open { display: block }"),
        ("<li><ul><li>Tides</ul>", "li ul { display: none } li:hover > ul { display: block }"),
        ("<p>Tides</p>", "body, p::after { display: none } p:oops( { display: none }"),
        ("<select><option hidden selected>Tides</select>", ""),
    ],
)
def test_text_that_a_reader_can_bring_up_is_translated(body, css):
    document = read(body, css)
    assert (texts(document), notices(document)) == (["Tides"], "")


def test_a_hidden_break_still_parts_lines_of_verse():
    assert texts(read("<p>Row on<br>row on", "br { display: none }")) == ["Row on\nrow on"]


def test_a_books_sheets_hide_text_but_not_its_notes_or_landmarks():
    body = (
        f'<h1>Dawn</h1><p class="draft">{SECRET}</p>'
        '<aside epub:type="footnote" class="draft"><p>A note</p></aside>'
        '<nav epub:type="landmarks" hidden=""><ol><li><a href="#x">Start</a></li></ol></nav>'
    )
    files = {"style.css": '@import url("more.css");', "more.css": "body .draft { display: none }"}
    document = read_document(epub({"Dawn": body}, files=files), ".epub")
    assert texts(document) == ["The Ferry", "Dawn", "A note", "Start"]
    assert SECRET.encode() in unzipped(written(document))["text/c9000.xhtml"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_chapter_may_name_its_sheet_as_xml_does(encoding):
    sheet = ".x { display: none }".encode(encoding)
    book = epub({"Dawn": f'<p class="x">{SECRET}</p>'}, files={"own.css": sheet})
    parts = unzipped(book)
    named = b'<?xml-stylesheet href="own.css" type="text/css"?><html'
    parts["text/c9000.xhtml"] = parts["text/c9000.xhtml"].replace(b"<html", named, 1)
    assert texts(read_document(zipped(parts), ".epub")) == ["The Ferry", "Dawn"]


@pytest.mark.parametrize(
    "page",
    [
        '<html translate="no"><title>Times</title><p>Tides {}',
        '<title>Times</title><body class="a notranslate"><p>Tides {}</p><script>go()</script>',
        '<title>Times</title><body><div id="app" translate="no"><p>Tides {}</div>',
    ],
)
def test_a_mark_on_the_whole_page_is_for_browsers(page):
    document = read_document(page.format('<b translate="no">Pro</b>'), ".html")
    assert texts(document) == ["Times", "Tides <keep>Pro</keep>"]
    written(document)


@pytest.mark.parametrize(
    "kept", ['<p class="notranslate">Terms</p>', '<p><span translate="no">Terms</span></p>']
)
def test_a_passage_that_is_opted_out_is_reported(kept):
    document = read(f"<p>Tides</p>{kept}")
    assert texts(document) == ["Tides"]
    assert "notranslate" in notices(document)


def test_words_that_a_style_sheet_adds_are_reported():
    assert "content" in notices(read("<h1>Tides</h1>", 'h1::before { content: "Chapter " }'))
    assert not notices(read("<h1>Tides</h1>", 'h1::before { content: "— " }'))


def test_a_run_says_so_and_the_clients_table_lacks_it(tmp_path, run, diglot, server):
    (path := tmp_path / "offer.html").write_text(f"<p>We sail at dawn.<p hidden>{SECRET}")
    outcome = run(path)
    assert outcome.code == 0
    assert "Hidden text stays as it is" in outcome.err
    sent = str([request.body for request in server.requests])
    assert "We sail" in sent
    assert SECRET not in sent

    assert diglot("export", path, "--format", "table").code == 0
    table = unzipped((tmp_path / "offer.zh-CN.table.docx").read_bytes())["word/document.xml"]
    assert b"We sail" in table
    assert SECRET.encode() not in table


def test_a_page_with_only_hidden_text_is_refused_with_the_reason(tmp_path, run):
    (path := tmp_path / "offer.html").write_text(f"<p hidden>{SECRET}")
    outcome = run(path)
    assert outcome.code == 1
    assert "no words to translate. Hidden text" in outcome.err
