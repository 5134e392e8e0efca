"""Reads an XLIFF file that comes back from a translation tool."""

from collections.abc import Container

from diglot.core.base.xmlfile import Element, attribute, children, descendants, parse_xml
from diglot.core.formats.exports.entries import Returned, Row
from diglot.core.formats.exports.reading import reference_in
from diglot.core.formats.exports.xliff_reading import read_xliff
from diglot.core.formats.trees.package import declaring_utf_8
from diglot.core.formats.xliff.document import XliffDocument
from diglot.core.formats.xliff.states import State
from diglot.core.formats.xliff.units import read_units
from diglot.core.text.languages import Language


def read_returned_xliff(
    data: bytes, source: Language, target: Language, markup: Container[str]
) -> Returned:
    """One that `to_xliff` wrote."""
    root = parse_xml(data)
    authors = _authors(root)
    rows = [
        Row(entry.id, entry.source, text, authors[entry.line - 1], entry.notes)
        for entry in read_xliff(data, source, target, markup)
        for text in [_meant(entry.target.text, entry.state)]
    ]
    file = next(children(root, "file"), root)
    return Returned(rows, reference_in(file.get("build-num", "")), file.get("original", ""))


def read_returned_output(returned: str, sent: str) -> Returned:
    """The output of a job whose source is XLIFF. Its rows and its tags are those of that job."""
    document = XliffDocument(returned)
    root, original = (parse_xml(declaring_utf_8(text).encode()) for text in (returned, sent))
    known = {(unit.element.get("id"), n) for unit in read_units(original) for n in unit.notes}
    notes = {
        at: tuple(note for note in unit.notes if (unit.element.get("id"), note) not in known)
        for at, unit in enumerate(read_units(root))
    }
    authors = _authors(root)
    rows = [
        Row(segment.id, segment.text, _meant(held.text, held.state), authors[at], notes.pop(at, ()))
        for segment, held in zip(document.segments, document.held, strict=True)
        for at in [held.place[0]]
    ]
    return Returned(rows, origin=next(children(root, "file"), root).get("original", ""))


def _meant(text: str, state: State) -> str | None:
    """An empty target asks for the line to be left out only if somebody confirmed it so."""
    return text if state >= (State.UNFINISHED if text else State.TRANSLATED) else None


def _authors(root: Element) -> list[str]:
    """For each unit, who changed it last, as Trados and memoQ record that."""
    revisers = {each.get("id"): each.get("author", "") for each in descendants(root, "rev-def")}

    def author(unit: Element) -> str:
        tracked = (revisers.get(attribute(mark, "revid"), "") for mark in descendants(unit, "mrk"))
        saved = (v.text for v in descendants(unit, "value") if v.get("key") == "last_modified_by")
        return next(filter(None, (*tracked, *saved)), attribute(unit, "lastchanginguser"))

    return [author(unit.element) for unit in read_units(root)]
