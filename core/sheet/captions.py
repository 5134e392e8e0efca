"""Tells the description of a sound from speech and title cards, by its words."""

from collections.abc import Iterator
from functools import cache

from diglot.core.base.value import Value
from diglot.core.text.data import data_beside
from diglot.core.text.languages import Language, lexicon, split_words
from diglot.core.text.scripts import pattern
from diglot.core.text.words import any_of

# British broadcasters write DOOR SLAMS with no brackets, alone on a line or before speech.
_CAPITALS = (
    r"(?m)^[-–— ]{0,80}+\K\p{Lu}{2,20}+(?:,? \p{Lu}{2,20}+){0,5}(?= *+$| \p{Lu}(?:\p{Ll}|[ '’]))"
)
_NUMBER_OR_SENTENCE = r"\d{3}|\d[.:/]\d|^\W*+\d|\w[.?!。？！]\W?$"
_UNPUNCTUATED = r"[\p{L}\p{M}\s-]++"


class _Words(Value, frozen=True, forbid_unknown_fields=True):
    sounds: str = ""
    makers: str = ""
    personal: str = ""
    times: str = ""
    fillers: str = ""


def bare_captions(words: str, language: Language) -> Iterator[tuple[int, int]]:
    for found in pattern(_CAPITALS).finditer(words):
        if describes_a_sound(found[0], language):
            yield found.span()


def reads_as_text(caption: str, language: Language) -> bool:
    """Returns whether words that are set apart are a thought, a date or the like, and no sound."""
    known = _words(language)
    names_a_sound = any_of(known.sounds).search(caption)
    if any_of(known.personal).search(caption):
        # "[no audio]" has a word of speech, but not its shape.
        return not (caption.startswith("[") and caption.islower() and caption[-2].isalpha())
    if any_of(known.times).search(caption):
        return not (names_a_sound and caption.islower())
    return not names_a_sound and bool(pattern(_NUMBER_OR_SENTENCE).search(caption))


def describes_a_sound(caption: str, language: Language) -> bool:
    """Returns whether it certainly does. With capitals it may be a name, such as Music Hall."""
    known, words = _words(language), split_words(caption)
    if not words:
        return "♪" in caption or "♫" in caption
    sounds = any_of(known.sounds)
    if not sounds.search(caption) or any_of(f"{known.personal} {known.times}").search(caption):
        return False
    if not language.spaced:
        return any(sounds.fullmatch(words[-1], at) for at in range(len(words[-1])))
    if caption[2:].islower() or sounds.fullmatch(words[-1]):
        return True
    of_sounds, common = any_of(f"{known.sounds} {known.makers}"), lexicon(language.code).common
    return all(of_sounds.fullmatch(word) or word in common for word in words)


def is_mere_noise(words: str, language: Language) -> bool:
    """Returns whether the words are all hesitation, or name a sound in small letters."""
    known = _words(language)
    if pattern(_UNPUNCTUATED).fullmatch(words) and any_of(known.sounds).search(words):
        words = any_of(f"{known.sounds} {known.makers}").sub("", words)
    return not any(map(str.isalnum, without_fillers(words, language)))


def without_fillers(words: str, language: Language) -> str:
    return any_of(_words(language).fillers).sub("", words)


def may_be_a_caption(words: str, language: Language) -> bool:
    """Returns whether the words are shaped like a caption, though its sound is not known."""
    shaped = pattern(_CAPITALS).fullmatch(" ".join(words.split()))
    speech = lexicon(language.code).common - set(_words(language).makers.split())
    is_text = reads_as_text(words, language)
    return bool(shaped) and not is_text and speech.isdisjoint(split_words(words))


def _words(language: Language) -> _Words:
    return _table().get(language.code) or _Words()


@cache
def _table() -> dict[str, _Words]:
    return data_beside(__file__, dict[str, _Words])
