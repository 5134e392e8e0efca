"""What each vendor's documentation and bug reports say that it sends, and what that means."""

import itertools
import json
import socket
import socketserver
import threading
from contextlib import suppress

import pytest

from diglot.core.config.settings import Settings
from diglot.core.providers import base
from diglot.core.providers.base import Request, Stop, Usage
from diglot.core.providers.connection import connect
from diglot.core.text.languages import resolve_language
from support.server import Reply

PAIR = resolve_language("en"), resolve_language("zh")


@pytest.fixture
async def reach(server):
    made = []

    def reach(name="openai", model="m"):
        url = server.url + ("/v1" if name == "openai" else "")
        provider = connect(Settings(provider=name, base_url=url, model=model), *PAIR).provider
        made.append(provider)

        async def ask(user="Words.", max_tokens=1500):
            return [e async for e in provider.stream(Request("Rules.", user, model, max_tokens))]

        return ask

    yield reach
    for provider in made:
        await provider.close()


def text_of(events):
    return "".join(event for event in events if type(event) is str)


def usage_of(events):
    return [event for event in events if isinstance(event, Usage)][-1]


def error(message, **fields):
    return {"error": {"message": message, **fields}}


def chunk(**event):
    return f"data: {json.dumps(event)}\n\n".encode()


QUOTA = "You exceeded your current quota, please check your plan and billing details."
FILTERED, BUSY = (base.FilteredError, "content filter"), (base.BusyError, "busy")
BROKE, CAPPED = (base.FatalError, "Add credit"), (base.FatalError, "at its limit")
QUOTA_USED, REGION = (base.FatalError, "is used up"), (base.FatalError, "this region")
WORKSPACE = base.FatalError, "`workspace_id`"
BAD_KEY = base.FatalError, "refused the key"
ERRORS = {
    "Anthropic's key with no workspace": (
        400,
        error("This key is not scoped to a workspace.", type="invalid_request_error"),
        WORKSPACE,
    ),
    "Anthropic in a region that it does not serve": (
        403,
        error("Request not allowed", type="forbidden"),
        REGION,
    ),
    "GLM's quota, by its code alone": (429, error("请稍后", code="1308"), QUOTA_USED),
    "GLM's concurrency": (429, error("Rate limit reached for requests", code="1302"), BUSY),
    "MiniMax's five hours": (429, error("5-hour usage limit reached (2056)"), QUOTA_USED),
    "Kimi's week": (403, error("You've reached your weekly (7-day) usage limit."), QUOTA_USED),
    "OpenRouter's moderation": (
        403,
        error(
            "Refused.", metadata={"reasons": ["violence"], "flagged_input": "insufficient funds"}
        ),
        FILTERED,
    ),
    "OpenRouter passing a vendor's words on": (
        400,
        error("Provider returned error", metadata={"raw": "Content Exists Risk"}),
        FILTERED,
    ),
    "OpenRouter's budget for requests in flight": (
        402,
        error("Wait.", metadata={"limit_source": "openrouter_in_flight_budget"}),
        BUSY,
    ),
    "a relay's filter": (429, error("blocked: candidate: FinishReasonSafety"), FILTERED),
    "a relay's bare block": (429, error("Request blocked."), FILTERED),
    "a relay's limit": (429, error("Your IP is blocked for too many requests."), BUSY),
    "a blocked key": (403, error("Requests to this API are blocked."), BAD_KEY),
    "Azure's filter": (400, error("The response was filtered.", code="content_filter"), FILTERED),
    "Anthropic's filter": (400, error("Output blocked by content filtering policy"), FILTERED),
    "DashScope's filter": (400, error("<400> Bad input.", code="data_inspection_failed"), FILTERED),
    "GLM's filter": (400, error("输入或生成内容可能包含不安全或敏感内容", code="1301"), FILTERED),
    "MiniMax's filter": (500, error("input new_sensitive (1026)"), FILTERED),
    "Gemini's bad key": (400, [error("API key not valid.", status="INVALID_ARGUMENT")], BAD_KEY),
    "Gemini's regions": (
        400,
        [error("User location is not supported for the API use.")],
        (base.FatalError, "region"),
    ),
    "Gemini's quota for a day": (
        429,
        [error(QUOTA, details=[{"violations": [{"quotaId": "GenerateRequestsPerDayPerModel"}]}])],
        QUOTA_USED,
    ),
    "DashScope's arrears": (400, error("Access denied.", code="Arrearage"), BROKE),
    "DashScope's tokens a minute": (
        429,
        error(
            "Allocated quota exceeded, please increase your quota limit.", code="insufficient_quota"
        ),
        BUSY,
    ),
    "OpenAI's empty account": (429, error(QUOTA, code="insufficient_quota"), BROKE),
    "DashScope's text": (
        400,
        error("<400> InternalError.Algo.InvalidParameter: bad role"),
        (base.RejectedError, "InvalidParameter: bad role"),
    ),
    "Anthropic's spending cap": (
        429,
        error(
            "No.", type="rate_limit_error", details={"error_code": "enforced_spend_limit_reached"}
        ),
        CAPPED,
    ),
    "llama.cpp's long prompt": (
        400,
        error("request (1231 tokens) exceeds the context", type="exceed_context_size_error"),
        (base.ContextFullError, "Make it larger"),
    ),
    "an error that is only text": (
        400,
        {"error": "Bad role."},
        (base.RejectedError, r"\(Bad role\)"),
    ),
}


@pytest.mark.parametrize("api", ["anthropic", "openai"])
@pytest.mark.parametrize("case", ERRORS)
async def test_an_error_is_read_by_its_words(reach, server, monkeypatch, api, case):
    monkeypatch.setenv("DIGLOT_API_KEY", "sk-secret")
    status, body, (kind, words) = ERRORS[case]
    server.script = lambda _: Reply(status=status, body=body)

    with pytest.raises(base.ProviderError, match=words) as caught:
        await reach(api)()
    assert (caught.type, len(server.requests)) == (kind, 1)


async def test_gemini_names_its_wait_in_the_body(reach, server):
    server.script = lambda _: Reply(
        status=429, body=[error(QUOTA, details=[{"retryDelay": "37s"}])]
    )

    with pytest.raises(base.BusyError) as caught:
        await reach()()
    assert caught.value.retry_after == 37


@pytest.mark.parametrize("api", ["anthropic", "openai"])
@pytest.mark.parametrize("frame", ["event: error\ndata: %s", 'data: {"error": %s}', "error: %s"])
async def test_llama_cpp_runs_out_of_context_in_mid_stream(reach, server, api, frame):
    bare = '{"code":500,"message":"Context size has been exceeded.","type":"server_error"}'
    server.script = lambda _: Reply(["1|a\n", f"{frame % bare}\n\n".encode()], no_stop=True)

    with pytest.raises(base.ContextFullError):
        await reach(api)()


async def test_geminis_reason_to_stop_and_its_thinking_are_read(reach, server):
    counts = {"prompt_tokens": 20, "completion_tokens": 100, "total_tokens": 620}
    end = chunk(choices=[{"finish_reason": "content_filter: PROHIBITED_CONTENT"}], usage=counts)
    server.script = lambda _: Reply([end], no_stop=True)

    assert (await reach()())[-2:] == [Usage(20, 600), Stop.REFUSED]


@pytest.mark.parametrize(
    ("name", "model", "path", "limit"),
    [
        ("azure", "my-deployment", "/openai/v1", "max_completion_tokens"),
        ("vllm", "openai/gpt-5.4", "/v1", "max_completion_tokens"),
        ("lmstudio", "qwen3", "/v1", "max_tokens"),
    ],
)
async def test_the_path_and_the_name_of_the_limit(reach, server, name, model, path, limit):
    await reach(name, model)()

    (request,) = server.requests
    assert request.path == f"{path}/chat/completions"
    assert [key for key in request.body if key.startswith("max_")] == [limit]


@pytest.mark.parametrize(
    ("refusal", "most"),
    [
        (
            "<400> InternalError.Algo.InvalidParameter: Range of max_tokens should be [1, 8192]",
            8192,
        ),
        ("max_tokens: 9500 > 4096, which is the maximum allowed number of output tokens", 4096),
        (
            "max_tokens is too large: 9500. This model supports at most 8,192 completion tokens",
            8192,
        ),
        ("maxOutputTokens is 9500, but the range is from 1 (inclusive) to 8193 (exclusive)", 8192),
        ("max_tokens is too large.", 4750),
        (
            "'max_tokens' or 'max_completion_tokens' is too large: 9500. This model's maximum "
            "context length is 4096 tokens and your request has 12 input tokens",
            4070,
        ),
    ],
)
async def test_a_limit_is_learnt_from_one_refusal(reach, server, refusal, most):
    too_large = Reply(status=400, message=refusal)
    server.script = lambda request: too_large if request.body["max_tokens"] > most else "1|a"
    ask = reach()

    assert [text_of(await ask()), text_of(await ask())] == ["1|a", "1|a"]
    assert [request.body["max_tokens"] for request in server.requests] == [9500, most, most]


@pytest.mark.parametrize(
    ("field", "refusal"),
    [
        (
            "'max_tokens'",
            "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        ),
        ("stream_options", "Unknown parameter: 'stream_options'."),
        ("'system'", "System role not supported"),
    ],
)
async def test_a_field_that_is_refused_is_done_without(reach, server, field, refusal):
    refused = Reply(status=400, message=refusal)
    server.script = lambda request: refused if field in str(request.body) else "1|a"

    assert text_of(await reach()()) == "1|a"
    assert "Rules." in server.requests[1].system + server.requests[1].user


async def test_a_server_that_refuses_both_names_is_not_asked_for_ever(reach, server):
    refusals = itertools.cycle(
        ["Unsupported: max_tokens. Use max_completion_tokens.", "Unknown: max_completion_tokens"]
    )
    server.script = lambda _: Reply(status=400, message=next(refusals))

    with pytest.raises(base.RejectedError):
        await reach()()
    assert len(server.requests) == 2


@pytest.mark.parametrize("api", ["anthropic", "openai"])
@pytest.mark.parametrize(("opening", "limit"), [("1|", 1500), ("", 1500), ("<think>", 9500)])
async def test_an_endless_stream_is_cut_at_the_limit(reach, server, api, opening, limit):
    endless = itertools.chain([opening], itertools.cycle(["la " * 100, 0.001]))
    server.script = lambda _: Reply(endless, usage={})

    events = await reach(api)()

    assert events[-1] is Stop.TRUNCATED
    assert limit <= usage_of(events).output_tokens <= 9500
    assert len(text_of(events)) < 4 * 9600


@pytest.mark.parametrize("api", ["anthropic", "openai"])
async def test_thinking_counts_when_the_server_counts_nothing(reach, server, api):
    server.script = lambda _: Reply("1|ab", thinking="hmm " * 500, usage={})

    assert usage_of(await reach(api)()).output_tokens == 501


async def test_reasoning_with_only_a_closing_tag_is_left_out_and_remembered(reach, server):
    ask = reach()
    for thought in ("Let me see. " * 30 + "\n1|draft\n", "1|draft\n"):
        server.script = lambda _, text=thought: Reply([text, 0.02, "</think>\n\n1|final"])
        assert text_of(await ask()) == "1|final"


class _Socks(socketserver.BaseRequestHandler):
    """Leads every connection to the scripted server, and notes whom it was meant for."""

    def handle(self):
        client = self.request
        client.recv(16)
        client.sendall(b"\x05\x00")
        self.server.wanted.append(client.recv(256))
        with socket.create_connection(self.server.behind) as upstream:
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))
            threading.Thread(target=_pipe, args=(upstream, client), daemon=True).start()
            _pipe(client, upstream)


def _pipe(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)


@pytest.fixture
def use_proxy(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return lambda url: monkeypatch.setenv("all_proxy", url)


@pytest.mark.parametrize(("api", "scheme"), [("anthropic", "socks5"), ("openai", "socks")])
async def test_a_socks_proxy_works(reach, server, use_proxy, api, scheme):
    server.script = lambda _: "1|a"
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Socks) as proxy:
        proxy.daemon_threads, proxy.wanted = True, []
        proxy.behind = "127.0.0.1", int(server.url.rpartition(":")[2])
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        use_proxy(f"{scheme}://127.0.0.1:{proxy.server_address[1]}")

        assert text_of(await reach(api)()) == "1|a"
        assert len(proxy.wanted) == 1


@pytest.mark.parametrize("api", ["anthropic", "openai"])
async def test_a_proxy_that_is_none_is_named(reach, server, use_proxy, api):
    use_proxy(server.url.replace("http", "socks5"))

    with pytest.raises(base.UnreachableError, match="proxy"):
        await reach(api)()


async def test_a_local_models_text_never_goes_to_a_proxy(reach, server, use_proxy):
    use_proxy(server.url.replace("http", "socks5"))
    assert (await reach("ollama")())[-1] is Stop.COMPLETE
