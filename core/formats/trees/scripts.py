"""What a script asks of a page: its direction, its joined letters, and Latin words among it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from diglot.core.formats.trees.tags import End, Tag, Token, Trait
from diglot.core.text.languages import Language
from diglot.core.text.markup import Syntax
from diglot.core.text.scripts import pattern

LEFT_TO_RIGHT_MARK = "\u200e"

_JOINED = ("Arab", "Syrc", "Nkoo", "Adlm", "Rohg")
_RIGHT_TO_LEFT = (*_JOINED, "Hebr", "Thaa")
_COMPLEX = (
    *_RIGHT_TO_LEFT,
    *("Deva", "Beng", "Guru", "Gujr", "Orya", "Taml", "Telu", "Knda", "Mlym", "Sinh"),
    *("Thai", "Laoo", "Khmr", "Mymr", "Tibt"),
)


def _characters(scripts: Sequence[str]) -> str:
    return "".join(rf"\p{{sc={script}}}" for script in scripts)


_OWN = _characters(_COMPLEX) + "،؛؟ـ।॥\n"
_LATIN = rf"[\p{{L}}--[{_OWN}]]"
_WORD_END = rf"(?:{_LATIN}\p{{M}}*|[0-9]|\([^{_OWN}()]*+\))"
# A stretch that began or ended inside a figure, such as 9:30 or 2.4, would turn its parts around.
_FIGURE = r"[0-9]{1,20}+(?:[.,:/][0-9]{1,20}+){0,8}+"
_LATIN_WORDS = (
    rf"(?:(?<![^\s\u200e])[.@#/$-]{{1,2}})?(?:{_FIGURE})?{_LATIN}\p{{M}}*"
    rf"(?:[^{_OWN}()\[\]\p{{L}}0-9]*+{_WORD_END})*+[+#/®™]*"
)
_GROUP = rf"(?:{_FIGURE}|\([0-9]++\))"
_SIGN = r"(?:\+|(?<![^\s(\u200e])[-−])"
_NUMBER = rf"(?<![0-9+])(?:{_SIGN}{_GROUP}|{_GROUP}(?=[ \xa0\u202f\u2011-]{_GROUP}))"
_NUMBER += rf"(?:[ \xa0\u202f\u2011.-]?{_GROUP})*+"
# A range such as 1990-1995 is read in the text's own direction, and a local number is not.
_RANGE = re.compile(rf"(?![0-9]{{3}}-[0-9]{{4}}\Z|0[0-9]*-){_FIGURE}-{_FIGURE}")

# Thai and Lao write some vowels before their consonant, and a virama joins two consonants.
_FIRST_LETTER = (
    r"\s*+([^\w\s]*+\p{Logical_Order_Exception}?(?=\w)\X"
    r"(?:(?<=\p{ccc=9}\u200d?)(?<![\p{Tamil}\p{Sinhala}])(?=\p{L})\X)*+)(?s:(.*))"
)

_HAN, _HANGUL = "\u3400-\u9fff", "\uac00-\ud7af"
_WIDE_GAP = "(?:[ \xa0\u2002\u2003]{2,40}+|[ \xa0]?\u3000[ \xa0\u3000]{0,40}+)"
_SPACED_OUT = re.compile(
    rf"(?<![{_HAN}{_HANGUL}])[{_HAN}{_HANGUL}](?:{_WIDE_GAP}[{_HAN}{_HANGUL}](?![{_HAN}{_HANGUL}]))+"
)
# Between the units of a date or an address, and between choices, the gaps are meant.
_AROUND_BLANKS = frozenset(
    "年月日时時分秒点點号號至省市区區县縣镇鎮路街室元角是否男女有无無년월일시분"
)


class ScriptChange(NamedTuple):
    """A file's change of language, as far as it bears on the layout."""

    language: Language
    """The target."""
    was_right_to_left: bool
    was_complex: bool

    @property
    def direction(self) -> str:
        return "rtl" if is_right_to_left(self.language) else "ltr"

    @property
    def is_mirrored(self) -> bool:
        return is_right_to_left(self.language) != self.was_right_to_left

    @classmethod
    def of(cls, source: str, language: Language) -> "ScriptChange":
        """Judges the source's script by most of the letters in a sample of its words."""
        letters = "".join(filter(str.isalpha, source))

        def is_mostly(scripts: Sequence[str]) -> bool:
            return 2 * len(pattern(f"[{_characters(scripts)}]").findall(letters)) > len(letters)

        return cls(language, is_mostly(_RIGHT_TO_LEFT), is_mostly(_COMPLEX))


class Latin(str):
    """Words or a number that run left to right among those of a complex script."""

    __slots__ = ()


def is_right_to_left(language: Language) -> bool:
    return language.script in _RIGHT_TO_LEFT


def is_complex(language: Language) -> bool:
    """Tells whether office programs keep a font, a size and an emphasis apart for its script."""
    return language.script in _COMPLEX


def joins_letters(language: Language) -> bool:
    return language.script in _JOINED


def may_be_vertical(language: Language) -> bool:
    """Tells whether its books are still set in columns.

    Simplified Chinese and Korean ones are not.
    """
    return language.script in ("Jpan", "Hant")


def split_first_letter(text: str) -> tuple[str, str] | None:
    """Splits off what a drop cap may hold: opening marks, and a letter with all of its own marks.

    Gives None if there is no such letter, or if it is joined to the next, as in Arabic.
    """
    found = pattern(_FIRST_LETTER).match(text)
    if not found or pattern(rf"[\p{{L}}&&[{_characters(_JOINED)}]]").search(found[1]):
        return None
    return found[1], found[2]


def closed_up(text: str) -> str:
    """Takes out the spaces that only widen a short label, such as `甲    方`."""

    def close(found: re.Match[str]) -> str:
        label = "".join(found[0].split())
        return found[0] if _AROUND_BLANKS.issuperset(label) else label

    return text if text.isascii() else _SPACED_OUT.sub(close, text)


def with_latin_apart(tokens: Sequence[Token]) -> list[Token]:
    """Cuts the words so that each stretch of Latin text, and each telephone number, is `Latin`.

    A stretch may reach across tags, so that the space in `<b>New</b> York` belongs to it.
    """
    stretches = list(_latin_stretches("".join(map(_seen, tokens))))
    result: list[Token] = []
    offset = 0
    for token in tokens:
        if isinstance(token, str):
            at = 0
            for start, end in stretches:
                start, end = max(start - offset, 0), min(end - offset, len(token))
                if start < end:
                    result += [token[at:start], Latin(token[start:end])]
                    at = end
            result.append(token[at:])
        else:
            result.append(token)
        offset += len(_seen(token))
    return [token for token in result if token != ""]


def with_direction_marks(tokens: Sequence[Token]) -> list[Token]:
    """Adds a mark wherever right-to-left text would reorder `+44 20 7946` or `C++`."""
    return [_marked(token) if isinstance(token, str) else token for token in tokens]


def with_number_marks(text: str, syntax: Syntax) -> str:
    """Does the same for numbers alone, since in plain text a mark would break `@name` or `#tag`."""
    markup = syntax.spans(text)
    for start, end in reversed(list(_latin_stretches(text))):
        is_markup = any(span.start <= start < span.end for span in markup)
        if not is_markup and re.fullmatch(_NUMBER, text[start:end]):
            text = text[:start] + LEFT_TO_RIGHT_MARK + text[start:]
    return text


def without_number_marks(text: str) -> str:
    return text if text.isascii() else re.sub(f"{LEFT_TO_RIGHT_MARK}(?={_NUMBER})", "", text)


def _marked(text: str) -> str:
    for start, end in reversed(list(_latin_stretches(text))):
        stretch = text[start:end].strip(LEFT_TO_RIGHT_MARK)
        before = "" if stretch[0].isalpha() else LEFT_TO_RIGHT_MARK
        is_closed = stretch[-1].isalnum() or stretch[-1] == ")"
        after = "" if is_closed else LEFT_TO_RIGHT_MARK
        text = text[:start] + before + stretch + after + text[end:]
    return text


def _latin_stretches(text: str) -> Iterator[tuple[int, int]]:
    stretch = rf"{LEFT_TO_RIGHT_MARK}?(?:{_LATIN_WORDS}|{_NUMBER}){LEFT_TO_RIGHT_MARK}?"
    for found in pattern(stretch).finditer(text):
        if not _RANGE.fullmatch(found[0]):
            yield found.span()


def _seen(token: Tag | End | str) -> str:
    """Gives a token's words. A picture, a tab or a break ends a stretch, as a new line does."""
    if isinstance(token, str):
        return token
    is_atom = isinstance(token, Tag) and not token.paired and not token.traits & Trait.MARKER
    return "\n" if is_atom else ""
