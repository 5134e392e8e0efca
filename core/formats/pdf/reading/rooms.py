"""Finds how each frame is aligned, and how much free space a translation may use around it."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence

from diglot.core.domain.document import Kind
from diglot.core.formats.pdf.geometry import Box
from diglot.core.formats.pdf.model import Alignment, Frame, Paragraph

# Distances are in ems.
_PADDING = 0.3
_FLUSH = 0.2
_WIDEST_STACK_GAP = 2.5
_LEAST_MARGIN = 0.04
"""Text keeps this share of the page's size away from its edges, unless the source does not."""


def find_rooms(paragraphs: Sequence[Paragraph], obstacles: Sequence[Box], page: Box) -> None:
    """Sets the alignment and the room of each frame of one turn. No two rooms overlap."""
    frames = [frame for paragraph in paragraphs for frame in paragraph.frames]
    cells = {frame for each in paragraphs if each.kind is Kind.CELL for frame in each.frames}
    boxes = {frame: frame.box for frame in frames}
    area = _text_area(list(boxes.values()), page)
    for frame, box in boxes.items():
        frame.room = box
    columns = {frame: _column(frame, boxes) or area for frame in frames}

    def free_span(frame: Frame) -> Box:
        others = [*obstacles, *(other.room for other in frames if other is not frame)]
        return _free_span(frame, others, columns[frame])

    for frame in frames:
        frame.alignment = _alignment(frame, free_span(frame), boxes)
    _justify_alike(frames)
    for frame in frames:
        frame.room = _widened(frame, free_span(frame), boxes)
    for frame in frames:
        below = _deepen(frame, frames, obstacles, area.bottom)
        if below and not cells & {frame, below} and _can_stack(frame, below, frames, obstacles):
            below.above = frame


def _text_area(boxes: Sequence[Box], page: Box) -> Box:
    """Gives the part of the page inside its margins. A short page shows only two of them."""
    used = Box.around(boxes)
    side = max(min(used.left - page.left, page.right - used.right), _LEAST_MARGIN * page.width)
    end = max(min(used.top - page.top, page.bottom - used.bottom), _LEAST_MARGIN * page.height)
    return Box.around((used, page.grown(-side, -min(end, page.height / 8))))


def _column(frame: Frame, boxes: dict[Frame, Box]) -> Box | None:
    """Gives the nearest running text above or below, whose edges are the column's."""
    own = boxes[frame]
    running = [
        box
        for other, box in boxes.items()
        if len(other.lines) > 2
        and box.width > 12 * other.size
        and box.grown(2 * frame.size, 0).encloses(own._replace(top=box.top, bottom=box.bottom))
    ]
    nearest = min(running, key=lambda box: abs(box.middle - own.middle), default=None)
    if nearest is None:
        return None
    flush = (box for box in running if abs(box.left - nearest.left) < 3 * frame.size)
    return Box.around((own, *(box for box in flush if box.width < 1.3 * nearest.width)))


def _free_span(frame: Frame, obstacles: Sequence[Box], limits: Box) -> Box:
    """Gives the frame's box, stretched left and right up to whatever is in the way."""
    box, padding = frame.room, _PADDING * frame.size
    rows = box.grown(0, -0.15 * frame.size)
    beside = [each for each in obstacles if each.shares_rows(rows)]
    left = max([limits.left, *(e.right + padding for e in beside if e.right <= box.left + 0.5)])
    right = min([limits.right, *(e.left - padding for e in beside if e.left >= box.right - 0.5)])
    return box._replace(left=min(left, box.left), right=max(right, box.right))


def _alignment(frame: Frame, span: Box, boxes: dict[Frame, Box]) -> Alignment:
    box, flush = boxes[frame], _FLUSH * frame.size
    if len(frame.lines) > 1 and (found := _alignment_of_lines(frame, span)):
        return found
    if frame.lines[0].marker or frame.lines[0].has_leader:
        return "left"
    before, after = box.left - span.left, span.right - box.right
    if before <= flush:
        return "center" if after <= flush and len(frame.lines) > 1 else "left"
    # Its neighbours in a table's column, or in a title block, line up by the same side.
    near = box.grown(0, 5 * frame.size)
    for other in sorted(filter(near.overlaps, boxes.values()), key=lambda b: abs(b.top - box.top)):
        if abs(other.width - box.width) < 2 * flush:
            continue
        if abs(other.left - box.left) < flush / 2:
            return "left"
        if abs(other.centre - box.centre) < flush:
            return "center"
        if abs(other.right - box.right) < flush / 2:
            return "right"
    if abs(before - after) < 5 * flush:
        return "center"
    return "right" if after < flush and before > 4 * frame.size else "left"


def _alignment_of_lines(frame: Frame, span: Box) -> Alignment | None:
    boxes, flush = [line.box for line in frame.lines], _FLUSH * frame.size
    whole = frame.box

    def is_even(positions: Sequence[float]) -> bool:
        return max(positions) - min(positions) < flush

    lefts = [frame.lines[0].text_left, *(box.left for box in boxes[1:])]
    if not is_even(lefts) and is_even([box.centre for box in boxes]):
        return "center"
    # A line or two may stick out of justified text, or be stopped short.
    edge = statistics.median(box.right for box in boxes[:-1])
    even = sum(abs(box.right - edge) < flush for box in boxes[:-1])
    is_full = even >= 0.75 * (len(boxes) - 1) and boxes[-1].right < edge + flush
    if is_full and is_even([box.right for box in boxes]) and not is_even(lefts[1:] or lefts):
        return "right"
    if is_full and (len(boxes) > 2 or span.right - whole.right < flush):
        return "justify" if whole.width > 12 * frame.size else "left"
    return "left" if len(boxes) > 2 or is_even(lefts) else None


def _justify_alike(frames: Sequence[Frame]) -> None:
    """Has short paragraphs follow the page's long ones, since a few lines can be even by chance."""
    flush = [frame for frame in frames if frame.alignment in ("left", "justify")]
    votes = Counter(frame.alignment for frame in flush if len(frame.lines) > 3)
    for frame in flush:
        if votes and 1 < len(frame.lines) <= 3 and frame.alignment == "justify":
            frame.alignment = votes.most_common(1)[0][0]


def _widened(frame: Frame, span: Box, boxes: dict[Frame, Box]) -> Box:
    box = boxes[frame]
    if frame.alignment == "justify" or frame.lines[-1].has_leader:
        return box
    before, after = box.left - span.left, span.right - box.right
    # A neighbour that is still to come may need its half of the gap.
    rows = box.grown(0, -0.15 * frame.size)
    for other in boxes.values():
        if other.shares_rows(rows) and 0 < other.left - span.right < frame.size:
            after = after if frame.alignment == "left" and after < 2 * frame.size else after * 0.7
            break
    if frame.alignment == "center":
        return box.grown(min(before, after), 0)
    if frame.alignment == "right":
        return box._replace(left=span.left)
    return box._replace(right=box.right + after)


def _deepen(
    frame: Frame, frames: Sequence[Frame], obstacles: Sequence[Box], limit: float
) -> Frame | None:
    """Stretches a room down to whatever is below it. Gives that, if it is one other frame."""
    room, padding, last = frame.room, _PADDING * frame.size, frame.lines[-1]
    columns = room.grown(-1, 0)

    def is_below(box: Box) -> bool:
        return box.top >= last.baseline and box.shares_columns(columns) and box not in last.rules

    following = [other for other in frames if other is not frame and is_below(other.room)]
    text = min((other.room.top for other in following), default=math.inf)
    wall = min((each.top for each in obstacles if is_below(each)), default=math.inf)
    clearance = 2 * padding if len(frame.lines) > 2 else padding / 2
    frame.room = room._replace(
        bottom=max(room.bottom, min(limit, wall - clearance, text - padding))
    )
    nearest = [other for other in following if other.room.top < text + frame.size / 2]
    return nearest[0] if len(nearest) == 1 and text <= wall else None


def _can_stack(
    frame: Frame, below: Frame, frames: Sequence[Frame], obstacles: Sequence[Box]
) -> bool:
    """Tells whether two frames are neighbours in one column, so that their text may slide."""
    upper, lower, size = frame.room, below.room, frame.size
    is_close = lower.top - frame.box.bottom < _WIDEST_STACK_GAP * size
    is_flush = max(abs(lower.left - upper.left), abs(lower.right - upper.right)) < 4 * size
    if not (is_close and is_flush) or below.above:
        return False
    swept = Box.around((upper, lower._replace(bottom=below.box.bottom))).grown(-1, -_PADDING * size)
    own = {rule for line in (*frame.lines, *below.lines) for rule in line.rules}
    others = [*obstacles, *(other.room for other in frames if other not in (frame, below))]
    # A bullet that is drawn, and is no glyph, cannot move with its words.
    bullet = below.lines[0].box._replace(left=lower.left - 2 * size, right=lower.left)
    return not any(
        (swept.overlaps(each) and each not in own) or bullet.encloses(each) for each in others
    )
