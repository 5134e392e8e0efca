import pytest

from diglot.core.base import limits
from diglot.core.base.errors import DiglotError
from diglot.core.formats import oversize, read_document
from diglot.core.formats.markdown import blocks


@pytest.fixture
def unparsed(monkeypatch):
    """With a limit of 20 segments, and no Markdown parser to fall back on."""
    for module in (limits, oversize):
        monkeypatch.setattr(module, "MAX_SEGMENTS", 20)
    monkeypatch.delattr(blocks, "parse_blocks")


@pytest.mark.parametrize(
    ("part", "suffix", "reader"),
    [
        *(
            (part, ".md", "original")
            for part in ("a\n\n", "- a\n", "# a\n", "> a\n>\n", "|a", "<p>a")
        ),
        ("a\n\n", ".md", "article"),
        ("Go. ", ".md", "transcript"),
        ("**Ann:** go\n", ".md", "transcript"),
        ("a\n", ".txt", "original"),
    ],
)
def test_too_many_segments_are_refused_before_parsing(unparsed, part, suffix, reader):
    with pytest.raises(DiglotError, match="limit of 20 segments"):
        read_document(part * 30, suffix, reader)


def test_what_stands_in_code_is_not_counted(unparsed):
    oversize.refuse_many_blocks("````\n```\n" + "- a|b\n\n" * 30 + "````\n" + "a\n\n" * 15)


@pytest.mark.parametrize(
    ("text", "reader", "cause"),
    [
        ("a\n" * 1_000_001, "original", "1,000,000 lines"),
        ("Text.\n\n" + "[a" * 10_001, "original", "line 3: .*10,000 markup symbols"),
        ("0:01 <a\n" * 10_001, "transcript", "10,000 markup symbols"),
        (
            f"---\na: {'b' * 250_000}\n---\nText.",
            "original",
            "front matter is longer than the limit",
        ),
    ],
    ids=["lines", "signs", "signs in speech", "front matter"],
)
def test_the_limit_is_named(text, reader, cause):
    with pytest.raises(DiglotError, match=cause):
        read_document(text, ".md", reader)


def test_a_long_run_of_one_sign_is_no_markup():
    document = read_document("[" * 100_000 + " see *this*", ".md")
    assert [span.key for span in document.syntax.spans(document.segments[-1].text)] == ["em", "em"]
