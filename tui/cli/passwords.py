"""Asks for a file's password before a command starts, while the terminal is still free."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from diglot.core.base.errors import PasswordError
from diglot.core.base.messages import _
from diglot.core.text.controls import without_controls

_TRIES = 3


def ask_for_passwords(arguments: Sequence[str]) -> None:
    """Keeps the answer in the environment, where a script would put it. It is never stored."""
    paths = [Path(each) for each in arguments if os.path.isfile(each)]  # noqa: PTH113 (never raises)
    if not (paths and sys.stdin and sys.stdin.isatty()):
        return
    from diglot.core.formats import format_of

    for path in paths:
        for _try in range(_TRIES):
            if format_of(path).is_locked(path):
                question = _("The password of {path}", path=without_controls(path.name))
                os.environ[PasswordError.VARIABLE] = click.prompt(
                    question, hide_input=True, err=True
                )
