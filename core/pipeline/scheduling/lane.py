"""What the scheduler queues, and how a request that fails is tried again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from diglot.core.base.value import Value
from diglot.core.domain.document import Chunk
from diglot.core.pipeline.tasks.base import Task
from diglot.core.store.job import Job

_TRIES = 3
_TRIES_ALONE = 2


class Outcome(Enum):
    """How one attempt at a request ended."""

    OVER = auto()
    """It was answered, or given up."""
    AGAIN = auto()
    AGAIN_AFTER_A_REST = auto()
    BATCHED = auto()
    """Its answer will come with a batch."""


class Retries:
    """Retries a request, then again after a wait, then by halves until the bad line is alone."""

    def __init__(self) -> None:
        self.failures = 0
        self.most: int | None = None
        """How many segments the next request may have, while one is being split."""
        self.is_seeking_filtered_line = False
        """A content filter objected, so requests go with no context until the line is found."""
        self._has_passed = False
        """Whether the filter has let a request through since the search began."""
        self._suspects = 0
        """How many segments are left of the last request that failed."""

    def succeeded(self, segments: int) -> None:
        self.failures, self._suspects = 0, max(0, self._suspects - segments)
        self._has_passed = self.is_seeking_filtered_line
        if self.is_seeking_filtered_line:
            # The rest is known to hold the line, so there is no need to send it whole.
            self.is_seeking_filtered_line = self._suspects > 0
            self.most = (self._suspects + 1) // 2 if self._suspects else None
        elif self.most:
            self.most = self._suspects or self.most * 4

    def refused(self, segments: int | None) -> Outcome:
        """Handles a refusal. A model may refuse by chance, so a line alone gets more tries."""
        if segments == 1 and self.is_seeking_filtered_line and self.failures < _TRIES_ALONE:
            self.failures += 1
            return Outcome.AGAIN
        return self.filtered(segments)

    def filtered(self, segments: int | None) -> Outcome:
        """Narrows the search for a filtered line. `segments` is None if it cannot be split."""
        self.failures = 0
        if not self.is_seeking_filtered_line:  # The line may be in the context alone.
            self._seek(segments or 0, segments)
            self._has_passed = False
            return Outcome.AGAIN
        if segments and segments > 1:
            self._seek(segments, segments // 2)
            return Outcome.AGAIN
        if segments and not self._has_passed:  # Bad lines come in runs.
            self._seek(1, 1)
        else:
            self.is_seeking_filtered_line, self._suspects, self.most = False, 0, None
        return Outcome.OVER

    def failed(self, segments: int) -> Outcome:
        self.failures += 1
        if self.most is None and self.failures < _TRIES:
            return Outcome.AGAIN_AFTER_A_REST if self.failures > 1 else Outcome.AGAIN
        if segments == 1 and self.failures < _TRIES_ALONE:
            return Outcome.AGAIN
        self.failures = 0
        if segments == 1:
            self._suspects = 0
            return Outcome.OVER
        self._suspects, self.most = segments, segments // 2
        return Outcome.AGAIN

    def _seek(self, suspects: int, most: int | None) -> None:
        self.is_seeking_filtered_line, self._suspects, self.most = True, suspects, most


class Halt(Value, frozen=True):
    reason: str
    over_budget: bool = False


@dataclass(order=True)
class Lane:
    """A place in the queue, for a chunk or a single task. It has one request out at most."""

    is_deferred: bool = field(default=False, kw_only=True)
    """It has only proofreading left that nobody asked for, so all other lanes go first."""
    rank: int
    job: Job = field(compare=False)
    plan: Callable[["Lane"], Task | None] = field(compare=False)
    chunk: Chunk | None = field(default=None, compare=False)
    then: Callable[[], None] | None = field(default=None, compare=False)
    """What to call when a single task is over."""
    retries: Retries = field(default_factory=Retries, compare=False)
    taken: bool = field(default=False, compare=False)
    """Queued, in flight, or waiting to try again."""
