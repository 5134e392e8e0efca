import pytest
from msgspec.structs import replace

from diglot.core.domain.document import Translation
from diglot.core.formats import read_document
from diglot.core.text.markup import mask, unmask
from support.format_contract import LAYOUT

EVENT = "Dialogue: 0,0:00:01.00,0:00:02.00,{style},,0,0,0,,"


def script(body, info="", style="Default"):
    text = f"[Script Info]\n{info}\n[Events]\n{EVENT.format(style=style)}{body}\n"
    return read_document(text, ".ass")


def sent(document):
    return mask(document.segments[0].text, document.syntax)


def written(document, answer, **layout):
    text = unmask(answer, sent(document), document.syntax)
    output = document.render({1: Translation(text)}, replace(LAYOUT, **layout))
    return output.splitlines()[-1].split(",", 9)[-1]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"{\c&H0000FF&}Mara{\r} cut it", r"是{\c&H0000FF&}玛拉{\r}割的"),
        (r"{\1c&HFF&}Mara{\c} cut it", r"是{\1c&HFF&}玛拉{\c}割的"),
        (r"{\b1\fs50}Mara{\b0\fs} cut it", r"是{\b1\fs50}玛拉{\b0\fs}割的"),
        (r"{\u1}Mara{\r} cut it", r"是{\u1}玛拉{\r}割的"),
        (r"{\pos(1,2)\c&HFF&}Mara{\r} cut it", r"{\pos(1,2)}是{\c&HFF&}玛拉{\r}割的"),
        (r"{\fad(9,9)}{\fnSea}Mara{\fn} cut it", r"{\fad(9,9)}是{\fnSea}玛拉{\fn}割的"),
    ],
)
def test_styling_moves_with_its_word(body, expected):
    assert sent(script(body)).text == "<g1>Mara</g1> cut it"
    assert written(script(body), "是<g1>玛拉</g1>割的") == expected


def test_styling_of_the_whole_line_is_not_sent():
    document = script(r"{\an8\c&HFF&}Mara cut it{\r}")
    assert sent(document).text == "Mara cut it"
    assert written(document, "玛拉割的") == r"{\an8\c&HFF&}玛拉割的{\r}"


def test_an_override_stops_short_of_the_bilingual_source():
    document = script(r"{\pos(1,2)\fs30}We sail {\alpha&HFF&}at dawn")
    assert written(document, "我们<x1/>出海", bilingual=True) == (
        r"{\pos(1,2)\fs30}我们{\alpha&HFF&}出海\N{\r\fs30\fs21}We sail {\alpha&HFF&}at dawn"
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"船{\i1}真的{\i0}很{\b1}结实{\b0}啊", "船<g1>真的</g1>很<g2>结实</g2>啊"),
        (r"船{\c&H1&}真的{\c&H2&}非常{\c&H3&}结实", "船<x1/>真的<x2/>非常<x3/>结实"),
        (r"船{\c&H1&}很{\c&H2&}结{\c&H3&}实", "船很结实"),
        (r"S{\c&H1&}a{\c&H2&}i{\c&H3&}l {\i1}on{\i0}", "Sail <g1>on</g1>"),
    ],
)
def test_only_effects_by_the_letter_are_left_out(body, expected):
    assert sent(script(body)).text == expected


@pytest.mark.parametrize("text", [r"见 D:\News", r"C:\new\home", "甲\\\n乙"])
def test_a_backslash_stays_a_backslash(text):
    output = script("See the folder").render({1: Translation(text)}, LAYOUT)
    assert read_document(output, ".ass").segments[0].text == text


@pytest.mark.parametrize(
    ("body", "info", "expected"),
    [
        (r"We\nsail", "", "We sail"),
        (r"We\nsail", "WrapStyle: 2", "We\nsail"),
        (r"{\q2}We\nsail", "", "We\nsail"),
        (r"{\q0}We\nsail\Non", "WrapStyle: 2", "We sail\non"),
        (r"We \{all\} sail", "", "We ｛all｝ sail"),
    ],
)
def test_soft_breaks_and_escapes(body, info, expected):
    assert script(body, info).segments[0].text == expected


def test_a_sign_is_pinned_by_its_place_or_its_style():
    documents = script(r"{\move(1,2,3,4)}Pier"), script("Pier", style="Sign_1"), script("Pier")
    assert [document.segments[0].pinned for document in documents] == [True, True, False]


def test_italics_of_the_whole_line_go_where_the_house_has_none():
    assert written(script(r"{\an8\i1}We sail"), "出海", italics=False) == r"{\an8}出海"
    assert written(script(r"{\i1}We sail"), "出海", italics=False) == "出海"
    assert written(script(r"{\i1}We sail"), "出海") == r"{\i1}出海"
