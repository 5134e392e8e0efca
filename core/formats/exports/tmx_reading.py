"""Reads a TMX file as a stream, since a memory may hold millions of pairs."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from typing import BinaryIO, NamedTuple

from diglot.core.base.xmlfile import XML_LANG, Element, local_name
from diglot.core.domain.document import Translation
from diglot.core.formats.exports.entries import ForeignPair, with_marks
from diglot.core.formats.exports.reading import (
    codes_of,
    missing_language,
    segment_id,
    shared_codes,
    text_with,
)
from diglot.core.formats.exports.tmx_salvage import tmx_elements
from diglot.core.formats.exports.tmx_tags import tagged_texts
from diglot.core.formats.xliff.states import TargetState
from diglot.core.text.language_tags import likeness, plain_tag
from diglot.core.text.languages import Language
from diglot.core.text.tagged_pairs import TaggedPair

MARK_TYPE = "x-diglot-"
MEMORY_FORMAT = "diglot memory"
"""The `o-tmf` of a whole memory's export, whose codes may be those of any tool."""

_MOST_TAGS_NAMED = 50


class TmxPair(NamedTuple):
    source_tag: str
    target_tag: str
    source: str
    translation: str
    tags: TaggedPair | None = None


def read_tmx(
    file: BinaryIO,
    source: Language,
    target: Language,
    markup: Container[str] = (),
    *,
    any_source: bool = False,
) -> Iterator[ForeignPair]:
    """Yields the units that have both languages, with no code that is not in `markup`.

    `any_source` is for a caller that may have guessed the source's language.
    """
    tags: set[str] = set()
    skipped: list[str] = []
    position, is_diglots, any_found = 0, False, False
    for element in tmx_elements(file, skipped.append):
        if local_name(element) == "header":
            is_diglots = element.get("creationtool") == "diglot"
            continue
        position += 1
        texts, marks = _contents(element)
        if len(tags) < _MOST_TAGS_NAMED:
            tags |= texts.keys()
        if pair := _pair(texts, source, target, any_source):
            any_found = True
            ours, theirs = pair
            codes = codes_of(ours) | codes_of(theirs) if is_diglots else shared_codes(ours, markup)
            translation = with_marks(text_with(theirs, codes).strip(), marks, MARK_TYPE)
            words, id = text_with(ours, codes).strip(), segment_id(element.get("tuid"))
            yield ForeignPair(words, translation, position, id, state=TargetState.TRANSLATED)
    # As entries with no source, they are shown among the text that matched nothing.
    yield from (
        ForeignPair("", Translation(each), state=TargetState.UNTRANSLATED) for each in skipped
    )
    for language, option in ((target, "--to"), (source, "--from")):
        if tags and not any_found and not any(likeness(tag, language) for tag in tags):
            raise missing_language(tags, language, option)


def read_tmx_pairs(
    file: BinaryIO, source: Language | None, skip: Callable[[str], None]
) -> Iterator[TmxPair]:
    """Yields each translation of each unit. `skip` is told of a unit that cannot be read.

    With no `source`, the file says which language is the original.
    """
    original, is_diglots = "", False
    for element in tmx_elements(file, skip):
        if local_name(element) == "header":
            original = element.get("srclang", "")
            is_diglots = element.get("creationtool") == "diglot"
            is_diglots &= element.get("o-tmf") != MEMORY_FORMAT
        elif texts := _contents(element)[0]:
            first = _original(texts, source, element.get("srclang", original))
            codes = set().union(*map(codes_of, texts.values())) if is_diglots else ()
            words = {tag: text_with(text, codes).strip() for tag, text in texts.items()}
            for tag, translation in words.items():
                if tag != first and translation and words[first]:
                    tags = tagged_texts(texts[first], texts[tag])
                    yield TmxPair(plain_tag(first), plain_tag(tag), words[first], translation, tags)


def _original(tags: Iterable[str], wanted: Language | None, declared: str) -> str:
    """Returns the source's tag: the first, unless another is wanted or declared."""
    if wanted:
        return max(tags, key=lambda tag: likeness(tag, wanted))
    tag = plain_tag(declared)
    code = tag.partition("-")[0]
    return max(tags, key=lambda t: (plain_tag(t) == tag, plain_tag(t).partition("-")[0] == code))


def _contents(unit: Element) -> tuple[dict[str, Element], dict[str, str]]:
    """Returns a unit's texts by their language's tag, and its properties by their type."""
    texts: dict[str, Element] = {}
    marks: dict[str, str] = {}
    for element in unit.iter("{*}seg", "{*}prop"):
        if local_name(element) == "prop":
            marks[element.get("type", "")] = element.text or ""
        elif (variant := element.getparent()) is not None:
            texts.setdefault(variant.get(XML_LANG) or variant.get("lang", ""), element)
    return texts, marks


def _pair(
    texts: Mapping[str, Element], source: Language, target: Language, any_source: bool
) -> tuple[Element, Element] | None:
    theirs = max(texts, key=lambda tag: likeness(tag, target), default="")
    others = [tag for tag in texts if tag != theirs]
    ours = max(others, key=lambda tag: likeness(tag, source), default=None)
    if ours is None or not likeness(theirs, target) or not (any_source or likeness(ours, source)):
        return None
    return texts[ours], texts[theirs]
