"""Fits what came back to the job's rows, since sentences may be joined on either side."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from diglot.core.base.messages import N_
from diglot.core.domain.document import Translation
from diglot.core.exchange.incoming import Incoming, Leftover, Pair
from diglot.core.formats.sentences import is_prose
from diglot.core.store.job import Job
from diglot.core.text.sentences import join_lines, join_paragraph

PARTIAL = N_("The file has a translation of only some of these joined sentences.")


def in_rows(incoming: Incoming) -> Incoming:
    """Makes one pair of those for sentences that are joined in the job."""
    job, pairs, unmatched = incoming.job, [], list(incoming.unmatched)
    covered = {pair.segment for pair in incoming.pairs}
    if incoming.delivery:
        covered.update(filter(None, (job.id_of(line.key) for line in incoming.delivery.lines)))
    for row, group in groupby(incoming.pairs, lambda pair: job.row_of(pair.segment)):
        own = list(group)
        if len(row) == 1:
            pairs += own
        elif own[0].segment == row.start:
            pairs.append(_as_one(job, own, is_partial=not covered.issuperset(row)))
        else:
            changed = (pair for pair in own if pair.is_changed and pair.translation.shown)
            unmatched += (Leftover(pair.segment, pair.translation.shown) for pair in changed)
    return replace(incoming, pairs=pairs, unmatched=unmatched)


def joined_runs(pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Yields each pair with those that the file joins to it, which stand or fall together."""
    run: list[Pair] = []
    for pair in pairs:
        if run and not pair.translation.is_joined:
            yield run
            run = []
        run.append(pair)
    if run:
        yield run


def fit_run(job: Job, run: Sequence[Pair]) -> Sequence[Pair]:
    """Fits sentences that share one edited translation in a file to the job as that is now.

    They are joined there too, even if they were separated after the file went out. If they cannot
    be, the first takes the words, as a translation of another source.
    """
    first, *joined = run
    if not (joined and is_prose(job.document) and any(pair.is_changed for pair in run)):
        return run
    if not _can_be_one_row(job, [job.id_of(pair.sent.key) or 0 for pair in run]):
        sent = replace(first.sent, source=join_lines(pair.sent.source for pair in run))
        return [replace(first, sent=sent, notes=tuple(note for pair in run for note in pair.notes))]

    def rejoined(pair: Pair) -> Pair:
        if pair.is_changed or job.is_joined(job.id_of(pair.sent.key) or 0):
            return pair
        # Its words went out in the first one's translation, so the join counts as a change.
        return replace(pair, sent=replace(pair.sent, translation=first.sent.translation))

    return [first, *map(rejoined, joined)]


def _can_be_one_row(job: Job, ids: list[int]) -> bool:
    """A sentence that has left the source has the ID 0."""
    if 0 in ids or ids != list(range(ids[0], ids[-1] + 1)):
        return False
    last_row = job.row_of(ids[-1])
    cuts_a_row = last_row.start > ids[0] and last_row[-1] > ids[-1]
    return not cuts_a_row and all(job.is_joined(id) or job.segment(id).continues for id in ids[1:])


def _as_one(job: Job, pairs: Sequence[Pair], *, is_partial: bool) -> Pair:
    gaps = [job.segment(pair.segment).gap for pair in pairs]

    def joined(translations: Sequence[Translation]) -> Translation:
        text = join_paragraph([each.shown for each in translations], gaps, job.document.syntax)
        return replace(translations[0], text=text, drop="") if text else translations[0]

    sent = replace(
        pairs[0].sent,
        source=join_lines(pair.sent.source for pair in pairs),
        translation=joined([pair.sent.translation for pair in pairs]),
    )
    return replace(
        pairs[0],
        translation=joined([pair.translation for pair in pairs]),
        sent=sent,
        doubt=next((pair.doubt for pair in pairs if pair.doubt), PARTIAL if is_partial else ""),
        notes=tuple(note for pair in pairs for note in pair.notes),
    )
