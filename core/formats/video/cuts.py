"""Tells a hard cut from a flash, a fade and fast motion, in a film's thumbnails."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

WIDTH, HEIGHT = 48, 27
Thumbnail = NDArray[np.int16]
"""The planes Y, U and V, each of that size."""

_PAN = (4, 7)
"""How far a picture is followed between two frames: rows, and columns."""
_LEAST_CHANGE = 1.5
"""The mean difference between two frames, of 255, below which nothing has happened."""
_STANDS_OUT = 2.0
_NEIGHBOURS = 4
_LONGEST_FLASH = 8
_COMES_BACK = 0.5
_SAME_SHAPES = 0.93
_BLACK = 20


class _Frame(NamedTuple):
    time: int
    picture: Thumbnail
    change: float
    """How much it differs from the frame before."""


def find_cuts(thumbnails: Iterable[tuple[int, Thumbnail]]) -> Iterator[int]:
    """Yields the time of the first frame of each new shot."""
    middle = _LONGEST_FLASH + 1
    window: deque[_Frame] = deque(maxlen=2 * middle)
    for frame in _padded(_with_changes(thumbnails), middle):
        window.append(frame)
        if len(window) == 2 * middle and window[middle].change >= _LEAST_CHANGE:
            frames = list(window)
            if _is_cut(frames[:middle], frames[middle:]):
                yield frames[middle].time


def _with_changes(thumbnails: Iterable[tuple[int, Thumbnail]]) -> Iterator[_Frame]:
    last = None
    for time, picture in thumbnails:
        yield _Frame(time, picture, 0 if last is None else _difference(last, picture))
        last = picture


def _padded(frames: Iterator[_Frame], count: int) -> Iterator[_Frame]:
    """Holds the first and the last frame still for a while, so that every frame has neighbours."""
    if frame := next(frames, None):
        for frame in chain(repeat(frame, count), frames):  # noqa: B020
            yield frame
        yield from repeat(frame._replace(change=0), count)


def _is_cut(before: Sequence[_Frame], after: Sequence[_Frame]) -> bool:
    old, new = before[-1], after[0]
    # Motion and fades change many frames alike. One other jump may be another cut.
    around = sorted(frame.change for frame in (*before[-_NEIGHBOURS:], *after[1 : _NEIGHBOURS + 1]))
    if new.change < _STANDS_OUT * around[-2]:
        return False
    # After a flash, the picture comes back.
    across = chain(((old, frame) for frame in after[1:]), ((frame, new) for frame in before[:-1]))
    if any(_difference(a.picture, b.picture) < _COMES_BACK * new.change for a, b in across):
        return False
    return not _is_relit(old.picture, new.picture)


def _difference(one: Thumbnail, other: Thumbnail) -> float:
    """Returns how much two pictures differ, once the camera's movement is allowed for."""
    still = float(np.abs(one - other).mean())
    if still < _LEAST_CHANGE:
        return still
    rows, columns = _PAN
    middle = other[:, rows:-rows, columns:-columns]
    shifts = sliding_window_view(one[0], middle.shape[1:])
    errors = np.abs(shifts - middle[0]).sum(axis=(2, 3))
    top, left = divmod(int(errors.argmin()), errors.shape[1])
    followed = one[:, top : top + middle.shape[1], left : left + middle.shape[2]]
    return min(still, float(np.abs(followed - middle).mean()))


def _is_relit(one: Thumbnail, other: Thumbnail) -> bool:
    """Tells whether two pictures show the same shapes, as when a lamp is switched on."""
    lit = (one[0] > _BLACK) | (other[0] > _BLACK)  # Black bars would make any two alike.
    first, second = one[0][lit], other[0][lit]
    if not lit.any() or min(first.std(), second.std()) < 1:
        return False
    return bool(np.corrcoef(first, second)[0, 1] > _SAME_SHAPES)
