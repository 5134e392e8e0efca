"""The paragraph that opens an article. It translates nothing, so it is no segment."""

from diglot.core.base.value import Value


class Introduction(Value, frozen=True):
    text: str = ""
    by_person: bool = False
    """The person wrote it, or with no text left it out. The model then waits to be asked."""
    instruction: str | None = None
    """The person has asked for a new one, in these words. They may be empty."""
    has_failed: bool = False
    """The model was given up on, until the next run or retry."""

    @property
    def is_due(self) -> bool:
        is_missing = not (self.text or self.by_person)
        return not self.has_failed and (is_missing or self.instruction is not None)
