"""What a job is written as, and how such a file is recognised later."""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from msgspec.structs import replace

from diglot.core.base.errors import UsageError
from diglot.core.base.files import Content, blame
from diglot.core.base.messages import _
from diglot.core.domain.corrections import REFERENCE
from diglot.core.formats import EXPORTS, FORMATS, format_of
from diglot.core.formats.format import Format

VIDEO = "video"
"""The name of the output that is a copy of the job's video, with its subtitles."""

_DIALECTS = (".ssa", ".itt")
"""These promise more than their format does, so only a source of that kind is written so."""
_VIDEO_SAMPLE_BYTES = 1 << 20
_IMPLIED_EXPORTS = ("xliff", "tmx")
"""A name that ends in .docx or .html may be meant as the translation, so it implies no export."""
_HANDED_OVER = re.compile(f'subject>{REFERENCE}|build-num="{REFERENCE}|"diglot-report"'.encode())
_OPENING_BYTES = 4096


def choose_output(
    source: Path, own_suffix: str, name: str | None, wanted_suffix: str = ""
) -> tuple[str | None, str]:
    """Returns the name of the format to write, which is None for the job's own, and its suffix.

    `own_suffix` is that of the job's own output. Raises UsageError unless the job can be written
    as the format `name`, in a file that ends in `wanted_suffix`.
    """
    own = format_of(own_suffix)
    conversions = [format for format in FORMATS if format.name in own.converts_to]
    # The job's own comes last, so that an XLIFF source has its own targets filled.
    possible = {format.name: format for format in (*EXPORTS, *conversions, own)}
    name = name or _implied(source, own, conversions, wanted_suffix)
    if name not in possible:
        raise UsageError(
            _(
                "{path} cannot be written as {format}. It can be written as: {formats}.",
                path=source,
                format=name,
                formats=", ".join(reversed(possible)),
            )
        )
    chosen = possible[name]
    is_own = chosen is own
    suffix = own_suffix if is_own else chosen.suffixes[0]
    suffixes = (each for each in chosen.suffixes if is_own or each not in _DIALECTS)
    check_output_name(source, replace(chosen, suffixes=tuple(suffixes)), wanted_suffix)
    return None if is_own else name, suffix


def check_output_name(source: Path, format: Format, wanted_suffix: str) -> None:
    """Raises UsageError if a file of this format would belie a name that ends so."""
    if wanted_suffix and wanted_suffix.lower() not in format.suffixes:
        raise UsageError(
            _(
                "{path} is written as {suffix}, so -o cannot end in {wanted}.",
                path=source,
                suffix="." + format.suffixes[0].rpartition(".")[2],
                wanted=wanted_suffix,
            )
        )


def is_export(name: str | None) -> bool:
    """Tells whether `choose_output` named a file for a reviewer or another tool."""
    return any(format.name == name for format in EXPORTS)


def output_content(path: Path) -> Content:
    """Returns what stands in an output's place, to compare with what was written there."""
    return video_sample(path) if format_of(path).is_media else format_of(path).load(path)


def video_sample(path: Path) -> bytes:
    """Returns a video's size and its two ends. They hold its index, which any edit changes."""
    with blame(path), path.open("rb") as file:
        start = file.read(_VIDEO_SAMPLE_BYTES)
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _VIDEO_SAMPLE_BYTES))
        return size.to_bytes(8) + start + file.read()


def can_be_made_of_any_source(path: Path) -> bool:
    """Tells whether the suffix is that of an export, or of an article."""
    suffix = path.suffix.lower()
    return suffix == ".md" or any(suffix in format.suffixes for format in EXPORTS)


def is_handed_over(path: Path) -> bool:
    """Tells whether it went out for review. Clients rename such files, so the content tells."""
    suffix, opening = path.suffix.lower(), b""
    # Whatever is wrong with it is said when it is read as a source.
    with suppress(OSError, BadZipFile, KeyError, RuntimeError, ValueError, EOFError, zlib.error):
        if suffix == ".docx":
            with ZipFile(path) as package, package.open("docProps/core.xml") as part:
                opening = part.read(_OPENING_BYTES)
        elif suffix == ".html" or format_of(path).is_bilingual:
            with path.open("rb") as file:
                opening = file.read(_OPENING_BYTES)
    return bool(_HANDED_OVER.search(opening))


def _implied(source: Path, own: Format, conversions: list[Format], wanted_suffix: str) -> str:
    """Returns the format that `-o` implies. A video's track becomes SRT by default."""
    exports = [format for format in EXPORTS if format.name in _IMPLIED_EXPORTS]
    for format in (own, *conversions, *exports):
        if wanted_suffix in format.suffixes:
            return format.name
    return "srt" if format_of(source).is_media and own.has_cues else own.name
