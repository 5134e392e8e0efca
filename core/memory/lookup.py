"""Exact matches, near matches and the concordance. The index finds candidates, rapidfuzz ranks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from diglot.core.memory.store import MemoryStore, Unit
from diglot.core.memory.words import one_line, word_pairs, words
from diglot.core.text.language_tags import Likeness, likeness
from diglot.core.text.languages import Language

NEAR = 70
_MOST_PROBES = 16
_COMMON = 100
"""A probe that finds so many pairs tells too little, and is made longer."""
_LONGEST_PROBE = 4
_CANDIDATES = 60
_PAGE = 60


class Match(NamedTuple):
    similarity: int
    """Out of 100, which only the very same text gets."""
    unit: Unit


def exact_match(store: MemoryStore, text: str, source: Language, target: Language) -> str | None:
    """The newest translation. One into another region's variety is only ever a near match."""
    fitting = (
        unit.translation
        for unit in store.saying(text)
        if likeness(unit.source_tag, source)
        and likeness(unit.target_tag, target) > Likeness.OTHER_REGION
    )
    return next(fitting, None)


def near_matches(
    store: MemoryStore,
    text: str,
    source: Language | None = None,
    target: Language | None = None,
    limit: int = 3,
) -> list[Match]:
    """The best first, and the newest among equals."""
    said, votes = words(text), Counter[int]()
    for number, tags in store.languages().items():
        if said and is_between(tags, source, target):
            votes.update(_candidates(store, word_pairs(number, said)))
    units = store.units([id for id, count in votes.most_common(_CANDIDATES)])
    same = (unit for unit in store.saying(text) if is_between(unit[:2], source, target))
    matches = (Match(similarity(text, unit.source), unit) for unit in _distinct(chain(same, units)))
    return sorted((m for m in matches if m.similarity >= NEAR), key=lambda m: -m.similarity)[:limit]


def concordance(
    store: MemoryStore,
    phrase: str,
    source: Language | None = None,
    target: Language | None = None,
    limit: int = 50,
) -> list[Match]:
    """Pairs that have the phrase on either side, the newest first, and then its near matches."""
    found = (unit for unit in _holding(store, phrase) if is_between(unit[:2], source, target))
    units = list(islice(_distinct(found), limit))
    if len(units) < limit:
        units += (match.unit for match in near_matches(store, phrase, source, target, limit))
    return [Match(similarity(phrase, unit.source), unit) for unit in _distinct(units)][:limit]


def similarity(one: str, other: str) -> int:
    from rapidfuzz import fuzz

    return int(fuzz.ratio(one, other, processor=one_line))


def is_between(tags: tuple[str, str], source: Language | None, target: Language | None) -> bool:
    """None stands for any language."""
    wanted = zip(tags, (source, target), strict=True)
    return all(language is None or likeness(tag, language) for tag, language in wanted)


def _candidates(store: MemoryStore, tokens: Sequence[str]) -> Iterator[int]:
    """Each once for every stretch of the text that it shares."""
    for start in range(0, len(tokens), -(-len(tokens) // _MOST_PROBES)):
        found: list[int] = []
        for end in range(start + 1, min(start + _LONGEST_PROBE, len(tokens)) + 1):
            found = store.ids_with(tokens[start:end], _COMMON) or found
            if len(found) < _COMMON:
                break
        yield from found


def _holding(store: MemoryStore, phrase: str) -> Iterator[Unit]:
    """Whole words first, then longer ones, as "harbours" for "harbour"."""
    if not (wanted := words(phrase)):
        return
    for goes_on in (False, True) if len(wanted[-1]) > 1 else (False,):
        ids = store.ids_with(wanted, _PAGE, goes_on=goes_on)
        yield from store.units(ids)
        while len(ids) == _PAGE:
            ids = store.ids_with(wanted, _PAGE, before=ids[-1], goes_on=goes_on)
            yield from store.units(ids)


def _distinct(units: Iterable[Unit]) -> Iterator[Unit]:
    """Several jobs and files may have given the same pair."""
    seen = set()
    for unit in units:
        if (pair := (unit.target_tag, unit.source, unit.translation)) not in seen:
            seen.add(pair)
            yield unit
