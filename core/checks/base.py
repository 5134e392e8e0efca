"""What a check is, and the sheet of sources and translations that it reads."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from diglot.core.document import Author, Finding, Revision, Segment, Translation
from diglot.core.languages import Language
from diglot.core.markup import Syntax, words_of

if TYPE_CHECKING:
    from diglot.core.glossary.matching import Matcher
    from diglot.core.profiles import Profile


@dataclass(frozen=True)
class Row:
    """A segment beside its current revision."""

    segment: Segment
    revision: Revision | None
    syntax: Syntax

    @property
    def translation(self) -> Translation:
        return self.revision.translation if self.revision else Translation()

    @property
    def by_model(self) -> bool:
        return self.revision is not None and self.revision.author is Author.MODEL

    @cached_property
    def source_words(self) -> str:
        return words_of(self.segment.text, self.syntax)

    @cached_property
    def words(self) -> str:
        return words_of(self.translation.text, self.syntax)


class Sheet:
    """A job as the checks see it. Whoever owns the job keeps it current."""

    def __init__(
        self,
        segments: Sequence[Segment],
        revisions: Iterable[Revision | None],
        *,
        syntax: Syntax,
        source_language: Language,
        target_language: Language,
        profile: "Profile",
        glossary: "Callable[[], Matcher]",
        keep_sdh: bool = False,
    ) -> None:
        self.rows = [Row(*pair, syntax) for pair in zip(segments, revisions, strict=True)]
        self.syntax = syntax
        self.source_language = source_language
        self.target_language = target_language
        self.profile = profile
        self.glossary = glossary
        """Gives the matcher for the terms as they stand now."""
        self.keep_sdh = keep_sdh

    def __getitem__(self, segment_id: int) -> Row:
        return self.rows[segment_id - 1]

    def put(self, segment: Segment, revision: Revision | None) -> None:
        self.rows[segment.id - 1] = Row(segment, revision, self.syntax)

    def around(self, segment_id: int, before: int, after: int) -> list[Row]:
        """The row and its neighbours."""
        return self.rows[max(0, segment_id - 1 - before) : segment_id + after]


@dataclass(frozen=True)
class Check:
    name: str
    description: str
    run: Callable[[Sheet, Sequence[int]], Iterable[Finding]]
    """Findings for those segments, all of which have a revision."""
    reach: int = 0
    """How far, in segments, a change to one translation can alter this check's verdicts."""
