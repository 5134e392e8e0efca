"""Moves a job: away from its path, or to another work with its history, terms and commands."""

from collections.abc import Mapping
from itertools import count

from msgspec.structs import replace

from diglot.core.domain.records import JobRecord
from diglot.core.store import entries
from diglot.core.store.clues import Clues, Fact
from diglot.core.store.command import Command
from diglot.core.store.deliveries import Deliveries
from diglot.core.store.entries import Entries
from diglot.core.store.glossary import Glossary
from diglot.core.store.job_rows import EntryRow, read_entries, read_rows, write_entries, write_rows
from diglot.core.store.library import StoredJob
from diglot.core.store.source import copy_source, release_source
from diglot.core.store.work import Work

_NOT_COPIED = {entries.TERM.name, entries.EDITION.name, entries.LAST_EDITION.name}


def free_key(work: Work, wanted: str) -> str:
    keys = (f"{wanted}-{n}" if n > 1 else wanted for n in count(1))
    return next(key for key in keys if not work.store.job(key))


def copy_job(
    job: StoredJob, work: Work, *, with_past: bool, record: JobRecord | None = None
) -> StoredJob:
    """Copies a job into a work, with another record if one is given.

    Its past is what it has cost and the commands given in it, which only one copy may have.
    """
    store, record = work.store, record or job.record
    with work.transaction():
        record = replace(record, key=free_key(work, record.key), terms_checked=0)
        is_first = not store.job_keys(record.pair)
        rows = read_rows(job.work.store, job.record.key)
        last = store.run("SELECT max(key) FROM segments")[0][0] or 0
        keys = {row.key: key for key, row in enumerate(rows.segments, last + 1)}
        segments = tuple(replace(row, key=keys[row.key]) for row in rows.segments)
        usage = rows.usage if with_past else ()
        store.put_job(record)
        write_rows(store, record.key, replace(rows, segments=segments, usage=usage))
        copy_source(job.work.store, store, job.record)
        Deliveries(store, record.key).rekey(keys)
        if work is not job.work:
            merge_glossaries(Glossary.load(job.work, record.pair), work)
        if with_past:
            _copy_commands(job, work, record, keys, with_glossary=is_first)
    return StoredJob(work, record)


def remove_job(work: Work, key: str) -> None:
    """Deletes a job from the store. Its folder and its catalog entry are left to the caller."""
    store = work.store
    with work.transaction():
        work.members.pop(key, None)
        for glossary in work.loaded(Glossary):
            glossary.job_keys.pop(key, None)
        forget_past(work, key)
        store.run("DELETE FROM segments WHERE job = ?", key)
        store.run("DELETE FROM entries WHERE owner = ?", key)
        store.run("DELETE FROM entries WHERE kind = ? AND name = ?", entries.READING.name, key)
        if record := store.job(key):
            store.run("DELETE FROM jobs WHERE key = ?", key)
            release_source(store, record)


def remove_pair(work: Work, pair: str) -> None:
    """Deletes a language pair's glossary, brief and commands. It needs a transaction."""
    work.members.pop(pair, None)
    work.store.run("DELETE FROM entries WHERE owner = ?", pair)
    for logged in work.log.mentioning(pair):
        work.log.remove(logged)


def forget_past(work: Work, key: str) -> None:
    """Deletes the job's revisions, cost and part in the commands. It needs a transaction."""
    for logged in work.log.mentioning(key):
        command = logged.command
        rest = replace(
            command,
            segments=tuple(change for change in command.segments if change.job != key),
            records=tuple(change for change in command.records if change.job != key),
            entries=tuple(change for change in command.entries if change.owner != key),
        )
        if rest.places():
            work.log.put(logged._replace(command=rest))
        else:
            work.log.remove(logged)
    work.store.run(
        "DELETE FROM revisions WHERE segment IN (SELECT key FROM segments WHERE job = ?)", key
    )
    work.store.run("DELETE FROM usage WHERE job = ?", key)


def merge_glossaries(old: Glossary, work: Work) -> None:
    """Adds a glossary and a brief to a work's. Whatever the work has settled stands."""
    glossary = Glossary.load(work, old.pair)
    for key, term in old.terms.items():
        own = glossary.terms.get(key)
        if (term.confirmed and not own.confirmed) if own else not glossary.deleted.get(key):
            glossary.put(key, term)
    if not old.allowed <= glossary.allowed:
        glossary.allow(glossary.allowed | old.allowed)
    new = (r for r in _pair_entries(old) if work.store.entry(old.pair, r.kind, r.name) is None)
    write_entries(work.store, old.pair, new)
    glossary.catch_up(work.store.version())


def take_glossary(theirs: Glossary, ours: Glossary) -> None:
    """Puts a pack's glossary and brief in place of ours, but keeps what packing left out."""
    store = ours.work.store
    stored_brief = Entries(store, ours.pair, entries.BRIEF)
    with ours.work.transaction():
        for key, term in (ours.terms | theirs.terms).items():
            is_gone = key not in theirs.terms and (term.confirmed or theirs.deleted.get(key))
            ours.put(key, None if is_gone else term)
        before, allowed = stored_brief.get(), ours.allowed | theirs.allowed
        write_entries(store, ours.pair, _pair_entries(theirs))
        ours.allow(allowed)
        if before and (after := stored_brief.get()):
            missing = (p for p in before.points if p.reading and p not in after.points)
            after = replace(after.added_to(missing), struck=after.struck | before.struck)
            stored_brief.put(after)


def release_outputs(clues: Clues, job: StoredJob) -> None:
    """Lets the next text at the path that a job is leaving replace the job's outputs."""
    deliveries = Deliveries(job.work.store, job.record.key)
    with job.work.transaction():
        deliveries.mark_moved()
    for mark in deliveries.replaceable():
        clues.note(Fact.SPARE, mark)


def _pair_entries(glossary: Glossary) -> list[EntryRow]:
    rows = read_entries(glossary.work.store, glossary.pair)
    return [row for row in rows if row.kind not in _NOT_COPIED]


def _copy_commands(
    job: StoredJob, work: Work, record: JobRecord, keys: Mapping[int, int], *, with_glossary: bool
) -> None:
    """Copies the job's part of each command. One that reached several jobs is joined up again."""
    old, new, pair = job.record.key, record.key, record.pair
    owners = [old, pair] if with_glossary else [old]
    for logged in job.work.log.mentioning(*owners):
        command = logged.command
        part = Command(
            tuple(replace(c, job=new, key=keys[c.key]) for c in command.segments if c.job == old),
            records=tuple(replace(c, job=new) for c in command.records if c.job == old),
            entries=tuple(replace(c, owner=new) for c in command.entries if c.owner == old),
            wording=command.wording,
        )
        if there := work.log.get(logged.number):
            if there.undone != logged.undone:
                continue  # Its other parts were undone, or done again, without this one.
            part = there.command.followed_by(part)
        elif with_glossary:
            part = replace(
                part,
                terms=tuple(change for change in command.terms if change[0] == pair),
                allowances=tuple(change for change in command.allowances if change[0] == pair),
                entries=(*part.entries, *(c for c in command.entries if c.owner == pair)),
            )
        if part.places():
            work.log.put(logged._replace(command=part))
