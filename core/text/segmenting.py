"""Cuts a paragraph into sentences. A missed end costs little, so any doubtful cut is left out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sentencex import get_sentence_boundaries

from diglot.core.text.markup import RUBY, Role, Span, Syntax, protected_spans
from diglot.core.text.sentences import has_words, outside_markup

_STAND_IN = "Thing"
"""The splitter reads this word in place of code, a formula or an address."""
_STOPS = tuple(".!?…。！？؟।\"'”’»」』)）")
_SURROGATE = re.compile("[\ud800-\udfff]")
# An initial, letters such as `a.m.`, or a clause's label such as `iv.` go with the words after.
_NO_END = re.compile(
    r"(?:(?<![^\s(])[A-ZА-Я]|\b[a-z]\.[a-z]|^\W*(?:[a-z]|[ivx]{2,4}|[IVX]{2,4})[.\d]*)\.$"
)
# In these languages, so does `3.`, which mostly means "third".
_ORDINAL = re.compile(r"(?<![\w.,])\d{1,3}\.$")
_ORDINALS_WITH_A_STOP = {
    "cs",
    "da",
    "de",
    "et",
    "fi",
    "hr",
    "hu",
    "nb",
    "no",
    "pl",
    "sk",
    "sl",
    "tr",
}
# So do the words that close a Korean or Japanese quotation.
_NO_START = re.compile(r"[,;:，、；：]|(?:이?라|하)?[고며]\s|[とっ][言思い、]")


def sentence_ranges(text: str, syntax: Syntax, language_code: str) -> list[tuple[int, int]]:
    """Returns where each sentence starts and ends. Only spaces stand between two of them.

    No cut falls inside a pair of tags, a link, code or a formula.
    """
    spans = protected_spans(text, syntax)
    cuts = list(_cuts(text, spans, language_code))
    if cuts and spans and not keeps_markup(text, cuts, syntax):
        cuts = []
    return ranges_between(text, cuts)


def ranges_between(text: str, cuts: Sequence[int]) -> list[tuple[int, int]]:
    """Returns the parts that these cuts leave, without the spaces at the cuts."""
    starts = [0, *(len(text) - len(text[cut:].lstrip()) for cut in cuts)]
    ends = [*(len(text[:cut].rstrip()) for cut in cuts), len(text)]
    return list(zip(starts, ends, strict=True))


def keeps_markup(text: str, cuts: Sequence[int], syntax: Syntax) -> bool:
    """Tells whether the parts, each read alone, have the markup that they have in the text."""

    def markup(part: str) -> list[tuple[Role, str]]:
        return [(span.role, part[span.start : span.end]) for span in protected_spans(part, syntax)]

    parts = (text[start:end] for start, end in ranges_between(text, cuts))
    return [each for part in parts for each in markup(part)] == markup(text)


def _cuts(text: str, spans: Sequence[Span], language_code: str) -> Iterator[int]:
    words, ends = _as_read(text, spans)
    found = get_sentence_boundaries(language_code, _SURROGATE.sub("?", words))
    is_outside, start = outside_markup(spans), 0
    for boundary, following in pairwise(each for each in found if each["text"].strip()):
        sentence = words[start : boundary["end_index"]].rstrip()
        end, after = start + len(sentence), following["text"].lstrip()
        if not (has_words(sentence) and has_words(words[end:])) or _NO_END.search(sentence):
            continue
        is_ordinal = language_code in _ORDINALS_WITH_A_STOP and _ORDINAL.search(sentence)
        if is_ordinal or after[0].islower() or _NO_START.match(after):
            continue
        if is_outside(cut := _past_closing_tags(text, ends[end - 1], spans)):
            start = end
            yield cut


def _as_read(text: str, spans: Sequence[Span]) -> tuple[str, Sequence[int]]:
    """Returns the text as a reader sees it, and where each of its characters ends in the text."""
    if not spans:
        return text, range(1, len(text) + 1)
    words, at = "", 0
    ends: list[int] = []
    for span in spans:
        words += text[at : span.start]
        ends += range(at + 1, span.start + 1)
        at = span.end
        if span.role is not Role.ATOM or span.key == RUBY:
            continue
        if words.endswith(_STOPS) and not span.shown:
            ends[-1] = span.end  # A note's mark belongs to the sentence before it.
        else:
            words += _STAND_IN
            ends += [span.end] * len(_STAND_IN)
    return words + text[at:], [*ends, *range(at + 1, len(text) + 1)]


def _past_closing_tags(text: str, at: int, spans: Sequence[Span]) -> int:
    for span in spans:
        if span.role is Role.CLOSE and span.start >= at and not text[at : span.start].strip():
            at = span.end
    return at
