"""The one interface to a model, and the ways a request can fail."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Mapping
from enum import StrEnum

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import Message
from diglot.core.base.value import Value
from diglot.core.domain.terms import Term


class Hints(Value, frozen=True):
    """The terms and context, for a model that takes them in a form of its own."""

    terms: tuple[Term, ...] = ()
    context: tuple[tuple[str, str], ...] = ()
    """The lines just before, each with its translation if it has one."""


class Request(Value, frozen=True):
    system: str
    """The same for every request of a job's stage."""
    user: str
    model: str
    max_tokens: int
    """For the visible answer. A provider adds room for thinking."""
    effort: str | None = None
    temperature: float | None = None
    """A wish: sent only where the preset says that the endpoint takes one."""
    records: tuple[tuple[int, str], ...] = ()
    """The IDs and masked texts inside `user`, for a model that cannot follow prompts."""
    hints: Hints = Hints()
    ceiling: int | None = None
    """The most output that can be paid for, thinking included."""
    cached: bool = True
    """Whether to mark `system` for the cache, which costs more unless it is read again."""
    options: dict[str, object] = {}
    """Further fields of the request's body."""


class Usage(Value, frozen=True):
    input_tokens: int = 0
    """Neither read from the cache nor written to it."""
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0

    @property
    def all_input_tokens(self) -> int:
        return self.input_tokens + self.cache_read_tokens + self.cache_write_tokens


class Stop(StrEnum):
    COMPLETE = "complete"
    TRUNCATED = "truncated"
    REFUSED = "refused"


Event = str | Usage | Stop
"""Text of the answer (never reasoning); the request's usage so far; how the answer ended."""

Progress = Callable[[str, float | None], None]
"""Told what is being waited for, and the fraction done if known. Called on the event loop."""


class ProviderError(DiglotError):
    """This request failed; another may not. The message never holds a key."""


class RejectedError(ProviderError):
    """The server is well, but will not take this request, perhaps for its length."""


class FilteredError(RejectedError):
    """A content filter or the model itself objects to something in the request."""


class RefusedError(FilteredError):
    """It is the model that objects, and it may not the next time."""


class ContextFullError(RejectedError):
    """A local server has run out of the context that its requests share."""


class BusyError(ProviderError):
    """The server is overloaded, or a rate limit was reached."""

    def __init__(self, wording: str | Message, retry_after: float | None = None) -> None:
        super().__init__(wording)
        self.retry_after = retry_after


class UnreachableError(ProviderError):
    """No connection could be made."""


class FatalError(ProviderError):
    """No request can succeed: a bad key, an empty account, an unknown model."""


class NotFoundError(FatalError):
    """The server has no such model, path or batch."""


class BatchAnswer(Value, frozen=True):
    text: str
    usage: Usage
    stop: Stop


class BatchState(Value, frozen=True):
    size: int
    has_ended: bool


class Batches(ABC):
    """Sends many requests at once, at a lower price and in the provider's own time."""

    host: str

    @abstractmethod
    async def submit(self, requests: Mapping[str, Request]) -> str:
        """Takes them by name, and gives the batch's ID."""

    @abstractmethod
    async def state(self, id: str) -> BatchState: ...

    @abstractmethod
    async def answers(self, id: str) -> dict[str, BatchAnswer | ProviderError]:
        """Returns the answers by name, once the batch has ended."""

    @abstractmethod
    async def cancel(self, id: str) -> None: ...

    @abstractmethod
    async def recent(self, size: int) -> list[str]:
        """Returns the IDs of the latest batches with so many requests, the newest first."""


class Provider(ABC):
    follows_prompts: bool = True
    takes_hints: bool = False
    """It follows no prompts, but has a place for terms and context."""
    marks_cache: bool = False
    batches: Batches | None = None

    def most_usage(self, request: Request) -> Usage:
        """Returns the most that the request can be billed for."""
        return Usage(0, request.max_tokens)

    def room_for_output(self, request: Request) -> int | None:
        """Returns the tokens that the request leaves for thinking and answer, if they are few."""
        return None

    @abstractmethod
    async def prepare(self, progress: Progress) -> None:
        """Does the slow start (imports, downloads) off the event loop. May raise FatalError."""

    @abstractmethod
    def stream(self, request: Request) -> AsyncGenerator[Event, None]:
        """Makes one attempt, paid for once at most. Ends with a Stop or a ProviderError."""

    @abstractmethod
    async def close(self) -> None: ...
