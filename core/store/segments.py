"""A job's segments, each with its state, as they are in memory."""

from functools import cached_property, partial

from msgspec.structs import replace

from diglot.core.domain.change import Change
from diglot.core.domain.document import Finding, Kind, Revision, Segment, Translation, paragraph_of
from diglot.core.domain.state import Appeal, State
from diglot.core.domain.timeline import Timeline
from diglot.core.domain.timing import joined_with
from diglot.core.formats.base import Document
from diglot.core.store.glossary import Glossary
from diglot.core.store.joins import join_sources
from diglot.core.store.store import StoredSegment
from diglot.core.text.wording import same_words


class Segments:
    def __init__(self, document: Document, glossary: Glossary, rows: list[StoredSegment]) -> None:
        self.document, self.glossary, self.work = document, glossary, glossary.work
        self.timeline = self.filed_timeline
        self._keys = [row.key for row in rows]
        self._states = [row.state for row in rows]
        self._states_before: dict[int, State] = {}
        """The states that the open transaction has changed, as they were."""
        for id in self.rows:
            self._states[id - 1] = self._in_its_row(id, self.state(id))

    @property
    def filed_timeline(self) -> Timeline:
        """The timeline of a source that nobody has retimed."""
        return Timeline(rate=self.document.frame_rate)

    @property
    def ids(self) -> range:
        return range(1, len(self._states) + 1)

    @property
    def states(self) -> tuple[State, ...]:
        """The states as they are now. Later changes do not show in them."""
        return tuple(self._states)

    def state(self, id: int) -> State:
        return self._states[id - 1]

    def filed(self, id: int) -> Segment:
        """Returns the segment as the file has it, with any shift of all its source's times."""
        return self.timeline.sync.moved(self.document.segments[id - 1])

    def segment(self, id: int) -> Segment:
        """Returns the segment with its correction, its timing and the sentences joined to it."""
        segment, state = self.filed(id), self.state(id)
        if state.timing:
            segment = state.timing.applied_to(segment)
        text = state.joined_source or state.corrected_source
        return segment if text is None else replace(segment, text=text)

    @property
    def rows(self) -> list[int]:
        """The IDs of all but the sentences that are joined to the one before."""
        return [id for id in self.ids if not self.is_joined(id)]

    def is_joined(self, id: int) -> bool:
        """Tells whether a sentence has its words in the translation of the one before."""
        if id == 1 or id not in self.ids or not self.state(id).translation.is_joined:
            return False
        return self.document.segments[id - 1].kind is not Kind.CUE

    def row_of(self, id: int) -> range:
        """Returns the IDs of the sentences that share one translation. The first has it."""
        first = last = id
        while self.is_joined(first):
            first -= 1
        while self.is_joined(last + 1):
            last += 1
        return range(first, last + 1)

    def paragraph_of(self, id: int) -> range:
        """Returns the IDs of all the sentences in this one's paragraph."""
        return paragraph_of(id, self.document.segments)

    def retimed(self) -> dict[int, Segment]:
        """Returns the segments whose timing the person changed, with that timing."""
        is_synced = bool(self.timeline.sync)
        return {
            id: state.timing.applied_to(self.filed(id)) if state.timing else self.filed(id)
            for id, state in enumerate(self._states, 1)
            if state.timing or is_synced
        }

    def joined_with(self, id: int) -> range:
        """Returns the IDs of all the segments that make one cue with this one."""
        return joined_with(id, self.segment, len(self._states))

    def history(self, id: int) -> list[tuple[Revision, float]]:
        """Returns the segment's revisions, oldest first, each with its Unix time."""
        return self.work.store.revisions(self.key_of(id))

    def add_to_history(self, id: int, revision: Revision) -> None:
        self.work.store.add_revisions([(self.key_of(id), revision)])

    def key_of(self, id: int) -> int:
        return self._keys[id - 1]

    def id_of(self, key: int) -> int | None:
        return self._ids_by_key.get(key)

    def translated_ids(self) -> list[int]:
        return [id for id, state in enumerate(self._states, 1) if state.revision]

    def translations(self) -> dict[int, Translation]:
        """Returns them by ID. Joined sentences have none until their row has one."""
        ids = (id for id in self.translated_ids() if self.state(self.row_of(id).start).revision)
        return {id: self.state(id).translation for id in ids}

    def findings(self, id: int) -> list[Finding]:
        """Returns the open findings, those that block first."""
        return self.state(id).open_findings(id, self.glossary.allowed)

    def blocking(self, id: int) -> list[Finding]:
        return [finding for finding in self.findings(id) if finding.blocking]

    def appeals(self, id: int) -> list[Appeal]:
        state = self.state(id)
        return state.pending_appeals(self.findings(id)) if state.appeals else []

    def change(self, id: int) -> Change:
        assert self.work.in_transaction, "a change needs a transaction"
        return Change(self.state(id), partial(self._put, id))

    def compare_source(self, id: int, source: str) -> None:
        """Flags a translation that was made from that source, if the file says otherwise now."""
        state, filed = self.state(id), self.document.segments[id - 1].text
        if same_words(source, state.joined_source or filed):
            if state.corrected_source is None:  # Otherwise a flag is about the correction.
                self.change(id).outdate(None)
        elif not same_words(source, filed):  # Otherwise undo is about to part the row.
            self.change(id).outdate(source)

    def _put(self, id: int, state: State) -> None:
        """Sets a state, and keeps the others in its row in step with it."""
        was_joined = self.is_joined(id)
        self._put_alone(id, state)
        row = self.row_of(id)
        if id != row.start and state.outdated:  # The person sees only the first of a row.
            first = self.state(row.start)
            flag = first.outdated or state.outdated
            self._put_alone(row.start, replace(first, outdated=flag, approved=False))
        if was_joined or len(row) > 1 or state.joined_source:
            for each in range(self.row_of(id - was_joined).start, row.stop):
                self._put_alone(each, self._in_its_row(each, self.state(each)))

    def _put_alone(self, id: int, state: State) -> None:
        if state != self.state(id):
            self._states_before.setdefault(id, self.state(id))
            self._set_in_memory(id, state)

    def _in_its_row(self, id: int, state: State) -> State:
        """Returns a state within its row, whose first sentence holds the source and approval."""
        row, source = self.row_of(id), ""
        if id != row.start:
            state = replace(
                state, approved=self.state(row.start).approved, outdated=None, doubt=None
            )
        elif len(row) > 1:
            source = join_sources(
                replace(each, text=self.state(each.id).corrected_source or each.text)
                for each in self.document.segments[row.start - 1 : row.stop - 1]
            )
        if source == state.joined_source:
            return state
        return replace(state, joined_source=source, checked=not state.revision)

    def _save_states(self) -> None:
        changed = self._states_before
        self.work.store.put_states((self.key_of(id), self.state(id)) for id in changed)
        revised = [id for id, old in changed.items() if old.revision != self.state(id).revision]
        self.work.store.add_revisions(
            (self.key_of(id), new) for id in revised if (new := self.state(id).revision)
        )

    def _set_in_memory(self, id: int, state: State) -> None:
        self._states[id - 1] = state

    @cached_property
    def _ids_by_key(self) -> dict[int, int]:
        return {key: id for id, key in enumerate(self._keys, 1)}
