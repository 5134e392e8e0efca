"""Tells terms and names, whose originals a reader may want, from everyday words."""

from collections import Counter
from collections.abc import Iterable

from diglot.core.domain.terms import Term
from diglot.core.glossary.matching import Matcher
from diglot.core.text.languages import split_words
from diglot.core.text.scripts import pattern
from diglot.core.text.words import commonness

# On the Zipf scale. In English, about 15,000 words are familiar, 3,000 basic and 300 ubiquitous.
_FAMILIAR = 3.5
_BASIC = 4.5
_UBIQUITOUS = 5.5
_MOST_CAPITALS = 0.25
_INNER_WORD = r"(?<=[\p{L},] )\p{L}"


def real_terms(texts: Iterable[str], matcher: Matcher) -> set[str]:
    """Returns the keys of the terms that are no everyday words in the source's `texts`."""
    uses: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    initials: list[str] = []
    for text in texts:
        initials += pattern(_INNER_WORD).findall(text)
        for hit in matcher.find(text):
            uses[hit.term.key] += 1
            capitals[hit.term.key] += _case_of(text, hit.start, hit.end)
    # German gives every noun a capital.
    capitals_tell = sum(map(str.isupper, initials)) <= _MOST_CAPITALS * len(initials) + 2
    return {
        key
        for key, count in uses.items()
        if (capitals_tell and capitals[key] > 0)
        or not _is_everyday(matcher.terms[key], count, matcher)
    }


def _case_of(text: str, start: int, end: int) -> int:
    """Returns 1 where a term is written as a name, -1 where not, and 0 at a sentence's start."""
    before = text[max(0, start - 40) : start].rstrip()[-1:]
    opens = not (before.isalnum() or before == ",")
    if any(map(str.isupper, text[start + 1 if opens else start : end])):
        return 1
    return 0 if opens else -1


def _is_everyday(term: Term, uses: int, matcher: Matcher) -> bool:
    source = commonness(term.source, matcher.source_language) or 0
    if source < _FAMILIAR:
        return False
    words = split_words(term.source)
    if term.confirmed and (source < _BASIC or len(words) > 1):
        return False
    if any((commonness(word, matcher.source_language) or 0) >= _UBIQUITOUS for word in words):
        return True
    # A common word in a special sense, such as `agent`, recurs, and its rendering is not common.
    is_special = commonness(term.rendering, matcher.target_language) == 0
    return not (is_special and (term.confirmed or uses > 1))
