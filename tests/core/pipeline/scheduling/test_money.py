"""Budgets, estimates and the prompt cache."""

import threading

import pytest

from support.jobs import answer, asked, idle, in_turn, is_translation, running, until
from support.server import Reply

PRICED = "prices: {test-model: {input: 100, output: 500}}\n"
SONNET = "prices: {test-model: {input: 2, output: 10, cache_write: 2.5}}\n"


def configure(home, text):
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text(text)


def thinker(request, thinking=10**6):
    """Thinks for as long as it may, and counts its input dearer than diglot estimates."""
    used = min(thinking, request.body["max_tokens"])
    usage = {"cache_creation_input_tokens": len(request.system + request.user) // 3}
    return Reply(answer(request), usage=usage | {"output_tokens": used})


def test_a_budget_is_not_passed_even_by_running_again(talk, run, server, home, status):
    configure(home, PRICED)
    path = talk(200)

    for _ in range(2):
        outcome = run(path, "--chunk-size", 10, "--budget", 0.5)
        assert outcome.code == 3
        assert "budget" in outcome.err
        assert 0.25 < status(path)["usage"]["dollars"] <= 0.5

    assert run(path, "--budget", 100).code == 0
    assert sorted(id for ids in asked(server) for id in ids) == list(range(1, 201))


def test_a_budget_needs_a_price(talk, run, server):
    outcome = run(talk(), "--budget", 1)

    assert (outcome.code, server.requests) == (1, [])
    assert "price of test-model is not known" in outcome.err


def test_a_dry_run_quotes_and_sends_nothing(talk, run, server, home, output):
    path = talk(60)
    assert "price unknown" in run(path, "--dry-run").out

    configure(home, PRICED)
    outcome = run(path, "--dry-run")

    assert (outcome.code, server.requests, output.exists()) == (0, [], False)
    assert "60 segments" in outcome.out
    assert "$" in outcome.out


def test_cached_tokens_are_counted_and_priced(talk, run, server, home, status):
    configure(home, "prices: {test-model: {input: 10, output: 20, cache_read: 1, cache_write: 12}}")
    usage = {
        "input_tokens": 100,
        "output_tokens": 50,
        "cache_read_input_tokens": 1000,
        "cache_creation_input_tokens": 200,
    }
    server.script = lambda request: Reply(answer(request), usage=usage)
    run(path := talk())

    counted = status(path)["usage"]
    assert (counted["input_tokens"], counted["output_tokens"]) == (1300, 50)
    assert counted["dollars"] == pytest.approx((1000 + 1000 + 1000 + 2400) / 1e6)


@pytest.mark.parametrize("budget", [0.02, 0.1, 0.3])
def test_a_model_that_uses_all_its_room_stays_within_the_budget(
    talk, run, server, home, status, budget
):
    configure(home, SONNET)
    server.script = thinker
    path = talk(200)

    assert run(path, "--chunk-size", 10, "--budget", budget).code == 3
    assert budget * 0.8 < status(path)["usage"]["dollars"] <= budget
    assert asked(server), "the brief has left nothing to translate with"


def test_a_budget_too_small_for_the_worst_case_still_pays_for_a_thrifty_model(talk, run, home):
    configure(home, SONNET)

    assert run(talk(60), "--chunk-size", 20, "--budget", 0.03).code == 0


def test_the_last_of_a_budget_goes_on_part_of_a_chunk(talk, run, server, home, status):
    configure(home, SONNET)
    path = talk(400)

    assert run(path, "--chunk-size", "all", "--budget", 0.02).code == 3
    assert 0.014 < status(path)["usage"]["dollars"] <= 0.02
    assert 100 <= sum(map(len, asked(server))) < 400


def test_a_probe_has_no_room_to_think(talk, run, server, home, status):
    configure(home, SONNET)
    server.script = lambda request: Reply(status=500) if request.records else thinker(request)
    path = talk(2)
    run(path, "--budget", 0.01)

    assert any(request.user == "Ready?" for request in server.requests)
    assert status(path)["usage"]["dollars"] <= 0.01


def marks(server):
    return ["cache_control" in r.body["system"][0] for r in server.requests if is_translation(r)]


def test_a_prefix_that_is_never_read_again_is_not_written_to_the_cache(talk, run, server):
    run(talk(6))

    assert marks(server) == [False]


async def test_one_request_writes_the_cache_and_the_others_wait_to_read_it(
    talk, server, monkeypatch
):
    monkeypatch.setattr("diglot.core.pipeline.scheduling.cache._PATIENCE_SECONDS", 60)
    begun, usage = threading.Event(), {"cache_creation_input_tokens": 900, "output_tokens": 9}
    server.script = in_turn(lambda request: Reply([begun, answer(request)], usage=usage))
    async with running(talk(6), server, chunk_size=2, instructions="Be terse. " * 300) as session:
        await until(lambda: len(session.jobs[0].activity.stages) == 3 and asked(server))
        with pytest.raises(TimeoutError):
            await until(lambda: len(asked(server)) > 1, seconds=0.3)
        begun.set()
        await idle(session)

    assert marks(server) == [True] * 3


async def test_requests_that_cannot_wait_for_the_write_do_not_pay_for_one(
    talk, server, monkeypatch
):
    monkeypatch.setattr("diglot.core.pipeline.scheduling.cache._PATIENCE_SECONDS", 0.01)
    usage = {"cache_creation_input_tokens": 900, "output_tokens": 9}
    server.script = lambda r: Reply([threading.Event()], usage=usage) if is_translation(r) else "."
    async with running(talk(6), server, chunk_size=2, instructions="Be terse. " * 300):
        await until(lambda: len(asked(server)) == 3)

    assert sorted(marks(server)) == [False, False, True]


def test_the_estimate_counts_in_the_models_own_tokens(talk, diglot, server):
    def tokens(model):
        said = diglot("run", talk(50), "--dry-run", "--base-url", server.url, "--model", model).out
        return int(said.partition(" tokens in")[0].split()[-1].replace(",", ""))

    assert tokens("claude-sonnet-5-6") / tokens("claude-sonnet-4-6") == pytest.approx(1.6, 0.01)
