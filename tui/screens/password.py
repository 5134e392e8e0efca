"""Asks for the password of a file that was picked at the desk."""

import os
from pathlib import Path

from diglot.core.base.errors import DiglotError, PasswordError
from diglot.core.base.messages import _
from diglot.core.formats import format_of
from diglot.tui.screens.questions import Form, Question
from diglot.tui.widgets.inputs import Field


class PasswordForm(Form):
    """Keeps the answer in the environment, as the command line does. It is never stored."""

    def __init__(self, path: Path) -> None:
        heading = _("{file} needs a password", file=path.name)
        super().__init__(heading, {"password": Question(_("Password"))}, check=self._try)
        self._path = path

    def on_mount(self) -> None:
        self.query_one(Field).password = True

    def _try(self, _answers: dict[str, str]) -> None:
        field = self.query_one(Field)
        os.environ[PasswordError.VARIABLE] = field.value  # The answers have lost their spaces.
        if format_of(self._path).is_locked(self._path):
            field.clear()
            raise DiglotError(_("That password is wrong."))
