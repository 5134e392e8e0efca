"""A server that cuts long prompts in silence is sent none."""

import pytest

from diglot.core.text.tokens import estimate_tokens
from support.jobs import is_translation, sentences


@pytest.fixture
def ollama(run, tmp_path):
    def translate(*paragraphs, options=()):
        (path := tmp_path / "long.txt").write_text("\n\n".join(paragraphs))
        return run(path, "--provider", "ollama", *options)

    return translate


@pytest.mark.parametrize("options", [(), ("--chunk-size", "all")])
def test_each_request_leaves_room_to_think_and_answer(ollama, server, options):
    assert ollama(*(" ".join(sentences(45, n)) for n in range(8)), options=options).code == 0
    for request in server.requests:
        prompt = estimate_tokens(request.system + request.user)
        answer = sum(map(estimate_tokens, request.records.values()))
        assert answer + 1000 <= request.body["max_tokens"] <= 4096 - prompt


def test_a_segment_that_cannot_fit_is_not_sent_until_the_context_is_larger(
    ollama, server, home, status, tmp_path
):
    home.mkdir()
    (home / "config.yaml").write_text("context_tokens: 1000\n")
    assert ollama(" ".join(sentences(20))).code != 0
    assert "context_tokens" in status(tmp_path / "long.txt")["findings"][0]["message"]
    assert not list(filter(is_translation, server.requests))

    (home / "config.yaml").write_text("context_tokens: 8000\n")
    assert ollama(" ".join(sentences(20))).code == 0
