"""Anthropic's Messages API, and the endpoints that speak it."""

from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from diglot.core.providers.base import Request, Stop
from diglot.core.providers.batches import MessageBatches
from diglot.core.providers.messages import ContentBlock, Counts, body_of, counted, stop_of
from diglot.core.providers.presets import Access, Preset
from diglot.core.providers.remote import RemoteProvider, StreamedAnswer

if TYPE_CHECKING:
    import httpx2
    from anthropic import AsyncAnthropic


class _Content(ContentBlock):
    """A message, a block or a delta."""

    stop_reason: str | None = None
    usage: Counts | None = None


class _Event(Struct):
    type: str = ""
    message: _Content | str | None = None
    """Text in the bare error that llama.cpp sends."""
    content_block: _Content | None = None
    delta: _Content | None = None
    usage: Counts | None = None
    error: object = None


_decode = msgspec.json.Decoder(_Event).decode


class AnthropicProvider(RemoteProvider):
    sdk = "anthropic"
    vendor_host = "api.anthropic.com"
    marks_cache = True
    thinking_patience = 4
    _client: "AsyncAnthropic"

    def __init__(self, preset: Preset, access: Access) -> None:
        super().__init__(preset, access)
        self.batches = MessageBatches(self, lambda: self._client) if preset.batches else None

    def _make_client(self, http_client: "httpx2.AsyncClient") -> "AsyncAnthropic":
        from anthropic import AsyncAnthropic, omit

        # Given no key at all, the SDK would go and find the user's Anthropic key.
        key = self.access.key or "none"
        headers: dict[str, Any] = dict.fromkeys(self._foreign_headers(), omit)
        if self.access.host != self.vendor_host:
            headers |= {"Authorization": f"Bearer {key}", "x-api-key": key}
        if self.preset.workspace_id:
            headers["anthropic-workspace-id"] = self.preset.workspace_id
        client = AsyncAnthropic(
            api_key=key,
            base_url=self.access.base.removesuffix("/messages").removesuffix("/v1"),
            default_headers=headers,
            default_query=self.access.query,
            http_client=http_client,
            timeout=http_client.timeout,
            max_retries=0,
        )
        _ = client.messages.with_streaming_response
        return client

    def _post(self, request: Request) -> AbstractAsyncContextManager[Any]:
        # As `extra_body`, since the SDK has no temperature, and is slow to check what it has.
        return self._client.messages.with_streaming_response.create(
            model=request.model,
            max_tokens=request.max_tokens,
            messages=[],
            stream=True,
            extra_body=body_of(request),
        )

    def _read(self, data: bytes, answer: StreamedAnswer) -> None:
        event = _decode(data)
        if event.error or isinstance(event.message, str):
            answer.error = msgspec.json.decode(data)
            return
        part = event.delta or event.content_block or event.message or _Content()
        answer.add(part.text if part.type in ("text_delta", "text") else None, part.thinking)
        if part.stop_reason:
            answer.stop = stop_of(part.stop_reason)
        if counts := event.usage or part.usage:
            answer.usage = counted(answer.usage, counts)
            answer.output_counted |= event.type == "message_delta" and bool(counts.output_tokens)
        if event.type == "message_stop":
            answer.stop = answer.stop or Stop.COMPLETE
