"""Named values that belong to a job, a source or a language pair. Each kind is declared here."""

from typing import Generic, NamedTuple, TypeVar

from msgspec.json import encode

from diglot.core.domain.batch import Ticket
from diglot.core.domain.brief import Brief, BriefProgress, Point
from diglot.core.domain.ledger import Ledger
from diglot.core.domain.state import Allowance
from diglot.core.domain.terms import Edition, Term
from diglot.core.domain.timeline import Timeline
from diglot.core.store.store import Store

T = TypeVar("T")


class EntryKind(NamedTuple, Generic[T]):
    name: str
    """Part of the store's format."""
    shape: type[T]
    undoable: bool = True
    """Whether undo takes back what a command did to it."""


DELIVERIES = EntryKind("deliveries", Ledger, undoable=False)
RECEIVED = EntryKind("received", bool)
PREVIOUS = EntryKind("previous", bool, undoable=False)
"""It is there once a job has taken over from that of an earlier version."""
DELETED = EntryKind("deleted", bool)
BRIEF = EntryKind("brief", Brief)
FACT = EntryKind("fact", Point)
TIMELINE = EntryKind("timeline", Timeline)
READING = EntryKind("reading", BriefProgress, undoable=False)
EDITION = EntryKind("edition", Edition, undoable=False)
LAST_EDITION = EntryKind("editions", int, undoable=False)
TICKET = EntryKind("ticket", Ticket, undoable=False)
LINEAGE = EntryKind("lineage", tuple[str, ...], undoable=False)
# The glossary logs these two itself.
TERM = EntryKind("term", Term, undoable=False)
ALLOWANCES = EntryKind("allowances", frozenset[Allowance], undoable=False)


class Entries(Generic[T]):
    """One owner's values of one kind. A kind with a single value needs no name."""

    def __init__(self, store: Store, owner: str, kind: EntryKind[T]) -> None:
        self._store, self._key, self._kind = store, (owner, kind.name), kind

    def get(self, name: str = "") -> T | None:
        stored = self._store.entry(*self._key, name)
        return self._store.decode(stored, self._kind.shape) if stored else None

    def put(self, value: T | None, name: str = "") -> None:
        store, key = self._store, (*self._key, name)
        if self._kind.undoable and key not in store.entries_before:
            store.entries_before[key] = store.entry(*key)
        store.put_entry(*key, None if value is None else encode(value))

    def all(self) -> dict[str, T]:
        """Returns the values by name, the one that was written last at the end."""
        return {name: value for name, value in self.since(0).items() if value is not None}

    def since(self, version: int) -> dict[str, T | None]:
        """Returns the values written after that version of the store, with None for a deletion."""
        return self._store.entries(*self._key, self._kind.shape, version)

    def last_change(self) -> int:
        return self._store.last_change(*self._key)
