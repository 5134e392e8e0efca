"""Decides what a translation's file is called, and where it goes."""

from pathlib import Path

from diglot.core.base.errors import UsageError
from diglot.core.base.files import real
from diglot.core.base.messages import _
from diglot.core.formats.file_names import read_name
from diglot.core.text.languages import Language


def output_path(
    source: Path,
    target: Language,
    suffix: str,
    *,
    destination: Path | None = None,
    into_folder: bool = False,
    root: Path | None = None,
) -> Path:
    """Returns where an output goes. A destination is a file unless `into_folder`."""
    if destination and not into_folder:
        if _is_same(destination, source):
            raise UsageError(
                _("{path} is the source itself. Give -o another name.", path=destination)
            )
        return destination
    folder = source.parent
    if destination:
        folder = destination / folder.relative_to(root) if root else destination
    name = read_name(source, target)
    ending = f".{target.tag}{'.forced' if name.forced else ''}{suffix.lower()}"
    output = folder / (name.base + ending)
    return folder / (source.stem + ending) if _is_same(output, source) else output


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return real(one) == real(other)
