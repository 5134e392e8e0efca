"""Places translations that come with their source text, as XLIFF, TMX and checkpoints hold them."""

from collections import defaultdict
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from diglot.core.base.messages import N_
from diglot.core.domain.document import Segment, Translation
from diglot.core.exchange.incoming import Alignment, Leftover, Pair
from diglot.core.formats.exports import ForeignPair
from diglot.core.formats.xliff.states import TargetState
from diglot.core.text.markup import Syntax
from diglot.core.text.segmenting import sentence_ranges
from diglot.core.text.sentences import join_sentences
from diglot.core.text.wording import gist

_RIVALS = N_("The file has several translations of this source. This is the first.")
_REPUNCTUATED = N_("This translates the same words, but with other punctuation or markup.")


def align_by_source(
    segments: Sequence[Segment], entries: Sequence[ForeignPair], language_code: str = "und"
) -> Alignment:
    gists = [gist(entry.source) for entry in entries]
    by_gist: defaultdict[str, list[int]] = defaultdict(list)
    for index, entry in enumerate(entries):
        if _is_translated(entry):
            by_gist[gists[index]].append(index)
    rivalled = {key for key, own in by_gist.items() if len({entries[i].target for i in own}) > 1}
    in_order = _in_order(segments, entries, gists)

    pairs: list[Pair] = []
    used: set[str] = set()
    for segment in segments:
        key = gist(segment.text)
        if segment.id in in_order or key in by_gist:
            entry = entries[in_order[segment.id] if segment.id in in_order else by_gist[key][0]]
            doubt = _RIVALS if key in rivalled and segment.id not in in_order else entry.doubt
            if "".join(entry.source.split()) != "".join(segment.text.split()):
                doubt = doubt or _REPUNCTUATED
            if _is_translated(entry):
                pairs.append(Pair(segment.id, entry.target, doubt, is_hint=_is_hint(entry)))
            used.add(key)
        elif by_gist.keys() >= set(keys := _sentence_gists(segment.text, language_code)):
            # Translation tools work by the sentence.
            parts = [entries[by_gist[key][0]] for key in keys]
            whole = Translation(join_sentences(part.target.text for part in parts))
            doubt = _RIVALS if rivalled & set(keys) else ""
            pairs.append(Pair(segment.id, whole, doubt, is_hint=any(map(_is_hint, parts))))
            used.update(keys)
    unused = (
        entry
        for entry, key in zip(entries, gists, strict=True)
        if _has_own_words(entry) and (key not in used or entry.state is TargetState.UNTRANSLATED)
    )
    return Alignment(pairs, [Leftover(entry.line, entry.target.text) for entry in unused])


def _is_translated(entry: ForeignPair) -> bool:
    if entry.target.drop:
        return True
    return _has_own_words(entry) and entry.state is not TargetState.UNTRANSLATED


def _is_hint(entry: ForeignPair) -> bool:
    return entry.state is TargetState.UNFINISHED


def _has_own_words(entry: ForeignPair) -> bool:
    return bool(entry.target.text.strip()) and (entry.final or entry.target.text != entry.source)


def _in_order(
    segments: Sequence[Segment], entries: Sequence[ForeignPair], gists: Sequence[str]
) -> dict[int, int]:
    """Finds each segment's own entry, which matters where a line such as "Right." recurs."""
    ours = [gist(segment.text) for segment in segments]
    by_id = {segment.id: key for segment, key in zip(segments, ours, strict=True)}
    if all(by_id.get(entry.id) == key for entry, key in zip(entries, gists, strict=True)):
        return {entry.id: index for index, entry in enumerate(entries)}
    return {
        segments[block.a + offset].id: block.b + offset
        for block in Indel.opcodes(ours, gists).as_matching_blocks()
        for offset in range(block.size)
    }


def _sentence_gists(text: str, language_code: str) -> list[str]:
    parts = (text[start:end] for start, end in sentence_ranges(text, Syntax(), language_code))
    return list(filter(None, map(gist, parts))) or [gist(text)]
