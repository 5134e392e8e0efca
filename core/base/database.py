"""A SQLite file that is migrated as it is opened, and whose errors say what to do."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from diglot.core.base.errors import DiglotError, system_cause
from diglot.core.base.home import make_private_folder
from diglot.core.base.messages import _

T = TypeVar("T")
Migration = Callable[["Database"], None]
"""Brings a database from one format to the next, inside a transaction."""


class StoreError(DiglotError):
    """The database cannot be read or written. What it held before is unharmed."""


class Database:
    starts_blank = True
    """Whether every new one is the same, as it is unless a migration takes something in."""

    def __init__(
        self, path: Path, migrations: Sequence[Migration], *, scratch: bool = False
    ) -> None:
        """Opens the file, or makes it. A `scratch` database is a copy of it in memory."""
        self.path, self.is_scratch = path, scratch
        self._was_flushed = False
        with self._explained():
            if not scratch:
                make_private_folder(path.parent)
                if self.starts_blank and not path.exists():
                    _create(path, _blank(tuple(migrations)))
            # Opened in a thread, so that the screen can paint, then handed to the event loop.
            self._db = sqlite3.connect(
                ":memory:" if scratch else path,
                timeout=30,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                if scratch and path.exists():
                    with closing(sqlite3.connect(path, timeout=30)) as original:
                        original.backup(self._db)
                self.migrate(migrations)
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def run(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self._db.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError:
            with self._explained():  # Not around every statement, which it would slow.
                raise

    def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._explained():
            self._db.executemany(sql, rows)

    def run_script(self, script: str) -> None:
        """Runs statements with semicolons between them. `executescript` would commit first."""
        for statement in script.split(";"):
            self.run(statement)

    def decode(self, data: bytes, shape: type[T]) -> T:
        with self._explained():
            return msgspec.json.decode(data, type=shape)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Holds the write lock, and commits at the end."""
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._db.rollback()

    def flush(self) -> None:
        """Waits until all that was committed is on the disk, where it survives a power cut."""
        if self.is_scratch:
            return
        with self._explained(), Path(f"{self.path}-wal").open("r+b") as log:
            os.fsync(log.fileno())
        if not self._was_flushed:  # The log is of no use without the file, which may be new.
            self.run("PRAGMA wal_checkpoint(PASSIVE)")
            self._was_flushed = True

    def scrub(self) -> None:
        """Rewrites the file and its log, where deleted rows would otherwise stay."""
        self.run("VACUUM")
        if self.run("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            problem = _(
                "Another program is reading {path}. The deleted text stays in the database's log "
                "until that program ends.",
                path=self.path,
            )
            raise StoreError(problem)

    def migrate(self, migrations: Sequence[Migration]) -> None:
        """Runs the migrations that the database has not been through, all of them or none."""
        found = self._format()
        if found > len(migrations):
            raise StoreError(
                _("{path} was written by a newer diglot. Upgrade to open it.", path=self.path)
            )
        if not found:  # An empty database has nothing to lose by not waiting for the disk.
            self.run("PRAGMA synchronous = OFF")
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA secure_delete = ON")  # Deleted text is overwritten.
        if found < len(migrations):
            with self.locked():
                # Another process may have done some of them while this one waited for the lock.
                for migration in migrations[self._format() :]:
                    migration(self)
                self.run(f"PRAGMA user_version = {len(migrations)}")
            if found and not self.is_scratch:
                with suppress(sqlite3.OperationalError):  # It only gives back free room.
                    self._db.execute("VACUUM")
        # With the log, a commit then survives `kill -9` without waiting for the disk.
        self.run("PRAGMA synchronous = NORMAL")

    def _format(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            problem = _(
                "Cannot use {path}: {cause}. Check that the disk has free space and is writable, "
                "then run the same command again. Saved work is safe.",
                path=self.path,
                cause=system_cause(error) if isinstance(error, OSError) else error,
            )
            raise StoreError(problem) from error
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            problem = _(
                "{path} is damaged: {cause}. Restore it from a backup, or move its folder away to "
                "start again.",
                path=self.path,
                cause=error,
            )
            raise StoreError(problem) from error


@cache
def _blank(migrations: tuple[Migration, ...]) -> bytes:
    """Returns the file of an empty database. Copying it is much quicker than migrating one."""
    with closing(Database(Path(os.devnull, "none"), migrations, scratch=True)) as blank:
        data = bytearray(blank._db.serialize())
    data[18:20] = 2, 2  # These bytes of the header say that the file has a write-ahead log.
    return bytes(data)


def _create(path: Path, data: bytes) -> None:
    """Puts the whole file there, unless another process is quicker or the disk has no links."""
    partial = path.with_name(f".{os.urandom(6).hex()}.tmp")
    with suppress(OSError):  # SQLite then makes the file itself, or says what is wrong.
        try:
            partial.write_bytes(data)
            os.link(partial, path)
        finally:
            partial.unlink()
