"""What every subtitle format can say of a cue, and how to read that from any format's tags."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from diglot.core.base.value import Value
from diglot.core.formats.subtitles.overrides import tags_in
from diglot.core.formats.subtitles.syntax import SubtitleSyntax

SOURCE_SIZE = 0.7
"""The size of a bilingual cue's source, as a share of its translation's."""

Change = dict[str, Any]
"""The fields of a `Look` that a tag sets."""
TagPair = tuple[str, str]

_SWITCHES = {"i": "italic", "b": "bold", "u": "underline"}
_TAG = re.compile(r"<\s*(/?)\s*([A-Za-z]+)")
_FONT_COLOUR = re.compile(r"""color\s*=\s*["']?\s*([^"'<>\s]+)""", re.IGNORECASE)
_SCRIPT_COLOUR = re.compile(r"&?H?([0-9a-f]{1,8})&?", re.IGNORECASE)
_NEARLY_WHITE, _NEARLY_BLACK = 0xE0, 0x50


class Look(Value, frozen=True):
    italic: bool = False
    bold: bool = False
    underline: bool = False
    colour: str = ""
    """As `#rrggbb`, or empty for the player's own."""

    @property
    def switches(self) -> list[str]:
        """The letters by which SRT, WebVTT and ASS all name its italics, bold and underline."""
        return [letter for letter, field in _SWITCHES.items() if getattr(self, field)]


class StyledRun(NamedTuple):
    text: str
    look: Look


class StyledCue(Value, frozen=True):
    """A cue on its way from one format to another."""

    start: int
    end: int
    runs: Sequence[StyledRun]
    source: Sequence[StyledRun] = ()
    """What a bilingual cue shows below its translation."""
    top: bool = False
    speaker: str = ""
    middle: bool = False
    side: str = ""
    """`left`, `right`, or empty for the centre."""

    @property
    def alignment_tag(self) -> str:
        """Its place as ASS and SRT say it, by the keys of a keypad. The usual one needs no tag."""
        first_in_row = 7 if self.top else 4 if self.middle else 1
        key = first_in_row + ("left", "", "right").index(self.side)
        return "" if key == 2 else rf"{{\an{key}}}"

    @property
    def all_runs(self) -> list[StyledRun]:
        return (
            [*self.runs, StyledRun("\n", Look()), *self.source] if self.source else list(self.runs)
        )


def runs_of(
    text: str,
    syntax: SubtitleSyntax,
    base: Look,
    *,
    unescape: Callable[[str], str] = str,
    change_by: Callable[[str], Change] = lambda tag: {},
) -> list[StyledRun]:
    """Returns the words with their looks. `change_by` reads a tag that is the format's own."""
    runs: list[StyledRun] = []
    unclosed: list[tuple[str, Change]] = []
    overridden: Change = {}

    def words(words: str) -> str:
        if words:
            fields = {name: value for _tag, each in unclosed for name, value in each.items()}
            runs.append(StyledRun(unescape(words), replace(base, **fields | overridden)))
        return ""

    def markup(tag: str) -> str:
        if not (found := _TAG.match(tag)):
            _override(overridden, tag)
        elif not found[1]:
            unclosed.append((found[2].lower(), _change_by(tag, found[2].lower()) | change_by(tag)))
        elif opened := [at for at, each in enumerate(unclosed) if each[0] == found[2].lower()]:
            del unclosed[opened[-1]]
        return ""

    syntax.rewrite(text, words, markup)
    return runs


def tidied(runs: Iterable[StyledRun]) -> list[StyledRun]:
    """Removes blank lines, and the spaces around each line."""
    result: list[StyledRun] = []
    gap = StyledRun("", Look())
    for text, look in runs:
        for part in re.split(r"(\s+)", text.replace("\0", "")):
            if part.isspace():
                gap = StyledRun(gap.text + part, look)
            elif part:
                if result and gap.text:
                    is_break = len(f"-{gap.text}-".splitlines()) > 1
                    _extend(result, StyledRun("\n", gap.look) if is_break else gap)
                _extend(result, StyledRun(part, look))
                gap = StyledRun("", look)
    return result


def nested(runs: Iterable[tuple[str, Sequence[TagPair]]]) -> str:
    """Joins texts, each inside its tags, with as few as will nest. Spaces need none."""
    parts: list[str] = []
    unclosed: Sequence[TagPair] = ()
    gap = ""
    for text, tags in runs:
        if not (words := text.strip()):
            gap += text
            continue
        kept = 0
        while kept < min(len(tags), len(unclosed)) and tags[kept] == unclosed[kept]:
            kept += 1
        before, _words, after = text.partition(words)
        parts += (closing for _opening, closing in reversed(unclosed[kept:]))
        parts += (gap, before, *(opening for opening, _closing in tags[kept:]), words)
        unclosed, gap = tags, after
    return "".join([*parts, *(closing for _opening, closing in reversed(unclosed)), gap])


def switch_tags(look: Look) -> list[TagPair]:
    return [(f"<{letter}>", f"</{letter}>") for letter in look.switches]


@lru_cache(maxsize=256)
def colour_of(spelled: str) -> str:
    """Reads a colour as CSS spells it. White is every player's own, and so counts as none.

    So does black: it was meant for a light outline or box, which does not go with it.
    """
    from tinycss2.color3 import RGBA, parse_color

    found = parse_color(spelled) or parse_color(f"#{spelled}")
    if not isinstance(found, RGBA) or not found.alpha:
        return ""
    levels = [round(255 * min(1, max(0, level))) for level in found[:3]]
    is_plain = min(levels) >= _NEARLY_WHITE or max(levels) <= _NEARLY_BLACK
    return "" if is_plain else f"#{bytes(levels).hex()}"


def script_colour_of(spelled: str) -> str:
    """Reads a colour as ASS spells it, with blue first."""
    if not (found := _SCRIPT_COLOUR.fullmatch(spelled.strip())):
        return ""
    return colour_of("#" + (int(found[1], 16) & 0xFFFFFF).to_bytes(3, "little").hex())


def _extend(runs: list[StyledRun], run: StyledRun) -> None:
    if runs and runs[-1].look == run.look:
        run = StyledRun(runs.pop().text + run.text, run.look)
    runs.append(run)


def _change_by(tag: str, name: str) -> Change:
    if name in _SWITCHES:
        return {_SWITCHES[name]: True}
    colour = _FONT_COLOUR.search(tag) if name == "font" else None
    return {"colour": colour_of(colour[1])} if colour else {}


def _override(overridden: Change, block: str) -> None:
    for name, value in tags_in(block):
        field = "colour" if name in ("c", "1c") else _SWITCHES.get(name, "")
        if name == "r":
            overridden.clear()
        elif not value:
            overridden.pop(field, None)
        elif field:
            overridden[field] = script_colour_of(value) if field == "colour" else value != "0"
