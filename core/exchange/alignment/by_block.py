"""Finds what a person changed in an output, by comparing its blocks with those that went out."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise

from msgspec.structs import replace
from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Levenshtein

from diglot.core.base.messages import N_
from diglot.core.domain.delivery import BlockPart, Delivery, OutputBlock, checksum
from diglot.core.domain.document import Kind, Segment
from diglot.core.exchange.alignment.by_sentence import share_edit
from diglot.core.exchange.alignment.lattice import align
from diglot.core.exchange.incoming import Alignment, Leftover, MovedCue, Pair
from diglot.core.formats.base import Document
from diglot.core.formats.readback import ADDED_AT_WRITING, ReadBack, plain_words
from diglot.core.text.languages import Language
from diglot.core.text.parting import BETWEEN_PARTS
from diglot.core.text.sentences import ends_sentence
from diglot.core.text.wording import gist

_REMOVED = N_("removed from the output by hand")


def align_by_block(
    delivery: Delivery, output: ReadBack, language: Language, *, is_current: bool
) -> Alignment:
    """Returns a pair for each of the delivery's lines, numbered as those are.

    In the current output, an added paragraph joins the one before it. In any other copy it is
    unmatched, since it may be the translation of a paragraph that has left the source.
    """
    old = blocks_of(delivery, output)
    changes, added, partners = _changed_blocks(old, output.blocks, joins_added=is_current)
    unmatched = [Leftover(block.line, block.text) for block in added]
    edits = _Edits(delivery, old, output.document, language)
    edited = {(gist(old[at].text), gist(text)) for at, text in changes.items() if old[at].pieces}
    has_more = False
    for index, text in changes.items():
        block = old[index]
        if block.withheld is not None and text:
            unmatched.append(Leftover(0, text))
        elif block.pieces or (gist(block.text), gist(text)) not in edited:
            # Otherwise it is a label, changed along with the heading that it repeats.
            has_more |= not edits.take(block, text)
    moves, has_stray_move = _moves(old, partners)
    has_more |= has_stray_move
    if not (changes or added or moves or has_more):
        has_more = output.frame.text != delivery.frame.text
    pairs = [
        Pair(number, edits.translations[line.key], sent=line, moves=tuple(moves.get(line.key, ())))
        for number, line in enumerate(delivery.lines, 1)
    ]
    return Alignment(pairs, unmatched, has_more=has_more)


def blocks_of(delivery: Delivery, output: ReadBack) -> Sequence[OutputBlock]:
    """Returns the delivery's blocks. One that a pack withheld gets its text from the output."""
    if all(block.withheld is None for block in delivery.blocks):
        return delivery.blocks
    texts = {checksum(block.text): block.text for block in output.blocks}
    return [
        block if block.withheld is None else replace(block, text=texts.get(block.withheld, ""))
        for block in delivery.blocks
    ]


class _Edits:
    """Gathers the changes to blocks into the translations that stand in them."""

    def __init__(
        self,
        delivery: Delivery,
        blocks: Sequence[OutputBlock],
        output: Document,
        language: Language,
    ) -> None:
        self._syntax, self._language = output.syntax, language
        self.translations = {line.key: line.translation for line in delivery.lines}
        self._sources = {line.key: line.source for line in delivery.lines}
        self._splits: defaultdict[int, dict[int, str]] = defaultdict(dict)
        for block in blocks:
            for piece in block.pieces:
                if piece.split is not None:
                    self._splits[piece.key][piece.split] = piece.text or block.text

    def take(self, block: OutputBlock, text: str) -> bool:
        """Takes a block's new text, and tells whether its pieces hold all of the change."""
        before = [piece.text or block.text for piece in block.pieces]
        if text and (sentences := _sentences_in(block)):
            self._take_sentences(block, sentences, text)
            return True
        after, has_rest = share_out(before, block.text, text)
        for piece, old, new in zip(block.pieces, before, after, strict=True):
            if new != old:
                self._replace(piece, old, new)
        return block.text == text or (not has_rest and after != before)

    def _take_sentences(
        self, block: OutputBlock, spans: Sequence[tuple[int, int]], text: str
    ) -> None:
        written = [block.text[start:end] for start, end in spans]
        gaps = ["", *(block.text[end:start] for (_, end), (start, _) in pairwise(spans))]
        shares = share_edit(written, gaps, text, self._syntax, self._language.code)
        for piece, old, share in zip(block.pieces, written, shares, strict=True):
            if share and share.is_joined:
                self.translations[piece.key] = share
            elif not share or share.text != old:
                self._replace(piece, piece.text, share.text if share else "")

    def _replace(self, piece: BlockPart, old: str, new: str) -> None:
        translation = self.translations[piece.key]
        if piece.split is None:
            whole = getattr(translation, piece.field) or self._sources[piece.key]
            value = whole.replace(old, new, 1).strip()
        else:
            self._splits[piece.key][piece.split] = new
            value = BETWEEN_PARTS.join(filter(None, self._splits[piece.key].values())).strip()
        if piece.field == "text" and not value:
            self.translations[piece.key] = replace(translation, drop=_REMOVED)
        else:
            self.translations[piece.key] = replace(translation, **{piece.field: value})


def _sentences_in(block: OutputBlock) -> list[tuple[int, int]]:
    """Returns where each piece stands, if the block is a paragraph of sentences and no more."""
    if len(block.pieces) < 2 or block.kind is Kind.CUE:
        return []
    spans = [(0, 0)]
    for piece in block.pieces:
        start, end = _span_of(piece.text, block.text, spans[-1][1])
        if piece.field != "text" or start == end or block.text[spans[-1][1] : start].strip():
            return []
        spans.append((start, end))
    return [] if block.text[spans[-1][1] :].strip() else spans[1:]


def share_out(pieces: Sequence[str], old: str, new: str) -> tuple[list[str], bool]:
    """Shares a block's new text out among the pieces that stood in it, such as its sentences.

    Also tells whether the rest of the block changed: a label, say, or a bilingual cue's source.
    """
    if len(pieces) == 1 and plain_words(pieces[0]) == plain_words(old):
        return [new], False
    moved = _offsets_after_edit(old, new)
    texts, has_rest = [], False
    old_at = new_at = 0
    for piece in pieces:
        start, end = _span_of(piece, old, old_at)
        new_start = moved[start] if start else 0
        text = new[new_start : moved[end]].strip()
        texts.append(piece if text == old[start:end].strip() else text)
        has_rest |= old[old_at:start].strip() != new[new_at:new_start].strip()
        old_at, new_at = end, moved[end]
    return texts, bool(new) and (has_rest or old[old_at:].strip() != new[new_at:].strip())


def _changed_blocks(
    old: Sequence[OutputBlock], new: Sequence[Segment], *, joins_added: bool
) -> tuple[dict[int, str], list[Segment], dict[int, list[Segment]]]:
    """Returns the changed blocks' new texts, the added blocks, and what each block became."""
    partners: dict[int, list[Segment]] = {}
    changes: dict[int, str] = {}
    added: list[Segment] = []
    ours = {index for index, block in enumerate(old) if block.pieces}
    owner = min(ours, default=None)
    opcodes = Indel.opcodes([block.text for block in old], [block.text for block in new])
    for is_equal, group in groupby(opcodes, lambda opcode: opcode.tag == "equal"):
        run = list(group)
        before = range(run[0].src_start, run[-1].src_end)
        if is_equal:
            partners |= {at: [new[at - before.start + run[0].dest_start]] for at in before}
            owner = max(ours.intersection(before), default=owner)
            continue
        changes |= dict.fromkeys(before, "")
        after, apart = _without_added_cues(
            old[before.start : before.stop], new[run[0].dest_start : run[-1].dest_end]
        )
        added += apart
        for bead in align(before, range(len(after)), partial(_cost, old, after)):
            text = "\n".join(after[index].text for index in bead.targets)
            if bead.sources:
                changes[bead.sources[0]] = text
                partners[bead.sources[0]] = [after[index] for index in bead.targets]
                if bead.sources[0] in ours:
                    owner = bead.sources[0]
            elif owner is not None and (joins_added or changes.get(owner)):
                changes[owner] = f"{changes.get(owner, old[owner].text)}\n{text}"
            else:
                added += (after[index] for index in bead.targets)
    return changes, added, partners


def _moves(
    old: Sequence[OutputBlock], partners: Mapping[int, Sequence[Segment]]
) -> tuple[dict[int, list[MovedCue]], bool]:
    """Returns the moves by line's key, and whether another cue moved, such as a note."""
    moves: defaultdict[int, list[MovedCue]] = defaultdict(list)
    has_stray = False
    for at, cues in partners.items():
        block = old[at]
        if block.kind is not Kind.CUE or not cues:
            continue
        sent = block.start or 0, block.end or 0
        returned = cues[0].start or 0, cues[-1].end or 0
        if returned != sent:
            # Joined lines share a cue, and the first of them answers for its times.
            piece = next((piece for piece in block.pieces if piece.field == "text"), None)
            if piece:
                moves[piece.key].append(MovedCue(piece.split or 0, sent, returned))
            has_stray |= not piece
    return moves, has_stray


def _cost(old: Sequence[OutputBlock], new: Sequence[Segment], before: range, after: range) -> float:
    one, other = old[before[0]], new[after[0]]
    likeness = fuzz.ratio(
        "".join(old[at].text for at in before), "".join(new[at].text for at in after)
    )
    cost = 2 - likeness / 12
    if one.start is not None and one.start == other.start:
        cost -= 4
    if one.kind is not other.kind:
        cost += 2
    return cost


def _without_added_cues(
    before: Sequence[OutputBlock], after: Sequence[Segment]
) -> tuple[Sequence[Segment], list[Segment]]:
    """Sets apart the cues that have a time of their own. If all have moved, times tell nothing."""
    if len(after) <= len(before):
        return after, []
    spans = sorted((cue.start or 0, cue.end or 0) for cue in before)

    def is_apart(cue: Segment) -> bool:
        at = bisect_left(spans, (cue.end or 0,))
        return cue.start is not None and not (at and spans[at - 1][1] > cue.start)

    rest = [cue for cue in after if not is_apart(cue)]
    return (rest, list(filter(is_apart, after))) if len(rest) >= len(before) else (after, [])


def _span_of(text: str, block: str, at: int) -> tuple[int, int]:
    """Finds a text from `at` on, though writing may have added brackets, breaks and escapes."""
    if (start := block.find(text, at)) >= 0:
        return start, start + len(text)
    added = rf"(?:[\W_]|{ADDED_AT_WRITING.pattern})*?"
    found = re.compile(added.join(re.findall(r"[^\W_]", text)) + r"[^\w\s]*").search(block, at)
    return found.span() if found else (at, at)


def _offsets_after_edit(old: str, new: str) -> list[int]:
    """Returns, for each offset of the old text, where it is in the new one."""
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
