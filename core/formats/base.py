"""What every format gives the engine: segments in, a file out."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from diglot.core.base.files import Content
from diglot.core.base.messages import Message
from diglot.core.base.value import Value
from diglot.core.domain.document import Aside, Finding, Revision, Segment, Translation
from diglot.core.domain.frames import FrameRate
from diglot.core.domain.terms import Term
from diglot.core.domain.timeline import Sync
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax

Translations = Mapping[int, Translation]
"""By segment ID. A segment that is not in it keeps its source."""

_BLANK = "blank"
_CUE_NUMBER = re.compile(r"^\d+\n(?=.*-->)", re.MULTILINE)


class SitePage(Value, frozen=True):
    """A page's place in a folder that is translated into another, under the same names."""

    sources: Path
    outputs: Path
    page: Path
    """The path is relative to both folders."""


class Layout(Value, frozen=True):
    """The choices and facts that a document is written with."""

    language: Language
    bilingual: bool = False
    format: str = ""
    """One of its format's `converts_to`, or empty to write the source's own."""
    terms: tuple[Term, ...] = ()
    """The terms that occur in the source."""
    source_name: str = ""
    template: str = ""
    """The file name of the profile's template, for documents that are laid out afresh."""
    flat_headings: bool = False
    font: str = ""
    """The family that text is set in, where the format sets text itself."""
    picture: tuple[int, int] = (16, 9)
    """The width and the height of the video, in any unit, for subtitles that get a new style."""
    introduction: str = ""
    by_hand: frozenset[int] = frozenset()
    """The segments that a person wrote or brought in."""
    approved: frozenset[int] = frozenset()
    reading_speed: float | None = None
    """The house's, in characters a second. Without one, the language's holds."""
    sources: Mapping[int, str] = {}
    """By ID: what a bilingual cue shows of its source, where that is not the source as it is."""
    italics: bool = True
    """Whether a translated cue keeps the italics that its whole source line was set in."""
    without_music: bool = False
    """Whether to leave out the cues that show nothing but music signs."""
    retimed: Mapping[int, Segment] = {}
    """By ID: the cues that a person joined, split or moved, with the times that they have now."""
    sync: Sync = Sync()
    """What was done to all the times. Those in `retimed` have it already."""
    frame_rate: FrameRate | None = None
    """The film's, if it is known."""
    tree: SitePage | None = None
    """With this, a page's links follow the other pages into their translation."""


class Document(ABC):
    """A parsed source. Building one raises MalformedError rather than lose or merge text."""

    suffix: str
    """The suffix of what `render` writes, or empty if that is the source's own."""
    segments: Sequence[Segment]
    """The passages that have words to translate. `segments[n].id == n + 1`."""
    syntax: Syntax
    remarks: Sequence[Finding] = ()
    """Notes on what was irregular in the source but could be read."""
    notices: Sequence[Message] = ()
    """What the user is told when the file opens, such as that hidden text is not translated."""
    hints: Mapping[int, str] = {}
    """By ID, the targets that the file marks as fuzzy or rejected. They are no translations."""
    doubts: Mapping[int, tuple[str, ...]] = {}
    """By ID, the words that a speech recogniser may have misheard."""
    traits: frozenset[str] = frozenset()
    """Facts that switch on a profile's `rules_when`, such as `no-headings`."""
    language = ""
    """The tag of the source's language, where the format states it and can be trusted."""
    has_introduction = False
    """Whether it has a place for `Layout.introduction`, which a model then writes."""
    frame_rate: FrameRate | None = None
    """The rate that the file states for the frames in which it counts its times."""
    shows_approval = False
    """Whether its output says which segments are approved."""
    guesses_paragraphs = False
    """Whether it may read one paragraph as two. It then writes a joined one with the one before."""
    is_segmented = False
    """Whether the file fixes its own segments, so that they are never cut into sentences."""

    @property
    def whole(self) -> "Document":
        """The format's own document, in which no paragraph is cut into sentences."""
        return self

    def paragraphs(self, translations: Translations) -> Translations:
        """Returns the translations as `whole` takes them."""
        return translations

    def sentences_of(self, paragraph: int) -> Sequence[Segment]:
        """Returns the segments that stand for one of `whole`'s."""
        return self.segments[paragraph - 1 : paragraph]

    def given(self, language: Language) -> Mapping[int, Revision]:
        """Returns, by ID, the translations into that language that the file brings with it."""
        return {}

    def wordless(self, *, without_music: bool = False) -> Sequence[Segment]:
        """Returns the cues that show something but no words, such as a year. Their ID is 0."""
        return ()

    def asides(self) -> Sequence[Aside]:
        """Returns the code and figures to show a reviser. At most one follows a segment."""
        return ()

    def check_layout(self, layout: Layout) -> None:  # noqa: B027
        """Raises DiglotError if no translation could be written so, as when a font is missing."""

    @abstractmethod
    def render(self, translations: Translations, layout: Layout) -> Content:
        """Returns the output. No text, whoever wrote it, can break out of its segment's place."""

    def verify(self, output: Any, translations: Translations, layout: Layout) -> list[Finding]:
        """Reads `render`'s output back, and reports timing or structure that did not survive."""
        return []

    def picture(self, page: int, translations: Translations, layout: Layout) -> bytes | None:
        """Returns a page of the output as a PNG, if the format sets pages itself."""
        return None

    def for_preview(self, output: Any, source: Path) -> Content:
        """Adapts an output to be shown from another folder than that of the source."""
        content: Content = output
        return content

    def blocks(self) -> Sequence[Segment]:
        """Returns its words as they stand in the file. In an output, these are translations."""
        return self.segments

    def frame(self, layout: Layout) -> list[str]:
        """Returns all that the file holds besides its words, in pieces that can be compared."""
        output = self.render({segment.id: Translation(_BLANK) for segment in self.segments}, layout)
        assert isinstance(output, str), "a package has to say what its frame is"
        lines = map(str.rstrip, _CUE_NUMBER.sub("", output).splitlines())
        return [line for line in lines if line not in ("", _BLANK)]
