"""Cuts a file's passages into segments. A label that repeats a heading takes its translation."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.messages import Message
from diglot.core.domain.document import Kind, Occurrence, Segment
from diglot.core.formats.chapters import is_scene_break
from diglot.core.formats.trees.passage import Passage, PlainText, Untouched
from diglot.core.formats.trees.tagged_text import ITEM_LETTER
from diglot.core.formats.trees.tags import WRITTEN_TAG, seen, unescape
from diglot.core.text.markup import Syntax
from diglot.core.text.sentences import has_words, is_figure, split_long

_HEADING_PARTS = 4
"""How far past its anchor a label's words may stand: a number, a title and a subtitle."""
_HEADING_REACH = 12
_NUMBER = re.compile(r"^(?:\d+|[IVXLC]+)\.\s+")
_LONGEST_HEADING = 400
_NUMBERING = re.compile(r"([^<>]{0,30}\w)([.:：—–-]\W*|(?<=\d)\W+)")


@dataclass(slots=True)
class Slot:
    """What is kept of a passage once its tree is gone."""

    part: str
    place: str
    block: Segment
    """All its text. `line` counts the file's passages."""
    label_of: str | None
    pieces: Sequence[str | int] = ()
    """Its text, as segments' IDs and what stands between them."""
    own: Sequence[int] = ()
    """The IDs among its pieces that it does not take from another passage."""

    @property
    def repeats(self) -> bool:
        return any(isinstance(piece, int) and piece not in self.own for piece in self.pieces)


class Slots:
    """Takes passages in reading order. Labels get their segments last, once all else is known."""

    def __init__(self, syntax: Syntax) -> None:
        self.all: list[Slot] = []
        self.segments: list[Segment] = []
        self.asides: defaultdict[int, list[str]] = defaultdict(list)
        """By the segment that they follow: code, and passages with no words, such as formulas."""
        self.reasons: dict[tuple[str, Message], int] = {}
        """By part and by why text is left untouched: the segment before the first such text."""
        self._syntax = syntax
        self._anchors: dict[str, int] = {}
        self._by_words: dict[str, Slot] = {}
        self._shared: dict[str, Slot] = {}
        self._occurrences: defaultdict[str, dict[Occurrence, None]] = defaultdict(dict)
        self._numberings: dict[str, int] = {}
        self._scene_waits = False

    def add(self, part: str, passage: Passage, text: str, *, is_annex: bool = False) -> None:
        for anchor in passage.anchors:
            self._anchors.setdefault(anchor, len(self.all))
        self._scene_waits |= passage.scene
        if isinstance(passage, Untouched):
            if passage.shown:
                self.asides[len(self.segments)].append(passage.shown)
            if passage.reason:
                self.reasons.setdefault((part, passage.reason), len(self.segments))
        if not text:
            return
        refuse_past_segments(line := len(self.all) + 1)
        block = _block(line, text, part, passage, is_annex=is_annex)
        self.all.append(slot := Slot(part, passage.place, block, passage.label_of))
        if self._is_figure(passage, text):
            slot.block = replace(block, is_figure=True)
            before, digits, after = text.partition(text.strip())
            slot.pieces = tuple(filter(None, (before, self._segment(slot, digits), after)))
            return
        leader = slot
        if passage.is_shared:
            leader = self._shared.setdefault(text, slot)
            own = passage.occurrences or [Occurrence(passage.page)]
            self._occurrences[text].update(dict.fromkeys(own))
        if leader is not slot:
            slot.pieces = leader.pieces
        elif slot.label_of is None:
            self._cut(slot, scene=self._scene_waits)
            if not slot.own and (shown := " ".join(seen(text).split())):
                self.asides[len(self.segments)].append(unescape(shown))
            self._scene_waits = is_scene_break(text) or (self._scene_waits and not slot.own)

    def resolve_labels(self) -> None:
        for text, first in self._shared.items():
            for id in first.own:
                occurrences = tuple(self._occurrences[text])
                self.segments[id - 1] = replace(self.segments[id - 1], occurrences=occurrences)
        for slot in self.all:
            text = slot.block.text
            if slot.label_of is None or not has_words(text, self._syntax.spans(text)):
                continue
            if not self._follow_anchor(slot):
                if leader := self._by_words.get(_folded(text)):
                    slot.pieces = leader.pieces
                else:
                    self._cut(slot, scene=False)

    def _is_figure(self, passage: Passage, text: str) -> bool:
        """Tells whether a text is a figure to convert.

        One in an attribute or a spreadsheet is not.
        """
        if text[:1].isalpha():
            return False
        is_own = passage.label_of is None and not passage.is_shared
        is_running_text = is_own and not isinstance(passage, PlainText)
        return is_running_text and is_figure(text, self._syntax.spans(text))

    def _cut(self, slot: Slot, *, scene: bool) -> None:
        text = slot.block.text
        if not has_words(text, spans := self._syntax.spans(text)):
            return
        pieces: list[str | int] = []
        for part in split_long(text, spans):
            if not (words := part.strip()):
                pieces.append(part)
                continue
            before, _, after = part.partition(words)
            pieces += [before, self._segment(slot, words, scene=scene and not pieces), after]
        slot.pieces = tuple(filter(None, pieces))
        if slot.block.kind in (Kind.HEADING, Kind.TITLE) or slot.label_of is not None:
            self._by_words.setdefault(_folded(text), slot)

    def _segment(self, slot: Slot, text: str, *, scene: bool = False) -> int:
        id = len(self.segments) + 1
        self.segments.append(replace(slot.block, id=id, text=text, scene=scene))
        slot.own = (*slot.own, id)
        return id

    def _follow_anchor(self, label: Slot) -> bool:
        """Makes the label of the words that it leads to, if it has no others but a numbering."""
        if (start := self._anchors.get(label.label_of or "")) is None:
            return False
        text = label.block.text
        near = list(self._near(start))
        if twin := next((slot for slot in near if _is_twin(slot.block.text, text)), None):
            label.pieces = twin.pieces
            self._promote(twin, label)
            return True
        found = list(_occurrences(text, near))
        if not found:
            return False
        starts, ends = [0, *(end for _, end, _ in found)], [*(at for at, _, _ in found), len(text)]
        gaps = [text[start:end] for start, end in zip(starts, ends, strict=True)]
        wordy = [has_words(unescape(seen(gap))) for gap in gaps]
        wordy[0] &= not ITEM_LETTER.fullmatch(gaps[0])
        numbering = _NUMBERING.fullmatch(gaps[0]) if wordy[0] else None
        if any(wordy[1:]) or (wordy[0] and not numbering):
            return False
        if numbering and numbering[1] not in self._numberings:
            self._numberings[numbering[1]] = self._segment(label, numbering[1])
        opening = [self._numberings[numbering[1]], numbering[2]] if numbering else gaps[:1]
        rest = zip((slot.own[0] for _, _, slot in found), gaps[1:], strict=True)
        label.pieces = tuple(filter(None, chain(opening, *rest)))
        self._promote(found[0][2], label)
        self._by_words.setdefault(_folded(text), label)
        return True

    def _near(self, start: int) -> Iterator[Slot]:
        """Yields what a label may repeat. A preface may stand between a number and its title."""
        for distance, slot in enumerate(self.all[start : start + _HEADING_REACH]):
            is_near = distance < _HEADING_PARTS or slot.block.kind is Kind.HEADING
            if is_near and slot.label_of is None and slot.own and not slot.block.is_figure:
                yield slot

    def _promote(self, slot: Slot, label: Slot) -> None:
        """Makes a heading of a paragraph that the contents list. Many books set headings so."""
        segment = self.segments[slot.own[0] - 1]
        if label.block.kind is Kind.ITEM and segment.kind is Kind.PARAGRAPH and segment.scene:
            self.segments[segment.id - 1] = replace(segment, kind=Kind.HEADING, level=2)


def _is_twin(text: str, label: str) -> bool:
    """Tells whether the two say the same, though they may count in different numerals."""
    return _NUMBER.sub("1. ", text).casefold() == _NUMBER.sub("1. ", label).casefold()


def _block(line: int, text: str, part: str, passage: Passage, *, is_annex: bool) -> Segment:
    return Segment(
        line,
        text,
        passage.kind,
        line,
        level=passage.level,
        note=passage.note,
        page=passage.page,
        key=f"{part}#{passage.key}" if part and passage.key else passage.key,
        is_annex=is_annex or passage.label_of is not None,  # A label's own words come last of all.
        reference=passage.reference,
    )


def _folded(text: str) -> str:
    return "".join(seen(text).split()).casefold()


def _occurrences(label: str, slots: Sequence[Slot]) -> Iterator[tuple[int, int, Slot]]:
    """Finds each slot's words in the label, in order, whatever their case and punctuation."""
    visible, at = seen(label), 0
    for slot in slots:
        heading = seen(slot.block.text)
        if len(slot.own) > 1 or len(heading) > _LONGEST_HEADING:
            continue
        words = r"[\W_]*+".join(map(re.escape, re.findall(r"[^\W_]+", heading)))
        # Punctuation at its ends comes back with its translation.
        before, after = _any_of(re.match(r"\W+", heading)), _any_of(re.search(r"\W+$", heading))
        pattern = re.compile(rf"{before}(?<![^\W_]){words}(?![^\W_]){after}", re.IGNORECASE)
        if found := pattern.search(visible, at):
            start, at = _whole_tags(label, *found.span())
            yield start, at, slot


def _any_of(found: re.Match[str] | None) -> str:
    """Makes a pattern for any run of the punctuation marks that were found."""
    marks = "".join(found[0].split()) if found else ""
    return f"[{re.escape(marks)}]*" if marks else ""


def _whole_tags(text: str, start: int, end: int) -> tuple[int, int]:
    """Widens a span to cut no tag, and to hold both ends of a pair where they are at hand."""
    tags = list(WRITTEN_TAG.finditer(text))
    for tag in tags:
        if tag.start() < end and start < tag.end():
            start, end = min(start, tag.start()), max(end, tag.end())
    depth = lowest = 0
    for tag in tags:
        if start <= tag.start() < end and tag["name"] and not tag["empty"]:
            depth += -1 if tag["end"] else 1
            lowest = min(lowest, depth)
    unopened, unclosed = -lowest, depth - lowest
    for tag in [tag for tag in reversed(tags) if tag.end() <= start][:unopened]:
        if tag.end() == start:
            start = tag.start()
    for tag in [tag for tag in tags if tag.start() >= end][:unclosed]:
        if tag.start() == end:
            end = tag.end()
    return start, end
