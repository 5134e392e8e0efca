"""Reads the recent works' progress from each job's status.json. No database is opened."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import msgspec

from diglot.core.base.files import is_there
from diglot.core.base.value import Value
from diglot.core.domain.tally import Tally, total
from diglot.core.store import catalog

_MOST_WORKS = 50


class ProgressSummary(Value, frozen=True):
    """How a work stands in one language, or how one of its files does."""

    title: str
    entries: tuple[catalog.CatalogEntry, ...]
    tally: Tally
    written: bool
    files: "tuple[ProgressSummary, ...]" = ()
    """Those of its files, if it has several."""


class _Finding(msgspec.Struct):
    segment: int
    blocking: bool


class _Status(msgspec.Struct):
    segments: int = 0
    translated: int = 0
    approved: int = 0
    kept: int = 0
    written: bool = False
    output: str | None = None
    findings: list[_Finding] = []
    appeals: list[msgspec.Raw] = []
    comments: list[msgspec.Raw] = []


def recent_works() -> list[ProgressSummary]:
    """Returns how the recent works stand, the latest first."""
    works: defaultdict[tuple[str, str], list[catalog.CatalogEntry]] = defaultdict(list)
    for entry in catalog.recent():
        works[entry.work, entry.target_language].append(entry)
    return [_of_work(entries) for entries in list(works.values())[:_MOST_WORKS]]


def _of_work(entries: list[catalog.CatalogEntry]) -> ProgressSummary:
    from natsort import natsorted

    entries = natsorted(entries, key=lambda entry: entry.path)
    files = tuple(map(_of_file, entries))
    if len(files) == 1:
        return files[0]
    title = entries[0].work.rpartition("-")[0].replace("-", " ")
    tally = total(file.tally for file in files)
    return ProgressSummary(title, tuple(entries), tally, all(file.written for file in files), files)


def _of_file(entry: catalog.CatalogEntry) -> ProgressSummary:
    file = entry.folder / "status.json"
    try:
        status = msgspec.json.decode(file.read_bytes(), type=_Status)
    except (OSError, msgspec.DecodeError):  # The next opening writes it again.
        status = _Status()
    flagged = len({finding.segment for finding in status.findings if finding.blocking})
    tally = Tally(
        *(status.segments, status.translated, status.approved),
        *(flagged, len(status.appeals), len(status.comments)),
        kept=status.kept,
    )
    return ProgressSummary(
        Path(entry.path).name, (entry,), tally, status.written and _is_current(entry, status, file)
    )


def _is_current(entry: catalog.CatalogEntry, status: _Status, status_file: Path) -> bool:
    """Says whether the output is still there, and the source no newer than the job's status."""
    with suppress(OSError):
        if not entry.archived and Path(entry.path).stat().st_mtime > status_file.stat().st_mtime:
            return False
    return is_there(Path(status.output or ""))
