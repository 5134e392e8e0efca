"""Where works and jobs are kept, and which job belongs to which file."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from diglot.core.base.errors import SeveralTargetsError
from diglot.core.base.files import blame, digest, real, write_atomically
from diglot.core.base.home import data_folder
from diglot.core.base.value import Value


class CatalogEntry(Value, frozen=True):
    key: str
    work: str
    """The name of the work's folder."""
    path: str
    target_language: str
    archived: bool = False
    """Its source is gone because diglot moved it, and not because a disk is away."""

    @property
    def work_folder(self) -> Path:
        return works_folder() / self.work

    @property
    def folder(self) -> Path:
        return job_folder(self.work_folder, self.key)


def works_folder() -> Path:
    return data_folder() / "works"


def place_of(path: Path, target_tag: str) -> str:
    """Names a file's entry and its lock, and the job that is first made there."""
    return f"{_slug(path.stem)}.{target_tag}-{digest(str(real(path)))[:10]}"


def work_folder(identity: str, title: str) -> Path:
    return works_folder() / f"{_slug(title)}-{digest(identity)[:10]}"


def job_folder(work_folder: Path, key: str) -> Path:
    return work_folder / "jobs" / key


def proofs_folder(key: str) -> Path:
    """Returns where `check --proofread` keeps its verdicts on the source of this job key."""
    return data_folder() / "proofs" / key


def named_work_folder(name: str) -> Path:
    """Returns the work that `--work` made with this name, or else the only one with that title."""
    own = work_folder(f"named:{name.casefold()}", name.casefold())
    titled = [
        folder
        for folder in own.parent.glob("*")
        if folder.name.rpartition("-")[0].casefold() == _slug(name).casefold()
    ]
    return titled[0] if len(titled) == 1 else own


def register(entry: CatalogEntry) -> None:
    """Notes whose file the job is, and marks it as the most recent."""
    path = _entry_file(Path(entry.path), entry.target_language)
    with blame(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if _read(path) == entry:
            path.touch()
        else:
            write_atomically(path, msgspec.json.encode(entry), is_copy=True)


def unregister(source: Path, target_tag: str) -> None:
    with blame(path := _entry_file(source, target_tag)):
        path.unlink(missing_ok=True)


def find(source: Path, target_tag: str) -> CatalogEntry | None:
    return _read(_entry_file(source, target_tag))


def recent() -> list[CatalogEntry]:
    files = (data_folder() / "index" / "jobs").glob("*.json")
    newest_first = sorted(files, key=lambda path: -path.stat().st_mtime_ns)
    return [entry for path in newest_first if (entry := _read(path))]


def under(paths: Sequence[Path], target_tag: str | None = None) -> list[CatalogEntry]:
    """Returns the jobs on these files and in these folders, even if the files are gone."""
    return [
        entry
        for entry in sorted(recent(), key=lambda entry: entry.path)
        if target_tag in (None, entry.target_language) and is_within(Path(entry.path), paths)
    ]


def only_target(entries: Sequence[CatalogEntry]) -> str | None:
    """Returns the language that these jobs go into, if any, and raises if there are several."""
    tags = {entry.target_language for entry in entries}
    if len(tags) > 1:
        raise SeveralTargetsError(tags)
    return next(iter(tags), None)


def is_within(path: Path, places: Sequence[Path]) -> bool:
    """Says whether the path is or lies in one of the places, as named or with links followed."""
    if any(path.is_relative_to(os.path.normpath(place.absolute())) for place in places):
        return True
    return any(real(path).is_relative_to(real(place)) for place in places)


def _entry_file(source: Path, target_tag: str) -> Path:
    return data_folder() / "index" / "jobs" / f"{place_of(source, target_tag)}.json"


def _read(path: Path) -> CatalogEntry | None:
    with suppress(OSError, msgspec.DecodeError):
        entry = msgspec.json.decode(path.read_bytes(), type=CatalogEntry)
        return entry if entry.work_folder.is_dir() else None
    return None


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", text))[:40] or "untitled"
