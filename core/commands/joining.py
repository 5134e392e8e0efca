"""Joins and separates the segments of prose, and splits a source."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, message
from diglot.core.domain.delivery import checksum
from diglot.core.domain.document import JOINED, Author, Kind, Revision, Segment
from diglot.core.domain.state import Order, State
from diglot.core.formats.sentences import cut_for, is_prose
from diglot.core.store.job import Job
from diglot.core.store.joins import parted
from diglot.core.text.markup import protected_spans
from diglot.core.text.segmenting import keeps_markup
from diglot.core.text.sentences import has_words, join_lines, join_paragraph, outside_markup
from diglot.core.text.wording import same_words

_JOINED_BY_HAND = Revision(JOINED, Author.PERSON, "join")
_APART = Order("Give this record a translation of its own, and do not join it to another.")


def join(job: Job, id: int) -> None:
    """Makes one row of a sentence and the next, with the words of both."""
    id, following = job.row_of(id).start, job.row_of(id).stop
    _refuse_to_join(job, id, following)
    states = first, second = job.state(id), job.state(following)
    segment = job.segment(following)
    made_from = join_lines(
        state.outdated.source if state.outdated else job.segment(each).text
        for each, state in zip((id, following), states, strict=True)
        if state.revision
    )
    texts = [state.translation.shown for state in states]
    text = join_paragraph(texts, ["", segment.gap], job.document.syntax)
    is_own = first.protected or second.protected
    with job.work.command(message("join segments {id} and {next}", id=id, next=following)):
        change = job.change(following).revise(_JOINED_BY_HAND, None).cancel_model_work()
        change.outdate(None).keep_comments(()).keep_unsaved(None).clear_failure()
        change = job.change(id).keep_comments((*first.comments, *second.comments))
        change.cancel_model_work().allow_tries()
        if text and (is_own or (first.revision and second.revision and segment.continues)):
            author = Author.PERSON if is_own else Author.MODEL
            revision = Revision(replace(first.translation, text=text, drop=""), author, "join")
            change.revise(revision, first.doubt or second.doubt)
        else:  # Halves of a sentence that a model translated apart do not add up.
            change.revise(None, None)
        change.outdate(None).approve(False)
        if text and is_own and not same_words(made_from, job.segment(id).text):
            change.outdate(made_from)  # The person's words do not cover the whole row yet.


def part(job: Job, id: int) -> None:
    """Gives each sentence of a row its own again, with its own words where those can be told."""
    from diglot.core.exchange.alignment.by_sentence import share_translation
    from diglot.core.exchange.alignment.texts import Direction

    row = job.row_of(id)
    sentences = job.document.segments[row.start - 1 : row.stop - 1]
    states = [job.state(each) for each in row]
    revision, direction = states[0].revision, Direction(job.source_language, job.target_language)
    _refuse_with_corrections(states[:1])
    shares = None
    if revision and revision.translation.shown and not (states[0].outdated or states[0].doubt):
        shares = share_translation(
            sentences, revision.translation, job.document.syntax, direction, is_complete=True
        ).translations
    with job.work.command(message("separate segments {id} to {last}", id=row[0], last=row[-1])):
        if revision and shares and JOINED not in shares:
            for each, share in zip(row, filter(None, shares), strict=True):
                change = job.change(each).revise(replace(revision, translation=share), None)
                change.approve(False).cancel_model_work()
            return
        for each, state in zip(row, parted(states, sentences[0].text), strict=True):
            job.change(each).become(state).order(None if state.revision else _APART)


def split_source(job: Job, id: int, at: int) -> Job:
    """Splits a segment's source at an offset, in this job and not in its file.

    The segments after it get new numbers, so this returns a job that takes the old one's place.
    Undo joins the two halves into one row again.
    """
    text, work = job.segment(id).text, job.work
    _refuse_to_split(job, id, at)
    record = replace(job.record, cuts=(*job.record.cuts, (checksum(text), at)))
    document = cut_for(job.document, record)
    rows = list(_rows_after_cut(job, document.segments))
    first = next(segment.id for key, segment, _state in rows if key == job.key_of(id))
    with work.transaction():
        work.store.arrange(record.key, rows)
        work.store.put_job(record)
        work.members[record.key] = successor = Job(work, record, document, job.choices)
    with work.command(message("split segment {id}", id=first)):
        part(successor, first)
    return successor


def _rows_after_cut(
    job: Job, segments: Sequence[Segment]
) -> Iterator[tuple[int | None, Segment, State]]:
    """Yields the job's rows. Each new segment starts out joined to the one that it was cut from."""
    remaining = iter(segments)
    for old, state in zip(job.document.segments, job.states, strict=True):
        segment = next(remaining)
        yield job.key_of(old.id), segment, state
        length = len(segment.text)
        while length < len(old.text):
            segment = next(remaining)
            length += len(segment.gap) + len(segment.text)
            yield None, segment, State(_JOINED_BY_HAND, approved=state.approved)


def _refuse_to_join(job: Job, id: int, following: int) -> None:
    _refuse_unless_prose(job)
    if following not in job.ids:
        raise DiglotError(_("This is the last segment, so there is none to join it with."))
    one, other = job.segment(following - 1), job.segment(following)
    are_alike = other.kind in (one.kind, Kind.PARAGRAPH) and one.note == other.note
    may_be_misread = job.document.guesses_paragraphs and are_alike and one.kind is not Kind.CELL
    if not (other.continues or may_be_misread):
        raise DiglotError(_("This sentence ends its paragraph, so it cannot join the next."))
    _refuse_with_corrections([job.state(id), job.state(following)])


def _refuse_to_split(job: Job, id: int, at: int) -> None:
    _refuse_unless_prose(job)
    text, syntax = job.segment(id).text, job.document.syntax
    if len(job.row_of(id)) > 1:
        raise DiglotError(_("These sentences are joined. Separate them first."))
    if job.state(id).corrected_source is not None:
        raise DiglotError(
            _("You corrected this source. Restore the original text before you split it.")
        )
    _refuse_with_corrections([job.state(id)])
    if not (outside_markup(protected_spans(text, syntax))(at) and keeps_markup(text, [at], syntax)):
        raise DiglotError(_("The cursor is inside a tag, a link or code. Move it outside."))
    is_in_word = job.source_language.spaced and text[at - 1 : at + 1].isalnum()
    if is_in_word or not all(
        has_words(half, syntax.spans(half)) for half in (text[:at], text[at:])
    ):
        raise DiglotError(_("Put the cursor between two words, where the source should split."))


def _refuse_unless_prose(job: Job) -> None:
    if not is_prose(job.document):
        raise DiglotError(_("In this type of file, segments cannot be joined or split."))


def _refuse_with_corrections(states: Sequence[State]) -> None:
    if any(state.pending_corrections for state in states):
        raise DiglotError(_("A correction is waiting here. Accept or reject it first."))
