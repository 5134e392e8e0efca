"""Pure functions that say what is wrong with a translation.

Every command loads this package, so the checks themselves load when they are first needed.
"""

from collections.abc import Collection

from diglot.core.checks.base import Check
from diglot.core.checks.groups import Results, apportion, groups_near, with_groups_joined
from diglot.core.checks.paragraphs import MOVABLE, excuse_moves, with_paragraphs
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding
from diglot.core.sheet.rows import Sheet

_FOR_FIGURES = (CheckName.EMPTY, CheckName.MARKUP, CheckName.NUMBER, CheckName.FIGURE)
"""The other checks are about words."""


def recheck(
    sheet: Sheet,
    changed: Collection[int],
    only: Collection[CheckName] | None = None,
    skip: CheckName | None = None,
) -> Results:
    """Returns the checks run and their findings, for each segment that a change may affect."""
    groups = groups_near(sheet, changed)
    ids = with_paragraphs(sheet, changed)
    ids |= {id_ for group in groups if not ids.isdisjoint(group) for id_ in group}
    results = _run(with_groups_joined(sheet, groups), ids, only, skip)
    if groups := [group for group in groups if group.start in results]:
        apportion(
            results, _run(sheet, [id_ for group in groups for id_ in group], only, skip), groups
        )
    return results


def _run(
    sheet: Sheet,
    changed: Collection[int],
    only: Collection[CheckName] | None,
    skip: CheckName | None,
) -> Results:
    from diglot.core.checks.registry import CHECKS

    running = {name: check for name, check in CHECKS.items() if check.runs_in(sheet.profile)}
    results: Results = {}
    for name, check in running.items():
        if name == skip or (only is not None and name not in only):
            continue
        ids = _affected(sheet, check, changed)
        for id_ in ids:
            results.setdefault(id_, {})[name] = []
        if name not in _FOR_FIGURES:
            ids = [id_ for id_ in ids if not sheet[id_].segment.is_figure]
        cause = running.get(check.hidden_by) if check.hidden_by else None
        for finding in check.run(sheet, ids):
            if not (cause and any(cause.run(sheet, [finding.segment]))):
                results[finding.segment][name].append(finding)
    excuse_moves(sheet, results, [CHECKS[name] for name in MOVABLE])
    return results


def check_all(sheet: Sheet) -> list[Finding]:
    """Returns every finding, in the order of the segments."""
    results = recheck(sheet, range(1, len(sheet.rows) + 1))
    return [f for id_ in sorted(results) for found in results[id_].values() for f in found]


def _affected(sheet: Sheet, check: Check, changed: Collection[int]) -> list[int]:
    ids: list[int] = []
    next_id, rows = 1, sheet.rows
    for id_ in sorted({*changed, *(check.linked(sheet, changed) if check.linked else ())}):
        end = min(id_ + check.reach, len(rows)) + 1
        ids += range(max(next_id, id_ - check.reach), end)
        next_id = end
    return [id_ for id_ in ids if rows[id_ - 1].revision]
