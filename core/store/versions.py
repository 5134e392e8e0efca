"""Gives a job the work that was done on an earlier version of its text, in another job.

Segments are paired and carried over just as when a file changes in place. The one difference is
that the old job keeps a person's translation of a changed line, so here the model may revise it.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.domain.brief import Brief
from diglot.core.domain.state import Draft, FormerTranslation, State
from diglot.core.store.briefing import Briefing
from diglot.core.store.entries import PREVIOUS, READING, Entries
from diglot.core.store.job import Job
from diglot.core.store.library import StoredJob
from diglot.core.store.reconcile import is_own, pair_rows
from diglot.core.store.source_change import after_change
from diglot.core.store.store import StoredSegment
from diglot.core.store.transfer import merge_glossaries


def has_taken_over(job: StoredJob) -> bool:
    return Entries(job.work.store, job.record.key, PREVIOUS).get() is not None


def take_over(old: Job, rows: Sequence[StoredSegment], job: Job) -> tuple[int, int]:
    """Carries the old job's rows, glossary and brief over. It needs a transaction.

    Returns how many segments are unchanged, and how many changed. Whatever a person has done in the
    new job stays, and so does a draft of a changed line.
    """
    if old.work is not job.work:
        _take_glossary(old, job)
    if reading := Briefing(old.glossary).reading_of(old):
        Entries(job.work.store, job.record.pair, READING).put(
            replace(reading, unread=()), job.record.key
        )
    if old.record.introduction.text and not job.record.introduction.by_person:
        job.set_introduction(old.record.introduction)
    same, changed, parted = pair_rows(rows, job.document.segments)
    origins = same | changed
    states = {id: _carried(row, job, id) for id, row in origins.items()}
    for ids in _stretches(job, states):
        if not any(is_own(job.state(id)) for id in ids) and all(
            id in states and (states[id].revision or not job.state(id).revision) for id in ids
        ):
            for id in ids:
                _copy_history(old, origins[id], job, id)
                job.change(id).become(states[id])
    Entries(job.work.store, job.record.key, PREVIOUS).put(True)
    job.checker.check()
    unchanged = sum(row.key not in parted for row in same.values())
    return unchanged, len(states) - unchanged


def _carried(row: StoredSegment, job: Job, id: int) -> State:
    state = after_change(row.state, row.text, job.document.segments[id - 1].text)
    if state.outdated and not state.pending_corrections:
        former = FormerTranslation(state.outdated.source, state.translation)
        state = replace(state.with_draft(Draft()), outdated=None, former=former)
    own = job.state(id)
    return replace(
        state,
        drafts=(),
        order=None,
        failure="",
        unsaved=None,
        fallback=None,
        scope=own.scope,
        findings=own.findings,
        checked=not state.revision,
    )


def _stretches(job: Job, states: dict[int, State]) -> list[list[int]]:
    """Groups the segments that are joined in either job, since those go over all or none."""
    groups: list[list[int]] = []
    for id in job.ids:
        is_joined = job.is_joined(id) or (id in states and states[id].translation.is_joined)
        if is_joined and groups:
            groups[-1].append(id)
        else:
            groups.append([id])
    return groups


def _copy_history(old: Job, row: StoredSegment, job: Job, id: int) -> None:
    history = old.work.store.revisions(row.key)
    if history and row.text == job.document.segments[id - 1].text:
        history.pop()  # The present revision is added when the state is saved.
    for revision, at in history:
        job.work.store.add_revisions([(job.key_of(id), revision)], at)


def _take_glossary(old: Job, job: Job) -> None:
    """Copies the old job's glossary. Its proposals win, since its translations follow them."""
    ours, theirs = Briefing(job.glossary).brief, Briefing(old.glossary).brief
    for key, term in old.glossary.terms.items():
        if (own := job.glossary.terms.get(key)) and not own.confirmed:
            job.glossary.put(key, term)
    merge_glossaries(old.glossary, job.work)
    struck = ours.struck | theirs.struck
    known = {point.key for point in theirs.points} | struck
    points = [point for point in theirs.points if point.key not in ours.struck]
    points += (p for p in ours.points if p not in points and not (p.reading and p.key in known))
    Briefing(job.glossary).put(Brief(tuple(points), struck))
