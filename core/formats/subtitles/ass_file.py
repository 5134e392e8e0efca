"""Reads and writes ASS and SSA scripts. Only `Dialogue` lines and the language are changed."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.base.errors import MalformedError
from diglot.core.base.messages import N_, _
from diglot.core.base.value import Value
from diglot.core.formats.subtitles.cues import (
    Cue,
    Oddity,
    frame_rate,
    milliseconds,
    refuse_too_many,
    with_language,
)
from diglot.core.formats.subtitles.looks import Look, TagPair, script_colour_of
from diglot.core.formats.subtitles.overrides import tags_in

_USUAL_COLUMNS = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
EVENTS_HEADER = f"[Events]\nFormat: {_USUAL_COLUMNS}\n"

_EVENT = re.compile(r"\n[^\S\n]*+dialogue", re.IGNORECASE)
_LIKE_EVENT = re.compile(r"\d:\d\d:\d\d[.:]\d+ ?, ?\d+:\d\d:\d\d")
_TIMES = re.compile(r"(?im)^[^\S\n]*+dialogue:(?:[^,\n]*+,){3}")
_OTHER_EVENTS = frozenset({"comment", "picture", "sound", "movie", "command"})
_HARD_SPACE = "\N{NO-BREAK SPACE}"
_ESCAPES = str.maketrans({"\n": r"\N", _HARD_SPACE: r"\h", "{": "｛", "}": "｝"})
# ASS cannot escape a backslash, so an unseen character parts it from what it would act on.
_INERT_BACKSLASH = "\\\N{WORD JOINER}"
_ACTIVE_BACKSLASH = re.compile(r"\\(?=[Nnh\n\xa0]|\Z)")


class ScriptStyle(Value, frozen=True):
    top: bool = False
    italic: bool = False
    alignment: str = "an2"
    """It is spelled as an override tag would be."""
    margin: int = 0
    """The vertical one."""
    colour: str = ""
    size: float = 0
    font: str = ""


class Script:
    """A cue's `head` is its line up to the text, and `before` is whole lines."""

    def __init__(self, text: str) -> None:
        refuse_too_many(text, _EVENT)
        self.cues: list[Cue] = []
        self.oddities: list[Oddity] = []
        self.styles: dict[str, ScriptStyle] = {}
        self.height: int | None = None
        self.wrap_style = "0"
        self._columns = _names(_USUAL_COLUMNS.lower())
        self._style_columns: list[str] = []
        self._frame_rate = frame_rate(_TIMES.findall(text), 1, self.oddities)
        section = ""
        others: list[str] = []
        for line, content in enumerate(text.removesuffix("\n").split("\n"), 1):
            key, _colon, value = (part.strip().lower() for part in content.partition(":"))
            if key == "dialogue":
                self.cues.append(self._read_event(line, content, "".join(others)))
                others.clear()
                continue
            others.append(f"{content}\n")
            if key.startswith("[") and key.endswith("]"):
                section = key
            elif section == "[events]":
                self._read_beside_events(line, content, key, value)
            else:
                self._read_setting(section, key, value)
        if not self.cues:
            raise MalformedError(1, _("no Dialogue lines found. Is this an ASS or SSA script?"))
        self._footer = "".join(others)
        self._header = self.cues[0].before
        first = self.cues[0]
        self.cues[0] = Cue(first.start, first.end, first.body, first.line, head=first.head)

    def write(self, cues: Sequence[Cue], comments: str, language: str) -> str:
        events = "".join(f"{cue.before}{cue.head}{cue.body}\n" for cue in cues)
        return with_language(self._header, language) + events + comments + self._footer

    @property
    def fonts(self) -> list[str]:
        """The families that its lines are set in."""
        named = (value for cue in self.cues for name, value in tags_in(cue.body) if name == "fn")
        fonts = (*(self.style(cue).font for cue in self.cues), *named)
        return list(dict.fromkeys(filter(None, fonts)))

    def fields(self, cue: Cue) -> dict[str, str]:
        values = cue.head.partition(":")[2].split(",")
        return dict(zip(self._columns, map(str.strip, values), strict=False))

    def style(self, cue: Cue) -> ScriptStyle:
        name = self.fields(cue).get("style", "").lstrip("*").lower()
        return self.styles.get(name) or self.styles.get("default") or ScriptStyle()

    def margin(self, cue: Cue) -> int:
        """Returns how far the cue stands from the top or the bottom of the picture."""
        return _number(self.fields(cue), "marginv") or self.style(cue).margin

    def event_like(self, model: Cue, start: int, end: int, body: str) -> Cue:
        """Returns a new event in the model's style."""
        fields = self.fields(model) | {
            "start": script_time(start),
            "end": script_time(end),
            "effect": "",
        }
        head = "".join(f"{fields.get(column, '')}," for column in self._columns[:-1])
        return Cue(start, end, body, head=f"Dialogue: {head}")

    def respelled(self, cue: Cue) -> Cue:
        """Returns the cue with its own times in its head, in hundredths of a second."""
        start, end = cue.start // 10 * 10, cue.end // 10 * 10
        key, colon, rest = cue.head.partition(":")
        values = rest.split(",")
        for column, time in (("start", start), ("end", end)):
            at = self._columns.index(column)
            values[at] = values[at].replace(values[at].strip(), script_time(time))
        return replace(cue, start=start, end=end, head=key + colon + ",".join(values))

    def _read_event(self, line: int, content: str, before: str) -> Cue:
        values = content.partition(":")[2].split(",", len(self._columns) - 1)
        if len(values) < len(self._columns):
            problem = _(
                "this Dialogue line has {count} of {wanted} fields. "
                "Add the missing commas, or remove it.",
                count=len(values),
                wanted=len(self._columns),
            )
            raise MalformedError(line, problem)
        times = [values[self._columns.index(name)].strip() for name in ("start", "end")]
        try:
            start, end = (milliseconds(time, self._frame_rate) for time in times)
        except ValueError:
            problem = _(
                "cannot read the times {start!r} and {end!r}. Write them like 0:01:02.50.",
                start=times[0][:20],
                end=times[1][:20],
            )
            raise MalformedError(line, problem) from None
        head = content[: len(content) - len(values[-1])]
        cue = Cue(start, end, values[-1], line, head=head, before=before)
        return self.respelled(cue) if self._frame_rate else cue

    def _read_beside_events(self, line: int, content: str, key: str, value: str) -> None:
        if key == "format":
            columns = _names(value.replace("actor", "name"))
            if self.cues and columns != self._columns:
                raise MalformedError(line, _("Format must come before the first Dialogue line."))
            self._columns = columns
            if self._columns[-1] != "text" or not {"start", "end"} <= set(self._columns):
                raise MalformedError(line, _("Format must name Start and End, and Text last."))
        elif key and key[0] not in ";!" and key not in _OTHER_EVENTS:
            if _LIKE_EVENT.search(content):
                raise MalformedError(line, _("an event must start with Dialogue: or Comment:."))
            self.oddities.append(Oddity(line, N_("a line that is not an event is left as it is")))

    def _read_setting(self, section: str, key: str, value: str) -> None:
        if key == "playresy" and value.isdecimal() and len(value) < 10:
            self.height = int(value)
        elif key == "playresx" and value.isdecimal() and len(value) < 10:
            self.height = self.height or int(value) * 3 // 4
        elif key == "wrapstyle":
            self.wrap_style = value
        elif key == "format":
            self._style_columns = _names(value)
        elif key == "style":
            style = dict(zip(self._style_columns, _names(value), strict=False))
            top_alignments = ("7", "8", "9") if "+" in section else ("5", "6", "7")
            self.styles[style.get("name", "").lstrip("*")] = ScriptStyle(
                top=style.get("alignment") in top_alignments,
                italic=style.get("italic", "0") != "0",
                alignment=f"{'an' if '+' in section else 'a'}{_number(style, 'alignment') or 2}",
                margin=_number(style, "marginv"),
                colour=script_colour_of(_in_hexadecimal(style.get("primarycolour", ""))),
                font=style.get("fontname", ""),
                size=font_size(style.get("fontsize", "")),
            )


def _number(fields: dict[str, str], name: str) -> int:
    value = fields.get(name, "")
    return int(value) if value.isdecimal() and len(value) < 10 else 0


def _names(value: str) -> list[str]:
    return [name.strip() for name in value.split(",")]


def _in_hexadecimal(colour: str) -> str:
    """Converts a style's colour, which SSA gives as a decimal number."""
    return f"{int(colour):x}" if colour.isdecimal() and len(colour) <= 10 else colour


def font_size(spelled: str) -> float:
    """Returns 0 for anything but a plain size."""
    return float(spelled) if re.fullmatch(r"[0-9]{1,4}(?:\.[0-9]+)?", spelled) else 0


def script_tags(look: Look) -> list[TagPair]:
    blue_first = bytes.fromhex(look.colour[1:])[::-1].hex().upper()
    colour = [(rf"{{\c&H{blue_first}&}}", r"{\c}")] if look.colour else []
    return colour + [(rf"{{\{letter}1}}", rf"{{\{letter}0}}") for letter in look.switches]


def unescaped(words: str, soft_break: str) -> str:
    words = words.replace(r"\N", "\n").replace(r"\n", soft_break).replace(r"\h", _HARD_SPACE)
    return words.replace(_INERT_BACKSLASH, "\\")


def escaped(words: str) -> str:
    return _ACTIVE_BACKSLASH.sub(lambda _found: _INERT_BACKSLASH, words).translate(_ESCAPES)


def script_time(time: int) -> str:
    seconds, hundredths = divmod(time // 10, 100)
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{hundredths:02}"
