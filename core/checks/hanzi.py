"""Simplified characters in Traditional Chinese and the reverse, which code can convert."""

from functools import cache

from diglot.core.sheet.rows import Row, Sheet
from diglot.core.text.languages import Language
from diglot.core.text.scripts import converted, pattern

# Characters that are quoted, or given as an original in brackets, are meant as they stand.
_CITED = r"[(（“「『‘][^()（）“”「」『』‘’]{1,40}[)）”」』’]"
_HONG_KONG_FORMS = ("HK", "MO", "yue")


def in_the_right_script(sheet: Sheet, row: Row) -> str:
    """Returns the translation with its characters of the wrong script converted."""
    text, language = row.translation.text, sheet.target_language
    if not (wrong := wrong_characters(sheet, row)):
        return text
    whole, kept = converted(row.words, _conversion(language)), _kept(sheet, row)
    places = set(range(len(text))) - kept if is_mostly_wrong(sheet, row, wrong) else set(wrong)
    return "".join(
        whole[at] if at in places and whole[at] != row.words[at] else letter
        for at, letter in enumerate(text)
    )


def wrong_characters(sheet: Sheet, row: Row) -> list[int]:
    """Returns the offsets of characters that the target's script writes in another form."""
    language, words = sheet.target_language, row.words
    if language.script not in ("Hans", "Hant"):
        return []
    rare = {letter for letter in set(words) if _is_rare(letter, language.script)}
    if not rare:
        return []
    right = converted(words, _conversion(language))
    wrong = [at for at, letter in enumerate(words) if letter in rare and letter != right[at]]
    return sorted(set(wrong) - _kept(sheet, row)) if wrong else []


def is_mostly_wrong(sheet: Sheet, row: Row, wrong: list[int]) -> bool:
    """Returns whether the wrong characters outnumber those that only the right script has."""
    other = "Hant" if sheet.target_language.script == "Hans" else "Hans"
    own = sum(
        _is_rare(c, other) and not _is_rare(c, sheet.target_language.script) for c in row.words
    )
    return len(wrong) > own


def _kept(sheet: Sheet, row: Row) -> set[int]:
    """Returns the offsets of what the glossary asks for, and of what is cited from the source."""
    matcher = sheet.glossary()
    spans = (
        [(hit.start, hit.end) for hit in matcher.find_rendered(row.words)] if matcher.terms else []
    )
    if sheet.source_language.code != sheet.target_language.code:
        cited = pattern(_CITED).finditer(row.words)
        spans += (found.span() for found in cited if found[0][1:-1] in row.source_words)
    return {at for span in spans for at in range(*span)}


def _conversion(language: Language) -> str:
    if language.script == "Hans":
        return "t2s"
    return "s2hk" if set(language.tag.split("-")).intersection(_HONG_KONG_FORMS) else "s2tw"


@cache
def _is_rare(character: str, script: str) -> bool:
    """Returns whether the character is outside the first level of the script's standard."""
    if not "\u3400" <= character <= "\u9fff":
        return False
    encoding, second_level = ("gb2312", b"\xd8") if script == "Hans" else ("big5", b"\xc6\xa1")
    return not b"" < character.encode(encoding, "ignore") < second_level
