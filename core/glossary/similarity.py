"""Finds entries that may be one term, and the different ways in which one term was rendered."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from rapidfuzz.distance import OSA

from diglot.core.domain.terms import Term
from diglot.core.glossary.inflection import without_article
from diglot.core.glossary.matching import Matcher, accepted
from diglot.core.glossary.nearmiss import allowed_edits, near_miss
from diglot.core.glossary.phrases import Range, within

_LARGEST_FAMILY = 20
"""More spellings than this around one stem are a series, and not slips."""
_ACCENT = re.compile("[\u0300-\u036f]")


def near_duplicates(terms: Iterable[Term]) -> list[tuple[Term, Term]]:
    """Returns pairs such as Teodor and Theodor, in the order of the terms."""
    terms = list(terms)
    spellings = [_bare(term.source) for term in terms]
    families = defaultdict(list)
    for number, spelling in enumerate(spellings):
        for stem in _stems(spelling):
            families[stem].append(number)
    pairs = {
        pair
        for family in families.values()
        if 1 < len(family) <= _LARGEST_FAMILY
        for pair in combinations(family, 2)
    }
    return [(terms[a], terms[b]) for a, b in sorted(pairs) if _alike(spellings[a], spellings[b])]


def rendering_counts(matcher: Matcher, term: Term, translations: Iterable[str]) -> Counter[str]:
    """Counts the lines in which each rendering stands. Their sources all have the term."""
    known = {*accepted(term), *term.forbidden, *term.rivals, term.suggestion} - {""}
    longest_first = sorted(known, key=lambda rendering: (-len(rendering), rendering))
    by_sound = matcher.target_language.script in ("Hans", "Hant")
    counts: Counter[str] = Counter()
    for words in translations:
        taken: list[Range] = []
        for rendering in longest_first:
            spans = [s for s in matcher.locate(term, rendering, words) if not within(s, taken)]
            if spans:
                counts[rendering] += 1
            taken += spans
        if not taken:
            others = [(hit.start, hit.end) for hit in matcher.find_rendered(words)]
            if span := near_miss(term.rendering, words, others, by_sound=by_sound):
                counts[" ".join(words[slice(*span)].split())] += 1
    return counts


def _bare(source: str) -> str:
    """Removes the article, case, accents, spaces and hyphens."""
    letters = _ACCENT.sub("", unicodedata.normalize("NFKD", without_article(source).casefold()))
    return re.sub(r"[^\w+#]", "", unicodedata.normalize("NFC", letters))


def _stems(spelling: str) -> set[str]:
    """Returns the word with each letter left out in turn. Near spellings share one."""
    return {spelling, *(spelling[:at] + spelling[at + 1 :] for at in range(len(spelling)))}


def _alike(one: str, other: str) -> bool:
    distance = OSA.distance(one, other, score_cutoff=2)
    if not distance:
        return True
    if distance > 2 or re.findall(r"\d+", one) != re.findall(r"\d+", other):  # GPT-2, GPT-3
        return False
    if "\u3400" <= one[:1] <= "\u9fff":
        return distance == 1 and len(one) == len(other) and bool(near_miss(one, other))
    limit = allowed_edits(max(len(one), len(other)) - 1)
    return distance <= limit and not _stems(one).isdisjoint(_stems(other))
