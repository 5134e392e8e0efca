"""Reads a file that comes back from review, and finds what it went out as."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, blame, read_bytes, real
from diglot.core.base.messages import _
from diglot.core.domain.records import Written
from diglot.core.exchange.alignment.replies import Replies, match_rows
from diglot.core.exchange.alignment.returned_output import match_output, with_nearest_edition
from diglot.core.exchange.ownership import outputs_of
from diglot.core.formats import format_of
from diglot.core.formats.exports import EXCHANGE_SUFFIXES
from diglot.core.formats.exports.entries import Returned
from diglot.core.formats.exports.table_reading import Table, read_table
from diglot.core.formats.exports.xliff_returns import read_returned_output, read_returned_xliff
from diglot.core.store.bygone import bygone_outputs
from diglot.core.store.job import Job
from diglot.core.text.markup import pieces_of

_XLIFF = EXCHANGE_SUFFIXES - {".tmx"}
_OF_ITS_ROWS = 0.5
"""With no reference, this share of a file's rows must be the job's."""
_OF_AN_OUTPUT = 0.3
"""This share of an output's lines must be recognisable in a copy that is corrected."""


class ReturnedFile(NamedTuple):
    job: Job
    path: Path
    content: Content
    replies: Replies
    reference: str = ""
    saved_by: str = ""


def read_returned(jobs: Sequence[Job], path: Path, encoding: str | None = None) -> ReturnedFile:
    """For the job that it belongs to. A file that belongs to none of them is refused."""
    suffix = path.suffix.lower()
    with blame(path):
        if not (format_of(path).document or suffix in _XLIFF):
            raise DiglotError(_("not a Word table, XLIFF or an output. Save a table as .docx."))
        content = format_of(path).load(path, encoding)
        table = read_table(content) if suffix == ".docx" and isinstance(content, bytes) else None
        found, origin = list[tuple[float, ReturnedFile]](), ""
        unreadable = list[DiglotError]()
        for job in jobs:
            try:
                returned = table or (_as_xliff(job, path) if suffix in _XLIFF else None)
            except DiglotError as error:  # It may be in another job's language.
                unreadable.append(error)
                continue
            origin = returned.origin if returned else ""
            if returned and (sent := job.sent.get(returned.reference)):
                rows = returned.rows_for(sent)
                if table and not any(row.source for row in rows):
                    raise _without_columns()
                return _file(job, path, content, match_rows(sent, rows), returned)
            found += (
                (share, _file(job, path, content, replies, returned))
                for share, replies in _readings(job, path, content, returned)
            )
        if not found:
            raise unreadable[0] if len(unreadable) == len(jobs) else _foreign(jobs, origin)
    return max(found, key=lambda each: (each[0], not each[1].replies.has_more))[1]


def _file(
    job: Job, path: Path, content: Content, replies: Replies, returned: Returned | Table | None
) -> ReturnedFile:
    facts = (returned.reference, returned.saved_by) if returned else ()
    return ReturnedFile(job, path, content, replies, *facts)


def _as_xliff(job: Job, path: Path) -> Returned:
    """It may hold markup that has left the source since it went out."""
    texts = {s.text for sent in _handovers(job) for s in sent.segments}
    markup = {
        each.text for text in texts for each in pieces_of(text, job.document.syntax) if each.span
    }
    return read_returned_xliff(read_bytes(path), job.source_language, job.target_language, markup)


def _readings(
    job: Job, path: Path, content: Content, returned: Returned | Table | None
) -> Iterator[tuple[float, Replies]]:
    """Each thing that it may have gone out as, with how well that fits."""
    reference = returned.reference if returned else ""
    for place, written in _outputs_like(job, path):
        if reference and reference not in written.text:
            continue
        if format_of(job.record.suffix).is_bilingual:
            replies = match_rows(written, read_returned_output(str(content), written.text).rows)
        else:
            replies = match_output(written, content, place.suffix.lower(), job.target_language)
        if real(place) == real(path) and not written.moved:
            yield math.inf, replies
            continue
        replies = with_nearest_edition(replies)
        is_namesake = place.name == path.name and replies.lines and not replies.has_more
        if is_namesake or replies.likeness >= _OF_AN_OUTPUT:
            yield replies.fit, replies
    if returned and not reference and not format_of(job.record.suffix).is_bilingual:
        for sent in _handovers(job):
            replies = match_rows(sent, rows := returned.rows_for(sent))
            if len(replies.lines) >= max(1, _OF_ITS_ROWS * sum(bool(row.source) for row in rows)):
                yield replies.fit, replies


def _outputs_like(job: Job, path: Path) -> Iterator[tuple[Path, Written]]:
    """Those of an earlier source first. An XLIFF that was exported is no output."""
    is_xliff, suffix = format_of(job.record.suffix).is_bilingual, path.suffix.lower()
    bygone = {Path(name): written for name, written in bygone_outputs(job.sent).items()}
    for place, written in (bygone | outputs_of(job)).items():
        own = place.suffix.lower()
        if (is_xliff and suffix in _XLIFF) if own in _XLIFF else own == suffix:
            yield place, written


def _handovers(job: Job) -> list[Written]:
    """Oldest first. Release 0.1.0 stored its exports among the outputs."""
    exported = [sent for place, sent in outputs_of(job).items() if place.suffix in _XLIFF]
    exported += (sent for sent in job.sent.since(0).values() if sent and not sent.content)
    segments, keys = tuple(map(job.segment, job.ids)), tuple(map(job.key_of, job.ids))
    return exported or [Written("", segments, keys, job.translations())]


def _without_columns() -> DiglotError:
    return DiglotError(
        _(
            "its table lacks the column of sources or that of translations. Put it back, under "
            "its heading. Nothing was taken in."
        )
    )


def _foreign(jobs: Sequence[Job], origin: str) -> DiglotError:
    own = ", ".join(f"{job.path.name} ({job.target_language.tag})" for job in jobs)
    if origin:
        return DiglotError(
            _(
                "it belongs to another job, {origin}, and not to {job}. Nothing was taken in.",
                origin=origin,
                job=own,
            )
        )
    return DiglotError(
        _(
            "it is no table, XLIFF or output that went out from {job}. Nothing was taken in. To "
            "start from a translation that was made elsewhere, use --existing.",
            job=own,
        )
    )
