"""What a person does to terms, and what that does to the lines that use them."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.limits import MAX_TERMS
from diglot.core.base.messages import N_, _, message
from diglot.core.commands.introduction import follow_rendering
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Translation
from diglot.core.domain.state import MAX_REPAIRS, Order, State
from diglot.core.domain.terms import Term
from diglot.core.glossary.matching import accepted
from diglot.core.sheet.rows import Row
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job, jobs_using
from diglot.core.text.markup import Syntax

_UNMOVED = CheckName.DRIFT
"""The costliest check, and one whose verdict a new name in the same place cannot change."""
_WORDED = ("text", "note", "speaker", "heading")


class TermChangePolicy(StrEnum):
    """What becomes of the lines that have a term's old rendering."""

    REPLACE = "replace"
    RETRANSLATE = "retranslate"
    FLAG = "flag"
    REPLACE_IN_DRAFTS = "drafts"
    """For a change that comes from a file, where nobody was asked: a person's lines are flagged."""


class AffectedLine(NamedTuple):
    job: Job
    id: int
    before: Translation
    after: Translation
    """The same as before where the line has no old rendering that is safe to replace."""


def uses(glossary: Glossary, term: Term) -> Iterator[tuple[Job, int]]:
    """Returns every segment of the work whose source has the term."""
    matcher = glossary.matcher
    for job in jobs_using(glossary):
        for index in matcher.mentions(term, [row.segment.text for row in job.checker.sheet.rows]):
            words = job.checker.sheet[index + 1].source_words
            # Inside a longer term it is that term's business.
            others = [hit for hit in matcher.find(words) if len(hit.term.source) > len(term.source)]
            for hit in others:
                if hit.term.key != term.key:
                    words = words[: hit.start] + " " * (hit.end - hit.start) + words[hit.end :]
            if matcher.holds(term, words):
                yield job, index + 1


def effects(glossary: Glossary, term: Term, old: Term | None) -> list[AffectedLine]:
    """Returns the translated lines that would break the term, before and after a swap."""
    matcher, wrong = glossary.matcher, _outdated(term, old)
    using = dict.fromkeys(uses(glossary, term))
    found = []
    for job, id in sorted({*using, *_bystanders(glossary, using, wrong)}, key=_place):
        before = job.state(id).translation
        if not job.state(id).revision or before.drop:
            continue
        suspects = _suspects(job, id, wrong, (old, term))
        sure = suspects
        if suspects:
            due, words = _due(job, id, old or term, wrong), job.checker.sheet[id].words
            sure = [text for text in suspects if matcher.is_sure(text, term, due, words)]
        after = _replaced(glossary, before, sure, term, job.document.syntax)
        if after != before or (
            (job, id) in using
            and (any(matcher.standing(t, after.text) for t in suspects) or not _has(job, id, term))
        ):
            found.append(AffectedLine(job, id, before, after))
    return found


def validate(term: Term) -> None:
    if not (term.key and term.target.strip()):
        raise DiglotError(
            _("A term needs a source and a translation. `=` keeps the term untranslated.")
        )


def set_term(
    glossary: Glossary, term: Term, remedy: TermChangePolicy, old_key: str | None = None
) -> list[AffectedLine]:
    """Adds, changes or confirms a term. It replaces `old_key`, if its source changed."""
    validate(term)
    with glossary.work.command(message("set the term {term}", term=term.source)):
        old = glossary.terms.get(old_key or term.key)
        found = effects(glossary, term, old)
        jobs = {effect.job for effect in found}
        for job in jobs:
            job.checker.check()  # Fresh arrivals need every check; the pass below skips one.
        if old and old.key != term.key:
            glossary.put(old.key, None)
        glossary.put(term.key, _settled(term, old, remedy))
        for effect in found:
            _apply(effect, term, remedy)
        if remedy is not TermChangePolicy.FLAG and (wrong := _outdated(term, old)):
            for job in jobs_using(glossary):
                follow_rendering(job, wrong, term, own_too=remedy is TermChangePolicy.REPLACE)
        for job in jobs:
            job.checker.check(skip=_UNMOVED)
    return found


def swap_term(
    glossary: Glossary, key: str, term: Term | None, *, since: float
) -> list[tuple[Job, int, State]]:
    """Undoes or redoes a term, also in the drafts that arrived after it was replaced.

    Gives those drafts, as they were.
    """
    old, reached = glossary.terms.get(key), []
    if old and term and (old.rendering in term.replaced or term.rendering in old.replaced):
        for effect in effects(glossary, term, old):
            job, id, before = effect.job, effect.id, effect.job.state(effect.id)
            if all(at > since for revision, at in job.history(id) if revision == before.revision):
                _apply(effect, term, TermChangePolicy.REPLACE_IN_DRAFTS)
                if job.state(id) != before:
                    reached.append((job, id, before))
    glossary.put(key, term)
    return reached


def delete_term(glossary: Glossary, key: str) -> None:
    with glossary.work.command(message("delete the term {term}", term=key)):
        glossary.put(key, None)
        glossary.deleted.put(True, key)


def confirm_terms(glossary: Glossary, keys: Iterable[str]) -> None:
    with glossary.work.command(N_("confirm terms")):
        for key in keys:
            if term := glossary.terms.get(key):
                glossary.put(
                    key, replace(term, confirmed=True, advisory=False, rivals=(), suggestion="")
                )


def apply_file(glossary: Glossary, changes: Mapping[str, Term | None], label: str) -> None:
    """Applies the changes that were made in a table, as one command."""
    if len({*glossary.terms, *changes}) > MAX_TERMS:
        raise DiglotError(_("A glossary can have at most {limit:,} terms.", limit=MAX_TERMS))
    with glossary.work.command(label):
        for key, term in changes.items():
            old = glossary.terms.get(key)
            if term is None:
                delete_term(glossary, key)
            elif old and old.rendering != term.rendering and not term.advisory:
                set_term(glossary, term, TermChangePolicy.REPLACE_IN_DRAFTS)
            else:
                glossary.put(key, term)


def import_terms(
    glossary: Glossary, terms: Iterable[Term], *, overwrite: bool = False
) -> list[Term]:
    """Gives those that were passed over because a confirmed term says otherwise."""
    changes, clashes = {}, []
    with glossary.work.command(N_("import terms")):
        for term in terms:
            old = glossary.terms.get(term.key)
            if not (old and old.confirmed) or overwrite or (old.advisory and not term.advisory):
                changes[term.key] = term
            elif old.rendering != term.rendering:
                clashes.append(term)
        apply_file(glossary, changes, N_("import terms"))
    return clashes


def _outdated(term: Term, old: Term | None) -> list[str]:
    """Returns the renderings that this term puts an end to, longest first."""
    earlier = (old.rendering, *old.rivals) if old else ()
    wrong = {*earlier, *term.forbidden} - {*accepted(term), ""}
    return sorted(wrong, key=lambda text: (-len(text), text))


def _settled(term: Term, old: Term | None, remedy: TermChangePolicy) -> Term:
    wrong = _outdated(term, old)
    in_place = remedy in (TermChangePolicy.REPLACE, TermChangePolicy.REPLACE_IN_DRAFTS)
    replaced = wrong if in_place else [text for text in term.replaced if text in wrong]
    return replace(
        term,
        forbidden=tuple(wrong),
        replaced=tuple(replaced),
        confirmed=True,
        advisory=False,
        rivals=(),
        suggestion="",
    )


def _apply(effect: AffectedLine, term: Term, remedy: TermChangePolicy) -> None:
    job, id, before, after = effect
    state = job.state(id)
    assert state.revision is not None
    if remedy is TermChangePolicy.RETRANSLATE:
        order = Order(f"Render {term.source} as {term.rendering}.", overrides=True)
        job.change(id).order(order).allow_tries()
    elif remedy is TermChangePolicy.REPLACE_IN_DRAFTS and (state.protected or after == before):
        return
    elif remedy is TermChangePolicy.FLAG or after == before:
        job.change(id).count_repairs(MAX_REPAIRS)  # The person chose to spend nothing on it.
    else:
        job.change(id).reword(replace(state.revision, translation=after))
        kept = (finding for finding in state.findings if finding.check == _UNMOVED)
        job.change(id).find((*job.state(id).findings, *kept))


def _bystanders(
    glossary: Glossary, using: Iterable[tuple[Job, int]], wrong: list[str]
) -> Iterator[tuple[Job, int]]:
    """Yields the lines that may have the name though their source does not, such as labels."""
    if not wrong:
        return
    yield from ((job, near) for job, id in using for near in (id - 1, id + 1) if near in job.ids)
    for job in jobs_using(glossary):
        for segment, state in zip(job.document.segments, job.states, strict=True):
            marks = state.revision.translation if state.revision else None
            if marks and (marks.speaker or marks.heading or marks.note):
                yield job, segment.id


def _suspects(job: Job, id: int, wrong: list[str], versions: tuple[Term | None, ...]) -> list[str]:
    """Returns the old renderings that the line may have, unless another term needs them."""
    matcher, translation = job.glossary.matcher, job.state(id).translation
    written = "\n".join(getattr(translation, name) or "" for name in _WORDED)
    if not (seen := [text for text in wrong if matcher.may_stand(text, written)]):
        return []
    hits = matcher.find(job.checker.sheet[id].source_words)
    others = {text for hit in hits if hit.term not in versions for text in accepted(hit.term)}
    return [text for text in seen if text not in others]


def _replaced(
    glossary: Glossary, translation: Translation, wrong: list[str], term: Term, syntax: Syntax
) -> Translation:
    texts = {name: getattr(translation, name) for name in _WORDED}
    for old in wrong:
        texts = {
            name: t and glossary.matcher.replace(t, old, term, syntax) for name, t in texts.items()
        }
    return replace(translation, **texts)


def _due(job: Job, id: int, term: Term, renderings: list[str]) -> int:
    """Returns how often the line may have the name, counting a neighbour that lacks it."""
    matcher = job.glossary.matcher

    def mentions(row: Row) -> int:
        found = sum(hit.term.key == term.key for hit in matcher.find(row.source_words))
        return found or matcher.holds(term, row.source_words)

    def lacks(row: Row) -> bool:
        return not any(text in row.words for text in (*renderings, term.rendering))

    row = job.checker.sheet[id]
    return mentions(row) + sum(
        mentions(near) for near in job.checker.sheet.beside(row, 1) if lacks(near)
    )


def _has(job: Job, id: int, term: Term) -> bool:
    reach = 1 if job.segment(id).kind is Kind.CUE else 0
    return any(
        job.glossary.matcher.renderings(term, row.words)
        for row in job.checker.sheet.around(id, reach, reach)
    )


def _place(use: tuple[Job, int]) -> tuple[str, int]:
    return use[0].record.path, use[1]
