"""Finds what was approved before for a job's segments: in the work, or in its shared memory.

A pair may hold a sentence, a few that were joined, or a whole paragraph.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import nullcontext
from itertools import takewhile
from typing import NamedTuple

from diglot.core.domain.document import JOINED, Author, Kind, Revision, Segment, Translation
from diglot.core.domain.state import State
from diglot.core.memory.lookup import ExactMatch, MemoryMatch, exact_match, near_matches, similarity
from diglot.core.memory.store import MemoryStore, MemoryUnit
from diglot.core.store.job import Job
from diglot.core.store.sharing import neighbours
from diglot.core.text.markup import mask
from diglot.core.text.sentences import gap_between_cues, join_lines, unwrapped
from diglot.core.text.tagged_pairs import as_read
from diglot.core.text.tokens import is_self_contained

EXACT, IN_CONTEXT = "memory", "context"
"""The causes of a revision that a memory gave."""
_MOST_JOINED = 3
_FEWEST_WORDS = 3
_STOPS = tuple('.?!…。？！"”’»')


class NearMatch(NamedTuple):
    ids: range
    """The segment that it is like, or all those of the paragraph that it is like."""
    text: str
    match: MemoryMatch


def fill_repeats(job: Job, ids: Iterable[int]) -> None:
    """Gives untranslated segments the approved translation of the very same text."""
    blank = {id for id in ids if _is_blank(job, id)}
    has_own = bool(blank) and job.work.store.has_approved(job.record.pair)
    link = job.record.memory
    if not (blank and (link or has_own)):
        return
    found: list[tuple[range, Revision]] = []
    with MemoryStore(link.name) if link else nullcontext() as shared:
        for paragraph in _paragraphs(job, blank):
            found += _matches_in(job, paragraph, blank, shared, has_own=has_own)
    if found:
        with job.work.transaction():
            for run, revision in found:
                if all(_is_blank(job, id) for id in run):
                    job.change(run[0]).revise(revision, None)
                    for id in run[1:]:
                        job.change(id).revise(Revision(JOINED, Author.MEMORY, revision.cause), None)
            job.checker.check()


def withdraw_repeats(job: Job, id: int, before: State) -> None:
    """Blanks the lines that were filled from a segment, if it no longer has that approval."""
    now, text = job.state(id), before.translation.text
    if not (before.approved and text) or (now.approved and now.translation.text == text):
        return
    if not is_self_contained(source := job.segment(id).text):
        return
    sources = {source, job.document.segments[id - 1].text}
    found = [
        row for each in sources for row in job.work.store.segments_saying(job.record.pair, each)
    ]
    jobs = {key: Job.load(job.work, owner) for owner, key in found}
    places = [(other, at) for key, other in jobs.items() if (at := other.id_of(key))]
    alike = [(other, at) for other, at in places if other.state(at).translation.text == text]
    if not any(other.state(at).approved for other, at in alike):
        for other, at in alike:
            if (revision := other.state(at).revision) and revision.author is Author.MEMORY:
                for each in reversed(other.row_of(at)):
                    other.change(each).revise(None, None)


def shared_match(job: Job, shared: MemoryStore, ids: range) -> ExactMatch | None:
    """Returns the shared memory's exact match for a segment, or for a run of sentences."""
    languages, syntax = (job.source_language, job.target_language), job.document.syntax
    return exact_match(shared, _text_of(job, ids), *languages, syntax, neighbours(job, ids))


def nearest_matches(job: Job, shared: MemoryStore, ids: Collection[int]) -> Iterator[NearMatch]:
    """Yields each segment's best match. Sentences that have none may have their paragraph's."""

    def best(run: range, text: str) -> list[NearMatch]:
        words = as_read(mask(text, job.document.syntax))
        found = near_matches(shared, words, job.source_language, job.target_language, limit=1)
        return [NearMatch(run, text, match) for match in found]

    for paragraph in _paragraphs(job, ids):
        wanted = [id for id in paragraph if id in ids]
        found = [m for id in wanted for m in best(range(id, id + 1), job.segment(id).text)]
        yield from found
        if len(found) < len(wanted) == len(paragraph) > 1:
            units = [each.match.unit for each in found]
            whole = best(paragraph, _text_of(job, paragraph))
            yield from (each for each in whole if each.match.unit not in units)


def former_matches(job: Job, ids: Collection[int]) -> Iterator[NearMatch]:
    """Yields what the segments said before the source changed, where they wait to be revised.

    The first of some sentences that were joined has the old text of them all.
    """
    tags = job.record.source_language, job.record.target_language
    for id in sorted(ids):
        state = job.state(id)
        former = state.former
        if not (former and former.translation.shown) or (state.revision and not state.outdated):
            continue
        later = range(id + 1, job.paragraph_of(id).stop)
        open_ones = takewhile(lambda at: at in ids and not job.state(at).former, later)
        runs = (range(id, last + 1) for last in (id, *open_ones))
        texts = {run: _text_of(job, run) for run in runs}
        scores = {run: similarity(former.source, text) for run, text in texts.items()}
        best = max(scores, key=scores.__getitem__)
        unit = MemoryUnit(*tags, former.source, former.translation.text)
        yield NearMatch(best, texts[best], MemoryMatch(scores[best], unit))


def _paragraphs(job: Job, ids: Iterable[int]) -> list[range]:
    firsts = {job.document.segments[id - 1].block or id for id in ids}
    return [job.paragraph_of(id) for id in sorted(firsts)]


def _matches_in(
    job: Job, paragraph: range, blank: set[int], shared: MemoryStore | None, *, has_own: bool
) -> Iterable[tuple[range, Revision]]:
    """Returns a paragraph's matches. A longer run counts only where a sentence of it has none."""
    found: dict[range, Revision] = {}
    for length in sorted({*range(1, _MOST_JOINED + 1), len(paragraph)}):
        for start in range(paragraph.start, paragraph.stop - length + 1):
            run = range(start, start + length)
            inside = [other for other in found if other[0] in run or other[-1] in run]
            if sum(map(len, inside)) >= length or not blank.issuperset(run):
                continue
            if any(other[0] not in run or other[-1] not in run for other in inside):
                continue
            revision = _from_the_work(job, run) if has_own else None
            if shared and not revision:
                revision = _from_shared_memory(job, shared, run)
            if revision:
                found = {other: each for other, each in found.items() if other not in inside}
                found[run] = revision
    return found.items()


def _from_the_work(job: Job, run: range) -> Revision | None:
    if not is_self_contained(text := _text_of(job, run)):
        return None
    for stored in dict.fromkeys((text, job.segment(run[0]).text)):
        for source, state in job.work.store.approved_saying(job.record.pair, stored):
            is_same = unwrapped(state.joined_source or source) == unwrapped(text)
            if is_same and state.translation.shown and not state.corrected_source:
                translation = Translation(state.translation.text, top=state.translation.top)
                return Revision(translation, Author.MEMORY, EXACT)
    return None


def _from_shared_memory(job: Job, shared: MemoryStore, run: range) -> Revision | None:
    segment, source = job.segment(run[0]), _text_of(job, run)
    if not (match := shared_match(job, shared, run)):
        return None
    is_clear = _reads_the_same_anywhere(segment) and not match.is_disputed
    if not (match.in_context or is_self_contained(source) or is_clear):
        return None
    # A cue's line breaks, or those of another tool's file, are at most pauses in prose.
    lines = [line.strip() for line in match.translation.split("\n") if line.strip()]
    is_wrapped = segment.kind is Kind.CUE or "\n" in source
    text = "\n".join(lines) if is_wrapped else join_lines(lines, gap_between_cues)
    return Revision(Translation(text), Author.MEMORY, IN_CONTEXT if match.in_context else EXACT)


def _reads_the_same_anywhere(segment: Segment) -> bool:
    """Tells whether a short line is a label or a full sentence, and no reply such as "Right."."""
    if segment.kind in (Kind.CUE, Kind.SPEECH):
        return False
    return not segment.text.endswith(_STOPS) or len(segment.text.split()) >= _FEWEST_WORDS


def _text_of(job: Job, run: range) -> str:
    first, *others = map(job.segment, run)
    return first.text + "".join(each.gap + each.text for each in others)


def _is_blank(job: Job, id: int) -> bool:
    state = job.state(id)
    # Plural forms share their source, and not their translation.
    is_free = state.order is None and state.unsaved is None and not job.segment(id).plural_form
    return state.is_missing and is_free
