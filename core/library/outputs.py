"""Tells which files are translations, exports or reports of others."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from diglot.core.formats import format_of
from diglot.core.formats.file_names import read_name
from diglot.core.formats.outputs import can_be_made_of_any_source

_OUTPUT = re.compile(
    r"(?P<base>.+)\.(?P<code>[a-z]{2,3})(?:-[A-Z][a-z]{3})?(?:-[A-Z]{2}|-\d{3})?"
    r"(?:\.(?:forced|table|report|review|changes))*"
)


def is_named_as_output(path: Path) -> bool:
    return bool(_OUTPUT.fullmatch(path.stem))


def made_from_others(paths: Sequence[Path], source_code: str | None) -> set[Path]:
    """Returns the files named BASE.LANGUAGE whose original is beside them or above."""
    by_base: defaultdict[tuple[Path, str], list[Path]] = defaultdict(list)
    for path in paths:
        for base in {path.stem, read_name(path).base}:
            by_base[path.parent, base].append(path)

    def has_original(path: Path, base: str) -> bool:
        beside = by_base.get((path.parent, base), ())
        above = (other for up in path.parent.parents for other in by_base.get((up, base), ()))
        # A video's subtitles are often kept in a folder below it.
        others = (*beside, *(other for other in above if not format_of(other).is_media))
        return any(_can_come_from(path, other, base, source_code) for other in others)

    return {
        path
        for path in paths
        if (named := _OUTPUT.fullmatch(path.stem))
        and named["code"] != source_code
        and has_original(path, named["base"])
        and _is_language(named["code"])
    }


def _can_come_from(path: Path, other: Path, base: str, source_code: str | None) -> bool:
    if format_of(path).is_media:  # It may be a copy with subtitles.
        return format_of(other).is_media and other.stem == base
    is_same_kind = path.suffix.lower() == other.suffix.lower()
    has_cues = format_of(path).has_cues and format_of(other).is_timed
    fits = is_same_kind or has_cues or can_be_made_of_any_source(path)
    return fits and _unlikeliness(other, base, source_code) < _unlikeliness(path, base, source_code)


def _unlikeliness(path: Path, base: str, source_code: str | None) -> tuple[int, bool]:
    """Returns how little it looks like an original."""
    name = read_name(path)
    named = None if format_of(path).is_media else _OUTPUT.fullmatch(path.stem)
    is_export = can_be_made_of_any_source(path)
    if name.code and name.base == base:
        return 1 if name.code == (source_code or "en") else 2, is_export
    return 3 if named and named["base"] == base else 0, is_export


@cache
def _is_language(code: str) -> bool:
    """Counts only written ones: nearly any three letters, as in `a.old.md`, name some language."""
    import langcodes

    return langcodes.tag_is_valid(code) and (
        len(code) == 2 or langcodes.get(code).writing_population() > 0
    )
