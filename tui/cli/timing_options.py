"""What `retime` and `check` share: the options about the film, and the wait while it is read."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.messages import _
from diglot.tui.cli import options

if TYPE_CHECKING:
    from diglot.core.domain.timeline import Timeline

T = TypeVar("T")

film = options.group(
    click.option(
        "--video",
        type=options.PATH,
        metavar="FILE",
        help="The video to read the frame rate and the shot changes from.",
    ),
    click.option(
        "--frame-rate",
        metavar="RATE",
        help="The video's frame rate, such as 25, 23.976 or 29.97df for drop-frame.",
    ),
)


def read_option(flag: str, read: Callable[[str], T], typed: str | None) -> T | None:
    """Reads an option's value, and makes a usage error of a mistake in it."""
    try:
        return None if typed is None else read(typed)
    except DiglotError as error:
        raise UsageError(f"{flag}: {error}") from None


def timeline_of(video: Path | None, frame_rate: str | None) -> "Timeline":
    """Returns what the two options say, for subtitles that have no job."""
    from diglot.core.domain.frames import FrameRate
    from diglot.core.domain.timeline import Timeline
    from diglot.core.formats.video.footage import footage_of

    rate = read_option("--frame-rate", FrameRate.read, frame_rate)
    if not video:
        return Timeline(rate=rate)
    with scanning() as progress:
        footage = footage_of(video, progress)
    footage.require_rate(rate or footage.rate)
    return Timeline(rate=footage.rate, footage=footage)


@contextmanager
def scanning() -> Iterator[Callable[[float], None]]:
    """Gives what to tell the share of the video that has been read. A terminal gets a bar."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        row = bar.add_task(_("Finding the shot changes"), total=1, visible=False)
        yield lambda share: bar.update(row, completed=share, visible=True)
