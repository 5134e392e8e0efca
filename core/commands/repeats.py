"""Offers a person's correction of a line to the other places where it stands, or nearly."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.commands.editing import revise
from diglot.core.store.job import Job
from diglot.core.text.differences import differences
from diglot.core.text.sentences import unwrapped

_NEAR = 75


class Repeat(NamedTuple):
    job: Job
    id: int
    text: str
    """The translation that it would have."""
    is_exact: bool


def unconfirmed_repeats(jobs: Iterable[Job], job: Job, id: int) -> list[Repeat]:
    """Returns the lines of the same work and languages that the segment's last change would mend.

    The very same source is offered the whole translation. One that is nearly the same is offered
    only the change, and only if its own translation has the words that were changed.
    """
    from rapidfuzz import fuzz, process

    segment, after = job.segment(id), job.state(id).translation.shown
    if not after:
        return []
    earlier = (revision.translation.shown for revision, _at in reversed(job.history(id)))
    before = next((text for text in earlier if text != after), "")
    source, found = unwrapped(segment.text), []
    for other in (each for each in jobs if each.glossary is job.glossary):
        texts = {at: other.segment(at).text for at in other.ids if _is_open(other, at)}
        near = process.extract(source, texts, scorer=fuzz.ratio, score_cutoff=_NEAR, limit=None)
        for text, _score, at in sorted(near, key=lambda match: match[2]):
            own = other.state(at).translation.text
            is_exact = unwrapped(text) == source
            wanted = after if is_exact else _with_change(own, before, after)
            if wanted != own and other.segment(at).plural_form == segment.plural_form:
                found.append(Repeat(other, at, wanted, is_exact))
    return sorted(found, key=lambda repeat: not repeat.is_exact)


def propagate(job: Job, id: int, repeats: Iterable[Repeat]) -> None:
    """Gives the repeats their texts. They keep their own marks, and are still to be confirmed."""
    with job.work.command(message("give the text of segment {id} to its repeats", id=id)):
        for other, at, text, _is_exact in repeats:
            revise(other, at, replace(other.state(at).translation, text=text), "repeat")


def _is_open(job: Job, id: int) -> bool:
    state = job.state(id)
    return not (state.approved or state.translation.drop or state.is_kept)


def _with_change(text: str, before: str, after: str) -> str:
    """Makes in the text the change from `before` to `after`, or leaves it if any part cannot go."""
    if not (text and before):
        return text
    shared = [each for each in _stretches(before, text) if each.was == each.now]
    changed = text
    for change in reversed([each for each in _stretches(before, after) if each.was != each.now]):
        home = next((s for s in shared if s.start <= change.start and change.end <= s.end), None)
        if not home:
            return text
        at = home.new_start + change.start - home.start
        changed = changed[:at] + change.now + changed[at + len(change.was) :]
    return changed


class _Stretch(NamedTuple):
    start: int
    new_start: int
    was: str
    now: str

    @property
    def end(self) -> int:
        return self.start + len(self.was)


def _stretches(before: str, after: str) -> Iterator[_Stretch]:
    start = new_start = 0
    for was, now in differences(before, after):
        yield _Stretch(start, new_start, was, now)
        start, new_start = start + len(was), new_start + len(now)
