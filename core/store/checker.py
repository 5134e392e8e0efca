"""Keeps a job's findings up to date.

Arrivals are saved at once and checked in batches, since checks read neighbours.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from diglot.core.checks import recheck
from diglot.core.checks.timing import timing_findings
from diglot.core.domain.check_names import TIMING_CHECKS, CheckName
from diglot.core.domain.document import Finding, Kind, Revision, Segment, Severity
from diglot.core.domain.state import State
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.store.segments import Segments
from diglot.core.style.speakers import cleans
from diglot.core.style.spots import OutputCue, spots_of
from diglot.core.style.timing_rules import TimingRules

_TERM_CHECKS = (CheckName.TERM, CheckName.REVEAL)
_WORTH_SIEVING = 20
"""With more changed terms than this, it is quicker to check every line than to search for each."""


class Checker:
    def __init__(self, job: Segments, make_sheet: Callable[[], Sheet]) -> None:
        self._job, self._make_sheet = job, make_sheet
        self._unchecked = {id for id, state in enumerate(job.states, 1) if not state.checked}
        self._timing: dict[int, list[Finding]] | None = None
        """The timing faults by segment, until a cue's time or place changes."""

        self._is_timing_recorded = not self._unchecked

    @cached_property
    def sheet(self) -> Sheet:
        return self._make_sheet()

    def forget(self) -> None:
        """Drops all that was worked out from the job, after a change to what that rests on."""
        self.__dict__.pop("sheet", None)
        self._timing = None

    def spots(self) -> list[OutputCue]:
        """Returns the cues that the output would show now."""
        return list(spots_of(self.sheet.rows, self._wordless()))

    def timing(self) -> Mapping[int, list[Finding]]:
        """Returns the timing faults by segment, whether or not it is translated."""
        if self._timing is None:
            job, sheet = self._job, self.sheet
            spots = filed = self.spots()
            if any(state.timing for state in job.states):
                rows = [Row(job.filed(r.segment.id), r.revision, r.syntax) for r in sheet.rows]
                filed = list(spots_of(rows, self._wordless()))
            rules = TimingRules(sheet.style, job.timeline)
            self._timing = timing_findings(spots, filed, rules, sheet.profile)
        return self._timing

    def follow(self, id: int, before: State, state: State) -> None:
        if _placing(state) != _placing(before):
            self._timing, self._is_timing_recorded = None, False
        if state.checked:
            self._unchecked.discard(id)
        else:
            self._unchecked.add(id)
        if (
            state.revision is not before.revision
            or state.corrected_source != before.corrected_source
            or state.joined_source != before.joined_source
            or state.timing != before.timing
        ):
            self.sheet.put(self._job.segment(id), state.revision)

    def check(self, among: Iterable[int] | None = None, *, skip: CheckName | None = None) -> None:
        ids = sorted(self._unchecked if among is None else self._unchecked.intersection(among))
        if ids:
            with self._job.work.transaction():
                self.record(recheck(self.sheet, ids, skip=skip))
                self._record_timing(ids)
                for id in ids:
                    self._job.change(id).mark_checked()

    def check_times(self) -> None:
        """Checks what a change to the source's timeline may have altered."""
        if ids := self._job.translated_ids():
            self.record(recheck(self.sheet, ids, only=[CheckName.READING_SPEED]))
            self._record_timing(ids)

    def check_again(self) -> None:
        """Checks every line again, after a change to something that the sheet was made from."""
        self.forget()
        for id in self._job.translated_ids():
            self._job.change(id).mark_checked(False)
        self.check()

    def check_terms(self, ids: Collection[int]) -> None:
        if ids:
            self.record(recheck(self.sheet, ids, only=_TERM_CHECKS))

    def check_changed_terms(self) -> None:
        glossary, ids = self._job.glossary, self._job.translated_ids()
        spellings = {(term.source, term.aliases): term for term in glossary.unsettled}
        if ids and len(spellings) <= _WORTH_SIEVING:
            texts = [self._job.segment(id).text for id in ids]
            found = {n for t in spellings.values() for n in glossary.matcher.mentions(t, texts)}
            ids = [ids[n] for n in sorted(found)]
        self.check_terms(ids)

    def check_spelling(self, ids: Collection[int]) -> None:
        if ids:
            with self._job.work.transaction():
                self.record(recheck(self.sheet, ids, only=[CheckName.SPELLING]))

    def check_exempt_words(self) -> None:
        """Checks again the lines that have a spelling note on a word which is now exempt."""
        noted = [
            finding
            for state in self._job.states
            for finding in state.findings
            if finding.check == CheckName.SPELLING
        ]
        if noted:
            from diglot.core.checks.spelling import is_exempt

            self.check_spelling({f.segment for f in noted if is_exempt(self.sheet, f)})

    def record(self, results: Mapping[int, Mapping[str, list[Finding]]]) -> None:
        """Replaces what each named check had found in each segment."""
        for id, by_check in results.items():
            state = self._job.state(id)
            found = [finding for finding in state.findings if finding.check not in by_check]
            found += self._weighed(chain(*by_check.values()), state)
            if set(found) != set(state.findings):
                self._job.change(id).find(found)

    def _record_timing(self, ids: Iterable[int]) -> None:
        """Stores the timing findings of these cues, or of all cues if one has moved."""
        job = self._job
        if job.document.segments[0].kind is not Kind.CUE:
            return
        faults = self.timing()
        for id in ids if self._is_timing_recorded else job.ids:
            state = job.state(id)
            found = faults.get(id, []) if state.revision else []
            if found or state.findings:
                self.record({id: {c: [f for f in found if f.check == c] for c in TIMING_CHECKS}})
        self._is_timing_recorded = True

    def _wordless(self) -> Iterator[Segment]:
        cues = self._job.document.wordless(without_music=cleans(self.sheet))
        return (cue for cue in map(self._job.timeline.sync.moved, cues) if cue.end)

    def _weighed(self, findings: Iterable[Finding], state: State) -> Iterator[Finding]:
        """Softens findings. A proposed term gives way to the chunk's sense and to a person."""
        for finding in findings:
            term = finding.check in _TERM_CHECKS and self._job.glossary.terms.get(finding.subject)
            if _only_advises(finding, state.revision):
                yield replace(finding, severity=Severity.NOTE)
            elif not term or term.confirmed:
                yield finding
            elif all(sense.key != term.key for sense in state.senses):
                yield replace(finding, severity=Severity.NOTE) if state.protected else finding


def _only_advises(finding: Finding, revision: Revision | None) -> bool:
    """Tells whether it is an opinion on a line that the file brought, or is on a locked one."""
    if not (revision and revision.is_given):
        return False
    is_opinion = finding.severity is Severity.APPEALABLE and finding.check not in _TERM_CHECKS
    return is_opinion or revision.is_settled


def _placing(state: State) -> tuple[object, ...]:
    """Returns all that decides whether, when and where a segment's cue shows."""
    translation = state.revision.translation if state.revision else None
    return (
        state.timing,
        bool(translation and translation.drop),
        bool(translation and translation.top),
    )
