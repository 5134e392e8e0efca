"""The person's verdicts on corrections, and what to know before giving one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import asdict, replace

from diglot.core.base.messages import message
from diglot.core.commands import editing
from diglot.core.domain.corrections import CORRECTION, Correction
from diglot.core.domain.document import Finding
from diglot.core.domain.terms import Term
from diglot.core.glossary.nearmiss import near_miss
from diglot.core.store.job import Job
from diglot.core.text.differences import differences
from diglot.core.text.markup import Role, Syntax, pieces_of, words_of
from diglot.core.text.wording import same_words


class CorrectionCase(NamedTuple):
    job: Job
    id: int
    correction: Correction

    @classmethod
    def behind(cls, job: Job, finding: Finding) -> "CorrectionCase":
        waiting = job.state(finding.segment).pending_corrections
        return cls(job, finding.segment, next(c for c in waiting if c.wanted == finding.fix))

    @property
    def has_line_changed(self) -> bool:
        return self.correction.has_line_changed(self.job.state(self.id).translation)

    @property
    def is_for_another_source(self) -> bool:
        sources = self.job.segment(self.id), self.job.document.segments[self.id - 1]
        return not any(same_words(self.correction.source, each.text) for each in sources)

    @property
    def is_contested(self) -> bool:
        """Tells whether another correction of the same line is pending."""
        return len(self.job.state(self.id).pending_corrections) > 1

    def with_joined(self) -> list["CorrectionCase"]:
        """Returns the waiting corrections that make one row with this one, in order."""

        def beside(id: int) -> CorrectionCase | None:
            waiting = self.job.state(id).pending_corrections if id in self.job.ids else ()
            own = (each for each in waiting if each.reference == self.correction.reference)
            return next((CorrectionCase(self.job, id, each) for each in own), None)

        cases = [self]
        while cases[0].correction.wanted.is_joined and (case := beside(cases[0].id - 1)):
            cases.insert(0, case)
        while (case := beside(cases[-1].id + 1)) and case.correction.wanted.is_joined:
            cases.append(case)
        return cases

    def harmed_markup(self, *, styling: bool = True) -> list[str]:
        """Returns the markup that the correction loses or leaves unpaired."""
        syntax, correction = self.job.document.syntax, self.correction
        if correction.wanted.drop:
            return []
        sent = correction.sent.shown or correction.source
        lost = _markup(sent, syntax, styling) - _markup(correction.wanted.text, syntax, styling)
        broken = _strays(correction.wanted.text, syntax) - _strays(sent, syntax)
        return list(dict.fromkeys([*lost, *broken]))


def pending(jobs: Iterable[Job]) -> list[CorrectionCase]:
    return [
        CorrectionCase(job, id, correction)
        for job in jobs
        for chunk in job.progress.chunks
        if job.progress.tally(chunk).corrections
        for id in chunk.ids
        for correction in job.state(id).pending_corrections
    ]


def accept(case: CorrectionCase) -> None:
    """Accepts a correction. The line keeps its approval, and the marks that were not changed."""
    with case.job.work.command(message("accept the correction of segment {id}", id=case.id)):
        for each in case.with_joined():
            _accept(each)


def _accept(case: CorrectionCase) -> None:
    job, id, correction = case
    is_outdated = case.is_for_another_source
    sent, wanted = asdict(correction.sent), asdict(correction.wanted)
    changed = {name: new for name, new in wanted.items() if name == "drop" or new != sent[name]}
    editing.revise(job, id, replace(job.state(id).translation, **changed), CORRECTION)
    job.change(id).rule_on(correction, accepted=True)
    job.change(id).outdate(correction.source if is_outdated else None)


def reject(case: CorrectionCase) -> None:
    with case.job.work.command(message("reject the correction of segment {id}", id=case.id)):
        for job, id, correction in case.with_joined():
            job.change(id).rule_on(correction, accepted=False)
            editing.adopt_suggestion(job, id)


def changed_terms(case: CorrectionCase) -> Iterator[Term]:
    """Yields the terms that a correction translates differently, with the new target if known."""
    job, id, correction = case
    matcher, syntax = job.glossary.matcher, job.document.syntax
    before, after = (words_of(t.shown, syntax) for t in (correction.sent, correction.wanted))
    hits = matcher.find(words_of(job.segment(id).text, syntax))
    for term in dict.fromkeys(hit.term for hit in hits) if after else ():
        if (places := matcher.renderings(term, before)) and not matcher.renderings(term, after):
            yield replace(term, target=_in_place_of(before, after, *places[0]))


def _in_place_of(before: str, after: str, start: int, end: int) -> str:
    at, found, is_clear = 0, "", True
    for old, new in differences(before, after):
        first, at = at, at + len(old)
        if old == new:
            found += before[max(first, start) : min(at, end)]
        elif first < end and at > start:
            found += new
            is_clear &= start <= first and at <= end
        elif not old and start < first < end:
            found += new
    if is_clear:
        return found.strip()
    near = near_miss(before[start:end], after)  # The words around it were changed too.
    return after[slice(*near)] if near else ""


def _markup(text: str, syntax: Syntax, styling: bool) -> Counter[str]:
    pieces = pieces_of(text, syntax)
    return Counter(
        each.text for each in pieces if each.span and (styling or not each.span.emphasis)
    )


def _strays(text: str, syntax: Syntax) -> Counter[str]:
    pieces = pieces_of(text, syntax)
    return Counter(each.text for each in pieces if each.span and each.span.role is Role.STRAY)
