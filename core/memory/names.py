"""Checks a memory's name, and finds its file."""

import re
import unicodedata
from pathlib import Path

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.home import data_folder
from diglot.core.base.messages import _

NO_MEMORY = "none"
_NAME = re.compile(r"\w[\w .&+-]{0,59}")


def memory_name(typed: str) -> str:
    """Returns the name as it is stored, however it was capitalised."""
    name = unicodedata.normalize("NFKC", typed).strip().casefold()
    if not _NAME.fullmatch(name):
        raise UsageError(
            _(
                "“{name}” is not a valid memory name. Use up to 60 letters, digits, spaces and "
                "hyphens. To import a TMX file, run `diglot memory import NAME FILE`.",
                name=typed,
            )
        )
    return name


def memory_file(name: str) -> Path:
    return _folder() / f"{memory_name(name)}.db"


def memory_names() -> list[str]:
    return sorted(path.stem for path in _folder().glob("*.db"))


def must_exist(name: str) -> None:
    if memory_file(name).exists():
        return
    if others := ", ".join(memory_names()):
        raise DiglotError(
            _("No memory is named {name}. There are: {others}.", name=name, others=others)
        )
    raise DiglotError(
        _(
            "No memory is named {name}. --memory and `diglot memory import NAME FILE` make one.",
            name=name,
        )
    )


def _folder() -> Path:
    return data_folder() / "memories"
