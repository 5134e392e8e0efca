"""The target's form of a number, a price or a date that stands alone."""

import pytest

from diglot.core.domain.document import Kind, Segment
from support.sheets import findings


def notes(*texts, source="en", to="de", kind=Kind.CELL):
    pairs = [(Segment(id, text, kind, is_figure=True), text) for id, text in enumerate(texts, 1)]
    return findings("figure", *pairs, source=source, to=to, profile="document")


def offers(*texts, **options):
    fixes = [finding.fix.text for finding in notes(*texts, **options) if finding.fix]
    return [text.replace("\xa0", "_").replace("\u202f", "_") for text in fixes]


@pytest.mark.parametrize(
    ("source", "to", "text", "offered"),
    [
        ("en", "de", "£1,249.50", "1.249,50_£"),
        ("en", "de", "<b>-$0.500</b>", "<b>-0,500_$</b>"),
        ("en", "de", "(1,249)", "(1.249)"),
        ("en", "de", "1249.5", "1249,5"),
        ("en", "de", "0.0000001", "0,0000001"),
        ("en", "de", "12.5%–15%", "12,5_%–15_%"),
        ("en", "de", "£5 - £7.50", "5_£ - 7,50_£"),
        ("en", "fr", "1,234,567.80", "1_234_567,80"),
        ("en", "tr", "50%", "%50"),
        ("en", "hi", "1,234,567", "12,34,567"),
        ("de", "en", "1.249,50 €", "€1,249.50"),
        ("de", "en", "1.249", "1,249"),
        ("fr", "en", "1 249,5", "1,249.5"),
        ("und", "de", "1,249.50", "1.249,50"),
        ("en", "de", "25/03/2024", "25.03.2024"),
        ("en", "de", "3/25/2024", "25.03.2024"),
        ("en", "zh-CN", "2024-03-04", "2024年3月4日"),
        ("en-GB", "de", "03/04/2024", "03.04.2024"),
        ("en-US", "de", "03/04/2024", "04.03.2024"),
        ("de", "en", "03.04.2024", "Apr 3, 2024"),
    ],
)
def test_the_target_s_form_is_offered(source, to, text, offered):
    assert offers(text, source=source, to=to) == [offered]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        *(("en", text) for text in ("03/04/2024", "25/03/24", "31/02/2024", "2023-24", "10:30")),
        *(("en", text) for text in ("1.249", "1,2", "1.2.3", "007.5", "2024", "1.", "3/4")),
        *(("en", text) for text in ("555 123 456", "+44 20 7946 0958", "1.5<i>2</i>", "1.5²")),
        ("und", "1,249"),
        ("es", "1.249"),
        ("it", "3.5"),
        ("it", "192.168.100.200"),
    ],
)
def test_nothing_is_offered_for_a_form_with_another_reading(source, text):
    assert offers(text, source=source, to="fr") == []


def test_one_certain_date_shows_the_order_of_the_others():
    assert offers("31/03/2027", "04/05/2027") == ["31.03.2027", "04.05.2027"]
    assert offers("03/31/2027", "04/05/2027") == ["31.03.2027", "05.04.2027"]
    assert offers("03/31/2027", "04/05/2027", source="en-GB") == ["31.03.2027"]
    assert offers("31/03/2027", "03/31/2027", "04/05/2027") == ["31.03.2027", "31.03.2027"]


def test_a_date_with_two_readings_is_noted_with_both():
    (note,) = notes("04/05/2027")
    assert (note.message, note.fix) == ("This date may mean “05.04.2027” or “04.05.2027”.", None)


def test_clause_numbers_are_no_decimals():
    assert offers("1.1", "£4.50", "1.2", "2.1", "7.5") == ["4,50_£", "7,5"]
    assert offers("7.5", kind=Kind.HEADING) == []


def test_a_document_with_foreign_figures_is_not_trusted_with_doubtful_ones():
    assert offers("2.500,75", "1,249", to="fr") == ["2_500,75"]
