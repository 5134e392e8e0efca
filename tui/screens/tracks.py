"""Picks one of a video's subtitle tracks, or a sound track to transcribe."""

import asyncio
from contextlib import suppress
from pathlib import Path

from rich.text import Text

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.formats import format_of
from diglot.core.formats.format import SPEECH
from diglot.core.formats.video.tracks import Track, list_tracks, sound_tracks
from diglot.tui.screens.questions import Pick
from diglot.tui.themes import Ink
from diglot.tui.widgets.texts import row


async def track_picker(path: Path) -> Pick[Track] | None:
    """Returns None unless the file has a track of text, or several of sound."""
    usable: list[Track] = []
    if format_of(path).is_media:
        with suppress(DiglotError):
            usable = await asyncio.to_thread(_usable_tracks, path)
    return Pick(_("Which track of {file}?", file=path.name), usable, _draw) if usable else None


def _usable_tracks(path: Path) -> list[Track]:
    texts = [track for track in list_tracks(path) if track.text]
    sounds = sound_tracks(path) if SPEECH.is_installed else []
    return [*texts, *sounds] if texts or len(sounds) > 1 else []


def _draw(track: Track, _width: int, ink: Ink) -> Text:
    kind = track.codec if track.text else _("sound, to transcribe")
    return Text.assemble(" ", row(track.label), "  ", (kind, ink.muted))
