"""Failing requests, busy servers, outages and budgets."""

import threading

import pytest

from diglot.core.pipeline.scheduling.pace import Pace
from support.jobs import answer, asked, chinese, cues, idle, in_turn, running, sentences, until
from support.server import Reply


def configure(home, text):
    home.mkdir(exist_ok=True)
    (home / "config.yaml").write_text(text)


@pytest.mark.parametrize(
    "failure",
    [Reply("No.", stop="refusal"), Reply(status=400, message="Filtered."), Reply(status=500)],
    ids=["refusal", "400", "500"],
)
def test_one_refused_line_costs_one_line(talk, run, server, status, output, failure):
    lines = sentences(20)
    server.script = lambda request: failure if 7 in request.records else answer(request)
    path = talk(lines)

    outcome = run(path, "--force")

    assert outcome.code == 3
    assert "Not translated: 7\n" in outcome.out
    assert cues(output) == [line if n == 7 else chinese(line) for n, line in enumerate(lines, 1)]
    assert [(f["segment"], f["check"]) for f in status(path)["findings"]] == [(7, "request")]
    assert len(asked(server)) <= 16

    server.script, server.requests = answer, []
    assert run(path).code == 0
    assert asked(server) == [[7]]


@pytest.mark.parametrize(
    "failure",
    [
        Reply(status=401, error_type="authentication_error", message="invalid x-api-key"),
        Reply(status=400, message="Your credit balance is too low to access the API."),
    ],
    ids=["bad key", "empty account"],
)
def test_a_fatal_error_stops_at_once_with_one_message(talk, run, server, failure):
    server.script = lambda _: failure

    outcome = run(talk(100), "--chunk-size", 5, "--concurrency", 2)

    assert outcome.code == 1
    assert (outcome.err.count("Error:"), "brief" in outcome.err) == (1, False)
    assert len(server.requests) <= 2


def test_a_model_that_does_none_of_it_is_given_up_on(talk, run, server):
    server.script = lambda _: "I would rather not."

    outcome = run(talk(500))

    assert outcome.code == 1
    assert "Every request has failed" in outcome.err
    assert len(server.requests) < 60


def test_rate_limits_use_up_no_tries(talk, run, server):
    server.script = in_turn(*[Reply(status=429, error_type="rate_limit_error")] * 5)

    assert run(talk(6)).code == 0
    assert asked(server) == [[1, 2, 3, 4, 5, 6]] * 6


async def test_retry_after_holds_every_worker_and_is_shown(talk, server):
    from diglot.tui.activity import activity

    server.script = in_turn(Reply(status=429, error_type="rate_limit_error", retry_after=90))
    async with running(talk(20), server, chunk_size=2, concurrency=1) as session:
        await until(lambda: session.scheduler.pace.wait)

        assert 60 < session.scheduler.pace.wait <= 90
        assert activity(session).startswith("waiting ")
        assert asked(server) == [[1, 2]]


def test_the_pace_falls_to_what_the_server_takes_and_recovers():
    pace = Pace(8)
    for in_flight in (8, 7, 6, 5, 4):
        pace.slow_down("busy", in_flight, 0)
    assert pace.limit == 3

    for _ in range(3 + 4 + 5 + 6 + 7 + 20):
        pace.succeeded()
    assert pace.limit == 8


def test_an_outage_is_waited_out_with_no_splitting(talk, run, server):
    down = iter(range(9))
    server.script = lambda r: answer(r) if next(down, None) is None else Reply(status=503)

    assert run(talk(6)).code == 0
    assert all(ids == [1, 2, 3, 4, 5, 6] for ids in asked(server))


async def test_a_server_that_goes_away_is_waited_for(talk, server):
    held = threading.Event()
    server.script = in_turn(lambda r: Reply([answer(r).partition("3|")[0], held]))
    async with running(talk(6), server) as session:
        (job,) = session.jobs
        await until(lambda: job.progress.tally().translated == 2)
        server.stop()
        await until(lambda: session.scheduler.pace.trouble)
        server.start()
        await idle(session)

        assert job.progress.tally().complete
        assert asked(server) == [[1, 2, 3, 4, 5, 6], [3, 4, 5, 6]]


def test_a_long_outage_ends_the_run_with_nothing_marked(talk, run, server, home, status):
    configure(home, "outage_seconds: 0.1\n")
    server.script = lambda _: Reply(status=503)
    path = talk(6)

    assert run(path).code == 1
    assert status(path)["findings"] == []


def test_a_stalled_stream_times_out(talk, run, server, home):
    configure(home, "stall_seconds: 0.5\n")
    server.script = in_turn(lambda r: Reply([answer(r).partition("3|")[0], threading.Event()]))

    assert run(talk(4)).code == 0
    assert asked(server) == [[1, 2, 3, 4], [3, 4]]


async def test_pause_lets_answers_arrive_and_starts_no_more(talk, server):
    held = threading.Event()
    server.script = in_turn(lambda request: Reply([held, answer(request)]))
    async with running(talk(6), server, chunk_size=2, concurrency=1) as session:
        (job,) = session.jobs
        await until(lambda: asked(server))
        session.scheduler.pause()
        session.scheduler.focus(job, job.progress.chunks[2])
        held.set()
        await until(lambda: job.progress.tally().translated == 2 and not job.activity.stages)
        assert asked(server) == [[1, 2]]

        session.scheduler.resume()
        await idle(session)
        assert asked(server) == [[1, 2], [5, 6], [3, 4]]


def filtering(*words):
    flagged = Reply(status=400, error_type="content_filter")
    return lambda r: flagged if any(word in r.user for word in words) else answer(r)


def test_a_filtered_line_is_found_by_halves_and_spares_its_neighbours(talk, run, server, status):
    lines = sentences(128)
    lines[62] = "A forbidden word."
    server.script = filtering("forbidden")
    path = talk(lines)

    assert run(path, "--chunk-size", 64).code == 3
    assert [f["segment"] for f in status(path)["findings"]] == [63]
    sent = [request.user for request in server.requests if request.records]
    assert len(sent) == len(set(sent)) <= 14


def test_a_run_of_filtered_lines_costs_about_a_request_each(talk, run, server, status):
    lines = sentences(40)
    lines[10:30] = [f"The forbidden word number {n}." for n in range(20)]
    server.script = filtering("forbidden")
    path = talk(lines)

    assert run(path, "--chunk-size", 40).code == 3
    assert [f["segment"] for f in status(path)["findings"]] == list(range(11, 31))
    assert len(asked(server)) <= 40


def test_a_server_that_takes_no_request_at_all_is_not_sent_halves(talk, run, server):
    server.script = lambda _: Reply(status=400, message="Unsupported API version.")

    outcome = run(talk(60), "--concurrency", 1)

    assert outcome.code == 1
    assert "Unsupported API version" in outcome.err
    assert len(asked(server)) <= 2


async def test_a_full_context_lowers_the_requests_at_once(talk, server):
    full = b'event: error\ndata: {"code":500,"message":"Context size has been exceeded."}\n\n'
    server.script = in_turn(Reply([full]))
    async with running(talk(4), server, concurrency=8) as session:
        await idle(session)

        assert session.jobs[0].progress.tally().complete
        assert session.scheduler.pace.limit == 4


def test_a_line_that_the_model_refuses_by_chance_is_not_given_up(talk, run, server):
    server.script = in_turn(*[Reply(stop="refusal")] * 3)
    assert run(talk(1)).code == 0
