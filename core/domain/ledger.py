"""All of a job's deliveries, as they are stored.

Two deliveries have most of their lines in common. Each distinct line is stored once, so a job can
keep every delivery that it has made.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import Generic, TypeVar

from msgspec.structs import replace

from diglot.core.base.value import Value
from diglot.core.domain.delivery import Delivery, OutputBlock, OutputChecksums, SentLine

T = TypeVar("T", bound=Hashable)
Runs = tuple[tuple[int, int], ...]
"""The start and the end of each stretch of a pool's items."""


class _Stored(Value, frozen=True):
    head: Delivery
    """The delivery without its lines, its blocks and its frame's items."""
    lines: Runs = ()
    blocks: Runs = ()
    frame: Runs = ()


class Ledger(Value, frozen=True):
    stored: tuple[_Stored, ...] = ()
    lines: tuple[SentLine, ...] = ()
    blocks: tuple[OutputBlock, ...] = ()
    frame_items: tuple[tuple[int, int], ...] = ()

    def heads(self) -> list[Delivery]:
        """Returns the deliveries without their contents, which is quick. The oldest is first."""
        return [each.head for each in self.stored]

    def deliveries(self) -> list[Delivery]:
        """Returns the whole deliveries. The oldest is first."""
        return [
            replace(
                each.head,
                lines=_items(self.lines, each.lines),
                blocks=_items(self.blocks, each.blocks),
                frame=replace(each.head.frame, items=_items(self.frame_items, each.frame)),
            )
            for each in self.stored
        ]

    def adding(self, deliveries: Iterable[Delivery]) -> "Ledger":
        """Returns it with these as the latest. One that is made again is not stored twice."""
        lines, blocks, items = _Pool(self.lines), _Pool(self.blocks), _Pool(self.frame_items)
        stored = list(self.stored)
        for delivery in deliveries:
            frame = OutputChecksums(delivery.frame.whole, (), delivery.frame.text)
            new = _Stored(
                replace(delivery, lines=(), blocks=(), frame=frame),
                lines.add(delivery.lines),
                blocks.add(delivery.blocks),
                items.add(delivery.frame.items),
            )
            stored = [old for old in stored if _identity(old) != _identity(new)]
            stored.append(new)
        return Ledger(tuple(stored), lines.items(), blocks.items(), items.items())

    def with_heads(self, change: Callable[[Delivery], Delivery]) -> "Ledger":
        """Returns it with a change to each delivery's path or flags."""
        stored = (replace(each, head=change(each.head)) for each in self.stored)
        return replace(self, stored=tuple(stored))

    def with_each(self, change: Callable[[Delivery], Delivery]) -> "Ledger":
        """Returns it with a change to each whole delivery. Nothing of the old ones is left."""
        return Ledger().adding(map(change, self.deliveries()))


class _Pool(Generic[T]):
    def __init__(self, items: Iterable[T]) -> None:
        self._places = {item: place for place, item in enumerate(items)}

    def add(self, items: Iterable[T]) -> Runs:
        runs: list[tuple[int, int]] = []
        for item in items:
            place = self._places.setdefault(item, len(self._places))
            if runs and runs[-1][1] == place:
                runs[-1] = (runs[-1][0], place + 1)
            else:
                runs.append((place, place + 1))
        return tuple(runs)

    def items(self) -> tuple[T, ...]:
        return tuple(self._places)


def _items(pool: Sequence[T], runs: Runs) -> tuple[T, ...]:
    return tuple(chain.from_iterable(pool[start:end] for start, end in runs))


def _identity(stored: _Stored) -> Hashable:
    return stored.head.path, stored.head.digest, stored.head.reference, stored.lines
