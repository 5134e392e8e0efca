"""Speakers' labels in cues, in any letter case, and other words that stand before a colon.

Every text here is the words of a cue, with its markup blanked or taken out.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from diglot.core.base.value import Value
from diglot.core.sheet.rows import Range, Sheet, per_source
from diglot.core.text.data import data_beside
from diglot.core.text.languages import lexicon, split_words
from diglot.core.text.scripts import pattern

if TYPE_CHECKING:
    from regex import Match

_LEAD = r"(?m)^[\-–—－‐>＞ \t]{0,80}+"
_MANNER = r"[(\[][^()\[\]\n]{1,60}[)\]]"
_IN_A_SOURCE = (
    rf"{_LEAD}(?:{_MANNER} *+)?\K"
    r"(?P<name>\p{L}[\w.'’\-]{0,20}(?: [\w#&][\w.'’\-]{0,20}){0,2})"
    rf"(?P<manner> *+{_MANNER})?[ \xa0\u202f]*+(?::(?=\s)|：) ?(?=\s*+(?P<speech>[^\n]{{1,200}}))"
)
_IN_A_TRANSLATION = rf"{_LEAD}\K[^\s:：][^:：,，。!！?？\n]{{0,40}}(?::(?!\d\d|//)|：) ?"
_LEAST_TURNS = 3


class _Vocabulary(Value, frozen=True, forbid_unknown_fields=True):
    roles: str = ""
    lead_ins: str = ""


def labels_in(sheet: Sheet, source: str) -> list[Range]:
    """Returns the labels that are sure enough to be taken out."""
    return [found.span() for found in _candidates(source) if _is_label(sheet, found)]


def possible_labels(sheet: Sheet, source: str) -> list[Range]:
    """Returns the sure labels, and whatever else is capitalised like a name before a colon."""
    lead_ins = _vocabulary(sheet.source_language.code)[1]
    return [
        found.span()
        for found in _candidates(source)
        if lead_ins.isdisjoint(split_words(found["name"]))
        and (
            not any(word[0].islower() for word in found["name"].split()) or _is_label(sheet, found)
        )
    ]


def has_label_shape(source: str) -> bool:
    return any(not found["name"][0].islower() for found in _candidates(source))


def is_role(sheet: Sheet, name: str) -> bool:
    """Returns whether it stands for a speaker who has no name, as "MAN 2" does."""
    roles = _vocabulary(sheet.source_language.code)[0]
    return not roles.isdisjoint(split_words(name)[-1:])


def labels_left(text: str) -> list[Range]:
    """Returns what is shaped like a label in a translation whose source had one."""
    return [found.span() for found in pattern(_IN_A_TRANSLATION).finditer(text)]


def count_colons(text: str) -> int:
    """Counts the colons, but for those in a time."""
    return len(re.findall(r"：|:(?!\d)", text))


def _candidates(source: str) -> "Iterator[Match[str]]":
    if ":" in source or "：" in source:
        yield from pattern(_IN_A_SOURCE).finditer(source)


def _is_label(sheet: Sheet, found: "Match[str]") -> bool:
    name, speech, code = found["name"], found["speech"], sheet.source_language.code
    roles, lead_ins = _vocabulary(code)
    words = split_words(name)
    if not lead_ins.isdisjoint(words):
        return False
    if words[-1] in roles and (len(words) == 1 or words[0] not in lexicon(code).common):
        return True
    if name.isupper() and any(map(str.islower, speech)):
        return True
    if not lexicon(code).common.isdisjoint(words):
        return False
    if found["manner"] or _turns(sheet)[name.casefold()] >= _LEAST_TURNS:
        return True
    # "Star Wars: A New Hope" has capitals on both sides too, but is no sentence.
    is_title = speech.istitle() and speech.rstrip()[-1].isalnum()
    is_name = bool(lead_ins) and (name.istitle() or name.isupper())
    return is_name and not speech[0].islower() and not speech[0].isdigit() and not is_title


@per_source
def _turns(sheet: Sheet) -> Counter[str]:
    sources = (row.source_words for row in sheet.rows if count_colons(row.segment.text))
    return Counter(found["name"].casefold() for text in sources for found in _candidates(text))


@cache
def _vocabulary(code: str) -> tuple[frozenset[str], frozenset[str]]:
    entry = data_beside(__file__, dict[str, _Vocabulary]).get(code, _Vocabulary())
    return frozenset(entry.roles.split()), frozenset(entry.lead_ins.split())
