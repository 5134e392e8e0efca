"""A job's record of the files that it wrote, and of those that it took in."""

from collections.abc import Callable, Mapping
from pathlib import Path

from msgspec.structs import replace

from diglot.core.base.files import real
from diglot.core.domain.delivery import Delivery
from diglot.core.domain.ledger import Ledger
from diglot.core.store.entries import DELIVERIES, RECEIVED, Entries
from diglot.core.store.store import Store


class Deliveries:
    """A job's deliveries. Changes need a transaction. Undo takes back only a receipt."""

    def __init__(self, store: Store, job: str) -> None:
        self._store, self._job = store, job
        self._ledger = Entries(store, job, DELIVERIES)
        self._received = Entries(store, job, RECEIVED)

    @property
    def ledger(self) -> Ledger:
        return self._ledger.get() or Ledger()

    def add(self, delivery: Delivery) -> None:
        """Records a file before it is written, so that a crash leaves no file that is unknown."""
        self._ledger.put(self.ledger.adding([delivery]))

    def mark_arrived(self, delivery: Delivery) -> None:
        """Notes that the file is written, in the place of all earlier ones at its path."""

        def superseded(old: Delivery) -> Delivery:
            is_replaced = old.path == delivery.path and old.digest != delivery.digest
            return replace(old, superseded=True) if is_replaced else old

        self._change_heads(superseded)

    def mark_moved(self) -> None:
        """Notes that the source is leaving its path."""
        self._change_heads(lambda old: replace(old, moved=True))

    def release_path(self, path: str) -> None:
        """Ends the job's claim to that place. A copy of what stood there can still come back."""
        self._change_heads(
            lambda old: replace(old, path="", superseded=True) if old.path == path else old
        )

    def rekey(self, keys: Mapping[int, int]) -> None:
        """Follows a copy of the job, given each segment's new key by its old one."""
        if (ledger := self.ledger).stored:
            self._ledger.put(ledger.with_each(lambda old: old.rekeyed(keys)))

    def inherit(self, other: Ledger, keys: Mapping[int, int]) -> None:
        """Takes over the deliveries of a job that this one replaces, as the latest."""
        ledger = self.ledger
        # Where both have one, this job's knows its own segments better.
        own = {(each.digest, each.reference): each for each in ledger.deliveries()}
        inherited = []
        for delivery in other.deliveries():
            known = own.get((delivery.digest, delivery.reference)) or delivery.rekeyed(keys)
            inherited.append(replace(delivery, lines=known.lines, blocks=known.blocks))
        self._ledger.put(ledger.adding(inherited))

    def for_a_pack(self, root: Path) -> Ledger:
        """Returns them with paths relative to `root`, and no text that has left the source."""
        rows = self._store.segments(self._job)
        sources = {(row.key, row.text) for row in rows}
        sources |= {(row.key, row.state.corrected_source or row.text) for row in rows}
        sources |= {(row.key, row.state.joined_source or row.text) for row in rows}

        def portable(delivery: Delivery) -> Delivery:
            path = real(Path(delivery.path))
            is_inside = delivery.path and path.is_relative_to(root)
            relative = path.relative_to(root).as_posix() if is_inside else ""
            return replace(delivery.without_cut_text(sources), path=relative)

        return self.ledger.with_each(portable)

    def unpack_into(self, root: Path) -> None:
        """Makes the paths that came in a pack absolute."""
        self._change_heads(lambda old: replace(old, path=str(root / old.path)) if old.path else old)

    def has_received(self, policy: str, digest: str) -> bool:
        return self._received.get(f"{policy} {digest}") is not None

    def receive(self, policy: str, digest: str, *, is_replaceable: bool) -> None:
        self._received.put(is_replaceable, f"{policy} {digest}")

    def replaceable(self) -> set[str]:
        """Returns the digests of the files that hold nothing which the job lacks."""
        written = (each.digest for each in self.ledger.heads() if not each.superseded)
        received = (name.split()[-1] for name, whole in self._received.since(0).items() if whole)
        return {*written, *received}

    def _change_heads(self, change: Callable[[Delivery], Delivery]) -> None:
        ledger = self.ledger
        changed = ledger.with_heads(change)
        if changed.stored != ledger.stored:
            self._ledger.put(changed)
