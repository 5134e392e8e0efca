"""Plays a cue in mpv."""

import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.threads import abandonable
from diglot.core.formats import format_of, is_playable
from diglot.core.formats.file_names import read_name
from diglot.core.formats.video.tracks import sound_tracks
from diglot.core.store.clues import is_output

_SUBTITLE_FOLDERS = ("subs", "subtitles")
_MARGIN = 1.0
"""Seconds before and after the cue, so that its start and its end can be judged."""
_BLANK_PICTURE = "av://lavfi:color=color=0x303030:size=1280x720:rate=25"
# The user's own mpv.conf holds, but for what would hide the cue, take the terminal or leave traces.
_OPTIONS = (
    *("--input-terminal=no", "--quiet", "--msg-level=all=error", "--msg-color=no"),
    *("--sub-auto=no", "--sid=auto", "--sub-visibility=yes"),
    *("--resume-playback=no", "--save-position-on-quit=no"),
)


def find_player() -> str:
    if not (player := shutil.which("mpv")):
        raise DiglotError(
            _(
                "Playing a cue needs mpv. Install it with `brew install mpv`, "
                "`sudo apt install mpv` or `scoop install mpv`, or from mpv.io."
            )
        )
    return player


def find_video(source: Path) -> Path | None:
    """Returns the source itself, or the video of its name: beside it, or above its `Subs`."""
    if format_of(source).is_media:
        return source if source.is_file() else None
    folders = [source.parent]
    if source.parent.name.lower() in _SUBTITLE_FOLDERS:
        folders.append(source.parent.parent)
    name, base = source.name.casefold(), read_name(source).base.casefold()
    found: list[Path] = []
    for folder in folders:
        with suppress(OSError):
            videos = sorted(path for path in folder.iterdir() if is_playable(path))
            found += (path for path in videos if name.startswith(f"{path.stem.casefold()}."))
            found += (path for path in videos if path.stem.casefold().startswith(f"{base}."))

    def rank(path: Path) -> tuple[bool, int, bool]:
        return is_output(path), abs(len(path.stem) - len(base)), format_of(path).is_sound

    return min(found, key=rank, default=None)


async def play(
    player: str, video: Path | None, subtitles: Path, start: int, end: int, track: int | None = None
) -> None:
    """Plays until the cue is over or the window is closed. Cancelling closes it.

    `track` is the audio track to hear, by its number in the file.
    """
    first, last = max(0, start / 1000 - _MARGIN), max(start, end) / 1000 + _MARGIN
    if video:
        stretch = [f"--start={first:.3f}", f"--end={last:.3f}", "--", str(video)]
        if format_of(video).is_sound:  # With no window, there would be no subtitles.
            stretch.insert(0, "--force-window=yes")
        if track is not None:  # mpv counts only the audio tracks, from 1.
            tracks = await abandonable(partial(sound_tracks, video))
            stretch.insert(0, f"--aid={sum(each.index <= track for each in tracks)}")
    else:  # A generated picture cannot be sought in, so the subtitles come to it.
        stretch = [
            f"--sub-delay={-first:.3f}",
            "--",
            f"{_BLANK_PICTURE}:duration={last - first:.3f}",
        ]
    # Unlike --sub-files, this option does not part a name at its colons.
    arguments = [*_OPTIONS, f"--sub-files-append={subtitles}", *stretch]
    try:
        # asyncio starts one in just this way, but its transport outlives a loop that is closed.
        process = Popen(  # noqa: ASYNC220
            [player, *arguments], stdin=DEVNULL, stdout=PIPE, stderr=STDOUT
        )
    except OSError as error:
        raise DiglotError(_("mpv did not start: {reason}", reason=error.strerror)) from error
    try:
        said = (await abandonable(process.communicate))[0].decode(errors="replace").strip()
    finally:
        process.kill()
    if process.returncode:
        reason = " ".join(said.splitlines()[-2:]) or process.returncode
        raise DiglotError(_("mpv could not play the cue: {reason}", reason=reason))
