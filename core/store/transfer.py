"""Moves a job: away from its path, or to another work with its history, terms and commands."""

from collections.abc import Mapping
from itertools import count

from msgspec.structs import replace

from diglot.core.domain.records import JobRecord
from diglot.core.store import entries
from diglot.core.store.clues import Clues, Fact
from diglot.core.store.command import Command
from diglot.core.store.deliveries import Deliveries
from diglot.core.store.glossary import Glossary
from diglot.core.store.library import StoredJob
from diglot.core.store.source import copy_source, release_source
from diglot.core.store.work import Work

_NOT_COPIED = {entries.TERM.name, entries.EDITION.name, entries.LAST_EDITION.name}


def free_key(work: Work, wanted: str) -> str:
    keys = (f"{wanted}-{n}" if n > 1 else wanted for n in count(1))
    return next(key for key in keys if not work.store.job(key))


def copy_job(
    known: StoredJob, work: Work, *, with_past: bool, record: JobRecord | None = None
) -> StoredJob:
    """Its past is what it has cost and the commands given in it, which only one copy may have.

    The copy has that record, if one is given.
    """
    old, key = known.work.store, known.record.key
    record = record or known.record
    with work.transaction():
        record = replace(record, key=free_key(work, record.key), terms_checked=0)
        is_first = not work.store.job_keys(record.pair)
        work.store.put_job(record)
        copy_source(old, work.store, known.record)
        keys = _copy_segments(known, work, record.key)
        for row in old.run("SELECT kind, name, value FROM entries WHERE owner = ?", key):
            work.store.put_entry(record.key, *row)
        Deliveries(work.store, record.key).rekey(keys)
        if work is not known.work:
            merge_glossaries(Glossary.load(known.work, record.pair), work)
        if with_past:
            rows = old.run("SELECT * FROM usage WHERE job = ? ORDER BY rowid", key)
            for row in rows:
                marks = ", ".join("?" * len(row))
                work.store.run(f"INSERT INTO usage VALUES ({marks})", record.key, *row[1:])
            _copy_commands(known, work, record, keys, with_glossary=is_first)
    return StoredJob(work, record)


def remove_job(work: Work, key: str) -> None:
    """From the store. Its folder and its place in the catalog are left to the caller."""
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
    """The job's revisions, its cost and its part in the commands. It needs a transaction."""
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
    """What the work has settled stands. The rest comes along."""
    glossary = Glossary.load(work, old.pair)
    for key, term in old.terms.items():
        own = glossary.terms.get(key)
        if (term.confirmed and not own.confirmed) if own else not glossary.deleted.get(key):
            glossary.put(key, term)
    if not old.allowed <= glossary.allowed:
        glossary.allow(glossary.allowed | old.allowed)
    for kind, name, value in _pair_entries(old):
        if work.store.entry(old.pair, kind, name) is None:
            work.store.put_entry(old.pair, kind, name, value)
    glossary.catch_up(work.store.version())


def take_glossary(theirs: Glossary, ours: Glossary) -> None:
    """With its brief, in place of what is here."""
    store = ours.work.store
    with ours.work.transaction():
        for key in ours.terms | theirs.terms:
            ours.put(key, theirs.terms.get(key))
        ours.allow(theirs.allowed)
        for kind, name, value in _pair_entries(theirs):
            store.put_entry(ours.pair, kind, name, value)


def release_outputs(clues: Clues, known: StoredJob) -> None:
    """The job is leaving its path, and the next text there will want the same output path."""
    deliveries = Deliveries(known.work.store, known.record.key)
    with known.work.transaction():
        deliveries.mark_moved()
    for mark in deliveries.replaceable():
        clues.note(Fact.SPARE, mark)


def _copy_segments(known: StoredJob, work: Work, job: str) -> dict[int, int]:
    """Gives each segment's new key by its old one."""
    old, new = known.work.store, work.store
    rows = old.run(
        """SELECT key, position, kind, text, start, state, approved FROM segments
           WHERE job = ? ORDER BY key""",
        known.record.key,
    )
    revisions = old.run(
        """SELECT segment, revision, at FROM revisions JOIN segments ON key = segment
           WHERE job = ? ORDER BY revisions.rowid""",
        known.record.key,
    )
    last = new.run("SELECT max(key) FROM segments")[0][0] or 0
    keys = {row[0]: key for key, row in enumerate(rows, last + 1)}
    new.run_each(
        "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
        ((keys[key], job, *rest) for key, *rest in rows),
    )
    new.run_each(
        "INSERT INTO revisions VALUES (?, ?, ?)", ((keys[key], *rest) for key, *rest in revisions)
    )
    return keys


def _pair_entries(glossary: Glossary) -> list[tuple[str, str, bytes]]:
    query = "SELECT kind, name, value FROM entries WHERE owner = ? AND value IS NOT NULL"
    rows = glossary.work.store.run(query, glossary.pair)
    return [row for row in rows if row[0] not in _NOT_COPIED]


def _copy_commands(
    known: StoredJob, work: Work, record: JobRecord, keys: Mapping[int, int], *, with_glossary: bool
) -> None:
    """A command that reached several jobs comes together again as they arrive."""
    old, new, pair = known.record.key, record.key, record.pair
    for logged in known.work.log.mentioning(old, *[pair] * with_glossary):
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
