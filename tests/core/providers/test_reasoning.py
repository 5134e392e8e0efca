import pytest

from diglot.core.providers.reasoning import ReasoningFilter


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("<think>1|no\n</think>\n\n1|yes\n", "1|yes\n"),
        (" <thinking>a</thinking><think>b</think>1|yes", "1|yes"),
        ("<think>1|never closed", ""),
        ("<translate>\n1|yes", "<translate>\n1|yes"),
        ("1|about <think> tags", "1|about <think> tags"),
    ],
)
def test_the_answer_is_the_same_however_it_is_cut(text, answer):
    for size in range(1, len(text) + 1):
        feed = ReasoningFilter().feed
        assert "".join(feed(text[at : at + size]) for at in range(0, len(text), size)) == answer
