"""A work: one database, whatever is loaded from it, and its transactions.

Every change is made in memory and saved at the end of its transaction. A transaction starts by
catching up with other processes, so each one works on what is really there.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import Raw
from msgspec.structs import replace

from diglot.core.base.messages import Message
from diglot.core.store.command import Command, EntryChange
from diglot.core.store.log import Log
from diglot.core.store.store import Store


class Member(ABC):
    """Loaded from a work, as a job or a glossary is. It knows what a transaction changed in it."""

    @abstractmethod
    def catch_up(self, since: int) -> None:
        """Take in what other processes wrote after that version of the store."""

    @abstractmethod
    def as_command(self, command: Command) -> Command:
        """The command, with what undo needs to take this member's changes back."""

    @abstractmethod
    def save(self, version: int) -> None: ...

    @abstractmethod
    def committed(self) -> None: ...

    @abstractmethod
    def roll_back(self) -> None: ...


M = TypeVar("M", bound=Member)
_NO_VALUE = b"null"


class Work:
    def __init__(self, folder: Path, *, scratch: bool = False, format: int | None = None) -> None:
        self.folder = folder
        self.store = Store(folder, scratch=scratch, format=format)
        self.members: dict[str, Member] = {}
        self.log = Log(self.store)
        self.opened: set[str] = set()
        """The jobs and language pairs that the person has opened. Others load when needed."""
        self.in_transaction = False

    @property
    def title(self) -> str:
        return self.folder.name.rpartition("-")[0]

    def loaded(self, kind: type[M]) -> list[M]:
        return [member for member in self.members.values() if isinstance(member, kind)]

    def load(self, kind: type[M], key: str, read: Callable[[], M]) -> M:
        """The one member with this key, read from the store the first time."""
        if not isinstance(member := self.members.get(key), kind):
            with self.transaction():
                member = self.members[key] = read()
        return member

    def is_open(self, key: str) -> bool:
        """With nothing opened, a command is about the whole work."""
        return key in self.opened or not self.opened

    def refresh(self) -> None:
        """Take in what other processes have done."""
        if self.store.version() != self.store.seen:
            with self.transaction():
                pass

    @contextmanager
    def command(self, label: str | Message, *, continues: bool = False) -> Iterator[None]:
        """A person's action: checked at once, and logged for undo. Inner ones join the outer.

        One that `continues` joins the last, if that was given in this process with the same label.
        """
        outermost = not self.in_transaction
        with self.transaction():
            yield
            if outermost and (command := self._as_command()) != Command():
                wording = label if isinstance(label, Message) else None
                self.log.add(str(label), replace(command, wording=wording), continues=continues)

    def swap_entries(self, changes: Sequence[EntryChange]) -> tuple[EntryChange, ...]:
        """For undo and redo, as a transaction's first change. Gives the opposite."""
        opposite = []
        for change in reversed(changes):
            key, value = (change.owner, change.kind, change.name), bytes(change.value)
            opposite.append(replace(change, value=Raw(self.store.entry(*key) or _NO_VALUE)))
            self.store.put_entry(*key, None if value == _NO_VALUE else value)
        for owner in {change.owner for change in changes} & self.members.keys():
            self.members[owner].catch_up(self.store.version())
        return tuple(opposite)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, in memory as on disk. It must not span an `await`."""
        if self.in_transaction:
            yield
            return
        self.in_transaction, members = True, dict(self.members)
        try:
            with self.store.transaction() as version:
                for member in members.values() if version - 1 != self.store.seen else ():
                    member.catch_up(self.store.seen)
                yield
                for member in self.members.values():
                    member.save(version)
        except BaseException:
            for member in self.members.values():
                member.roll_back()
            self.members = members
            raise
        finally:
            self.in_transaction = False
        for member in list(self.members.values()):
            member.committed()

    def _as_command(self) -> Command:
        command = Command(
            entries=tuple(
                EntryChange(*key, Raw(before or _NO_VALUE))
                for key, before in self.store.entries_before.items()
                if before != self.store.entry(*key)
            )
        )
        for member in list(self.members.values()):
            command = member.as_command(command)
        return command
