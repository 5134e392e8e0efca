"""What a run says at its end."""

from support.jobs import sentences

LINES = sentences(6)
WORDS = sum(len(line.split()) for line in LINES)


def summary(outcome):
    return outcome.out[outcome.out.index("6/6 translated") :]


def test_it_gives_the_words_and_what_changed_and_status_gives_the_tokens(talk, run, diglot):
    first = summary(run(path := talk(LINES)))
    assert f"Word count: {WORDS}. Segments translated in this run: 6." in first
    assert "tokens" not in first
    assert "tokens in" in diglot("status", path).out

    assert f"Word count: {WORDS}.\n" in summary(run(path))

    talk([*LINES[:5], "Nobody came back for the lamp."])
    assert "Segments translated in this run: 1." in summary(run(path))
