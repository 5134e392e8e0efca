"""What a format's walk gives for each stretch of words, and how that is written back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from diglot.core.base.messages import Message, message
from diglot.core.base.xmlfile import Element
from diglot.core.domain.document import Kind, Occurrence
from diglot.core.formats.base import Layout
from diglot.core.formats.trees.tags import End, Tag, Token

HIDDEN = message(
    "Hidden text stays as it is, and is not sent to the model. To have it translated, make it "
    "visible in the source."
)


class Passage(ABC):
    """A paragraph, a heading, a cell or an attribute, while its tree is open."""

    tokens: Sequence[Token]
    place: str = ""
    """Where it stands. It is unique in its part, and the same in a translation of the file."""
    key = ""
    """The ID that the file itself gives it, if any."""
    kind = Kind.PARAGRAPH
    level = 0
    scene = False
    page = 0
    """The slide or the sheet that it is on, from 1."""
    occurrences: Sequence[Occurrence] = ()
    """The places that show it, where its page does not say enough."""
    note = ""
    reference = ""
    """In a footnote, the tag with which the text refers to that."""
    is_shared = False
    """It takes the segments of an earlier shared passage that has the same text."""
    anchors: Sequence[str] = ()
    """The names by which links lead here."""
    label_of: str | None = None
    """It may repeat other words: those at this anchor, or if that is empty, any heading."""

    @abstractmethod
    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        """Writes the tokens in its place."""

    def add(self, tokens: Sequence[Token], layout: Layout) -> bool:
        """Puts a translation below it. Gives False if there is no room for a line of its own."""
        return False

    def invent(self, written: str) -> Tag | None:
        """Makes a tag that a translation has and the source lacks, if the format can write it."""
        return None


class PlainText(Passage):
    """An attribute, or the text of an element that takes no markup."""

    def __init__(self, element: Element, attribute: str = "", place: str = "") -> None:
        self._element, self._attribute, self.place = element, attribute, place
        text = element.get(attribute) if attribute else element.text
        self.tokens = [" ".join((text or "").split())]

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        if not (text := " ".join("".join(t for t in tokens if isinstance(t, str)).split())):
            return  # Titles and labels must not be empty.
        if self._attribute:
            self._element.set(self._attribute, text)
        else:
            self._element.text = text


class Untouched(Passage):
    """Text that is not translated."""

    tokens = ()

    def __init__(self, *, shown: str = "", reason: Message | None = None) -> None:
        """`shown` is text for the reviser to see, such as code. `reason` is told to the user."""
        self.shown, self.reason = shown, reason

    def replace(self, tokens: Sequence[Token], layout: Layout) -> None:
        raise AssertionError("it has no segment")


def nest(
    parent: Element, after: Element | None, tokens: Sequence[Token], make: Callable[[Tag], Element]
) -> None:
    """Puts the tokens into `parent`, after that child or else at its start."""
    for token in tokens:
        if isinstance(token, End):
            above = parent.getparent()
            assert above is not None
            parent, after = above, parent
        elif isinstance(token, Tag):
            element = make(token)
            element.tail = None
            _insert(parent, after, element)
            parent, after = (element, None) if token.paired else (parent, element)
        elif after is None:
            parent.text = (parent.text or "") + token
        else:
            after.tail = (after.tail or "") + token


def _insert(parent: Element, after: Element | None, element: Element) -> None:
    if after is None:
        parent.insert(0, element)
    else:
        after.addnext(element)
