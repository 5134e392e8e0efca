"""OpenAI's Chat Completions API, and the endpoints that speak it."""

from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from diglot.core.providers.base import Request, Stop, Usage
from diglot.core.providers.remote import Answer, RemoteProvider

if TYPE_CHECKING:
    import httpx2
    from openai import AsyncOpenAI

_STOPS = {
    "stop": Stop.COMPLETE,
    "eos": Stop.COMPLETE,
    "content_filter": Stop.REFUSED,
    "sensitive": Stop.REFUSED,
}


class _Details(Struct):
    cached_tokens: int | None = None


class _Counts(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_tokens_details: _Details | None = None


class _Delta(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    delta: _Delta | None = None
    finish_reason: str | None = None


class _Event(Struct):
    choices: list[_Choice] | None = None
    usage: _Counts | None = None
    error: object = None


_decode = msgspec.json.Decoder(_Event).decode


class OpenAIProvider(RemoteProvider):
    sdk = "openai"
    vendor_host = "api.openai.com"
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
            base_url=self.access.url.rstrip("/").removesuffix("/chat/completions"),
            default_headers=headers,
            http_client=http_client,
            timeout=http_client.timeout,
            max_retries=0,
        )
        _ = client.chat.completions.with_streaming_response
        return client

    def _post(self, request: Request) -> AbstractAsyncContextManager[Any]:
        # OpenAI's reasoning models refuse the old name, and other servers ignore the new one.
        limit = "max_completion_tokens" if self.access.host == self.vendor_host else "max_tokens"
        options = {
            limit: request.max_tokens,
            "reasoning_effort": request.effort,
            "temperature": request.temperature,
        }
        return self._client.chat.completions.with_streaming_response.create(
            model=request.model,
            messages=[
                {"role": "system", "content": request.system},
                {"role": "user", "content": request.user},
            ],
            stream=True,
            stream_options={"include_usage": True},
            extra_body={name: value for name, value in options.items() if value is not None},
        )

    def _read(self, data: bytes, answer: Answer) -> None:
        if data.strip() == b"[DONE]":
            return
        event = _decode(data)
        answer.events += 1
        answer.error = event.error
        for choice in event.choices or ():
            delta = choice.delta or _Delta()
            if delta.content:
                answer.parts.append(delta.content)
            if delta.refusal:
                answer.stop = Stop.REFUSED
            if choice.finish_reason and not (answer.stop or event.error):
                answer.stop = _STOPS.get(choice.finish_reason, Stop.TRUNCATED)
        if counts := event.usage:
            cached = (counts.prompt_tokens_details or _Details()).cached_tokens or 0
            fresh = max(0, (counts.prompt_tokens or 0) - cached)
            answer.usage = Usage(fresh, counts.completion_tokens or 0, cached)
            answer.output_counted = bool(counts.completion_tokens)
