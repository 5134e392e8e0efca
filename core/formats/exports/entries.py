"""What goes into an exchange file, and what comes out of one."""

from collections.abc import Iterator, Mapping, Sequence

from diglot.core.base.value import Value
from diglot.core.domain.document import Segment, Translation
from diglot.core.domain.records import Written
from diglot.core.formats.xliff.states import State
from diglot.core.formats.xliff.units import Note

_TEXT_MARKS = ("drop", "note", "speaker", "heading")
_FLAG_MARKS = ("top", "para")


class Unit(Value, frozen=True):
    segment: Segment
    translation: Translation | None
    approved: bool = False
    flagged: bool = False
    notes: tuple[Note, ...] = ()
    """The open comments, each followed by its answers."""


class Entry(Value, frozen=True):
    """A source text and its translation, as another file holds them."""

    source: str
    target: Translation
    line: int = 0
    """Its position among the file's units, from 1."""
    id: int = 0
    """The segment that it claims to be."""
    doubt: str = ""
    state: State = State.DRAFT
    notes: tuple[Note, ...] = ()
    """People's comments on it."""

    @property
    def final(self) -> bool:
        """It is meant as it is, even if it is the same as its source."""
        return self.state >= State.TRANSLATED


class Row(Value, frozen=True):
    """A line of a file that comes back from review."""

    number: int
    source: str
    text: str | None
    """None where the file offers no translation. An empty one leaves the line out."""
    author: str = ""
    notes: tuple[Note, ...] = ()


class Returned(Value, frozen=True):
    rows: Sequence[Row]
    reference: str = ""
    origin: str = ""
    """What it says it was made from."""
    saved_by: str = ""

    def rows_for(self, sent: Written) -> Sequence[Row]:
        """As a table gives its own, which depend on what went out."""
        return self.rows


def marks_of(translation: Translation) -> Iterator[tuple[str, str]]:
    for mark in (*_TEXT_MARKS, *_FLAG_MARKS):
        if value := getattr(translation, mark):
            yield mark, "yes" if value is True else value


def with_marks(text: str, marks: Mapping[str, str], prefix: str) -> Translation:
    if not marks:
        return Translation(text)
    drop, note, speaker, heading = (marks.get(prefix + mark, "") for mark in _TEXT_MARKS)
    top, para = (prefix + mark in marks for mark in _FLAG_MARKS)
    # Words typed into a dropped segment bring it back.
    return Translation(text, top, "" if text else drop, note, speaker, heading, para)
