"""When two different numbers say the same thing: by another clock, calendar, unit or idiom."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache

from rapidfuzz.distance import Hamming

from diglot.core.base.value import Value
from diglot.core.checks.numbers.numerals import Figure
from diglot.core.text.data import data_beside
from diglot.core.text.words import any_of

_AFTER_HOUR = "[:：h.点點時]"
_MINUTES = re.compile(rf"{_AFTER_HOUR}[0-5]\d(?!\d)")
_TIME = re.compile(r"([01]?\d(?=\.)|[01]\d|2[0-4])\.?([0-5]\d)")
_DATE = re.compile(r"\d{4}([./-])\d\d?\1\d\d?|\d\d?([./-])\d\d?\2\d{2,4}")
_SHARE = re.compile(r"(?<!\d)(?:(\d) )?(\d{1,3})(\D{1,8})(\d{1,4})(?!\d)")
_TWO_PARTS = re.compile(r"(?<![\d.,])(\d{1,3}) ?([^\d\s]{1,9}?)(?:半|,? ?(\d\d?)(?![.,]?\d))")
_CLAUSE_END = re.compile(r"[.,;!?]?(?:$|(?<=\D) )")
_YEARS = (1000, 2200)
_LAST_HOUR = 29
"""A Japanese programme at 25時 is on at one in the morning."""
_SCHOOL_YEARS = 13
_REACH = 24
"""How far after a number its unit may stand: "1 to 2 square miles"."""


class _Table(Value, frozen=True, forbid_unknown_fields=True):
    hours: str
    evening_hours: str
    beside_hours: str
    before_hours: str
    shares: str
    months: str
    calendars: list[int]
    units: dict[str, list[float]]
    parts: dict[str, int]
    floors: str
    school_years: str
    emergency: list[int]
    degrees: str
    currencies: list[str]


def is_restated(one: Figure, other: Figure) -> bool:
    """Returns whether they are one number in two habits of writing, as 7 pm and 19 Uhr are."""
    return bool(
        (one.values | _restatements(one, other)) & other.values
        or one.values & _restatements(other, one)
    )


def is_converted(one: Figure, other: Figure, kept: Sequence[Figure]) -> bool:
    """Returns whether they could be one amount in two units, or one year in two calendars.

    `kept` are the line's numbers that came through unchanged, and so must have kept their units.
    """
    money = _currency(one), _currency(other)
    if all(money) and money[0] != money[1]:
        return True
    if _is_local(one, other) or _wholes(one) & other.values or _wholes(other) & one.values:
        return True
    both_ways = (one, other), (other, one)
    return any(
        year == value
        for first, second in both_ways
        for year in _other_reckonings(first, second)
        for value in second.values
    ) or any(
        _rounds_to(amount, value)
        for first, second in both_ways
        for amount in _other_amounts(first, second, kept)
        for value in second.values | _wholes(second)
    )


def is_hour(figure: Figure) -> bool:
    if min(figure.values) > _LAST_HOUR or is_minutes(figure):
        return False
    return _has_minutes(figure) or _is_followed_by(figure, _table().hours)


def is_month(figure: Figure) -> bool:
    """Returns whether another language may well give it a name."""
    if min(figure.values) > 12:
        return False
    dates = _DATE.finditer(figure.text, max(0, figure.start - 8), figure.end + 8)
    in_date = any(date.start() <= figure.start < date.end() for date in dates)
    return in_date or _is_followed_by(figure, _table().months)


def as_time(figure: Figure) -> list[Figure]:
    """Returns the hour and minutes of what may be a time, such as 7.30, or else the number."""
    found = _TIME.fullmatch(figure.text, figure.start, figure.end)
    if not found:
        return [figure]
    values = {part: frozenset({Decimal(found[part])}) for part in (1, 2)}
    return [Figure(figure.text, *found.span(part), value, value) for part, value in values.items()]


def _restatements(figure: Figure, other: Figure) -> set[Decimal]:
    value, after = min(figure.values), figure.text[figure.end : figure.end + 2].lstrip()[:1]
    if after and after in "割成折":  # Tenths. 八折 is a price of 80%, so 20% off.
        shares = {each * 10 if each < 10 else each for each in figure.values}
        return shares | {100 - share for share in shares if after == "折"}
    if is_hour(figure):
        hours = {value, value + 1} if _has_minutes(figure) and not _has_minutes(other) else {value}
        on_either_clock = {hour % 12 + half for hour in hours for half in (0, 12)}
        return on_either_clock | {Decimal(24)} if 0 in on_either_clock else on_either_clock
    shortened = _is_year(figure) and value >= 1800 and len(other.written) > 1
    return {value % 100} if shortened and not is_month(other) else set()


def _other_reckonings(figure: Figure, other: Figure) -> Iterator[int]:
    table, value = _table(), int(max(figure.values))
    if _is_year(figure):
        yield from (value + offset for offset in table.calendars)
        hijri = int((value - 621.57) * 1.0307)  # Its year is shorter, and starts in any season.
        yield from (hijri, hijri + 1)
        if value % 100 == 0:
            yield value // 100 + 1  # The 1800s are the 19th century.
    if is_minutes(figure) and _is_followed_by(other, table.before_hours):
        yield 60 - value
    if is_hour(figure) and _is_followed_by(other, table.evening_hours):
        yield value % 12 - 6
    before = figure.text[max(0, figure.start - _REACH // 2) : figure.start]
    if _is_near(figure, table.floors) or (
        value <= 12 and any_of(table.beside_hours).search(before)
    ):
        yield from (value - 1, value + 1)


def _other_amounts(figure: Figure, other: Figure, kept: Sequence[Figure]) -> Iterator[float]:
    table, values = _table(), [float(value) for value in figure.values | _wholes(figure)]
    if _is_near(figure, table.degrees) or _is_followed_by(other, table.degrees):
        # A difference, and a temperature above or below zero, whose sign is not read.
        yield from (abs(value + shift) / 1.8 for value in values for shift in (0, -32, 32))
    yield from _shares(figure)
    for names, factors in table.units.items():
        if _has_unit(figure, names) and not any(_is_followed_by(f, names) for f in (other, *kept)):
            yield from (value * factor for value in values for factor in factors)


def _has_unit(figure: Figure, names: str) -> bool:
    """Tells whether the figure has one of these units, perhaps said once: "16 mph, from 65"."""
    if _is_near(figure, names):
        return True
    if _is_year(figure) or not _CLAUSE_END.match(figure.text, figure.end):
        return False
    before = figure.text[max(0, figure.start - 2 * _REACH) : figure.start]
    earlier = any_of(names).finditer(before)
    return any(before[: unit.start()].rstrip()[-1:].isdecimal() for unit in earlier)


def _wholes(figure: Figure) -> set[Decimal]:
    """Returns the amount in two units that the number is part of: 5 foot 6 is 5.5."""
    return {
        int(found[1]) + (Decimal(found[3]) / count if found[3] else Decimal("0.5"))
        for found in _TWO_PARTS.finditer(
            figure.text, max(0, figure.start - _REACH), figure.end + _REACH
        )
        for names, count in _table().parts.items()
        if found.start() <= figure.start < found.end() and any_of(names).fullmatch(found[2])
    }


def _is_local(one: Figure, other: Figure) -> bool:
    """Returns whether both are numbers that each country has its own of."""
    table, values = _table(), one.values | other.values
    at_school = any(_is_followed_by(each, table.school_years) for each in (one, other))
    is_slip = Hamming.distance(one.written, other.written) < 2
    for_help = values.issubset(table.emergency) and not is_slip
    return for_help or (at_school and max(values) <= _SCHOOL_YEARS)


def _shares(figure: Figure) -> Iterator[float]:
    """Returns the decimal and percentage of a share that the number is part of, such as 1 1/2."""
    start = max(0, figure.start - _REACH // 2)
    for found in _SHARE.finditer(figure.text, start, figure.end + _REACH // 2):
        whole, part, link, of = found.groups("0")
        inside = found.start() <= figure.start < found.end() and int(part) < int(of)
        if inside and any_of(_table().shares).fullmatch(link.strip()):
            yield from (int(whole) + int(part) / int(of), 100 * int(part) / int(of))


def _rounds_to(amount: float, value: Decimal) -> bool:
    """Tells whether `value` rounds the amount. 64.4 may be given as 64, 65 or 60, but not as 69."""
    last_digit = 10.0 ** int(value.normalize().as_tuple().exponent)
    leeway = min(max(last_digit, 0.03 * amount), max(0.6, 0.12 * amount))
    return abs(amount - float(value)) <= min(leeway, amount / 3)


def _currency(figure: Figure) -> str:
    """Returns the names of the currency that stands nearest."""
    start, end = max(0, figure.start - 2), figure.end + _REACH // 2
    places = {
        names: found.start()
        for names in _table().currencies
        if (found := any_of(names).search(figure.text, start, end))
    }
    return min(places, key=places.__getitem__, default="")


def _is_year(figure: Figure) -> bool:
    return len(figure.written) == 4 and _YEARS[0] <= min(figure.values) <= _YEARS[1]


def _has_minutes(figure: Figure) -> bool:
    return bool(_MINUTES.match(figure.text, figure.end))


def is_minutes(figure: Figure) -> bool:
    before = figure.text[max(0, figure.start - 2) : figure.start]
    return bool(re.fullmatch(rf"\d{_AFTER_HOUR}", before))


def _is_followed_by(figure: Figure, words: str) -> bool:
    return bool(any_of(words).match(figure.text[figure.end : figure.end + _REACH].lstrip()))


def _is_near(figure: Figure, words: str) -> bool:
    return bool(any_of(words).search(figure.text[figure.end : figure.end + _REACH]))


@cache
def _table() -> _Table:
    return data_beside(__file__, _Table)
