"""What goes into an exchange file, and what comes out of one."""

from collections.abc import Iterator, Mapping

from diglot.core.base.value import Value
from diglot.core.domain.comments import Note
from diglot.core.domain.document import Segment, Translation
from diglot.core.formats.xliff.states import TargetState

MARK_AUTHOR = "diglot-"
"""Starts the author of an XLIFF note that holds one of a translation's marks."""

_TEXT_MARKS = ("drop", "note", "speaker", "heading")
_FLAG_MARKS = ("top", "para")


class ExportedLine(Value, frozen=True):
    segment: Segment
    translation: Translation | None
    approved: bool = False
    flagged: bool = False
    notes: tuple[Note, ...] = ()
    """The open comments, each followed by its answers."""


class ForeignPair(Value, frozen=True):
    """A source text and its translation, as another file holds them."""

    source: str
    target: Translation
    line: int = 0
    """Its position among the file's units, from 1."""
    id: int = 0
    """The segment that it claims to be."""
    doubt: str = ""
    state: TargetState = TargetState.DRAFT
    notes: tuple[Note, ...] = ()
    """People's comments on it."""
    author: str = ""
    """Who changed it last, if the file says."""

    @property
    def final(self) -> bool:
        """Whether it is meant as it is, even if it is the same as its source."""
        return self.state >= TargetState.TRANSLATED

    @property
    def is_offered(self) -> bool:
        """Whether its target counts. An empty one does only if somebody confirmed it so."""
        return self.state >= TargetState.UNFINISHED if self.target.text else self.final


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
