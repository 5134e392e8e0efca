import pytest

from diglot.core.domain.outline import outline_of
from diglot.core.formats import read_document


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Words.|More words.", [(None, 2)]),
        ("# One|Words.|## Deep|Words.|# Two|Words.", [("One", 4), ("Two", 2)]),
        ("# Title|## One|Words.|### Deep|## Two|Words.", [("One", 4), ("Two", 2)]),
        ("# Title|A preface.|## One|Words.|## Two", [("Title", 2), ("One", 2), ("Two", 1)]),
        ("A preface.|# One|Words.", [(None, 1), ("One", 2)]),
        ("## Abstract|Words.|# Body|Words.", [("Abstract", 2), ("Body", 2)]),
    ],
)
def test_the_outline_divides_a_text_at_its_chapters(text, expected):
    segments = read_document(text.replace("|", "\n\n"), ".md", None, "a").segments
    outline = outline_of(segments)
    assert [(s.heading and s.heading.text, len(s.ids)) for s in outline] == expected
    assert [id for section in outline for id in section.ids] == [s.id for s in segments]
