"""Finds the text of a Markdown file that no reader sees. It never becomes part of a segment."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from diglot.core.base.limits import MAX_NESTING
from diglot.core.formats.markdown.directives import is_myst
from diglot.core.formats.markdown.spans import ATTRIBUTES, NOT_TO_TRANSLATE

_COMMENT_ENDS = {
    "%%": "%%|`[^`\n]*+`",
    "<!--": "-->",
    "{/*": r"\*/\s*\}",
    "{{/*": r"\*/\s*-?\}\}",
    "{>>": r"<<\}",
    "{#": r"#\}",
    "%": r"(?=\n)|\Z",
    "{%": r"\{%-? *endcomment *-?%\}",
}
_CODE_SPAN = r"(?P<ticks>`++)(?:(?!\n[ \t>]*\n).){1,4000}?(?<!`)(?P=ticks)(?!`)"
_OPENING = re.compile(
    rf"\\.|{_CODE_SPAN}"
    r"|<(?P<raw>pre|code|script|style)\b.{0,20000}?</(?P=raw)>|\]\([^()\s]*+\)|https?://[^\s<]*+"
    # In Material for MkDocs, `<!-- md:version 2 -->` becomes a word of its sentence.
    # `<!--more-->` ends a summary, so it has to stay in its place too.
    r"|(?P<comment>(?<![\d%])%%|<!--(?! md:|more-->)|\{\{?/\*|\{>>|\{#(?=\s)"
    r"|\{%(?=-? *comment *-?%\})|(?<![^\n])%)"
    rf"|<(?P<tag>[A-Za-z][\w.-]*+)(?P<attributes>\s{ATTRIBUTES})(?<!/)>",
    re.DOTALL,
)
_MAY_HIDE = re.compile(r"%%|(?<![^\n])%|<!--|\{[/>#%]|hidden|none|translate", re.IGNORECASE)
_QUOTED = re.compile(r"""=\s*(?:"[^"]*"|'[^']*'|\{[^{}]*\})""")
_HIDDEN = re.compile(r"\shidden(?![\w-])", re.IGNORECASE)
_HIDDEN_BY_STYLE = re.compile(
    r"""\sstyle=[^=]*?(?:display|visibility)\s*:\s*["']?(?:none|hidden)""", re.IGNORECASE
)
_SHOWN_AFTER_ALL = re.compile(r"""\shidden=(?:\{(?!true\})|["']?until-found)""", re.IGNORECASE)
_NOT_TO_TRANSLATE = re.compile(NOT_TO_TRANSLATE)
_VOID = frozenset({"img", "input", "br", "hr", "source", "meta", "link"})


class HiddenText(NamedTuple):
    start: int
    end: int
    is_shown: bool = False
    """Readers do see it, but it is marked as not to be translated."""


def find_hidden(text: str, start: int, code: Sequence[tuple[int, int]]) -> Iterator[HiddenText]:
    """Yields comments and hidden elements in order. Nothing opens inside the blocks of `code`."""
    if not _MAY_HIDE.search(text, start):
        return
    # These open nothing: what was seen never to close, and `%` anywhere but in MyST.
    inert: set[str] = set() if is_myst(text) else {"%"}
    at = start
    while found := _OPENING.search(text, at):
        at = max(found.start(), _end_of_code(code, found.start()))
        if at > found.start():
            continue
        at = found.end()
        if (kind := found["comment"]) and kind not in inert:
            if end := _end_of_comment(text, found, code):
                yield HiddenText(found.start(), end)
                at = end
            else:
                inert.add(kind)
        elif found["tag"]:
            is_hidden = _is_hidden(found["attributes"])
            if is_hidden or _NOT_TO_TRANSLATE.search(found["attributes"]):
                at = _end_of_element(text, found)
                yield HiddenText(found.start(), at, is_shown=not is_hidden)


def _end_of_code(code: Sequence[tuple[int, int]], at: int) -> int:
    """Returns where the last block of code that starts by this offset ends."""
    index = bisect_right(code, at, key=lambda block: block[0])
    return code[index - 1][1] if index else 0


def _end_of_comment(text: str, opening: re.Match[str], code: Sequence[tuple[int, int]]) -> int:
    """Returns 0 if the comment never ends, so that its opening is only a sign."""
    kind = opening["comment"]
    for end in re.compile(_COMMENT_ENDS[kind]).finditer(text, opening.end()):
        # Mermaid's diagrams and notebooks' cells have `%%` in their code.
        is_code = end[0].startswith("`") or _end_of_code(code, end.start()) > end.start()
        if kind != "%%" or not is_code:
            return end.end()
    opens_line = opening.start() == 0 or text[opening.start() - 1] == "\n"
    is_apart = text[opening.end() : opening.end() + 1].isspace()
    hides_the_rest = opens_line and (kind == "<!--" or (kind == "%%" and is_apart))
    return len(text) if hides_the_rest else 0


def _is_hidden(attributes: str) -> bool:
    has_attribute = _HIDDEN.search(_QUOTED.sub("", attributes))
    if has_attribute and not _SHOWN_AFTER_ALL.search(attributes):
        return True
    return bool(_HIDDEN_BY_STYLE.search(attributes))


def _end_of_element(text: str, opening: re.Match[str]) -> int:
    """Returns where an element ends. One that is never closed ends with its paragraph."""
    if opening["tag"].lower() in _VOID:
        return opening.end()
    tags = re.compile(rf"<(/?){re.escape(opening['tag'])}(?=[\s>]){ATTRIBUTES}(?<!/)>", re.I)
    depth = 1
    for tag in tags.finditer(text, opening.end()):
        depth += -1 if tag[1] else 1
        if depth == 0:
            return tag.end()
        if depth > MAX_NESTING:
            break
    blank = text.find("\n\n", opening.end())
    return len(text) if blank < 0 else blank
