"""Writes a number, a price or a date as another language does, by Babel's CLDR data.

Only the form changes, never the value, the currency or the number of decimals.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from datetime import date
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.numbers import get_decimal_symbol

from diglot.core.text.languages import Language
from diglot.core.text.scripts import pattern

_SPACE = "[ \xa0\u202f\u2009]"
_AMOUNT = (
    rf"(?P<sign>[\-−+±]?)(?:(?P<before>\p{{Sc}}){_SPACE}?(?P<inner_sign>[\-−]?))?"
    rf"(?P<digits>[0-9](?:(?:[.,'’]|{_SPACE})?[0-9]){{0,19}})(?:{_SPACE}?(?P<after>[\p{{Sc}}%]))?"
)
_AROUND_AMOUNTS = re.compile(r"[\s()<>≤≥≈~*†–—×]*|\s+[-/]\s+")
_DATE = re.compile(r"([0-9]{1,4})([-./]) ?([0-9]{1,2})\2 ?([0-9]{1,4})")
_IP_ADDRESS = re.compile(r"[12]?\d?\d(?:\.[12]?\d?\d){3}")
_DIRECTION_MARK = re.compile("[\u061c\u200e\u200f]")
_MARK_VARIES = ("und", "es")
"""With no region, these tags do not say which mark stands before decimals."""
_ORDER_VARIES = ("und", "en", "en-CA")


class Conventions(NamedTuple):
    """How a document writes its figures. A field is None where that is not certain."""

    decimal_mark: str | None
    date_order: str | None


def conventions_of(figures: Sequence[str], language: Language) -> Conventions:
    """Returns the language's conventions, unless a document's own figures speak against them.

    One date such as 31/03/2027 shows the order of the others, which plain English leaves open.
    """
    mark = _decimal_mark(language)
    marks = {mark, *filter(None, map(_evident_mark, figures))}
    evident = {order for days in map(_days, figures) if len(days) == 1 for order in days}
    orders = (evident | {_date_order(language)}) & {"dMy", "Mdy"}
    return Conventions(
        mark if len(marks) == 1 else None, orders.pop() if len(orders) == 1 else None
    )


def dates_meant(text: str, source: Conventions, target: Language) -> list[str]:
    """Returns each day that the text may stand for, as the target writes it."""
    days, locale = _days(text), _locale(target.tag)
    meant = [days[source.date_order]] if source.date_order in days else sorted({*days.values()})
    return [_DIRECTION_MARK.sub("", format_date(day, "medium", locale)) for day in meant if locale]


def in_target_form(text: str, source: Conventions, target: Language) -> str | None:
    """Returns the figure as the target writes it, or None unless it has exactly one reading."""
    if not (locale := _locale(target.tag)):
        return None
    if _DATE.fullmatch(text):
        dates = dates_meant(text, source, target)
        return dates[0] if len(dates) == 1 else None
    if not all(map(_AROUND_AMOUNTS.fullmatch, pattern(_AMOUNT).sub("\0", text).split("\0"))):
        return None
    written, at = "", 0
    for amount in pattern(_AMOUNT).finditer(text):
        unit = amount["before"] or amount["after"] or ""
        value = _read_number(amount["digits"], source.decimal_mark, unit)
        is_run_on = at and not text[at : amount.start()].strip()  # As 2023-24 and 555 0100 are.
        if value is None or is_run_on or (amount["before"] and amount["after"]):
            return None
        is_grouped = len(re.findall(r"\D", amount["digits"])) > ("." in str(value))
        written += text[at : amount.start()] + amount["sign"] + (amount["inner_sign"] or "")
        written += _write_amount(value, unit, locale, is_grouped=is_grouped)
        at = amount.end()
    return written + text[at:]


def _decimal_mark(language: Language) -> str | None:
    """Returns the mark before a language's decimals, if it has only one."""
    locale = None if language.tag in _MARK_VARIES else _locale(language.tag)
    return get_decimal_symbol(locale) if locale else None


def _evident_mark(text: str) -> str | None:
    """Returns the decimal mark of a figure that shows it beyond doubt, as 1.249,50 does."""
    found = re.search(r"\d([.,])\d{3}(?!\1)([.,])\d", text)
    return found[2] if found else None


def _read_number(digits: str, own_mark: str | None, unit: str) -> Decimal | None:
    readings = {mark: value for mark in ".," if (value := _read_with(digits, mark)) is not None}
    if not readings or _IP_ADDRESS.fullmatch(digits):
        return None
    if len(set(readings.values())) > 1:
        # 1,249 is a thousand in English, but 1.249 is as often a foreign thousand as a fraction.
        return readings[own_mark] if own_mark and own_mark not in digits else None
    if not unit and re.search(_SPACE, digits) and not re.search("[.,]", digits):
        return None  # It may be a telephone number.
    # In English, 1,2 may be a list, and in German, 3.5 may be a section or a day.
    if unit or own_mark in readings or _evident_mark(digits):
        return next(iter(readings.values()))
    return None


def _read_with(digits: str, mark: str) -> Decimal | None:
    """Returns the value if that is the decimal mark. Thousands may be grouped as in India."""
    whole, _, fraction = digits.partition(mark)
    is_whole = re.fullmatch(r"0|[1-9]\d*|[1-9]\d{0,2}(\D)(?:(?:\d{3}\1)*|(?:\d\d\1)*)\d{3}", whole)
    if not is_whole or (fraction and not fraction.isdigit()):
        return None
    return Decimal(re.sub(r"\D", "", whole) + (f".{fraction}" if fraction else ""))


def _write_amount(value: Decimal, unit: str, locale: Locale, *, is_grouped: bool) -> str:
    decimals = len(f"{value:f}".partition(".")[2])
    number = copy(locale.decimal_formats[None])
    number.frac_prec = (decimals, decimals)
    digits: str = number.apply(value, locale, group_separator=is_grouped)
    if not unit:
        return digits
    form = locale.percent_formats[None] if unit == "%" else locale.currency_formats["standard"]
    return _DIRECTION_MARK.sub("", form.prefix[0] + digits + form.suffix[0]).replace("¤", unit)


def _days(text: str) -> dict[str, date]:
    """Returns a date's readings by order. A year needs four digits: 1.2.24 may be a version."""
    if not (found := _DATE.fullmatch(text)):
        return {}
    first, second, third = map(int, found.group(1, 3, 4))
    readings = {}
    if len(found[1]) == 4 and len(found[4]) <= 2:
        readings["yMd"] = first, second, third
    elif len(found[4]) == 4 and len(found[1]) <= 2:
        readings = {"dMy": (third, second, first), "Mdy": (third, first, second)}
    days = {}
    for order, parts in readings.items():
        with suppress(ValueError):
            days[order] = date(*parts)
    return days


def _date_order(language: Language) -> str:
    locale = None if language.tag in _ORDER_VARIES else _locale(language.tag)
    fields = re.findall("[dMy]", locale.date_formats["short"].pattern) if locale else ()
    return "".join(dict.fromkeys(fields))


@cache
def _locale(tag: str) -> Locale | None:
    for name in (tag, tag.partition("-")[0]):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(name, sep="-")
    return None
