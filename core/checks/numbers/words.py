"""Finds numbers that are spelled out, in any language whose rules Unicode's CLDR has."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from diglot.core.checks.numbers.numerals import Figure, han_figures, scaled, stands_for
from diglot.core.text.languages import Language, lexicon
from diglot.core.text.scripts import IDEOGRAPHIC, pattern

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

_WORD = r"[\p{L}\p{M}]+"
_LISTED = 100
"""Numbers below this are read from the text. A larger one is spelled, and then looked for."""
_LARGEST = 10**15
_MOST_WORDS = 3
_SHORTEST_STEM = 4
_ROMAN = re.compile(
    r"(?<![A-Za-z])(?=[IVXL])(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})(?=(?:e|er|ème)?(?![A-Za-z]))"
)
_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
# Chinese numerals are also parts of words, such as 十分 and 四处, unless they count something.
_LARGE = re.compile("[二两兩三四五六七八九][十百千万萬亿億]")
_COUNTER = re.compile(
    "[点點个個位名人次年月日天岁歲片粒元块塊条條只张張本件号號秒周倍米楼樓层層成割折]"
    "|分[钟鐘]|小[时時]|[公毫][里斤克升米]|[美欧歐]元|英[里尺寸镑]"
)


def spelled_figures(text: str, language: Language) -> list[Figure]:
    """Returns the numbers that the text has in words or in Roman numerals."""
    found = list(han_figures(text) if language.script in IDEOGRAPHIC else _small(text, language))
    for roman in _ROMAN.finditer(text):
        value = {Decimal(10 * _ROMAN_TENS.index(roman[1]) + _ROMAN_UNITS.index(roman[2]))}
        found.append(Figure(text, *roman.span(), frozenset(value), frozenset(value)))
    return found


def is_a_count(figure: Figure, language: Language) -> bool:
    """Returns whether a spelled number can be nothing else, such as an article."""
    if language.script in IDEOGRAPHIC:
        counts = _LARGE.search(figure.written) or _COUNTER.match(figure.text, figure.end)
        return bool(counts) and max(figure.values) > 1
    word = _squeezed(figure.written)
    cardinal = any(word in _spellings(int(n), language.code, "CARDINAL") for n in figure.bare)
    plain = len(word) > 2 and word not in lexicon(language.code).common
    return plain and (figure.is_scaled or (cardinal and min(figure.values) > 1))


def may_be_spelled(value: Decimal, text: str, language: Language) -> bool:
    """Returns whether the text has the value in words, perhaps inflected or in a compound."""
    if not 0 <= value < _LARGEST:
        return False
    if stands_for(value, text, language):
        return True
    if value % 1 or language.script in IDEOGRAPHIC:
        return False
    forms = _every_spelling(int(value), language.code)
    stems = [form[: max(_SHORTEST_STEM, len(form) - 2)] for form in forms]
    if value >= _LISTED or not language.spaced:
        squeezed = _squeezed(text)
        return any(stem in squeezed for stem in stems)
    # "Sixty" starts with "six", and is another number.
    for other in _small(text, language):
        text = text[: other.start] + " " * (other.end - other.start) + text[other.end :]
    stems = [stem for stem in stems if len(stem) >= _SHORTEST_STEM or not stem.isascii()]
    return any(word.startswith(tuple(stems)) for word in pattern(_WORD).findall(text.lower()))


def _small(text: str, language: Language) -> Iterator[Figure]:
    known, words = _small_numbers(language.code), list(pattern(_WORD).finditer(text))
    end = 0
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _MOST_WORDS]) if first.start() >= end else ():
            if values := known.get(_squeezed(text[first.start() : last.end()])):
                figure = scaled(Figure(text, first.start(), last.end(), values, values), language)
                end = figure.end
                yield figure
                break


@cache
def _small_numbers(code: str) -> dict[str, frozenset[Decimal]]:
    known: dict[str, frozenset[Decimal]] = {}
    for number in range(_LISTED):
        for form in _every_spelling(number, code):
            known[form] = known.get(form, frozenset()) | {Decimal(number)}
    return known


def _every_spelling(number: int, code: str) -> set[str]:
    return {
        form for use in ("CARDINAL", "ORDINAL", "YEAR") for form in _spellings(number, code, use)
    }


@lru_cache(maxsize=4096)
def _spellings(number: int, code: str, purpose: str) -> frozenset[str]:
    """Returns the number's spellings in every gender and case."""
    from unicode_rbnf import FormatPurpose
    from unicode_rbnf.engine import RbnfError

    if engine := _engine(code):
        with suppress(RbnfError, ValueError):  # Not every language has rules for every purpose.
            forms = engine.format_number(number, FormatPurpose[purpose]).text_by_ruleset.values()
            return frozenset(_squeezed(form) for form in forms if not re.search(r"\d", form)) - {""}
    return frozenset()


@cache
def _engine(code: str) -> "RbnfEngine | None":
    from unicode_rbnf import RbnfEngine

    with suppress(ValueError):
        return RbnfEngine.for_language(code)
    return None


def _squeezed(words: str) -> str:
    return re.sub(r"[\s\u200b‐‑-]", "", words.lower())
