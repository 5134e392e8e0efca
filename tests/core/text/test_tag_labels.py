import pytest
from hypothesis import given
from hypothesis import strategies as st

from diglot.core.formats.markdown.syntax import MarkdownSyntax
from diglot.core.formats.subtitles.syntax import ASS_SYNTAX, SRT_SYNTAX
from diglot.core.formats.trees.tags import TagSyntax
from diglot.core.text.tag_labels import TagLabels


@pytest.mark.parametrize(
    ("syntax", "text", "short"),
    [
        (TagSyntax(), '<span style="Strong">A</span><picture/>', "‹1›A‹/1›‹2/›"),
        (TagSyntax(), "<b>A</b> <code>a &lt; b</code> <b>C</b>", "‹b›A‹/b› ‹1:a < b› ‹b›C‹/b›"),
        (TagSyntax(), "Press ‹1› or <em>go</em>", "Press ‹1› or ‹2›go‹/2›"),
        (SRT_SYNTAX, '{\\an8}<font color="red">Run', "‹1/›‹2/›Run"),
        (ASS_SYNTAX, r"{\i1}Run{\i0}", "‹1›Run‹/1›"),
        (MarkdownSyntax(), "**A** <kbd>B</kbd> <https://a.org>", "**A** ‹1:B› <https://a.org>"),
    ],
)
def test_a_tag_has_a_short_label(syntax, text, short):
    assert TagLabels(syntax, text).shorten(text) == short


PIECES = ["<b>", "</b>", '<a href="x">', '<a href="y">', "</a>", "<br/>", "<code>c</code>", "word "]
TEXTS = st.lists(st.sampled_from([*PIECES, "‹1›", "‹/b›", "‹2/›", "‹", "1", "›"])).map("".join)


@given(source=TEXTS, translation=TEXTS)
def test_any_text_comes_back_from_its_labels(source, translation):
    labels = TagLabels(TagSyntax(), source, translation)
    for text in (source, translation):
        assert labels.expand(labels.shorten(text)) == text
