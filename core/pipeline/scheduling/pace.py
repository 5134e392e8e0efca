"""How many requests may be in flight, and when all of them must wait."""

from time import monotonic

FIRST_WAIT = 0.5
_LONGEST_WAIT = 30.0


class Pace:
    """Sets the pace of all workers, so that they slow down and recover together."""

    def __init__(self, ceiling: int) -> None:
        self.ceiling = self.limit = ceiling
        self.reason = ""
        """Why everything is waiting."""
        self.has_succeeded = False
        self._until = 0.0
        self._troubled_since: float | None = None
        self._waits = 0
        self._calm = 0

    @property
    def wait(self) -> float:
        """Seconds until the next request may start."""
        return max(0.0, self._until - monotonic())

    @property
    def trouble(self) -> float:
        """The seconds for which nothing will have worked, once the wait is over."""
        since = self._troubled_since
        return 0.0 if since is None else monotonic() + self.wait - since

    def succeeded(self) -> None:
        self.has_succeeded = True
        self.reset_waits()
        self._calm += 1
        if self._calm >= self.limit and self.limit < self.ceiling:
            self.limit, self._calm = self.limit + 1, 0

    def reset_waits(self) -> None:
        self._troubled_since, self._waits = None, 0

    def slow_down(self, reason: str, in_flight: int, retry_after: float | None) -> None:
        """Lowers the limit to what the server did take, but by half at most at a time."""
        self.limit, self._calm = max(1, self.limit // 2, min(self.limit, in_flight - 1)), 0
        self.pause_all(reason, retry_after)

    def halve(self) -> None:
        self.limit, self._calm = max(1, self.limit // 2), 0

    def pause_all(self, reason: str, seconds: float | None = None) -> None:
        now = monotonic()
        if seconds is None:
            if self.wait:  # Requests that were in flight together fail together: that counts once.
                return
            seconds = min(_LONGEST_WAIT, FIRST_WAIT * 2 ** min(self._waits, 16))
            self._waits += 1
        self.reason, self._until = reason, max(self._until, now + seconds)
        self._troubled_since = self._troubled_since or now
