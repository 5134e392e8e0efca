"""Keeps a second process off the jobs that this one has open."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from diglot.core.base.errors import DiglotError, system_cause
from diglot.core.base.home import data_folder
from diglot.core.base.messages import _
from diglot.core.store import catalog

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Locks:
    def __init__(self, *, dummy: bool = False) -> None:
        self._is_dummy = dummy
        self._locks: WeakValueDictionary[str, BaseFileLock] = WeakValueDictionary()

    @contextmanager
    def holding(self, path: Path, target_tag: str) -> Iterator[None]:
        """Holds the file's place. Two jobs here can share one, as when their files were swapped."""
        with ExitStack() as held:
            if not self._is_dummy:
                self._take(path, catalog.place_of(path, target_tag), held)
            yield

    def _take(self, path: Path, place: str, held: ExitStack) -> None:
        from filelock import FileLock, Timeout

        file = _lock_file(place)
        try:
            # With no mode given, filelock probes the folder anew for each lock.
            lock = self._locks.get(place) or FileLock(
                file, timeout=0, mode=0o644, thread_local=False
            )
            self._locks[place] = lock
            held.enter_context(lock)
        except Timeout:
            problem = _("{path} is open in another diglot process. Close that first.", path=path)
            raise DiglotError(problem) from None
        except OSError as error:
            problem = _(
                "Cannot keep jobs in {folder}: {cause}.",
                folder=data_folder(),
                cause=system_cause(error),
            )
            raise DiglotError(problem) from error


def delete_lock(place: str) -> None:
    """Deletes the file of a lock that the caller holds, since it bears the source's name."""
    with suppress(OSError):
        _lock_file(place).unlink()


def _lock_file(place: str) -> Path:
    return data_folder() / "locks" / f"{place}.lock"
