"""Takes in what the person changed in an output, with another program."""

import asyncio
from contextlib import suppress
from pathlib import Path

from msgspec.json import encode

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, blame, digest, is_there
from diglot.core.base.messages import _, message
from diglot.core.base.value import Value
from diglot.core.commands import editing
from diglot.core.domain.document import Translation
from diglot.core.domain.records import Unmatched, Written
from diglot.core.exchange.delivery import keep_copy
from diglot.core.exchange.ownership import (
    Outputs,
    edited_from,
    give_up,
    is_replaceable,
    left_behind,
    outputs_of,
)
from diglot.core.formats import read_content
from diglot.core.store.job import Job


class Edit(Value, frozen=True):
    key: int
    """0 for words that belong to no segment."""
    source: str
    """The segment's source when the output was written."""
    translation: Translation

    @property
    def mark(self) -> str:
        return digest(encode((self.source, self.translation)))


class OutsideEdits(Value, frozen=True):
    path: Path
    content: Content
    lines: tuple[Edit, ...]
    has_more: bool
    """Something else was changed too, such as a time or some code."""
    is_left_behind: bool
    """The job's output goes elsewhere now."""


async def find_outside_edits(job: Job, path: Path) -> list[OutsideEdits]:
    """In the outputs that its source has left behind, and then in the one at this path."""
    if not (outputs := outputs_of(job)):
        return []
    found = []
    for place in (each for each in left_behind(job, outputs) if each != path):
        with suppress(DiglotError):  # One that cannot be read is in nobody's way.
            found.append(await _edits_at(job, outputs, place, path))
    return list(filter(None, [*found, await _edits_at(job, outputs, path, path)]))


def take_outside_edits(job: Job, edits: OutsideEdits) -> str:
    """Says what came of it. The file counts as diglot's own again only if all of it was taken."""
    copy, name = keep_copy(job, edits.path), str(edits.path)
    with job.work.command(message("take in the edits to {file}", file=edits.path.name)):
        orphans = []
        for edit in edits.lines:
            if id := job.id_of(edit.key):
                editing.revise(job, id, edit.translation, editing.OUTSIDE_EDIT)
                job.compare_source(id, edit.source)
            else:
                orphans.append(Unmatched(edits.path.name, 0, edit.translation.text))
        job.keep_unmatched((*job.record.unmatched, *orphans))
        if edits.lines:
            job.taken.put({*(job.taken.get(name) or ()), *(e.mark for e in edits.lines)}, name)
        if not edits.has_more:
            job.vouched.put(digest(edits.content), name)
    if edits.is_left_behind and not edits.has_more:
        give_up(edits.content)
    count = len(edits.lines) - len(orphans)
    if edits.has_more:
        return _(
            "Edited lines taken in: {count}. Its other changes, such as to times or code, cannot "
            "be taken in. The file is kept as {copy}",
            count=count,
            copy=copy,
        )
    return _("Edited lines taken in: {count}. The file is kept as {copy}", count=count, copy=copy)


async def _edits_at(job: Job, outputs: Outputs, path: Path, current: Path) -> OutsideEdits | None:
    content = await asyncio.to_thread(_read, path)
    if content is None or is_replaceable(job, content):
        return None
    if not (written := await asyncio.to_thread(edited_from, outputs, path, content)):
        return None
    lines, has_more = await asyncio.to_thread(_compare, job, path, written, content)
    taken = job.taken.get(str(path)) or ()
    fresh = tuple(edit for edit in lines if edit.mark not in taken and not _stands(job, edit))
    return OutsideEdits(path, content, fresh, has_more, path != current)


def _read(path: Path) -> Content | None:
    return read_content(path) if is_there(path) else None


def _compare(job: Job, path: Path, written: Written, content: Content) -> tuple[list[Edit], bool]:
    from diglot.core.exchange.alignment.edits import compare_output

    with blame(path):
        changes = compare_output(written, content, path.suffix, job.target_language)
    lines = [
        Edit(written.keys[id - 1] if written.keys else 0, written.segments[id - 1].text, edited)
        for id, edited in changes.translations.items()
    ]
    lines += (Edit(0, "", Translation(cue.text)) for cue in changes.added)
    return lines, changes.has_more


def _stands(job: Job, edit: Edit) -> bool:
    id = job.id_of(edit.key)
    return id is not None and job.state(id).translation == edit.translation
