"""Reads a video's frame rate and shot changes. Each video is decoded once, and the result kept."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import DecodeError, json
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, write_atomically
from diglot.core.base.home import data_folder
from diglot.core.base.messages import _
from diglot.core.domain.frames import FrameRate
from diglot.core.domain.timeline import Footage
from diglot.core.formats.video.tracks import open_video

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.video.stream import VideoStream

    from diglot.core.formats.video.cuts import Thumbnail

Progress = Callable[[float], None]
"""It is told the share that is done. It may raise an error to stop the work."""

_SAMPLES, _SAMPLE_SIZE = 16, 65_536
_OVERSAMPLING = 4


class NoPictureError(DiglotError):
    """The file is a recording of sound."""


def footage_of(path: Path, progress: Progress = lambda share: None) -> Footage:
    """Returns what the video holds. It is known again by its content, under any name."""
    with blame(path):
        digest = _digest(path)
    kept = data_folder() / "shots" / f"{digest}.json"
    with suppress(OSError, DecodeError):
        return replace(json.decode(kept.read_bytes(), type=Footage), name=path.name)
    footage = scan(path, digest, progress)
    with blame(kept):
        kept.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(kept, json.encode(replace(footage, name="")))
    return footage


def scan(path: Path, digest: str = "", progress: Progress = lambda share: None) -> Footage:
    """Decodes the whole picture, and returns what it holds."""
    with open_video(path, whole=True) as container:
        from diglot.core.formats.video.cuts import find_cuts

        stream, rate = _picture_of(container)
        expected, length = (container.duration or 0) // 1000, 0

        def thumbnails() -> Iterator[tuple[int, "Thumbnail"]]:
            nonlocal length
            for seconds, thumbnail in _thumbnails(container, stream):
                # A picture may be out of step with the clock, and a cue must not miss its frame.
                frame = math.floor(seconds * rate.per_second + 0.1)
                length = max(length, rate.time(frame + 1))
                progress(min(1, length / expected) if expected else 0)
                yield rate.time(frame), thumbnail

        cuts = sorted(set(find_cuts(thumbnails())))
        if not length:
            raise DiglotError(_("its picture cannot be decoded, so it has no shot changes."))
    return Footage(path.name, digest, rate, length, tuple(cuts))


def _picture_of(container: "InputContainer") -> tuple["VideoStream", FrameRate]:
    from av.stream import Disposition

    for stream in container.streams.video:
        per_second = stream.guessed_rate or stream.average_rate
        if per_second and not stream.disposition & Disposition.attached_pic:
            rate = FrameRate.nearest(Fraction(per_second.numerator, per_second.denominator))
            timecode = stream.metadata.get("timecode") or container.metadata.get("timecode", "")
            return stream, rate.dropping() if ";" in timecode and rate.can_drop else rate
    raise NoPictureError(_("it has no picture. Give the video that the subtitles are for."))


def _thumbnails(
    container: "InputContainer", stream: "VideoStream"
) -> Iterator[tuple[float, "Thumbnail"]]:
    """Yields each frame, with the seconds at which a player shows it."""
    import numpy as np
    from av.video.reformatter import VideoReformatter

    from diglot.core.formats.video.cuts import HEIGHT, WIDTH

    stream.thread_type = "AUTO"
    # Smoothing the edges of blocks is much of a decoder's work, and does not show at this size.
    stream.codec_context.options = {"skip_loop_filter": "all", "flags2": "+fast"}
    start, scaler, n = (container.start_time or 0) / 1e6, VideoReformatter(), _OVERSAMPLING
    for frame in container.decode(stream):
        if frame.pts is not None:
            small = scaler.reformat(frame, WIDTH * n, HEIGHT * n, "yuv444p", interpolation="POINT")
            rows = small.to_ndarray().reshape(3, HEIGHT, n, WIDTH * n).sum(2, dtype=np.int16)
            summed = sum(rows[:, :, at::n] for at in range(n))
            yield frame.time - start, np.floor_divide(summed, n * n)


def _digest(path: Path) -> str:
    """Reads samples only, since a film may be a hundred gigabytes."""
    size = path.stat().st_size
    digest = sha256(str(size).encode())
    with path.open("rb") as file:
        for sample in range(_SAMPLES):
            file.seek(max(0, size - _SAMPLE_SIZE) * sample // (_SAMPLES - 1))
            digest.update(file.read(_SAMPLE_SIZE))
    return digest.hexdigest()
