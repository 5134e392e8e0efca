"""`run --batch`."""

import asyncio
import re
from contextlib import suppress

import pytest

from diglot.core.commands.editing import edit
from diglot.core.config.choices import Choices
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from diglot.tui.activity import activity
from support.batches import BatchServer
from support.jobs import (
    answer,
    asked,
    chinese,
    cues,
    flags,
    idle,
    in_turn,
    running,
    sentences,
    until,
)
from support.server import Reply, ScriptedServer

BATCH = "--batch", "--no-brief", "--chunk-size", 2
CHUNKS = [[1, 2], [3, 4], [5, 6]]


@pytest.fixture
def server(monkeypatch, home):
    monkeypatch.setattr("diglot.core.pipeline.scheduling.batching.FIRST_POLL", 0.01)
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text("prices: {test-model: {input: 2, output: 10}}\n")
    with BatchServer() as scripted:
        yield scripted


@pytest.fixture
def leave_waiting(server):
    """Sends a batch, and stops while it is out."""

    async def send(path):
        server.ends_batches = False
        options = Options(Choices(flags(server, chunk_size=2, brief=False)))
        async with Session([path], options) as session:
            session.scheduler.batcher.choose(True, session.jobs)
            session.scheduler.translate(session.jobs)
            waiting = asyncio.create_task(session.run(until_idle=True))
            await until(lambda: activity(session) == "waiting for a batch of 3 requests")
            waiting.cancel()
            with suppress(asyncio.CancelledError):
                await waiting
        server.ends_batches = True

    return lambda path: asyncio.run(send(path))


def test_a_run_goes_as_one_batch_at_half_price(talk, run, server, status, output):
    path = talk(6)

    assert run(path, *BATCH).code == 0
    assert cues(output) == [chinese(line) for line in sentences(6)]
    assert (server.batched(), [r.user for r in server.requests]) == ([CHUNKS], ["Ready?"])
    assert status(path)["usage"]["dollars"] == pytest.approx(3 * 0.003 / 2, abs=0.0001)
    assert all("stream" not in request.body for request in server.batches["batch_1"].values())


def test_chunks_are_twice_as_long_unless_a_size_is_named(talk, run, server):
    assert run(talk(200), "--batch", "--no-brief").code == 0
    assert len(server.batches["batch_1"]) == 2


def test_the_estimate_is_halved(talk, run):
    command = talk(400), "--dry-run", "--no-brief", "--chunk-size", 10
    quotes = [run(*command, *more).out for more in ([], ["--batch"])]

    whole, half = (float(re.search(r"\$([\d.]+\d)", quote)[1]) for quote in quotes)
    assert half == pytest.approx(whole / 2, abs=0.006)


@pytest.mark.parametrize("again", [BATCH, ("--no-brief", "--chunk-size", 5)], ids=["same", "plain"])
def test_a_later_run_collects_and_pays_once(talk, run, server, status, leave_waiting, again):
    leave_waiting(path := talk(6))

    for _ in range(2):
        assert run(path, *again).code == 0
        assert (server.batched(), asked(server)) == ([CHUNKS], [])
        assert status(path)["usage"]["dollars"] == pytest.approx(0.0045, abs=0.0001)


def test_a_batch_whose_id_never_came_back_is_found(talk, run, server):
    path, server.drops_the_receipt = talk(6), True
    assert run(path, *BATCH).code == 1
    server.batches["a strangers"] = {
        f"x{n}": r for n, r in enumerate(server.batches["batch_1"].values())
    }

    assert run(path, *BATCH).code == 0
    assert (len(server.batches), asked(server)) == (2, [])


def test_edits_and_a_changed_source_in_the_meantime_win(talk, run, server, leave_waiting, output):
    lines = sentences(8)
    leave_waiting(path := talk(lines[:6]))

    async def by_hand():
        async with running(path) as session:
            edit(session.jobs[0], {3: "我自己的译文"})

    asyncio.run(by_hand())
    changed = [lines[6], *lines[:4], lines[7], lines[5]]
    talk(changed)

    assert run(path, *BATCH).code == 0
    assert cues(output) == [
        "我自己的译文" if n == 3 else chinese(line) for n, line in enumerate(changed)
    ]
    assert sorted(id for batch in server.batched()[1:] for ids in batch for id in ids) == [1, 6]


def test_the_desk_asks_for_nothing_that_a_batch_holds(talk, server, leave_waiting):
    leave_waiting(path := talk(6))

    async def open_desk():
        server.ends_batches = False
        async with running(path, server, brief=False) as session:
            await until(lambda: session.scheduler.batcher.waiting_for)
            server.ends_batches = True
            await idle(session)
            assert session.jobs[0].progress.tally().complete

    asyncio.run(open_desk())
    assert asked(server) == []


def test_errored_and_expired_requests_go_again_and_repairs_follow(talk, run, server):
    untranslated = lambda request: answer(request, {1: f"1|{request.records[1]}"})  # noqa: E731
    overloaded = Reply(status=529, error_type="overloaded_error")
    server.script = in_turn(overloaded, Reply(cut=True), untranslated)  # The last comes first.

    outcome = run(talk(6), *BATCH)

    assert (outcome.code, "2 requests in the batch failed" in outcome.err) == (0, True)
    assert (server.batched(), asked(server)) == ([CHUNKS, [[1], [3, 4], [5, 6]]], [])


def test_a_filtered_request_is_narrowed_down_without_more_batches(talk, run, server, status):
    lines = [*sentences(5), "A forbidden word."]
    server.script = lambda r: Reply(stop="refusal") if "forbidden" in r.user else answer(r)
    path = talk(lines)

    assert run(path, *BATCH).code == 3
    assert ([f["segment"] for f in status(path)["findings"]], len(server.batches)) == ([6], 1)


def test_the_proofreading_goes_as_a_batch_too(talk, run, server):
    server.script = lambda request: answer(request) or '{"issues": []}'

    assert run(talk(6), *BATCH, "--proofread").code == 0
    assert ([len(batch) for batch in server.batches.values()], len(server.requests)) == ([3, 3], 1)


def test_no_batch_cancels_and_asks_at_once(talk, run, server, leave_waiting):
    leave_waiting(path := talk(6))
    server.ends_batches = False

    assert run(path, "--no-batch", "--no-brief").code == 0
    assert (server.cancelled, sorted(asked(server))) == ({"batch_1"}, CHUNKS)


def test_a_batch_that_is_gone_is_sent_again(talk, run, server, leave_waiting):
    leave_waiting(path := talk(6))
    server.batches.clear()

    assert run(path, *BATCH).code == 0
    assert server.batched() == [CHUNKS]


def test_a_batch_stays_within_the_budget(talk, run, server, status):
    def greedy(request):
        usage = {"input_tokens": 700, "output_tokens": request.body["max_tokens"]}
        return Reply(answer(request), usage=usage) if request.records else "."

    server.script = greedy
    path = talk(60)

    assert run(path, *BATCH, "--budget", 0.1).code == 3
    assert 0.09 < status(path)["usage"]["dollars"] <= 0.1
    assert len(server.batches["batch_1"]) > 10


def test_a_bad_key_is_found_before_anything_is_batched(talk, run, server):
    server.script = lambda _: Reply(status=401)

    assert (run(talk(6), *BATCH).code, server.batches) == (1, {})


@pytest.mark.parametrize("provider", ["deepseek", "openai", "none"])
def test_a_provider_with_no_batches_is_refused_by_name(talk, run, server, provider):
    outcome = run(talk(6), "--batch", "--provider", provider)

    assert (outcome.code, server.requests) == (2, [])
    assert f"{provider} does not support batches" in outcome.err


def test_an_endpoint_with_no_batches_is_named(talk, diglot):
    with ScriptedServer() as plain:
        command = "run", talk(6), "--base-url", plain.url, "--model", "m", "--no-brief"

        assert f"{plain.url[7:]} does not support batches" in diglot(*command, "--batch").err
        assert diglot(*command).code == 0
