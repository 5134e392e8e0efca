"""Enters a source into a work, as a new job or as the next state of a known one."""

from msgspec import convert
from msgspec.structs import replace

from diglot.core.base.files import Content
from diglot.core.config.choices import Choices
from diglot.core.config.styles import Style
from diglot.core.domain.records import JobRecord
from diglot.core.formats.base import Document
from diglot.core.formats.sentences import cut_for
from diglot.core.store.briefing import adopt_notes
from diglot.core.store.job import Job
from diglot.core.store.reconcile import reconcile
from diglot.core.store.source import choose_source, other_languages, release_source
from diglot.core.store.source_corrections import adopt_corrections
from diglot.core.store.timelines import drop_sync_if_made
from diglot.core.store.work import Work


def enter_job(
    work: Work, record: JobRecord, content: Content, document: Document, choices: Choices
) -> Job:
    """Stores the record and the content, and returns the job. It needs a transaction."""
    store, stored = work.store, work.store.job(record.key)
    is_new = not stored or stored.fingerprint != record.fingerprint
    if is_new or not record.source or (stored and stored.path != record.path):
        record = replace(record, source=choose_source(store, record, document))
        store.contents.put(content)
    if not stored and "segments" not in choices.named:
        for other in other_languages(store, record)[:1]:
            record = replace(record, sentences=other.sentences, cuts=other.cuts)
    document = cut_for(document, record)
    earlier_rows = store.segments(record.key) if stored and is_new else []
    if not stored or _shape(stored) != _shape(record):
        record = replace(record, output_is_current=False, terms_checked=0)
        other_track = bool(stored and stored.path == record.path and stored.origin != record.origin)
        record = reconcile(store, record, document, other_track=other_track)
    if record != stored:
        store.put_job(record)
    if stored and (stored.fingerprint, stored.source) != (record.fingerprint, record.source):
        release_source(store, stored)
    job = work.members[record.key] = Job(work, record, document, choices)
    work.opened |= {record.key, record.pair}
    if is_new:
        unsettled = {id for id in job.ids if not job.state(id).revision or job.state(id).outdated}
        _take_given(job)
        adopt_corrections(job, unsettled)
        adopt_notes(job)
        drop_sync_if_made(job, earlier_rows)
    _withdraw_hints(job)
    return job


def _take_given(job: Job) -> None:
    """Applies the source file's own translations, as suggestions where the person has edited."""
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


def _withdraw_hints(job: Job) -> None:
    """Clears a target that was once taken from the file, and that the file now marks as untrue."""
    for id, hint in job.document.hints.items():
        state = job.state(id)
        was_given = state.revision is not None and state.revision.is_given
        if was_given and not state.approved and state.translation.text == hint:
            job.change(id).revise(None, None)


def _shape(record: JobRecord) -> tuple[object, ...]:
    """Returns all that the segments and their findings depend on."""
    style = convert(record.style, Style)
    checking = record.keeps_sdh, record.choices.get("domain"), style
    return record.fingerprint, record.profile, record.source_language, record.sentences, *checking
