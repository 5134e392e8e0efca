"""Both SDKs, against the scripted server."""

import asyncio
import threading
from email.utils import formatdate
from time import time

import pytest

from diglot.core.config.settings import Settings
from diglot.core.providers.base import (
    BusyError,
    FatalError,
    NotFoundError,
    ProviderError,
    RejectedError,
    Request,
    Stop,
    UnreachableError,
    Usage,
)
from diglot.core.providers.connection import connect
from diglot.core.text.languages import resolve_language
from support.server import Reply, ScriptedServer

PAIR = resolve_language("en"), resolve_language("zh")
REQUEST = Request("Rules.", "Words.", "m", 100, effort="low", temperature=0.3)


@pytest.fixture(params=["anthropic", "openai"])
def api(request):
    return request.param


@pytest.fixture
async def reach(server):
    providers = []

    def reach(name, **settings):
        url = server.url + ("/v1" if name == "openai" else "")
        settings = {"provider": name, "base_url": url, "model": "m"} | settings
        providers.append(connect(Settings(**settings), *PAIR).provider)
        return providers[-1]

    yield reach
    for provider in providers:
        await provider.close()


@pytest.fixture
def ask(api, server, reach):
    async def ask(reply, events=None, **settings):
        server.script = lambda _: reply
        return await collect(reach(api, **settings), events)

    return ask


async def collect(provider, events=None):
    events = [] if events is None else events
    async for event in provider.stream(REQUEST):
        events.append(event)
    return events


def text_of(events):
    return "".join(event for event in events if type(event) is str)


def usage_of(events):
    return [event for event in events if isinstance(event, Usage)][-1]


async def test_gives_text_usage_and_a_stop(ask):
    usage = {"input_tokens": 7, "output_tokens": 5, "cache_read_input_tokens": 900}
    events = await ask(Reply(["1|你\u2028好", "\n2|\x85再见\n"], usage=usage, thinking="1|Hmm."))
    assert text_of(events) == "1|你\u2028好\n2|\x85再见\n"
    assert usage_of(events) == Usage(7, 5, 900)
    assert events[-1] is Stop.COMPLETE


async def test_text_arrives_before_the_answer_ends(api, server, reach):
    gate = threading.Event()
    server.script = lambda _: Reply(["1|a\n", gate, "2|b\n"])
    texts = []
    async for event in reach(api).stream(REQUEST):
        if type(event) is str:
            texts.append(event)
            gate.set()
    assert texts == ["1|a\n", "2|b\n"]


@pytest.mark.parametrize(
    ("reason", "stop"),
    [
        ("max_tokens", Stop.TRUNCATED),
        ("model_context_window_exceeded", Stop.TRUNCATED),
        ("never_heard_of", Stop.TRUNCATED),
        ("refusal", Stop.REFUSED),
    ],
)
async def test_stop_reasons(ask, reason, stop):
    assert (await ask(Reply("1|a", stop=reason)))[-1] is stop


async def test_inline_reasoning_is_left_out(ask):
    assert text_of(await ask(Reply(["\n<thi", "nk>1|no</th", "ink>\n1|yes"]))) == "1|yes"


async def test_usage_is_estimated_where_the_server_counts_nothing(ask):
    assert usage_of(await ask(Reply("x" * 40, usage={}))) == Usage(3, 10)


@pytest.mark.parametrize(
    ("reply", "kind", "words"),
    [
        (Reply(status=401), FatalError, "wants a key.*DIGLOT_API_KEY"),
        (Reply(status=402), FatalError, "run out"),
        (Reply(status=400, message="Your credit balance is too low"), FatalError, "run out"),
        (Reply(status=429, error_type="insufficient_quota"), FatalError, "run out"),
        (Reply(status=404), NotFoundError, "no such model"),
        (Reply(status=400, message="Unknown Model"), NotFoundError, "no such model"),
        (Reply(status=400, message="prompt is too long"), RejectedError, "too long"),
        (Reply(status=413), RejectedError, "rejected the"),
        (Reply(status=529), BusyError, "busy"),
        (Reply(status=500), ProviderError, "status 500"),
        (Reply(status=502, html="<html>Bad gateway</html>"), UnreachableError, "a web page"),
        (Reply(html="<html>Sign in</html>"), ProviderError, "not a model's answer"),
        (Reply(html=""), ProviderError, "not a model's answer"),
        (Reply(html='{"error": {"message": "余额不足"}}'), FatalError, "run out"),
    ],
)
async def test_failures_before_the_answer(ask, server, reply, kind, words):
    with pytest.raises(ProviderError, match=words) as caught:
        await ask(reply)
    assert caught.type is kind
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (Reply("1|arrived\n", no_stop=True), ProviderError),
        (Reply("1|arrived\n", cut=True), ProviderError),
        (Reply("1|arrived\n", error_event="overloaded_error"), BusyError),
        (Reply("1|arrived\n", error_event="api_error"), ProviderError),
        (Reply(["1|arrived\n", b"data: {oops\n\n", "2|after a gap\n"]), ProviderError),
    ],
)
async def test_a_broken_stream_gives_what_arrived_and_what_it_cost(ask, reply, kind):
    events = []
    with pytest.raises(ProviderError) as caught:
        await ask(reply, events)
    assert caught.type is kind
    assert text_of(events) == "1|arrived\n"
    assert usage_of(events).output_tokens == 3


@pytest.mark.parametrize("pings", [False, True])
async def test_a_stall_ends_even_with_pings(ask, pings):
    with pytest.raises(ProviderError, match="stopped responding"):
        await ask(Reply(["1|a", threading.Event()], pings=pings), stall_seconds=0.1)


async def test_retry_after_is_passed_on(ask):
    waits = []
    for value in (7, formatdate(time() + 600, usegmt=True), "soon", "inf"):
        with pytest.raises(BusyError) as caught:
            await ask(Reply(status=429, retry_after=value))
        waits.append(caught.value.retry_after)
    assert waits == [7, pytest.approx(600, abs=60), None, None]


async def test_a_server_that_is_down_is_unreachable(api, server, reach):
    server.stop()
    with pytest.raises(UnreachableError, match=r"127\.0\.0\.1"):
        await collect(reach(api))


async def test_cancelling_leaves_the_provider_usable(api, server, reach):
    provider, events = reach(api), []
    server.script = lambda _: Reply(["1|a", threading.Event()])
    task = asyncio.create_task(collect(provider, events))
    while not text_of(events):
        await asyncio.sleep(0.005)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    server.script = lambda _: "1|b"
    assert text_of(await collect(provider)) == "1|b"


async def test_anthropic_gets_a_cached_system_effort_and_no_temperature(server, reach):
    await collect(reach("anthropic", base_url=server.url + "/v1/"))
    body = server.requests[0].body
    assert body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert body["messages"] == [{"role": "user", "content": "Words."}]
    assert (body["output_config"], body["max_tokens"]) == ({"effort": "low"}, 8100)
    assert "temperature" not in body


async def test_temperature_goes_where_the_preset_allows(server, reach):
    await collect(reach("deepseek"))
    assert server.requests[0].body["temperature"] == 0.3


async def test_an_option_that_the_model_refuses_is_not_sent_again(api, server, reach):
    refusal = Reply(status=400, message="This model does not support the effort parameter.")
    server.script = lambda request: refusal if "effort" in str(request.body) else "1|a"
    provider = reach(api)
    assert [text_of(await collect(provider)) for _ in range(2)] == ["1|a", "1|a"]
    assert len(server.requests) == 3


@pytest.mark.parametrize("own_key", ["", "own-key"])
async def test_a_vendors_secrets_stay_away_from_another_host(ask, server, monkeypatch, own_key):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY", "OPENAI_ORG_ID"):
        monkeypatch.setenv(name, "secret")
    for name in ("ANTHROPIC_CUSTOM_HEADERS", "OPENAI_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Team: secret\nauthorization: secret\nX-Api-Key: secret")
    monkeypatch.setenv("DIGLOT_API_KEY", own_key)
    await ask("1|a")
    headers = server.requests[0].headers
    assert "secret" not in str(list(headers.items()))
    assert headers["authorization"] == f"Bearer {own_key or 'none'}"


async def test_a_key_goes_to_the_address_set_beside_it(server, reach, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "gateway-key")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Team: blue")
    await collect(reach(None, base_url=None))
    headers = server.requests[0].headers
    assert (headers["x-api-key"], headers["x-team"]) == ("gateway-key", "blue")


async def test_a_redirect_is_not_followed(ask):
    with ScriptedServer() as other:
        with pytest.raises(FatalError, match="redirects"):
            await ask(Reply(status=307, headers={"location": other.url + "/v1/messages"}))
        assert other.requests == []


async def test_a_message_never_holds_the_key(ask, monkeypatch):
    monkeypatch.setenv("DIGLOT_API_KEY", "sk-very-secret")
    with pytest.raises(FatalError, match=r"refused the key \(Bad \[key\]\)"):
        await ask(Reply(status=401, message="Bad sk-very-secret\x1b"))


async def test_a_model_may_think_in_silence_for_longer_than_a_stall(ask):
    events = await ask(Reply([0.6, "1|a"]), stall_seconds=0.4)
    assert events[-1] is Stop.COMPLETE


async def test_thinking_that_was_given_up_on_is_counted_at_its_limit(ask, server):
    events = []
    with pytest.raises(ProviderError, match="stopped responding"):
        await ask(Reply([threading.Event()]), events, stall_seconds=0.05)
    assert events[-1].input_tokens
    assert events[-1].output_tokens == server.requests[0].body["max_tokens"]


async def test_openais_reasoning_models_get_a_low_effort(reach, server):
    for model in ("gpt-5.5", "llama"):
        await anext(stream := reach("openai").stream(Request("Rules.", "Words.", model, 100)))
        await stream.aclose()
    assert [request.body.get("reasoning_effort") for request in server.requests] == ["low", None]


@pytest.mark.parametrize(("name", "sent"), [("anthropic", "wrkspc_1"), ("glm", None)])
async def test_a_workspace_is_named_to_anthropic_alone(reach, server, name, sent):
    await collect(reach(name, workspace_id="wrkspc_1"))
    assert server.requests[0].headers.get("anthropic-workspace-id") == sent
