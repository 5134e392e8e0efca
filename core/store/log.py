"""The commands that a person has given in a work.

A command's number is the microsecond at which it was given, so the logs of two works can be merged.
"""

from collections.abc import Iterator
from time import time
from typing import NamedTuple

from msgspec.json import encode

from diglot.core.base.messages import Message
from diglot.core.store.command import Command
from diglot.core.store.store import Store


class Logged(NamedTuple):
    number: int
    label: str
    command: Command
    undone: bool
    at: float
    """When it was last done or undone, as a Unix time."""

    @property
    def wording(self) -> str | Message:
        return self.command.wording or self.label


class Log:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._added = 0
        """The number of the last command that this process gave."""

    def add(self, label: str, command: Command, *, continues: bool = False) -> None:
        """Logs a command, after which those that were undone can no longer be redone."""
        self._store.run("DELETE FROM commands WHERE undone")
        latest = self._store.run("SELECT max(number) FROM commands")[0][0] or 0
        last = self.get(latest) if continues and latest == self._added else None
        if last and last.label == label:
            self.put(last._replace(command=last.command.followed_by(command)))
        else:
            self._added = max(latest + 1, int(time() * 1_000_000))
            self.put(Logged(self._added, label, command, False, time()))

    def flip(self, logged: Logged, opposite: Command) -> None:
        self.put(logged._replace(command=opposite, undone=not logged.undone, at=time()))

    def in_order(self, *, undone: bool) -> Iterator[Logged]:
        """Returns the commands in the order in which redo (`undone`) or undo would take them."""
        rows = self._store.run("SELECT number FROM commands WHERE undone = ?", undone)
        numbers = sorted((number for (number,) in rows), reverse=not undone)
        return filter(None, map(self.get, numbers))

    def mentioning(self, *owners: str) -> list[Logged]:
        """Returns every command that names one of these jobs or language pairs, oldest first."""
        query = "SELECT number FROM commands WHERE instr(changes, ?)"
        numbers = {n for owner in owners for (n,) in self._store.run(query, encode(owner))}
        return list(filter(None, map(self.get, sorted(numbers))))

    def remove(self, logged: Logged) -> None:
        self._store.run("DELETE FROM commands WHERE number = ?", logged.number)

    def get(self, number: int) -> Logged | None:
        query = "SELECT label, changes, undone, at FROM commands WHERE number = ?"
        if not (rows := self._store.run(query, number)):
            return None
        label, changes, undone, at = rows[0]
        return Logged(number, label, self._store.decode(changes, Command), bool(undone), at)

    def put(self, logged: Logged) -> None:
        number, label, command, undone, at = logged
        query = "INSERT OR REPLACE INTO commands VALUES (?, ?, ?, ?, ?)"
        self._store.run(query, number, label, encode(command), undone, at)
