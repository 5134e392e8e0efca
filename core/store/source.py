"""One text, which the jobs of all its languages in a work share.

A source keeps its key while its file is revised or moved. Each job notes which revision it last
saw, by that content's digest, and moves on when it is next opened. What holds for the text in every
language is an entry that the source owns.
"""

from collections.abc import Iterator
from secrets import token_hex

from diglot.core.domain.records import JobRecord
from diglot.core.formats.base import Document
from diglot.core.store.store import Store


def other_languages(store: Store, record: JobRecord) -> list[JobRecord]:
    """Returns the records of the source's other jobs."""
    jobs = _jobs_of(store, record.source)
    if sum(job.target_language == record.target_language for job in jobs) > 1:
        jobs = [job for job in jobs if job.path == record.path]  # A pack was unpacked twice.
    return [job for job in jobs if job.target_language != record.target_language]


def choose_source(store: Store, record: JobRecord, document: Document) -> str:
    """Returns the key of the source for a job that is new, or whose file has moved or changed."""
    for key in _candidates(store, record, document):
        rivals = (job for job in _jobs_of(store, key) if job.key != record.key)
        if all(job.target_language != record.target_language for job in rivals):
            return key
    return f"source-{token_hex(8)}"


def copy_source(old: Store, new: Store, record: JobRecord) -> None:
    """Gives another work a job's content, and whatever it lacks of the job's source."""
    new.contents.put(old.contents.get(record.fingerprint))
    query = "SELECT kind, name, value FROM entries WHERE owner = ?"
    for kind, name, value in old.run(query, record.source):
        if new.entry(record.source, kind, name) is None:
            new.put_entry(record.source, kind, name, value)


def release_source(store: Store, record: JobRecord) -> None:
    """Deletes the content and the source that a job had, unless a job still has them."""
    sharers = store.jobs(mentioning=record.fingerprint)
    if all(job.fingerprint != record.fingerprint for job in sharers):
        store.contents.delete(record.fingerprint)
    if not _jobs_of(store, record.source):
        store.run("DELETE FROM entries WHERE owner = ?", record.source)


def _jobs_of(store: Store, source: str) -> list[JobRecord]:
    return [job for job in store.jobs(mentioning=source) if source and job.source == source]


def _candidates(store: Store, record: JobRecord, document: Document) -> Iterator[str]:
    """Yields the sources that the job may belong to, on the strongest evidence first."""
    neighbours = [
        job
        for job in store.jobs(mentioning=record.path)
        if job.path == record.path and job.key != record.key and job.source
    ]
    yield from (job.source for job in neighbours if job.fingerprint == record.fingerprint)
    if record.source:
        yield record.source
    for job in neighbours:  # It has not been opened since the file changed.
        theirs = {row.text for row in store.segments(job.key)}
        if 2 * sum(segment.text in theirs for segment in document.segments) > len(theirs):
            yield job.source
