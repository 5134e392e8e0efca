"""Gathers the lines of one page into paragraphs, and each paragraph into frames."""

import re
import statistics
from collections.abc import Iterator, Sequence
from itertools import pairwise

from diglot.core.formats.pdf.geometry import Box
from diglot.core.formats.pdf.model import Frame, Line, Paragraph, RunKind
from diglot.core.formats.pdf.reading.graphics import Graphics
from diglot.core.text.sentences import ends_sentence

# Distances are in ems.
_WIDEST_PITCH = 1.65
_DOUBLE_SPACING = 2.5
_LEAST_INDENT = 0.6
_WIDEST_ENTRY = 12
_OPENS_ITEM = re.compile(r"[–—*-] |\[\d{1,3}\] [A-Z]|\(?(\d{1,2}|[a-z]|[ivx]{1,4})[.)] ")
_WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\ud7af]")
_LETTERS = re.compile(r"[^\W\d_]{2}|[\u2e80-\ud7af]")


def find_paragraphs(lines: list[Line], graphics: Graphics, page: int, turn: int) -> list[Paragraph]:
    lines = _with_drop_caps(lines)
    rules = [rule for rule in graphics.rules if rule.width > rule.height]
    figures = [*graphics.pictures, *graphics.drawings]
    obstacles = [*figures, *(line.box for line in lines)]
    paragraphs = []
    for block in _blocks(lines, rules):
        if _is_list_of_lines(block, lines):
            parts = [[line] for line in block]
        else:
            parts = list(_cut_block(block, _right_limit(block, lines, graphics), figures))
        for part in parts:
            frames = [Frame(page, turn, each) for each in _rectangles(part, obstacles)]
            paragraphs.append(Paragraph(frames, is_translated=_has_words(part)))
    return paragraphs


def is_unfinished(line: Line) -> bool:
    """Tells whether a line stops in the middle of a sentence."""
    text = "".join(run.text for run in line.runs if run.purpose is not RunKind.NOTE_MARK)
    return not (ends_sentence(text) or text.endswith((":", "：")) or line.has_leader)


def is_alike(one: Line, other: Line) -> bool:
    """Tells whether two lines are set so that they could be of one paragraph."""
    tolerance = 0.3 if one.paper else 0.08  # A scan's text layer only estimates sizes.
    return abs(one.style.size - other.style.size) <= tolerance * one.style.size


def _has_words(lines: Sequence[Line]) -> bool:
    """Tells words from code, figures and formulas, in which a word or two may stand."""
    words = " ".join(line.words for line in lines)
    kept = sum(len(r.text) for line in lines for r in line.runs if r.purpose is RunKind.MATHS)
    if kept > len(words) and len([word for word in words.split() if _WORD.search(word)]) < 3:
        return False
    is_numeral = re.fullmatch(r"[ivxlc]+|[IVXLC]+", words.strip())
    return bool((_WORD if kept else _LETTERS).search(words)) and not is_numeral


def _with_drop_caps(lines: list[Line]) -> list[Line]:
    """Puts a large first letter back into its word."""
    caps = []
    for cap in (line for line in lines if len(line.text) == 1 and line.text.isupper()):
        beside = [line for line in lines if _is_beside_drop_cap(line, cap)]
        if len(beside) > 1:
            first = min(beside, key=lambda line: line.baseline)
            first.runs[0].text = cap.text + first.runs[0].text
            first.origins += cap.origins
            caps.append(cap)
            for line in beside:
                line.box = line.box._replace(left=cap.box.left)
                line.runs[0].box = line.runs[0].box._replace(left=cap.box.left)
    return [line for line in lines if line not in caps]


def _is_beside_drop_cap(line: Line, cap: Line) -> bool:
    size = line.style.size
    is_level = cap.box.top < line.baseline < cap.baseline + 1.4 * size
    return cap.style.size > 1.8 * size and is_level and abs(line.box.left - cap.box.right) < size


def _blocks(lines: Sequence[Line], rules: Sequence[Box]) -> list[list[Line]]:
    """Gathers lines that are set alike, one under another at an even pitch."""
    widest = max(_WIDEST_PITCH, 1.1 * _usual_pitch(lines))
    blocks: list[list[Line]] = []
    for line in lines:
        above = [block for block in blocks if _is_under(block, line, widest)]
        if len(above) == 1 and not _is_ruled_off(above[0][-1], line, rules):
            above[0].append(line)
        else:
            blocks.append([line])
    return blocks


def _usual_pitch(lines: Sequence[Line]) -> float:
    """Gives the pitch at which sentences run on, which is wide in a double-spaced manuscript."""
    pitches = [
        (line.baseline - above.baseline) / line.style.size
        for above, line in pairwise(lines)
        if line.text[0].islower() and len(above.text) > 40 and line.baseline > above.baseline
    ]
    return min(statistics.median(pitches), _DOUBLE_SPACING) if len(pitches) > 2 else 0


def _is_under(block: Sequence[Line], line: Line, widest: float) -> bool:
    above, size = block[-1], line.style.size
    step = line.baseline - above.baseline
    most = widest * size
    if len(block) > 1:
        pitch = (above.baseline - block[0].baseline) / (len(block) - 1)
        # A tall formula pushes its line down.
        is_running_on = is_unfinished(above) and not line.text[0].isupper()
        most = min(most, pitch * (1.35 if is_running_on or line.paper else 1.12))
    return (
        0.7 * size < step <= most and above.box.shares_columns(line.box) and is_alike(above, line)
    )


def _is_ruled_off(above: Line, line: Line, rules: Sequence[Box]) -> bool:
    shared = Box(
        max(above.box.left, line.box.left),
        above.baseline,
        min(above.box.right, line.box.right),
        line.box.middle,
    )
    return any(
        rule.overlaps(shared) and rule.width > shared.width / 2 and rule not in above.rules
        for rule in rules
    )


def _runs_on(block: Sequence[Line]) -> bool:
    return any(line.text[0].islower() and is_unfinished(above) for above, line in pairwise(block))


def _is_list_of_lines(block: Sequence[Line], lines: Sequence[Line]) -> bool:
    """Tells whether each line stands by itself: a whole sentence, or an entry in a column."""
    if len(block) == 1 or (_runs_on(block) and _is_wrapped(block)):
        return False
    if len(block) > 2 and not any(map(is_unfinished, block[:-1])):
        return True
    if block[0].tagged and block[0].tagged == block[-1].tagged:
        return False
    short = [line for line in lines if line.box.width < _WIDEST_ENTRY * line.style.size]
    in_rows = sum(
        any(other is not line and abs(other.baseline - line.baseline) < 1 for other in short)
        for line in block
    )
    is_narrow = all(line.box.width < 2 * _WIDEST_ENTRY * line.style.size for line in block)
    return is_narrow and in_rows >= 0.8 * len(block)


def _is_wrapped(block: Sequence[Line]) -> bool:
    """Tells whether most lines end for want of room. A long column of single words does not."""
    column = Box.around(line.box for line in block)
    full = sum(_is_full(above, line, column) for above, line in pairwise(block))
    is_of_words = len(block) > 3 and sum(" " in line.text for line in block) < len(block) / 4
    return full > 2 / 3 * (len(block) - 1) and not (is_of_words and block[0].text.isascii())


def _right_limit(block: Sequence[Line], lines: Sequence[Line], graphics: Graphics) -> float:
    """Gives the edge up to which a block's lines could have run."""
    box = Box.around(line.box for line in block)
    if _runs_on(block):
        return box.right
    # No sentence runs on, so these may be short lines, as in an address. Their column tells.
    column = (
        line.box.right for line in lines if abs(line.box.left - box.left) < block[0].style.size
    )
    beside = [*graphics.rules, *graphics.outlines, *(line.box for line in lines)]
    walls = (each.left for each in beside if each.left >= box.right and each.shares_rows(box))
    return max(box.right, min([max(column, default=0), *(wall - box.height for wall in walls)]))


def _cut_block(block: Sequence[Line], right: float, figures: Sequence[Box]) -> Iterator[list[Line]]:
    left = min(line.box.left for line in block)
    part = [block[0]]
    for line, following in zip(block[1:], [*block[2:], None], strict=False):
        above = part[-1].box
        beside = (f.left for f in figures if f.left >= above.right and f.shares_rows(above))
        if _starts_paragraph(part, line, following, Box(left, 0, min([right, *beside]), 0)):
            yield part
            part = []
        part.append(line)
    yield part


def _starts_paragraph(
    before: Sequence[Line], line: Line, following: Line | None, column: Box
) -> bool:
    above, size = before[-1], line.style.size
    runs_on = is_unfinished(above)
    is_lower = line.text[0].islower()
    if line.marker or above.has_leader:
        return True
    is_wrapped = runs_on and _is_full(above, line, column) and not _are_centred(above, line)
    if is_code(line) != is_code(above) and not is_wrapped:
        return True
    if above.tagged and line.tagged and above.tagged != line.tagged and not (runs_on and is_lower):
        return True
    if _is_emphatic(above) != _is_emphatic(line) and not (runs_on and is_lower):
        return _is_emphatic(line) or line.runs[0].style.bold != above.runs[-1].style.bold
    if not runs_on and (_OPENS_ITEM.match(line.text) or line.runs[0].purpose is RunKind.NOTE_MARK):
        return True
    if not _is_full(above, line, column):
        return not (runs_on and is_lower and above.box.width > column.width / 2) and not (
            runs_on and _are_centred(above, line) and (above.style.bold or is_lower)
        )
    shift = (line.box.left - above.text_left) / size
    if runs_on or _are_centred(above, line) or abs(shift) < _LEAST_INDENT:
        return False
    # A new paragraph has an indent, or leaves a hanging one. The second line of either does not.
    is_alone = following is None or following.box.left < line.box.left - _LEAST_INDENT * size
    return len(before) > 1 or (shift > 0 and is_alone and not before[0].marker)


def _is_full(above: Line, line: Line, column: Box) -> bool:
    """Tells whether the line's first word would not have fitted on the line above."""
    spare = column.right - above.box.right
    if _are_centred(above, line):
        spare = column.width - above.box.width
    return spare < line.first_word + 1.2 * line.style.size


def _are_centred(above: Line, line: Line) -> bool:
    is_flush = abs(above.box.left - line.box.left) < 0.3 * line.style.size
    return not is_flush and abs(above.box.centre - line.box.centre) < 0.25 * line.style.size


def _is_emphatic(line: Line) -> bool:
    return all(run.style.bold for run in line.runs if run.purpose is RunKind.WORDS) and bool(
        line.words
    )


def is_code(line: Line) -> bool:
    return not _LETTERS.search(line.words) and any(r.purpose is RunKind.CODE for r in line.runs)


def _rectangles(lines: Sequence[Line], obstacles: Sequence[Box]) -> Iterator[list[Line]]:
    """Cuts a paragraph where it flows around a picture or other text."""
    whole = Box.around(line.box for line in lines)
    inner = [line.box.grown(-1, -line.box.height / 4) for line in lines]
    inside = [
        each.grown(-1, -1)
        for each in obstacles
        if each.overlaps(whole) and not any(map(each.overlaps, inner))
    ]
    part = [lines[0]]
    for line in lines[1:]:
        if inside and any(map(Box.around(each.box for each in (*part, line)).overlaps, inside)):
            yield part
            part = []
        part.append(line)
    yield part
