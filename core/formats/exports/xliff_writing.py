"""Writes XLIFF as version 1.2, which every tool reads."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from diglot.core.base.xmlfile import XML_SPACE
from diglot.core.formats.exports.entries import MARK_AUTHOR, ExportedLine, marks_of
from diglot.core.formats.exports.writing import DECLARATION, add_child, fill, written
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax


def to_xliff(
    units: Sequence[ExportedLine],
    syntax: Syntax,
    source: Language,
    target: Language,
    name: str,
    reference: str = "",
) -> str:
    root = Element("xliff", version="1.2", xmlns="urn:oasis:names:tc:xliff:document:1.2")
    facts = {"source-language": source.tag, "target-language": target.tag}
    facts |= {"build-num": reference} if reference else {}
    body = add_child(add_child(root, "file", facts, original=name, datatype="plaintext"), "body")
    for unit in units:
        attributes = {"id": str(unit.segment.id), XML_SPACE: "preserve"}
        element = add_child(
            body, "trans-unit", attributes | ({"approved": "yes"} if unit.approved else {})
        )
        numbers = fill(add_child(element, "source"), unit.segment.text, syntax, {}, tmx=False)
        if translation := unit.translation:
            filled = add_child(element, "target", state=_state(unit))
            fill(filled, translation.shown, syntax, numbers, tmx=False)
            for mark, value in marks_of(translation):
                add_child(element, "note", {"from": MARK_AUTHOR + mark}).text = value
        for note in unit.notes:
            add_child(element, "note", {"from": note.author}).text = note.text
    return DECLARATION + written(root)


def _state(unit: ExportedLine) -> str:
    if unit.approved:
        return "final"
    return "needs-review-translation" if unit.flagged else "translated"
