"""What every subtitle format does with its cues: segments out, translations in."""

import re
from abc import abstractmethod
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import merge
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from diglot.core.base.errors import MalformedError
from diglot.core.base.messages import N_, Message, message
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Kind, Segment, Severity, Translation
from diglot.core.domain.timing import TICK
from diglot.core.formats.base import Document, Layout, Translations
from diglot.core.formats.subtitles.conversion import convert, cues_in
from diglot.core.formats.subtitles.cues import Cue, CueText, Oddity, tidy, timecode
from diglot.core.formats.subtitles.direction import with_direction, without_direction
from diglot.core.formats.subtitles.looks import (
    Look,
    StyledCue,
    StyledRun,
    TagPair,
    nested,
    runs_of,
    tidied,
)
from diglot.core.formats.subtitles.notes import TopOfScreen
from diglot.core.formats.subtitles.overrides import is_pinned, place, upright
from diglot.core.formats.subtitles.placing import Placed, showings_by_leader, stretched
from diglot.core.formats.subtitles.syntax import SubtitleSyntax
from diglot.core.formats.trees.scripts import is_right_to_left
from diglot.core.text.markup import words_of

_LETTER = re.compile(r"[^\W\d_]")
_MUSIC = re.compile(r"[-–—\s]*+[♪♫♩♬][-–—\s♪♫♩♬~～]*+")
_LINES_NAMED = 5
_UNTRANSLATED = Translation()
_SET_BY_STRETCHES = ("srt", "vtt")
"""Players set the stretches between a line's tags from left to right, and these cannot say no."""


class SubtitleDocument(Document):
    suffix = ""
    format: str
    """Its name, as `Layout.format` has it."""
    syntax: SubtitleSyntax

    def __init__(self, cues: list[Cue], oddities: list[Oddity]) -> None:
        self._cues = cues
        self._texts = [self._text_of(_undirected(cue)) for cue in cues]
        self._segments: list[Segment] = []
        self._ids = [self._enter(*pair) for pair in zip(cues, self._texts, strict=True)]
        """Each cue's segment, or 0 for a cue with no words."""
        self.segments = self._segments
        backwards = (cue.line for cue in cues if cue.end < cue.start)
        oddities += [Oddity(line, N_("a cue ends before it starts")) for line in backwards]
        self.remarks = list(self._remarks(oddities)) if self.segments else []

    def lines(self) -> Iterator[Segment]:
        """Returns the segments and, in their places, the cues that only show a number."""
        latest = 0
        for cue, wording, id in zip(self._cues, self._texts, self._ids, strict=True):
            if id > latest:
                yield self._segments[(latest := id) - 1]
            elif not id and any(map(str.isdigit, words_of(wording.text, self.syntax))):
                yield Segment(0, wording.text, Kind.CUE, cue.line, cue.start, cue.end)

    def wordless(self, *, without_music: bool = False) -> list[Segment]:
        cues = zip(self._cues, self._texts, self._ids, strict=True)
        return [
            self._segment(0, cue, wording)
            for cue, wording, id in cues
            if not id and words_of(wording.text, self.syntax).strip()
            if not (without_music and self._is_music(wording))
        ]

    def frame(self, layout: Layout) -> list[str]:
        """Returns the frame without the times, which are compared along with the words."""
        untimed = {each.id: replace(each, start=0, end=TICK) for each in self._segments}
        return super().frame(replace(layout, retimed=untimed))

    def at_top(self) -> set[int]:
        """Returns the IDs of the segments that show at the top of the screen."""
        cues = zip(self._ids, self._cues, strict=True)
        return {id for id, cue in cues if id and self._is_top(cue)}

    def render(self, translations: Translations, layout: Layout) -> str:
        cues: list[Cue] = []
        comments = ""
        placed = list(self._placed(translations, layout))
        for each in placed:
            cue, id = each.cue, each.id
            is_music = not id and layout.without_music and self._is_music(each.wording)
            if not each.is_shown or is_music:  # The cue goes, but not what stood before it.
                comments += cue.before if cue.before.strip() else ""
                continue
            shown = (
                self._translated(each, translations.get(id, _UNTRANSLATED), layout) if id else cue
            )
            cues.append(replace(shown, before=comments + cue.before) if comments else shown)
            comments = ""
        if layout.retimed and all(one.start <= two.start for one, two in pairwise(self._cues)):
            cues.sort(key=attrgetter("start"))
        notes = list(self._notes(cues, placed, translations, layout))
        cues = list(merge(cues, notes, key=attrgetter("start")))
        if layout.format:
            return convert(self._styled(cues), layout)
        return self._write(cues, comments, layout)

    def adopted(self, text: str, output: "SubtitleDocument") -> str:
        """Returns a text from an output in another format, with this format's tags."""
        runs = tidied(output._runs(text, Look()))
        return nested((run.text, self._tags(run.look)) for run in runs)

    def verify(self, output: str, translations: Translations, layout: Layout) -> list[Finding]:
        placed = list(self._placed(translations, layout))
        if layout.format == "ass":  # It counts hundredths of a second.
            placed = [each._replace(cue=_in_ticks(each.cue)) for each in placed]
        kept = [(each.id, each.cue) for each in placed if each.id and each.is_shown]
        if not kept:
            return []
        try:
            written = cues_in(output, layout.format) if layout.format else self._read_back(output)
        except MalformedError as error:
            return [
                _mistimed(
                    kept[0][0],
                    message("The written file cannot be read back: {error}", error=str(error)),
                )
            ]
        # Layers of one line may be written as one cue, so each segment counts once.
        wanted = dict.fromkeys((id, cue.start, cue.end) for id, cue in kept)
        spare = Counter((cue.start, cue.end) for cue in written if cue.body)
        findings = []
        for id, start, end in wanted:
            spare[start, end] -= 1
            if spare[start, end] < 0:
                times = f"{timecode(start)} --> {timecode(end)}"
                findings.append(
                    _mistimed(
                        id, message("The written file lacks this cue at {times}.", times=times)
                    )
                )
        known = {(each.cue.start, each.cue.end) for each in placed if each.is_shown}
        strangers = [cue for cue in written if (cue.start, cue.end) not in known]
        if not findings and len(strangers) > sum(bool(t.note) for t in translations.values()):
            extra = message(
                "The written file has an extra cue, at line {line} or later.",
                line=strangers[0].line,
            )
            findings.append(_mistimed(kept[0][0], extra))
        return findings

    @abstractmethod
    def _text_of(self, cue: Cue) -> CueText: ...

    @abstractmethod
    def _escape(self, text: str) -> str:
        """Returns tidy text as the file must spell it."""

    @abstractmethod
    def _is_top(self, cue: Cue) -> bool: ...

    @abstractmethod
    def _raised(self, cue: Cue) -> Cue: ...

    @abstractmethod
    def _note_cue(self, start: int, end: int, body: str, line: Cue) -> Cue:
        """Returns a new cue at the top, for a note on that line."""

    @abstractmethod
    def _write(self, cues: Sequence[Cue], comments: str, layout: Layout) -> str:
        """Returns the file. The comments stood before cues that were dropped from its end."""

    @abstractmethod
    def _read_back(self, output: str) -> Sequence[Cue]: ...

    @abstractmethod
    def _tags(self, look: Look) -> list[TagPair]:
        """Returns the tags that give words that look, in a segment's text."""

    def _runs(self, text: str, base: Look) -> list[StyledRun]:
        """Returns the words of a segment's text, with the looks that its tags give them."""
        return runs_of(text, self.syntax, base)

    def _look_of(self, cue: Cue) -> Look:
        """Returns how the cue's words look before any tag."""
        return Look()

    def _runs_of_cue(self, cue: Cue) -> list[StyledRun]:
        return self._runs(cue.body, self._look_of(cue))

    def _is_pinned(self, cue: Cue) -> bool:
        return is_pinned(cue.body)

    def _place_of(self, cue: Cue) -> str:
        return place(cue.body)

    def _enter(self, cue: Cue, wording: CueText) -> int:
        """Gives the cue a segment if it has words, and returns the ID."""
        text = wording.text
        if not _LETTER.search(words_of(text, self.syntax) if "<" in text or "{" in text else text):
            return 0
        id = len(self._segments) + 1
        self._segments.append(self._segment(id, cue, wording))
        return id

    def _segment(self, id: int, cue: Cue, wording: CueText) -> Segment:
        return Segment(
            id,
            wording.text,
            Kind.CUE,
            cue.line,
            cue.start,
            cue.end,
            wording.speaker,
            pinned=self._is_pinned(cue),
            place=self._place_of(cue),
        )

    def _restyled(self, text: str, segment: Segment, wording: CueText) -> str:
        """Returns the segment's translation, for one of the cues that share the segment."""
        return text

    def _stacked(self, text: str, source: str, cue: Cue, wording: CueText) -> str:
        """Returns a bilingual cue's text."""
        return f"{text}\n{source}"

    def _timed(self, cue: Cue, layout: Layout) -> Cue:
        """Returns the cue with its new times wherever the format spells them."""
        return cue

    def _following(self, text: str, own: Placed, before: Placed) -> str:
        """Returns a joined cue's words, with what sets them apart from those before."""
        return text

    def _placed(self, translations: Translations, layout: Layout) -> Iterator[Placed]:
        led = showings_by_leader(self._segments, layout.retimed, translations, self.syntax)
        sync = layout.sync
        for filed, wording, id in zip(self._cues, self._texts, self._ids, strict=True):
            cue = self._timed(sync.moved(filed), layout) if sync else filed
            if id not in layout.retimed:
                is_before_film = cue.end == 0 < filed.end
                is_left_out = is_before_film or translations.get(id, _UNTRANSLATED).drop
                yield Placed(cue, wording, id, None, not is_left_out)
            elif moved := list(
                stretched(sync.moved(filed), sync.moved(self._segments[id - 1]), led.get(id, ()))
            ):
                for new, shows in moved:
                    yield Placed(self._timed(new, layout), wording, id, shows)
            else:
                yield Placed(cue, wording, id, is_shown=False)

    @cached_property
    def _as_filed(self) -> dict[int, Placed]:
        """Returns each segment's last cue, which is its top layer, by ID."""
        cues = zip(self._cues, self._texts, self._ids, strict=True)
        return {id: Placed(cue, wording, id) for cue, wording, id in cues}

    def _reworded(self, cue: Cue, wording: CueText, text: str) -> Cue:
        return replace(cue, body=wording.lead + self._escape(text) + wording.tail)

    def _is_music(self, wording: CueText) -> bool:
        return bool(_MUSIC.fullmatch(words_of(wording.text, self.syntax)))

    def _translated(self, placed: Placed, translation: Translation, layout: Layout) -> Cue:
        cue, wording, segment = placed.cue, placed.wording, self._segments[placed.id - 1]
        text = self._restyled(tidy(self._words(placed, translation)), segment, wording)
        if text and text != wording.text:
            if not (layout.italics or segment.pinned):
                wording = replace(wording, lead=upright(wording.lead), tail=upright(wording.tail))
            text = self._directed(text, layout)
            if layout.bilingual:
                source = self._directed(self._source(placed, layout), layout, is_source=True)
                if layout.format:
                    cue = replace(cue, source=self._reworded(cue, wording, source).body)
                else:
                    text = self._stacked(text, source, cue, wording)
            cue = self._reworded(cue, wording, text)
        if layout.format:
            cue = replace(cue, segment=placed.id)
        return self._raised(cue) if translation.top and not self._is_top(cue) else cue

    def _directed(self, text: str, layout: Layout, *, is_source: bool = False) -> str:
        return with_direction(
            text,
            self.syntax,
            right_to_left=not is_source and is_right_to_left(layout.language),
            inner_tags=(layout.format or self.format) not in _SET_BY_STRETCHES,
        )

    def _words(self, placed: Placed, translation: Translation) -> str:
        if not placed.showing:
            return translation.text
        parts = [part for part in placed.showing.parts if part.text]
        following = (
            self._following(part.text, self._as_filed[part.segment], self._as_filed[last.segment])
            for last, part in pairwise(parts)
        )
        return "\n".join([parts[0].text, *following])

    def _source(self, placed: Placed, layout: Layout) -> str:
        """Returns what a bilingual cue shows of it. Each part of a split cue has the whole."""
        parts = placed.showing.parts if placed.showing else ()
        ids = [p.segment for p in parts if p.text or p.segment in layout.by_hand] or [placed.id]
        if len(ids) == 1 and placed.id not in layout.sources:
            return placed.wording.text
        source = "\n".join(layout.sources.get(id) or self._segments[id - 1].text for id in ids)
        if placed.id in layout.sources:
            source = source.replace("\n", " ")
        return self._restyled(source, self._segments[placed.id - 1], placed.wording)

    def _notes(
        self, shown: list[Cue], placed: list[Placed], translations: Translations, layout: Layout
    ) -> Iterator[Cue]:
        notes = {
            id: note
            for id, translation in translations.items()
            if not translation.drop and (note := tidy(translation.note).replace("\n", " "))
        }
        if not notes:
            return
        top = TopOfScreen((cue.start, cue.end) for cue in shown if self._is_top(cue))
        speed = layout.reading_speed or layout.language.reading_speed
        lines = [(id, p.cue) for p in placed if p.is_shown for id in p.ids if id in notes]
        for id, cue in sorted(lines, key=lambda pair: pair[1].start):
            if note := notes.pop(id, ""):
                start, end = top.book(note, (cue.start, cue.end), speed)
                body = self._escape(self._directed(note, layout))
                yield self._timed(self._note_cue(start, end, body, cue), layout)

    def _styled(self, cues: Sequence[Cue]) -> list[StyledCue]:
        """Returns the cues in order of time, with no drawings, and only a line's top layer."""
        styled: dict[tuple[int, int, int | str], StyledCue] = {}
        for cue in sorted(cues, key=attrgetter("start")):
            if runs := tidied(self._runs_of_cue(cue)):
                source = tidied(self._runs_of_cue(replace(cue, body=cue.source)))
                line = cue.segment or "".join(run.text for run in runs)
                # A sign's alignment only says which of its corners is pinned.
                place = [] if self._is_pinned(cue) else self._place_of(cue).split()
                styled[cue.start, cue.end, line] = StyledCue(
                    cue.start,
                    cue.end,
                    runs,
                    source,
                    top=self._is_top(cue),
                    speaker=self._text_of(cue).speaker,
                    middle="middle" in place,
                    side=next((side for side in ("left", "right") if side in place), ""),
                )
        # A side that every cue has, as in YouTube's captions, says nothing about any of them.
        if len({cue.side for cue in styled.values()}) == 1:
            return [replace(cue, side="") for cue in styled.values()]
        return list(styled.values())

    def _remarks(self, oddities: Sequence[Oddity]) -> Iterator[Finding]:
        """Yields one note for each kind of oddity, since a sloppy file has it in every cue."""
        places: defaultdict[str, list[int]] = defaultdict(list)
        for oddity in oddities:
            places[oddity.problem].append(oddity.line)
        for problem, lines in places.items():
            where, more = ", ".join(map(str, lines[:_LINES_NAMED])), len(lines) - _LINES_NAMED
            values: dict[str, str | Message] = {"problem": message(problem), "lines": where}
            if more > 0:
                wording = message(
                    "In the source, {problem} (lines {lines} and {more} more).",
                    more=f"{more:,}",
                    **values,
                )
            elif len(lines) > 1:
                wording = message("In the source, {problem} (lines {lines}).", **values)
            else:
                wording = message("In the source, {problem} (line {lines}).", **values)
            id = max(1, bisect_left(self._segments, lines[0] + 1, key=attrgetter("line")))
            yield Finding(id, CheckName.SOURCE, Severity.NOTE, wording)


def _undirected(cue: Cue) -> Cue:
    body = without_direction(cue.body)
    return cue if body == cue.body else replace(cue, body=tidy(body))


def _in_ticks(cue: Cue) -> Cue:
    return replace(cue, start=cue.start // TICK * TICK, end=cue.end // TICK * TICK)


def _mistimed(segment: int, wording: Message) -> Finding:
    return Finding(segment, CheckName.TIMING, Severity.HARD, wording)
