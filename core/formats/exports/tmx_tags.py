"""Finds which inline tag of a TMX unit's translation is which of its source's."""

from collections.abc import Iterator
from typing import NamedTuple

from diglot.core.base.xmlfile import Element, local_name
from diglot.core.formats.xliff.inline import InlineCode, inline
from diglot.core.text.markup import PLACEHOLDER, Role
from diglot.core.text.tagged_pairs import TaggedPair


class _Tag(NamedTuple):
    code: InlineCode
    end: InlineCode | None
    """The other half of a pair."""

    @property
    def clues(self) -> tuple[object, ...]:
        """What a tag may be known by in the other language, the surest first."""
        get, is_pair = self.code.element.get, self.end is not None
        number = get("x") or get("id")
        return (
            number and (number, is_pair),
            self.code.code and (self.code.code, is_pair),
            get("i") and (get("i"), get("type"), is_pair),
            (get("type"), is_pair),
        )


def tagged_texts(source: Element, translation: Element) -> TaggedPair | None:
    """Returns two `seg` elements' texts with placeholders, or None if the source has no tags."""
    if not len(source):
        return None
    ours, theirs = list(inline(source)), list(inline(translation))
    tags = list(_tags(ours))
    words = (piece for piece in (*ours, *theirs) if isinstance(piece, str))
    if not tags or any(map(PLACEHOLDER.search, words)):
        return None
    names = _names(dict(enumerate(tags, 1)))
    codes = {name: code.code for code, name in names.items() if code.code}
    names |= _names(_counterparts(tags, list(_tags(theirs))))
    return TaggedPair(_text(ours, names), _text(theirs, names), codes)


def _tags(pieces: list[str | InlineCode]) -> Iterator[_Tag]:
    """Yields the pairs and the lone tags. One that stands for a space or a line break is text."""
    codes = [each for each in pieces if isinstance(each, InlineCode) and not each.equivalent]
    while codes:
        first = codes.pop(0)
        end = next((each for each in codes if _closes(each, first)), None)
        if end:
            codes.remove(end)
        yield _Tag(first, end)


def _closes(end: InlineCode, start: InlineCode) -> bool:
    if start.role is Role.OPEN:
        return end.element is start.element
    is_pair = (local_name(start.element), local_name(end.element)) == ("bpt", "ept")
    return is_pair and start.element.get("i") == end.element.get("i")


def _counterparts(ours: list[_Tag], theirs: list[_Tag]) -> dict[int, _Tag]:
    """Returns the translation's tags by the numbers of the source's. Tools agree on no one way."""
    found: dict[int, _Tag] = {}
    for strength in range(len(ours[0].clues)):
        for number, tag in enumerate(ours, 1):
            if number not in found and (clue := tag.clues[strength]):
                free = (each for each in theirs if each not in found.values())
                if same := next((each for each in free if each.clues[strength] == clue), None):
                    found[number] = same
    return found


def _names(tags: dict[int, _Tag]) -> dict[InlineCode, str]:
    names: dict[InlineCode, str] = {}
    for number, (code, end) in tags.items():
        names |= {code: f"<g{number}>", end: f"</g{number}>"} if end else {code: f"<x{number}/>"}
    return names


def _text(pieces: list[str | InlineCode], names: dict[InlineCode, str]) -> str:
    texts = (each if isinstance(each, str) else names.get(each, each.equivalent) for each in pieces)
    return "".join(texts).strip()
