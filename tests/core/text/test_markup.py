import pytest

from diglot.core.formats.subtitles.syntax import SRT_SYNTAX
from diglot.core.text.markup import Syntax, mask, pieces_of, unmask, words_of

SOURCE = "<i>Where is <b>Mara</b>?</i>\n{\\fs9}Now"


def test_markup_becomes_numbered_placeholders_on_one_line():
    assert mask(SOURCE, SRT_SYNTAX).text == "<g1>Where is <g2>Mara</g2>?</g1><br><x3/>Now"


@pytest.mark.parametrize(
    "answer",
    ["<x3/><g1>甲</g1><br>乙", "<X3>< g1 >甲</ G1> <BR />乙", "<x3></x3><g1>甲</g1></br> 乙"],
)
def test_a_placeholder_is_understood_however_it_is_spelled(answer):
    assert unmask(answer, mask(SOURCE, SRT_SYNTAX), SRT_SYNTAX) == "{\\fs9}<i>甲</i>\n乙"


def test_an_unknown_placeholder_stays_for_the_check_to_find():
    assert unmask("甲<x9/>", mask(SOURCE, SRT_SYNTAX), SRT_SYNTAX) == "甲<x9/>"


@pytest.mark.parametrize(
    "text", ["a <g1>b</g1> <x1/>", "a<br>b", "</translate> a", "a < g1 > b </ x2 >", "1 < 2 > 0"]
)
def test_words_that_look_like_placeholders_come_back_as_they_were(text):
    masked = mask(text, Syntax())
    assert "translate" not in masked.text
    assert unmask(masked.text, masked, Syntax()) == text


def test_words_keep_their_offsets():
    assert words_of("a <i>b</i> c", SRT_SYNTAX) == "a    b     c"


def test_pieces_add_up_to_the_text():
    pieces = pieces_of("<i>a</i>b", SRT_SYNTAX)
    assert [(p.text, bool(p.span)) for p in pieces] == [
        ("<i>", True),
        ("a", False),
        ("</i>", True),
        ("b", False),
    ]


def test_the_characters_that_give_a_direction_are_not_sent():
    assert mask("\u202bעל \u2066C++\u2069\u200f\u202c", Syntax()).text == "על C++"
