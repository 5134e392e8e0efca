"""Reads a Word table that comes back, as it stands once its changes are accepted."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import cycle
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.messages import in_every_language
from diglot.core.base.xmlfile import Element, children, descendants, local_name
from diglot.core.domain.comments import Note
from diglot.core.domain.corrections import REFERENCE, reference_in
from diglot.core.domain.delivery import SentLine
from diglot.core.domain.document import Translation
from diglot.core.formats.exports.entries import ForeignPair
from diglot.core.formats.exports.reading import segment_id
from diglot.core.formats.exports.table_writing import ADVICE, COLUMNS
from diglot.core.formats.word.review import Remarks, ReviewedFile, words_in
from diglot.core.formats.xliff.states import TargetState
from diglot.core.text.markup import Syntax
from diglot.core.text.tag_labels import TagLabels
from diglot.core.text.wording import gist

_PLACE = re.compile(r"\d+:\d\d:\d\d\.\d+|\D{1,6}\d+\D{0,3}")
"""A cue's time, or a line's number in the language of the interface that wrote it."""


class _Block(NamedTuple):
    """A row, or a paragraph outside the rows."""

    cells: list[str]
    remarks: Remarks
    is_header: bool


class _Columns(NamedTuple):
    """The index of each column that diglot wrote. Any other holds comments."""

    source: int
    translation: int
    number: int | None
    place: int | None


class TableFile:
    def __init__(self, data: bytes) -> None:
        file = ReviewedFile(data)
        remarks = {block: file.remarks_in(block) for block in _blocks(file.body)}
        file.accept()
        kept, title = set(_blocks(file.body)), file.stated("title")
        introduction, has_header = (title, *in_every_language(ADVICE)), False
        self.reference = reference_in(file.stated("subject"))
        self._blocks: list[_Block] = []
        for block, own in remarks.items():
            refuse_past_segments(len(self._blocks))
            cells = [words_in(cell) for cell in _cells(block)] if block in kept else []
            if len(cells) == 1:
                self.reference = self.reference or reference_in(cells[0])
                cells = [_without(introduction, cells[0])]
            is_first_heading = not has_header and all(cells) and _repeats_on_pages(block)
            is_header = is_first_heading or _is_header(cells)
            has_header |= is_header
            self._blocks.append(_Block(cells, own, is_header))
        self.origin = title if self.reference else ""
        """The name of the file that it was made from, if it is one of diglot's tables."""
        self.saved_by = file.stated("lastModifiedBy")

    def entries(self, sent: Sequence[SentLine], syntax: Syntax) -> list[ForeignPair]:
        """Returns the rows as pairs.

        Words outside the table, or in odd rows, come with no source.
        """
        by_width: defaultdict[int, list[_Block]] = defaultdict(list)
        for block in self._blocks:
            by_width[len(block.cells)].append(block)
        labels = [TagLabels(syntax, line.source, line.translation.shown) for line in sent]
        shortened = list(map(_shortened, sent, labels))
        either = [*sent, *shortened]  # The tables of 0.2.0 have the tags themselves.
        columns = {
            width: _find_columns(rows, either) for width, rows in by_width.items() if width > 1
        }
        entries = (_entry(block, columns.get(len(block.cells))) for block in self._blocks)
        filled = [entry for entry in entries if entry.source or entry.target.text or entry.notes]
        return list(_with_tags(filled, shortened, labels))


def _shortened(line: SentLine, labels: TagLabels) -> SentLine:
    translation = Translation(labels.shorten(line.translation.shown))
    return SentLine(line.key, labels.shorten(line.source), translation)


def _with_tags(
    entries: Sequence[ForeignPair], shortened: Sequence[SentLine], labels: Sequence[TagLabels]
) -> Iterator[ForeignPair]:
    """Gives each row the tags of its own line, which its number and its source tell."""
    lines: defaultdict[str, list[int]] = defaultdict(list)
    for number, line in enumerate(shortened, 1):
        lines[_words(line.source)].append(number)
    sources = [_words(entry.source) for entry in entries]
    strays = {s for s, entry in zip(sources, entries, strict=True) if entry.id not in lines[s]}
    # Rows that were numbered anew take the lines with their source in turn.
    next_lines = {source: cycle(lines[source]) for source in strays if lines[source]}
    for source, entry in zip(sources, entries, strict=True):
        number = next(next_lines[source]) if source in next_lines else entry.id
        if 1 <= number <= len(labels):
            expand = labels[number - 1].expand
            target = Translation(expand(entry.target.text))
            yield replace(entry, source=expand(entry.source), target=target)
        else:
            yield entry


def _blocks(body: Element) -> Iterator[Element]:
    """Yields the rows and paragraphs. A row of one cell only frames a heading or a whole table."""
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
    """Removes diglot's own introduction, leaving what people typed above the table."""
    for words in introduction:
        text = text.replace(words, "")
    return re.sub(rf"\[{REFERENCE}\]", "", text).strip()


def _entry(block: _Block, columns: _Columns | None) -> ForeignPair:
    cells, author, notes = block.cells, ", ".join(block.remarks.authors), block.remarks.notes
    if block.is_header or not columns:
        stray = "" if block.is_header else " ".join(filter(None, cells))
        return ForeignPair("", Translation(stray), notes=notes, author=author)
    number = "" if columns.number is None else cells[columns.number]
    source, text = cells[columns.source], cells[columns.translation]
    typed = (cell for at, cell in enumerate(cells) if at not in columns and cell not in ("", text))
    return ForeignPair(
        source,
        Translation(text),
        id=segment_id(number.rstrip(".")),
        state=TargetState.TRANSLATED,
        notes=(*(Note("", cell) for cell in typed), *notes),
        author=author,
    )


def _find_columns(alike: Sequence[_Block], sent: Sequence[SentLine]) -> _Columns | None:
    """Tells the columns of equally wide rows apart by their words, since people rename them.

    Returns None if there is no column of sources, or none of translations.
    """
    header = next((row.cells for row in alike if row.is_header), [])
    rows = [row.cells for row in alike if any(row.cells) and not row.is_header]
    free = dict(enumerate(zip(*rows, strict=True)))
    labels = {at: name for at, cell in enumerate(header) if (name := _column_named(cell))}

    def take(name: str, fits: Callable[[str], bool]) -> int | None:
        """Takes the column in which most cells fit. With no label, half of them must."""
        counts = {at: sum(map(fits, free[at])) for at in free if labels.get(at, name) == name}
        fitting = [at for at, count in counts.items() if at in labels or 2 * count >= len(rows)]
        best = max(fitting, key=lambda at: (counts[at], at in labels), default=None)
        if best is not None:
            del free[best]
        return best

    sources = {_words(line.source) for line in sent}
    translations = {_words(line.translation.shown) for line in sent} - {""}
    source = take("source", lambda cell: _words(cell) in sources)
    translation = take("translation", lambda cell: _words(cell) in translations)
    if source is None:
        return None
    if translation is None:  # Most lines were rewritten, or went out with no translation.
        translation = source + 1
        beside = free.pop(translation, None)
        if beside is None or translation in labels:
            return None
        filled = sum(bool(cell) and _words(cell) not in sources for cell in beside)
        if filled / len(rows) < len(translations) / len(sources) / 2:
            return None
    number = take("number", lambda cell: cell.rstrip(".").isdecimal())
    place = take("place", lambda cell: bool(_PLACE.fullmatch(cell)))
    return _Columns(source, translation, number, place)


def _is_header(cells: Sequence[str]) -> bool:
    is_numbered = bool(cells) and cells[0].isdecimal()
    return {"source", "translation"} <= set(map(_column_named, cells)) and not is_numbered


def _column_named(heading: str) -> str:
    return _labels().get(heading.casefold(), "")


@cache
def _labels() -> dict[str, str]:
    pairs = ((text, name) for name, label in COLUMNS.items() for text in in_every_language(label))
    return {text.casefold(): name for text, name in pairs}


def _words(text: str) -> str:
    return gist(text) or text
