"""Reads a Word table that comes back, as it stands once its changes are accepted."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.messages import in_every_language
from diglot.core.base.xmlfile import Element, children, descendants, local_name
from diglot.core.domain.corrections import REFERENCE
from diglot.core.domain.records import Written
from diglot.core.formats.exports.entries import Row
from diglot.core.formats.exports.reading import reference_in, segment_id
from diglot.core.formats.exports.table_columns import Columns, find_columns, is_header
from diglot.core.formats.exports.table_writing import ADVICE
from diglot.core.formats.word.review import Remarks, ReviewedFile, words_in
from diglot.core.formats.xliff.units import Note


class _Block(NamedTuple):
    """A row, or a paragraph outside the rows."""

    cells: list[str]
    remarks: Remarks
    is_header: bool


class Table(NamedTuple):
    blocks: list[_Block]
    reference: str
    origin: str
    """What it says it was made from. Only a table of diglot's is believed."""
    saved_by: str

    def rows_for(self, sent: Written) -> Sequence[Row]:
        """Words outside the table, and in rows of another shape, come as rows with no source."""
        by_width: defaultdict[int, list[_Block]] = defaultdict(list)
        for block in self.blocks:
            by_width[len(block.cells)].append(block)
        columns = {width: _columns(blocks, sent) for width, blocks in by_width.items() if width > 1}
        rows = (_row(block, columns.get(len(block.cells))) for block in self.blocks)
        return [row for row in rows if row.source or row.text or row.notes]


def read_table(data: bytes) -> Table:
    file = ReviewedFile(data)
    remarks = {block: file.remarks_in(block) for block in _blocks(file.body)}
    file.accept()
    kept, blocks = set(_blocks(file.body)), list[_Block]()
    reference, title = reference_in(file.stated("subject")), file.stated("title")
    introduction, has_header = (title, *in_every_language(ADVICE)), False
    for block, own in remarks.items():
        refuse_past_segments(len(blocks))
        cells = [words_in(cell) for cell in _cells(block)] if block in kept else []
        if len(cells) == 1:
            reference = reference or reference_in(cells[0])
            cells = [_without(introduction, cells[0])]
        heads = is_header(cells) or (not has_header and all(cells) and _repeats_on_pages(block))
        has_header |= heads
        blocks.append(_Block(cells, own, heads))
    return Table(blocks, reference, title if reference else "", file.stated("lastModifiedBy"))


def _blocks(body: Element) -> Iterator[Element]:
    """A row of one cell is only a frame, for a heading or for a whole table."""
    for each in descendants(body, "tr", "p"):
        if not _is_frame(each) and all(map(_is_frame, each.iterancestors("{*}tr", "{*}p"))):
            yield each


def _is_frame(block: Element) -> bool:
    return local_name(block) == "tr" and len(_cells(block)) == 1


def _cells(block: Element) -> list[Element]:
    return list(children(block, "tc", "sdt")) if local_name(block) == "tr" else [block]


def _repeats_on_pages(block: Element) -> bool:
    return block.find("{*}trPr/{*}tblHeader") is not None


def _without(introduction: Sequence[str], text: str) -> str:
    """People type into the lines above the table too."""
    for words in introduction:
        text = text.replace(words, "")
    return re.sub(rf"\[{REFERENCE}\]", "", text).strip()


def _columns(blocks: Sequence[_Block], sent: Written) -> Columns | None:
    header = next((block.cells for block in blocks if block.is_header), [])
    return find_columns(header, [b.cells for b in blocks if any(b.cells) and not b.is_header], sent)


def _row(block: _Block, columns: Columns | None) -> Row:
    cells, author, notes = block.cells, ", ".join(block.remarks.authors), block.remarks.notes
    if block.is_header or not columns:
        return Row(0, "", "" if block.is_header else " ".join(filter(None, cells)), author, notes)
    number = "" if columns.number is None else cells[columns.number]
    source, text = cells[columns.source], cells[columns.translation]
    typed = (cell for at, cell in enumerate(cells) if at not in columns and cell not in ("", text))
    notes = (*(Note("", cell) for cell in typed), *notes)
    return Row(segment_id(number.rstrip(".")), source, text, author, notes)
