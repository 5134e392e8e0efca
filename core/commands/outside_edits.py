"""Imports what the person changed in an output, with another program."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import digest, is_there
from diglot.core.base.messages import _
from diglot.core.commands.intake import Policy, Receipt, has_line_changed, new_notes, take_in
from diglot.core.commands.returned_times import new_moves
from diglot.core.domain.delivery import Purpose
from diglot.core.domain.state import OUTSIDE_EDIT
from diglot.core.exchange.incoming import Incoming, Pair
from diglot.core.exchange.ownership import edits_at, is_replaceable, left_behind
from diglot.core.exchange.rows import in_rows, joined_runs
from diglot.core.exchange.status import ranges
from diglot.core.formats import format_of
from diglot.core.formats.outputs import output_content
from diglot.core.store.job import Job


async def find_outside_edits(job: Job, path: Path) -> list[Incoming]:
    """Looks in the outputs that the job's source has left behind, and then in the one at `path`.

    Each result holds only the lines that have not been taken in yet.
    """
    found = []
    for place in (each for each in left_behind(job) if each != path):
        with suppress(DiglotError):  # One that cannot be read is in nobody's way.
            if edits := await _new_edits(job, place):
                found.append(replace(edits, is_left_behind=True))
    if edits := await _new_edits(job, path):
        found.append(edits)
    return found


def edited_elsewhere(job: Job, path: Path) -> Iterator[Path]:
    """Yields the job's outputs in other places, such as one named with `-o`, that were edited."""
    latest = {each.path: each for each in job.deliveries.ledger.heads() if each.path}
    for name, delivery in latest.items():
        place = Path(name)
        if delivery.purpose is Purpose.OUTPUT and not delivery.moved and place != path:
            with suppress(DiglotError):  # One that cannot be read has no edits to offer.
                if is_there(place) and not is_replaceable(job, digest(output_content(place))):
                    yield place


def take_outside_edits(job: Job, edits: Incoming) -> str:
    """Returns what came of it. diglot may replace the file only if all of it was taken."""
    later = _changed_since(job, edits)
    return " ".join(_report(edits, take_in(edits, Policy.EDITS), later))


async def _new_edits(job: Job, path: Path) -> Incoming | None:
    outputs = (each for each in job.deliveries.ledger.heads() if each.purpose is Purpose.OUTPUT)
    if all(format_of(each.suffix) is not format_of(path) for each in outputs):
        return None
    content = await asyncio.to_thread(lambda: output_content(path) if is_there(path) else None)
    if content is None or is_replaceable(job, digest(content)):
        return None
    if not (edits := await edits_at(job, path)):
        return None
    edits = in_rows(edits)  # A row needs its unchanged sentences too.
    runs = [run for run in joined_runs(edits.pairs) if any(_is_new(edits, pair) for pair in run)]
    listed = {each.text for each in job.record.unmatched}
    if edited := edits.introduction:
        present, text = job.record.introduction, edited.translation.shown
        # Where the person has written another since, the file's is kept among the unmatched.
        may_replace = not present.by_person or present.text == edited.sent.translation.text
        if may_replace or text == present.text:
            listed.add(text)
        if text == present.text or not may_replace:
            edits = replace(edits, introduction=None)
    return replace(
        edits,
        pairs=[pair for run in runs for pair in run],
        unmatched=[each for each in edits.unmatched if each.text not in listed],
    )


def _is_new(edits: Incoming, pair: Pair) -> bool:
    state = edits.job.state(pair.segment)
    if new_moves(edits.job, pair) or (pair.notes and any(new_notes(state.comments, pair.notes))):
        return True
    if pair.translation in (pair.sent.translation, state.translation):
        return False
    if not has_line_changed(edits, pair):
        return True
    history = (revision for revision, _at in edits.job.history(pair.segment))
    taken = [revision.translation for revision in history if revision.cause == OUTSIDE_EDIT]
    return pair.translation not in (*taken, *state.suggestions)


def _changed_since(job: Job, edits: Incoming) -> list[int]:
    """Returns the segments whose text in an older copy was not edited, and is out of date."""
    if not (edits.delivery and edits.delivery.superseded):
        return []
    edited = {id for pair in edits.pairs for id in job.row_of(pair.segment)}
    sent = {job.id_of(line.key): line.translation for line in edits.delivery.lines}
    kept = (id for id in job.ids if id not in edited)
    return [id for id in kept if id not in sent or sent[id] != job.state(id).translation]


def _report(edits: Incoming, receipt: Receipt, later: list[int]) -> Iterator[str]:
    if later:
        yield _(
            "{path} is an older copy of the output. These segments keep their later text: {ids}.",
            path=edits.path,
            ids=ranges(later),
        )
    if receipt.suggested:
        yield _(
            "These segments were also changed in diglot, and keep diglot's text: {ids}. The desk "
            "shows the file's text as a suggestion.",
            ids=ranges(receipt.suggested),
        )
    if receipt.not_retimed:
        yield _(
            "These cues keep diglot's times, because they were also changed in diglot or the "
            "file's times are not valid: {ids}.",
            ids=ranges(receipt.not_retimed),
        )
    if receipt.retimed:
        yield _("Cues with imported times: {count}.", count=len(receipt.retimed))
    dropped = {pair.segment for pair in edits.pairs if pair.translation.drop}
    dropped -= {pair.segment for pair in edits.pairs if pair.translation.is_joined}
    if deleted := sorted(dropped.intersection(receipt.taken)):
        yield _(
            "These segments were deleted in the file, and are now left out: {ids}.",
            ids=ranges(deleted),
        )
    if edits.unmatched:
        yield _(
            "Texts that match no segment: {count}. See REPORT.md, or press L at the desk.",
            count=len(edits.unmatched),
        )
    count, copy = len(receipt.taken) + bool(edits.introduction), receipt.copy
    if edits.has_more:
        yield _(
            "Edited lines imported: {count}. Other changes, such as to layout or code, cannot be "
            "imported. The file is kept as {copy}",
            count=count,
            copy=copy,
        )
    else:
        yield _(
            "Edited lines imported: {count}. The file is kept as {copy}", count=count, copy=copy
        )
