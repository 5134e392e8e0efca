"""Picks one of a video's subtitle tracks."""

import asyncio
from contextlib import suppress
from pathlib import Path

from rich.text import Text

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.formats import format_of
from diglot.core.formats.video.tracks import Track, list_tracks
from diglot.tui.screens.questions import Pick
from diglot.tui.themes import Ink
from diglot.tui.widgets.texts import row


async def track_picker(path: Path) -> Pick[Track] | None:
    """None unless the file is a video with some track of text."""
    tracks: list[Track] = []
    if format_of(path).is_media:
        with suppress(DiglotError):
            tracks = await asyncio.to_thread(list_tracks, path)
    usable = [track for track in tracks if track.text]
    return Pick(_("Which track of {file}?", file=path.name), usable, _draw) if usable else None


def _draw(track: Track, _width: int, ink: Ink) -> Text:
    return Text.assemble(" ", row(track.label), "  ", (track.codec, ink.muted))
