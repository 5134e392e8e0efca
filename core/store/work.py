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
    """A job or a glossary that is loaded from a work, and knows what a transaction changed."""

    @abstractmethod
    def catch_up(self, since: int) -> None:
        """Takes in what other processes wrote after that version of the store."""

    @abstractmethod
    def as_command(self, command: Command) -> Command:
        """Returns the command, with what undo needs to take this member's changes back."""

    @abstractmethod
    def save(self, version: int) -> None: ...

    @abstractmethod
    def committed(self) -> None: ...

    @abstractmethod
    def roll_back(self) -> None: ...


M = TypeVar("M", bound=Member)
_NO_VALUE = b"null"


class Work:
    """A work is the files that share a glossary. Every change to them goes through it."""

    def __init__(self, folder: Path, *, scratch: bool = False, format: int | None = None) -> None:
        self.folder = folder
        self.store = Store(folder, scratch=scratch, format=format)
        self.members: dict[str, Member] = {}
        self.log = Log(self.store)
        self.opened: set[str] = set()
        """The jobs and language pairs that the person has opened. Others load when needed."""
        self.in_transaction = False
        self._is_durable = False

    @property
    def title(self) -> str:
        return self.folder.name.rpartition("-")[0]

    def loaded(self, kind: type[M]) -> list[M]:
        return [member for member in self.members.values() if isinstance(member, kind)]

    def load(self, kind: type[M], key: str, read: Callable[[], M]) -> M:
        """Returns the one member with this key, read from the store the first time."""
        if not isinstance(member := self.members.get(key), kind):
            with self.transaction():
                member = self.members[key] = read()
        return member

    def is_open(self, key: str) -> bool:
        """Tells whether the person has it open. With nothing opened, the whole work counts."""
        return key in self.opened or not self.opened

    def refresh(self) -> None:
        """Takes in what other processes have done."""
        if self.store.version() != self.store.seen:
            with self.transaction():
                pass

    @contextmanager
    def command(self, label: str | Message, *, continues: bool = False) -> Iterator[None]:
        """Makes a person's action a durable transaction, checks it, and logs it for undo.

        An inner command joins the outer one. One that `continues` joins the last, if that was
        given in this process with the same label.
        """
        outermost = not self.in_transaction
        with self.transaction(durable=True):
            yield
            if outermost and (command := self._as_command()) != Command():
                wording = label if isinstance(label, Message) else None
                self.log.add(str(label), replace(command, wording=wording), continues=continues)

    def swap_entries(self, changes: Sequence[EntryChange]) -> tuple[EntryChange, ...]:
        """Puts logged values back, and returns the opposite changes. It must come first."""
        opposite = []
        for change in reversed(changes):
            key, value = (change.owner, change.kind, change.name), bytes(change.value)
            opposite.append(replace(change, value=Raw(self.store.entry(*key) or _NO_VALUE)))
            self.store.put_entry(*key, None if value == _NO_VALUE else value)
        for owner in {change.owner for change in changes} & self.members.keys():
            self.members[owner].catch_up(self.store.version())
        return tuple(opposite)

    @contextmanager
    def transaction(self, *, durable: bool = False) -> Iterator[None]:
        """Makes all changes or none, in memory as on disk. It must not span an `await`.

        Every commit survives a kill. A `durable` one also waits for the disk, and so survives a
        power cut. An inner transaction joins the outer one.
        """
        if self.in_transaction:
            self._is_durable |= durable
            yield
            return
        self.in_transaction, self._is_durable = True, durable
        members = dict(self.members)
        try:
            with self.store.transaction() as version:
                if self.store.seen != version - 1:
                    for member in members.values():
                        member.catch_up(self.store.seen)
                yield
                for member in list(self.members.values()):
                    member.save(version)
        except BaseException:
            for member in self.members.values():
                member.roll_back()
            self.members = members
            raise
        finally:
            self.in_transaction = False
        must_flush = self._is_durable and self.store.seen == version
        for member in list(self.members.values()):
            member.committed()
        if must_flush:
            self.store.flush()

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
