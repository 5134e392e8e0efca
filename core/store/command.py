"""A person's command as it is logged: enough to undo it, and then to redo it."""

from collections.abc import Hashable, Iterator
from typing import Any, Self

from msgspec import Raw, convert, to_builtins
from msgspec.structs import fields, replace

from diglot.core.base.messages import Message
from diglot.core.base.value import Value
from diglot.core.domain.records import JobRecord
from diglot.core.domain.state import Allowance, Draft, Reviewed, State, values_of
from diglot.core.domain.terms import Term

_BOOKKEEPING = {"output", "output_is_current", "terms_checked"}
_RECORD_TYPES = {f.name: f.type for f in fields(JobRecord) if f.name not in _BOOKKEEPING}


class SegmentChange(Value, frozen=True):
    job: str
    key: int
    fields: tuple[str, ...]
    state: Reviewed
    """The other value of each of those fields. Undo and redo both swap them in."""
    source: str = ""
    """What the other revision translates, since the file may change before it is swapped in."""

    @classmethod
    def of(cls, job: str, key: int, fields: tuple[str, ...], state: State, source: str) -> Self:
        values = Reviewed(**{name: getattr(state, name) for name in fields})
        source = state.outdated.source if state.outdated else source
        return cls(job, key, fields, values, source if values.revision else "")

    def values(self) -> dict[str, object]:
        return {name: getattr(self.state, name) for name in self.fields}


class RecordChange(Value, frozen=True):
    """One field of a job's record. The values are plain data."""

    job: str
    field: str
    other: Any
    left: Any
    """What the command left there."""

    def swapped_into(self, record: JobRecord) -> JobRecord:
        """Returns the record with the other value. A list keeps what was added to it since."""
        shape = _RECORD_TYPES[self.field]
        value = convert(self.other, shape)
        if isinstance(value, tuple):
            known = {*value, *convert(self.left, shape)}
            value += tuple(item for item in getattr(record, self.field) if item not in known)
        return replace(record, **{self.field: value})

    def opposite(self) -> "RecordChange":
        return replace(self, other=self.left, left=self.other)


class EntryChange(Value, frozen=True):
    owner: str
    kind: str
    name: str
    value: Raw
    """The other value, as it is stored."""


class Command(Value, frozen=True):
    """What one command changed. Each list is in the order of events, and undo goes backwards."""

    segments: tuple[SegmentChange, ...] = ()
    terms: tuple[tuple[str, str, Term | None], ...] = ()
    """The language pair, the term's key, and its other value."""
    allowances: tuple[tuple[str, tuple[Allowance, ...]], ...] = ()
    records: tuple[RecordChange, ...] = ()
    entries: tuple[EntryChange, ...] = ()
    wording: Message | None = None
    """Its label, where that can be shown in any language."""

    def followed_by(self, later: "Command") -> "Command":
        return Command(
            self.segments + later.segments,
            self.terms + later.terms,
            self.allowances + later.allowances,
            self.records + later.records,
            self.entries + later.entries,
            self.wording,
        )

    def places(self) -> set[Hashable]:
        """Returns what it changed. Commands with no place in common can be undone in any order."""
        return {
            *(change.key for change in self.segments),
            *((pair, key) for pair, key, term in self.terms),
            *(pair for pair, allowed in self.allowances),
            *((change.job, change.field) for change in self.records),
            *((change.owner, change.kind, change.name) for change in self.entries),
        }


def undoable_fields(before: State, after: State) -> tuple[str, ...]:
    """Returns the names of the fields that undo must put back after this change."""
    old = values_of(before, Reviewed)
    changed = {name for name, value in old.items() if value != getattr(after, name)}
    if after.needs_new_request(
        before
    ):  # Undoing a retry also takes back the answer that it brings.
        changed |= {*Draft.__struct_fields__, "approved"}
    return tuple(sorted(changed))


def record_changes(before: JobRecord, after: JobRecord) -> Iterator[RecordChange]:
    for name in _RECORD_TYPES:
        if (old := getattr(before, name)) != (new := getattr(after, name)):
            yield RecordChange(after.key, name, to_builtins(old), to_builtins(new))
