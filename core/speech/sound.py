"""Chooses one of a file's sound tracks, and decodes it as it is needed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame
from diglot.core.base.messages import _
from diglot.core.formats.video.tracks import Track, open_video

if TYPE_CHECKING:
    from av import AudioFrame, AudioStream
    from av.container import InputContainer

    from diglot.core.providers.local.recogniser import Samples

_LEAST_GAP_SECONDS = 0.1
_MOST_MISSING_SECONDS = 2
_LONGEST_HOURS = 24
_CANCELLED = 0.05
"""A voice in only one of two channels keeps a quarter of its energy in their mix."""


def choose_sound(tracks: Sequence[Track], index: int | None, language_code: str | None) -> Track:
    """Returns the numbered track, the only one, or the only one in that language."""
    if not tracks:
        raise DiglotError(_("it has no audio, so there is nothing to transcribe."))
    if index is not None:
        fitting = [track for track in tracks if track.index == index]
    elif len(tracks) > 1:
        fitting = [t for t in tracks if t.language.partition("-")[0] == language_code]
    else:
        fitting = list(tracks)
    if len(fitting) == 1:
        return fitting[0]
    labels = ", ".join(track.label for track in tracks)
    if index is None:
        problem = _(
            "it has several audio tracks. Choose one with --track: {tracks}.", tracks=labels
        )
    else:
        problem = _(
            "track {index} is not an audio track. Choose one with --track: {tracks}.",
            index=index,
            tracks=labels,
        )
    raise DiglotError(problem)


class Sound:
    """One track, on the clock that a player shows."""

    def __init__(self, path: Path, index: int) -> None:
        """Reads through the file, so that one that lacks a part is refused before it is heard."""
        self._path, self._index = path, index
        self.damage: list[int] = []
        """The times at which a packet could not be decoded, so far."""
        with blame(path):
            self.duration = round(1000 * self._measure())

    def samples(self, rate: int) -> Iterator["Samples"]:
        """Yields the sound in one channel. Where the track has a gap, there is silence."""
        import av
        import numpy as np

        resampler, form, count = None, None, 0
        with self._opened() as (container, stream, origin):
            for frame in self._frames(container, stream, origin):
                gap = round(((frame.time or 0) - origin) * rate) - count
                while gap > _LEAST_GAP_SECONDS * rate:
                    yield np.zeros(size := min(gap, rate), np.float32)
                    gap, count = gap - size, count + size
                # A broadcast may change from stereo to surround, which needs a new resampler.
                present = frame.format.name, frame.layout.name, frame.sample_rate
                if not resampler or present != form:
                    layout = "stereo" if frame.layout.nb_channels == 2 else "mono"
                    resampler, form = av.AudioResampler("s16p", layout, rate), present
                frame.pts = None
                for part in resampler.resample(frame):
                    count += part.samples
                    yield _mixed(np.divide(part.to_ndarray(), 32768, dtype=np.float32))

    @contextmanager
    def _opened(
        self, *, whole: bool = False
    ) -> Iterator[tuple["InputContainer", "AudioStream", float]]:
        """Gives the file, the track, and the second that a player counts from."""
        with open_video(self._path, whole=whole) as container:
            stream = next(each for each in container.streams.audio if each.index == self._index)
            if not stream.codec_context:
                raise DiglotError(_("its audio is in a format that diglot cannot decode."))
            yield container, stream, (container.start_time or 0) / 1_000_000

    def _frames(
        self, container: "InputContainer", stream: "AudioStream", origin: float
    ) -> Iterator["AudioFrame"]:
        import av

        skipped: list[int] = []
        for packet in container.demux(stream):
            try:
                frames = packet.decode()
            except av.FFmpegError:
                skipped.append(round(1000 * (float((packet.pts or 0) * packet.time_base) - origin)))
                continue
            if frames:  # What follows the last sound is mostly a tag, and no damage.
                self.damage += skipped
                skipped.clear()
            yield from frames

    def _measure(self) -> float:
        """Returns the track's length in seconds."""
        with self._opened(whole=True) as (container, stream, origin):
            ends = (
                float((packet.pts + (packet.duration or 0)) * packet.time_base)
                for packet in container.demux(stream)
                if packet.pts is not None
            )
            length = max(ends, default=origin) - origin
            stated = float((stream.duration or 0) * (stream.time_base or 0))
        if stated - length > _MOST_MISSING_SECONDS:
            raise DiglotError(_("the file is incomplete. Is it still being copied?"))
        if length > 3600 * _LONGEST_HOURS:
            problem = _("longer than the limit of {hours} hours. Split it.", hours=_LONGEST_HOURS)
            raise DiglotError(problem)
        return length


def _mixed(channels: "Samples") -> "Samples":
    """A miswired microphone gives two channels that cancel out, and then one of them serves."""
    first: Samples = channels[0]
    if len(channels) == 1:
        return first
    mix: Samples = (first + channels[1]) / 2
    return first if mix.dot(mix) < _CANCELLED * first.dot(first) else mix
