"""What an alignment finds."""

from diglot.core.base.value import Value
from diglot.core.domain.document import Author, Revision, Translation
from diglot.core.domain.terms import Term


class Pair(Value, frozen=True):
    segment: int
    translation: Translation
    doubt: str = ""
    """Why a person should look at it; empty when it is sure."""
    joined: bool = False
    """It and the segment before were translated as one."""

    @property
    def revision(self) -> Revision:
        cause = "guess" if self.doubt else "import"
        return Revision(self.translation, Author.IMPORT, cause, self.joined)


class Leftover(Value, frozen=True):
    """Text of the existing translation that matched nothing."""

    line: int
    text: str


class Alignment(Value, frozen=True):
    pairs: list[Pair]
    unmatched: list[Leftover]
    terms: list[Term] = []
