"""Enters a source into a work, as a new job or as the next state of a known one."""

from msgspec import convert
from msgspec.structs import replace

from diglot.core.base.files import Content
from diglot.core.config.choices import Choices
from diglot.core.config.styles import Style
from diglot.core.domain.records import JobRecord
from diglot.core.formats.base import Document
from diglot.core.store.entries import PACKAGE, SOURCE, Entries
from diglot.core.store.job import Job
from diglot.core.store.reconcile import reconcile
from diglot.core.store.work import Work


def enter_job(
    work: Work, record: JobRecord, content: Content, document: Document, choices: Choices
) -> Job:
    stored = work.store.job(record.key)
    is_new = not stored or stored.fingerprint != record.fingerprint
    if not stored or _shape(stored) != _shape(record):
        record = replace(record, output_is_current=False, terms_checked=0)
        if isinstance(content, str):
            Entries(work.store, record.key, SOURCE).put(content)
        else:
            Entries(work.store, record.key, PACKAGE).put(content)
        other_track = bool(stored and stored.path == record.path and stored.origin != record.origin)
        record = reconcile(work.store, record, document, other_track=other_track)
    work.store.put_job(record)
    job = work.members[record.key] = Job(work, record, document, choices)
    work.opened |= {record.key, record.pair}
    if is_new:
        _take_given(job)
    return job


def _take_given(job: Job) -> None:
    """Where the person has been since, what the file brings is only a suggestion."""
    for id, given in job.document.given(job.target_language).items():
        state = job.state(id)
        if state.revision == given:
            continue
        was_given = state.revision is not None and state.revision.is_given
        is_untouched = was_given and state.revision and state.approved == state.revision.is_settled
        if is_untouched or not state.protected:
            job.change(id).revise(given, None).approve(given.is_settled).order(None)
        elif state.translation.text != given.translation.text:
            job.change(id).suggest([given.translation])


def _shape(record: JobRecord) -> tuple[object, ...]:
    """What the segments and their findings depend on."""
    style = convert(record.style, Style)
    checking = record.keeps_sdh, record.choices.get("domain"), style
    return record.fingerprint, record.profile, record.source_language, *checking
