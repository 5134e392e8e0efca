"""ASS and SSA subtitles."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence

from msgspec.structs import replace

from diglot.core.domain.document import Segment
from diglot.core.formats.base import Layout
from diglot.core.formats.subtitles import overrides
from diglot.core.formats.subtitles.ass_file import (
    Script,
    escaped,
    font_size,
    script_tags,
    unescaped,
)
from diglot.core.formats.subtitles.cues import Cue, CueText, tidy
from diglot.core.formats.subtitles.direction import EMBED
from diglot.core.formats.subtitles.document import SubtitleDocument
from diglot.core.formats.subtitles.looks import SOURCE_SIZE, Look, StyledRun, TagPair
from diglot.core.formats.subtitles.placing import Placed
from diglot.core.formats.subtitles.syntax import ASS_SYNTAX
from diglot.core.text.markup import Role, Span, pieces_of

_KARAOKE = re.compile(r"\\(?:k[fot]?|K)[\d.]+")
_INSIDE_WORD = re.compile(r"\w\{[^{}]*+\}\w")
_MOST_BLOCKS_INSIDE_WORDS = 2
_ROWS = 10
"""Two cues whose margins are in different tenths of the height are clear of each other."""
_SOFT_BREAKS = re.compile(r"\{[^{}]*?\\q(\d)")
_SIGN = re.compile(r"(?<![a-z])signs?(?![a-z])", re.IGNORECASE)
_ON = re.compile(r"\{\\[ibus]1\}")
_PAIRED = (Role.OPEN, Role.CLOSE)


class AssDocument(SubtitleDocument):
    format = "ass"
    syntax = ASS_SYNTAX

    def __init__(self, text: str) -> None:
        self._script = Script(text)
        self._by_times: dict[tuple[str, int, int], int] = {}
        self._latest: dict[str, int] = {}
        super().__init__(self._script.cues, self._script.oddities)

    def _text_of(self, cue: Cue) -> CueText:
        """Returns a cue's text without karaoke timing and effects by the letter."""
        body = self.syntax.rewrite(self._unescaped(cue), str, _without_karaoke)
        if _blocks_inside_words(body) > _MOST_BLOCKS_INSIDE_WORDS:
            start, end = _text_bounds(body)
            pieces = pieces_of(body[start:end], self.syntax)
            plain = (p.text for p in pieces if not p.span or p.span.role in _PAIRED)
            body = body[:start] + "".join(plain) + body[end:]
        body = _with_opening_parted(body)
        start, end = _text_bounds(body)
        lead, tail = self._escape(body[:start]), self._escape(body[end:])
        return CueText(tidy(body[start:end]), lead, tail, self._script.fields(cue).get("name", ""))

    def _enter(self, cue: Cue, wording: CueText) -> int:
        """Returns a cue's segment ID.

        A line in several layers, or frame by frame, is one segment.
        """
        key = wording.speaker + "\0" + self.syntax.rewrite(wording.text, str, lambda block: "\0")
        id = self._by_times.get((key, cue.start, cue.end)) or self._latest.get(key, 0)
        if id and (joined := _joined(self._segments[id - 1], cue, wording)):
            self._segments[id - 1] = joined
        else:
            id = super()._enter(cue, wording)
        self._by_times[key, cue.start, cue.end] = self._latest[key] = id
        return id

    def _restyled(self, text: str, segment: Segment, wording: CueText) -> str:
        if wording.text == segment.text:
            return text
        own: defaultdict[str, deque[str]] = defaultdict(deque)
        for theirs, ours in zip(_blocks(segment.text), _blocks(wording.text), strict=False):
            own[theirs].append(ours)
        return self.syntax.rewrite(
            text, str, lambda block: own[block].popleft() if own[block] else block
        )

    def _escape(self, text: str) -> str:
        return self.syntax.rewrite(text, escaped, str).replace("\n", r"\N")

    def _reworded(self, cue: Cue, wording: CueText, text: str) -> Cue:
        if EMBED in text and "{" in text and overrides.WHOLE_LINE_LAYOUT not in wording.lead:
            wording = replace(wording, lead=wording.lead + overrides.WHOLE_LINE_LAYOUT)
        return super()._reworded(cue, wording, text)

    def _stacked(self, text: str, source: str, cue: Cue, wording: CueText) -> str:
        """Puts the source under the translation, smaller and free of the translation's tags."""
        sizes = [value for name, value in overrides.tags_in(wording.lead) if name == "fs"]
        size = font_size(sizes[-1]) if sizes else self._script.style(cue).size
        tags = f"\\fs{round(size * SOURCE_SIZE)}" if size else ""
        if any(span.role not in _PAIRED for span in self.syntax.spans(text)):
            tags = f"\\r{overrides.parted(wording.lead)[1]}{tags}"
        return f"{text}\n{{{tags}}}{source}" if tags else f"{text}\n{source}"

    def _timed(self, cue: Cue, layout: Layout) -> Cue:
        return self._script.respelled(cue)

    def _following(self, text: str, own: Placed, before: Placed) -> str:
        looks = [
            (self._script.fields(each.cue).get("style", ""), overrides.parted(each.wording.lead)[1])
            for each in (own, before)
        ]
        return text if looks[0] == looks[1] else "{\\r" + "".join(looks[0]) + "}" + text

    def _is_pinned(self, cue: Cue) -> bool:
        style = self._script.fields(cue).get("style", "")
        return overrides.is_pinned(cue.body) or bool(_SIGN.search(style))

    def _place_of(self, cue: Cue) -> str:
        """Returns a cue's place. A line that a margin lifts clear of another has its own."""
        place = overrides.place(cue.body, self._script.style(cue).alignment)
        height = self._script.height or overrides.ASSUMED_HEIGHT
        row = self._script.margin(cue) * _ROWS // height
        return f"{place} {row}".strip() if row else place

    def _unescaped(self, cue: Cue) -> str:
        r"""Resolves escapes.

        `\n` is a space, unless the script or the line has wrapping style 2.
        """
        own = _SOFT_BREAKS.search(cue.body)
        soft_break = "\n" if (own[1] if own else self._script.wrap_style) == "2" else " "
        body = cue.body.replace(r"\{", "｛").replace(r"\}", "｝")
        return self.syntax.rewrite(body, lambda words: unescaped(words, soft_break), str)

    def _is_top(self, cue: Cue) -> bool:
        style = self._script.style(cue)
        return overrides.is_top(cue.body, style_is_top=style.top, height=self._script.height)

    def _raised(self, cue: Cue) -> Cue:
        return replace(cue, body=overrides.raised(cue.body))

    def _note_cue(self, start: int, end: int, body: str, line: Cue) -> Cue:
        return self._script.event_like(line, start, end, overrides.TOP + body)

    def _write(self, cues: Sequence[Cue], comments: str, layout: Layout) -> str:
        return self._script.write(cues, comments, layout.language.tag)

    def _read_back(self, output: str) -> Sequence[Cue]:
        return Script(output).cues

    def _tags(self, look: Look) -> list[TagPair]:
        return script_tags(look)

    def _runs_of_cue(self, cue: Cue) -> list[StyledRun]:
        style = self._script.style(cue)
        return self._runs(self._unescaped(cue), Look(italic=style.italic, colour=style.colour))


def _without_karaoke(block: str) -> str:
    return _KARAOKE.sub("", block).replace("{}", "")


def _blocks(text: str) -> list[str]:
    return [text[span.start : span.end] for span in ASS_SYNTAX.spans(text)]


def _blocks_inside_words(body: str) -> int:
    """Counts the override blocks inside words, which are the sign of an effect by the letter."""
    count = 0
    for span in ASS_SYNTAX.spans(body) if _INSIDE_WORD.search(body) else ():
        before, after = body[span.start - 1 : span.start], body[span.end : span.end + 2]
        if before.isalnum() and after[:1].isalnum():
            by_letter = after[1:] in "{"
            count += by_letter if after[0] >= "\u3000" else by_letter or span.role not in _PAIRED
    return count


def _with_opening_parted(body: str) -> str:
    r"""Splits the first block into the line's tags and the first words' tags.

    In `{\pos(1,2)\c&HFF&}Tom{\r} ran`, the place is the line's and the colour is Tom's.
    """
    block, brace, rest = body.partition("}")
    if block.startswith("{") and "{" in rest and all(tags := overrides.parted(block + brace)):
        parted = f"{{{tags[0]}}}{{{tags[1]}}}{rest}"
        if _text_bounds(parted)[0] == len(tags[0]) + 2:
            return parted
    return body


def _text_bounds(body: str) -> tuple[int, int]:
    """Returns where the words start and end, with the tags that style only some of them."""
    shape = ASS_SYNTAX.rewrite(body, str, lambda block: " " * len(block))
    first = start = len(shape) - len(shape.lstrip())
    last = end = len(shape.rstrip())
    unclosed: list[Span] = []
    for span in ASS_SYNTAX.spans(body):
        if span.role is Role.OPEN:
            unclosed.append(span)
        elif span.role is Role.CLOSE:
            opener = unclosed.pop()
            holds_all = opener.end <= first and last <= span.start
            holds_none = span.end <= first or last <= opener.start
            if _ON.fullmatch(opener.key) or not (holds_all or holds_none):
                start, end = min(start, opener.start), max(end, span.end)
    return start, max(start, end)


def _joined(segment: Segment, cue: Cue, wording: CueText) -> Segment | None:
    """Returns the segment stretched over the cue, if that shows the same line and no repeat."""
    start, end = segment.start or 0, segment.end or 0
    overlap = min(end, cue.end) - max(start, cue.start)
    if overlap > 0 or (overlap == 0 and wording.lead.strip()):
        return replace(segment, start=min(start, cue.start), end=max(end, cue.end))
    return None
