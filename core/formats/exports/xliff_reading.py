"""Reads the translations in an XLIFF file."""

import re
from collections.abc import Container, Iterator, Sequence
from operator import attrgetter

from diglot.core.base.messages import N_
from diglot.core.base.xmlfile import XML_SPACE, Element, child, local_name, parse_xml
from diglot.core.formats.exports.entries import Entry, with_marks
from diglot.core.formats.exports.reading import (
    codes_of,
    missing_language,
    segment_id,
    shared_codes,
    text_with,
)
from diglot.core.formats.xliff.states import State
from diglot.core.formats.xliff.units import Part, Unit, read_units
from diglot.core.text.languages import Language
from diglot.core.text.sentences import has_words, join_lines, join_sentences
from diglot.core.text.tags import Likeness, likeness

MARK_AUTHOR = "diglot-"

_UNFINISHED = N_("The file marks this translation as unfinished or rejected.")
_INDENTED_LINE = re.compile(r"\n[ \t]+")


def read_xliff(
    data: bytes, source: Language, target: Language, markup: Container[str] = ()
) -> Iterator[Entry]:
    """An entry for each unit, or for each segment of a unit that is translated only in part."""
    units = list(read_units(parse_xml(data)))
    wanted = _language_pairs(units, source, target)
    for position, unit in enumerate(units, 1):
        if unit.parts and (unit.source_language, unit.target_language) in wanted:
            yield from _entries(unit, position, markup)


def _language_pairs(
    units: Sequence[Unit], source: Language, target: Language
) -> set[tuple[str, str]]:
    """Those of the files that fit best. One that names no language fits."""

    def fit(tag: str, language: Language) -> Likeness:
        return min(likeness(tag, language), Likeness.UNSPECIFIC) if tag else Likeness.UNSPECIFIC

    pairs = {(unit.source_language, unit.target_language) for unit in units}
    # The source's language may have been guessed, so it only decides between files.
    ranks = {pair: (fit(pair[1], target), bool(fit(pair[0], source))) for pair in pairs}
    best = max(ranks.values(), default=None)
    if best and not best[0]:
        raise missing_language({pair[1] for pair in pairs}, target, "--to")
    return {pair for pair in pairs if ranks[pair] == best}


def _entries(unit: Unit, position: int, markup: Container[str]) -> Iterator[Entry]:
    codes = {code for part in unit.parts for code in shared_codes(part.source, markup)}
    if _is_diglots(unit, markup):  # A person may have added markup to the translation.
        codes |= {code for part in unit.parts for code in codes_of(part.target)}
    marks = {note.author: note.text for note in unit.notes}
    notes = tuple(note for note in unit.notes if not note.author.startswith(MARK_AUTHOR))
    spoken = [part for part in unit.parts if _has_words(part)]
    if len(spoken) < 2 or not any(map(_is_untranslated, spoken)):
        state = min((part.state for part in spoken), default=unit.state)
        source, target = _whole(unit, codes)
        translation = with_marks(target, marks, MARK_AUTHOR)
        id = segment_id(unit.element.get("id"))
        yield Entry(source, translation, position, id, _doubt(state), state, notes)
        return
    for part in spoken:
        source, target = (_text(side, codes).strip() for side in (part.source, part.target))
        translation = with_marks(target, {}, MARK_AUTHOR)
        yield Entry(source, translation, position, 0, _doubt(part.state), part.state, notes)
        notes = ()


def _whole(unit: Unit, codes: Container[str]) -> tuple[str, str]:
    if local_name(unit.element) == "trans-unit":
        source, target = child(unit.element, "source"), child(unit.element, "target")
        return _text(source, codes).strip(), _text(target, codes).strip()
    sentences = [""]
    for part in sorted(unit.parts, key=attrgetter("order")):
        is_kept = part.target is None and len(unit.parts) > 1 and not _has_words(part)
        text = _text(part.source if is_kept else part.target, codes)
        if is_kept and not text.strip(" "):  # The target's script may put no space here.
            sentences.append("")
        else:
            sentences[-1] += text
    return "".join(_text(part.source, codes) for part in unit.parts).strip(), join_sentences(
        sentences
    )


def _text(element: Element | None, codes: Container[str]) -> str:
    text = text_with(element, codes)
    if element is None or "\n" not in text:
        return text
    nearest = (each.get(XML_SPACE) for each in (element, *element.iterancestors()))
    if next(filter(None, nearest), "") == "preserve":
        return text
    opening, ending = " " * text[0].isspace(), " " * text[-1].isspace()
    return opening + join_lines(_INDENTED_LINE.split(text)) + ending


def _has_words(part: Part) -> bool:
    return local_name(part.holder) != "ignorable" and has_words(text_with(part.source, ()))


def _is_untranslated(part: Part) -> bool:
    source, target = (text_with(side, ()).strip() for side in (part.source, part.target))
    is_copy = source == target and part.translatable and part.state < State.TRANSLATED
    return not target or is_copy or part.state is State.UNTRANSLATED


def _is_diglots(unit: Unit, markup: Container[str]) -> bool:
    """Release 0.1.0 left no name in its files, so they are known by their shape."""
    file = next(unit.element.iterancestors("{*}file"))
    return (
        file.get("datatype") == "plaintext"
        and unit.element.get(XML_SPACE) == "preserve"
        and all(code in markup for part in unit.parts for code in codes_of(part.source))
    )


def _doubt(state: State) -> str:
    return _UNFINISHED if state is State.UNFINISHED else ""
