"""Looks up exact matches, near matches and phrases. The index finds, and rapidfuzz ranks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from diglot.core.memory.store import Context, MemoryStore, MemoryUnit
from diglot.core.memory.words import fingerprint, one_line, without_markup, word_pairs, words
from diglot.core.text.language_tags import TagMatch, likeness
from diglot.core.text.languages import Language
from diglot.core.text.markup import Masked, Syntax, mask
from diglot.core.text.sentences import unwrapped
from diglot.core.text.tagged_pairs import TaggedPair, as_read, fitted, without_tags

NEAR = 70
_MOST_PROBES = 16
_COMMON = 100
"""A probe that finds so many pairs tells too little, and is made longer."""
_LONGEST_PROBE = 4
_CANDIDATES = 60
_PAGE = 60
_PLAIN_TEXT = Syntax()


class MemoryMatch(NamedTuple):
    similarity: int
    """It is out of 100, which only the very same words get."""
    unit: MemoryUnit


class ExactMatch(NamedTuple):
    translation: str
    """It has the markup of the text that was looked up."""
    in_context: bool
    """Whether the pair has stood between the same two neighbours."""
    is_disputed: bool
    """Whether the memory has another translation that fits as well."""


def exact_match(
    store: MemoryStore,
    text: str,
    source: Language,
    target: Language,
    syntax: Syntax = _PLAIN_TEXT,
    neighbours: tuple[str, str] | None = None,
) -> ExactMatch | None:
    """Returns the translation that stood between these neighbours, or else the newest.

    One into another region's variety is only ever a near match.
    """
    masked = mask(text, syntax)
    spellings = _spellings(text, masked)
    fitting: list[tuple[MemoryUnit, str]] = []
    for unit in store.saying(spellings):
        is_suited = likeness(unit.target_tag, target) > TagMatch.OTHER_REGION
        is_suited = is_suited and bool(likeness(unit.source_tag, source))
        if is_suited and (translation := _translation(unit, text, masked, syntax)):
            fitting.append((unit, translation))
    if not fitting:
        return None
    here: set[tuple[int, ...]] = set()
    if neighbours:
        sides = (map(fingerprint, _spellings(each, mask(each, syntax))) for each in neighbours)
        here = set(product(*sides))
    placed = [translation for unit, translation in fitting if not here.isdisjoint(unit.contexts)]
    best = placed or [translation for _unit, translation in fitting]
    return ExactMatch(best[0], bool(placed), len(set(map(one_line, best))) > 1)


def context_of(before: str, after: str, syntax: Syntax = _PLAIN_TEXT) -> Context:
    """Returns the context to store with a pair. A file's edge is an empty neighbour."""
    first, second = (without_tags(mask(text, syntax).text) for text in (before, after))
    return fingerprint(first), fingerprint(second)


def near_matches(
    store: MemoryStore,
    text: str,
    source: Language | None = None,
    target: Language | None = None,
    limit: int = 3,
) -> list[MemoryMatch]:
    """Returns the pairs whose source is like the text: the best first, then the newest."""
    said, votes = words(text), Counter[int]()
    for number, tags in store.languages().items():
        if said and is_between(tags, source, target):
            votes.update(_candidates(store, word_pairs(number, said)))
    units = store.units([id for id, count in votes.most_common(_CANDIDATES)])
    same = (unit for unit in store.saying([text]) if is_between(unit[:2], source, target))
    matches = (
        MemoryMatch(similarity(text, unit.source), unit) for unit in _distinct(chain(same, units))
    )
    return sorted((m for m in matches if m.similarity >= NEAR), key=lambda m: -m.similarity)[:limit]


def concordance(
    store: MemoryStore,
    phrase: str,
    source: Language | None = None,
    target: Language | None = None,
    limit: int = 50,
) -> list[MemoryMatch]:
    """Returns the pairs that have the phrase on either side, and then its near matches."""
    found = (unit for unit in _holding(store, phrase) if is_between(unit[:2], source, target))
    units = list(islice(_distinct(found), limit))
    if len(units) < limit:
        units += (match.unit for match in near_matches(store, phrase, source, target, limit))
    return [MemoryMatch(similarity(phrase, unit.source), unit) for unit in _distinct(units)][:limit]


def similarity(one: str, other: str) -> int:
    from rapidfuzz import fuzz

    return int(fuzz.ratio(one, other, processor=_comparable))


def is_between(tags: tuple[str, str], source: Language | None, target: Language | None) -> bool:
    """Tells whether the tags are of these languages. None stands for any language."""
    wanted = zip(tags, (source, target), strict=True)
    return all(language is None or likeness(tag, language) for tag, language in wanted)


def _comparable(text: str) -> str:
    return one_line(without_markup(text))


def _spellings(text: str, masked: Masked) -> set[str]:
    """Returns the ways in which a memory may hold the text: with its markup, or without some."""
    found = {text, without_tags(masked.text), as_read(masked)}
    return found | {unwrapped(each) for each in found if "\n" in each}


def _translation(unit: MemoryUnit, text: str, masked: Masked, syntax: Syntax) -> str | None:
    is_verbatim = one_line(unit.source) == one_line(text)
    if not unit.tags:
        pair = TaggedPair(unit.source, unit.translation)
        return unit.translation if is_verbatim else fitted(pair, masked, syntax)
    # Another tool's pair is stored without its codes, which only its tags hold.
    has_own_markup = one_line(unit.source) != one_line(without_tags(unit.tags.source))
    return unit.translation if is_verbatim and has_own_markup else fitted(unit.tags, masked, syntax)


def _candidates(store: MemoryStore, tokens: Sequence[str]) -> Iterator[int]:
    """Yields a pair's ID once for every stretch of the text that it shares."""
    for start in range(0, len(tokens), -(-len(tokens) // _MOST_PROBES)):
        found: list[int] = []
        for end in range(start + 1, min(start + _LONGEST_PROBE, len(tokens)) + 1):
            found = store.ids_with(tokens[start:end], _COMMON) or found
            if len(found) < _COMMON:
                break
        yield from found


def _holding(store: MemoryStore, phrase: str) -> Iterator[MemoryUnit]:
    """Yields the pairs with the whole words first, then with longer ones, such as a plural."""
    if not (wanted := words(phrase)):
        return
    for goes_on in (False, True) if len(wanted[-1]) > 1 else (False,):
        ids = store.ids_with(wanted, _PAGE, goes_on=goes_on)
        yield from store.units(ids)
        while len(ids) == _PAGE:
            ids = store.ids_with(wanted, _PAGE, before=ids[-1], goes_on=goes_on)
            yield from store.units(ids)


def _distinct(units: Iterable[MemoryUnit]) -> Iterator[MemoryUnit]:
    """Yields each pair once, since several jobs and files may have given it."""
    seen = set()
    for unit in units:
        if (pair := (unit.target_tag, unit.source, unit.translation)) not in seen:
            seen.add(pair)
            yield unit
