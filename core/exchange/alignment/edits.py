"""Finds what a person changed in a file that diglot wrote."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Levenshtein

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content
from diglot.core.base.messages import N_
from diglot.core.base.value import Value
from diglot.core.domain.document import Kind, Segment, Translation
from diglot.core.domain.records import Written
from diglot.core.domain.timing import TICK, joined_with, showings
from diglot.core.exchange.alignment.lattice import align
from diglot.core.exchange.alignment.texts import gist
from diglot.core.formats import read_document
from diglot.core.formats.base import Document, Layout
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax
from diglot.core.text.parting import BETWEEN_PARTS
from diglot.core.text.sentences import ends_sentence, join_lines

_ADDED_AT_WRITING = re.compile(r"[(（][^()（）]*[)）]")
_LOOKAHEAD = 12
_REMOVED = N_("removed from the output by hand")


class _Part(Value, frozen=True):
    """Some of a translation, which was written into one block of the output."""

    segment: int
    field: str
    text: str
    split: int | None = None
    """Which part it is of a cue that is split."""


class Changes(NamedTuple):
    translations: dict[int, Translation]
    """By ID, those that differ. One that was deleted comes back as dropped."""
    has_more: bool
    """Something else differs too, which writing the output again would put back."""
    added: Sequence[Segment] = ()
    """Cues with a time of their own, which belong to no segment."""


def compare_output(written: Written, current: Content, suffix: str, language: Language) -> Changes:
    """`current` is the file now."""
    before, after = (read_document(content, suffix) for content in (written.content, current))
    old, new = _blocks(before), _blocks(after)
    parts = _locate(written.segments, written.translations, old, before.syntax)
    changes, added = _changes(old, new, set(parts))
    edited: dict[int, Translation] = {}
    split_texts = _texts_of_splits(parts.values())
    has_more = False
    ours = {(gist(old[at].text), gist(text)) for at, text in changes.items() if parts.get(at)}
    for index, text in changes.items():
        own, was = parts.get(index, []), old[index].text
        if not own and (gist(was), gist(text)) in ours:
            continue  # A label was changed along with the heading that it repeats.
        texts, has_rest = _rewritten(own, was, text)
        has_more |= was != text and (has_rest or texts == [part.text for part in own])
        for part, reworded in zip(own, texts, strict=True):
            if reworded != part.text:
                known = edited.get(part.segment) or written.translations.get(part.segment)
                source = written.segments[part.segment - 1].text
                if part.split is not None:
                    split_texts[part.segment][part.split] = reworded
                    source = (known and known.text) or source
                    reworded = BETWEEN_PARTS.join(filter(None, split_texts[part.segment].values()))
                    part = _Part(part.segment, "text", source)
                edited[part.segment] = _with_part(known or Translation(), source, part, reworded)
    deleted = [old[index] for index, text in changes.items() if not text]
    has_more |= _frame_differs(before, after, deleted, suffix, Layout(language))
    if not changes and isinstance(current, str):  # Such as in what the format does not read.
        has_more |= current.split() != written.text.split()
    return Changes(edited, has_more, added)


def _texts_of_splits(blocks: Iterable[list[_Part]]) -> dict[int, dict[int, str]]:
    """By segment, and then by part, in order."""
    texts: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for part in (part for parts in blocks for part in parts):
        if part.split is not None:
            texts[part.segment][part.split] = part.text
    return texts


def _with_part(translation: Translation, source: str, part: _Part, text: str) -> Translation:
    value = (getattr(translation, part.field) or source).replace(part.text, text, 1).strip()
    if part.field == "text" and not value:
        return replace(translation, drop=_REMOVED)
    return replace(translation, **{part.field: value})


def _frame_differs(
    before: Document, after: Document, deleted: Sequence[Segment], suffix: str, layout: Layout
) -> bool:
    """Whether anything but words was changed. A deleted block takes its own frame with it."""
    old, new = before.frame(layout), after.frame(layout)
    if not deleted:
        return old != new
    lines = {block.line for block in deleted if block.kind is Kind.PARAGRAPH}
    gone = {block.id for block in deleted}
    marks = {
        s.id: Translation(s.text, drop=_REMOVED if s.id in gone or s.line in lines else "")
        for s in before.segments
    }
    left: list[str] = []
    with suppress(DiglotError):  # Nothing may be left.
        left = read_document(before.render(marks, layout), suffix).frame(layout)
    return bool(Counter(new) - Counter(old) or (Counter(left) & Counter(old)) - Counter(new))


def _blocks(document: Document) -> list[Segment]:
    """A long paragraph is cut into segments at places that move with its words, so not here."""
    runs = groupby(document.blocks(), lambda s: s.line if s.kind is Kind.PARAGRAPH else -s.id)
    return [
        replace(run[0], text=join_lines(segment.text for segment in run))
        for run in (list(run) for _, run in runs)
    ]


def _key(text: str) -> str:
    return gist(_ADDED_AT_WRITING.sub("", text)) or gist(text)


def _locate(
    segments: Sequence[Segment],
    translations: Mapping[int, Translation],
    blocks: Sequence[Segment],
    syntax: Syntax,
) -> dict[int, list[_Part]]:
    """What stands in each block of the output."""
    keys = [_key(block.text) for block in blocks]
    by_key, by_start, by_line = defaultdict(list), defaultdict(list), defaultdict(list)
    for index, block in enumerate(blocks):
        by_key[keys[index]].append(index)
        by_start[block.start].append(index)
        by_line[block.line].append(index)
    found: defaultdict[int, list[_Part]] = defaultdict(list)
    at, line = 0, 0
    for segment, part in _as_shown(segments, _parts(segments, translations), syntax):
        key = _key(part.text)
        near: Sequence[int] = range(at, min(at + _LOOKAHEAD, len(blocks)))
        # A table of contents has many blocks that only repeat a heading.
        near = [*near, *(index for index in by_line[segment.line] if index >= at)]
        if part.field != "text":
            near = [index for index in by_key[key] if index >= at]
        elif segment.kind is Kind.CUE:
            near = by_start[segment.start] or by_start[(segment.start or 0) // TICK * TICK]
        # Sentences share a block, and so do the parts of a long paragraph.
        shares = segment.kind is Kind.SPEECH or (segment.kind, segment.line) == (
            Kind.PARAGRAPH,
            line,
        )
        shares |= segment.joins_previous and part.field == "text"
        for index in near:
            taken = "".join(_key(other.text) for other in found.get(index, ()))
            if key and (shares or not taken) and keys[index].count(key) > taken.count(key):
                found[index].append(part)
                at, line = (index, segment.line) if part.field == "text" else (at, line)
                break
    # An article has its title in the front matter, and again as a heading.
    if any(not s.kind.has_source for s in segments[:2]) and keys[:1] == keys[1:2]:
        found[1] = found[0]
    return found


def _parts(
    segments: Sequence[Segment], translations: Mapping[int, Translation]
) -> Iterator[tuple[Segment, _Part]]:
    for segment in segments:
        translation = translations.get(segment.id, Translation())
        if translation.drop:
            continue
        if not segment.kind.has_source:
            texts = [("text", line) for line in translation.text.splitlines()]
        else:
            texts = [("heading", translation.heading), ("text", translation.text or segment.text)]
        for field, text in [*texts, ("note", translation.note)]:
            if text.strip():
                yield segment, _Part(segment.id, field, text.strip())


def _as_shown(
    segments: Sequence[Segment], parts: Iterable[tuple[Segment, _Part]], syntax: Syntax
) -> Iterator[tuple[Segment, _Part]]:
    """Where cues are joined or split, each part comes with the start of the cue that shows it."""
    for segment, part in parts:
        if part.field != "text" or not (segment.splits or segment.joins_previous):
            yield segment, part
            continue
        run = joined_with(segment.id, lambda id: segments[id - 1], len(segments))
        for cue in showings(((segments[id - 1], part.text) for id in run), syntax):
            for own in (each for each in cue.parts if each.segment == segment.id):
                shown = replace(part, text=own.text, split=own.index) if segment.splits else part
                yield replace(segment, start=cue.start), shown


def _changes(
    old: Sequence[Segment], new: Sequence[Segment], ours: set[int]
) -> tuple[dict[int, str], list[Segment]]:
    """The new text of each block that changed, and the cues that were added at a new time.

    Any other added block joins ours before it.
    """

    def cost(blocks: Sequence[Segment], before: range, after: range) -> float:
        one, other = old[before[0]], blocks[after[0]]
        texts = (
            "".join(side[at].text for at in run) for side, run in ((old, before), (blocks, after))
        )
        same_time = one.start is not None and one.start == other.start
        return 2 - fuzz.ratio(*texts) / 12 - 4 * same_time + 2 * (one.kind is not other.kind)

    changes: dict[int, str] = {}
    added: list[Segment] = []
    owner = min(ours, default=0)
    opcodes = Indel.opcodes([block.text for block in old], [block.text for block in new])
    for is_equal, group in groupby(opcodes, lambda opcode: opcode.tag == "equal"):
        run = list(group)
        before = range(run[0].src_start, run[-1].src_end)
        if is_equal:
            owner = max(ours.intersection(before), default=owner)
            continue
        changes |= dict.fromkeys(before, "")
        after = new[run[0].dest_start : run[-1].dest_end]
        after, apart = _without_added(old[before.start : before.stop], after)
        added += apart
        for bead in align(before, range(len(after)), partial(cost, after)):
            text = "\n".join(after[index].text for index in bead.targets)
            if bead.sources:
                changes[bead.sources[0]] = text
                owner = bead.sources[0] if bead.sources[0] in ours else owner
            elif old:
                changes[owner] = f"{changes.get(owner, old[owner].text)}\n{text}"
    return changes, added


def _without_added(
    before: Sequence[Segment], after: Sequence[Segment]
) -> tuple[Sequence[Segment], list[Segment]]:
    """A cue in the time of one that changed is a part of that. If all moved, times tell nothing."""
    if len(after) <= len(before):
        return after, []
    spans = sorted((cue.start or 0, cue.end or 0) for cue in before)

    def is_apart(cue: Segment) -> bool:
        at = bisect_left(spans, (cue.end or 0,))
        return cue.start is not None and not (at and spans[at - 1][1] > cue.start)

    rest = [cue for cue in after if not is_apart(cue)]
    return (rest, list(filter(is_apart, after))) if len(rest) >= len(before) else (after, [])


def _rewritten(parts: Sequence[_Part], old: str, new: str) -> tuple[list[str], bool]:
    """Each part's text now, and whether the block's rest changed: a label, say, or the source."""
    if len(parts) == 1 and _key(parts[0].text) == _key(old):
        return [new], False
    moved = _offsets_after_edit(old, new)
    texts, has_rest = [], False
    at = now = 0
    for part in parts:
        start, end = _place(part.text, old, at)
        begins = moved[start] if start else 0
        after = new[begins : moved[end]].strip()
        texts.append(part.text if after == old[start:end].strip() else after)
        has_rest |= old[at:start].strip() != new[now:begins].strip()
        at, now = end, moved[end]
    return texts, bool(new) and (has_rest or old[at:].strip() != new[now:].strip())


def _place(text: str, block: str, at: int) -> tuple[int, int]:
    """Where it stands from `at` on, though writing may add brackets, line breaks and escapes."""
    if (start := block.find(text, at)) >= 0:
        return start, start + len(text)
    added = rf"(?:[\W_]|{_ADDED_AT_WRITING.pattern})*?"
    found = re.compile(added.join(re.findall(r"[^\W_]", text)) + r"[^\w\s]*").search(block, at)
    return found.span() if found else (at, at)


def _offsets_after_edit(old: str, new: str) -> list[int]:
    """For each offset of the old text, where it is now."""
    offsets: list[int] = []
    openings = {}
    for opcode in Levenshtein.opcodes(old, new):
        at, steps = opcode.src_start, range(opcode.src_end - opcode.src_start)
        offsets += [min(opcode.dest_start + step, opcode.dest_end) for step in steps]
        # Words put in where a line or a sentence starts are part of it, not of the one before.
        is_start = old[at - 1 : at].isspace() or ends_sentence(old[max(0, at - 8) : at])
        if opcode.tag == "insert" and is_start and old[at : at + 1].strip():
            openings[at] = opcode.dest_start
    return [openings.get(at, offset) for at, offset in enumerate([*offsets, len(new)])]
