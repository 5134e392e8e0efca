"""OpenAI's Chat Completions API, and the endpoints that speak it."""

from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from diglot.core.providers.base import Request, Stop, Usage
from diglot.core.providers.remote import RemoteProvider, StreamedAnswer

if TYPE_CHECKING:
    import httpx2
    from openai import AsyncOpenAI

_STOPS = {
    **dict.fromkeys(("stop", "eos", "end_turn"), Stop.COMPLETE),
    **dict.fromkeys(
        ("content_filter", "sensitive", "safety", "prohibited_content", "recitation", "refusal"),
        Stop.REFUSED,
    ),
}


class _Details(Struct):
    cached_tokens: int | None = None


class _Counts(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None
    prompt_tokens_details: _Details | None = None


class _Delta(Struct):
    content: str | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None


class _Choice(Struct):
    delta: _Delta | None = None
    finish_reason: str | None = None
    error: object = None


class _Event(Struct):
    choices: list[_Choice] | None = None
    usage: _Counts | None = None
    error: object = None
    message: object = None
    """Of an error that comes bare."""


_decode = msgspec.json.Decoder(_Event).decode


class OpenAIProvider(RemoteProvider):
    sdk = "openai"
    vendor_host = "api.openai.com"
    thinking_patience = 10  # This API sends nothing at all while a model reasons.
    _client: "AsyncOpenAI"

    def _make_client(self, http_client: "httpx2.AsyncClient") -> "AsyncOpenAI":
        from openai import AsyncOpenAI, omit

        # Given no key at all, the SDK would go and find the user's OpenAI key.
        key = self.access.key or "none"
        headers: dict[str, Any] = dict.fromkeys(self._foreign_headers(), omit)
        if self.access.host != self.vendor_host:
            headers |= dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), omit)
            headers["Authorization"] = f"Bearer {key}"
        client = AsyncOpenAI(
            api_key=key,
            base_url=self.access.base.removesuffix("/chat/completions"),
            default_headers=headers,
            default_query=self.access.query,
            http_client=http_client,
            timeout=http_client.timeout,
            max_retries=0,
        )
        _ = client.chat.completions.with_streaming_response
        return client

    def _post(self, request: Request) -> AbstractAsyncContextManager[Any]:
        quirks = self.quirks(request)
        options = {
            quirks.limit_name: request.max_tokens,
            "reasoning_effort": request.effort,
            "temperature": request.temperature,
            **request.options,
        }
        if "stream_options" not in quirks.refused:
            options.setdefault("stream_options", {"include_usage": True})
        messages: list[Any] = [{"role": "user", "content": request.user}]
        if request.system:
            messages.insert(0, {"role": "system", "content": request.system})
        return self._client.chat.completions.with_streaming_response.create(
            model=request.model,
            messages=messages,
            stream=True,
            extra_body={name: value for name, value in options.items() if value is not None},
        )

    def _read(self, data: bytes, answer: StreamedAnswer) -> None:
        event = _decode(data)
        if event.error or (event.message and not event.choices):
            answer.error = msgspec.json.decode(data)
            return
        for choice in event.choices or ():
            _read_choice(choice, answer)
        if counts := event.usage:
            cached = (counts.prompt_tokens_details or _Details()).cached_tokens or 0
            prompt = counts.prompt_tokens or 0
            # Gemini leaves its thinking out of the completion's count, but not out of the bill.
            output = max(counts.completion_tokens or 0, (counts.total_tokens or 0) - prompt)
            answer.usage = Usage(max(0, prompt - cached), output, cached)
            answer.output_counted = bool(output)


def _read_choice(choice: _Choice, answer: StreamedAnswer) -> None:
    delta = choice.delta or _Delta()
    text = delta.content
    if text and answer.quirks.repeats_itself:
        text = text.removeprefix("".join(answer.parts))
    answer.add(text, delta.reasoning_content or delta.reasoning or delta.refusal)
    answer.error = choice.error
    if delta.refusal:
        answer.stop = Stop.REFUSED
    if choice.finish_reason and not (answer.stop or choice.error):
        # Gemini adds its own reason after a colon.
        answer.stop = _STOPS.get(choice.finish_reason.partition(":")[0].lower(), Stop.TRUNCATED)
