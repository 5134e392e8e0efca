"""Languages: their names, and the data that checks and layouts need."""

from diglot.core.document import Value


class Language(Value, frozen=True):
    tag: str
    """BCP 47, as it goes into file names: `zh-CN`, `de`. `und` when it is not known."""
    name: str
    """In English, for prompts: `Simplified Chinese`."""
    script: str = "Latn"
    """ISO 15924: `Latn`, `Hans`, `Hant`, `Jpan`, `Kore`, `Cyrl`."""
    spaced: bool = True
    """Whether spaces stand between its words."""
    line_length: int = 42
    max_lines: int = 2
    reading_speed: float = 20
    """Characters a second."""

    @property
    def code(self) -> str:
        """The tag without script or region: `zh`."""
        return self.tag.partition("-")[0]
