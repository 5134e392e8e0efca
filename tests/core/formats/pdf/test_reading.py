import io

import pikepdf
import pytest

from diglot.core.base.errors import DiglotError, PasswordError
from diglot.core.domain.document import Kind
from diglot.core.formats.pdf.document import PdfDocument
from support.pdfs import PROSE, drawn, saved, texts, typeset

HELLO = "BT /F 12 Tf 40 200 Td (Hello there) Tj ET"
PHOTO = "q 300 0 0 300 0 0 cm /Photo Do Q "


@pytest.mark.parametrize(
    "setting",
    [
        "",
        "#set par(justify: true)",
        "#set par(justify: true, spacing: 0.65em, first-line-indent: 1.5em)",
        "#set par(leading: 1.5em, spacing: 3em)",
    ],
    ids=["ragged", "justified", "indented", "double spaced"],
)
@pytest.mark.parametrize("tagged", [False, True])
def test_paragraphs_are_read_whole(setting, tagged):
    assert texts(typeset(f"{setting}\n{PROSE}\n\n{PROSE}", tagged=tagged)) == [PROSE, PROSE]


def test_a_paragraph_goes_on_across_columns_and_pages_and_past_a_header():
    long = " ".join([PROSE.lower().rstrip(".")] * 12) + "."
    page = "#set page(columns: 2, header: [Harbour notes], numbering: none)\n"
    document = PdfDocument(typeset(f"{page}{long}\n\n{PROSE}", width=360, height=200))
    assert [segment.text for segment in document.segments] == ["Harbour notes", long, PROSE]
    assert [segment.page for segment in document.segments[:2]] == [1, 1]
    assert document.segments[2].page > 1


def test_a_hyphen_at_a_line_end_goes_unless_the_file_spells_the_word_with_it():
    lines = [
        "The ferry crosses the sound and the har-",
        "bour, with a well-known and well-",
        "known crew.",
    ]
    shown = " ".join(f"({line}) '" for line in lines)
    assert texts(drawn(f"BT /F 10 Tf 12 TL 30 250 Td {shown} ET")) == [
        "The ferry crosses the sound and the harbour, with a well-known and well-known crew."
    ]


def test_ligatures_are_spelled_out():
    assert texts(typeset("The first office is flat.")) == ["The first office is flat."]


@pytest.mark.parametrize("tagged", [False, True])
def test_headings_items_cells_captions_and_footnotes_are_known(tagged):
    markup = f"""= Ferries
        {PROSE}#footnote[Not on Sundays.]
        == Fares
        - Bring a ticket
        #figure(table(columns: 2, [Adult fare], [Child fare], [4.50], [2.00]),
            caption: [The fares])"""
    segments = PdfDocument(typeset(markup, height=400, tagged=tagged)).segments
    found = {s.text.replace("\xa0", " "): (s.kind, s.level, s.note) for s in segments}
    assert found == {
        "Ferries": (Kind.HEADING, 1, ""),
        f"{PROSE}<note>1</note>": (Kind.PARAGRAPH, 0, ""),
        "Fares": (Kind.HEADING, 2, ""),
        "Bring a ticket": (Kind.ITEM, 0, ""),
        "Adult fare": (Kind.CELL, 0, ""),
        "Child fare": (Kind.CELL, 0, ""),
        "Table 1: The fares": (Kind.PARAGRAPH, 0, "A caption."),
        "<note>1</note>Not on Sundays.": (Kind.PARAGRAPH, 0, "A footnote."),
    }


def test_a_table_with_no_rules_and_tight_rows_is_read_by_cells():
    names = ["north-pier", "quay", "outer-harbour-wall", "dock"]
    cells = ", ".join(f"[{name}], [{number}]" for number, name in enumerate(names))
    assert (
        texts(typeset(f"#grid(columns: 2, column-gutter: 3em, row-gutter: 0.6em, {cells})"))
        == names
    )


def test_emphasis_links_code_and_maths_are_tags():
    markup = 'A *bold* and _slanted_ #link("https://example.org")[way] to `run()` if $x^2 < 3$.'
    assert texts(typeset(markup, width=400)) == [
        "A <b>bold</b> and <i>slanted</i> <a>way</a> to <code>run()</code> if "
        "<keep>x^2 &lt; 3</keep>."
    ]


def test_listings_and_display_formulas_are_no_segments():
    document = PdfDocument(
        typeset(f"{PROSE}\n```\nprint(ferry)\n```\n$ a^2 + b^2 = c^2 $\n{PROSE}")
    )
    assert [segment.text for segment in document.segments] == [PROSE, PROSE]
    assert "print(ferry)" in document.asides()[0].text
    (remark,) = document.remarks
    assert (remark.blocking, "treated as code" in remark.message) == (False, True)


def test_a_scans_uneven_words_are_no_formula():
    words = "/F 12 Tf 40 200 Td (The ferry ) Tj /F 10 Tf 1.5 Ts (leaves ) Tj /F 12 Tf 0 Ts (now) Tj"
    assert texts(drawn(f"{PHOTO} BT 3 Tr {words} ET")) == ["The ferry leaves now"]


def test_a_running_footer_is_one_segment_whatever_its_page_number():
    footer = "#set page(footer: context [Page #counter(page).display() of 2])\n"
    data = typeset(f"{footer}{PROSE}#pagebreak()The end.")
    assert texts(data) == [PROSE, "Page <page/> of 2", "The end."]


def test_a_contents_entry_is_parted_from_its_dots_and_page():
    assert texts(typeset("Winter timetable #box(width: 1fr, repeat[.]) 12")) == ["Winter timetable"]


@pytest.mark.parametrize(
    "data",
    [
        lambda: drawn("/X Do", form=HELLO),
        lambda: drawn(f"0 1 -1 0 300 0 cm {HELLO}", rotate=90),
        lambda: drawn(f"-1 0 0 -1 300 300 cm {HELLO}"),
        lambda: drawn(f"{PHOTO} 3 Tr {HELLO}"),
    ],
    ids=["form", "rotated page", "upside down", "text layer of a scan"],
)
def test_text_is_read_wherever_it_stands(data):
    assert texts(data()) == ["Hello there"]


@pytest.mark.parametrize(
    "hidden",
    ["3 Tr 40 100 Td", "1 g 40 100 Td", "400 100 Td"],
    ids=["invisible", "white", "off the page"],
)
def test_hidden_text_is_named_and_is_no_segment(hidden):
    document = PdfDocument(drawn(f"{HELLO} BT /F 12 Tf {hidden} (Our margin) Tj ET"))
    assert [segment.text for segment in document.segments] == ["Hello there"]
    assert [(r.blocking, "hidden text" in r.message) for r in document.remarks] == [(False, True)]


def test_scanned_pages_are_a_finding_that_blocks():
    (remark,) = PdfDocument(drawn(HELLO, PHOTO, PHOTO, HELLO, PHOTO)).remarks
    assert remark.blocking
    assert ": 2-3, 5." in remark.message
    assert "ocrmypdf" in remark.message


def test_a_scan_alone_is_refused():
    with pytest.raises(DiglotError, match="ocrmypdf"):
        PdfDocument(drawn(PHOTO))


def test_a_right_to_left_source_is_refused_by_name():
    with pytest.raises(DiglotError, match="right-to-left"):
        PdfDocument(typeset('#set text(lang: "he")\nהמעבורת יוצאת עם שחר מן הרציף הצפוני'))


@pytest.mark.parametrize("data", [b"%PDF-1.7\nnothing", b"Dear reader,"])
def test_a_damaged_file_is_refused(data):
    with pytest.raises(DiglotError, match="damaged"):
        PdfDocument(data)


def test_a_form_that_draws_itself_is_refused():
    with pytest.raises(DiglotError, match="damaged"):
        PdfDocument(drawn("/X Do", form="/X Do /X Do"))


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr("diglot.core.formats.pdf.opening.MAX_PAGES", 2)
    with pytest.raises(DiglotError, match="limit of 2 pages"):
        PdfDocument(drawn(HELLO, HELLO, HELLO))


def test_a_password_comes_from_the_environment(monkeypatch):
    locked = pikepdf.Encryption(user="tide", owner="tide")
    data = saved(pikepdf.open(io.BytesIO(drawn(HELLO))), encryption=locked)
    with pytest.raises(PasswordError, match="needs a password"):
        PdfDocument(data)
    monkeypatch.setenv("DIGLOT_PDF_PASSWORD", "wrong")
    with pytest.raises(PasswordError, match="does not open it"):
        PdfDocument(data)
    monkeypatch.setenv("DIGLOT_PDF_PASSWORD", "tide")
    assert texts(data) == ["Hello there"]
