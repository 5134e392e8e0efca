"""A pack: a zip archive with `pack.json` and the sources. It is read in memory, never extracted."""

import re
import stat
import zlib
from collections.abc import Iterable, Iterator, Sequence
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
from diglot.core.store.migrations import MIGRATIONS
from diglot.core.store.packed import PackedWork

FORMAT = len(MIGRATIONS) - 1
"""A pack holds rows of the store's format, whose number is one higher."""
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
    works: list[PackedWork]
    texts: dict[str, str] = {}


class Pack(NamedTuple):
    works: list[PackedWork]
    sources: dict[str, bytes]
    """The files, by relative path."""
    texts: dict[str, str]
    """What jobs read in files that are not plain UTF-8, by fingerprint."""
    store_format: int = FORMAT + 1


def write_pack(path: Path, pack: Pack) -> None:
    """Writes the pack, in place of an earlier pack but of no other file."""
    members = {_CONTENTS: msgspec.json.encode(_Contents(FORMAT, pack.works, pack.texts))}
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
    with blame(path), path.open("rb") as file, reporting_damage(), ZipFile(file) as archive:
        _check_size([member.file_size for member in archive.infolist()])
        contents = _read(archive, archive.getinfo(_CONTENTS))
        if msgspec.json.decode(contents, type=_Header).format > FORMAT:
            raise DiglotError(_("it was packed by a newer diglot. Upgrade to unpack it."))
        packed = msgspec.json.decode(contents, type=_Contents)
        names = {_SOURCES + job.path: job.path for work in packed.works for job in work.jobs}
        files = sorted(member.filename for member in archive.infolist() if not member.is_dir())
        has_jobs = packed.works and all(work.jobs for work in packed.works)
        if packed.format < 1 or not has_jobs or files != sorted([_CONTENTS, *names]):
            raise BadZipFile
        sources = {name: _read(archive, archive.getinfo(member)) for member, name in names.items()}
        pack = Pack(packed.works, sources, packed.texts, packed.format + 1)
        _check_names(pack)
        return pack


@contextmanager
def reporting_damage() -> Iterator[None]:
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
                "a pack can have at most {megabytes} MB and {files:,} files. Pack fewer at a time.",
                megabytes=MAX_UNPACKED_BYTES >> 20,
                files=MAX_PARTS,
            )
        )


def _check_names(pack: Pack) -> None:
    check_plain(pack.sources)
    folders = {str(folder) for name in pack.sources for folder in PurePosixPath(name).parents}
    for name in pack.sources:
        if name in folders or "/." in f"/{name}" or not format_of(PurePosixPath(name)).document:
            raise _bad_name(name)


def check_plain(names: Iterable[str]) -> None:
    """Refuses any name that could lead out of the folder that the pack goes into."""
    for name in names:
        if not _is_plain(name):
            raise _bad_name(name)


def _bad_name(name: str) -> DiglotError:
    return DiglotError(_("a pack must not contain a file named {name}.", name=repr(name)))


def _is_plain(name: str) -> bool:
    return not _UNSAFE.search(name) and all(
        part.strip(". ") and len(part.encode()) <= _LONGEST_NAME for part in name.split("/")
    )
