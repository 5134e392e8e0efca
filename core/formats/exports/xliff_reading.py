"""Reads the translations in an XLIFF file."""

import re
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from operator import attrgetter

from msgspec.structs import replace

from diglot.core.base.messages import N_
from diglot.core.base.xmlfile import (
    XML_SPACE,
    Element,
    attribute,
    child,
    children,
    descendants,
    local_name,
    parse_xml,
)
from diglot.core.domain.corrections import reference_in
from diglot.core.domain.document import Translation
from diglot.core.formats.exports.entries import MARK_AUTHOR, ForeignPair, with_marks
from diglot.core.formats.exports.reading import (
    codes_of,
    missing_language,
    segment_id,
    shared_codes,
    text_with,
)
from diglot.core.formats.xliff.document import XliffDocument
from diglot.core.formats.xliff.states import TargetState
from diglot.core.formats.xliff.units import XliffSegment, XliffUnit, read_units
from diglot.core.text.language_tags import TagMatch, likeness
from diglot.core.text.languages import Language
from diglot.core.text.sentences import has_words, join_lines, join_sentences

_UNFINISHED = N_("The file marks this translation as unfinished or rejected.")
_INDENTED_LINE = re.compile(r"\n[ \t]+")


class XliffFile:
    def __init__(self, data: bytes) -> None:
        root = parse_xml(data)
        self._units = list(read_units(root))
        self._authors = _authors(root, self._units)
        file = next(children(root, "file"), root)
        self.reference = reference_in(file.get("build-num", ""))
        self.origin = file.get("original", "")
        """The name of the file that it says it was made from."""

    def entries(
        self, source: Language, target: Language, markup: Container[str], sent: Collection[str] = ()
    ) -> Iterator[ForeignPair]:
        """Yields an entry for each unit, or for each segment of one that is translated in part.

        `sent` has the sources of a file that went out from diglot. There, markup that a person
        added to a target is kept, and so is markup that an earlier release cut otherwise.
        """
        wanted = _language_pairs(self._units, source, target)
        for position, unit in enumerate(self._units, 1):
            if not unit.parts or (unit.source_language, unit.target_language) not in wanted:
                continue
            codes = {code for part in unit.parts for code in shared_codes(part.source, markup)}
            own = {code for part in unit.parts for code in codes_of(part.source)}
            if codes != own and _whole(unit, own)[0] in sent:
                codes = own
            if codes == own and (sent or self.reference):
                codes |= {code for part in unit.parts for code in codes_of(part.target)}
            for entry in _entries(unit, position, codes):
                yield replace(entry, author=self._authors[position - 1])

    def with_remarks(
        self, entries: Iterable[ForeignPair], document: XliffDocument
    ) -> Iterator[ForeignPair]:
        """Gives its document's entries their authors, and the first of each unit its notes."""
        notes = {index: tuple(unit.notes) for index, unit in enumerate(self._units)}
        for entry in entries:
            index = document.targets[entry.id - 1].position.unit
            yield replace(entry, notes=notes.pop(index, ()), author=self._authors[index])


def entries_of(document: XliffDocument, target: Language) -> list[ForeignPair]:
    """Returns an entry for each segment, with the tags that a job on such a file has."""
    return [
        ForeignPair(
            segment.text,
            Translation(existing.text),
            segment.line,
            segment.id,
            _doubt(existing.state),
            existing.state,
        )
        for segment, existing in zip(document.segments, document.targets, strict=True)
        if existing.is_in(target)
    ]


def _language_pairs(
    units: Sequence[XliffUnit], source: Language, target: Language
) -> set[tuple[str, str]]:
    """Returns the languages of the files that fit best. One that names no language fits."""

    def fit(tag: str, language: Language) -> TagMatch:
        return min(likeness(tag, language), TagMatch.UNSPECIFIC) if tag else TagMatch.UNSPECIFIC

    pairs = {(unit.source_language, unit.target_language) for unit in units}
    # The source's language may have been guessed, so it only decides between files.
    ranks = {pair: (fit(pair[1], target), bool(fit(pair[0], source))) for pair in pairs}
    best = max(ranks.values(), default=None)
    if best and not best[0]:
        raise missing_language({pair[1] for pair in pairs}, target, "--to")
    return {pair for pair in pairs if ranks[pair] == best}


def _entries(unit: XliffUnit, position: int, codes: Container[str]) -> Iterator[ForeignPair]:
    marks = {note.author: note.text for note in unit.notes}
    notes = tuple(note for note in unit.notes if not note.author.startswith(MARK_AUTHOR))
    spoken = [part for part in unit.parts if _has_words(part)]
    if len(spoken) < 2 or not any(map(_is_untranslated, spoken)):
        state = min((part.state for part in spoken), default=unit.state)
        source, target = _whole(unit, codes)
        translation = with_marks(target, marks, MARK_AUTHOR)
        id = segment_id(unit.element.get("id"))
        yield ForeignPair(source, translation, position, id, _doubt(state), state, notes)
        return
    for part in spoken:
        source, target = (_text(side, codes).strip() for side in (part.source, part.target))
        translation = with_marks(target, {}, MARK_AUTHOR)
        yield ForeignPair(source, translation, position, 0, _doubt(part.state), part.state, notes)
        notes = ()


def _whole(unit: XliffUnit, codes: Container[str]) -> tuple[str, str]:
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
    whole_source = "".join(_text(part.source, codes) for part in unit.parts)
    return whole_source.strip(), join_sentences(sentences)


def _text(element: Element | None, codes: Container[str]) -> str:
    text = text_with(element, codes)
    if element is None or "\n" not in text:
        return text
    nearest = (each.get(XML_SPACE) for each in (element, *element.iterancestors()))
    if next(filter(None, nearest), "") == "preserve":
        return text
    opening = " " if text[0].isspace() else ""
    ending = " " if text[-1].isspace() else ""
    return opening + join_lines(_INDENTED_LINE.split(text)) + ending


def _has_words(part: XliffSegment) -> bool:
    return local_name(part.holder) != "ignorable" and has_words(text_with(part.source, ()))


def _is_untranslated(part: XliffSegment) -> bool:
    source, target = (text_with(side, ()).strip() for side in (part.source, part.target))
    is_copy = source == target and part.translatable and part.state < TargetState.TRANSLATED
    return not target or is_copy or part.state is TargetState.UNTRANSLATED


def _authors(root: Element, units: Sequence[XliffUnit]) -> list[str]:
    """Returns who changed each unit last, as Trados and memoQ record that."""
    revisers = {each.get("id"): each.get("author", "") for each in descendants(root, "rev-def")}

    def author(unit: Element) -> str:
        tracked = (revisers.get(attribute(mark, "revid"), "") for mark in descendants(unit, "mrk"))
        saved = (v.text for v in descendants(unit, "value") if v.get("key") == "last_modified_by")
        return next(filter(None, (*tracked, *saved)), attribute(unit, "lastchanginguser"))

    return [author(unit.element) for unit in units]


def _doubt(state: TargetState) -> str:
    return _UNFINISHED if state is TargetState.UNFINISHED else ""
