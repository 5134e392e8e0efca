"""Imports a file that has been matched to its job, as one command, under one of three policies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from diglot.core.base.files import keep_copy
from diglot.core.base.messages import N_, message
from diglot.core.commands import commenting, corrections, editing
from diglot.core.commands.corrections import CorrectionCase
from diglot.core.commands.introduction import edit_introduction
from diglot.core.commands.returned_times import new_moves, take_moves
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.comments import Comment, Note
from diglot.core.domain.corrections import Correction
from diglot.core.domain.document import Author, Severity
from diglot.core.domain.records import Unmatched
from diglot.core.domain.state import OUTSIDE_EDIT, Doubt, Order, State
from diglot.core.exchange.incoming import Incoming, Pair
from diglot.core.exchange.ownership import note_output, release
from diglot.core.exchange.rows import PARTIAL, in_rows, joined_runs
from diglot.core.text.markup import words_of

_HINT = "Translate it afresh. An earlier translation, which may be wrong or of another text: "


class Policy(StrEnum):
    """The way to treat incoming text, which depends on who wrote it."""

    EXISTING = "existing"
    """A translation to start from. It yields to what the person wrote or approved."""
    EDITS = "edits"
    """The person's own. They yield only to what the person did to the same line since."""
    CORRECTIONS = "corrections"
    """A reviewer's. Each waits for the person's verdict."""


@dataclass
class Receipt:
    """What came of taking a file in."""

    taken: list[int] = field(default_factory=list)
    suggested: list[int] = field(default_factory=list)
    """The segments that keep the person's text, and have the file's as a suggestion."""
    retimed: list[int] = field(default_factory=list)
    not_retimed: list[int] = field(default_factory=list)
    """The cues that keep diglot's times, although the file has moved them."""
    pending: list[CorrectionCase] = field(default_factory=list)
    accepted: list[CorrectionCase] = field(default_factory=list)
    settled: int = 0
    """How many corrections were ruled on before, or stand in their lines already."""
    comments: int = 0
    copy: Path | None = None
    """Where the file is kept."""


def take_in(
    incoming: Incoming, policy: Policy = Policy.CORRECTIONS, *, accept: bool = False
) -> Receipt:
    """Applies a file to its job. `accept` accepts the corrections that need no person's look."""
    incoming = in_rows(incoming)
    job, name, receipt = incoming.job, incoming.path.name, Receipt()
    is_new = not job.deliveries.has_received(policy, incoming.digest)
    went_out = policy is not Policy.EXISTING
    if policy is Policy.EDITS or (went_out and is_new):
        receipt.copy = keep_copy(incoming.path, job.folder)
    label = N_("import the edits to {file}") if policy is Policy.EDITS else N_("import {file}")
    with job.work.command(message(label, file=name)):
        for run in joined_runs(incoming.pairs):
            _take_run(incoming, run, policy, receipt)
        if policy is Policy.EDITS:
            _take_times(incoming, receipt)
        if policy is Policy.EDITS and incoming.introduction:
            edit_introduction(job, incoming.introduction.translation.shown)
        if accept:
            _accept_plain_ones(incoming, receipt)
        for term in incoming.terms:
            if term.key not in job.glossary.terms:
                job.glossary.put(term.key, term)
        has_more = incoming.has_more if policy is Policy.EDITS else incoming.has_more_than_words
        is_replaceable = went_out and not has_more
        if is_new:
            listed = {each.text for each in job.record.unmatched}
            fresh = (
                Unmatched(name, u.line, u.text) for u in incoming.unmatched if u.text not in listed
            )
            job.keep_unmatched((*job.record.unmatched, *fresh))
            job.deliveries.receive(policy, incoming.digest, is_replaceable=is_replaceable)
    if policy is Policy.CORRECTIONS:
        note_output(job, incoming.path)  # A run on its folder must not take it for a source.
    if incoming.is_left_behind and is_replaceable:
        release(incoming.digest)
    return receipt


def outranks_imports(state: State) -> bool:
    is_own = state.revision is not None and state.revision.author is Author.PERSON
    return is_own or state.approved or bool(state.outdated and state.outdated.approved)


def has_line_changed(incoming: Incoming, pair: Pair) -> bool:
    """Tells whether the person has settled on other words for the line since the file went out."""
    state = incoming.job.state(pair.segment)
    if state.translation == pair.sent.translation or not (state.by_person or state.approved):
        return False
    # They may go on editing the current output after its first edits were taken in.
    is_current = incoming.delivery is not None and not incoming.delivery.superseded
    is_from_output = state.revision is not None and state.revision.cause == OUTSIDE_EDIT
    return not (is_current and is_from_output)


def _take_run(incoming: Incoming, run: Sequence[Pair], policy: Policy, receipt: Receipt) -> None:
    """Takes a pair with those that it joins. If one must yield to the person's work, all do."""
    job, (first, *joined) = incoming.job, run
    yields = (
        outranks_imports(job.state(pair.segment))
        if policy is Policy.EXISTING
        else policy is Policy.EDITS and has_line_changed(incoming, pair)
        for pair in run
    )
    if joined and not first.is_hint and first.is_changed and any(yields):
        job.change(first.segment).suggest([first.translation])
        receipt.suggested.append(first.segment)
        return
    for pair in [first] if first.is_hint else run:
        _TAKERS[policy](incoming, pair, receipt)


def _take_existing(incoming: Incoming, pair: Pair, receipt: Receipt) -> None:
    state, change = incoming.job.state(pair.segment), incoming.job.change(pair.segment)
    if pair.is_hint:
        if not state.revision:
            words = " ".join(words_of(pair.translation.text, incoming.job.document.syntax).split())
            change.order(Order(_HINT + words))
        return
    if state.revision and state.translation.text == pair.translation.text:
        return
    if outranks_imports(state):
        change.suggest([pair.translation])
        receipt.suggested.append(pair.segment)
        return
    doubt = Doubt(CheckName.ALIGNMENT, pair.doubt, Severity.APPEALABLE) if pair.doubt else None
    change.revise(pair.revision, doubt).order(None).fall_back_on(None)
    receipt.taken.append(pair.segment)


def _take_edit(incoming: Incoming, pair: Pair, receipt: Receipt) -> None:
    job, id = incoming.job, pair.segment
    _take_comments(incoming, pair, receipt)
    if pair.translation in (pair.sent.translation, job.state(id).translation):
        return
    if has_line_changed(incoming, pair) or pair.doubt == PARTIAL:
        job.change(id).suggest([pair.translation])
        receipt.suggested.append(id)
        return
    job.compare_source(id, pair.sent.source)  # First, since a join changes the row's source.
    editing.revise(job, id, pair.translation, OUTSIDE_EDIT)
    receipt.taken.append(id)


def _take_times(incoming: Incoming, receipt: Receipt) -> None:
    for pair in incoming.pairs:
        if new_moves(incoming.job, pair):
            is_taken = take_moves(incoming.job, pair)
            (receipt.retimed if is_taken else receipt.not_retimed).append(pair.segment)


def _take_correction(incoming: Incoming, pair: Pair, receipt: Receipt) -> None:
    job, id = incoming.job, pair.segment
    author, notes = _take_comments(incoming, pair, receipt)
    if not pair.is_changed:
        return
    reference = incoming.delivery.reference if incoming.delivery else ""
    known = [each for each in job.state(id).corrections if each.wanted == pair.translation]
    waiting = next((each for each in known if each.accepted is None), None)
    is_ruled_on = not waiting and any(each.reference == reference for each in known)
    if is_ruled_on or pair.translation == job.state(id).translation:
        receipt.settled += 1
        return
    if not waiting:
        comment, sent = "\n".join(note.text for note in notes), pair.sent
        waiting = Correction(
            sent.source, sent.translation, pair.translation, author, comment, reference
        )
        job.change(id).receive(waiting)
    receipt.pending.append(CorrectionCase(job, id, waiting))


_TAKERS = {
    Policy.EXISTING: _take_existing,
    Policy.EDITS: _take_edit,
    Policy.CORRECTIONS: _take_correction,
}


def _take_comments(incoming: Incoming, pair: Pair, receipt: Receipt) -> tuple[str, list[Note]]:
    """Returns who worked on the line, and those of its notes that were new."""
    job, id = incoming.job, pair.segment
    notes = list(new_notes(job.state(id).comments, pair.notes)) if pair.notes else []
    names = pair.author, incoming.saved_by, *(note.author for note in notes)
    author = next(filter(None, names), "client")
    for note in notes:
        receipt.comments += commenting.add(job, id, note.text, note.author or author)
    return author, notes


def new_notes(comments: Sequence[Comment], notes: Sequence[Note]) -> Iterator[Note]:
    """Leaves out the comments that went out in the file, or that an earlier import brought."""
    from diglot.core.exchange.alignment.by_row import as_compared
    from diglot.core.formats.exports.table_writing import comment_line

    known = [(comment.author, comment.text) for comment in comments]
    known += ((answer.author, answer.text) for comment in comments for answer in comment.answers)
    signed = sorted((as_compared(comment_line(*each)) for each in known), key=len, reverse=True)
    lines = {line for author, text in known for line in as_compared(text).split("\n")}
    for note in notes:
        text = note.text.strip()
        if not note.author and known:  # A table's cell holds them all, one after another.
            text = as_compared(text)
            for comment in signed:
                text = text.replace(comment, "", 1)
            text = "\n".join(line for line in as_compared(text).split("\n") if line not in lines)
        said = as_compared(text)
        if said and all((a, as_compared(t)) != (note.author, said) for a, t in known):
            yield Note(note.author, text)


def _accept_plain_ones(incoming: Incoming, receipt: Receipt) -> None:
    doubted = {pair.segment for pair in incoming.pairs if pair.doubt}

    def is_plain(case: CorrectionCase) -> bool:
        is_stale = case.has_line_changed or case.is_for_another_source
        is_disputed = case.is_contested or case.id in doubted
        return not (is_stale or is_disputed or case.harmed_markup(styling=False))

    receipt.accepted = [case for case in receipt.pending if all(map(is_plain, case.with_joined()))]
    accepted = set(receipt.accepted)
    receipt.pending = [case for case in receipt.pending if case not in accepted]
    for case in receipt.accepted:
        corrections.accept(case)
