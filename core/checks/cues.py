"""Whether a subtitle can be read in its place and time, and whether its note earns its own."""

import math
import re
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace
from rapidfuzz import fuzz, utils

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, for_cues, row_check
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Segment, Severity
from diglot.core.domain.timing import ShownCue, joined_with, showings
from diglot.core.sheet.rows import Row, Sheet
from diglot.core.style.applying import wrap
from diglot.core.style.cue import allows_note
from diglot.core.style.lines import fits, reading_speed, widths
from diglot.core.text.markup import words_of
from diglot.core.text.parting import BETWEEN_PARTS, parts_of

_LECTURE = (
    r"(?i)translat|[üu]bersetz|tradu[ciz]|翻[译譯]|[译譯][者为為成作]|[意直][译譯]|修[辞辭]|旨在"
    r"|(?:[体體表][现現]|暗示|反映|突出)[了出]"
    r"|(?:[。！？]|[.!?] )[^。！？.!?]+(?:[。！？]|[.!?] )\W*\w"
)
_ALIKE = 80


@row_check(
    CheckName.PUN,
    Severity.APPEALABLE,
    hidden_by=CheckName.ADDITION,
    suits=lambda profile: "note" in profile.marks,
)
def pun(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A note repeats its line, or lectures in place of giving the second meaning."""
    note = row.translation.note
    if not (note and row.is_shown):
        return
    fix = replace(row.translation, note="")
    lines = (row.words, row.source_words)
    if not allows_note(sheet, row.segment):
        yield Fault(message("The house style allows no notes."), fix=fix)
    elif any(fuzz.ratio(note, line, processor=utils.default_process) >= _ALIKE for line in lines):
        yield Fault(message("The note only repeats the line."), fix=fix)
    elif re.search(_LECTURE, note):
        yield Fault(
            message("The note explains too much. It should only give the second meaning."), fix=fix
        )


def _joined_ids(sheet: Sheet, id: int) -> range:
    rows = sheet.rows_apart
    return joined_with(id, lambda each: rows[each - 1].segment, len(rows))


def _joined_to(sheet: Sheet, changed: Collection[int]) -> Iterator[int]:
    joined = (s for id in changed if (s := sheet[id].segment).joins_next or s.joins_previous)
    return (id for segment in joined for id in _joined_ids(sheet, segment.id))


def _on_screen(sheet: Sheet, row: Row) -> Sequence[tuple[Segment | ShownCue, str]]:
    """Returns each cue that the row answers for, with its text. A join's first row has all."""
    segment = row.segment
    if not (segment.splits or segment.joins_next or segment.joins_previous):
        # A repeat may have its blank line from a cue that is split. It is not written.
        text = row.translation.text.replace(BETWEEN_PARTS, "\n")
        return [(segment, text)] if row.is_cue and not row.is_copy else []
    rows = [sheet.rows_apart[id - 1] for id in _joined_ids(sheet, segment.id)]
    if segment.id != next((each.segment.id for each in rows if each.is_shown), None):
        return []
    texts = ((each.segment, each.translation.text if each.is_shown else "") for each in rows)
    return [(cue, cue.text) for cue in showings(texts, sheet.syntax)]


@row_check(CheckName.LINE_LENGTH, Severity.NOTE, linked=_joined_to, suits=for_cues)
def line_length(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A subtitle has too many lines, or one that is too long."""
    style = sheet.style
    text = next((text for _cue, text in _on_screen(sheet, row) if not fits(sheet, text)), None)
    if text is None or row.segment.pinned:
        return
    lines = widths(text, row.syntax, sheet.target_language)
    if len(lines) > style.max_lines:
        problem = message(
            "This has {count} lines. The limit is {most}.",
            count=len(lines),
            most=style.max_lines,
        )
    else:
        problem = message(
            "A line has {count} characters. The limit is {most}.",
            count=math.ceil(max(lines)),
            most=style.line_length,
        )
    broken = wrap(sheet, row)
    parts = parts_of(broken) if row.segment.splits else [broken]
    mended = len(_joined_ids(sheet, row.segment.id)) == 1 and all(fits(sheet, p) for p in parts)
    yield Fault(problem, fix=replace(row.translation, text=broken) if mended else None)


@row_check(CheckName.READING_SPEED, Severity.NOTE, linked=_joined_to, suits=for_cues)
def speed(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """A subtitle is not on screen long enough to be read."""
    limit, cues = sheet.style.reading_speed, _on_screen(sheet, row)
    paces = (reading_speed(cue, words_of(text, row.syntax)) or 0 for cue, text in cues)
    if round(pace := max(paces, default=0), 1) > limit:
        yield Fault(
            message(
                "The reading speed is {pace} characters a second. The limit is {most}.",
                pace=f"{pace:.1f}",
                most=f"{limit:g}",
            )
        )
