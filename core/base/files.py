"""Reading users' text files, and writing files so that a crash leaves no half."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from diglot.core.base.errors import DiglotError, MalformedError, UsageError, system_problem
from diglot.core.base.limits import MAX_FILE_BYTES
from diglot.core.base.messages import _

Content = str | bytes
"""What a file holds: text, or the bytes of a package such as an EPUB."""

# Left to choose among all that it knows, the detector misreads English in cp1252.
_ORDINARY_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "cp949", "cp874", "euc-jp", "koi8-r"),
    *(f"cp{page}" for page in range(1250, 1258)),
)


def read_text(path: Path, encoding: str | None = None) -> str:
    """The file's text, with `\\n` line ends and no byte order mark."""
    with blame(path):
        return decode(read_bytes(path), encoding)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    with blame(path):
        if path.stat().st_size > limit:
            raise DiglotError(
                _("larger than the limit of {limit} MB. Split it.", limit=limit >> 20)
            )
        return path.read_bytes()


def decode(data: bytes, encoding: str | None = None) -> str:
    import chardet

    if not data:
        return ""
    if not encoding:
        found = chardet.detect(data, max_bytes=len(data), include_encodings=_ORDINARY_ENCODINGS)
        if not (encoding := found["encoding"]):
            raise DiglotError(
                _("not a text file. If it is one, name its encoding with --encoding.")
            )
    try:
        text = data.decode(encoding)
    except LookupError:
        problem = _("{name} is not an encoding. Try utf-8 or gb18030.", name=repr(encoding))
        raise DiglotError(problem) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = _("not {name}. Name the encoding with --encoding.", name=encoding)
        raise MalformedError(line, problem) from None
    text = text.removeprefix("\ufeff").replace("\r\r\n", "\n")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def digest(content: Content) -> str:
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return hashlib.sha256(data).hexdigest()


def is_there(path: Path) -> bool:
    """Unlike `Path.exists`, false for a lost share or a forbidden folder too."""
    return os.path.exists(path)  # noqa: PTH110


def is_away(path: Path) -> bool:
    """A share that is not mounted leaves nothing, or an empty folder."""
    try:
        return not os.listdir(path)  # noqa: PTH208
    except NotADirectoryError:
        return False
    except OSError:
        return True


def real(path: Path) -> Path:
    """Unlike `Path.resolve`, it never raises."""
    return Path(os.path.realpath(path))


def write_atomically(
    path: Path,
    content: Content,
    encoding: str = "utf-8",
    *,
    private: bool = False,
    is_copy: bool = False,
) -> None:
    """A copy of what is stored does not wait for the disk, which is most of a small file's cost."""
    with replacing(path, private=private, sync=not is_copy) as file:
        file.write(content.encode(encoding) if isinstance(content, str) else content)


@contextmanager
def replacing(path: Path, *, private: bool = False, sync: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the path's place once all of it is written.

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
    """Put the file's name before whatever goes wrong inside."""
    try:
        yield
    except OSError as error:
        raise DiglotError(system_problem(path, error)) from error
    except DiglotError as error:
        if isinstance(error, UsageError) or str(error).startswith(f"{path}: "):
            raise
        raise DiglotError(f"{path}: {error}") from error
