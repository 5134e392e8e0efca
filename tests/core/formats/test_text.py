import pytest

from diglot.core.domain.document import Translation
from diglot.core.formats import read_document
from diglot.core.text.markup import mask, unmask
from diglot.core.text.sentences import split_long
from support.format_contract import LAYOUT, FormatContract


class TestText(FormatContract):
    suffix = ".txt"
    sample = "The harbour\n\n  Boats come in at dawn.\n\n- see https://example.com/a\n\n* * *\n"

    def words(self, text):
        """A line break is all that parts two paragraphs here, so a block is what must hold."""
        blocks = (
            super(TestText, self).words(block) for block in text.split("\n\n") if block.strip()
        )
        return [" ".join(block) for block in blocks if block]


def texts(text):
    return [segment.text for segment in read_document(text, ".txt").segments]


def test_wrapped_lines_are_one_paragraph():
    lines = ["The boats came in at dawn, one after the other, and", "the gulls came with them."]
    assert texts("\n".join(lines)) == [" ".join(lines)]


def test_lines_that_stand_alone_stay_apart():
    lines = [
        "Shopping",
        "The boats came in at dawn, one after the other.",
        "The gulls came too.",
        "1. rope",
    ]
    assert texts("\n".join(lines)) == [*lines[:3], "rope"]


def test_an_address_does_not_run_into_the_words_after_it():
    document = read_document("See https://a.b/ now", ".txt")
    masked = mask(document.segments[0].text, document.syntax)
    text = unmask("见<x1/>上", masked, document.syntax)
    assert document.render({1: Translation(text)}, LAYOUT) == "见https://a.b/ 上"


def test_long_text_is_cut_at_lines_then_sentences_then_spaces_then_anywhere():
    assert split_long("One. Two.\nSix. Ten.", (), 3) == ["One. Two.", "\nSix. Ten."]
    assert split_long("One two. Six ten.", (), 3) == ["One two.", " Six ten."]
    assert split_long("one two six seven", (), 3) == ["one two", " six seven"]
    assert list(map(len, split_long("字" * 120, (), 50))) == [50, 50, 20]


@pytest.mark.parametrize(
    "lines",
    [
        [
            "\u3000" + "雨が降っていたので" * 4 + "――",
            "「まだ来ないの？」",
            "\u3000彼はうなずいた。",
        ],
        ["雨が降っていたので" * 4 + "……", "彼はうなずいた。"],
        ["雨が降っていたので" * 4, "「まだ来ないの」", "彼はうなずいた", "「そう」"],
    ],
)
def test_the_lines_of_a_japanese_novel_stay_lines(lines):
    document = read_document("\n".join(lines), ".txt")
    assert [segment.text for segment in document.segments] == [line.strip() for line in lines]
