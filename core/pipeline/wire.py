"""The line format of requests and answers. docs/architecture.md shows it."""

import re
from collections.abc import Iterable, Mapping
from typing import get_args

from diglot.core.base.value import Value
from diglot.core.config.profiles import Mark
from diglot.core.domain.terms import Term
from diglot.core.text.markup import LINE_BREAK

CONTINUES = "cont"
"""Marks a record that goes on in the paragraph of the record before it."""
JOIN = "join"
"""Marks an answer whose words stand in the answer before it."""

_RECORD = re.compile(r"\s*(\d{1,9})(\s[^|｜]{0,200})?[|｜](.*)")
_TERM = re.compile(r"\s*term\s*\|([^|]*)\|([^|]*)\|?(.*)", re.IGNORECASE)
_FENCE = re.compile(r"\s*(?:(?:```|~~~)\w*|</?\w+>|---+)\s*")
_BLOCK_TAG = re.compile(
    r"<(/?(?:translate|context|glossary|notes|text|work|brief|facts|memory|approved))>",
    re.IGNORECASE,
)
_OTHER_BREAKS = re.compile("[\r\v\f\x1c-\x1e\x85\u2028\u2029]")


class Record(Value, frozen=True):
    id: int
    text: str
    mark: str = ""

    @property
    def is_answer(self) -> bool:
        """Whether it is a translation, a drop or a join, and not a mark that goes with one."""
        return self.mark in ("", "top", "drop", JOIN)


class AppealLine(Value, frozen=True):
    id: int
    check: str
    reason: str


class StrayLine(Value, frozen=True):
    """Chatter, or the rest of the record before it."""

    text: str


class Fence(Value, frozen=True):
    """Opens or closes the records."""


Line = Record | AppealLine | Term | StrayLine | Fence | None
"""None is a blank line."""


def one_line(text: str) -> str:
    """Returns the text so that it can neither start a record nor open or close a block."""
    return _BLOCK_TAG.sub(r"‹\1›", _OTHER_BREAKS.sub(" ", text).replace("\n", LINE_BREAK))


def record_line(
    id: int, text: str, attributes: Mapping[str, str] = {}, *, continues: bool = False
) -> str:
    words = (f" {key}={re.sub(r'[ |<>]', '_', one_line(v))}" for key, v in attributes.items() if v)
    head = f"{id} {CONTINUES}" if continues else id
    return f"{head}{''.join(words)}|{one_line(text)}"


def block(name: str, lines: Iterable[str]) -> str:
    """Returns the lines between a block's tags, or nothing at all when there are none."""
    body = "\n".join(lines)
    return f"<{name}>\n{body}\n</{name}>\n" if body else ""


def parse_line(line: str) -> Line:
    line = line.rstrip().removesuffix("</translate>")
    if found := _RECORD.fullmatch(line):
        id, text = int(found[1]), found[3].strip()
        # A model may echo the request's attributes.
        words = (found[2] or "").lower().split()
        match [word for word in words if "=" not in word and word != CONTINUES]:
            case []:
                return Record(id, text)
            case [mark] if mark in (*get_args(Mark), JOIN):
                return Record(id, text, mark)
            case ["appeal", check]:
                return AppealLine(id, check, text)
    if found := _TERM.fullmatch(line):
        return Term(found[1].strip(), found[2].strip(), note=found[3].strip(" |"))
    if _FENCE.fullmatch(line):
        return Fence()
    return StrayLine(line) if line else None


class Reader:
    """Parses an answer as it streams. A line counts only once it has ended."""

    def __init__(self) -> None:
        self.unfinished = ""

    def feed(self, text: str) -> list[Line]:
        *lines, self.unfinished = (self.unfinished + text).split("\n")
        return [parse_line(line) for line in lines]

    def end(self) -> list[Line]:
        """Returns the last line of a stream that ended properly."""
        return self.feed("\n")


def parse_answer(text: str) -> list[Line]:
    return Reader().feed(text + "\n")
