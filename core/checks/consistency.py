"""Notes a source that is translated in two ways."""

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, excerpt, row_check
from diglot.core.checks.length import sizes
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Severity
from diglot.core.sheet.rows import Row, Sheet, per_source

_LEAST_TWIN_SIZE = 12


@per_source
def _twins(sheet: Sheet) -> tuple[dict[int, int], dict[int, int]]:
    """Returns each segment's last and next one with the same source, as two chains."""
    latest: dict[str, int] = {}
    before = {}
    for id_, row in enumerate(sheet.rows, 1):
        if row.segment.text in latest:
            before[id_] = latest[row.segment.text]
        latest[row.segment.text] = id_
    return before, {earlier: later for later, earlier in before.items()}


def _next_twins(sheet: Sheet, changed: Collection[int]) -> list[int]:
    after = _twins(sheet)[1]
    return [after[id_] for id_ in changed if id_ in after]


@row_check(
    CheckName.CONSISTENCY,
    Severity.NOTE,
    linked=_next_twins,
    suits=lambda profile: not profile.condenses,
)
def consistency(sheet: Sheet, row: Row) -> Iterator[Fault]:
    """The same source was translated differently earlier."""
    earlier = _twins(sheet)[0].get(row.segment.id)
    if not (earlier and row.is_translation and (twin := sheet[earlier]).is_translation):
        return
    # "Right." means many things, and part of a sentence depends on the rest.
    fragment = row.segment.kind is Kind.CUE and row.source_words.strip()[:1].islower()
    if fragment or sizes(sheet, row)[0] < _LEAST_TWIN_SIZE or twin.is_copy or row.is_copy:
        return
    if re.sub(r"\W", "", row.words.lower()) != re.sub(r"\W", "", twin.words.lower()):
        fix = replace(row.translation, text=twin.translation.text)
        words = message(
            "The same source is {text} in {segment}.", text=excerpt(twin.words), segment=earlier
        )
        yield Fault(words, fix=fix)
