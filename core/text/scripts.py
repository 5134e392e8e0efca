"""Writing systems: which one a text is in, and how much a text says in any of them."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex
    from opencc import OpenCC

IDEOGRAPHIC = ("Hans", "Hant", "Jpan")
"""The scripts that are set in full-width characters."""
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
"""For a character class: the scripts that put no spaces between words."""

_UNICODE_SCRIPTS = {
    "Hans": ("Hani",),
    "Hant": ("Hani",),
    "Jpan": ("Hani", "Hira", "Kana"),
    "Kore": ("Hang",),
}
# What a character says, counted in letters of English.
_WEIGHTS = ((r"\p{Han}+", 2.8), (r"\p{Hangul}+", 2.2), (r"[\p{Hiragana}\p{Katakana}]+", 1.3))


@cache
def pattern(source: str) -> "regex.Pattern[str]":
    """Compiles a pattern on first use, which keeps the library and its tables out of start-up."""
    import regex

    return regex.compile(source, regex.VERSION1)


@cache
def letters_of(script: str) -> str:
    """Returns a character class for an ISO 15924 script. An unknown script has every letter."""
    import regex

    members = "".join(rf"\p{{scx={name}}}" for name in _UNICODE_SCRIPTS.get(script, (script,)))
    try:
        return pattern(rf"[\p{{L}}&&[{members}]]").pattern
    except regex.error:
        return r"\p{L}"


def keep_script(text: str, script: str) -> str:
    """Returns the text's letters in that script, and nothing else."""
    return "".join(pattern(letters_of(script) + "+").findall(text))


def size(text: str) -> float:
    """Measures how much the text says, in letters of English, whatever its script."""
    total = float(sum(map(str.isalnum, text)))
    if text.isascii():
        return total
    return total + sum((weight - 1) * _count(letters, text) for letters, weight in _WEIGHTS)


def han_forms(text: str) -> dict[str, list[int]]:
    """Returns the offsets of the characters that only `Hans` has, and that only `Hant` has."""
    forms: dict[str, list[int]] = {"Hans": [], "Hant": []}
    for offset, script in enumerate(map(_only_in, text)):
        if script:
            forms[script].append(offset)
    return forms


def converted(text: str, conversion: str) -> str:
    """Applies one of OpenCC's conversions, such as `t2s`. The length stays, so offsets hold."""
    return pattern(r"\p{Han}+").sub(lambda run: _converted_run(run[0], conversion), text)


def simplified(text: str) -> str:
    return converted(text, "t2s")


def _converted_run(run: str, conversion: str) -> str:
    result: str = _converter(conversion).convert(run)
    return result if len(result) == len(run) else run


@cache
def _converter(conversion: str) -> "OpenCC":
    from opencc import OpenCC

    return OpenCC(conversion, include_tofu_risk_dictionaries=False)


@cache
def _only_in(character: str) -> str:
    if not "\u4e00" <= character <= "\u9fff":
        return ""
    simplified, traditional = (character.encode(name, "ignore") for name in ("gb2312", "big5"))
    if simplified:
        return "" if traditional else "Hans"
    # Big5's second level holds rare characters, which simplified text uses as they are.
    return "Hant" if b"" < traditional < b"\xc9" else ""


def _count(source: str, text: str) -> int:
    return sum(map(len, pattern(source).findall(text)))
