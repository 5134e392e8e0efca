"""Giving a line's translation to the other places where the very same source stands."""

from collections.abc import Iterable

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.commands.editing import revise
from diglot.core.commands.undo import Place
from diglot.core.store.job import Job


def unconfirmed_repeats(jobs: Iterable[Job], job: Job, id: int) -> list[Place]:
    """Those in the same work and languages that read otherwise, and are not left out."""
    segment, translation = job.segment(id), job.state(id).translation
    if translation.drop or not translation.text:
        return []
    return [
        (other, at)
        for other in jobs
        if other.glossary is job.glossary
        for at, state in enumerate(other.states, 1)
        if other.segment(at).text == segment.text
        and not (state.approved or state.translation.drop)
        and state.translation.text != translation.text
    ]


def propagate(job: Job, id: int, repeats: Iterable[Place]) -> None:
    """They keep their own marks, and are still to be confirmed."""
    text = job.state(id).translation.text
    with job.work.command(message("give the text of segment {id} to its repeats", id=id)):
        for other, at in repeats:
            revise(other, at, replace(other.state(at).translation, text=text), "repeat")
