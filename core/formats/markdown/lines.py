"""What the rules for blocks share: a line's text, and the token for a title on it."""

from markdown_it.rules_block import StateBlock


def line_start(state: StateBlock, line: int) -> int:
    """Returns the offset of the line's text, after its indent and the marks of quotes."""
    return state.bMarks[line] + state.tShift[line]


def line_at(state: StateBlock, line: int) -> str:
    return state.src[line_start(state, line) : state.eMarks[line]].rstrip()


def push_label(state: StateBlock, line: int, title: str | None) -> None:
    if title:
        token = state.push("label", "", 0)
        token.map, token.content = [line, line + 1], title
