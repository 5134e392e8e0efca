"""What the scheduler queues, and why it may stop."""

from collections.abc import Callable
from dataclasses import dataclass, field

from diglot.core.base.value import Value
from diglot.core.domain.document import Chunk
from diglot.core.pipeline.scheduling.setbacks import Setbacks
from diglot.core.pipeline.tasks.base import Task
from diglot.core.store.job import Job


class Halt(Value, frozen=True):
    reason: str
    over_budget: bool = False


@dataclass(order=True)
class Lane:
    """A chunk, or a single errand. It has one request in flight at most."""

    rank: int
    job: Job = field(compare=False)
    plan: Callable[["Lane"], Task | None] = field(compare=False)
    chunk: Chunk | None = field(default=None, compare=False)
    then: Callable[[], None] | None = field(default=None, compare=False)
    """Called when an errand is over."""
    setbacks: Setbacks = field(default_factory=Setbacks, compare=False)
    taken: bool = field(default=False, compare=False)
    """Queued, in flight, or waiting to try again."""
