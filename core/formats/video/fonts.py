"""Makes sure that burnt-in subtitles have their fonts, since a missing one draws empty boxes."""

import asyncio
import re
import shutil
import subprocess
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.formats.subtitles.ass_file import EVENTS_HEADER
from diglot.core.formats.video.ffmpeg import FfmpegError, Stream, address_of, ffmpeg

FOLDER = "fonts"

_NO_GLYPH = re.compile(r"failed to find any fallback with glyph 0x([0-9A-Fa-f]+)")
_TRIAL = "glyphs.ass"
_CHARACTERS_NAMED = 10
_CHARACTERS_A_LINE = 50


async def unpack_fonts(video: Path, streams: Sequence[Stream], folder: Path) -> None:
    """Puts the video's attachments where libass looks. Their own names may lead anywhere."""
    (folder / FOLDER).mkdir()
    dumps = [
        word
        for stream in streams
        if stream.codec_type == "attachment"
        for word in (f"-dump_attachment:{stream.index}", f"{FOLDER}/{stream.index}.ttf")
    ]
    if dumps:
        nothing = ("-map", "0:V:0", "-c", "copy", "-t", "0", "-f", "null", "-")
        await ffmpeg([*dumps, "-i", address_of(video), *nothing], folder)


async def require_glyphs(text: str, fonts: Sequence[str], folder: Path) -> None:
    """Has libass draw each of the text's characters, and raises DiglotError if it lacks any.

    libass falls back on any installed font, but on an attached one only by name, so each of the
    `fonts` gets its turn.
    """
    characters = "".join(sorted(set(filter(_is_drawn, text))))
    missing = set(characters)
    for font in fonts or ["Arial"]:
        if missing:
            missing &= await _lacking("".join(sorted(missing)), font, folder)
    if missing:
        raise DiglotError(
            _(
                "No installed font can show {characters}. Install one that can: on Debian and "
                "Ubuntu, the packages fonts-noto-core and fonts-noto-cjk have most scripts.",
                characters=" ".join(sorted(missing)[:_CHARACTERS_NAMED]),
            )
        )


async def require_family(family: str) -> None:
    """Raises DiglotError if fontconfig, where there is one, does not know the font."""
    if not (program := shutil.which("fc-list")):
        return
    command = [program, "--format", "%{family},"]
    listed = await asyncio.to_thread(subprocess.run, command, capture_output=True, check=False)
    if family.casefold() not in listed.stdout.decode(errors="replace").casefold().split(","):
        raise DiglotError(
            _("The font {font} is not installed. Install it, or leave out --font.", font=family)
        )


def _is_drawn(character: str) -> bool:
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return (
        unicodedata.category(character)[0] in "LMNPS"
        and not is_selector
        and character not in "{}\\"
    )


async def _lacking(characters: str, font: str, folder: Path) -> set[str]:
    lines = (
        characters[at : at + _CHARACTERS_A_LINE]
        for at in range(0, len(characters), _CHARACTERS_A_LINE)
    )
    events = "".join(
        f"Dialogue: 0,0:00:00.00,0:00:09.00,Default,,0,0,0,,{{\\fn{font}}}{line}\n"
        for line in lines
    )
    script = f"[Script Info]\nScriptType: v4.00+\n\n{EVENTS_HEADER}{events}"
    (folder / _TRIAL).write_text(script, "utf-8")
    picture = ("-f", "lavfi", "-i", "color=size=64x64", "-frames:v", "1")
    drawing = ("-vf", f"ass={_TRIAL}:fontsdir={FOLDER}", "-f", "null", "-")
    try:
        log = await ffmpeg([*picture, *drawing], folder, level="warning")
    except FfmpegError as error:
        if "filter" not in str(error).lower():
            raise
        raise DiglotError(
            _("This ffmpeg cannot draw subtitles. Install one that was built with libass.")
        ) from error
    lacking = {chr(int(code, 16)) for code in _NO_GLYPH.findall(log)}
    return set(characters) if "\0" in lacking else lacking  # It found no font at all.
