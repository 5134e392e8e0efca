"""Tells whether a pack's job or glossary continues the local one, and so may replace it.

Each keeps the marks of the states in which it was packed. Two homes' clocks are never compared.
"""

from collections.abc import Iterable

from msgspec import Raw
from msgspec.json import encode

from diglot.core.base.files import digest
from diglot.core.domain.state import State
from diglot.core.store.briefing import Briefing
from diglot.core.store.entries import LINEAGE, TIMELINE, Entries
from diglot.core.store.glossary import Glossary
from diglot.core.store.library import StoredJob
from diglot.core.store.work import Work

# Marks travel in packs, so this order is a format. A new field goes at the end.
_MARKED = """
    revision approved corrected_source timing unsaved suggestions former outdated drafts comments
    corrections order repairs fallback refining review proofs proof_ordered senses appeals rulings
    aside kept spot
""".split()  # noqa: SIM905


def job_mark(job: StoredJob) -> str:
    rows = job.work.store.segments(job.record.key)
    marked: list[object] = [(row.text, _marked(row.state)) for row in rows]
    if timeline := Entries(job.work.store, job.record.key, TIMELINE).get():
        marked.append(timeline)
    return _mark(marked)


def glossary_mark(glossary: Glossary) -> str:
    allowed = sorted(map(encode, glossary.allowed))
    return _mark([glossary.terms, allowed, Briefing(glossary).brief])


def lineage(work: Work, owner: str) -> tuple[str, ...]:
    return Entries(work.store, owner, LINEAGE).get() or ()


def note_packed(works: Iterable[Work], owner: str, *marks: str, packed: str) -> None:
    """Notes that the owner was packed from these states, and that the pack has the last mark."""
    for work in works:
        add_to_lineage(work, owner, [*marks, packed, *(f"{mark} {packed}" for mark in marks)])


def add_to_lineage(work: Work, owner: str, marks: Iterable[str]) -> None:
    Entries(work.store, owner, LINEAGE).put(tuple(dict.fromkeys([*lineage(work, owner), *marks])))


def is_packed_from(incoming: StoredJob, resident: StoredJob) -> bool:
    """Says whether a pack's job is just what packing the resident gives."""
    ours, theirs = job_mark(resident), job_mark(incoming)
    return ours == theirs or f"{ours} {theirs}" in lineage(incoming.work, incoming.record.key)


def _marked(state: State) -> Raw:
    """Returns the state as JSON, without what merely opening the job can change."""
    blank = State()
    values = {
        name: Raw(encode(getattr(state, name), order="deterministic"))
        for name in _MARKED
        if getattr(state, name) != getattr(blank, name)
    }
    return Raw(encode(values))


def _mark(value: object) -> str:
    return digest(encode(value, order="deterministic"))
