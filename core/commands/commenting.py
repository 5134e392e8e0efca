"""Comments and queries. They are only ever added, so a comment's index on its segment names it."""

from collections.abc import Iterable
from contextlib import suppress
from getpass import getuser
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, message
from diglot.core.domain.comments import Answer, Comment
from diglot.core.store.job import Job


class Thread(NamedTuple):
    job: Job
    id: int
    position: int

    @property
    def comment(self) -> Comment:
        return self.job.state(self.id).comments[self.position]


def threads(jobs: Iterable[Job]) -> list[Thread]:
    """Returns all comment threads in reading order, including the resolved ones."""
    return [
        Thread(job, id, position)
        for job in jobs
        for id, state in enumerate(job.states, 1)
        for position in range(len(state.comments))
    ]


def add(job: Job, id: int, text: str, author: str = "") -> bool:
    """Adds a comment by `author`, or else by the person. Returns False if it is there already.

    A resolved comment counts only for a named author: a file that is imported again must not open
    it again, while the person may well mean to.
    """
    new = Comment(author or own_name(job), _said(text))
    with job.work.command(message("comment on segment {id}", id=id)):
        comments = job.state(id).comments
        standing = (each for each in comments if author or not each.resolved)
        if any((each.author, each.text) == (new.author, new.text) for each in standing):
            return False
        job.change(id).keep_comments((*comments, new))
    return True


def answer(thread: Thread, text: str, author: str = "") -> None:
    new = Answer(author or own_name(thread.job), _said(text))
    with thread.job.work.command(message("answer a comment on segment {id}", id=thread.id)):
        _put(thread, replace(thread.comment, answers=(*thread.comment.answers, new)))


def resolve(thread: Thread) -> None:
    with thread.job.work.command(message("resolve a comment on segment {id}", id=thread.id)):
        _put(thread, replace(thread.comment, resolved=True))


def reopen(thread: Thread) -> None:
    with thread.job.work.command(message("reopen a comment on segment {id}", id=thread.id)):
        _put(thread, replace(thread.comment, resolved=False))


def own_name(job: Job) -> str:
    with suppress(KeyError, OSError):  # In a container, the user may have no name.
        return job.settings.author or getuser()
    return "reviser"


def _said(text: str) -> str:
    if not text.strip():
        raise DiglotError(_("A comment cannot be empty."))
    return text.strip()


def _put(thread: Thread, comment: Comment) -> None:
    comments = list(thread.job.state(thread.id).comments)
    comments[thread.position] = comment
    thread.job.change(thread.id).keep_comments(comments)
