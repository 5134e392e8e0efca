"""What the Anthropic-style and OpenAI-style providers share: one guarded stream of events."""

import asyncio
import dataclasses
import os
import zlib
from abc import abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, aclosing, contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from math import ceil
from time import monotonic
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import urlsplit

import msgspec
from msgspec.structs import replace

from diglot.core.base.messages import _, message
from diglot.core.providers import keychain
from diglot.core.providers.base import (
    Event,
    FatalError,
    Progress,
    Provider,
    ProviderError,
    RejectedError,
    Request,
    Stop,
    UnreachableError,
    Usage,
)
from diglot.core.providers.failures import failure, quote
from diglot.core.providers.presets import Access, Preset
from diglot.core.providers.quirks import LEAST_OUTPUT, Quirks, most_input_tokens, token_scale
from diglot.core.providers.reasoning import ReasoningFilter
from diglot.core.text.tokens import estimate_tokens, token_weight

if TYPE_CHECKING:
    import httpx2

_CONNECT_SECONDS = 15
_PING_PATIENCE = 4
"""Pings keep an answer that has begun alive for this many stall times."""
_LONGEST_EVENT = 4_000_000
_LOOP_SAMPLE = 1000
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass
class StreamedAnswer:
    """What a stream has told so far."""

    quirks: Quirks
    parts: list[str] = field(default_factory=list)
    written: float = 0
    """An estimate of the tokens that have come, thinking included."""
    usage: Usage = field(default_factory=Usage)
    output_counted: bool = False
    stop: Stop | None = None
    has_begun: bool = False
    error: object = None

    def add(self, text: str | None, thinking: str | None) -> None:
        if text:
            self.parts.append(text)
        self.written += token_weight((text or "") + (thinking or ""))


class RemoteProvider(Provider):
    sdk: ClassVar[str]
    vendor_host: ClassVar[str]
    thinking_patience: ClassVar[int]
    """How many stall times a model may think in silence before its first word."""

    def __init__(self, preset: Preset, access: Access) -> None:
        self.preset = preset
        self.access = access
        self._client: Any = None
        self._quirks: dict[str, Quirks] = {}

    @abstractmethod
    def _make_client(self, http_client: "httpx2.AsyncClient") -> object:
        """Runs in a thread, so it should import whatever a request will need."""

    @abstractmethod
    def _post(self, request: Request) -> AbstractAsyncContextManager[Any]:
        """Opens the SDK's raw response. Its typed events cost many times the CPU of `_read`."""

    @abstractmethod
    def _read(self, data: bytes, answer: StreamedAnswer) -> None:
        """Adds one server-sent event to the answer."""

    def most_usage(self, request: Request) -> Usage:
        return Usage(most_input_tokens(request), self.quirks(request).adapt(request).max_tokens)

    def room_for_output(self, request: Request) -> int | None:
        return self.quirks(request).room_for_output(request)

    def quirks(self, request: Request) -> Quirks:
        if request.model not in self._quirks:
            self._quirks[request.model] = Quirks(self.preset, request.model)
        return self._quirks[request.model]

    async def prepare(self, progress: Progress) -> None:
        if self.access.keyring_entry and not self.access.key:
            progress(_("Asking the system's keyring for the key"), None)
            if not (key := await keychain.read(self.access.keyring_entry)):
                raise FatalError(
                    message(
                        "The system's keyring did not give the key. Unlock it, enter the key "
                        "again at the desk, or set {variable}.",
                        variable=self.preset.key_variables[0],
                    )
                )
            self.access = dataclasses.replace(self.access, key=key)
        if self._client is None:
            progress(_("Connecting to {host}", host=self.access.host), None)
            self._client = await asyncio.to_thread(self._start)

    async def close(self) -> None:
        client, self._client = self._client, None
        if client is not None:
            await client.close()

    async def stream(self, request: Request) -> AsyncGenerator[Event, None]:
        await self.prepare(lambda *ignored: None)
        answer, started = StreamedAnswer(self.quirks(request)), monotonic()
        try:
            async with aclosing(self._stream(request, answer)) as events:
                async for event in events:
                    yield event
        except ProviderError as error:
            is_dropped = type(error) is ProviderError and not (
                answer.parts or answer.output_counted
            )
            if is_dropped and monotonic() - started > self.preset.stall_seconds:
                # The model may have been thinking all that time, which is billed but never counted.
                sent = answer.quirks.adapt(request)
                answer.written = sent.max_tokens
                yield _usage_so_far(sent, answer)
            raise

    async def _stream(
        self, request: Request, answer: StreamedAnswer
    ) -> AsyncGenerator[Event, None]:
        quirks, told, problem = answer.quirks, Usage(), None
        taken, shown = 0, 0.0
        async with AsyncExitStack() as stack:
            sent, response = await self._open(request, stack)
            reasoning = ReasoningFilter(sent.user, thinks_untagged=quirks.thinks_untagged)
            try:
                async with aclosing(self._receive(response, answer, sent)) as arrivals:
                    async for _arrival in arrivals:
                        if (usage := _usage_so_far(sent, answer)) != told:
                            yield (told := usage)
                        if text := reasoning.feed("".join(answer.parts[taken:])):
                            yield text
                        taken, shown = len(answer.parts), shown + token_weight(text)
                        if _runs_away(shown, reasoning.held, request.max_tokens):
                            answer.stop = answer.stop or Stop.TRUNCATED
                            break
            except ProviderError as error:
                problem = error
        quirks.thinks_untagged |= reasoning.thinks_untagged
        if text := reasoning.end(complete=answer.stop is Stop.COMPLETE):
            yield text
        if answer.stop is None:
            raise problem or self._unfinished(answer)
        yield answer.stop

    def _thinking_seconds(self, request: Request) -> float:
        """Returns how long to wait for the first word. A probe has no room to think."""
        has_room = request.ceiling is None or request.ceiling > LEAST_OUTPUT
        return self.preset.stall_seconds * (self.thinking_patience if has_room else 1)

    async def _open(self, request: Request, stack: AsyncExitStack) -> tuple[Request, Any]:
        """Sends the request, and again at once if a refusal showed how to adapt it."""
        quirks, tried = self.quirks(request), []
        while True:
            sent = quirks.adapt(request)
            tried.append(quirks.form_of(request))
            try:
                with self.explained():
                    async with asyncio.timeout(self._thinking_seconds(request)):
                        return sent, await stack.enter_async_context(self._post(sent))
            except RejectedError as error:
                if type(error) is RejectedError:
                    quirks.learn(str(error), sent)
                if quirks.form_of(request) in tried:
                    raise

    async def _receive(
        self, response: Any, answer: StreamedAnswer, request: Request
    ) -> AsyncGenerator[None, None]:
        """Fills the answer, and pauses after each arrival."""
        stall, clock = self.preset.stall_seconds, asyncio.get_running_loop().time
        chunks: AsyncIterator[bytes] = response.iter_bytes()
        rest, written, last_word = b"", 0.0, clock()
        limit = request.max_tokens
        while True:
            if answer.parts:
                deadline = min(clock() + stall, last_word + _PING_PATIENCE * stall)
            else:
                deadline = last_word + self._thinking_seconds(request)
            with self.explained():
                async with asyncio.timeout_at(deadline):
                    chunk = await anext(chunks, None)
            # Not `iter_lines`, which also splits at U+2028 inside a string.
            *lines, rest = (rest + (b"\n" if chunk is None else chunk)).split(b"\n")
            readable = self._read_lines(lines, answer, limit) and len(rest) < _LONGEST_EVENT
            yield
            if answer.error is not None:
                raise failure(self.access, answer.error)
            if not readable:
                raise ProviderError(
                    message("{host} sent something unreadable.", host=self.access.host)
                )
            if answer.written > limit:  # The server pays the limit no heed.
                answer.stop = answer.stop or Stop.TRUNCATED
                return
            if chunk is None:
                return
            if answer.written != written:
                written, last_word = answer.written, clock()

    def _read_lines(self, lines: list[bytes], answer: StreamedAnswer, limit: int) -> bool:
        try:
            for line in lines:
                if answer.error is not None or answer.written > limit:
                    break
                name, _colon, data = line.partition(b":")
                if name == b"data" and data.strip() not in (b"", b"[DONE]"):
                    self._read(data, answer)
                    answer.has_begun = True
                elif name == b"error":  # As llama.cpp's older releases have it.
                    answer.error = msgspec.json.decode(data)
                elif line.startswith((b'{"', b'[{"')) and b'"error"' in line:  # With status 200.
                    answer.error = msgspec.json.decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return False
        return True

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns whatever the SDK raises into a ProviderError."""
        import httpx2
        from socksio import SOCKSError

        sdk, host = import_module(self.sdk), self.access.host
        try:
            yield
        except sdk.APIStatusError as error:
            raise failure(
                self.access, error.body, error.status_code, error.response.headers
            ) from None
        except TimeoutError:
            raise ProviderError(
                message("{host} stopped responding, so the request was cancelled.", host=host)
            ) from None
        except (sdk.APIConnectionError, httpx2.HTTPError, SOCKSError) as error:
            cause = error.__cause__ if isinstance(error, sdk.APIConnectionError) else error
            why = quote(self.access, cause) or type(cause).__name__
            if isinstance(cause, httpx2.ProxyError | SOCKSError):
                wording = message(
                    "{host} cannot be reached through the proxy ({why}).", host=host, why=why
                )
                raise UnreachableError(wording) from None
            if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise UnreachableError(
                    message("{host} cannot be reached ({why}).", host=host, why=why)
                ) from None
            raise ProviderError(
                message("The connection to {host} broke ({why}).", host=host, why=why)
            ) from None

    def _start(self) -> object:
        import httpx2

        _name_socks_version()
        is_direct = self.preset.is_local and urlsplit(self.access.url).hostname in _THIS_MACHINE
        # A redirect would carry `x-api-key` to another host. Stalls are timed in `_receive`.
        try:
            return self._make_client(
                import_module(self.sdk).DefaultAsyncHttpxClient(
                    follow_redirects=False,
                    trust_env=not is_direct,
                    timeout=httpx2.Timeout(None, connect=_CONNECT_SECONDS),
                )
            )
        except (ImportError, ValueError, OSError, httpx2.InvalidURL) as error:
            # The HTTP library may quote any part of an address that it cannot read.
            is_unreadable = isinstance(error, httpx2.InvalidURL)
            why = message("an address is not valid") if is_unreadable else quote(self.access, error)
            raise FatalError(
                message("Cannot connect ({why}). Check the base URL and any proxy.", why=why)
            ) from None

    def _foreign_headers(self) -> list[str]:
        """Returns the headers that the SDK takes from the environment for another host."""
        prefix = self.sdk.upper()
        meant_for = os.environ.get(f"{prefix}_BASE_URL", "").strip()
        if self.access.url == meant_for or (not meant_for and self.access.host == self.vendor_host):
            return []
        lines = os.environ.get(f"{prefix}_CUSTOM_HEADERS", "").split("\n")
        return [line.partition(":")[0].strip() for line in lines if ":" in line]

    def _unfinished(self, answer: StreamedAnswer) -> ProviderError:
        host = self.access.host
        if answer.has_begun:
            return ProviderError(message("{host} stopped in the middle of the answer.", host=host))
        return ProviderError(
            message("The reply from {host} is not a model's answer. Check the base URL.", host=host)
        )


def _runs_away(shown: float, held: str, limit: int) -> bool:
    """Tells whether the answer is too long, or goes in circles and so compresses very well."""
    if shown > limit or len(held) < _LOOP_SAMPLE:
        return shown > limit
    tail = held[-_LOOP_SAMPLE:].encode(errors="replace")
    return token_weight(held) > limit and len(zlib.compress(tail)) < len(tail) / 8


def _usage_so_far(request: Request, answer: StreamedAnswer) -> Usage:
    """Returns the server's counts or an estimate, since a stream that breaks is billed too."""
    usage, scale = answer.usage, token_scale(request.model)
    if answer.written and not usage.all_input_tokens:
        read = ceil(scale * estimate_tokens(request.system + request.user))
        usage = replace(usage, input_tokens=read)
    if answer.written and not answer.output_counted:
        usage = replace(usage, output_tokens=min(request.max_tokens, ceil(scale * answer.written)))
    return usage


def _name_socks_version() -> None:
    """Mends the `socks://` of GNOME and Clash, which the HTTP library refuses even unused."""
    for name, value in os.environ.items():
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks", "socks5h", 1)
