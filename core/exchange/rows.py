"""Fits what came back to the job's rows, since sentences may be joined on either side."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from diglot.core.base.messages import N_
from diglot.core.domain.document import Translation
from diglot.core.exchange.incoming import Incoming, Leftover, Pair
from diglot.core.store.job import Job
from diglot.core.text.sentences import join_lines, join_paragraph

_PARTIAL = N_("The file has a translation of only some of these joined sentences.")


def in_rows(incoming: Incoming) -> Incoming:
    """Makes one pair of those for sentences that are joined in the job."""
    job, pairs, unmatched = incoming.job, [], list(incoming.unmatched)
    for row, group in groupby(incoming.pairs, lambda pair: job.row_of(pair.segment)):
        own = list(group)
        if len(row) == 1:
            pairs += own
        elif own[0].segment == row.start:
            pairs.append(
                _as_one(job, own, is_partial=not incoming.delivery and len(own) < len(row))
            )
        else:
            changed = (pair for pair in own if pair.is_changed and pair.translation.shown)
            unmatched += (Leftover(pair.segment, pair.translation.shown) for pair in changed)
    return replace(incoming, pairs=pairs, unmatched=unmatched)


def joined_runs(pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Yields each pair with those that the file joins to it, which stand or fall together."""
    run: list[Pair] = []
    for pair in pairs:
        if run and not pair.translation.is_joined:
            yield _with_sent_source(run)
            run = []
        run.append(pair)
    if run:
        yield _with_sent_source(run)


def _with_sent_source(run: list[Pair]) -> list[Pair]:
    """Sentences that went out as one may be apart by now. The first pair still translates all."""
    first, *others = run
    sources = [pair.sent.source for pair in others if pair.sent.translation.is_joined]
    if not sources:
        return run
    sent = replace(first.sent, source=join_lines([first.sent.source, *sources]))
    return [replace(first, sent=sent), *others]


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
        doubt=next((pair.doubt for pair in pairs if pair.doubt), _PARTIAL if is_partial else ""),
        notes=tuple(note for pair in pairs for note in pair.notes),
    )
