"""Words may move between a paragraph's sentences, so some checks read all of it too."""

from collections.abc import Collection, Iterable
from copy import copy

from msgspec.structs import replace

from diglot.core.checks.base import Check
from diglot.core.checks.groups import Results
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Author, Finding, Revision, Severity, Translation
from diglot.core.sheet.rows import Row, Sheet

MOVABLE = (CheckName.MARKUP, CheckName.TERM, CheckName.NUMBER)
"""The checks for what a sentence may hand to a neighbour: a link, a name or a figure."""


def with_paragraphs(sheet: Sheet, ids: Collection[int]) -> set[int]:
    """Returns the IDs, and those of the other sentences in their paragraphs."""
    blocks = {sheet[id].segment.block for id in ids} - {0}
    return {*ids, *(row.segment.id for block in blocks for row in sheet.paragraph(block))}


def excuse_moves(sheet: Sheet, results: Results, checks: Collection[Check]) -> None:
    """Takes away each finding that the sentence's paragraph, read as one, does not have."""
    for id, by_check in results.items():
        for check in checks if sheet[id].segment.block else ():
            if found := by_check.get(check.name):
                whole = list(_in_paragraph(sheet, id, check))
                by_check[check.name] = [own for each in found for own in _weighed(each, whole)]


def _weighed(finding: Finding, whole: Iterable[Finding]) -> list[Finding]:
    """Weighs a sentence's finding: it blocks only if a like one in the whole paragraph does."""
    is_term = finding.check == CheckName.TERM
    alike = [each for each in whole if not is_term or each.subject == finding.subject]
    if any(each.blocking for each in alike):
        return [finding]
    return [replace(finding, severity=Severity.NOTE)] if alike else []


def _in_paragraph(sheet: Sheet, id: int, check: Check) -> Iterable[Finding]:
    rows = [row for row in sheet.paragraph(id) if row.is_translation]
    segment = replace(sheet[id].segment, text=" ".join(row.segment.text for row in rows), block=0)
    text = " ".join(row.translation.text for row in rows)
    author = Author.MODEL if sheet[id].by_model else Author.IMPORT
    whole = copy(sheet)
    whole.rows = list(sheet.rows)
    whole.rows[id - 1] = Row(segment, Revision(Translation(text), author), sheet.syntax)
    return check.run(whole, [id])
