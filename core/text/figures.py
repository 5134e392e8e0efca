"""Writes a number, a price or a date as another language does, by Babel's CLDR data.

Only the form changes, never the value, the currency or the number of decimals.
"""

import re
from contextlib import suppress
from copy import copy
from datetime import date
from decimal import Decimal
from functools import cache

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


def in_target_form(
    text: str, source: Language, target: Language, *, is_mixed: bool = False
) -> str | None:
    """Returns the figure as the target writes it, or None unless it has exactly one reading.

    `is_mixed` says that its document does not keep to the source language's decimal mark.
    """
    if not (locale := _locale(target.tag)):
        return None
    if found := _DATE.fullmatch(text):
        day = _read_date(found, source)
        return _DIRECTION_MARK.sub("", format_date(day, "medium", locale)) if day else None
    if not all(map(_AROUND_AMOUNTS.fullmatch, pattern(_AMOUNT).sub("\0", text).split("\0"))):
        return None
    written, at = "", 0
    for amount in pattern(_AMOUNT).finditer(text):
        unit = amount["before"] or amount["after"] or ""
        value = _read_number(amount["digits"], None if is_mixed else decimal_mark(source), unit)
        is_run_on = at and not text[at : amount.start()].strip()  # As 2023-24 and 555 0100 are.
        if value is None or is_run_on or (amount["before"] and amount["after"]):
            return None
        is_grouped = len(re.findall(r"\D", amount["digits"])) > ("." in str(value))
        written += text[at : amount.start()] + amount["sign"] + (amount["inner_sign"] or "")
        written += _write_amount(value, unit, locale, is_grouped=is_grouped)
        at = amount.end()
    return written + text[at:]


def decimal_mark(language: Language) -> str | None:
    """Returns the mark before a language's decimals, if it has only one."""
    locale = None if language.tag in _MARK_VARIES else _locale(language.tag)
    return get_decimal_symbol(locale) if locale else None


def evident_mark(text: str) -> str | None:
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
    if unit or own_mark in readings or evident_mark(digits):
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


def _read_date(found: re.Match[str], source: Language) -> date | None:
    """A year must have four digits, since 1.2.24 may as well be a version."""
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
    if len(set(days.values())) > 1:
        return days.get(_date_order(source))
    return next(iter(days.values()), None)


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
