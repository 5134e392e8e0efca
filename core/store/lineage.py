"""Whether a pack's job or glossary has grown out of the one here, which it may then replace.

Each keeps the marks of the states in which it was packed. Two homes' clocks are never compared.
"""

from msgspec.json import encode
from msgspec.structs import replace

from diglot.core.base.files import digest
from diglot.core.domain.state import State
from diglot.core.store.briefing import Briefing
from diglot.core.store.entries import LINEAGE, Entries
from diglot.core.store.glossary import Glossary
from diglot.core.store.library import StoredJob
from diglot.core.store.work import Work


def job_mark(known: StoredJob) -> str:
    rows = known.work.store.segments(known.record.key)
    return _mark([(row.text, _lasting(row.state)) for row in rows])


def glossary_mark(glossary: Glossary) -> str:
    allowed = sorted(map(encode, glossary.allowed))
    return _mark([glossary.terms, allowed, Briefing(glossary).brief])


def lineage(work: Work, owner: str) -> tuple[str, ...]:
    return Entries(work.store, owner, LINEAGE).get() or ()


def note_packed(work: Work, owner: str, mark: str) -> None:
    if mark not in (marks := lineage(work, owner)):
        Entries(work.store, owner, LINEAGE).put((*marks, mark))


def _lasting(state: State) -> State:
    """Without what merely opening the job can change."""
    return replace(state, findings=(), checked=True, read_for_meaning=False, doubt=None, failure="")


def _mark(value: object) -> str:
    return digest(encode(value, order="deterministic"))
