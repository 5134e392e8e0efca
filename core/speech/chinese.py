"""Gives Chinese one script, and the punctuation that Whisper often leaves out.

A prompt would do some of that, but Whisper then mishears more, and may repeat the prompt.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from diglot.core.domain.speech import Word
from diglot.core.text.languages import Language
from diglot.core.text.scripts import converted, pattern

_CONVERSIONS = {"Hans": "t2s", "Hant": "s2tw"}
_FULL_WIDTH = str.maketrans(",.?!:;", "，。？！：；")
_SENTENCE_PAUSE = 400


def is_chinese(language: Language) -> bool:
    return language.script in _CONVERSIONS


def tidied(phrases: Sequence[Sequence[Word]], language: Language) -> list[Word]:
    words = list(_punctuated(phrases))
    # The text is converted whole, since a character's form may depend on its neighbours.
    text = converted("".join(word.text for word in words), _CONVERSIONS[language.script])
    # A mark after a Latin letter or a digit may be part of a number or an address.
    marks = pattern(r"(?<=\p{Han})[,.?!:;](?!\.)|(?<!\.)[,.?!:;](?= ?\p{Han}|$)")
    text = marks.sub(lambda mark: mark[0].translate(_FULL_WIDTH), text)
    bounds = pairwise(accumulate((len(word.text) for word in words), initial=0))
    return [
        replace(word, text=_own_text(text, start, end))
        for word, (start, end) in zip(words, bounds, strict=True)
    ]


def _punctuated(phrases: Sequence[Sequence[Word]]) -> Iterator[Word]:
    """Yields the words, with a mark where a phrase ends or a space stands between characters."""
    words = [word for phrase in phrases for word in phrase]
    phrase_ends = set(accumulate(map(len, phrases)))
    for count, (word, following) in enumerate(zip(words, [*words[1:], None], strict=False), 1):
        is_spaced = following and pattern(r"\p{Han}\0 \p{Han}").search(
            f"{word.text}\0{following.text}"
        )
        if word.text[-1:].isalnum() and (count in phrase_ends or is_spaced):
            runs_on = following and following.start - word.end < _SENTENCE_PAUSE
            word = replace(word, text=word.text + ("，" if runs_on else "。"))
        yield word


def _own_text(text: str, start: int, end: int) -> str:
    """Returns a word's part of the text. A full-width mark brings its own space."""
    return text[start:end].lstrip() if text[start - 1] in "，。？！：；、" else text[start:end]
