"""Finds a model speaking for itself, in English or in the target's language."""

from functools import cache
from typing import TYPE_CHECKING, Literal

from diglot.core.base.messages import message
from diglot.core.checks.base import Fault, excerpt
from diglot.core.sheet.rows import Sheet
from diglot.core.text.data import data_beside
from diglot.core.text.scripts import pattern
from diglot.core.text.words import any_of

if TYPE_CHECKING:
    import regex

Sign = Literal["translate", "cannot", "text", "help", "sorry", "offer", "model", "no"]

_TELLING: tuple[Sign, ...] = ("translate", "cannot", "model")
"""Every finding needs one of these, and most lines are spared the rest."""
_REFUSALS: tuple[set[Sign], ...] = (
    {"translate", "text"},
    {"translate", "sorry"},
    {"cannot", "text", "help"},
    {"cannot", "text", "sorry"},
    {"cannot", "help", "sorry", "no"},
    {"cannot", "translate", "no"},
)
"""A line that has a word for "cannot" is one if its source has none of one of these sets."""
_THEN_A_COLON = r"[^.!?。！？:：\n]{0,30}[:：]"
_LEAD_IN = 40
_SPEAKS_OF_MODELS = r"(?i)\b(?:a\.?i|l?lms?|models?|users?)\b|artificial|模型|人工智能|用[户戶]"


def chatter_in(sheet: Sheet, text: str, source: str) -> Fault | None:
    source_code, target_code = sheet.source_language.code, sheet.target_language.code
    if not any_of(_words(target_code, *_TELLING)).search(text):
        return None
    found: dict[Sign, regex.Match[str]] = {
        sign: match
        for sign in _table()["en"]
        if sign != "no" and (match := any_of(_words(target_code, sign)).search(text))
    }
    # In a language that is not listed, a translation cannot be told from a model's own words.
    known = source_code in _table() or not source
    new: set[Sign] = {
        sign for sign in found if not any_of(_words(source_code, sign)).search(source)
    }
    # Any denial in the source may be rendered as "cannot".
    if not any_of(_words(source_code, "no")).search(source):
        new.add("no")
    if "cannot" in found and (signs := next((s - {"no"} for s in _REFUSALS if s <= new), None)):
        span = min(found[s].start() for s in signs), max(found[s].end() for s in signs)
        words = message("{text} looks like a refusal.", text=excerpt(text[slice(*span)]))
        return Fault(words, span=span, minor=not known and not {"translate", "text"} <= new)
    if "model" in new and not pattern(_SPEAKS_OF_MODELS).search(source):
        speaks = known and not new.isdisjoint(("cannot", "sorry", "translate"))
        return _chatter(text, found["model"].span(), minor=not speaks)
    if "translate" in new:
        word = found["translate"]
        opens = word.start() < _LEAD_IN and not pattern("[:：]").search(source)
        label = opens and pattern(_THEN_A_COLON).match(text, word.end())
        if label or ("offer" in new and abs(found["offer"].start() - word.start()) < _LEAD_IN):
            return _chatter(text, word.span(), minor=not (known or label))
    return None


def without_lead_in(sheet: Sheet, answer: str, source: str) -> str:
    """Removes a "Translation:" or "Here is the translation:" that opens the answer."""
    lead = pattern(rf"[^<>]{{0,{_LEAD_IN}}}?[:：] *+(?=\S)").match(answer)
    if not lead or pattern("[:：]").search(source):
        return answer
    code = sheet.target_language.code
    is_label = any_of(_words(code, "translate")).fullmatch(lead[0].rstrip(":： "))
    is_offer = any_of(_words(code, "offer")).search(lead[0])
    found = (is_label or is_offer) and chatter_in(sheet, lead[0], source)
    return answer[lead.end() :] if found else answer


def _chatter(text: str, span: tuple[int, int], *, minor: bool) -> Fault:
    words = message("{text} looks like the model's own words.", text=excerpt(text[slice(*span)]))
    return Fault(words, span=span, minor=minor)


@cache
def _words(code: str, *signs: Sign) -> str:
    """Returns the words for those signs, in that language and in English."""
    tables = (_table().get(each, {}) for each in dict.fromkeys((code, "en")))
    return " ".join(table.get(sign, "") for table in tables for sign in signs)


@cache
def _table() -> dict[str, dict[Sign, str]]:
    return data_beside(__file__, dict[str, dict[Sign, str]])
