"""What is stored of a request that waits in a provider's batch."""

from diglot.core.base.value import Value
from diglot.core.domain.state import State


class RequestedSegment(Value, frozen=True):
    """One segment, as it was when the request was made."""

    key: int
    id: int
    source: str
    step: str
    state: State


class Ticket(Value, frozen=True):
    """All that a later run needs to take the answer in."""

    name: str
    """The request's ID in the batch."""
    host: str
    stage: str
    model: str
    dollars: float
    """The most that it can cost."""
    segments: tuple[RequestedSegment, ...]
    round: str = ""
    """The same for all of one batch, and known before that is sent."""
    size: int = 0
    """How many requests the batch has."""
    batch: str = ""
    """The provider's ID, once that has come back."""
