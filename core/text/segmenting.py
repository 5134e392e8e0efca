"""Cuts a paragraph into sentences. A missed end costs little, so any doubtful cut is left out."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from sentencex import get_sentence_boundaries

from diglot.core.base.value import Value
from diglot.core.text.data import data_beside
from diglot.core.text.markup import RUBY, Role, Span, Syntax, protected_spans
from diglot.core.text.sentences import has_words, outside_markup

_STAND_IN = "Thing"
"""The splitter reads this word in place of code, a formula or an address."""
_STOPS = tuple(".!?…。！？؟।\"'”’»」』)）")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WIDE_STOP = re.compile("[。！？।]")
_DIGIT_AFTER_WIDE_STOP = re.compile(r"(?<=[。！？])\d")
_OPENING_QUOTE = re.compile(r"""\s["'“‘]""")
_QUOTED_CRY = re.compile(r"""[?!]["'”’»“]$""")
_CLAUSE_LABEL = re.compile(r"\W*(?:[a-z]|[ivx]{2,4}|[IVX]{2,4})[.\d]*\.")
_LAST_WORD = re.compile(r"[\w.,]*\.$")
_DOTTED = re.compile(r"(?:[^\W\d]{1,3}\.){2,}")
_ORDINAL = re.compile(r"\d{1,3}\.")
_BARE_NUMBER = re.compile(r"\d+[.,)](?!\d)")
_THAI_SHORT_FORM = re.compile(r"[\u0e01-\u0e4e]\.$")
_LONGEST_SHORT_FORM = len("para.")
# The words that close a Korean or Japanese quotation go with it.
_NO_START = re.compile(r"[,;:，、；：]|(?:이?라|하)?[고며]\s|[とっ][言思い、]")


class _Stops(Value, frozen=True, forbid_unknown_fields=True):
    """segmenting.yaml explains the fields."""

    abbreviations: str = ""
    ordinals: bool = False
    openers: str = ""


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
    is_outside, start = outside_markup(spans), 0
    has_wide_stops = bool(_WIDE_STOP.search(words))
    for end in _likely_ends(words, language_code):
        sentence, after = words[start:end], words[end:].lstrip()
        if not (has_words(sentence) and has_words(after)) or _goes_on(sentence, after):
            continue
        if sentence.endswith(".") and (has_wide_stops or _is_short(sentence, after, language_code)):
            continue
        cut = _past_closing_tags(text, ends[end - 1], spans)
        is_apart = text[cut].isspace() or text[cut - 1] != words[end - 1]
        if is_outside(cut) and (is_apart or _WIDE_STOP.search(sentence[-3:])):
            start = end
            yield cut


def _likely_ends(words: str, language_code: str) -> Iterator[int]:
    """Yields the end of each of sentencex's sentences but the last."""
    # It would take a Chinese stop before a digit for a decimal point.
    readable = _DIGIT_AFTER_WIDE_STOP.sub("X", _SURROGATE.sub("?", words))
    found = get_sentence_boundaries(language_code, readable)
    for end in [each["end_index"] for each in found if each["text"].strip()][:-1]:
        opens_quotation = _OPENING_QUOTE.match(words, end - 2) and not words[end].isspace()
        yield len(words[: end - 1 if opens_quotation else end].rstrip())


def _goes_on(sentence: str, after: str) -> bool:
    """Tells whether the words after a stop belong with those before, as in `"Why?" Tom asked.`"""
    if _QUOTED_CRY.search(sentence[-2:]) and after[0].isupper():
        return True
    is_reported = sentence.endswith(("」", "』")) and after.startswith(("と", "って"))
    return is_reported or after[0].islower() or bool(_NO_START.match(after))


def _is_short(sentence: str, after: str, language_code: str) -> bool:
    """Tells whether the last stop is that of an abbreviation, an initial, an ordinal or a label."""
    if _CLAUSE_LABEL.fullmatch(sentence) or _THAI_SHORT_FORM.search(sentence[-2:]):
        return True
    word = _LAST_WORD.findall(sentence[-20:])[0]
    if word[:-1].lower() in _stops()["und"].abbreviations.split():
        return True
    stops = _stops().get(language_code, _Stops())
    if after.split(maxsplit=1)[0] in stops.openers.split():
        return False
    if _ORDINAL.fullmatch(word):
        return stops.ordinals
    if not (word[0].islower() or word[0].isupper()):
        return False
    if word[:-1].lower() in stops.abbreviations.split() or _DOTTED.fullmatch(word):
        return True
    is_initial = len(word) == 2 and (word.isupper() or sentence[:-2].endswith(". "))
    is_reference = word.istitle() and bool(_BARE_NUMBER.match(after))  # As in "Table. 1."
    return is_initial or is_reference or (after[0].isdigit() and len(word) <= _LONGEST_SHORT_FORM)


@cache
def _stops() -> dict[str, _Stops]:
    return data_beside(__file__, dict[str, _Stops])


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
