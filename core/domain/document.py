"""A text as the engine sees it: its segments, their translations, and findings about them.

Text is always held as people see and type it, with the format's real markup and `\\n` for a line
break. Placeholders exist only on the wire.
"""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import field

from diglot.core.base.messages import N_, Message
from diglot.core.base.value import Value
from diglot.core.domain.check_names import CheckName


class Kind(StrEnum):
    CUE = "cue"
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ITEM = "item"
    CELL = "cell"
    TITLE = "title"
    SPEECH = "speech"
    """A sentence, or a short run, of a transcript."""


class Occurrence(Value, frozen=True):
    """A place that a text stands in, as `--only` and `--skip` name it."""

    page: int
    names: tuple[str, ...] = ()
    """The format's names for it, such as those of a sheet and a column."""


class Segment(Value, frozen=True):
    """A segment is the unit of translation: a cue, a sentence, a paragraph or a heading."""

    id: int
    """Its position, from 1."""
    text: str
    kind: Kind = Kind.PARAGRAPH
    line: int = 0
    """Where it starts in the source file, from 1."""
    start: int | None = None
    """Milliseconds, where the source has times."""
    end: int | None = None
    speaker: str = ""
    """Who speaks, where the file says so outside the text."""
    level: int = 0
    """A heading's depth."""
    note: str = ""
    """What the file tells its translator about it."""
    scene: bool = False
    """Whether it opens a chapter or a scene."""
    pinned: bool = False
    """Whether it is a cue that is set at a point of the picture, as a sign is."""
    place: str = ""
    """Where on the screen a cue shows, such as `top left`. It is empty for the usual place."""
    splits: tuple[int, ...] = ()
    """The times at which a person split the cue. A source has no splits, gaps or joins."""
    split_gaps: tuple[int, ...] = ()
    """How long before each split the earlier part ends. One that is missing is 0."""
    joins_previous: bool = False
    joins_next: bool = False
    key: str = ""
    """The format's own name for it, where it has one, such as a unit's ID or a message's key."""
    block: int = 0
    """The ID of the first segment of its paragraph, unit or cue. It is 0 if it is all of one."""
    gap: str = ""
    """The spaces or the line break between it and the sentence before it in its paragraph."""
    page: int = 0
    """The page that it starts on, from 1, where the source has pages."""
    occurrences: tuple[Occurrence, ...] = ()
    """Each place that it stands in, where a format translates a repeated text once."""
    plural_form: str = ""
    """Which of a software string's plural forms it is, such as `few`."""
    is_figure: bool = False
    """Whether it has digits and no letters, as a price or a date has. It needs no model."""
    is_annex: bool = False
    """Whether it stands apart from the running text, as a footnote or a page header does."""
    reference: str = ""
    """Of a footnote, the markup with which the text refers to it."""

    @property
    def continues(self) -> bool:
        """Whether it goes on in the paragraph of the segment before."""
        return 0 < self.block < self.id


def paragraph_of(id: int, segments: Sequence[Segment]) -> range:
    """Returns the IDs of all the segments in this one's block."""
    last = id
    while last < len(segments) and segments[last].continues:
        last += 1
    return range(segments[id - 1].block or id, last + 1)


class Chunk(Value, frozen=True):
    number: int
    first: int
    last: int

    @property
    def ids(self) -> range:
        return range(self.first, self.last + 1)


class Translation(Value, frozen=True):
    """A segment's translated text, and the marks that shape the output around it."""

    text: str = ""
    top: bool = False
    drop: str = ""
    """Why the segment is left out of the output; empty when it is kept."""
    note: str = ""
    speaker: str = ""
    heading: str = ""
    para: bool = False

    @property
    def shown(self) -> str:
        """The words that go into the output."""
        return "" if self.drop else self.text

    @property
    def is_joined(self) -> bool:
        return self.drop == JOINED.drop


JOINED = Translation(drop=N_("merged into the segment before"))
"""What a sentence has when its words stand in the translation of the one before."""


class Author(StrEnum):
    MODEL = "model"
    PERSON = "person"
    IMPORT = "import"
    MEMORY = "memory"


class Revision(Value, frozen=True):
    """A revision is one translation of a segment, with its author and its cause."""

    translation: Translation
    author: Author
    cause: str = ""
    """What made it, such as `draft`, `repair`, `polish` or `edit`."""
    joined: bool = False
    """Imported from a cue that also covers the segment before, so the two are checked as one."""

    @classmethod
    def given(cls, text: str, *, settled: bool) -> "Revision":
        """Makes a revision that the source file holds.

        It is settled if locked or approved there.
        """
        return cls(Translation(text), Author.IMPORT, "settled" if settled else "given")

    @classmethod
    def figure(cls, text: str) -> "Revision":
        """Returns the one that a figure starts with, which is its source."""
        return cls(Translation(text), Author.IMPORT, "figure")

    @property
    def is_figure(self) -> bool:
        return self.cause == "figure"

    @property
    def is_given(self) -> bool:
        return self.cause in ("given", "settled")

    @property
    def is_settled(self) -> bool:
        return self.cause == "settled"

    @property
    def is_guess(self) -> bool:
        """Whether it was imported with no certainty that it belongs to this segment."""
        return self.cause == "guess"


class Severity(StrEnum):
    HARD = "hard"
    APPEALABLE = "appealable"
    NOTE = "note"


class Finding(Value, frozen=True):
    segment: int
    check: CheckName
    severity: Severity
    wording: str | Message = field(name="message")
    subject: str = ""
    """The phrase at issue, case-folded. A ruling on it can be extended to the whole work."""
    span: tuple[int, int] | None = None
    """What to mark in the translation's text."""
    fix: Translation | None = None
    """The whole translation, put right, where one key can do that."""
    grade: str = ""
    """`critical`, `major` or `minor`, where a model has marked an error of meaning."""
    group: str = ""
    """A title that it shares with other findings, of any check, as one item in the inbox."""

    @property
    def message(self) -> str:
        """The wording in English, for JSON and prompts. People get `shown(finding.wording)`."""
        return str(self.wording)

    @property
    def blocking(self) -> bool:
        return self.severity is not Severity.NOTE


class Aside(Value, frozen=True):
    """Code, a formula, an image or a row of figures. The words around it often speak of it."""

    after: int
    """The ID of the segment that it follows, or 0."""
    text: str
