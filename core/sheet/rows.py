"""The sheet, and its rows: each segment beside its translation."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

from diglot.core.domain.document import (
    Author,
    Kind,
    Revision,
    Segment,
    Translation,
)
from diglot.core.text.languages import Language
from diglot.core.text.markup import Masked, Syntax, mask, words_of

if TYPE_CHECKING:
    from diglot.core.config.profiles import Profile
    from diglot.core.config.styles import Style
    from diglot.core.glossary.matching import Matcher

T = TypeVar("T")
Range = tuple[int, int]

_PLACEHOLDER_NUMBER = re.compile(r"(</?[gx])(\d+)(?=/?>)")
_INVISIBLE = " \t\n\xa0\u3000\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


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
    def masked(self) -> Masked:
        return mask(self.segment.text, self.syntax)

    @cached_property
    def words(self) -> str:
        return words_of(self.translation.text, self.syntax)

    @cached_property
    def is_shown(self) -> bool:
        """Whether the row puts any words into the output."""
        return not self.translation.drop and bool(self.words.strip(_INVISIBLE))

    @cached_property
    def is_translation(self) -> bool:
        """Whether the row is shown, and has a source to be held against."""
        return self.is_shown and bool(self.segment.text)

    @property
    def is_copy(self) -> bool:
        return self.words == self.source_words

    @property
    def is_cue(self) -> bool:
        return self.is_shown and self.segment.kind is Kind.CUE

    @cached_property
    def memo(self) -> dict[object, Any]:
        return {}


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
        style: "Style",
        glossary: "Callable[[], Matcher]",
        keep_sdh: bool = False,
        domain: str | None = None,
    ) -> None:
        self.rows = [Row(*pair, syntax) for pair in zip(segments, revisions, strict=True)]
        self.rows_apart = self.rows
        """Each segment's own row, even in a copy of the sheet that has merged some."""
        self.syntax = syntax
        self.source_language = source_language
        self.target_language = target_language
        self.profile = profile
        self.style = style
        self.glossary = glossary
        """Gives the matcher for the terms as they stand now."""
        self.keep_sdh = keep_sdh
        self.domain = domain
        self.memo: dict[object, Any] = {}

    def __getitem__(self, segment_id: int) -> Row:
        return self.rows[segment_id - 1]

    def put(self, segment: Segment, revision: Revision | None) -> None:
        if segment.text != self[segment.id].segment.text:
            self.memo.clear()
        self.rows[segment.id - 1] = Row(segment, revision, self.syntax)

    def around(self, segment_id: int, before: int, after: int) -> list[Row]:
        """Returns the row and its neighbours."""
        return self.rows[max(0, segment_id - 1 - before) : segment_id + after]

    def paragraph(self, segment_id: int) -> list[Row]:
        """Returns the rows of all the sentences in the segment's paragraph."""
        end = segment_id
        while end < len(self.rows) and self.rows[end].segment.continues:
            end += 1
        return self.rows[(self[segment_id].segment.block or segment_id) - 1 : end]

    def masked(self, segment_id: int) -> Masked:
        """Returns a source as it is sent. Placeholders are numbered through its paragraph."""
        own = self[segment_id].masked
        rows = (row for row in self.paragraph(segment_id) if row.segment.id < segment_id)
        names = (
            name for row in rows if not row.translation.is_joined for name in row.masked.markup
        )
        before = sum(not name.startswith("</") for name in names) if own.markup else 0

        def moved(text: str) -> str:
            return _PLACEHOLDER_NUMBER.sub(
                lambda found: f"{found[1]}{int(found[2]) + before}", text
            )

        return Masked(moved(own.text), {moved(name): each for name, each in own.markup.items()})

    def beside(self, row: Row, reach: int) -> list[Row]:
        """Returns the neighbours that may hold some of the row's words: cues and sentences."""
        if row.segment.block:
            near = [each for each in self.paragraph(row.segment.id) if each.is_translation]
            at = sum(each.segment.id < row.segment.id for each in near)
            near = near[max(0, at - reach) : at + row.is_translation + reach]
            return [other for other in near if other.segment.id != row.segment.id]
        if row.segment.kind not in (Kind.CUE, Kind.SPEECH):
            return []
        near = self.around(row.segment.id, reach, reach)
        return [other for other in near if other is not row and other.is_translation]


def per_row(compute: Callable[[Sheet, Row], T]) -> Callable[[Sheet, Row], T]:
    """Keeps the result until the row changes."""

    @wraps(compute)
    def cached(sheet: Sheet, row: Row) -> T:
        if compute not in row.memo:
            row.memo[compute] = compute(sheet, row)
        return cast(T, row.memo[compute])

    return cached


def per_source(compute: Callable[[Sheet], T]) -> Callable[[Sheet], T]:
    """Keeps the result until a segment's source is corrected."""

    @wraps(compute)
    def cached(sheet: Sheet) -> T:
        if compute not in sheet.memo:
            sheet.memo[compute] = compute(sheet)
        return cast(T, sheet.memo[compute])

    return cached


def blanked(words: str, spans: Iterable[Range]) -> str:
    """Returns the words with spaces in place of those spans, so that offsets still hold."""
    if not (spans := list(spans)):
        return words
    letters = list(words)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return "".join(letters)
