"""What a person does to an article's introduction."""

from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.domain.introduction import Introduction
from diglot.core.domain.terms import Term
from diglot.core.store.job import Job


def edit_introduction(job: Job, text: str) -> None:
    """Makes the text the person's own. With no text, the article has no introduction."""
    with job.work.command(message("edit the introduction")):
        job.set_introduction(Introduction(text.strip(), by_person=True))


def retry_introduction(job: Job, instruction: str) -> None:
    """Asks the model for a new one. The present one stays until that arrives."""
    with job.work.command(message("retry the introduction")):
        asked = replace(job.record.introduction, instruction=instruction, has_failed=False)
        job.set_introduction(asked)


def follow_rendering(job: Job, old: Sequence[str], term: Term, *, own_too: bool) -> None:
    """Replaces a term's old renderings. Where code cannot, the model is to write its text anew."""
    introduction, matcher = job.record.introduction, job.glossary.matcher
    text = introduction.text
    if not text or (introduction.by_person and not own_too):
        return
    for rendering in old:
        text = matcher.replace(text, rendering, term, job.document.syntax)
    if not introduction.by_person and any(matcher.standing(each, text) for each in old):
        introduction = replace(introduction, instruction=introduction.instruction or "")
    job.set_introduction(replace(introduction, text=text))
