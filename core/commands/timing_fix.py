"""Moves cues so that they keep to the house's timing rules, when a person asks for it."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, message
from diglot.core.commands import retiming
from diglot.core.domain.check_names import TIMING_CHECKS, CheckName
from diglot.core.domain.document import Finding
from diglot.core.domain.timing import TICK, Span
from diglot.core.store.job import Job
from diglot.core.style.lines import length_to_read
from diglot.core.style.spots import OutputCue, by_place
from diglot.core.style.timing_fix import MovableCue, mended, on_frames
from diglot.core.style.timing_rules import TimingRules
from diglot.core.text.markup import words_of

_MOST_ROUNDS = 20
_NEXT_DOOR = 1000
"""A cue that ends this close before one that is being fixed may have to make way for it."""


def fix_timing(job: Job, ids: Collection[int] | None = None) -> list[int]:
    """Fixes these cues, or all of them, as one command. Returns the IDs of those that moved."""
    retiming.require_cues(job)
    label = message("fix the timing")
    if ids and len(ids) == 1:
        label = message("fix the timing of cue {id}", id=min(ids))
    with job.work.command(label):
        rules, chosen = TimingRules(job.style, job.timeline), set(ids or job.ids)
        moved: set[int] = set()
        # The parts of a split cue may find more room once they have moved.
        for _round in range(_MOST_ROUNDS):
            if not (more := _fix_once(job, rules, chosen)):
                break
            moved.update(more)
    return sorted(moved)


def fix_findings(job: Job, ids: Collection[int]) -> None:
    """Fixes the cues that have these findings, or says that there is no room to."""
    if not fix_timing(job, ids):
        raise DiglotError(_("There is no free time for that. Shorten the text, or join two cues."))


def timing_faults(job: Job) -> list[Finding]:
    """Returns the open findings that other times could mend, in untranslated cues too."""
    faults: list[Finding] = []
    for id in job.ids:
        found = job.findings(id) if job.state(id).revision else job.checker.timing().get(id, [])
        faults += (f for f in found if f.check in (*TIMING_CHECKS, CheckName.READING_SPEED))
    return faults


def _fix_once(job: Job, rules: TimingRules, chosen: set[int]) -> list[int]:
    wanted: defaultdict[int, dict[int, Span]] = defaultdict(dict)
    for spots in by_place(job.checker.spots()):
        slots = (on_frames(slot, rules) for slot in _slots(job, spots, chosen))
        # On their frames, two cues may start together that did not.
        pairs = sorted(zip(slots, spots, strict=True), key=_order)
        fixed = mended([slot for slot, _spot in pairs], rules)
        for slot, (_slot, spot) in zip(fixed, pairs, strict=True):
            if (slot.start, slot.end) != (spot.start, spot.end):
                wanted[spot.ids[0]][spot.part] = slot.start, slot.end
    return [id for id, spans in wanted.items() if retiming.move_parts(job, id, spans)]


def _order(pair: tuple[MovableCue, OutputCue]) -> tuple[object, ...]:
    slot, spot = pair
    return slot.start, spot.ids, spot.part


def _slots(job: Job, spots: Sequence[OutputCue], chosen: set[int]) -> Iterator[MovableCue]:
    for spot, following in zip_longest(spots, spots[1:]):
        if chosen.isdisjoint(spot.ids):
            is_in_the_way = (
                following is not None
                and not chosen.isdisjoint(following.ids)
                and following.start - spot.end < _NEXT_DOOR
            )
            may_move_end = bool(spot.ids) and is_in_the_way
            yield MovableCue(
                spot.start, spot.end, spot.start, _reading(job, spot), False, may_move_end
            )
        else:
            spoken = spot.start if spot.part else job.filed(spot.ids[0]).start or 0
            yield MovableCue(spot.start, spot.end, spoken, _reading(job, spot))


def _reading(job: Job, spot: OutputCue) -> int:
    """Returns the time that the words take to read, with some over for a format that rounds."""
    length = length_to_read(words_of(spot.text, job.document.syntax))
    return math.ceil(length * 1000 / job.style.reading_speed) + 2 * TICK if length else 0
