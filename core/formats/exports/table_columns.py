"""Tells a returned table's columns apart. People rename, move and add them, so the words decide."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from diglot.core.base.messages import in_every_language
from diglot.core.domain.records import Written
from diglot.core.exchange.alignment.texts import gist
from diglot.core.formats.exports.table_writing import COLUMNS, place_of

Cells = Sequence[str]


class Columns(NamedTuple):
    """Any other holds comments."""

    source: int
    translation: int
    number: int | None
    place: int | None


def is_header(cells: Cells) -> bool:
    is_numbered = bool(cells) and cells[0].isdecimal()
    return {"source", "translation"} <= set(map(_named, cells)) and not is_numbered


def find_columns(header: Cells, rows: Sequence[Cells], sent: Written) -> Columns | None:
    """None if there is no column of sources, or none of translations. The rows are equally wide."""
    free = dict(enumerate(zip(*rows, strict=True)))
    labels = {at: name for at, cell in enumerate(header) if (name := _named(cell))}

    def take(name: str, fits: Callable[[str], bool]) -> int | None:
        """The one in which most cells fit. With no label, half of them must."""
        counts = {at: sum(map(fits, free[at])) for at in free if labels.get(at, name) == name}
        fitting = [at for at, count in counts.items() if at in labels or 2 * count >= len(rows)]
        best = max(fitting, key=lambda at: (counts[at], at in labels), default=None)
        if best is not None:
            del free[best]
        return best

    sources = {_words(segment.text) for segment in sent.segments}
    translations = {_words(each.shown) for each in sent.translations.values()} - {""}
    places = {_figures(place_of(segment)) for segment in sent.segments} - {()}
    source = take("source", lambda cell: _words(cell) in sources)
    translation = take("translation", lambda cell: _words(cell) in translations)
    if source is None:
        return None
    if translation is None:  # Most lines were rewritten, or went out with no translation.
        translation = source + 1
        beside = free.pop(translation, None)
        if beside is None or translation in labels:
            return None
        filled = sum(bool(cell) and _words(cell) not in sources for cell in beside)
        if filled / len(rows) < len(translations) / len(sources) / 2:
            return None
    number = take("number", lambda cell: cell.rstrip(".").isdecimal())
    place = take("place", lambda cell: _figures(cell) in places)
    return Columns(source, translation, number, place)


def _named(heading: str) -> str:
    return _labels().get(heading.casefold(), "")


@cache
def _labels() -> dict[str, str]:
    pairs = ((text, name) for name, label in COLUMNS.items() for text in in_every_language(label))
    return {text.casefold(): name for text, name in pairs}


def _words(text: str) -> str:
    return gist(text) or text


def _figures(place: str) -> tuple[str, ...]:
    """The rest of it is in the language of the interface that wrote it."""
    return tuple(re.findall(r"\d+", place))
