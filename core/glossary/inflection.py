"""Whether a word in running text is a form of a word in the glossary. All is in lower case."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from functools import cache, lru_cache

from rapidfuzz.distance import Prefix

from diglot.core.base.value import Value
from diglot.core.text.data import data_beside
from diglot.core.text.words import lemma, stem

_SHORTEST = 3
"""In an alphabet, a shorter word has no forms, and no rule leaves less of a longer one."""
_HANGUL = re.compile("[가-힣]")


class MatchStrength(IntEnum):
    NONE = 0
    LOOSE = 1
    """It may be the term, or another word: "training" for "train"."""
    SURE = 2


class Grammar(Value, frozen=True, forbid_unknown_fields=True):
    """inflection.yaml explains the fields."""

    plurals: str = ""
    name_endings: str | None = None
    prefixes: str = ""
    suffixes: str = ""
    open_suffixes: str = ""
    sure_suffixes: str = ""
    joined: int = 1
    vowels: str = ""
    fleeting: str = ""
    changes: str = ""
    alike: str = ""
    adjectives: str = ""
    slack: int = 0
    free_spacing: bool = False
    compounds: bool = False
    capital_nouns: bool = False
    articles: str = ""
    before_nouns: str = ""
    honorifics: str = ""
    after_names: str = ""
    months: str = ""
    before_months: str = ""
    agreement: bool = True
    sound_articles: str = ""
    verb_endings: str = ""
    verb_particles: str = ""
    auxiliaries: str = ""
    weak_letters: str = ""


def grammar(code: str) -> Grammar:
    return _table().get(code) or Grammar()


@lru_cache(maxsize=65_536)
def word_keys(word: str, code: str) -> frozenset[str]:
    """Returns what a word may be a form of. Any form shares a key with its `term_keys`."""
    starts = list(_without_prefixes(word, code))
    bare = (each for start in starts for each in _without_suffixes(start, code))
    return frozenset((*bare, *(_stem(start, code) for start in starts)))


@lru_cache(maxsize=65_536)
def term_keys(base: str, code: str) -> frozenset[str]:
    return frozenset((*_bases(base, code), *_other_numbers(base, code), _stem(base, code)))


def root(base: str, code: str) -> str:
    """Returns what every form of a word holds, or nothing if any letter may change."""
    if not _is_plain(code):
        return ""
    shared = min(Prefix.similarity(base, key) for key in term_keys(base, code))
    return base[: min(shared, max(1, len(base) - 1))]


def is_form(base: str, word: str, code: str, *, name: bool, lenient: bool) -> bool:
    """Returns whether a word is a form of `base`. A translation is read `lenient`ly."""
    rules = grammar(code)
    if word == base:
        return True
    if name and rules.name_endings is not None:
        endings = rules.name_endings.split()
        return any(word == base + ending or base == word + ending for ending in endings)
    if not term_keys(base, code).isdisjoint(word_keys(word, code)):
        return True
    if not lenient or not _is_long(base, 2):
        return False
    bare = without_differences(base, code), without_differences(word, code)
    if bare != (base, word) and is_form(*bare, code, name=name, lenient=True):
        return True
    cut = base[:-1] if base[-1] in rules.vowels and len(base) > _SHORTEST else base
    if len(cut) > _SHORTEST and word.startswith(tuple(cut + s for s in rules.adjectives.split())):
        return True
    near = rules.slack and _is_long(base, _SHORTEST) and len(word) <= len(base) + rules.slack
    if near and any(start.startswith(cut) for start in _without_prefixes(word, code)):
        return True
    return word[0] == base[0] and lemma(word, code) in {base, lemma(base, code)} - {""}


def fit(base: str, word: str, code: str) -> MatchStrength:
    """Returns how sure a form is. A stemmer also joins words that only share a root."""
    if word == base or word in _plurals(base, code):
        return MatchStrength.SURE
    if _is_plain(code) or (grammar(code).name_endings and base in (word + "s", word + "es")):
        return MatchStrength.LOOSE
    if any(base in _without_suffixes(start, code) for start in _without_prefixes(word, code)):
        return MatchStrength.SURE
    lemmas = lemma(word, code), lemma(base, code)
    return (
        MatchStrength.LOOSE
        if all(lemmas) and lemmas[0] not in (base, lemmas[1])
        else MatchStrength.SURE
    )


def inflected_like(new: str, old: str, found: str, code: str) -> str | None:
    """Returns `new` in the form that `old` has as `found`, if that can be told."""
    if found == old:
        return new
    if _is_plain(code):
        return _plural(new, code) if found in _plurals(old, code) else None
    start = max(_without_prefixes(found, code), key=lambda s: Prefix.similarity(s, old))
    prefix, shared = found[: len(found) - len(start)], Prefix.similarity(start, old)
    cut, ending = old[shared:], start[shared:]
    # Words decline alike when they end alike.
    vowels = grammar(code).vowels
    if not new.endswith(cut) or (not cut and (old[-1] in vowels) != (new[-1] in vowels)):
        return None
    return prefix + new[: len(new) - len(cut)] + ending


def compound_forms(word: str, code: str) -> tuple[str, ...]:
    """Returns how a common noun may look inside a longer word: Hafen in Fischereihäfen."""
    if not grammar(code).compounds or len(word) <= _SHORTEST or not word.isalpha():
        return ()
    word = word.lower()
    umlaut = re.sub(
        r"(?:a(?=u)|[aou])(?=u?[^aou]*$)", lambda v: "äöü"["aou".find(v[0])], word, count=1
    )
    return tuple(dict.fromkeys((word, umlaut, word[:-1] if len(word) > 5 else word)))


def without_article(phrase: str, code: str | None = None) -> str:
    """Removes a leading article. With no code, that is the article of any language."""
    found = _article(code).match(phrase)
    return phrase[found.end() :] if found else phrase


def _stem(word: str, code: str) -> str:
    found = stem(word, code)
    return found if len(found) >= _SHORTEST else word


def _is_plain(code: str) -> bool:
    return bool(grammar(code).plurals)


def _is_long(word: str, letters: int) -> bool:
    """Tells whether a word has so many letters. A Korean syllable counts as two."""
    return len(word) * (2 if _HANGUL.match(word) else 1) >= letters


def _plurals(base: str, code: str) -> list[str]:
    rules = _pairs(grammar(code).plurals) if len(base) > 1 else ()
    return [base.removesuffix(old) + new for old, new in rules if base.endswith(old)]


def _other_numbers(base: str, code: str) -> list[str]:
    """Returns what may be its plural, and what may be its singular."""
    rules = _pairs(grammar(code).plurals)
    singulars = [base.removesuffix(new) + old for old, new in rules if base.endswith(new)]
    return _plurals(base, code) + [word for word in singulars if len(word) >= _SHORTEST]


def _plural(base: str, code: str) -> str:
    forms = _plurals(base, code)
    return next((form for form in forms if lemma(form, code) == base), forms[0] if forms else base)


def _bases(base: str, code: str) -> Iterator[str]:
    """Returns the word, and what may be left of it before an ending."""
    yield base
    rules = grammar(code)
    if len(base) > _SHORTEST and base[-1] in rules.vowels:
        base = base[:-1]
        yield base
    elif len(base) > _SHORTEST + 1 and base[-2] in rules.fleeting:
        yield base[:-2] + base[-1]
    for old, new in _pairs(rules.changes) if len(base) >= _SHORTEST else ():
        if base.endswith(old):
            yield base.removesuffix(old) + new


def _pairs(rules: str) -> Iterator[tuple[str, str]]:
    return ((old, new) for old, _sign, new in (rule.rpartition(">") for rule in rules.split()))


def without_differences(word: str, code: str) -> str:
    for old, new in _pairs(grammar(code).alike):
        word = unicodedata.normalize("NFC", word).replace(old, new)
    return word


def _without_prefixes(word: str, code: str) -> Iterator[str]:
    yield word
    for prefix in grammar(code).prefixes.split():
        if word.startswith(prefix) and len(word) - len(prefix) >= 2:
            yield word[len(prefix) :]


def _without_suffixes(word: str, code: str) -> set[str]:
    rules, found = grammar(code), {word}
    if openers := tuple(rules.open_suffixes.split()):
        found |= {word[:at] for at in range(1, len(word)) if word.startswith(openers, at)}
    for _round in range(rules.joined):
        shorter = (each.removesuffix(suffix) for each in found for suffix in rules.suffixes.split())
        found |= {
            each for each in shorter if each and _is_long(each, _SHORTEST - rules.joined // 2)
        }
    return found


@cache
def _article(code: str | None) -> re.Pattern[str]:
    languages = [grammar(code)] if code else _table().values()
    articles = sorted({word for rules in languages for word in rules.articles.split()})
    joined = {word for rules in languages for word in rules.prefixes.split()}
    forms = (
        word.replace("'", "['’]") if word in joined or "'" in word else word + r"\s+"
        for word in articles
    )
    return re.compile(rf"(?:{'|'.join(forms) or '(?!)'})(?=\w\w)", re.IGNORECASE)


@cache
def _table() -> dict[str, Grammar]:
    return data_beside(__file__, dict[str, Grammar])
