"""SubRip subtitles."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles import overrides
from diglot.core.formats.subtitles.conversion import srt_tags
from diglot.core.formats.subtitles.cues import Cue, CueText
from diglot.core.formats.subtitles.document import SubtitleDocument
from diglot.core.formats.subtitles.looks import Look, TagPair
from diglot.core.formats.subtitles.rolling import unrolled
from diglot.core.formats.subtitles.srt_file import read_srt, write_srt
from diglot.core.formats.subtitles.syntax import SRT_SYNTAX

_LEAD = re.compile(r"(?:\{(?:\\(?![ibus][01]\})|[A-Za-z]:)[^{}\n]*\}\s*)*")


class SrtDocument(SubtitleDocument):
    format = "srt"
    syntax = SRT_SYNTAX

    def __init__(self, text: str) -> None:
        cues, oddities = read_srt(text)
        self._labels = [cue.label for cue in cues]
        super().__init__(unrolled(cues, oddities), oddities)

    def _text_of(self, cue: Cue) -> CueText:
        if cue.body.startswith("{") and (lead := _LEAD.match(cue.body)):
            return CueText(cue.body[lead.end() :], lead[0])
        return CueText(cue.body)

    def _escape(self, text: str) -> str:
        return text  # SRT has no escapes. `write_srt` defuses what could pass for a new cue.

    def _is_top(self, cue: Cue) -> bool:
        return overrides.is_top(cue.body)

    def _raised(self, cue: Cue) -> Cue:
        return replace(cue, body=overrides.raised(cue.body))

    def _note_cue(self, start: int, end: int, body: str, line: Cue) -> Cue:
        return Cue(start, end, overrides.TOP + body)

    def _write(self, cues: Sequence[Cue], comments: str, layout: Layout) -> str:
        labels = [cue.label for cue in cues]
        return write_srt(cues, renumber=labels != self._labels or not all(labels))

    def _read_back(self, output: str) -> Sequence[Cue]:
        return read_srt(output)[0]

    def _tags(self, look: Look) -> list[TagPair]:
        return srt_tags(look)
