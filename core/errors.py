"""The errors that a user can act on."""


class DiglotError(Exception):
    """Shown as it is, with no traceback. Says what happened, where, and what to do next."""


class UsageError(DiglotError):
    """The options make no sense, whatever the files hold."""


class MalformedError(DiglotError):
    """A text that cannot be read. The caller that knows the file's name adds it."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")
        self.line = line
