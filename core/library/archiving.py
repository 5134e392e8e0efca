"""Moves a source out of the way once all of its jobs are done."""

import asyncio
import shutil
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, free_name
from diglot.core.base.messages import _
from diglot.core.store import catalog
from diglot.core.store.job import Job


async def archive(jobs: Sequence[Job], folder: Path, root: Path | None) -> Path:
    """Moves the one source of these jobs into the folder, and returns its new path."""
    source, stamp = jobs[0].path, jobs[0].record.stamp
    wanted = folder / (source.relative_to(root) if root else source.name)
    place = await asyncio.to_thread(_move, source, wanted, stamp)
    for job in jobs:
        with job.work.transaction():  # The next file of this name may be another article.
            job.deliveries.release_path(job.record.output)
        if entry := catalog.find(job.path, job.record.target_language):
            catalog.register(replace(entry, archived=True))
    return place


def _move(source: Path, wanted: Path, stamp: str) -> Path:
    with blame(source):
        status = source.stat()
        if not stamp.startswith(f"{status.st_size} {status.st_mtime_ns} "):
            raise DiglotError(_("it changed during the run, so it was not archived. Run again."))
        place = free_name(wanted)
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(source, place)
    return place
