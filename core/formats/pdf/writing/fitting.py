"""Finds the size and the place at which each translation fits the room that its source had."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.formats.pdf.model import Frame
from diglot.core.formats.pdf.writing.fonts import is_ideographic
from diglot.core.formats.pdf.writing.typesetter import Extent, TextBlock, Typesetter
from diglot.core.text.languages import Language

FLOOR = 0.7
"""Text that has to shrink past this share of its size is a finding. It is still set whole."""
_SCALES = (1, 0.95, 0.9, 0.85, 0.8, 0.75, FLOOR, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02)
_EVEN_DOWN_TO = 0.85
"""The columns of a page shrink together this far, so that they look alike."""
_LINES_IN_A_COLUMN = 8
_TOLERANCE = 0.3


@dataclass(slots=True, eq=False)
class FrameText:
    """A setting is the text for one frame. Fitting gives it a size and a place."""

    frame: Frame
    block: TextBlock
    left: float
    top: float = 0
    pitch: float = 0
    lines: int = 0
    full_size: float = field(init=False)
    own_scale: float = 1
    """A word that is too long for its room makes this frame shrink alone."""

    def __post_init__(self) -> None:
        self.full_size = self.block.size

    @property
    def scale(self) -> float:
        return self.block.size / self.full_size

    @property
    def height(self) -> float:
        return self.block.size + max(self.lines - 1, 0) * self.pitch


class _Spacing(NamedTuple):
    """A script reads best with its lines this many ems apart, and needs the least."""

    best: float
    least: float


Stack = list[FrameText]
"""Frames that follow each other in a column shrink together, and lend each other room."""


def fit(settings: Sequence[FrameText], typesetter: Typesetter) -> None:
    spacing = _spacing(typesetter.language)
    waiting = _stacks(settings)
    for scale in _SCALES:
        _measure([setting for stack in waiting for setting in stack], scale, typesetter)
        failed = [stack for stack in waiting if not _arrange(stack, spacing)]
        uneven = {stack[0].frame.page for stack in failed if _is_column(stack)}
        if scale > _EVEN_DOWN_TO:
            failed = [
                stack
                for stack in waiting
                if stack in failed or (_is_column(stack) and stack[0].frame.page in uneven)
            ]
        if not (waiting := failed):
            return


def _spacing(language: Language) -> _Spacing:
    if is_ideographic(language) or language.script == "Kore":
        return _Spacing(1.5, 1.2)
    # Other scripts have marks above and below their letters.
    return _Spacing(0, 1.08) if language.script in ("Latn", "Cyrl", "Grek") else _Spacing(1.5, 1.3)


def _stacks(settings: Sequence[FrameText]) -> list[Stack]:
    ends: dict[Frame, Stack] = {}
    for setting in sorted(settings, key=lambda each: each.frame.room.top):
        above = setting.frame.above
        ends[setting.frame] = [*(ends.pop(above, ()) if above else ()), setting]
    return list(ends.values())


def _is_column(stack: Stack) -> bool:
    return sum(len(setting.frame.lines) for setting in stack) >= _LINES_IN_A_COLUMN


def _measure(settings: Sequence[FrameText], scale: float, typesetter: Typesetter) -> None:
    for setting in settings:
        size = setting.full_size * min(scale, setting.own_scale)
        setting.block = replace(setting.block, size=size)
    extents = typesetter.measure([setting.block for setting in settings])
    too_wide = [each for each, extent in zip(settings, extents, strict=True) if _note(each, extent)]
    if too_wide:
        _measure(too_wide, scale, typesetter)


def _note(setting: FrameText, extent: Extent) -> bool:
    """Takes in a measurement, and tells whether the text has to be made smaller for a long word."""
    block = setting.block
    setting.lines = extent.lines
    width = max(block.width - abs(block.indent), 1)
    if extent.widest_word <= width + _TOLERANCE:
        return False
    # Hyphenating is the lesser harm, once the word would have to be much smaller.
    if setting.scale * width / extent.widest_word < _EVEN_DOWN_TO and not block.hyphenate:
        word = block.longest_word
        half = (word.text or "")[: len(word.text or "") * 2 // 3]
        setting.block = replace(
            block, hyphenate=True, longest_word=replace(word, text=half or None)
        )
    else:
        setting.own_scale = 0.99 * setting.scale * width / extent.widest_word
    return True


def _arrange(stack: Stack, spacing: _Spacing) -> bool:
    """Spaces and places the frames of a stack, and tells whether they fit."""
    for least, most in (
        (spacing.best, None),
        (spacing.least, None),
        (spacing.least, 1.15),
        (spacing.least, 0),
    ):
        for setting in stack:
            own = setting.frame.pitch / setting.full_size
            setting.pitch = setting.block.size * max(least, own if most is None else min(own, most))
        # Wider spacing is only for text that is short enough to leave the page's layout alone.
        is_roomy = least == spacing.best
        if is_roomy and not all(
            each.height <= each.frame.box.height + each.pitch / 2 for each in stack
        ):
            continue
        if _place(stack):
            return True
    return False


def _place(stack: Stack) -> bool:
    """Keeps each frame where it was if it can. Otherwise it is pushed down, or else pulled up."""
    gaps = [0.0]
    for above, below in pairwise(stack):
        gap = (below.frame.box.top - above.frame.box.bottom) * below.scale
        leading = min(each.pitch - each.block.size for each in (above, below))
        gaps.append(max(gap, leading) if above.lines > 1 else gap)
    bottom = float("-inf")
    for setting, gap in zip(stack, gaps, strict=True):
        # A smaller line sits about where the larger one did.
        own = setting.frame.box.top + (setting.full_size - setting.block.size) / 2
        setting.top = max(own, bottom + gap)
        bottom = setting.top + setting.height
    limit = stack[-1].frame.room.bottom
    for setting, gap in zip(reversed(stack), reversed(gaps), strict=True):
        setting.top = min(setting.top, limit - setting.height)
        limit = setting.top - gap
    return stack[0].top >= stack[0].frame.room.top - _TOLERANCE
