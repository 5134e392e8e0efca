"""Reading users' text files, and writing files so that a crash leaves no half."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from diglot.core.base.decoding import decode
from diglot.core.base.errors import DiglotError, UsageError, system_problem
from diglot.core.base.limits import MAX_FILE_BYTES
from diglot.core.base.messages import _

Content = str | bytes
"""What a file holds: text, or the bytes of a package such as an EPUB."""


def read_text(path: Path, encoding: str | None = None) -> str:
    """Returns the file's text, with `\\n` line ends and no byte order mark."""
    with blame(path):
        return decode(read_bytes(path), encoding)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    with blame(path):
        if path.stat().st_size > limit:
            raise DiglotError(
                _("larger than the limit of {limit} MB. Split it.", limit=limit >> 20)
            )
        return path.read_bytes()


def digest(content: Content) -> str:
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()


def is_there(path: Path) -> bool:
    """Tells whether the path exists. Unlike `Path.exists`, it never raises for a lost share."""
    return os.path.exists(path)  # noqa: PTH110


def is_away(path: Path) -> bool:
    """Tells whether a folder's disk is disconnected, which leaves it missing or empty."""
    try:
        with os.scandir(path) as entries:  # The folder may hold thousands of files.
            return next(entries, None) is None
    except NotADirectoryError:
        return False
    except OSError:
        return True


def real(path: Path) -> Path:
    """Resolves links. Unlike `Path.resolve`, it never raises."""
    return Path(os.path.realpath(path))


def free_name(wanted: Path) -> Path:
    """Returns that path, or the first one with a number added where no file stands."""
    names = (wanted.with_stem(f"{wanted.stem} ({n})") if n > 1 else wanted for n in count(1))
    return next(name for name in names if not is_there(name))


def keep_copy(path: Path, job_folder: Path) -> Path:
    """Copies a file that is about to be replaced into a job's folder, beside any earlier copies."""
    copy = free_name(job_folder / "kept" / path.name)
    with blame(path):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    return copy


def write_atomically(
    path: Path,
    content: Content,
    encoding: str = "utf-8",
    *,
    private: bool = False,
    is_copy: bool = False,
) -> None:
    """Writes all of the file or none of it. A copy of what is stored does not wait for the disk."""
    with replacing(path, private=private, sync=not is_copy) as file:
        file.write(content.encode(encoding) if isinstance(content, str) else content)


@contextmanager
def replacing(path: Path, *, private: bool = False, sync: bool = True) -> Iterator[BinaryIO]:
    """Opens a file that takes the path's place once all of it is written.

    A private one can at no moment be read by another user.
    """
    path = path.resolve() if path.is_symlink() else path  # Replace what a link points at.
    mode = 0o600 if private else 0o666
    partial = path.with_name(f".diglot-{os.urandom(6).hex()}.tmp")
    try:
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            if sync:
                os.fsync(file.fileno())
        if not private:
            with suppress(OSError):  # There may be no old file, and some shares have no modes.
                shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


@contextmanager
def blame(path: Path) -> Iterator[None]:
    """Puts the file's name before whatever goes wrong inside."""
    try:
        yield
    except OSError as error:
        raise DiglotError(system_problem(path, error)) from error
    except DiglotError as error:
        if isinstance(error, UsageError) or str(error).startswith(f"{path}: "):
            raise
        raise DiglotError(f"{path}: {error}") from error
