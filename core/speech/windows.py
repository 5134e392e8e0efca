"""Cuts sound into what Whisper takes at once: up to 30 seconds of speech, less its long pauses."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from diglot.core.domain.speech import Word
from diglot.core.providers.local.recogniser import FRAME, RATE, Samples

Mask: TypeAlias = NDArray[np.bool_]

FRAME_MS = 1000 * FRAME // RATE
_WINDOW = 30_000 // FRAME_MS
_EARLIEST_CUT = 22_000 // FRAME_MS
_LONGEST_SPAN = 180_000 // FRAME_MS
"""A window ends after so much of the recording, however little is said in it."""
_BLOCK = 20_000 // FRAME_MS
_RUN_UP = 1_000 // FRAME_MS
"""The detector needs to have heard a little before it is reliable."""
_MARGIN = 400 // FRAME_MS
"""What is kept on each side of a voice."""
_VOICE, _STILL_VOICE = 0.5, 0.35
_PAUSE = 7
"""The frames over which a place to cut is judged."""
_LONGEST_WORD_MS = 1500


@dataclass(frozen=True)
class AudioWindow:
    first: int
    """The number of its first frame in the recording."""
    frames: Samples
    """A row of samples for each frame."""
    is_voice: Mask
    is_kept: Mask

    @property
    def start(self) -> int:
        return self.first * FRAME_MS

    @property
    def end(self) -> int:
        return (self.first + len(self.frames)) * FRAME_MS

    @property
    def speech(self) -> Samples:
        return self.frames[self.is_kept].ravel()

    @property
    def last_voice(self) -> int:
        """The time at which the last voice ends, on the clock of `speech`."""
        return int(np.flatnonzero(self.is_voice[self.is_kept])[-1] + 1) * FRAME_MS

    def voices(self) -> tuple[tuple[int, int], ...]:
        """Returns the times between which someone speaks."""
        runs = _runs(self.is_voice)
        return tuple(((self.first + a) * FRAME_MS, (self.first + b) * FRAME_MS) for a, b in runs)

    def levels(self) -> Iterator[tuple[int, int]]:
        """Yields the start of each second, and its loudness."""
        for at in range(0, len(self.frames), step := 1000 // FRAME_MS):
            decibels = 20 * np.log10(max(self.frames[at : at + step].std(), 1e-5))
            yield (self.first + at) * FRAME_MS, round(float(decibels))

    def has_voice(self, start: int, end: int) -> bool:
        """Tells whether someone speaks between these times of `speech`."""
        return bool(self.is_voice[self.is_kept][start // FRAME_MS : end // FRAME_MS + 1].any())

    def placed(self, phrase: Sequence[Word]) -> list[Word]:
        """Moves words from the clock of `speech` to the recording's, and onto their voice."""
        follows_mark = [True, *(not _is_bare(word) for word in phrase[:-1])]
        return [self._placed(*pair) for pair in zip(phrase, follows_mark, strict=True)]

    def _placed(self, word: Word, follows_mark: bool) -> Word:
        """Whisper gives a pause to the word after it, or to a mark before it."""
        kept = np.flatnonzero(self.is_kept)
        first = min(round(word.start / FRAME_MS), len(kept) - 1)
        own = kept[first : max(first + 1, round(word.end / FRAME_MS))]
        if follows_mark and _is_bare(word) and len(cuts := np.flatnonzero(np.diff(own) > 1)):
            # It opens what is said after a long pause, though it may end just before that voice.
            resumed = own[cuts[-1] + 1]
            onset = resumed + np.argmax(self.is_voice[resumed:])
            own = np.arange(onset, max(onset, own[-1]) + 1)
        voiced = own[self.is_voice[own]]
        own = voiced if len(voiced) else own
        parts = np.split(own, np.flatnonzero(np.diff(own) > _PAUSE) + 1)
        own = parts[-1] if _is_bare(word) else max(parts, key=len)
        start, end = (int(self.first + frame) * FRAME_MS for frame in (own[0], own[-1] + 1))
        return replace(word, start=start, end=min(end, start + _LONGEST_WORD_MS))


def windows(
    sound: Iterable[Samples], start: int, detect: Callable[[Samples], Samples]
) -> Iterator[AudioWindow]:
    """Yields all the sound from that time on. Each cut is where a voice is least likely."""
    first = start // FRAME_MS
    frames, chances = np.empty((0, FRAME), np.float32), np.empty(0, np.float32)
    run_up = frames
    for block in _blocks(sound, first):
        judged = detect(np.concatenate([run_up, block]).ravel())[len(run_up) :]
        frames, chances = np.concatenate([frames, block]), np.concatenate([chances, judged])
        run_up = block[-_RUN_UP:]
        while cut := _cut(frames, chances):
            yield _window(first, frames[:cut], chances)
            first, frames, chances = first + cut, frames[cut:], chances[cut:]
    if len(frames):
        yield _window(first, frames, chances)


def _blocks(sound: Iterable[Samples], skip: int) -> Iterator[Samples]:
    """Yields whole frames, some seconds' worth at a time, from frame number `skip` on."""
    parts: list[Samples] = []
    count = -skip * FRAME
    for part in sound:
        count += len(part)
        if count > 0:
            parts.append(part[-count:])
        if count >= _BLOCK * FRAME:
            joined, whole = np.concatenate(parts), count - count % FRAME
            yield joined[:whole].reshape(-1, FRAME)
            parts, count = [joined[whole:]], count - whole
    if count > 0:
        yield np.pad(np.concatenate(parts), (0, -count % FRAME)).reshape(-1, FRAME)


def _cut(frames: Samples, chances: Samples) -> int | None:
    """Returns the length of the next window, or None if more sound is needed to tell."""
    kept = np.cumsum(_kept(_voice(chances)))
    if len(kept) and kept[-1] > _WINDOW:
        earliest, latest = np.searchsorted(kept, [_EARLIEST_CUT, _WINDOW])
    elif len(kept) > _LONGEST_SPAN:
        earliest, latest = _LONGEST_SPAN - _BLOCK, _LONGEST_SPAN
    elif len(kept) > _BLOCK and not kept[-1]:
        return len(kept) - _RUN_UP  # Nothing was said, but a word may be about to begin.
    else:
        return None
    # Under music the detector may be sure throughout, and then the quietest moment is best.
    loudness = np.abs(frames).mean(axis=1)
    badness = chances + 0.2 * loudness / max(loudness.max(), 1e-6)
    brief, wide = (np.convolve(badness, np.ones(n) / n, "same") for n in (_PAUSE, 4 * _PAUSE))
    return int(earliest + np.argmin((brief + 0.2 * wide)[earliest:latest]))


def _window(first: int, frames: Samples, chances: Samples) -> AudioWindow:
    is_voice = _voice(chances)[: len(frames)]
    return AudioWindow(first, frames, is_voice, _kept(is_voice))


def _voice(chances: Samples) -> Mask:
    """Tells where a voice is. One that has begun may grow fainter."""
    is_voice = np.zeros(len(chances), bool)
    for start, end in _runs(chances >= _STILL_VOICE):
        is_voice[start:end] = chances[start:end].max() >= _VOICE
    return is_voice


def _kept(is_voice: Mask) -> Mask:
    is_kept = np.zeros(len(is_voice), bool)
    for start, end in _runs(is_voice):
        is_kept[max(0, start - _MARGIN) : end + _MARGIN] = True
    return is_kept


def _is_bare(word: Word) -> bool:
    """Tells whether no punctuation ends it."""
    return word.text[-1:].isalnum()


def _runs(mask: Mask) -> Iterator[tuple[int, int]]:
    start = 0
    for value, run in groupby(mask.tolist()):
        end = start + len(list(run))
        if value:
            yield start, end
        start = end
