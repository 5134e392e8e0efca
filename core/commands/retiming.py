"""What a person does to a cue's times: joins, splits and nudges."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import Message, _, message
from diglot.core.commands import editing
from diglot.core.domain.document import Kind, Segment
from diglot.core.domain.timing import (
    IN_THE_CUE_BEFORE,
    TICK,
    Span,
    Timing,
    is_in_order,
    showings,
    times_of,
)
from diglot.core.store.job import Job
from diglot.core.style.lines import visible
from diglot.core.style.timing_rules import TimingRules
from diglot.core.text.parting import BETWEEN_PARTS, parts_of


def times(job: Job, id: int) -> list[int]:
    """Returns the start, the splits and the end of a cue, with the cues that it is joined with."""
    cues = [_cue(job, each) for each in job.joined_with(id)]
    splits = (at for cue in cues for at in cue.splits)
    return [cues[0].start or 0, *splits, max(cue.end or 0 for cue in cues)]


def spans(job: Job, id: int) -> list[Span]:
    """Returns when each part of the cue shows, with those that it is joined with."""
    joined = ((job.segment(each), "") for each in job.joined_with(id))
    return [(cue.start, cue.end) for cue in showings(joined, job.document.syntax)]


def nudge(job: Job, id: int, *, start: int = 0, end: int = 0) -> None:
    """Moves a cue's start and end by so many milliseconds."""
    first, *splits, last = times(job, id)
    move(job, id, [max(0, first + start) if first else start, *splits, last + end])


def move(job: Job, id: int, wanted: Sequence[int]) -> None:
    """Gives a cue new times, in the form that `times` returns."""
    ids, old_end = job.joined_with(id), times(job, id)[-1]
    start, *splits, end = wanted
    if start < 0:
        raise DiglotError(_("A cue cannot start before the video does."))
    moved = {}
    for each in ids:
        own_start, *own_splits, own_end = times_of(job.segment(each))
        moved[each] = [
            start if each == ids[0] else own_start,
            *(splits.pop(0) for _old in own_splits),
            end if own_end == old_end else min(own_end, end),
        ]
    _set_times(job, moved, message("move cue {id}", id=id))


def move_parts(job: Job, id: int, parts: Mapping[int, Span]) -> bool:
    """Moves some of the cue's `spans`, by their index, unless they would be in disorder.

    Returns whether it did. It needs a transaction.
    """
    wanted = [parts.get(index, span) for index, span in enumerate(spans(job, id))]
    is_sound = all(map(is_in_order, wanted)) and is_in_order(start for start, _end in wanted)
    if not is_sound or any(one[1] > two[0] for one, two in pairwise(wanted)):
        return False
    ids, first = job.joined_with(id), 0
    for each in ids:
        start, *splits, end = times_of(job.segment(each))
        own = wanted[first : first + len(splits) + 1]
        # Where two joined cues meet does not show, so it moves only as far as it must.
        start = own[0][0] if each == ids[0] else min(max(start, own[0][0]), own[0][1] - TICK)
        last_start = own[-1][0] if splits else start
        end = own[-1][1] if each == ids[-1] else min(max(end, last_start + TICK), own[-1][1])
        gaps = tuple(two[0] - one[1] for one, two in pairwise(own))
        _put(job, each, [start, *(span[0] for span in own[1:]), end], gaps if any(gaps) else ())
        first += len(splits)
    return True


def join(job: Job, id: int) -> None:
    """Joins a cue with the next. Each keeps its own words, and they show together."""
    cue = _cue(job, id)
    if id + 1 not in job.ids:
        raise DiglotError(_("This is the last cue, so there is none to join it with."))
    following = job.segment(id + 1)
    if cue.pinned or following.pinned:
        raise DiglotError(_("On-screen text has its own position, so it cannot be joined."))
    if times_of(following)[0] < times_of(cue)[-2]:
        raise DiglotError(_("Cue {id} starts earlier, so it cannot follow this one.", id=id + 1))
    with job.work.command(message("join cues {id} and {next}", id=id, next=id + 1)):
        _set_join(job, id, joined=True)
        revision = job.state(id + 1).revision
        # A merged cue that was imported stands under each source that it covers.
        if revision and revision.joined and revision.translation == job.state(id).translation:
            editing.revise(
                job, id + 1, replace(revision.translation, drop=IN_THE_CUE_BEFORE), "drop"
            )


def unjoin(job: Job, id: int) -> None:
    """Separates a cue from the next."""
    with job.work.command(message("separate cues {id} and {next}", id=id, next=id + 1)):
        _set_join(job, id, joined=False)
        if job.state(id + 1).translation.drop == IN_THE_CUE_BEFORE:
            editing.toggle_drop(job, id + 1)


def split(job: Job, id: int, text: str, at: int) -> None:
    """Saves the text, and splits the cue at that offset. Its time is shared out by length."""
    old, syntax = times_of(_cue(job, id)), job.document.syntax
    if any(span.start < at < span.end for span in syntax.spans(text)):
        raise DiglotError(_("The cursor is inside a tag. Move it to where the cue should split."))
    before, after = parts_of(text[:at]), parts_of(text[at:])
    if not job.segment(id).splits:  # A blank line that was merely typed is no split.
        before, after = ["\n".join(before)], ["\n".join(after)]
    elif before and after and len(before + after) == len(parts_of(text)):
        raise DiglotError(_("The cue is split here already."))
    parts = before + after
    lengths = [len(visible(part, syntax).strip()) for part in parts]
    if not (before and after and all(lengths)):
        raise DiglotError(_("Put the cursor between two words, where the cue should split."))
    new, n = old, len(before)
    if len(parts) == len(old):
        new = [*old[:n], *_shared(old[n - 1], old[n], lengths[n - 1 : n + 1]), *old[n:]]
    elif len(parts) != len(old) - 1:
        new = [old[0], *_shared(old[0], old[-1], lengths), old[-1]]
    if not is_in_order(new):
        raise DiglotError(_("The cue is too short to split."))
    with job.work.command(label := message("split cue {id}", id=id)):
        editing.edit(job, {id: BETWEEN_PARTS.join(parts)})
        _set_times(job, {id: new}, label)
        _part_at_splits(job, id)


def reset(job: Job, id: int) -> None:
    """Gives a cue the source's times again, neither joined nor split."""
    _cue(job, id)
    ids = job.joined_with(id)
    if not any(job.state(each).timing for each in ids):
        raise DiglotError(_("This cue has the source's timing."))
    with job.work.command(message("reset the timing of cue {id}", id=id)):
        for each in ids[:-1]:
            unjoin(job, each)
        for each in ids:
            translation = job.state(each).translation
            if job.segment(each).splits and len(parts := parts_of(translation.text)) > 1:
                editing.revise(job, each, replace(translation, text="\n".join(parts)), "unsplit")
            job.change(each).retime(Timing())


def require_cues(job: Job) -> None:
    _cue(job, 1)


def _cue(job: Job, id: int) -> Segment:
    if (segment := job.segment(id)).kind is not Kind.CUE:
        raise DiglotError(_("Only subtitles have times to change."))
    return segment


def _shared(start: int, end: int, lengths: Sequence[int]) -> list[int]:
    """Returns the times that divide a cue between parts of these lengths."""
    shares = (done / sum(lengths) for done in accumulate(lengths[:-1]))
    return [start + round((end - start) * share / TICK) * TICK for share in shares]


def _part_at_splits(job: Job, id: int) -> None:
    """Puts the cue's splits on frames, and leaves the house's gap before each."""
    rules = TimingRules(job.style, job.timeline)
    start, *splits, end = times_of(job.segment(id))
    snapped = [rules.rate.snapped(at) for at in splits]
    if rules.has_frames and is_in_order((start, *snapped, end)):
        splits = snapped
    gaps = tuple(at - rules.frames_on(at, -rules.gap) for at in splits)
    _put(job, id, [start, *splits, end], gaps if any(gaps) else ())


def _set_join(job: Job, id: int, *, joined: bool) -> None:
    one, two = (job.state(each).timing or Timing() for each in (id, id + 1))
    job.change(id).retime(replace(one, joins_next=joined))
    job.change(id + 1).retime(replace(two, joins_previous=joined))


def _set_times(job: Job, wanted: Mapping[int, Sequence[int]], label: Message) -> None:
    for id, (start, *splits, end) in wanted.items():
        if not is_in_order((start, end)):
            raise DiglotError(_("Cue {id} would end before it starts.", id=id))
        if not is_in_order((start, *splits, end)):
            raise DiglotError(_("A part of cue {id} would end before it starts.", id=id))
    with job.work.command(label):
        for id, new in wanted.items():
            _put(job, id, new, job.segment(id).split_gaps)


def _put(job: Job, id: int, wanted: Sequence[int], split_gaps: tuple[int, ...]) -> None:
    (start, *splits, end), (filed_start, filed_end) = wanted, times_of(job.filed(id))
    timing = replace(
        job.state(id).timing or Timing(),
        start=start - filed_start,
        end=end - filed_end,
        splits=tuple(at - filed_start for at in splits),
        split_gaps=split_gaps,
    )
    job.change(id).retime(timing)
