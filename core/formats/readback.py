"""Reads an output back as blocks and a frame, and finds where each translation stands in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, digest
from diglot.core.domain.corrections import reference_in
from diglot.core.domain.delivery import (
    INTRODUCTION_KEY,
    BlockPart,
    Delivery,
    OutputBlock,
    OutputChecksums,
    Purpose,
    SentLine,
    checksum,
)
from diglot.core.domain.document import Kind, Segment, Translation
from diglot.core.domain.timing import joined_with, showings
from diglot.core.formats import format_of, read_document
from diglot.core.formats.base import Document, Layout
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax
from diglot.core.text.sentences import join_lines
from diglot.core.text.wording import gist

ADDED_AT_WRITING = re.compile(r"[(（][^()（）]*[)）]")
"""A writer may put a term's source in brackets after it."""
_LOOKAHEAD = 12
_HALF_A_FRAME = 25
"""Milliseconds, at the slowest usual rate."""


class ReadBack(NamedTuple):
    document: Document
    blocks: Sequence[Segment]
    frame: OutputChecksums


def read_back(content: Content, suffix: str, language: Language) -> ReadBack:
    document = read_document(content, suffix)
    items = document.frame(Layout(language))
    frame = OutputChecksums(
        checksum("\n".join(items)),
        tuple(Counter(map(checksum, items)).items()),
        checksum(" ".join(content.split())) if isinstance(content, str) else 0,
    )
    return ReadBack(document, _whole_blocks(document), frame)


def describe_output(
    content: Content,
    path: str,
    suffix: str,
    language: Language,
    segments: Sequence[Segment],
    lines: Sequence[SentLine],
    introduction: str = "",
) -> Delivery:
    """Returns the delivery of an output. There is a line for each segment, as that was timed."""
    if introduction:  # It follows the title.
        segments = [segments[0], Segment(0, ""), *segments[1:]]
        lines = [lines[0], SentLine(INTRODUCTION_KEY, "", Translation(introduction)), *lines[1:]]
    reference = reference_in(content) if isinstance(content, str) else ""
    delivery = Delivery(Purpose.OUTPUT, path, suffix, digest(content), reference, tuple(lines))
    if format_of(suffix).is_typeset:
        return delivery
    try:
        output = read_back(content, suffix, language)
    except DiglotError:  # It was forced out, or all of its lines are left out.
        return delivery
    pieces = _locate(segments, lines, output.blocks, output.document.syntax)
    blocks = (_block(block, pieces.get(index, ())) for index, block in enumerate(output.blocks))
    return replace(delivery, blocks=tuple(blocks), frame=output.frame)


def plain_words(text: str) -> str:
    """Returns the same for a translation and for the way in which it is written out."""
    return gist(ADDED_AT_WRITING.sub("", text)) or gist(text)


def _block(block: Segment, pieces: Sequence[BlockPart]) -> OutputBlock:
    shortened = (replace(each, text="") if each.text == block.text else each for each in pieces)
    return OutputBlock(block.text, block.kind, block.start, block.end, tuple(shortened))


def _whole_blocks(document: Document) -> list[Segment]:
    """Joins the segments of each paragraph, since the cuts between them move with its words."""
    blocks = []
    runs = groupby(document.blocks(), lambda s: s.line if s.kind is Kind.PARAGRAPH else -s.id)
    for _place, run in runs:
        segments = list(run)
        blocks.append(replace(segments[0], text=join_lines(each.text for each in segments)))
    return blocks


def _locate(
    segments: Sequence[Segment],
    lines: Sequence[SentLine],
    blocks: Sequence[Segment],
    syntax: Syntax,
) -> dict[int, list[BlockPart]]:
    """Returns the pieces that stand in each block, by the block's index."""
    words = [plain_words(block.text) for block in blocks]
    by_words, by_start, by_line = defaultdict(list), defaultdict(list), defaultdict(list)
    for index, block in enumerate(blocks):
        by_words[words[index]].append(index)
        by_start[block.start].append(index)
        by_line[block.line].append(index)
    found: defaultdict[int, list[BlockPart]] = defaultdict(list)
    at, last_line = 0, 0
    for segment, piece in _pieces(segments, lines, syntax):
        sought, is_text = plain_words(piece.text), piece.field == "text"
        if not is_text:
            near = [index for index in by_words[sought] if index >= at]
        elif segment.kind is Kind.CUE:
            near = _starting_near(by_start, segment.start or 0)
        else:
            # An earlier release had no segments for figures, however many stand between two.
            ahead = (n for n in range(at, len(blocks)) if not blocks[n].is_figure)
            near = list(range(at, min(at + _LOOKAHEAD, len(blocks))))
            near += () if segment.is_figure else islice(ahead, _LOOKAHEAD)
            # A table of contents has many blocks that only repeat a heading.
            near += [index for index in by_line[segment.line] if index >= at]
        shares_a_block = (
            segment.kind is Kind.SPEECH
            or segment.continues
            or (segment.kind is Kind.PARAGRAPH and segment.line == last_line)
            or (segment.joins_previous and is_text)
        )
        for index in near:
            taken = "".join(plain_words(other.text) for other in found.get(index, ()))
            has_room = shares_a_block or not taken
            if sought and has_room and words[index].count(sought) > taken.count(sought):
                found[index].append(piece)
                if is_text:
                    at, last_line = index, segment.line
                break
    # An article has its title in the front matter, and again as a heading.
    if words[:1] == words[1:2] and segments and segments[0].kind is Kind.TITLE and not found[1]:
        found[1] = found[0]
    return found


def _starting_near(by_start: Mapping[int | None, list[int]], start: int) -> list[int]:
    """Finds the cues that start near this time, since a format may round to frames."""
    if exact := by_start.get(start):
        return exact
    times = sorted(
        range(start - _HALF_A_FRAME, start + _HALF_A_FRAME), key=lambda t: abs(t - start)
    )
    return [index for time in times for index in by_start.get(time, ())]


def _pieces(
    segments: Sequence[Segment], lines: Sequence[SentLine], syntax: Syntax
) -> Iterator[tuple[Segment, BlockPart]]:
    """Yields each piece with its segment, which has the start of the cue that shows the piece."""
    for segment, line in zip(segments, lines, strict=True):
        translation = line.translation
        if translation.drop:
            continue
        if heading := translation.heading.strip():
            yield segment, BlockPart(line.key, heading, "heading")
        text = (translation.text or segment.text).strip()
        if line.key == INTRODUCTION_KEY:
            yield from ((segment, BlockPart(line.key, each)) for each in text.splitlines())
        elif segment.splits or segment.joins_previous:
            run = joined_with(segment.id, lambda id: segments[id - 1], len(segments))
            for cue in showings(((segments[id - 1], text) for id in run), syntax):
                for part in (each for each in cue.parts if each.segment == segment.id):
                    piece = BlockPart(line.key, text)
                    if segment.splits:
                        piece = BlockPart(line.key, part.text, split=part.index)
                    yield replace(segment, start=cue.start), piece
        elif text:
            yield segment, BlockPart(line.key, text)
        if note := translation.note.strip():
            yield segment, BlockPart(line.key, note, "note")
