"""TTML subtitles, with DFXP, iTT, EBU-TT and IMSC among them."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.domain.document import Translation
from diglot.core.domain.timing import TOP_PLACE
from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles.cues import Cue, CueText
from diglot.core.formats.subtitles.document import SubtitleDocument
from diglot.core.formats.subtitles.looks import (
    SOURCE_SIZE,
    Look,
    StyledRun,
    TagPair,
    runs_of,
    switch_tags,
)
from diglot.core.formats.subtitles.placing import Placed
from diglot.core.formats.subtitles.rolling import unrolled
from diglot.core.formats.subtitles.syntax import TTML_SYNTAX
from diglot.core.formats.subtitles.ttml_file import TtmlCue, TtmlFile
from diglot.core.formats.subtitles.ttml_patch import Patch
from diglot.core.formats.subtitles.ttml_styles import Properties, change_by, id_of
from diglot.core.formats.subtitles.ttml_text import unescaped
from diglot.core.formats.subtitles.ttml_time import TtmlClock
from diglot.core.text.markup import Role, Span

_UPRIGHT = ' tts:fontStyle="normal">'
_SIDES = {"start": "left", "left": "left", "end": "right", "right": "right"}


class TtmlDocument(SubtitleDocument):
    format = "ttml"
    syntax = TTML_SYNTAX

    def __init__(self, text: str) -> None:
        self._file = file = TtmlFile(text)
        regions = Counter(self._region_of(cue) for cue in file.cues if not self._is_top(cue))
        self._usual_region = max(regions, key=regions.__getitem__, default="")
        self.frame_rate = file.clock.frame_rate
        oddities = list(file.oddities)
        super().__init__(unrolled(list(file.cues), oddities), oddities)

    def frame(self, layout: Layout) -> list[str]:
        """Returns the frame with a piece for each tag, since a whole file may be on one line."""
        tags = (tag for line in super().frame(layout) for tag in re.split("(?=<)", line))
        return [tag.strip() for tag in tags if tag.strip()]

    def _text_of(self, cue: Cue) -> CueText:
        """Returns a cue's text without the spans that enclose all of its words."""
        text = cue.body
        start, end = 0, len(text)
        for span, partner in _pairs(text):
            if (span.start, partner.end) == (start, end) and span.key.startswith("<span"):
                start, end = span.end, partner.start
        speaker = self._file.speaker_of(self._file.paragraphs[_own(cue).paragraph].element)
        return CueText(text[start:end], text[:start], text[end:], speaker)

    def _escape(self, text: str) -> str:
        return text  # It becomes XML when the file is written.

    def _translated(self, placed: Placed, translation: Translation, layout: Layout) -> Cue:
        """Italics that come from a style have no tag for the house style to take out."""
        cue = super()._translated(placed, translation, layout)
        if layout.italics or cue.body == placed.cue.body:
            return cue

        def upright(tag: str) -> str:
            is_italic = self._file.markup.change_by(tag).get("italic")
            return tag[:-1] + _UPRIGHT if is_italic else tag

        body = self.syntax.rewrite(cue.body, str, upright)
        if self._look_of(cue).italic:
            body = f"<span{_UPRIGHT}{body}</span>"
        return replace(cue, body=body)

    def _stacked(self, text: str, source: str, cue: Cue, wording: CueText) -> str:
        return f'{text}\n<span tts:fontSize="{SOURCE_SIZE:.0%}">{source}</span>'

    def _following(self, text: str, own: Placed, before: Placed) -> str:
        lead, tail = own.wording.lead, own.wording.tail
        return text if lead == before.wording.lead else lead + text + tail

    def _timed(self, cue: Cue, layout: Layout) -> Cue:
        start, end = self._clock(layout).snapped(cue.start, cue.end)
        return replace(cue, start=start, end=end)

    def _clock(self, layout: Layout) -> TtmlClock:
        """Times that were converted to another frame rate are counted at that rate."""
        is_converted = layout.sync.scale != 1
        clock = self._file.clock
        return clock.at(layout.frame_rate) if layout.frame_rate and is_converted else clock

    def _is_top(self, cue: Cue) -> bool:
        return _own(cue).is_raised or self._file.styles.is_top(self._properties(cue))

    def _is_pinned(self, cue: Cue) -> bool:
        return False

    def _place_of(self, cue: Cue) -> str:
        region = TOP_PLACE if self._is_top(cue) else self._region_of(cue)
        side = _SIDES.get(self._properties(cue).get("textAlign", ""), "")
        return f"{'' if region == self._usual_region else region} {side}".strip()

    def _region_of(self, cue: Cue) -> str:
        region = self._file.styles.region_of(self._file.paragraphs[_own(cue).paragraph].element)
        return "" if region is None else id_of(region)

    def _raised(self, cue: Cue) -> Cue:
        """Moves a cue to the top, unless its spans name regions, which would hide them there."""
        return cue if ' region="' in cue.body else replace(_own(cue), is_raised=True)

    def _note_cue(self, start: int, end: int, body: str, line: Cue) -> Cue:
        return replace(_own(line), start=start, end=end, body=body, is_raised=True)

    def _write(self, cues: Sequence[Cue], comments: str, layout: Layout) -> str:
        own = list(map(_own, cues))
        clock = self._clock(layout)
        return Patch(self._file, own, layout.language, clock, bilingual=layout.bilingual).text()

    def _read_back(self, output: str) -> Sequence[Cue]:
        return TtmlFile(output).cues

    def _runs(self, text: str, base: Look) -> list[StyledRun]:
        change = self._file.markup.change_by
        return runs_of(text, self.syntax, base, unescape=unescaped, change_by=change)

    def _look_of(self, cue: Cue) -> Look:
        return Look(**change_by(self._properties(cue)))

    def _tags(self, look: Look) -> list[TagPair]:
        colour = [(f'<span tts:color="{look.colour}">', "</span>")] if look.colour else []
        return colour + switch_tags(look)

    def _properties(self, cue: Cue) -> Properties:
        return self._file.styles.in_force(self._file.paragraphs[_own(cue).paragraph].element)


def _own(cue: Cue) -> TtmlCue:
    assert isinstance(cue, TtmlCue), "every cue is a copy of one that was read"
    return cue


def _pairs(text: str) -> list[tuple[Span, Span]]:
    """Returns each opening tag with its closing one, the outer before the inner."""
    pairs, unclosed = [], []
    for span in TTML_SYNTAX.spans(text):
        if span.role is Role.OPEN:
            unclosed.append(span)
        elif span.role is Role.CLOSE:
            pairs.append((unclosed.pop(), span))
    return pairs[::-1]
