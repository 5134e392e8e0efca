"""The errors that a user can act on, and how a command can end."""

from collections.abc import Iterable
from enum import IntEnum

from diglot.core.base.messages import N_, Message, _, shown

_SYSTEMS_OWN = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Operation not permitted"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
    N_("File name too long"),
    N_("No space left on device"),
    N_("Read-only file system"),
    N_("Too many open files"),
    N_("Input/output error"),
)
"""The usual `strerror`s, listed for the catalogue: Python gives them in English in any locale."""


class Exit(IntEnum):
    COMPLETE = 0
    ERROR = 1
    USAGE = 2
    NEEDS_A_PERSON = 3
    INTERRUPTED = 130


class DiglotError(Exception):
    """An error that is shown with no traceback. It says what happened, where, and what to do."""

    def __init__(self, wording: str | Message) -> None:
        super().__init__(wording if isinstance(wording, str) else shown(wording))
        self.wording = wording
        """An error that may be stored is given a `Message`, so that it keeps to no language."""


class UsageError(DiglotError):
    """The options make no sense, whatever the files hold."""


class SeveralTargetsError(UsageError):
    """No language was named, and the files have jobs into more than one."""

    def __init__(self, tags: Iterable[str]) -> None:
        self.tags = sorted(tags)
        super().__init__(
            _(
                "There are jobs for several languages: {tags}. Choose one with --to.",
                tags=", ".join(self.tags),
            )
        )


class PasswordError(DiglotError):
    """A file needs a password, which is read from the environment."""

    VARIABLE = "DIGLOT_PDF_PASSWORD"


class MalformedError(DiglotError):
    """A text that cannot be read. The caller that knows the file's name adds it."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(_("line {line}: {problem}", line=line, problem=problem))
        self.line = line


def system_problem(path: object, error: OSError) -> str:
    return _("{path}: {cause}.", path=path, cause=system_cause(error))


def system_cause(error: OSError) -> str:
    return shown(error.strerror or str(error))
