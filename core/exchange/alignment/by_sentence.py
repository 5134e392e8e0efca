"""Shares a paragraph that came back whole among its sentences. Where unsure, they are joined."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import inf, log, sqrt
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz.distance import Indel

from diglot.core.base.messages import N_
from diglot.core.domain.document import JOINED, Segment, Translation
from diglot.core.exchange.alignment.pairing import Cost, pair_up
from diglot.core.exchange.alignment.texts import Direction
from diglot.core.exchange.incoming import Pair
from diglot.core.text.markup import Syntax, protected_spans, words_of
from diglot.core.text.scripts import size
from diglot.core.text.segmenting import keeps_markup, ranges_between, sentence_ranges
from diglot.core.text.sentences import outside_markup

_ONE_IS_MISSING = N_("A sentence here seems to be missing from the translation.")
_ANCHOR = re.compile(r"\d+|[A-Z][A-Za-z]{2,4}")
"""Figures, and the starts of names, which most languages spell alike."""
_CLAUSE_END = re.compile(r"&#?\w+;|(?P<mark>[;:](?=\s+\w)|[；：](?=\w))")
_SIGNS = {"question": set("?？"), "quotation": set('"“”„«»「」')}
_HOW_OFTEN = {
    (1, 1): 0.88,
    (1, 2): 0.06,
    (2, 1): 0.04,
    (2, 2): 0.005,
    (1, 3): 0.008,
    (3, 1): 0.002,
    (1, 4): 0.001,
    (4, 1): 0.0005,
    (1, 0): 0.02,
    (0, 1): 0.002,
}
"""How often a translator makes so many sentences into so many."""
_LIKELY, _LIKELY_WITHOUT_SPACES, _CERTAIN = 0.4, 0.5, 0.9
"""Chances that a sentence is missing. Lengths tell less of Chinese and Japanese."""
_USUAL_GROWTH_WEIGHT = 8
"""In sentences."""
_LEAST_VARIANCE, _VARIANCE = 0.008, 1.4
"""Of the logarithm of a ratio of lengths. The second is divided by the source's letters."""
_LEAST_LOSS = 30
"""In letters."""
_PART_LOST = 3.5
"""In nats: how rarely a part of a sentence is lost, beside all of it being there."""
_TAILS = 6
"""The degrees of freedom of the Student's t by which lengths vary."""


class Shares(NamedTuple):
    translations: list[Translation | None]
    """One for each sentence. It is None where the text surely has nothing for it."""
    lacking: int | None = None
    """The index of a translation that seems to lack one of its sentences."""


class _Shape(NamedTuple):
    size: float
    anchors: frozenset[str]


def by_sentence(
    paragraphs: Iterable[tuple[Pair, Sequence[Segment]]],
    syntax: Syntax,
    direction: Direction,
    *,
    is_complete: bool = False,
) -> Iterator[Pair]:
    """Turns each paragraph's pair into its sentences' pairs. One that is missing gets none.

    `is_complete` says that nothing can be missing, as when diglot wrote the text.
    """
    paragraphs = list(paragraphs)
    growth = _growth(paragraphs, syntax, direction)
    for pair, sentences in paragraphs:
        whole = pair.translation
        shares = Shares([whole] * len(sentences))
        if whole.shown:
            shares = share_translation(
                sentences, whole, syntax, direction, growth, is_complete=is_complete or pair.is_hint
            )
        for index, (sentence, share) in enumerate(zip(sentences, shares.translations, strict=True)):
            doubt = _ONE_IS_MISSING if index == shares.lacking else pair.doubt
            if share is not None:
                doubt = "" if share.is_joined and index else doubt
                yield replace(pair, segment=sentence.id, translation=share, doubt=doubt)


def share_translation(
    sentences: Sequence[Segment],
    whole: Translation,
    syntax: Syntax,
    direction: Direction,
    growth: float | None = None,
    *,
    is_complete: bool = False,
) -> Shares:
    """Shares out a translation by length and by what both languages spell alike."""
    if len(sentences) == 1:
        return Shares([whole])
    text = whole.text
    ranges = _pieces(text, [each.text for each in sentences], syntax, direction.target.code)
    ours = [_shape(each.text, syntax, growth or direction.growth) for each in sentences]
    theirs = [_shape(text[start:end], syntax, 1) for start, end in ranges]
    cost = _translation_cost(ours, theirs, is_complete=is_complete)
    gaps = [each.gap for each in sentences]
    found = pair_up(len(ours), len(theirs), cost, partial(_may_cut, gaps, text, ranges))
    shares, lacking = _shares(found.groups, text, ranges), None
    if found.omission < _CERTAIN or is_complete:
        shares = _without_omissions(shares)
    is_spaced = direction.source.spaced and direction.target.spaced
    likely = _LIKELY if is_spaced else _LIKELY_WITHOUT_SPACES
    if found.omission > likely and not is_complete and None not in shares:
        lacking = found.likeliest_omitted
        while shares[lacking] == JOINED:
            lacking -= 1
    if shares[0]:
        shares[0] = replace(whole, text=shares[0].text)  # It keeps the paragraph's marks.
    return Shares(shares, lacking)


def share_edit(
    old: Sequence[str], gaps: Sequence[str], new: str, syntax: Syntax, language_code: str
) -> list[Translation | None]:
    """Shares out a paragraph's edited text by its likeness to what each sentence had."""
    ranges = list(_cut_as_before(old, new, _pieces(new, old, syntax, language_code)))

    def cost(ours: range, theirs: range) -> tuple[float, float]:
        before = "".join(old[at] for at in ours)
        after = "".join(new[slice(*ranges[at])] for at in theirs)
        if not (before and after):
            return 4, inf
        if before == after and len(ours) == len(theirs) == 1:
            return -10, inf
        # Unrelated texts have a third of their letters in common by chance.
        likeness = max(0, Indel.normalized_similarity(before, after) - 0.4) / 0.6
        count = len(ours) + len(theirs)
        return 2 * count - 3.5 - 3 * likeness**2 * count, inf

    found = pair_up(len(old), len(ranges), cost, partial(_may_cut, gaps, new, ranges))
    return _shares(found.groups, new, ranges)


def _pieces(
    text: str, like: Sequence[str], syntax: Syntax, language_code: str
) -> list[tuple[int, int]]:
    """Cuts a text into sentences, and into clauses too if a person has split the others so."""
    ranges = sentence_ranges(text, syntax, language_code)
    if not any(each.endswith(tuple(";:；：")) for each in like[:-1]):
        return ranges
    is_outside = outside_markup(protected_spans(text, syntax))
    clause_ends = (found.end() for found in _CLAUSE_END.finditer(text) if found["mark"])
    cuts = sorted({*(end for _start, end in ranges[:-1]), *filter(is_outside, clause_ends)})
    return ranges_between(text, cuts) if keeps_markup(text, cuts, syntax) else ranges


def _cut_as_before(
    old: Sequence[str], new: str, ranges: Sequence[tuple[int, int]]
) -> Iterator[tuple[int, int]]:
    """Adds a cut after each unchanged piece that ends with no full stop, as in Thai."""
    for start, end in ranges:
        for piece in old:
            rest = new[start + len(piece) : end]
            is_word_end = rest[:1].isspace() or not piece[-1:].isalnum()
            if new.startswith(piece, start) and is_word_end and any(map(str.isalpha, rest)):
                yield start, start + len(piece)
                start = end - len(rest.lstrip())
        yield start, end


def _may_cut(
    gaps: Sequence[str], text: str, ranges: Sequence[tuple[int, int]], ours: int, theirs: int
) -> bool:
    """Tells whether a cut here keeps any line break, which needs one in the source too."""
    between = text[ranges[theirs - 1][1] : ranges[theirs][0]] if 0 < theirs < len(ranges) else ""
    return "\n" not in between or "\n" in gaps[ours]


def _shares(
    groups: Iterable[tuple[range, range]], text: str, ranges: Sequence[tuple[int, int]]
) -> list[Translation | None]:
    shares: list[Translation | None] = []
    for ours, theirs in groups:
        if theirs:
            words = text[ranges[theirs[0]][0] : ranges[theirs[-1]][1]]
            shares += [Translation(words), *[JOINED] * (len(ours) - 1)]
        else:
            shares += [None] * len(ours)
    return shares


def _without_omissions(shares: Sequence[Translation | None]) -> list[Translation | None]:
    """Joins each sentence that got no words to a neighbour."""
    first = next(at for at, share in enumerate(shares) if share)
    return [shares[first], *[JOINED] * first, *(share or JOINED for share in shares[first + 1 :])]


def _translation_cost(
    ours: Sequence[_Shape], theirs: Sequence[_Shape], *, is_complete: bool
) -> Cost:
    said, written = (_joined(side).anchors for side in (ours, theirs))
    shared = said & written

    def cost(sources: range, targets: range) -> tuple[float, float]:
        one = _joined(ours[sources.start : sources.stop])
        other = _joined(theirs[targets.start : targets.stop])
        price = -log(_HOW_OFTEN[len(sources), len(targets)])
        price += min(4, len((one.anchors ^ other.anchors) & shared))
        lacking = 10.0 if is_complete else 0.0
        if any(each.isdigit() for each in one.anchors - written):
            lacking -= 1
        if not targets:
            return inf, price + lacking
        if not sources:
            return price + 1, inf
        # Several sentences can share one length in many ways, each of them less likely.
        price -= sum(log(theirs[at].size / other.size) for at in targets)
        ratio, spread = log(other.size / one.size), sqrt(_LEAST_VARIANCE + _VARIANCE / one.size)
        same = (_TAILS + 1) / 2 * log(1 + (ratio / spread) ** 2 / _TAILS) + log(spread) + 1
        # A heading or a sentence with no full stop is read as part of the next, and may be lost.
        is_short = -1.5 < ratio < -0.2 and one.size - other.size > _LEAST_LOSS
        return price + same, price + lacking + _PART_LOST if is_short else inf

    return cost


def _shape(text: str, syntax: Syntax, growth: float) -> _Shape:
    words = words_of(text, syntax)
    anchors = {span.key for span in syntax.spans(text)} | set(_ANCHOR.findall(words))
    anchors |= {name for name, signs in _SIGNS.items() if not signs.isdisjoint(words)}
    return _Shape(2 + growth * size(words), frozenset(anchors))


def _joined(shapes: Sequence[_Shape]) -> _Shape:
    anchors = frozenset[str]().union(*(each.anchors for each in shapes))
    return _Shape(sum(each.size for each in shapes), anchors)


def _growth(
    paragraphs: Sequence[tuple[Pair, Sequence[Segment]]], syntax: Syntax, direction: Direction
) -> float:
    """Returns how long this translator's text is beside the source."""
    ratios: list[float] = []
    for pair, sentences in paragraphs:
        text = pair.translation.shown
        ranges = sentence_ranges(text, syntax, direction.target.code)
        if text and len(ranges) == len(sentences):
            ratios += (
                _shape(text[start:end], syntax, 1).size / _shape(each.text, syntax, 1).size
                for each, (start, end) in zip(sentences, ranges, strict=True)
            )
    # A few paragraphs must not outweigh what is known of the two languages.
    return median([*ratios, *[direction.growth] * _USUAL_GROWTH_WEIGHT])
