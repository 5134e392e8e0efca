"""Takes in a file that comes back from review, as one command."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from diglot.core.base.files import digest
from diglot.core.base.messages import message
from diglot.core.commands import commenting, corrections
from diglot.core.commands.corrections import Case
from diglot.core.commands.returned_file import ReturnedFile
from diglot.core.domain.comments import Comment
from diglot.core.domain.corrections import Correction
from diglot.core.domain.document import Translation
from diglot.core.domain.records import Unmatched
from diglot.core.exchange.alignment.replies import Reply, as_compared
from diglot.core.exchange.delivery import keep_copy
from diglot.core.exchange.ownership import note_output
from diglot.core.formats.exports.table_writing import comment_line
from diglot.core.formats.xliff.units import Note
from diglot.core.store.job import Job


@dataclass
class Receipt:
    """What came of an import."""

    pending: list[Case] = field(default_factory=list)
    accepted: list[Case] = field(default_factory=list)
    settled: int = 0
    """Corrections that were ruled on before, or that the line has already."""
    comments: int = 0
    unmatched: list[Unmatched] = field(default_factory=list)
    absent: list[int] = field(default_factory=list)
    """The segments that went out and did not come back."""


def take_in(file: ReturnedFile, *, accept: bool = False) -> Receipt:
    """`accept` passes over a correction that a person has to look at."""
    job, replies, name, receipt = file.job, file.replies, file.path.name, Receipt()
    receipt.unmatched += (Unmatched(name, each.line, each.text) for each in replies.unmatched)
    mark = digest(file.content)
    if is_new := f"returned {mark}" not in job.record.imports:
        keep_copy(job, file.path)
    with job.work.command(message("import {file}", file=name)):
        for segment, key in zip(replies.sent.segments, replies.sent.keys, strict=True):
            id = job.id_of(key)
            if reply := replies.lines.get(segment.id):
                _take_reply(file, id, segment.id, reply, receipt)
            elif id and job.is_wanted(id):
                receipt.absent.append(id)
        if accept:
            receipt.accepted = list(filter(_is_plain, receipt.pending))
            receipt.pending = [case for case in receipt.pending if not _is_plain(case)]
            for case in receipt.accepted:
                corrections.accept(case)
        if is_new:
            listed = {each.text for each in job.record.unmatched}
            fresh = (each for each in receipt.unmatched if each.text not in listed)
            job.keep_unmatched((*job.record.unmatched, *fresh))
            job.mark_imported(f"returned {mark}")
        if not replies.has_more:  # It may stand where the next output or table is to go.
            job.vouched.put(mark, f"returned {file.path.absolute()}")
    note_output(job, file.path)
    return receipt


def _take_reply(
    file: ReturnedFile, id: int | None, sent_id: int, reply: Reply, receipt: Receipt
) -> None:
    job, sent = file.job, file.replies.sent
    was, wanted = sent.translations.get(sent_id, Translation()), reply.translation
    differs = wanted != was and bool(wanted.shown or was.shown)
    if id is None:  # The line has left the source.
        texts = (wanted.shown if differs else "", *(note.text for note in reply.notes))
        receipt.unmatched += (Unmatched(file.path.name, sent_id, text) for text in texts if text)
        return
    notes = list(_unheard(job.state(id).comments, reply.notes))
    names = reply.author, file.saved_by, *(note.author for note in notes)
    author = next(filter(None, names), "client")
    for note in notes:
        receipt.comments += commenting.add(job, id, note.text, note.author or author)
    if differs:
        source, said = sent.segments[sent_id - 1].text, "\n".join(note.text for note in notes)
        correction = Correction(source, was, wanted, author, said, file.reference)
        if case := _received(job, id, correction):
            receipt.pending.append(case)
        else:
            receipt.settled += 1


def _received(job: Job, id: int, new: Correction) -> Case | None:
    state = job.state(id)
    if new.wanted == state.translation:
        return None
    for known in (each for each in state.corrections if each.wanted == new.wanted):
        if known.accepted is None:
            return Case(job, id, known)
        if known.reference == new.reference:
            return None
    job.change(id).receive(new)
    return Case(job, id, new)


def _unheard(comments: Sequence[Comment], notes: Sequence[Note]) -> Iterator[Note]:
    """Without the comments that went out in the file, or that an earlier import brought."""
    heard = [(comment.author, comment.text) for comment in comments]
    heard += ((answer.author, answer.text) for comment in comments for answer in comment.answers)
    signed = sorted((as_compared(comment_line(*each)) for each in heard), key=len, reverse=True)
    lines = {line for author, text in heard for line in as_compared(text).split("\n")}
    for note in notes:
        text = note.text.strip()
        if not note.author and heard:  # A table's cell holds them all, one after another.
            text = as_compared(text)
            for comment in signed:
                text = text.replace(comment, "", 1)
            text = "\n".join(line for line in as_compared(text).split("\n") if line not in lines)
        said = as_compared(text)
        if said and all((a, as_compared(t)) != (note.author, said) for a, t in heard):
            yield Note(note.author, text)


def _is_plain(case: Case) -> bool:
    is_stale = case.is_overtaken or case.is_for_another_source
    return not (is_stale or case.is_contested or case.harmed_markup(styling=False))
