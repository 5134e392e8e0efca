"""Builds the commands that diglot prints, so that each does what it says when it is pasted."""

import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path


def command_line(name: str, *arguments: str | Path, **options: object) -> str:
    """Returns `diglot NAME ARGUMENTS OPTIONS`, quoted for the shell.

    Paths are made absolute, so that the command works in any folder. An option that is None or
    empty is left out, True gives `--flag`, and False gives `--no-flag`.
    """
    values = [_word(argument) for argument in arguments]
    flags = [word for option, value in options.items() for word in _flag(option, value)]
    if any(value.startswith("-") for value in values):
        words = ["diglot", *name.split(), *flags, "--", *values]
    else:
        words = ["diglot", *name.split(), *values, *flags]
    return _quoted(words)


def install_command(extra: str) -> str:
    """Returns the command that adds an extra to the environment which diglot runs in."""
    wanted = f"diglot[{extra}]"
    if find_spec("pip"):
        return _quoted([sys.executable, "-m", "pip", "install", wanted])
    return _quoted(["uv", "pip", "install", "--python", sys.executable, wanted])


def _quoted(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _flag(option: str, value: object) -> list[str]:
    name = option.replace("_", "-")
    if value is None or value == "":
        return []
    if isinstance(value, bool):
        return [f"--{name}" if value else f"--no-{name}"]
    return [f"--{name}", _word(value)]


def _word(value: object) -> str:
    return str(value.absolute() if isinstance(value, Path) else value)
