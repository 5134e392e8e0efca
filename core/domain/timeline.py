"""How a source's times relate to its video. It holds for every language of the source."""

from typing import Protocol, TypeVar

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.domain.frames import FrameRate


class _Timed(Protocol):
    @property
    def start(self) -> int | None: ...

    @property
    def end(self) -> int | None: ...


T = TypeVar("T", bound=_Timed)


class Sync(Value, frozen=True):
    """A change to all of a file's times: each is multiplied by `scale`, and then shifted."""

    scale: float = 1.0
    shift: float = 0.0
    """Milliseconds."""

    def __bool__(self) -> bool:
        return self != Sync()

    def then(self, later: "Sync") -> "Sync":
        """Returns both as one. It rounds, so that a change and its opposite leave nothing."""
        scale, shift = self.scale * later.scale, self.shift * later.scale + later.shift
        return Sync(1.0 if abs(scale - 1) < 1e-12 else scale, round(shift, 4))

    def time(self, time: int) -> int:
        """Returns the new time, which may be before the film starts."""
        return round(time * self.scale + self.shift)

    def moved(self, cue: T) -> T:
        """Returns a segment or a cue at its new times, with none before the film starts."""
        if not self or cue.start is None or cue.end is None:
            return cue
        start, end = max(0, self.time(cue.start)), max(0, self.time(cue.end))
        return replace(cue, start=start, end=end)  # type: ignore[type-var]


class Footage(Value, frozen=True):
    """What was found in a video."""

    name: str
    """The file's name, without its folder."""
    digest: str
    rate: FrameRate
    length: int
    cuts: tuple[int, ...]
    """The time of the first frame of each new shot, in order."""

    def require_rate(self, rate: FrameRate) -> None:
        if rate.per_second != self.rate.per_second:
            problem = _(
                "{file} has {theirs} frames a second, but the subtitles' frame rate is set to "
                "{ours}.",
                file=self.name,
                theirs=self.rate,
                ours=rate,
            )
            raise DiglotError(problem)


class Timeline(Value, frozen=True):
    sync: Sync = Sync()
    rate: FrameRate | None = None
    footage: Footage | None = None
    revision: int = 0
    """It counts the changes, so that the later one holds when a job comes back in a pack."""
