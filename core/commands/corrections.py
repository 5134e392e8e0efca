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


class Case(NamedTuple):
    job: Job
    id: int
    correction: Correction

    @classmethod
    def behind(cls, job: Job, finding: Finding) -> "Case":
        waiting = job.state(finding.segment).pending_corrections
        return cls(job, finding.segment, next(c for c in waiting if c.wanted == finding.fix))

    @property
    def is_overtaken(self) -> bool:
        return self.correction.is_overtaken(self.job.state(self.id).translation)

    @property
    def is_for_another_source(self) -> bool:
        sources = self.job.segment(self.id), self.job.document.segments[self.id - 1]
        return not any(same_words(self.correction.source, each.text) for each in sources)

    @property
    def is_contested(self) -> bool:
        """Another correction wants something else of the same line."""
        return len(self.job.state(self.id).pending_corrections) > 1

    def harmed_markup(self, *, styling: bool = True) -> list[str]:
        """What it loses, or leaves with no partner."""
        syntax, correction = self.job.document.syntax, self.correction
        if correction.wanted.drop:
            return []
        sent = correction.sent.shown or correction.source
        lost = _markup(sent, syntax, styling) - _markup(correction.wanted.text, syntax, styling)
        broken = _strays(correction.wanted.text, syntax) - _strays(sent, syntax)
        return list(dict.fromkeys([*lost, *broken]))


def pending(jobs: Iterable[Job]) -> list[Case]:
    return [
        Case(job, id, correction)
        for job in jobs
        for chunk in job.progress.chunks
        if job.progress.tally(chunk).corrections
        for id in chunk.ids
        for correction in job.state(id).pending_corrections
    ]


def accept(case: Case) -> None:
    """An approved line stays approved, and keeps the marks that the correction left alone."""
    job, id, correction = case
    sent, wanted = asdict(correction.sent), asdict(correction.wanted)
    changed = {name: new for name, new in wanted.items() if name == "drop" or new != sent[name]}
    with job.work.command(message("accept the correction of segment {id}", id=id)):
        editing.revise(job, id, replace(job.state(id).translation, **changed), CORRECTION)
        job.change(id).rule_on(correction, accepted=True)
        job.change(id).outdate(correction.source if case.is_for_another_source else None)


def reject(case: Case) -> None:
    job, id, correction = case
    with job.work.command(message("reject the correction of segment {id}", id=id)):
        job.change(id).rule_on(correction, accepted=False)
        editing.adopt_suggestion(job, id)


def changed_terms(case: Case) -> Iterator[Term]:
    """Those that it renders in another way, each with a guess at that, or else with no target."""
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
