"""Marks a system prompt for the provider's cache only where that saves money.

A write costs a quarter more than plain input, and a read a tenth of it. An entry can be read only
once an answer to it has begun, so one request writes it while those that start with it wait.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic

from msgspec.structs import replace

from diglot.core.providers.base import Event, Request, Usage
from diglot.core.text.tokens import estimate_tokens

_SHORTEST_PREFIX = 512
_LIFE_SECONDS = 290
_PATIENCE_SECONDS = 2.0


@dataclass
class _Entry:
    expires: float = 0
    written: asyncio.Event = field(default_factory=asyncio.Event)


class PromptCache:
    def __init__(self) -> None:
        self._entries: dict[tuple[str, str], _Entry] = {}

    @asynccontextmanager
    async def use(
        self, request: Request, *, more_to_come: bool
    ) -> AsyncIterator[tuple[Request, Callable[[Event], None]]]:
        """Gives the request to send, and what to tell each event of its answer."""
        key, now = (request.model, request.system), monotonic()
        self._entries = {k: entry for k, entry in self._entries.items() if entry.expires > now}
        if entry := self._entries.get(key):
            if estimate_tokens(request.system) >= _SHORTEST_PREFIX:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PATIENCE_SECONDS):
                        await entry.written.wait()
            if readable := entry.written.is_set() and key in self._entries:
                entry.expires = monotonic() + _LIFE_SECONDS
            yield replace(request, cached=readable), lambda event: None
        elif more_to_come:
            entry = self._entries[key] = _Entry(now + _LIFE_SECONDS)
            try:
                yield replace(request, cached=True), lambda event: _watch(entry, event)
            finally:
                if not entry.written.is_set():  # It failed, so the next to come writes it.
                    self._entries.pop(key, None)
                    entry.written.set()
        else:
            yield replace(request, cached=False), lambda event: None


def _watch(entry: _Entry, event: Event) -> None:
    """Frees those that wait, unless the first count says that the entry is being written."""
    is_writing = isinstance(event, Usage) and event.cache_write_tokens and event.output_tokens <= 1
    if not is_writing:
        entry.written.set()
