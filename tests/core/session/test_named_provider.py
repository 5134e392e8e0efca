"""A text goes to no provider that the person did not choose for it."""

import pytest

from support.jobs import asked, sentences
from support.server import ScriptedServer


@pytest.fixture
def default(home):
    """The server that a run uses when none is named."""
    with ScriptedServer() as server:
        home.mkdir(exist_ok=True)
        (home / "config.yaml").write_text(f"base_url: {server.url}\nmodel: test-model\n")
        yield server


def sent(server):
    return sorted(id for ids in asked(server) for id in ids)


@pytest.mark.parametrize("preset", [(), ("--provider", "llama.cpp"), ("--provider", "deepseek")])
def test_a_job_stays_with_its_provider_until_another_is_named(
    talk, diglot, run, server, default, preset
):
    assert run(talk(7), *preset).code == 0
    server.requests.clear()

    for count in (8, 9):
        assert diglot("run", talk(count)).code == 0
    assert (sent(server), default.requests) == ([8, 9], [])

    assert diglot("run", talk(10), "--base-url", default.url).code == 0
    assert sent(default) == [10]


@pytest.mark.parametrize("change", ["language", "exported language", "version", "text"])
def test_a_files_next_job_starts_with_the_same_provider(talk, diglot, run, server, default, change):
    run(path := talk(7))
    server.requests.clear()

    if change == "version":
        diglot("run", talk(8, "next.srt"), "--previous", path)
    elif change == "text":
        diglot("run", talk(sentences(14)[7:]))
    else:
        if change == "exported language":
            diglot("export", path, "--to", "zh-TW", "--format", "xliff")
        diglot("run", path, "--to", "zh-TW")
    assert sent(server)
    assert default.requests == []


def test_another_file_goes_to_the_default(talk, diglot, run, default):
    run(talk(7))
    diglot("run", talk(sentences(9)[7:], "other.srt"))
    assert sent(default) == [1, 2]


def test_a_job_that_was_begun_by_hand_stops_until_a_provider_is_named(talk, diglot, default):
    diglot("run", talk(), "--provider", "none")
    stopped = diglot("run", talk())
    assert (stopped.code, default.requests) == (3, [])
    assert "--provider" in stopped.err


def test_an_export_is_no_choice_to_work_by_hand(talk, diglot, default):
    assert "Written" in diglot("export", talk(), "--format", "xliff").out
    assert diglot("run", talk()).code == 0
