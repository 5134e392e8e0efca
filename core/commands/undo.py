"""Undo and redo, for every command given in a work, across restarts."""

from collections.abc import Hashable

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, shown
from diglot.core.commands.editing import adopt_suggestion
from diglot.core.commands.terms import swap_term
from diglot.core.store.command import Command, RecordChange, SegmentChange
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job
from diglot.core.store.log import Logged
from diglot.core.store.memory import withdraw_repeats
from diglot.core.store.source_corrections import spread_correction
from diglot.core.store.timelines import follow_undo
from diglot.core.store.work import Work

Place = tuple[Job, int]


def undo(work: Work) -> tuple[str, Place | None] | None:
    """Undoes the last command, and returns its label and first segment.

    None means there is none.
    """
    return _swap(work, undone=False)


def redo(work: Work) -> tuple[str, Place | None] | None:
    return _swap(work, undone=True)


def _swap(work: Work, *, undone: bool) -> tuple[str, Place | None] | None:
    with work.transaction(durable=True):
        if not (logged := _next_in_sight(work, undone=undone)):
            return None
        command = logged.command
        # First, since whatever holds an entry in memory reads the store again.
        entries = work.swap_entries(command.entries)
        opposite = Command(
            segments=tuple(_swap_segment(work, change) for change in reversed(command.segments)),
            records=tuple(_swap_record(work, change) for change in reversed(command.records)),
            entries=entries,
            wording=command.wording,
        )
        work.log.flip(logged, opposite.followed_by(_swap_glossaries(work, logged)))
        _spread_corrections(work, command)
        follow_undo(work, command)
        for job in work.loaded(Job):
            job.checker.check()
    places = []
    for change in command.segments:
        job = Job.load(work, change.job)
        places.append((job, job.id_of(change.key)))
    seen = ((job, id) for job, id in places if id and work.is_open(job.record.key))
    return shown(logged.wording), min(seen, key=lambda p: (p[0].record.path, p[1]), default=None)


def _next_in_sight(work: Work, *, undone: bool) -> Logged | None:
    """Returns the next command in an open text, or one in a closed text that it depends on."""
    passed: dict[Hashable, Logged] = {}
    for logged in work.log.in_order(undone=undone):
        places = logged.command.places()
        if not _is_in_sight(work, logged.command):
            passed = dict.fromkeys(places, logged) | passed
        elif shared := places & passed.keys():
            raise _out_of_sight(work, passed[shared.pop()])
        else:
            return logged
    if passed:
        raise _out_of_sight(work, max(passed.values(), key=lambda logged: logged.number))
    return None


def _is_in_sight(work: Work, command: Command) -> bool:
    owners = {
        *(pair for pair, key, term in command.terms),
        *(pair for pair, allowed in command.allowances),
        *(change.owner for change in command.entries),
        *(change.job for change in command.records),
    }
    return any(map(work.is_open, owners)) or any(
        work.is_open(change.job) and Job.load(work, change.job).id_of(change.key)
        for change in command.segments
    )


def _out_of_sight(work: Work, logged: Logged) -> DiglotError:
    command = logged.command
    jobs = [change.job for change in command.segments] + [change.job for change in command.records]
    jobs += (change.owner for change in command.entries if work.store.job(change.owner))
    label = shown(logged.wording)
    if not jobs:
        problem = _(
            "The next step is “{label}”, in another language. Open that language first.",
            label=label,
        )
    elif work.is_open(jobs[0]):
        problem = _(
            "The next step is “{label}”, in another track or in lines that are no longer in the "
            "source.",
            label=label,
        )
    else:
        record = work.store.known_job(jobs[0])
        problem = _(
            "The next step is “{label}”, in {path} ({language}). Open that file first.",
            label=label,
            path=record.path,
            language=record.target_language,
        )
    return DiglotError(problem)


def _swap_segment(work: Work, change: SegmentChange) -> SegmentChange:
    job = Job.load(work, change.job)
    if not (id := job.id_of(change.key)):  # It has left the source since, and may come back.
        row = work.store.segment(change.key)
        work.store.put_states([(change.key, replace(row.state, **change.values()))])
        return SegmentChange.of(change.job, change.key, change.fields, row.state, row.text)
    before = job.state(id)
    job.change(id).restore(change.values())
    if job.state(id).revision is None:
        job.change(id).outdate(None).approve(False)
        adopt_suggestion(job, id)
    elif change.source:
        job.compare_source(id, change.source)
    withdraw_repeats(job, id, before)
    return job.as_change(id, change.fields, before)


def _spread_corrections(work: Work, command: Command) -> None:
    """Reaches the languages that were begun after the source was corrected."""
    changes = [change for change in command.segments if "corrected_source" in change.fields]
    reached = {change.job for change in changes}
    for change in changes:
        job = Job.load(work, change.job)
        if id := job.id_of(change.key):
            spread_correction(job, id, but=reached)


def _swap_record(work: Work, change: RecordChange) -> RecordChange:
    Job.load(work, change.job).restore(change)
    return change.opposite()


def _swap_glossaries(work: Work, logged: Logged) -> Command:
    opposite = Command()
    for pair, key, term in reversed(logged.command.terms):
        glossary = Glossary.load(work, pair)
        was = (pair, key, glossary.terms.get(key))
        lines = tuple(
            job.as_change(id, ("revision",), before)
            for job, id, before in swap_term(glossary, key, term, since=logged.at)
        )
        opposite = opposite.followed_by(Command(segments=lines, terms=(was,)))
    for pair, allowed in reversed(logged.command.allowances):
        glossary = Glossary.load(work, pair)
        opposite = opposite.followed_by(Command(allowances=((pair, tuple(glossary.allowed)),)))
        glossary.allow(frozenset(allowed))
    return opposite
