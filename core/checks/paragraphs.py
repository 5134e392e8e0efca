"""Words may move between a paragraph's sentences, so some checks read all of it before blocking."""

from collections.abc import Collection, Iterable
from copy import copy

from msgspec.structs import replace

from diglot.core.checks.base import Check
from diglot.core.checks.groups import Results
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Author, Finding, Revision, Translation
from diglot.core.sheet.rows import Row, Sheet

MOVABLE = (CheckName.MARKUP, CheckName.TERM, CheckName.NUMBER)
"""The checks for what a sentence may hand to a neighbour: a link, a name or a figure."""


def with_paragraphs(sheet: Sheet, ids: Collection[int]) -> set[int]:
    """Returns the IDs, and those of the other sentences in their paragraphs."""
    blocks = {sheet[id].segment.block for id in ids} - {0}
    return {*ids, *(row.segment.id for block in blocks for row in sheet.paragraph(block))}


def excuse_moves(sheet: Sheet, results: Results, checks: Collection[Check]) -> None:
    """Takes away each blocking finding that the sentence's paragraph, read as one, lacks."""
    for id, by_check in results.items():
        for check in checks if sheet[id].segment.block else ():
            found = by_check.get(check.name, ())
            if any(finding.blocking for finding in found):
                matters = {
                    each.subject for each in _in_paragraph(sheet, id, check) if each.blocking
                }
                by_check[check.name] = [
                    each for each in found if not each.blocking or _stands(each, matters)
                ]


def _stands(finding: Finding, matters: Collection[str]) -> bool:
    return finding.subject in matters if finding.check == CheckName.TERM else bool(matters)


def _in_paragraph(sheet: Sheet, id: int, check: Check) -> Iterable[Finding]:
    rows = [row for row in sheet.paragraph(id) if row.is_translation]
    segment = replace(sheet[id].segment, text=" ".join(row.segment.text for row in rows), block=0)
    text = " ".join(row.translation.text for row in rows)
    author = Author.MODEL if sheet[id].by_model else Author.IMPORT
    whole = copy(sheet)
    whole.rows = list(sheet.rows)
    whole.rows[id - 1] = Row(segment, Revision(Translation(text), author), sheet.syntax)
    return check.run(whole, [id])
