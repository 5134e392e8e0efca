"""What override tags such as `{\\an8}` do to a cue. SRT borrows them from ASS."""

import re
from functools import lru_cache

TOP = r"{\an8}"
WHOLE_LINE_LAYOUT = r"{\fe-1}"
"""Without it, libass sets the stretches between tags from left to right."""

_ALIGNMENT = re.compile(r"\{[^{}]*?\\(an[1-9]|a\d\d?)")
_POSITION = re.compile(r"\{[^{}]*?\\(?:pos|move)\([^,(){}]*,\s*(-?\d{1,9})")
_ITALICS = re.compile(r"\\i[01](?=[^{}]{0,999}\})")
# Names that begin others come after them. Brackets may hold further tags, as in `\t(\fs9)`.
_TAG = re.compile(
    r"\\(?P<name>alpha|an|a|blur|bord|be|b|clip|c|fade?|fa[xy]|fe|fn|fr[xyz]?|fsc[xy]|fsp|fs|iclip|i"
    r"|k[fot]?|K|move|org|pbo|pos|p|q|r|shad|s|t|u|[xy](?:bord|shad)|[1-4][ac])"
    r"(?P<value>\([^()]*+(?:\([^()]*+\)[^()]*+)*+\)?|[^\\}]*+)"
)
_OF_THE_LINE = frozenset({"an", "a", "pos", "move", "org", "fad", "fade", "clip", "iclip", "q"})
_SWITCHES = frozenset("ibus")
_TOP_ALIGNMENTS = frozenset({"an7", "an8", "an9", "a5", "a6", "a7"})
ASSUMED_HEIGHT = 288


def is_top(body: str, *, style_is_top: bool = False, height: int | None = None) -> bool:
    if position := _POSITION.search(body):
        return int(position[1]) < (height or ASSUMED_HEIGHT) / 2
    alignment = _ALIGNMENT.search(body)
    return alignment[1] in _TOP_ALIGNMENTS if alignment else style_is_top


def place(body: str, style_alignment: str = "an2") -> str:
    """Returns where the cue shows, as `Segment.place` says it."""
    found = _ALIGNMENT.search(body)
    alignment = found[1] if found else style_alignment
    number = int(alignment.lstrip("an"))
    # The numbers of ASS are those of a keypad. SSA adds 4 for the top, and 8 for the middle.
    rows, width = (("", "middle", "top"), 3) if "n" in alignment else (("", "top", "middle"), 4)
    row, column = divmod(max(0, number - 1), width)
    return f"{rows[min(row, 2)]} {('left', '', 'right', '')[column]}".strip()


def is_pinned(body: str) -> bool:
    """Returns whether the cue is set at a point of the picture, as a sign is."""
    return "{" in body and bool(_POSITION.search(body))


def raised(body: str) -> str:
    """Moves the cue to the top, unless it is pinned."""
    if is_pinned(body):
        return body
    if alignment := _ALIGNMENT.search(body):
        return f"{body[: alignment.start(1)]}an8{body[alignment.end(1) :]}"
    return TOP + body


def upright(blocks: str) -> str:
    return _ITALICS.sub("", blocks).replace("{}", "")


def tags_in(blocks: str) -> list[tuple[str, str]]:
    """Returns each tag's name and value."""
    return [(tag["name"], tag["value"].strip()) for tag in _TAG.finditer(blocks)]


def parted(blocks: str) -> tuple[str, str]:
    """Returns the tags that place the whole line, and those that style the words after them."""
    tags = [(tag["name"] in _OF_THE_LINE, tag[0]) for tag in _TAG.finditer(blocks)]
    placing = "".join(text for of_the_line, text in tags if of_the_line)
    return placing, "".join(text for of_the_line, text in tags if not of_the_line)


@lru_cache(maxsize=1024)
def switched(block: str) -> tuple[frozenset[str], frozenset[str]]:
    """Returns the properties that a block sets, and those that it resets: `r` for all."""
    on: set[str] = set()
    off: set[str] = set()
    for tag in _TAG.finditer(block):
        name, value = tag["name"].replace("1c", "c"), tag["value"].strip()
        undoes = not value or (name in _SWITCHES and value == "0")
        (off if undoes else on).add(name)
    is_styling = (on | off).isdisjoint({*_OF_THE_LINE, "p"})
    return (frozenset(on), frozenset(off)) if is_styling else (frozenset(), frozenset())
