"""What a reviewer leaves in a Word file: tracked changes, and comments in the margin."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from lxml import etree

from diglot.core.base.xmlfile import Element, child, children, descendants, local_name
from diglot.core.domain.comments import Note
from diglot.core.formats.office.relationships import relationships
from diglot.core.formats.trees.package import serialized
from diglot.core.formats.word.looks import properties_of
from diglot.core.formats.word.names import is_on, value
from diglot.core.formats.word.word_file import STORY_KINDS, open_word

_ADDED = ("ins", "moveTo")
_REMOVED = ("del", "moveFrom")
_BOOKKEEPING = (
    *("rPrChange", "pPrChange", "commentRangeStart", "commentRangeEnd", "commentReference"),
    *("moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart", "moveToRangeEnd"),
)
_CHARACTERS = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "\u2011", "softHyphen": "\xad"}
_UNSEEN = ("vanish", "strike", "dstrike")
"""The properties of words that do not count. People who track no changes strike words through."""

Signature = tuple[str, str]
"""Who made a mark, and in which minute. Programs that save the file drop the seconds."""


class Remarks(NamedTuple):
    authors: tuple[str, ...]
    """The authors of the tracked changes."""
    notes: tuple[Note, ...]


class ReviewedFile:
    def __init__(self, data: bytes) -> None:
        self._package, body = open_word(data)
        kinds = [*relationships(self._package, ""), *relationships(self._package, body)]
        self._kinds = {part: kind for id, kind, part in kinds if self._package.find(part)}
        self.stories = {body: self._package.parse(body)} | self._parts(*STORY_KINDS)
        self.body = self.stories[body]
        self._margins = self._parts("comments")
        self._comments = {
            value(comment, "id"): comment
            for root in self._margins.values()
            for comment in children(root, "comment")
        }

    def stated(self, name: str) -> str:
        """Gives one of the file's properties, such as `lastModifiedBy`."""
        found = (child(root, name) for root in self._parts("core-properties").values())
        return next((each.text or "" for each in found if each is not None), "").strip()

    def signatures(self) -> set[Signature]:
        marks = (mark for root in self.stories.values() for mark in _marks(root))
        return set(map(self._signature, marks))

    def remarks_in(self, element: Element, but: Container[Signature] = ()) -> Remarks:
        marks = [mark for mark in _marks(element) if self._signature(mark) not in but]
        authors = (value(each, "author") for each in marks if local_name(each) not in _BOOKKEEPING)
        ids = (value(each, "id") for each in marks if local_name(each) == "commentReference")
        comments = (self._comments[id] for id in dict.fromkeys(ids) if id in self._comments)
        notes = (Note(value(comment, "author"), words_in(comment)) for comment in comments)
        return Remarks(tuple(filter(None, dict.fromkeys(authors))), tuple(notes))

    def accept(self, but: Container[Signature] = ()) -> None:
        """Accepts the changes and takes the comments out, as Word would."""
        for root in self.stories.values():
            for mark in reversed(list(_marks(root))):
                if self._signature(mark) not in but:
                    _accept(mark)
            etree.strip_tags(root, "accepted")
        for comment in self._comments.values():
            if self._signature(comment) not in but:
                _remove(comment)

    def saved(self) -> bytes:
        parts = self.stories | self._margins
        return self._package.repacked({name: serialized(root) for name, root in parts.items()})

    def _signature(self, mark: Element) -> Signature:
        if local_name(mark).startswith("comment"):
            mark = self._comments.get(value(mark, "id"), mark)
        return value(mark, "author"), value(mark, "date")[:16]

    def _parts(self, *kinds: str) -> dict[str, Element]:
        return {part: self._package.parse(part) for part, k in self._kinds.items() if k in kinds}


def words_in(element: Element) -> str:
    """Gives an element's text without what is deleted, and with a line for each paragraph."""
    lines = ("".join(_words(paragraph)) for paragraph in element.iter("{*}p"))
    return "\n".join(lines).strip()


def _words(paragraph: Element) -> Iterator[str]:
    for run in descendants(paragraph, "r"):
        properties = properties_of(run)
        holder = next(run.iterancestors("{*}p", "{*}rt", *(f"{{*}}{name}" for name in _REMOVED)))
        if holder is paragraph and not any(is_on(properties.get(name)) for name in _UNSEEN):
            for each in run:
                name = local_name(each)
                yield (each.text or "") if name == "t" else _CHARACTERS.get(name, "")


def _marks(element: Element) -> Iterator[Element]:
    return descendants(element, *_ADDED, *_REMOVED, *_BOOKKEEPING)


def _accept(mark: Element) -> None:
    name, parent = local_name(mark), mark.getparent()
    assert parent is not None
    if name in _ADDED:
        mark.tag = "accepted"
        return
    parent.remove(mark)
    if name in _REMOVED and local_name(parent) == "trPr":
        _remove(parent.getparent())
    elif name in _REMOVED and local_name(parent) == "rPr":
        _join_to_next(next(parent.iterancestors("{*}p"), None))
    elif name == "commentReference" and all(local_name(each) == "rPr" for each in parent):
        _remove(parent)


def _join_to_next(paragraph: Element | None) -> None:
    """Joins a paragraph whose mark was deleted to the one after it."""
    following = None if paragraph is None else paragraph.getnext()
    if paragraph is not None and following is not None and local_name(following) == "p":
        at = int(child(following, "pPr") is not None)
        following[at:at] = [each for each in paragraph if local_name(each) != "pPr"]
        _remove(paragraph)


def _remove(element: Element | None) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        parent.remove(element)
