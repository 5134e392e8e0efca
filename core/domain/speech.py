"""What was heard in a recording. All times are in milliseconds."""

import re
from collections.abc import Iterable
from enum import StrEnum

from diglot.core.base.messages import N_, Message, message
from diglot.core.base.value import Value
from diglot.core.text.sentences import is_unspaced

HEARD = "heard"
"""The trait of a document that diglot transcribed."""


class Word(Value, frozen=True, array_like=True):
    text: str
    """With the space before it, if it has one, and with its punctuation."""
    start: int
    end: int
    chance: float = 1
    """How likely the recogniser thinks it."""


class HeardPassage(Value, frozen=True):
    """A stretch of a recording that has been heard. It begins where the one before it ends."""

    end: int
    words: tuple[Word, ...] = ()
    voices: tuple[tuple[int, int], ...] = ()
    """Where someone speaks, whether or not any words were made out."""
    levels: tuple[tuple[int, int], ...] = ()
    """The start of each second, and its loudness in decibels, of which 0 is the most."""
    damage: tuple[int, ...] = ()
    """Where some sound could not be decoded."""


class AudioProblem(StrEnum):
    VOICE = "voice"
    """Someone speaks, and no words were made out."""
    SOUND = "sound"
    """It is loud and has no words, as with a song."""
    LOOP = "loop"
    DAMAGE = "damage"


_WORDINGS = {
    AudioProblem.VOICE: N_("From {start} to {end} someone speaks, but no words were recognised."),
    AudioProblem.SOUND: N_(
        "From {start} to {end} it is loud, but there is no cue. It may be a song."
    ),
    AudioProblem.LOOP: N_(
        "From {start} to {end} the same words repeat. The model may have invented them."
    ),
    AudioProblem.DAMAGE: N_("From {start} to {end} the sound is damaged. Words may be missing."),
}


class Stretch(Value, frozen=True):
    """A part of a recording that a person should listen to."""

    trouble: AudioProblem
    start: int
    end: int

    @classmethod
    def named(cls, subject: str) -> "Stretch | None":
        """Returns the stretch that a finding's subject names, if it names one."""
        found = re.fullmatch(rf"({'|'.join(AudioProblem)}) (\d+) (\d+)", subject)
        return cls(AudioProblem(found[1]), int(found[2]), int(found[3])) if found else None

    @property
    def has_no_words(self) -> bool:
        return self.trouble in (AudioProblem.VOICE, AudioProblem.SOUND)

    @property
    def subject(self) -> str:
        """Names it in a finding."""
        return f"{self.trouble} {self.start} {self.end}"

    @property
    def wording(self) -> Message:
        return message(_WORDINGS[self.trouble], start=clock(self.start), end=clock(self.end))


class Transcript(Value, frozen=True):
    """What is known of a transcribed track, beyond what its subtitle file holds."""

    track: int
    language: str
    starts: tuple[int, ...]
    """When its first cues start. By these it is told from other subtitles under its name."""
    doubts: tuple[Word, ...] = ()
    """The words that may have been misheard, without their punctuation."""
    stretches: tuple[Stretch, ...] = ()


def phrase_pattern(phrase: str) -> str:
    """Returns a regular expression for the phrase as whole words, however its lines are broken."""
    # Beside Chinese, a Latin word ends with no space.
    letter = r"[^\W\u0e00-\u0eff\u2e80-\ua4cf]"
    before = "" if is_unspaced(phrase[0]) else f"(?<!{letter})"
    after = "" if is_unspaced(phrase[-1]) else f"(?!{letter})"
    return before + r"\s+".join(map(re.escape, phrase.split())) + after


def places_of(phrases: Iterable[str], text: str) -> list[tuple[int, int]]:
    return [found.span() for each in phrases for found in re.finditer(phrase_pattern(each), text)]


def clock(time: int) -> str:
    minutes, seconds = divmod(round(time / 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
