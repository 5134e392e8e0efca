"""A job's segments, each with its state, as they are in memory."""

from functools import cached_property, partial

from msgspec.structs import replace

from diglot.core.domain.change import Change
from diglot.core.domain.document import Finding, Revision, Segment, Translation
from diglot.core.domain.state import Appeal, State
from diglot.core.domain.timing import joined_with
from diglot.core.formats.base import Document
from diglot.core.store.glossary import Glossary
from diglot.core.store.store import StoredSegment
from diglot.core.text.wording import same_words


class Segments:
    def __init__(self, document: Document, glossary: Glossary, rows: list[StoredSegment]) -> None:
        self.document, self.glossary, self.work = document, glossary, glossary.work
        self._keys = [row.key for row in rows]
        self._states = [row.state for row in rows]
        self._states_before: dict[int, State] = {}
        """The states that the open transaction has changed, as they were."""

    @property
    def ids(self) -> range:
        return range(1, len(self._states) + 1)

    @property
    def states(self) -> tuple[State, ...]:
        """The states as they are now. Later changes do not show in them."""
        return tuple(self._states)

    def state(self, id: int) -> State:
        return self._states[id - 1]

    def segment(self, id: int) -> Segment:
        """Returns the segment with the person's correction and timing, if they made any."""
        segment, state = self.document.segments[id - 1], self.state(id)
        if state.timing:
            segment = state.timing.applied_to(segment)
        corrected = state.corrected_source
        return segment if corrected is None else replace(segment, text=corrected)

    def retimed(self) -> dict[int, Segment]:
        """Returns the segments whose timing the person changed, with that timing."""
        pairs = zip(self.document.segments, self._states, strict=True)
        return {each.id: state.timing.applied_to(each) for each, state in pairs if state.timing}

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
        return {id: self.state(id).translation for id in self.translated_ids()}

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
        is_current = same_words(source, self.document.segments[id - 1].text)
        if not is_current:
            self.change(id).outdate(source)
        elif self.state(id).corrected_source is None:  # Otherwise a flag is about the correction.
            self.change(id).outdate(None)

    def _put(self, id: int, state: State) -> None:
        self._states_before.setdefault(id, self.state(id))
        self._set_in_memory(id, state)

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
