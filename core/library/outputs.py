"""Tells which files are translations, exports or reports of others."""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from diglot.core.domain.corrections import REFERENCE
from diglot.core.formats import SUBTITLE_SUFFIXES, XLIFF_SUFFIXES
from diglot.core.library.naming import read_name
from diglot.core.library.video import VIDEO_SUFFIXES

_OUTPUT = re.compile(
    r"(?P<base>.+)\.(?P<code>[a-z]{2,3})(?:-[A-Z][a-z]{3})?(?:-[A-Z]{2}|-\d{3})?"
    r"(?:\.(?:forced|table|report|review|changes))*"
)
_FROM_ANY_SOURCE = frozenset({".xlf", ".xliff", ".tmx", ".docx", ".html", ".md"})
_HANDED_OVER = re.compile(f'subject>{REFERENCE}|build-num="{REFERENCE}|"diglot-report"'.encode())
_OPENING_BYTES = 4096


def is_handed_over(path: Path) -> bool:
    """Whether it went out for review. Clients rename such files, so the content tells."""
    suffix, opening = path.suffix.lower(), b""
    # Whatever is wrong with it is said when it is read as a source.
    with suppress(OSError, BadZipFile, KeyError, RuntimeError, ValueError, EOFError, zlib.error):
        if suffix == ".docx":
            with ZipFile(path) as package, package.open("docProps/core.xml") as part:
                opening = part.read(_OPENING_BYTES)
        elif suffix in {*XLIFF_SUFFIXES, ".html"}:
            with path.open("rb") as file:
                opening = file.read(_OPENING_BYTES)
    return bool(_HANDED_OVER.search(opening))


def is_named_as_output(path: Path) -> bool:
    return bool(_OUTPUT.fullmatch(path.stem))


def made_from_others(paths: Sequence[Path], source_code: str | None) -> set[Path]:
    """Those named BASE.LANGUAGE whose original is beside them, or in a folder above."""
    by_base: defaultdict[tuple[Path, str], list[Path]] = defaultdict(list)
    for path in paths:
        for base in {path.stem, read_name(path).base}:
            by_base[path.parent, base].append(path)

    def has_original(path: Path, base: str) -> bool:
        beside = by_base.get((path.parent, base), ())
        above = (other for up in path.parent.parents for other in by_base.get((up, base), ()))
        # A video's subtitles are often kept in a folder below it.
        others = (*beside, *(other for other in above if not _is_video(other)))
        return any(_can_come_from(path, other, base, source_code) for other in others)

    return {
        path
        for path in paths
        if (named := _OUTPUT.fullmatch(path.stem))
        and named["code"] != source_code
        and not _is_video(path)
        and has_original(path, named["base"])
        and _is_language(named["code"])
    }


def _can_come_from(path: Path, other: Path, base: str, source_code: str | None) -> bool:
    suffix, theirs = path.suffix.lower(), other.suffix.lower()
    has_cues = suffix in SUBTITLE_SUFFIXES and theirs in SUBTITLE_SUFFIXES | VIDEO_SUFFIXES
    fits = suffix == theirs or has_cues or suffix in _FROM_ANY_SOURCE
    return fits and _unlikeliness(other, base, source_code) < _unlikeliness(path, base, source_code)


def _unlikeliness(path: Path, base: str, source_code: str | None) -> tuple[int, bool]:
    """How little it looks like an original."""
    name = read_name(path)
    named = None if _is_video(path) else _OUTPUT.fullmatch(path.stem)
    is_export = path.suffix.lower() in _FROM_ANY_SOURCE
    if name.code and name.base == base:
        return 1 if name.code == (source_code or "en") else 2, is_export
    return 3 if named and named["base"] == base else 0, is_export


def _is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


@cache
def _is_language(code: str) -> bool:
    """One that is written. Nearly any three letters, as in `notes.old.md`, name some language."""
    import langcodes

    return langcodes.tag_is_valid(code) and (
        len(code) == 2 or langcodes.get(code).writing_population() > 0
    )
