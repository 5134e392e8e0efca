"""What reading a PDF finds, and writing one needs. Text is measured in upright space."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from diglot.core.domain.document import Kind
from diglot.core.formats.pdf.geometry import Box

ASCENT, DESCENT = 0.8, 0.2
"""A line reaches this far above and below its baseline, as shares of its size."""

Colour = tuple[int, int, int]
Alignment = Literal["left", "center", "right", "justify"]


class FontStyle(NamedTuple):
    size: float
    colour: Colour = (0, 0, 0)
    bold: bool = False
    italic: bool = False
    serif: bool = True
    monospaced: bool = False
    underlined: bool = False
    struck: bool = False
    link: int | None = None
    """This is the link's position among the annotations of its page."""


class RunKind(StrEnum):
    """A run is words, or else is drawn again as it was. The values are the names of their tags."""

    WORDS = ""
    MATHS = "keep"
    CODE = "code"
    NOTE_MARK = "note"


@dataclass(slots=True)
class Run:
    """A run is a stretch of one line that is set alike, or one piece of a formula."""

    text: str
    style: FontStyle
    box: Box
    origins: Box
    """The origins of its glyphs lie in this box, and those of its neighbours do not."""
    baseline: float
    page: int
    purpose: RunKind = RunKind.WORDS
    spaced: bool = False
    """Whether a space stands before it."""


class Tagged(NamedTuple):
    """A tagged PDF says this of the paragraph that some text belongs to."""

    order: int
    role: str


@dataclass(slots=True, eq=False)
class Line:
    runs: list[Run]
    box: Box
    baseline: float
    style: FontStyle
    """Most of its words are set in this style."""
    first_word: float
    """This is the width of its first word."""
    origins: list[Box]
    """The glyphs to take off the page have their origins in these boxes."""
    marker: Run | None = None
    """A bullet or a number may open it."""
    has_leader: bool = False
    """Whether dots lead from its words to a page number."""
    rules: list[Box] = field(default_factory=list)
    """These lines underline its words, or strike them out."""
    tagged: Tagged | None = None
    paper: Colour | None = None
    """In a scan, its words are covered with this colour."""

    @property
    def text(self) -> str:
        return "".join(f" {run.text}" if run.spaced else run.text for run in self.runs).strip()

    @property
    def words(self) -> str:
        """Gives its text without formulas and code."""
        return " ".join(run.text for run in self.runs if run.purpose is RunKind.WORDS)

    @property
    def text_left(self) -> float:
        return self.runs[0].box.left


@dataclass(slots=True, eq=False)
class Frame:
    """A frame is the lines of one paragraph that make one rectangle on one page."""

    page: int
    turn: int
    lines: list[Line]
    alignment: Alignment = "left"
    room: Box = Box(0, 0, 0, 0)  # noqa: RUF009 (a tuple)
    """A translation may fill this box, which takes in the free space beside and below."""
    above: "Frame | None" = None
    """It follows that frame in a column, with nothing between, so the two can share their room."""

    @property
    def box(self) -> Box:
        return Box.around(line.box for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[0].style.size

    @property
    def pitch(self) -> float:
        """Gives the distance from one baseline to the next."""
        if len(self.lines) == 1:
            return 1.2 * self.size
        return (self.lines[-1].baseline - self.lines[0].baseline) / (len(self.lines) - 1)


@dataclass(slots=True, eq=False)
class Paragraph:
    frames: list[Frame]
    kind: Kind = Kind.PARAGRAPH
    level: int = 0
    role: Literal["", "caption", "footnote", "margin"] = ""
    """A header or a footer is in the `margin`."""
    is_translated: bool = True
    """Otherwise it is code, a formula or figures, and stays on the page as it is."""

    @property
    def lines(self) -> list[Line]:
        return [line for frame in self.frames for line in frame.lines]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def page(self) -> int:
        return self.frames[0].page


class Unread(StrEnum):
    """Some of a page's words cannot be translated for one of these reasons."""

    SCAN = "scan"
    FONT = "font"
    RIGHT_TO_LEFT = "right to left"
    VERTICAL = "vertical"
    SLANTED = "slanted"
    CODE = "code"
    HIDDEN = "hidden"
    ANNOTATIONS = "annotations"


@dataclass(slots=True)
class PageLayout:
    """What is kept of a page besides its words is measured in the page's own space."""

    number: int
    box: Box
    turn: int
    """Text of this turn reads upright when the page is shown."""
    figures: list[Box] = field(default_factory=list)
    unread: set[Unread] = field(default_factory=set)
