"""Measures a subtitle: how wide its lines are, and how fast it must be read."""

from unicodedata import category, combining, east_asian_width

from diglot.core.domain.document import Segment
from diglot.core.domain.timing import ShownCue
from diglot.core.sheet.rows import Sheet
from diglot.core.style.typography import has_wide
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax, pieces_of
from diglot.core.text.scripts import IDEOGRAPHIC


def visible(text: str, syntax: Syntax) -> str:
    """Returns the text without its markup."""
    return "".join(piece.text for piece in pieces_of(text, syntax) if not piece.span)


def width(line: str, language: Language) -> float:
    """Returns a line's width. Among full-width characters, a Latin letter counts half."""
    line = _without_unseen(line)
    if language.script in (*IDEOGRAPHIC, "Kore"):
        return sum(1 if east_asian_width(c) in "WFA" else 0.5 for c in line)
    return len(line) if line.isascii() else sum(not combining(c) for c in line)


def widths(text: str, syntax: Syntax, language: Language) -> list[float]:
    return [width(line.strip(), language) for line in visible(text, syntax).split("\n")]


def fits(sheet: Sheet, text: str) -> bool:
    if len(text) <= sheet.style.line_length and "\n" not in text:
        return True
    return lines_fit(sheet, visible(text, sheet.syntax))


def lines_fit(sheet: Sheet, words: str) -> bool:
    """Returns whether words with no markup keep to the style's limits."""
    style, lines = sheet.style, words.split("\n")
    return len(lines) <= style.max_lines and all(
        width(line.strip(), sheet.target_language) <= style.line_length for line in lines
    )


def reading_speed(segment: Segment | ShownCue, words: str) -> float | None:
    """Returns the characters a second of words with no markup, or None with no duration."""
    if segment.start is None or segment.end is None or segment.end <= segment.start:
        return None
    return length_to_read(words) * 1000 / (segment.end - segment.start)


def length_to_read(words: str) -> float:
    """Returns how many characters count toward the reading speed."""
    text = " ".join(_without_unseen(words).split())
    if not text.isascii() and has_wide(text):
        return sum(0.5 if c.isascii() else 1 for c in text if c.isalnum())
    return len(text)


def _without_unseen(text: str) -> str:
    """Removes the characters that take no room, such as those that give a line its direction."""
    return text if text.isascii() else "".join(c for c in text if category(c) != "Cf")
