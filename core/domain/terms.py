"""A glossary's entry."""

from diglot.core.base.value import Value

LEAVE_AS_IS = "="


class Term(Value, frozen=True):
    source: str
    target: str
    """The rendering, or LEAVE_AS_IS."""
    aliases: tuple[str, ...] = ()
    """Other spellings in the source that take the same rendering."""
    variants: tuple[str, ...] = ()
    """Other renderings that pass."""
    forbidden: tuple[str, ...] = ()
    note: str = ""
    confirmed: bool = False
    """By a person. Otherwise it is a model's proposal."""
    rivals: tuple[str, ...] = ()
    """Other renderings that a model put forward: a conflict to settle."""
    replaced: tuple[str, ...] = ()
    """Old renderings that code replaces in answers that land later. Also in `forbidden`."""
    suggestion: str = ""
    """The rendering that the curator would prefer to one in use. The person decides."""
    advisory: bool = False
    """From a term base that is only advice: the model is told of it, and it never blocks."""

    @property
    def key(self) -> str:
        return term_key(self.source)

    @property
    def rendering(self) -> str:
        """What should stand in the translation."""
        return self.source if self.target == LEAVE_AS_IS else self.target


class Edition(Value, frozen=True):
    """The glossary's file, as it was once written."""

    digest: str
    terms: tuple[Term, ...]


def term_key(source: str) -> str:
    """Returns a term's key. Two entries with one key are one term."""
    return " ".join(source.casefold().split())
