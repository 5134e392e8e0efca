"""Pairs two files of the same structure by the position of their text."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from diglot.core.domain.document import JOINED, Translation
from diglot.core.exchange.alignment.texts import Direction
from diglot.core.exchange.incoming import Pair
from diglot.core.formats.trees.document import AnyTreeDocument
from diglot.core.formats.trees.slots import Slot
from diglot.core.text.markup import words_of
from diglot.core.text.segmenting import sentence_ranges
from diglot.core.text.wording import gist

_NEIGHBOURS = 2


def like_parts(document: AnyTreeDocument, existing: AnyTreeDocument) -> set[str]:
    """Returns the parts that have the same blocks in both, and no added passages."""
    ours = {(slot.part, slot.place) for slot in document.slots}
    grown = {
        slot.part for slot in existing.slots if slot.own and (slot.part, slot.place) not in ours
    }
    same = document.skeletons.items() & existing.skeletons.items()
    return {part for part, skeleton in same} - grown


def align_by_place(
    document: AnyTreeDocument, existing: AnyTreeDocument, parts: set[str], direction: Direction
) -> Iterator[Pair]:
    theirs = {(slot.part, slot.place): slot for slot in existing.slots if slot.part in parts}
    couples = [
        (s, theirs[s.part, s.place])
        for s in document.slots
        if s.own and (s.part, s.place) in theirs
    ]
    copies = [gist(one.block.text) == gist(other.block.text) for one, other in couples]
    for at, (slot, other) in enumerate(couples):
        # A name or a numeral may stay as it is, but only among lines that were translated.
        around = [*copies[max(0, at - _NEIGHBOURS) : at], *copies[at + 1 : at + 1 + _NEIGHBOURS]]
        words = words_of(other.block.text, existing.syntax)
        if slot.block.is_figure:
            yield Pair(slot.own[0], Translation(other.block.text.strip()))
            continue
        if copies[at] and (all(around) or direction.is_source_language(words)):
            continue
        for id, text in zip(
            slot.own, _shares(document, slot, existing, other, direction.target.code), strict=False
        ):
            yield Pair(id, Translation(text) if text else JOINED)


def _shares(
    document: AnyTreeDocument,
    slot: Slot,
    existing: AnyTreeDocument,
    other: Slot,
    language_code: str,
) -> Sequence[str]:
    """Returns the translation of each of a slot's segments."""
    if slot.repeats:  # Only its numbering is its own.
        return [existing.segments[id - 1].text for id in other.own if other.repeats]
    text = other.block.text
    if len(slot.own) == 1:
        return [text]
    ends = [end for _start, end in sentence_ranges(text, existing.syntax, language_code)]
    *sizes, total = accumulate(len(document.segments[id - 1].text) for id in slot.own)
    cuts = [min(ends, key=lambda at: abs(at / len(text) - size / total)) for size in sizes]
    return [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]
