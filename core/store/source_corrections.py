"""Carries a person's correction of the source to every language of that source.

Each line notes the wording that it is translated from. To the other languages a correction is a
change of the source like any other: a model's draft is made again, and a person's line is flagged.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from diglot.core.domain.document import Segment
from diglot.core.store.job import Job
from diglot.core.store.joins import parted
from diglot.core.store.reconcile import as_segments
from diglot.core.store.source import other_languages
from diglot.core.store.source_change import after_change


def spread_correction(job: Job, id: int, *, but: Collection[str] = ()) -> None:
    """Gives a line's correction, or its lack of one, to the same line in the other languages."""
    for record in other_languages(job.work.store, job.record):
        if record.key in but:
            continue
        other = Job.load(job.work, record.key)
        if there := _counterpart(id, job.document.segments, other.document.segments):
            _take(other, there, job.state(id).corrected_source)


def adopt_corrections(job: Job, ids: Collection[int]) -> None:
    """Gives these lines the corrections that the other languages have, where those agree."""
    store = job.work.store
    wordings: defaultdict[int, set[str]] = defaultdict(set)
    for record in other_languages(store, job.record):
        rows = store.segments(record.key)
        corrections = {
            id: text for id, row in enumerate(rows, 1) if (text := row.state.corrected_source)
        }
        segments = as_segments(rows) if corrections else []
        for id, text in corrections.items():
            if here := _counterpart(id, segments, job.document.segments):
                wordings[here].add(text)
    for id, texts in wordings.items():
        if id in ids and len(texts) == 1 and job.state(id).corrected_source is None:
            _take(job, id, texts.pop())


def _take(job: Job, id: int, correction: str | None) -> None:
    if correction != job.state(id).corrected_source:
        if len(row := job.row_of(id)) > 1:
            states = parted(
                [job.state(each) for each in row], job.document.segments[row[0] - 1].text
            )
            for each, state in zip(row, states, strict=True):
                job.change(each).become(state)
        state = job.state(id)
        old, new = job.segment(id).text, correction or job.document.segments[id - 1].text
        changed = after_change(replace(state, corrected_source=None), old, new)
        job.change(id).become(replace(changed, corrected_source=correction))


def _counterpart(id: int, ours: Sequence[Segment], theirs: Sequence[Segment]) -> int | None:
    """Returns a segment's ID among others, which may be of another revision of the file."""
    text = ours[id - 1].text
    here = [segment.id for segment in ours if segment.text == text]
    there = [segment.id for segment in theirs if segment.text == text]
    if not there:
        return None
    if len(here) == len(there):
        return there[here.index(id)]
    from diglot.core.store.carryover import carry_over  # It is slow to import.

    return carry_over(theirs, ours).same.get(id)
