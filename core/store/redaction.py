"""Takes what was cut from its sources out of a scratch copy of a work, before that is packed."""

from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.domain.introduction import Introduction
from diglot.core.domain.state import FormerTranslation, State
from diglot.core.store import entries
from diglot.core.store.entries import Entries
from diglot.core.store.glossary import Glossary
from diglot.core.store.library import StoredJob
from diglot.core.store.store import Store, StoredSegment
from diglot.core.text.wording import gist

_WITHHELD = "[…]"


def redact_job(job: StoredJob) -> list[int]:
    """Leaves the present text and its history. It needs a transaction.

    Returns the IDs of the lines that a person translated before words were cut from them. Those
    translations stay, since nothing can take their place.
    """
    store, key = job.work.store, job.record.key
    record, rows = store.known_job(key), store.segments(key)
    departed = store.segments(key, departed=True)
    for row in departed:
        store.run("DELETE FROM revisions WHERE segment = ?", row.key)
        store.run("DELETE FROM segments WHERE key = ?", row.key)
    reworded = [row for row in rows if row.state.former or row.state.drafts]
    for row in reworded:
        _forget_earlier_wordings(store, row)
    store.put_states((row.key, _redacted(row)) for row in rows)
    if (departed or reworded) and not record.introduction.by_person:
        record = replace(record, introduction=Introduction())
    store.put_job(replace(record, unmatched=()))
    return [
        id
        for id, row in enumerate(rows, 1)
        if row.state.outdated and _has_more(row.state.outdated.source, row)
    ]


def redact_glossary(glossary: Glossary) -> bool:
    """Leaves the person's terms and brief, and what the model drew from the work's present texts.

    It needs a transaction. Returns whether any of the brief went.
    """
    store = glossary.work.store
    rows = [row for key in glossary.job_keys for row in store.segments(key)]
    sources = [row.state.corrected_source or row.text for row in rows]
    matcher = glossary.matcher
    for key, term in list(glossary.terms.items()):
        if not (term.confirmed or matcher.mentions(term, sources)):
            glossary.put(key, None)
    present = gist(" ".join([*sources, *(row.state.translation.text for row in rows)]))
    for key in glossary.deleted.since(0):
        if gist(key) not in present:
            glossary.deleted.put(None, key)
    glossary.allow(frozenset(each for each in glossary.allowed if gist(each[1]) in present))
    return _redact_brief(glossary, present)


def _redact_brief(glossary: Glossary, present: str) -> bool:
    """Removes from the brief what was read in texts that are gone, and tells whether it did.

    A reading is noted under its job's key and the fingerprint of the text that was read.
    """
    store = glossary.work.store
    stored = Entries(store, glossary.pair, entries.BRIEF)
    if not (brief := stored.get()):
        return False
    readings = Entries(store, glossary.pair, entries.READING).since(0)
    names = {name for record in store.jobs() for name in (record.key, record.fingerprint)}
    outdated = {each.number for name, each in readings.items() if each and name not in names}
    points = tuple(point for point in brief.points if point.reading not in outdated)
    struck = frozenset(key for key in brief.struck if gist(key.partition(" ")[2]) in present)
    stored.put(replace(brief, points=points, struck=struck))
    return points != brief.points


def _forget_earlier_wordings(store: Store, row: StoredSegment) -> None:
    """Deletes the revisions from before the source was last reworded, but never the present one."""
    history = [revision.translation for revision, _at in store.revisions(row.key)]
    kept = 0
    if former := row.state.former:
        kept = _count_after(former.translation, history)
    store.run(
        """DELETE FROM revisions WHERE rowid IN (
               SELECT rowid FROM revisions WHERE segment = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?
           )""",
        row.key,
        max(kept, 1) if row.state.revision else 0,
    )


def _count_after(item: object, items: Sequence[object]) -> int:
    return items[::-1].index(item) if item in items else 0


def _redacted(row: StoredSegment) -> State:
    state = replace(row.state, failure="")  # A failure may quote a server's address.
    present = state.translation
    corrections = tuple(
        replace(each, source=_WITHHELD, sent=present) if _has_more(each.source, row) else each
        for each in state.corrections
        if each.accepted is None or not _has_more(each.source, row)
    )
    state = replace(state, corrections=corrections, drafts=())
    if not (state.former and _has_more(state.former.source, row)):
        return state
    return replace(
        state,
        former=FormerTranslation(_WITHHELD, present) if state.outdated else None,
        outdated=state.outdated and replace(state.outdated, source=_WITHHELD),
        rulings=tuple(each for each in state.rulings if each.text == present.text),
        appeals=tuple(each for each in state.appeals if each.text == present.text),
        proofs=tuple(each for each in state.proofs if each.text == present.text),
        suggestions=(),
        fallback=None,
        review=None,
    )


def _has_more(earlier_source: str, row: StoredSegment) -> bool:
    """Says whether an earlier wording has words that the line now lacks."""
    present = (row.text, row.state.corrected_source or "")
    return not any(gist(earlier_source) in gist(text) for text in present)
