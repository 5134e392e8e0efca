"""Fills segments from what was approved before: in the work, or else in its shared memory."""

from collections.abc import Iterable, Iterator, Sequence

from diglot.core.domain.document import Author, Kind, Revision, Segment, Translation
from diglot.core.domain.state import State
from diglot.core.memory.lookup import exact_match
from diglot.core.memory.store import MemoryStore
from diglot.core.store.job import Job
from diglot.core.text.sentences import gap_between_cues, join_lines
from diglot.core.text.tokens import is_self_contained


def fill_repeats(job: Job, ids: Iterable[int]) -> None:
    """Gives untranslated segments the approved translation of the very same text."""
    store, pair = job.work.store, job.record.pair
    blank = (job.segment(id) for id in ids if _is_blank(job, id))
    wanted = [each for each in blank if is_self_contained(each.text)]
    # Plural forms share their source, and not their translation.
    wanted = [each for each in wanted if not each.plural_form]
    found = dict(_from_shared_memory(job, wanted))
    for segment in wanted:
        known = store.approved_state(pair, segment.text)
        if known and not (known.corrected_source or known.joined_source or known.translation.drop):
            found[segment.id] = Translation(known.translation.text, top=known.translation.top)
    if found:
        with job.work.transaction():
            for id, translation in found.items():
                if _is_blank(job, id):
                    job.change(id).revise(Revision(translation, Author.MEMORY, "memory"), None)
            job.checker.check()


def withdraw_repeats(job: Job, id: int, before: State) -> None:
    """Blanks the lines that were filled from a segment, if it no longer has that approval."""
    now, text = job.state(id), before.translation.text
    if not before.approved or (now.approved and now.translation.text == text):
        return
    if not is_self_contained(source := job.segment(id).text):
        return
    found = job.work.store.segments_saying(job.record.pair, source)
    jobs = {key: Job.load(job.work, owner) for owner, key in found}
    places = [(other, at) for key, other in jobs.items() if (at := other.id_of(key))]
    alike = [(other, at) for other, at in places if other.state(at).translation.text == text]
    if not any(other.state(at).approved for other, at in alike):
        for other, at in alike:
            if (revision := other.state(at).revision) and revision.author is Author.MEMORY:
                other.change(at).revise(None, None)


def _from_shared_memory(job: Job, segments: Sequence[Segment]) -> Iterator[tuple[int, Translation]]:
    if not (job.record.memory and segments):
        return
    with MemoryStore(job.record.memory.name) as store:
        for segment in segments:
            if text := exact_match(store, segment.text, job.source_language, job.target_language):
                # A cue's line breaks, or those of another tool's file, are at most pauses in prose.
                lines = [line.strip() for line in text.split("\n") if line.strip()]
                is_wrapped = segment.kind is Kind.CUE or "\n" in segment.text
                text = "\n".join(lines) if is_wrapped else join_lines(lines, gap_between_cues)
                yield segment.id, Translation(text)


def _is_blank(job: Job, id: int) -> bool:
    state = job.state(id)
    return state.is_missing and state.order is None and state.unsaved is None
