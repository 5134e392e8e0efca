"""A pack: a zip archive with `pack.json` and the sources. It is read in memory, never extracted."""

import re
import stat
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, is_there, replacing
from diglot.core.base.limits import MAX_PARTS, MAX_UNPACKED_BYTES
from diglot.core.base.messages import _
from diglot.core.formats import format_of
from diglot.core.store.packed import PackedWork, paths_in

FORMAT = 1
_CONTENTS, _SOURCES = "pack.json", "sources/"
_UNSAFE = re.compile(r"[\x00-\x1f\\]|^[A-Za-z]:")
_LONGEST_NAME = 255
# Damaged bytes, and values that fit their types but not one another, raise whatever they lead to.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, msgspec.MsgspecError, RuntimeError),
    *(ValueError, LookupError, ArithmeticError, TypeError, AttributeError),
)


class _Header(msgspec.Struct):
    format: int


class _Contents(_Header):
    works: Sequence[PackedWork]


class Pack(NamedTuple):
    works: Sequence[PackedWork]
    sources: Mapping[str, bytes]
    """By relative path."""


def write_pack(path: Path, pack: Pack) -> None:
    """It replaces an earlier pack, and no other file."""
    members = {_CONTENTS: msgspec.json.encode(_Contents(FORMAT, pack.works))}
    members |= {_SOURCES + name: data for name, data in pack.sources.items()}
    with blame(path):
        if is_there(path) and not _is_pack(path):
            raise DiglotError(_("it exists, and is not a pack. Choose another name."))
        _check_names(pack)
        _check_size([len(data) for data in members.values()])
        with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)


def read_pack(path: Path) -> Pack:
    with blame(path), path.open("rb") as file, undamaged(), ZipFile(file) as archive:
        _check_size([member.file_size for member in archive.infolist()])
        contents = _read(archive, archive.getinfo(_CONTENTS))
        if msgspec.json.decode(contents, type=_Header).format > FORMAT:
            raise DiglotError(_("it was packed by a newer diglot. Upgrade to unpack it."))
        works = msgspec.json.decode(contents, type=_Contents).works
        names = {_SOURCES + job.record.path: job.record.path for w in works for job in w.jobs}
        files = sorted(member.filename for member in archive.infolist() if not member.is_dir())
        if not (works and all(w.jobs for w in works)) or files != sorted([_CONTENTS, *names]):
            raise BadZipFile
        pack = Pack(works, {name: _read(archive, archive.getinfo(m)) for m, name in names.items()})
        _check_names(pack)
        return pack


@contextmanager
def undamaged() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        problem = _("it is not a pack, or it is damaged. Ask for it to be packed again.")
        raise DiglotError(problem) from error


def _is_pack(path: Path) -> bool:
    with suppress(OSError, *_DAMAGE), ZipFile(path) as archive:
        return _CONTENTS in archive.namelist()
    return False


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    is_link = stat.S_ISLNK(member.external_attr >> 16)
    if is_link or member.compress_type not in (ZIP_DEFLATED, ZIP_STORED):
        raise BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # Bounded, whatever the data would swell to.


def _check_size(sizes: Sequence[int]) -> None:
    if sum(sizes) > MAX_UNPACKED_BYTES or len(sizes) > MAX_PARTS:
        raise DiglotError(
            _(
                "a pack holds at most {megabytes} MB and {files:,} files. Pack fewer at a time.",
                megabytes=MAX_UNPACKED_BYTES >> 20,
                files=MAX_PARTS,
            )
        )


def _check_names(pack: Pack) -> None:
    folders = {str(folder) for name in pack.sources for folder in PurePosixPath(name).parents}
    wrong = [name for work in pack.works for name in paths_in(work) if not _is_plain(name)]
    wrong += (
        name
        for name in pack.sources
        if name in folders or "/." in f"/{name}" or not format_of(PurePosixPath(name)).document
    )
    if wrong:
        raise DiglotError(_("a pack may not hold a file named {name}.", name=repr(wrong[0])))


def _is_plain(name: str) -> bool:
    return not _UNSAFE.search(name) and all(
        part.strip(". ") and len(part.encode()) <= _LONGEST_NAME for part in name.split("/")
    )
