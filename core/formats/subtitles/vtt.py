"""WebVTT subtitles."""

import html
import re
from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.base.messages import N_
from diglot.core.domain.timing import TOP_PLACE
from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles import overrides
from diglot.core.formats.subtitles.conversion import vtt_tags
from diglot.core.formats.subtitles.cues import (
    Cue,
    CueText,
    Oddity,
    defuse_timing,
    tidy,
    with_language,
)
from diglot.core.formats.subtitles.direction import without_direction
from diglot.core.formats.subtitles.document import SubtitleDocument
from diglot.core.formats.subtitles.looks import Change, Look, StyledRun, TagPair, colour_of, runs_of
from diglot.core.formats.subtitles.placing import Placed
from diglot.core.formats.subtitles.rolling import unrolled
from diglot.core.formats.subtitles.syntax import VTT_SYNTAX
from diglot.core.formats.subtitles.vtt_file import COLOURS, read_vtt, write_vtt

_PARTS = re.compile(
    r"(?P<lead>(?:\{\\[^{}\n]*\}\s*)*(?:<v(?:\.[^<>\s]*)?[ \t](?P<voice>[^<>\n]*)>\s*)?)"
    r"(?P<text>.*?)(?P<tail>(?:</v>)?)",
    re.DOTALL,
)
_WORD_TIME = re.compile(r"<\d[\d:.]*>")
_CLASS = re.compile(r"</?c(?:\.[^<>\s]*)?>")
# A reading's end tag may be left out before the ruby's.
_RUBY = re.compile(r"<rt(?:\.[^<>\s]*)?>[^<]*+(?:</rt>)?|</?(?:ruby|rt)(?:\.[^<>\s]*)?>")
_ANY_TAG = re.compile(r"</?[A-Za-z][^<>\n]*+>")
_ENTITY = re.compile(r"&#?\w{1,32};(?=(/?[A-Za-z])?)")
_PLACING = re.compile(r"\{\\an?\d\d?\}\s*")
_LINE_SETTING = re.compile(r"\sline:(-?\d{1,9})[\d.]*(%?)\S*")
_COLOUR_RULE = re.compile(r"::cue\(c?\.([\w-]+)\)\s*\{(?:[^{}]*?[;\s])??color\s*:\s*([^;{}]+)")
_COLOUR_CLASS = re.compile(r"color[0-9A-Fa-f]{6}")
_SETTING = re.compile(r"\s([a-z]+):(\S+)")
_PERCENT = re.compile(r"(\d{1,3})[\d.]*%")
_SIDES = {"start": "left", "left": "left", "end": "right", "right": "right"}
_TOP = " line:0"
_LINES_IN_TOP_HALF = 8


class VttDocument(SubtitleDocument):
    format = "vtt"
    syntax = VTT_SYNTAX

    def __init__(self, text: str) -> None:
        self._file = read_vtt(text)
        self._colours = COLOURS | dict(_COLOUR_RULE.findall(self._file.header))
        oddities = list(self._file.oddities)
        unknown = (cue for cue in self._file.cues if _known_tags_only(cue.body) != cue.body)
        oddities += [
            Oddity(cue.line, N_("a tag that players ignore is left out")) for cue in unknown
        ]
        super().__init__(unrolled(self._file.cues, oddities), oddities)

    def _text_of(self, cue: Cue) -> CueText:
        parts = _PARTS.fullmatch(_as_shown(cue.body).strip())
        assert parts, "every part is optional"
        text = tidy(without_direction(_ENTITY.sub(_character, parts["text"])))
        speaker = html.unescape(parts["voice"] or "").strip()
        return CueText(text, parts["lead"], parts["tail"], speaker)

    def _escape(self, text: str) -> str:
        def words(text: str) -> str:
            return html.escape(text, quote=False).replace("&amp;lt;", "&lt;")

        escaped = self.syntax.rewrite(text, words, lambda tag: tag.replace("-->", "-- >"))
        return "\n".join(map(defuse_timing, escaped.split("\n")))

    def _reworded(self, cue: Cue, wording: CueText, text: str) -> Cue:
        r"""Rewords a cue, and turns ASS's `{\an8}` into `line`, which a browser understands."""
        if overrides.is_top(wording.lead) and not _LINE_SETTING.search(cue.head):
            cue = self._raised(cue)
            wording = replace(wording, lead=_PLACING.sub("", wording.lead))
        return super()._reworded(cue, wording, text)

    def _following(self, text: str, own: Placed, before: Placed) -> str:
        if own.wording.speaker == before.wording.speaker:
            return text
        closing = "</v>" if before.wording.speaker else ""
        return closing + _PLACING.sub("", own.wording.lead) + text

    def _is_top(self, cue: Cue) -> bool:
        if line := _LINE_SETTING.search(cue.head):
            return 0 <= int(line[1]) < (50 if line[2] else _LINES_IN_TOP_HALF)
        return overrides.is_top(cue.body)

    def _place_of(self, cue: Cue) -> str:
        settings = dict(_SETTING.findall(cue.head))
        if settings.keys().isdisjoint({"line", "position", "align", "region", "vertical"}):
            return overrides.place(cue.body)
        side = _SIDES.get(settings.get("align", ""), "")
        if position := _PERCENT.match(settings.get("position", "")):
            side = ("left", "", "right")[min(int(position[1]), 99) * 3 // 100]
        row = TOP_PLACE if self._is_top(cue) else ""
        if (line := _PERCENT.match(settings.get("line", ""))) and 40 <= int(line[1]) < 70:
            row = "middle"
        parts = row, side, settings.get("region"), settings.get("vertical")
        return " ".join(filter(None, parts))

    def _raised(self, cue: Cue) -> Cue:
        return replace(cue, head=_LINE_SETTING.sub("", cue.head).rstrip() + _TOP)

    def _note_cue(self, start: int, end: int, body: str, line: Cue) -> Cue:
        return Cue(start, end, body, head=_TOP)

    def _write(self, cues: Sequence[Cue], comments: str, layout: Layout) -> str:
        header = with_language(self._file.header, layout.language.tag)
        footer = comments + self._file.footer
        return write_vtt(replace(self._file, header=header, cues=list(cues), footer=footer))

    def _read_back(self, output: str) -> Sequence[Cue]:
        return read_vtt(output).cues

    def _tags(self, look: Look) -> list[TagPair]:
        return vtt_tags(look)

    def _runs(self, text: str, base: Look) -> list[StyledRun]:
        return runs_of(text, self.syntax, base, unescape=html.unescape, change_by=self._change_by)

    def _runs_of_cue(self, cue: Cue) -> list[StyledRun]:
        return self._runs(_as_shown(cue.body), Look())

    def _change_by(self, tag: str) -> Change:
        for name in reversed(tag.strip("<>").split()[0].split(".")[1:]):
            if name in self._colours or _COLOUR_CLASS.fullmatch(name):
                return {"colour": colour_of(self._colours.get(name) or name.removeprefix("color"))}
        return {}


def _as_shown(body: str) -> str:
    """Removes what belongs to the source's own words: their timing and their readings."""
    if "<" not in body:
        return body
    if _WORD_TIME.search(body):
        body = _CLASS.sub("", _WORD_TIME.sub("", body))
    return _RUBY.sub("", _known_tags_only(body))


def _known_tags_only(body: str) -> str:
    return _ANY_TAG.sub(lambda tag: tag[0] if VTT_SYNTAX.spans(tag[0]) else "", body)


def _character(entity: re.Match[str]) -> str:
    """Decodes an entity. `&lt;` stays spelled out where a bare `<` would open a tag."""
    character = html.unescape(entity[0])
    return "&lt;" if character == "<" and entity[1] else character
