import pytest
from rich.text import Text

from diglot.tui.widgets.differences import from_first_change


def marked(text, word):
    (result := Text(text)).highlight_words([word], "bold")
    return result


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Where on earth is the harbour's chart? Ask X.", "…chart? Ask X."),
        ("Where on earth is the old man's lighthouse, X?", "…lighthouse, X?"),
        ("Where on earth is that old lighthouse of our X?", "…lighthouse of our X?"),
        ("海" * 40 + "X", "…" + "海" * 12 + "X"),
        ("a" * 40 + "X", "…" + "a" * 12 + "X"),
    ],
)
def test_what_leads_up_to_a_change_starts_with_a_whole_word(text, shown):
    assert from_first_change(marked(text, "X")).plain.replace("… ", "…") == shown
