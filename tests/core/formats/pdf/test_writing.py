import io

import docx
import pikepdf
import pytest
from markdown_it import MarkdownIt

from diglot.core.base.errors import DiglotError
from diglot.core.formats.base import Layout
from diglot.core.formats.pdf.document import PdfDocument
from diglot.core.text.languages import resolve_language
from support.pdfs import (
    PROSE,
    box_of,
    changed_area,
    drawn,
    picture,
    saved,
    text_on,
    translated,
    typeset,
)

HELLO = "BT /F 12 Tf 40 200 Td (Hello there) Tj ET"
WALL = " 20 190 260 1 re f 150 190 1 30 re f"


def opened(data):
    return pikepdf.open(io.BytesIO(data))


def test_the_words_are_replaced_where_they_stood_and_nothing_else_changes():
    source = drawn(f"0 0 1 rg 20 20 100 100 re f 1 0 0 rg {HELLO}")
    output, findings = translated(source, "Hallo du")
    assert (text_on(output), findings) == ("Hallo du", [])
    assert box_of(output, "H") == pytest.approx(box_of(source, "H"), abs=0.6)
    left, top, right, bottom = changed_area(source, output)
    assert (left >= 39, top >= 89, right <= 101, bottom <= 104) == (True,) * 4
    (segment,) = PdfDocument(output)._paragraphs
    assert segment.lines[0].style.colour == (255, 0, 0)


@pytest.mark.parametrize(
    "shown",
    [
        "[(Adult fare) -9000 (4.50)] TJ",
        "(Adult fare) Tj [-9000 (4.50)] TJ",
        "(Adult fare                             4.50) Tj",
        '14 TL 2 1 (Adult fare                   4.50) "',
    ],
)
def test_a_figure_that_shares_an_instruction_with_words_stays_in_its_place(shown):
    source = drawn(f"BT /F 12 Tf 30 200 Td {shown} ET")
    output, _findings = translated(source, "Erwachsene")
    assert sorted(text_on(output).split()) == ["4.50", "Erwachsene"]
    assert box_of(output, "4.50") == pytest.approx(box_of(source, "4.50"), abs=0.01)


def test_old_words_are_left_nowhere_in_the_file():
    marked = f"/Span <</ActualText (Hello there)>> BDC {HELLO} EMC"
    output, _findings = translated(drawn("/X Do", form=marked), "Hallo du")
    with opened(output) as pdf:
        streams = [each.read_bytes() for each in pdf.objects if isinstance(each, pikepdf.Stream)]
    assert text_on(output) == "Hallo du"
    assert not any(b"Hello" in stream for stream in streams)


def test_a_form_that_two_pages_share_is_changed_only_where_it_is_translated():
    output, _findings = translated(drawn("/X Do", "/X Do", form=HELLO), None, "Hallo du")
    assert (text_on(output, 1), text_on(output, 2)) == ("Hello there", "Hallo du")


def test_text_on_a_rotated_page_is_set_the_same_way_round():
    source = drawn(f"0 1 -1 0 300 0 cm {HELLO}", rotate=90)
    output, _findings = translated(source, "Hallo du")
    assert box_of(output, "H") == pytest.approx(box_of(source, "H"), abs=0.6)


def test_a_formula_is_drawn_again_at_its_place_in_the_new_sentence():
    source = typeset("It holds when $x^2 = a/b$ is true.")
    (segment,) = PdfDocument(source).segments
    formula = segment.text[segment.text.index("<keep>") : segment.text.index("</keep>") + 7]
    output, _findings = translated(source, f"{formula} gilt immer.")

    def formula_in(data):
        left, _bottom, right, _top = box_of(data, "=")
        return round(left), round(right)

    (old, _), (new, end) = formula_in(source), formula_in(output)
    assert new < old
    assert end < box_of(output, "gilt")[0]
    before = picture(source).crop((old - 12, 24, old + 14, 44)).histogram()
    after = picture(output).crop((new - 12, 24, new + 14, 44)).histogram()
    assert sum(after[:200]) == pytest.approx(sum(before[:200]), rel=0.25)
    assert "holds" not in text_on(output)


def test_a_link_moves_with_its_words():
    source = typeset('See #link("https://example.org")[the timetable] before you set out.')
    output, _findings = translated(source, "Lies vor der langen Abreise <a>den Fahrplan</a>.")
    with opened(output) as pdf:
        (link,) = pdf.pages[0].Annots
        address, (left, _bottom, right, _top) = str(link.A.URI), map(float, link.Rect)
    words = box_of(output, "den Fahrplan")
    assert address == "https://example.org"
    assert (left, right) == pytest.approx((words[0], words[2]), abs=1.5)


def test_a_link_with_a_damaged_rectangle_stops_nothing():
    with opened(typeset('See #link("https://example.org")[the timetable].')) as pdf:
        pdf.pages[0].Annots[0].Rect[0] = pikepdf.Name.Damaged
        source = saved(pdf)
    assert text_on(translated(source, "Lies <a>den Fahrplan</a>.")[0]) == "Lies den Fahrplan."


def test_an_underline_goes_with_its_words():
    output, _findings = translated(
        typeset("Mind the #underline[very slippery] steps."), "Vorsicht."
    )
    assert picture(output).crop((75, 0, 300, 300)).getextrema() == (255, 255)


def test_bookmarks_and_the_language_are_the_targets():
    tabbed = "#show heading: it => block[#counter(heading).display()#h(1em)#it.body]"
    source = typeset(f'#set heading(numbering: "1.")\n{tabbed}\n= Ferries\n{PROSE}')
    output, _findings = translated(source, "Fähren")
    with opened(output) as pdf, pdf.open_outline() as outline:
        assert [item.title for item in outline.root] == ["1. Fähren"]
        assert pdf.Root.Lang == "de"


def test_long_text_takes_the_free_space_below_at_full_size():
    source = typeset(PROSE)
    output, findings = translated(source, f"{PROSE} {PROSE} Ende")
    sizes = {line.style.size for each in PdfDocument(output)._paragraphs for line in each.lines}
    assert (sizes, findings) == ({10}, [])


def test_text_with_no_room_shrinks_and_stays_inside():
    output, findings = translated(drawn(HELLO + WALL), "Guten Tag alle zusammen")
    _left, bottom, right, _top = box_of(output, "Guten Tag alle zusammen")
    assert (right < 150, bottom > 191, findings) == (True, True, [])


def test_text_that_shrinks_past_the_floor_is_whole_and_a_finding():
    output, findings = translated(drawn(HELLO + WALL), PROSE)
    assert text_on(output) == PROSE
    assert box_of(output, "day.")[1] > 191
    assert [(finding.segment, finding.check) for finding in findings] == [(1, "fit")]


def test_a_paragraph_in_two_columns_is_shared_between_them():
    long = " ".join([PROSE.lower().rstrip(".")] * 4) + "."
    source = typeset(f"#set page(columns: 2)\n{long}", width=360, height=200)
    output, findings = translated(source, f"Anfang {long} Ende")
    assert findings == []
    assert box_of(output, "Anfang")[2] < 180 < box_of(output, "Ende")[0]


def test_arabic_runs_from_the_right():
    output, findings = translated(typeset(PROSE), "تغادر العبارة عند الفجر 42", to="ar")
    assert findings == []
    assert box_of(output, "42")[0] > 130


def test_a_scans_words_are_covered():
    source = drawn(f"q 300 0 0 300 0 0 cm /Photo Do Q 3 Tr {HELLO}")
    output, _findings = translated(source, "Hi")
    low, high = picture(output).crop((60, 92, 98, 102)).getextrema()
    assert (text_on(output), low) == ("Hi", high)


def test_a_translation_is_never_markup():
    hostile = '#panic("x") $a$ *b* <c> @d // e'
    assert text_on(translated(typeset(PROSE), hostile)[0]) == hostile


def test_a_character_that_no_font_has_blocks():
    _output, (finding,) = translated(drawn(HELLO), "你好 \U00031350", to="zh-CN")
    assert finding.blocking
    assert finding.message.startswith("No installed font has \U00031350.")


def test_a_script_with_no_font_is_refused(monkeypatch):
    import typst

    bare = typst.Fonts(include_system_fonts=False)
    for module in ("fonts", "typesetter"):
        monkeypatch.setattr(f"diglot.core.formats.pdf.writing.{module}.system_fonts", lambda: bare)
    document = PdfDocument(drawn(HELLO))
    document.check_layout(Layout(resolve_language("de")))
    with pytest.raises(DiglotError, match="fonts-noto-cjk"):
        document.check_layout(Layout(resolve_language("zh-CN")))


def test_a_font_can_be_named():
    output, _findings = translated(drawn(HELLO), "Hallo", font="DejaVu Sans Mono")
    with opened(output) as pdf:
        fonts = [
            str(each.get("/BaseFont"))
            for each in pdf.objects
            if isinstance(each, pikepdf.Dictionary)
        ]
    assert any("DejaVuSansMono" in font for font in fonts)
    with pytest.raises(DiglotError, match="No font is named 'Nonesuch'"):
        translated(drawn(HELLO), "Hallo", font="Nonesuch")


def test_a_bilingual_page_has_the_source_on_the_left():
    source = drawn(HELLO)
    both = picture(translated(source, "Hallo du", bilingual=True)[0])
    assert both.size == (600, 300)
    assert both.crop((0, 0, 300, 300)).tobytes() == picture(source).tobytes()
    assert (
        both.crop((300, 0, 600, 300)).tobytes()
        == picture(translated(source, "Hallo du")[0]).tobytes()
    )


def test_the_output_keeps_the_password(monkeypatch):
    monkeypatch.setenv("DIGLOT_PDF_PASSWORD", "tide")
    source = saved(opened(drawn(HELLO)), encryption=pikepdf.Encryption(user="tide", owner="sea"))
    output, _findings = translated(source, "Hallo du")
    with pytest.raises(pikepdf.PasswordError):
        opened(output)
    assert PdfDocument(output).segments[0].text == "Hallo du"


def test_the_same_translation_gives_the_same_bytes():
    source = typeset(PROSE)
    assert translated(source, "Hallo")[0] == translated(source, "Hallo")[0]


REPORT = f"""= Ferries
{PROSE}
#circle(radius: 30pt, fill: blue)
- Bring a *ticket*
#table(columns: 2, [Adult], [4.50], [Child], [2.00])"""
GERMAN = ("Fähren", "Die *Fähre* legt ab.", "Bring ein <b>Ticket</b>", "Erwachsene", "Kind")


def test_reflowed_as_markdown():
    output, _findings = translated(typeset(REPORT, height=400), *GERMAN, format="md")
    page = MarkdownIt().enable("table").render(output).replace("\n", "")
    assert page.startswith('<h1>Fähren</h1><p>Die *Fähre* legt ab.</p><p><img src="data:image/png')
    assert "<li>Bring ein <strong>Ticket</strong></li>" in page
    assert "<td>Kind</td><td>2.00</td>" in page


def test_reflowed_as_word():
    output, _findings = translated(typeset(REPORT, height=400), *GERMAN, format="docx")
    file = docx.Document(io.BytesIO(output))
    assert [(each.style.name, each.text) for each in file.paragraphs if each.text] == [
        ("Heading 1", "Fähren"),
        ("Normal", "Die *Fähre* legt ab."),
        ("List Bullet", "Bring ein Ticket"),
    ]
    assert len(file.inline_shapes) == 1
    assert [cell.text for cell in file.tables[0].rows[1].cells] == ["Kind", "2.00"]
