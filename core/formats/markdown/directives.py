"""Reads MyST's directives, whose fences hold prose as often as code."""

import re

from markdown_it.rules_block import StateBlock

from diglot.core.formats.markdown.lines import line_at, line_start, push_label

TARGET = r"\([\w:./-]++\)="
"""The line that names the block after it."""

_OPTION = re.compile(r":(?P<name>[\w-]++):(?: +(?P<value>.*))?")
_VISIBLE_OPTIONS = frozenset({"alt", "caption", "title"})
# These hold prose, and so does the rest of their opening line.
_TITLED = (
    "admonition|attention|card|caution|danger|dropdown|error|grid-item-card|hint|important"
    "|list-table|margin|note|rubric|seealso|sidebar|tab-item|table|tip|topic|warning"
)
_UNTITLED = (
    "container|deprecated|div|epigraph|figure|grid|grid-item|highlights|only|pull-quote|tab-set"
    "|versionadded|versionchanged"
)
_CODE = (
    "code|code-block|code-cell|csv-table|eval-rst|graphviz|image|include|literalinclude|math"
    "|mermaid|raw|sourcecode|toctree"
)
_NAME = rf"\{{(?:(?P<titled>{_TITLED})|(?P<code>{_CODE})|{_UNTITLED})\}}"
# An unknown directive holds prose between colons, and is code between backticks.
_OPENING = re.compile(
    rf"(?P<fence>`{{3,}}+|~{{3,}}+|(?P<colons>:{{3,}}+)) *"
    rf"(?:{_NAME}|(?(colons)\{{[a-z][\w:-]*+\}}|(?!))) *(?P<rest>.*)"
)
_SIGN_OF_MYST = re.compile(rf"(?m)(?:```|:::){_NAME}|^{TARGET}$|\{{(?:ref|doc|term)\}}`")


def is_myst(text: str) -> bool:
    """Tells whether the text is MyST, in which a line that opens with `%` is a comment."""
    return bool(_SIGN_OF_MYST.search(text))


def directive(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Reads a directive: its title, its options, and then its prose or its code."""
    found = _OPENING.match(state.src, line_start(state, first), state.eMarks[first])
    if not found:
        return False
    fences = (n for n in range(first + 1, limit) if line_at(state, n).startswith(found["fence"]))
    last = next(fences, None)
    if last is None or line_at(state, last).strip("`~:"):
        return False
    if silent:
        return True
    state.push("admonition_open", "", 1).map = [first, last + 1]
    if found["titled"]:
        push_label(state, first, found["rest"])
    state.line = first + 1
    while state.line < last and (option := _OPTION.fullmatch(line_at(state, state.line))):
        if option["name"] in _VISIBLE_OPTIONS:
            push_label(state, state.line, option["value"])
        state.line += 1
    if found["code"]:
        token = state.push("verbatim", "", 0)
        token.map, token.content = [state.line, last], state.getLines(state.line, last, 0, True)
    else:
        last_line, state.lineMax = state.lineMax, last
        state.md.block.tokenize(state, state.line, last)
        state.lineMax = last_line
    state.push("admonition_close", "", -1)
    state.line = last + 1
    return True
