"""What an article's template is told of the source's front matter."""

import re
from collections.abc import Sequence
from datetime import datetime

from diglot.core.formats.markdown.front_matter import FrontMatter

# The template writes these itself, and the source's `lang` would be wrong.
_REPLACED = frozenset(
    {"title", "original_title", "author", "date", "tags"}
    | {"source_url", "original_file", "language", "lang"}
)
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)")


def page_facts(front: FrontMatter) -> dict[str, object]:
    authors = front.first_filled("author", "authors")
    dated = front.first_filled("published", "date", "created")
    tags = front.first_filled("tags", "tag", "keywords")
    date = next(iter(front.values(dated)), "")
    return {
        "authors": front.values(authors),
        "date": iso_date(date) or date,
        "date_is_iso": bool(iso_date(date)),
        "tags": _tags(front.values(tags)),
        "source_url": front.source_url,
        "front_matter": {name: front.values(name) for name in front.fields},
        "other_fields": front.without(_REPLACED | {authors, dated, tags, front.source_field}),
    }


def _tags(values: Sequence[str]) -> list[str]:
    tags = (
        tag.strip().lstrip("#") for value in values for tag in re.split(r"[,，]|\s(?=#)", value)
    )
    return list(dict.fromkeys([*filter(None, tags), "translated"]))


def iso_date(text: str) -> str | None:
    """Returns None for what is no date, lacks a part, or is ambiguous, as 01/02/2024 is."""
    from dateutil import parser

    try:
        if found := _YEAR_FIRST.match(text):
            year, month, day = map(int, found.groups())
            return datetime(year, month, day).date().isoformat()
        # Day first, the parser would read 20240102 as 1 February; dots always mean day first.
        orders = [False, True]
        if text[:8].isdecimal():
            orders = [False]
        elif "." in text[:3]:
            orders = [True]
        readings = {
            parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
            for day_first in orders
        }
    except (ValueError, OverflowError):
        return None
    return readings.pop().isoformat() if len(readings) == 1 else None
