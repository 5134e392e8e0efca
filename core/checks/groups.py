"""Cues that a subtitler merged or split are checked as one, since their words lie across them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy

from msgspec.structs import replace

from diglot.core.domain.document import Finding, Translation
from diglot.core.domain.timing import are_joined
from diglot.core.sheet.rows import Row, Sheet

Results = dict[int, dict[str, list[Finding]]]

_NEAR = 50
"""No check reads further than this from a segment that has changed."""
_IN_THE_FIRST = Translation(drop="checked with the segment before")


def groups_near(sheet: Sheet, ids: Collection[int]) -> list[range]:
    groups: list[range] = []
    looked_at = 1
    for id_ in sorted(ids):
        end = min(id_ + _NEAR, len(sheet.rows))
        for row in sheet.rows[max(looked_at, id_ - _NEAR) : end]:
            if row.revision and _goes_on(sheet[row.segment.id - 1], row):
                last = row.segment.id
                first = groups.pop().start if groups and groups[-1].stop == last else last - 1
                groups.append(range(first, last + 1))
        looked_at = max(looked_at, end)
    return groups


def with_groups_joined(sheet: Sheet, groups: Sequence[range]) -> Sheet:
    """Returns a copy of the sheet in which each group's first row holds the whole group."""
    if not groups:
        return sheet
    joined = copy(sheet)
    joined.rows, joined.memo = list(sheet.rows), {}
    for group in groups:
        rows = [sheet[id_] for id_ in group]
        for row, text, translation in _joined(rows):
            segment = replace(row.segment, text=text, end=rows[-1].segment.end)
            joined.put(segment, row.revision and replace(row.revision, translation=translation))
    return joined


def apportion(together: Results, apart: Results, groups: Iterable[range]) -> None:
    """Moves each group's findings, in `together`, to the cues that have them on their own.

    Only those know the place to mark and the fix.
    """
    for first, *others in groups:
        for check, found in together.get(first, {}).items():
            matters = set(map(_matter, found))
            own = {
                id_: [f for f in apart[id_].get(check, ()) if _matter(f) in matters]
                for id_ in (first, *others)
            }
            placed = {_matter(finding) for each in own.values() for finding in each}
            own[first] += (
                replace(finding, span=None, fix=None)
                for finding in found
                if _matter(finding) not in placed and (finding.blocking or finding.subject)
            )
            for id_, findings in own.items():
                together.setdefault(id_, {})[check] = findings


def _goes_on(before: Row, row: Row) -> bool:
    if row.revision and row.revision.joined:
        return before.is_shown
    # A model that gave a cue no words answers for that alone.
    is_meant = are_joined(before.segment, row.segment) and (row.is_shown or not row.by_model)
    return is_meant and before.is_shown


def _joined(rows: Sequence[Row]) -> Iterator[tuple[Row, str, Translation]]:
    # A merged cue's text stands under each source that it covers.
    texts = (row.translation.text for row in rows if not row.translation.drop)
    lines = dict.fromkeys(line for text in texts for line in text.split("\n") if line)
    source = "\n".join(row.segment.text for row in rows)
    yield rows[0], source, replace(rows[0].translation, text="\n".join(lines))
    for row in rows[1:]:
        yield row, "", _IN_THE_FIRST


def _matter(finding: Finding) -> tuple[str, bool]:
    return finding.subject, finding.blocking
