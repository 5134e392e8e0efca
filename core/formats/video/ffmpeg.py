"""Runs the ffmpeg and ffprobe programs. No name or text is ever put into a filter's syntax."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple

import msgspec

from diglot.core.base.errors import DiglotError, system_cause
from diglot.core.base.messages import _
from diglot.core.base.threads import abandonable
from diglot.core.base.value import Value

_LINES_QUOTED = 2


class Stream(Value, frozen=True):
    """A stream, as ffprobe describes it."""

    index: int
    codec_type: str = ""
    codec_name: str = ""
    codec_tag_string: str = ""
    width: int = 0
    height: int = 0
    avg_frame_rate: str = "0/0"
    disposition: dict[str, int] = {}
    tags: dict[str, str] = {}
    side_data_list: list[dict[str, object]] = []

    @property
    def is_cover(self) -> bool:
        return bool(self.disposition.get("attached_pic"))

    @property
    def shape(self) -> tuple[int, int]:
        """The width and the height as they are shown. A phone stores an upright video sideways."""
        is_turned = any(each.get("rotation") in (90, -90, 270) for each in self.side_data_list)
        return (self.height, self.width) if is_turned else (self.width, self.height)


class Probe(Value, frozen=True):
    streams: list[Stream] = []
    format: dict[str, str] = {}

    @property
    def picture(self) -> Stream | None:
        return next((each for each in self.streams if each.width and not each.is_cover), None)

    def ends_before(self, milliseconds: int) -> bool:
        start, duration = (float(self.format.get(key, 0)) for key in ("start_time", "duration"))
        return duration > 0 and start + duration <= milliseconds / 1000

    def share_done(self, name: str, count: int) -> float:
        """Reads one of ffmpeg's counts. No release gives both frames and time for every task."""
        seconds = count / 1_000_000 if name == "out_time_us" else 0.0
        if name == "frame" and self.picture:
            frames, per = map(int, self.picture.avg_frame_rate.split("/"))
            seconds = count * per / frames if frames else 0
        duration = float(self.format.get("duration", 0))
        return min(1, seconds / duration) if duration else 0


class FfmpegResult(NamedTuple):
    output: bytes
    log: str


class FfmpegError(DiglotError):
    """The program ran, and failed. The message is what it said."""


def require_programs() -> None:
    if missing := [name for name in ("ffmpeg", "ffprobe") if not shutil.which(name)]:
        raise DiglotError(
            _(
                "Writing a video needs the {program} program. Install it with "
                "`brew install ffmpeg`, `sudo apt install ffmpeg` or `winget install ffmpeg`.",
                program=missing[0],
            )
        )


def address_of(path: Path | str) -> str:
    """Returns a path as a URL, since ffmpeg takes `-` or `name:` for an option or a protocol."""
    return f"file:{Path(path).absolute()}"


async def probe(video: Path) -> Probe:
    wanted = ("-show_streams", "-show_entries", "format=start_time,duration", "-of", "json")
    try:
        output, _log = await _run(["ffprobe", "-v", "error", *wanted, address_of(video)], None)
    except FfmpegError as error:
        reason = str(error).rpartition(": ")[2]
        problem = _("cannot be read as a video or a recording: {reason}.", reason=reason)
        raise DiglotError(problem) from error
    return msgspec.json.decode(output.decode(errors="replace"), type=Probe)


async def ffmpeg(
    arguments: Sequence[str],
    folder: Path,
    *,
    on_count: Callable[[str, int], None] = lambda name, count: None,
    level: str = "error",
) -> str:
    """Runs it in that folder, and returns its log. `on_count` hears of its progress."""

    def on_line(line: bytes) -> None:
        name, _equals, value = line.strip().partition(b"=")
        if name in (b"frame", b"out_time_us") and value.isdigit():
            on_count(name.decode(), int(value))

    options = ("-hide_banner", "-nostdin", "-nostats", "-y", "-progress", "pipe:1", "-v", level)
    return (await _run(["ffmpeg", *options, *arguments], folder, on_line)).log


async def _run(
    command: Sequence[str],
    folder: Path | None,
    on_line: Callable[[bytes], None] | None = None,
) -> FfmpegResult:
    """Runs the program. Cancelling this ends it."""
    with tempfile.TemporaryFile() as log:
        try:
            # asyncio starts one in just this way, but its transport outlives a loop that is closed.
            process = Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=log, cwd=folder)  # noqa: ASYNC220
        except OSError as error:
            raise FfmpegError(system_cause(error)) from error
        with process:
            assert process.stdout, "it is a pipe"
            try:
                while on_line and (line := await abandonable(process.stdout.readline)):
                    on_line(line)
                output = await abandonable(process.stdout.read)
                await abandonable(process.wait)
            finally:
                process.kill()
        log.seek(0)
        said = log.read().decode(errors="replace")
    # Before version 7, a disk that fills up at the very end leaves the exit code at 0.
    if process.returncode or "Error writing trailer" in said:
        raise FfmpegError(" ".join(said.splitlines()[:_LINES_QUOTED]) or str(process.returncode))
    return FfmpegResult(output, said)
