"""Brings a job's stored segments in line with its source, keeping all the work that still fits.

A segment keeps its key while its text changes, so its history and the person's commands follow it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from diglot.core.domain.document import Finding, Kind, Segment
from diglot.core.domain.records import JobRecord, Unmatched
from diglot.core.domain.state import State
from diglot.core.formats.base import Document
from diglot.core.store.figures import with_figures, without_old_figure
from diglot.core.store.joins import parted, rows_of
from diglot.core.store.rereading import (
    after_parting,
    after_rereading,
    joined_rows,
    parted_rows,
    reread_rows,
)
from diglot.core.store.source_change import after_change, unflagged, with_revision_ordered
from diglot.core.store.store import Store, StoredSegment
from diglot.core.text.markup import Syntax, words_of
from diglot.core.text.tokens import is_self_contained

Origins = dict[int, StoredSegment]
"""By a segment's new ID, the row that it had."""


def fits(rows: Sequence[StoredSegment], document: Document) -> bool:
    return [row.text for row in rows] == [segment.text for segment in document.segments]


def reconcile(
    store: Store, record: JobRecord, document: Document, *, other_track: bool = False
) -> JobRecord:
    """Stores the document's segments as the job's, each with the state that it had.

    Returns the record, with the person's words that have lost their place added to the unmatched.
    Another track of a video is no revision of this one, so this one's work waits as it is.
    """
    new = document.segments
    old = _reverted(store.segments(record.key), new)
    was = store.job(record.key)
    is_reread = was and (was.fingerprint, was.profile) == (record.fingerprint, record.profile)
    if is_reread:
        old = joined_rows(old, document)
    same, changed, broken = (*_match(old, new), {}) if other_track else pair_rows(old, new)
    store.put_states(broken.items())  # Those that leave the source may come back alone.
    old = _with_states(old, broken)
    returned = _returned(store.segments(record.key, departed=True), new, same)
    origins = ({} if other_track else changed) | same | returned
    remarks: defaultdict[int, list[Finding]] = defaultdict(list)
    for remark in document.remarks:
        remarks[remark.segment].append(remark)

    carried = partial(after_rereading, syntax=document.syntax) if is_reread else after_change
    cut_anew: dict[int, State] = {}
    if is_reread and not other_track:
        certain = same | returned
        for whole, ids in parted_rows(old, document, same):
            certain = {id: row for id, row in certain.items() if id not in ids} | {ids[0]: whole}
            cut_anew |= after_parting(whole.state, ids)
        # A row's own words say more than its place, where text that is newly read may stand.
        certain |= reread_rows(old, document, certain)
        taken = {row.key for row in certain.values()}
        origins = {i: r for i, r in changed.items() if i not in cut_anew and r.key not in taken}
        origins |= certain
    rows: list[tuple[int | None, Segment, State]] = []
    for segment in new:
        key, state = None, State()
        if row := origins.get(segment.id):
            state = row.state if row.text == segment.text else without_old_figure(row.state)
            key, state = row.key, carried(state, row.text, segment.text)
            is_changed = row.text != segment.text or row.key in broken
            if is_changed and not (is_reread or segment.is_figure):
                state = with_revision_ordered(state, segment.text)
        state = cut_anew.get(segment.id, state)
        findings = tuple(remarks.get(segment.id, ()))
        rows.append((key, segment, replace(state, findings=findings, checked=not state.revision)))
    states = with_figures(new, [state for *_, state in rows], is_reread=bool(is_reread))
    rows = [(key, segment, state) for (key, segment, _), state in zip(rows, states, strict=True)]
    store.arrange(record.key, rows)

    now = {key: (segment.text, *state.own_words) for key, segment, state in rows if key}
    lost = _lost_words(old, now, document.syntax)
    back = {text for row in returned.values() for text in row.state.own_words}
    return _with_unmatched(record, () if other_track else lost, back)


def pair_rows(
    rows: Sequence[StoredSegment], new: Sequence[Segment]
) -> tuple[Origins, Origins, dict[int, State]]:
    """Finds the rows of a text's next version: those with the same text, and with a changed one.

    Joined sentences that no longer belong together are parted. Their states come last, by key.
    """
    same, changed = _match(rows, new)
    if broken := _broken_joins(rows, same):
        same, changed = _match(_with_states(rows, broken), new)
    return same, changed, broken


def as_segments(rows: Sequence[StoredSegment]) -> list[Segment]:
    return [Segment(n, row.text, Kind(row.kind), start=row.start) for n, row in enumerate(rows, 1)]


def successors(old: Sequence[StoredSegment], new: Sequence[StoredSegment]) -> dict[int, int]:
    """Maps one job's keys to those of another job on much the same text."""
    same, changed = _match(old, as_segments(new))
    return {row.key: new[id - 1].key for id, row in (changed | same).items()}


def _reverted(rows: list[StoredSegment], new: Sequence[Segment]) -> list[StoredSegment]:
    """Gives each line that was flagged for a change its old text again, if that is back."""
    if not any(row.state.outdated for row in rows):
        return rows
    gained = Counter(segment.text for segment in new) - Counter(row.text for row in rows)

    def reverted(row: StoredSegment) -> StoredSegment:
        flag = row.state.outdated
        if flag and flag.source != row.text and gained[flag.source]:
            return row._replace(text=flag.source, state=unflagged(row.state, row.text))
        return row

    return [reverted(row) for row in rows]


def _with_states(rows: Sequence[StoredSegment], states: dict[int, State]) -> list[StoredSegment]:
    return [row._replace(state=states[row.key]) if row.key in states else row for row in rows]


def _broken_joins(rows: Sequence[StoredSegment], same: Origins) -> dict[int, State]:
    """Parts the joined sentences that have changed or no longer follow each other, by key."""
    ids, states = {row.key: id for id, row in same.items()}, dict[int, State]()
    for run in rows_of([row.state for row in rows]):
        joined = rows[run.start : run.stop]
        first = ids.get(joined[0].key, -len(rows))
        if any(ids.get(row.key) != first + step for step, row in enumerate(joined)):
            apart = parted([row.state for row in joined], joined[0].text)
            states |= {row.key: state for row, state in zip(joined, apart, strict=True)}
    return states


def _returned(departed: Sequence[StoredSegment], new: Sequence[Segment], same: Origins) -> Origins:
    """Returns the rows that had left the source and are back. A short one needs a neighbour."""
    found = _match([r for r in departed if r.state.revision or is_own(r.state)], new)[0]
    return {
        id: row
        for id, row in found.items()
        if id not in same
        and (id - 1 in found or id + 1 in found or is_self_contained(row.text) or len(new) == 1)
    }


def _match(rows: Sequence[StoredSegment], new: Sequence[Segment]) -> tuple[Origins, Origins]:
    """Returns the rows with the same text, and those with a changed one."""
    if not rows:
        return {}, {}
    from diglot.core.store.carryover import carry_over

    own = {n for n, row in enumerate(rows, 1) if is_own(row.state)}
    found = carry_over(as_segments(rows), new, keep_in_place=own)
    same, changed = (
        {id: rows[was - 1] for id, was in origins.items()}
        for origins in (found.same, found.changed)
    )
    return same, changed


def is_own(state: State) -> bool:
    """Tells whether a person has had a hand in the segment."""
    is_protected = state.protected and not state.is_untouched_figure
    return bool(is_protected or state.own_words or state.timing)


def _lost_words(
    old: Sequence[StoredSegment], now: Mapping[int, Sequence[str]], syntax: Syntax
) -> Iterator[str]:
    """Yields what the person wrote that its row no longer has. Other tags are no loss."""
    for row in old:
        kept = now.get(row.key, ())
        for text in (text for text in row.state.own_words if text not in kept):
            if words_of(text, syntax).split() not in (words_of(k, syntax).split() for k in kept):
                yield text


def _with_unmatched(record: JobRecord, lost: Iterable[str], back: set[str]) -> JobRecord:
    kept = [each for each in record.unmatched if each.line or each.text not in back]
    kept += (Unmatched(Path(record.path).name, 0, text) for text in lost)
    return replace(record, unmatched=tuple(dict.fromkeys(kept)))
