"""Reads numbers as languages write them: 1,500.5 and 1.500,5; 1.5 million and 150万; 三百五."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING, NamedTuple

from diglot.core.base.value import Value
from diglot.core.text.data import data_beside
from diglot.core.text.languages import Language
from diglot.core.text.scripts import pattern
from diglot.core.text.words import any_of

if TYPE_CHECKING:
    import regex

_FIGURE = re.compile(
    r"\d{1,3}(?:[ \xa0\u2009\u202f'’]\d{3}){1,12}(?!\d)(?:[.,]\d+)?"
    r"|\d(?:米| ?m ?)\d\d?(?![\d:])"  # A person's height.
    r"|\d+(?:[.,٫٬．]\d+|，\d{3}(?!\d))*"
)
_SLASH = re.compile(r"(?<=\d)/(?=\d)")
_BARE_POINT = re.compile(r"(?<![^\s(=~+\-–−\u3040-\u9fff])\.")
_CALIBRE = re.compile(r"(?:22|25|32|38|40|44|45|50|\d{3})(?!\d| ?(?:[mkµ]?[gl]|[mc]m|mcg)\b| ?%)")
# A dash opens a speaker's line too, and stands in a range.
_MINUS = r"(?<=(?:−|(?<=[\p{L}(（:=,] ?)(?<![\p{Latin}\p{Cyrillic}])[-–－])\p{Sc}?\.?)"
_SCALE_GAP = re.compile(r"[\s-]?[多余餘여]? ?")
_TRAILING = re.compile(r" ?(\d[,，]\d{3}|\d{1,4})(?![\d:]|[.,]\d)")
_RANGE = re.compile(r"\W{0,3}\w{0,5}\W{1,3}|[到至]")
_HAN_DIGITS = dict(zip("零〇一幺二两兩俩三仨四五六七八九", "0011222233456789", strict=True))
_HAN_POWERS = {"十": 1, "百": 2, "千": 3, "万": 4, "萬": 4, "亿": 8, "億": 8, "兆": 12}
_HAN_DIGIT = f"[{''.join(_HAN_DIGITS)}]"
_HAN_POWER = f"[{''.join(_HAN_POWERS)}]"
_HAN_NUMBER = re.compile(
    rf"((?:{_HAN_DIGIT}|多?{_HAN_POWER}){{1,24}})"
    rf"(?:[点點米]({_HAN_DIGIT}{{1,9}}+)(?![十刻])([万萬亿億]?))?"
)
_HAN_PART = re.compile(f"{_HAN_DIGIT}+|{_HAN_POWER}")
_ONE_OR_THE_NEXT = re.compile(
    rf"(?<!{_HAN_DIGIT})(?:一两|[两二]三|三[四五]|四五|五六|六七|七八|八九)(?!{_HAN_DIGIT})"
)
_MOST_DIGITS = 40


class _Numerals(Value, frozen=True, forbid_unknown_fields=True):
    scales: dict[int, str] = {}
    also_units: str = ""
    minus: str = ""
    decimal_point: bool = False
    decimal_slash: bool = False
    words: dict[int, str] = {}


class Figure(NamedTuple):
    """A number in a text."""

    text: str
    start: int
    end: int
    values: frozenset[Decimal]
    """What it may mean: 1,500 is one number in English and another in German."""
    bare: frozenset[Decimal]
    """The same, without a word such as "million" after it."""

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @property
    def in_digits(self) -> bool:
        return self.text[self.start].isdecimal()

    @property
    def is_scaled(self) -> bool:
        return self.values != self.bare


def figures(text: str, language: Language) -> list[Figure]:
    """Returns the numbers that are written in digits."""
    found: list[Figure] = []
    for digits in _FIGURE.finditer(text):
        if found and digits.start() < found[-1].end:
            continue
        for start, end, readings in _readings(digits, language):
            found.append(scaled(Figure(text, start, end, readings, readings), language))
    # In "3 to 4 million", the scale holds for both.
    for at, (one, two) in enumerate(pairwise(found)):
        if two.is_scaled and not one.is_scaled and _RANGE.fullmatch(text, one.end, two.start):
            factor = max(two.values) / (max(two.bare) or 1)
            found[at] = one._replace(values=one.values | {value * factor for value in one.bare})
    return found


def with_decimal_points(text: str, language: Language, other_side: str) -> str:
    """Returns a Persian text with 3.5 for its 3/5, unless the other side has fractions too."""
    if _numerals(language.code).decimal_slash and not _SLASH.search(other_side):
        return _SLASH.sub(".", text)
    return text


def han_figures(text: str) -> Iterator[Figure]:
    """Returns the numbers that are written in Chinese characters."""
    for found in _HAN_NUMBER.finditer(text):
        if text[found.start() - 1 : found.start()].isdecimal():
            continue
        whole = found[1]
        spellings = [whole]
        if rough := _ONE_OR_THE_NEXT.search(whole):  # 十三四 is 13 or 14.
            spellings += [whole.replace(rough[0], digit, 1) for digit in rough[0]]
        values = {_total(map(_han_part, _HAN_PART.findall(each))) for each in spellings}
        if found[2]:
            fraction = Decimal("0." + "".join(map(_HAN_DIGITS.__getitem__, found[2])))
            values |= {(v + fraction).scaleb(_HAN_POWERS.get(found[3], 0)) for v in values}
        yield Figure(text, *found.span(), frozenset(values), frozenset(values))


def scaled(figure: Figure, language: Language) -> Figure:
    """Returns the number with the words that multiply it, as in 2 mil millones and 3만 5천."""
    text, end = figure.text, figure.end
    parts: list[Decimal | int] = []
    while len(parts) < _MOST_DIGITS:
        if scale := _scale_at(text, end, language):
            power, end = scale
            parts.append(power)
        elif parts and (more := _TRAILING.match(text, end)) and _continues(more, language):
            parts.append(Decimal(re.sub(r"\D", "", more[1])))
            end = more.end()
        else:
            break
    if not parts:
        return figure
    values = {_total([value, *parts]) for value in figure.bare}
    also = _numerals(language.code).also_units + " " + _numerals("any").also_units
    if text[figure.end : end].strip().lower() in also.split():
        values |= figure.bare
    return figure._replace(end=end, values=frozenset(values))


def is_negative(figure: Figure) -> bool:
    return bool(pattern(_MINUS).match(figure.text, figure.start))


def says_minus(text: str) -> bool:
    """Returns whether the text has a word that makes a number negative, such as "below"."""
    return bool(any_of(_numerals("any").minus).search(text))


def knows_scales(language: Language) -> bool:
    return bool(_numerals(language.code).scales) or not language.spaced


def stands_for(value: Decimal, text: str, language: Language) -> bool:
    """Returns whether the text has a word such as "dozen" or "half" that may mean it."""
    words = _numerals(language.code).words.get(int(value)) if value % 1 == 0 else None
    return bool(words and any_of(words).search(text))


def _scale_at(text: str, at: int, language: Language) -> tuple[int, int] | None:
    """Returns the power of the scale word that stands there, and its end."""
    gap = _SCALE_GAP.match(text, at)
    found = _scale_pattern(language.code).match(text, gap.end() if gap else at)
    return (int(found.lastgroup[1:]), found.end()) if found and found.lastgroup else None


def _continues(more: re.Match[str], language: Language) -> bool:
    """Returns whether digits after a scale word are the rest of the same number."""
    joined = more[0] == more[1] and not more.string[more.start() - 1].isascii()
    return joined or bool(_scale_at(more.string, more.end(), language))


def _readings(
    digits: re.Match[str], language: Language
) -> Iterator[tuple[int, int, frozenset[Decimal]]]:
    parts = re.findall(r"\d+", digits[0][:_MOST_DIGITS])
    readings = set()
    if all(len(part) == 3 for part in parts[1:]) or (len(parts) > 2 and len(parts[-1]) == 3):
        readings.add(Decimal("".join(parts)))
    grouped = readings and "." not in digits[0] and _numerals(language.code).decimal_point
    if len(parts) > 1 and all(len(part) == 3 for part in parts[1:-1]) and not grouped:
        readings.add(Decimal("".join(parts[:-1]) + "." + parts[-1]))
    if len(parts) == 1 and digits.start() and _BARE_POINT.match(digits.string, digits.start() - 1):
        # .5 is a half. But a .22 is a twenty-two too, and a point may end a Chinese sentence.
        after_ideograph = digits.string[digits.start() - 2 : digits.start() - 1] >= "\u3040"
        if not (after_ideograph or _CALIBRE.match(digits.string, digits.start())):
            readings.clear()
        readings.add(Decimal("0." + parts[0]))
    if readings:
        yield *digits.span(), frozenset(readings)
        return
    # A version, a date or a list stands for its parts.
    for part in re.compile(r"\d+").finditer(digits.string, *digits.span()):
        yield *part.span(), frozenset({Decimal(part[0][:_MOST_DIGITS])})


def _han_part(part: str) -> Decimal | int:
    if part in _HAN_POWERS:
        return _HAN_POWERS[part]
    digits = "".join(map(_HAN_DIGITS.__getitem__, part))
    # With its point, the 5 of 三百零五 is told from that of 三百五.
    return Decimal(f"{digits}.0" if digits.startswith("0") else digits)


def _total(parts: Iterable[Decimal | int]) -> Decimal:
    """Adds up digits and powers of ten, given in the order in which they are said."""
    total = group = digits = Decimal(0)
    last_power = 0
    for part in parts:
        if isinstance(part, Decimal):
            digits = part
            continue
        if part < 4:
            group += (digits or Decimal(1)).scaleb(part)
        elif total < 10**part:
            total, group = ((total + group + digits) or Decimal(1)).scaleb(part), Decimal(0)
        else:
            total, group = total + (group + digits).scaleb(part), Decimal(0)
        digits, last_power = Decimal(0), part
    shortened = last_power and len(str(digits)) == 1  # 三百五 is 350.
    return total + group + (digits.scaleb(last_power - 1) if shortened else digits)


@cache
def _scale_pattern(code: str) -> "regex.Pattern[str]":
    scales = chain(_numerals(code).scales.items(), _numerals("any").scales.items())
    return pattern("|".join(f"(?P<p{power}>{any_of(words).pattern})" for power, words in scales))


def _numerals(code: str) -> _Numerals:
    return _table().get(code) or _Numerals()


@cache
def _table() -> dict[str, _Numerals]:
    return data_beside(__file__, dict[str, _Numerals])
