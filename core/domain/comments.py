"""What people say to one another about a segment. None of it reaches the output."""

from diglot.core.base.value import Value


class Note(Value, frozen=True):
    """A comment as it stands in a file."""

    author: str
    """The author is empty where the file names none."""
    text: str


class Answer(Value, frozen=True):
    author: str
    text: str


class Comment(Value, frozen=True):
    author: str
    text: str
    answers: tuple[Answer, ...] = ()
    resolved: bool = False
