import io

import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.text import MSO_AUTO_SIZE
from pptx.util import Inches

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Kind
from diglot.core.formats.powerpoint.presentation import Presentation
from support.office import deck, new_deck, parts, saved, slide_in, translated


def box(shapes, text, left=1, top=2, width=3, height=1):
    shape = shapes.add_textbox(*map(Inches, (left, top, width, height)))
    shape.text = text
    return shape


def texts(presentation):
    return [segment.text for segment in Presentation(saved(presentation)).segments]


def first_slide(output):
    return pptx.Presentation(io.BytesIO(output)).slides[0]


def test_a_slide_has_its_title_items_table_chart_and_notes_before_the_next():
    presentation = new_deck()
    slide = slide_in(presentation, "Fares", "Book early")
    table = slide.shapes.add_table(1, 1, 0, Inches(7), Inches(2), Inches(0.4)).table
    table.cell(0, 0).text = "Adult"
    (data := CategoryChartData()).categories = ["Summer"]
    data.add_series("Passengers", [3])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, Inches(2), Inches(2), data)
    slide.notes_slide.notes_text_frame.text = "Speak slowly"
    slide_in(presentation, "Questions")
    document = Presentation(saved(presentation))
    assert [(each.text, each.kind, each.page) for each in document.segments] == [
        ("Fares", Kind.HEADING, 1),
        ("Book early", Kind.ITEM, 1),
        ("Adult", Kind.CELL, 1),
        ("Passengers", Kind.PARAGRAPH, 1),
        ("Summer", Kind.PARAGRAPH, 1),
        ("Speak slowly", Kind.PARAGRAPH, 1),
        ("Questions", Kind.HEADING, 2),
    ]
    assert "edit the chart's data" in str(document.notices[0])


def test_columns_are_read_from_the_left_whatever_order_they_were_drawn_in():
    slide = slide_in(presentation := new_deck(), "Routes")
    box(slide.shapes, "All year round", 1, 6, width=8)
    box(slide.shapes, "South body", 6, 3.5)
    box(slide.shapes, "South", 6, 2)
    group = slide.shapes.add_group_shape()
    box(group.shapes, "North body", 1, 3.5)
    box(group.shapes, "North", 1, 2)
    assert texts(presentation) == [
        "Routes",
        "North",
        "North body",
        "South",
        "South body",
        "All year round",
    ]


def test_a_masters_own_text_is_translated_once_and_its_prompts_are_not():
    presentation = new_deck()
    shape = box(slide_in(presentation, "One").shapes, "Harbour Board")
    presentation.slide_master.shapes.element.append(shape.element)
    slide_in(presentation, "Two")
    assert texts(presentation) == ["One", "Harbour Board", "Two"]


def test_hidden_slides_and_shapes_are_named_and_are_no_segments():
    presentation = new_deck()
    shape = box(slide_in(presentation, "Fares").shapes, "Our margin")
    shape.element.nvSpPr.cNvPr.set("hidden", "1")
    slide_in(presentation, "Layoffs").element.set("show", "0")
    slide_in(presentation, "Questions")
    document = Presentation(saved(presentation))
    assert [(each.text, each.page) for each in document.segments] == [
        ("Fares", 1),
        ("Questions", 3),
    ]
    assert [str(each).split()[:2] for each in document.notices] == [
        ["Hidden", "text"],
        ["Hidden", "slides"],
    ]


def test_runs_links_and_breaks_go_where_the_translation_puts_them():
    paragraph = box(
        slide_in(presentation := new_deck(), "42").shapes, "See "
    ).text_frame.paragraphs[0]
    (link := paragraph.add_run()).text = "the timetable"
    link.hyperlink.address = "https://example.org"
    paragraph.add_line_break()
    (bold := paragraph.add_run()).text = "now"
    bold.font.bold = True
    document = Presentation(saved(presentation))
    words = {
        "See <a>the timetable</a>\n<b>now</b>": "<b>Jetzt</b>\n<a>den Fahrplan</a> <i>lesen</i>"
    }
    output, findings = translated(document, words)
    paragraph = first_slide(output).shapes[1].text_frame.paragraphs[0]
    assert (findings, paragraph.text) == ([], "Jetzt\vden Fahrplan lesen")
    assert [(run.font.bold, run.font.italic, run.hyperlink.address) for run in paragraph.runs] == [
        (True, None, None),
        (None, None, "https://example.org"),
        (None, None, None),
        (None, True, None),
    ]


def test_only_the_parts_with_words_change():
    source = deck("Fares", "Book early")
    output, _findings = translated(Presentation(source), {"Fares": "Preise"})
    assert [name for name, data in parts(source).items() if parts(output)[name] != data] == [
        "ppt/slides/slide1.xml"
    ]


def test_right_to_left_text_is_mirrored_and_its_latin_words_stand_apart():
    words = {"Fares": "الأسعار", "Book early": "احجز عبر Ferry Online"}
    title, body = first_slide(translated(Presentation(deck(*words)), words, to="ar")[0]).shapes
    settings = [dict(each.element.xpath(".//a:pPr")[0].attrib) for each in (title, body)]
    assert settings == [{"rtl": "1"}, {"rtl": "1", "algn": "r"}]
    assert body.element.xpath(".//a:rPr/@lang") == ["ar", "en-US"]


def test_a_bilingual_slide_has_each_translation_below_its_source():
    output, findings = translated(
        Presentation(deck("Fares", "Book early")), {"Book early": "Früh buchen"}, bilingual=True
    )
    assert (first_slide(output).shapes[1].text, findings) == ("Book early\nFrüh buchen", [])


def test_the_model_is_told_of_a_tight_shape_and_an_overflow_is_a_note():
    frame = box(
        slide_in(presentation := new_deck(), "Fares").shapes,
        "Mind the gap now",
        width=2.2,
        height=0.45,
    ).text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    document = Presentation(saved(presentation))
    assert ["Space is tight" in each.note for each in document.segments] == [False, True]
    assert translated(document, {"Mind the gap now": "Vorsicht, Spalt"})[1] == []
    (note,) = translated(document, {"Mind the gap now": "Bitte beachten Sie jetzt den Spalt"})[1]
    assert (note.segment, note.check, note.blocking) == (2, "fit", False)


@pytest.mark.parametrize(
    ("more", "advice"),
    [(b"", "save it as .pptx"), ("EncryptedPackage".encode("utf-16-le"), "password")],
)
def test_an_old_or_locked_file_says_what_to_do(more, advice):
    with pytest.raises(DiglotError, match=advice):
        Presentation(b"\xd0\xcf\x11\xe0" + more)
