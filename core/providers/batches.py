"""Anthropic's Message Batches API."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import quote

import msgspec
from msgspec import Struct

from diglot.core.base.messages import message
from diglot.core.providers.base import (
    BatchAnswer,
    Batches,
    BatchState,
    ProviderError,
    Request,
    Usage,
)
from diglot.core.providers.failures import failure
from diglot.core.providers.messages import ContentBlock, Counts, body_of, counted, stop_of
from diglot.core.providers.remote import RemoteProvider

if TYPE_CHECKING:
    from anthropic import AsyncAnthropic

T = TypeVar("T")

_PATIENCE = 10
"""In stall times. A batch may be many megabytes, each way."""
_RECENT = 50


class _Batch(Struct):
    id: str
    processing_status: str
    request_counts: dict[str, int]

    @property
    def size(self) -> int:
        return sum(self.request_counts.values())


class _Page(Struct):
    data: list[_Batch]


class _Message(Struct):
    content: list[ContentBlock]
    stop_reason: str | None = None
    usage: Counts | None = None


class _Result(Struct):
    type: str
    message: _Message | None = None
    error: object = None


class _Line(Struct):
    custom_id: str
    result: _Result


class MessageBatches(Batches):
    def __init__(self, provider: RemoteProvider, client: Callable[[], "AsyncAnthropic"]) -> None:
        self._provider, self._client = provider, client
        self.host = provider.access.host

    async def submit(self, requests: Mapping[str, Request]) -> str:
        entries = [
            {"custom_id": name, "params": body_of(self._provider.quirks(request).adapt(request))}
            for name, request in requests.items()
        ]
        call = self._routes.create(requests=[], extra_body={"requests": entries})
        return self._decode(await self._read(call), _Batch).id

    async def state(self, id: str) -> BatchState:
        batch = self._decode(await self._read(self._routes.retrieve(id)), _Batch)
        return BatchState(batch.size, batch.processing_status == "ended")

    async def answers(self, id: str) -> dict[str, BatchAnswer | ProviderError]:
        import httpx2

        # Not the batch's own `results_url`, which behind a gateway would take its key elsewhere.
        path = f"/v1/messages/batches/{quote(id, safe='')}/results"
        data = await self._read(self._client().get(path, cast_to=httpx2.Response))
        lines = (self._decode(line, _Line) for line in data.splitlines() if line.strip())
        return {line.custom_id: self._answer(line.result) for line in lines}

    async def cancel(self, id: str) -> None:
        await self._read(self._routes.cancel(id))

    async def recent(self, size: int) -> list[str]:
        page = self._decode(await self._read(self._routes.list(limit=_RECENT)), _Page)
        return [batch.id for batch in page.data if batch.size == size]

    @property
    def _routes(self) -> Any:
        return self._client().messages.batches.with_raw_response

    async def _read(self, call: Awaitable[Any]) -> bytes:
        with self._provider.explained():
            async with asyncio.timeout(_PATIENCE * self._provider.preset.stall_seconds):
                response = await call
                return bytes(await getattr(response, "http_response", response).aread())

    def _decode(self, data: bytes, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(data, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise ProviderError(
                message("{host} sent something unreadable.", host=self.host)
            ) from None

    def _answer(self, result: _Result) -> BatchAnswer | ProviderError:
        if result.error:
            return failure(self._provider.access, result.error)
        if not (answer := result.message):
            return ProviderError(message("The request was cancelled, or has expired."))
        text = "".join(block.text or "" for block in answer.content if block.type == "text")
        usage = counted(Usage(), answer.usage or Counts())
        return BatchAnswer(text, usage, stop_of(answer.stop_reason or "end_turn"))
