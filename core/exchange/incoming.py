"""The types for a file that comes back, which all matchers and import policies share."""

from collections.abc import Sequence
from pathlib import Path

from diglot.core.base.value import Value
from diglot.core.domain.comments import Note
from diglot.core.domain.delivery import Delivery, SentLine
from diglot.core.domain.document import Author, Revision, Segment, Translation
from diglot.core.domain.frames import FrameRate
from diglot.core.domain.terms import Term
from diglot.core.domain.timing import Span
from diglot.core.store.job import Job


class MovedCue(Value, frozen=True):
    """A cue that came back at other times than it went out with."""

    part: int
    """Which part of its segment it is, where a person split that."""
    sent: Span
    returned: Span


class Pair(Value, frozen=True):
    """A segment, and what a file has for it."""

    segment: int
    translation: Translation
    doubt: str = ""
    """Why a person should look at it. It is empty when the match is sure."""
    joined: bool = False
    """It and the segment before were translated as one."""
    sent: SentLine = SentLine(0, "")
    """The line as it went out, if the file did."""
    author: str = ""
    notes: tuple[Note, ...] = ()
    is_hint: bool = False
    """The file says that this is a fuzzy match or was rejected, so it is not to be taken in."""
    moves: tuple[MovedCue, ...] = ()
    cues: tuple[int, ...] = ()
    """The IDs of the `Alignment.cues` that hold it."""

    @property
    def is_changed(self) -> bool:
        sent = self.sent.translation
        return self.translation != sent and bool(self.translation.shown or sent.shown)

    @property
    def revision(self) -> Revision:
        cause = "guess" if self.doubt else "import"
        return Revision(self.translation, Author.IMPORT, cause, self.joined)


class Leftover(Value, frozen=True):
    """Text of a file that matched no segment."""

    line: int
    text: str


class Alignment(Value, frozen=True):
    """A file's text, matched to a document's segments or to a delivery's lines."""

    pairs: list[Pair]
    unmatched: list[Leftover]
    terms: list[Term] = []
    has_more: bool = False
    """Something else was changed too, such as some code, which no pair can carry."""
    cues: Sequence[Segment] = ()
    """The cues of a translation that was made elsewhere, at their own times."""
    wordless: Sequence[Segment] = ()
    """Those of its cues that have no words."""
    frame_rate: FrameRate | None = None

    @property
    def has_more_than_words(self) -> bool:
        return self.has_more or any(pair.moves for pair in self.pairs)


class Incoming(Value, frozen=True):
    """A file, matched to the segments that its job has now."""

    job: Job
    path: Path
    digest: str
    pairs: Sequence[Pair]
    unmatched: Sequence[Leftover]
    terms: Sequence[Term] = ()
    has_more: bool = False
    delivery: Delivery | None = None
    """What the file went out as. A translation that was made elsewhere has none."""
    absent: Sequence[int] = ()
    """The segments that went out and did not come back."""
    saved_by: str = ""
    is_left_behind: bool = False
    """It stands where the job wrote before its source moved."""
    introduction: Pair | None = None
    """An article's introduction, if it was changed. Its text is among the unmatched too."""

    @property
    def has_more_than_words(self) -> bool:
        return self.has_more or any(pair.moves for pair in self.pairs)

    @property
    def line_count(self) -> int:
        return len(self.pairs) + len(self.unmatched) + bool(self.introduction)
