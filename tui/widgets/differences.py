"""One text as it differs from another."""

from rich.cells import cell_len
from rich.text import Text

from diglot.core.text.differences import differences
from diglot.tui.safe import one_row
from diglot.tui.themes import Ink

_LONGEST_WORD = 12


def diff(before: str, after: str, ink: Ink) -> Text:
    """Marks the changed words with signs as well as colour, so that any terminal shows them."""
    text = Text()
    for old, new in differences(one_row(before), one_row(after)):
        if old == new:
            text.append(old)
            continue
        if old:
            text.append(f"[-{old}-]", ink.removed)
        if new:
            text.append(f"{{+{new}+}}", ink.added)
    return text


def from_first_change(text: Text, lead: int = 12) -> Text:
    """For a line too short to show all of a paragraph."""
    first = min((span.start for span in text.spans), default=0)
    if first <= 2 * lead:
        return text
    return Text.assemble("…", text[_whole_word(text, first - lead, -1) :])


def _whole_word(text: Text, at: int, direction: int) -> int:
    """Where to cut instead, so as not to cut a word. Chinese may be cut anywhere."""
    plain = text.plain
    for cut in range(at, at + direction * _LONGEST_WORD, direction):
        around = plain[max(0, cut - 1) : cut + 1]
        if not (len(around) == cell_len(around) == 2 and around.isalnum()):
            return cut
    return at
