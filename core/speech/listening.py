"""Finds what a person should listen to: doubtful words, sound that has no words, and loops."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from msgspec.structs import replace

from diglot.core.domain.speech import AudioProblem, HeardPassage, Stretch, Word
from diglot.core.text.languages import lexicon
from diglot.core.text.scripts import pattern

_DOUBTFUL = 0.7
_LEAST_VOICE = 1500
"""So much of a voice between two words is speech that was missed, and no cough or laugh."""
_SLACK = 400
"""A word's own voice may reach so far past its times."""
_LEAST_LOUD_SECONDS = 4
# In decibels.
_USUAL_SPEECH, _FAINTEST = -26, -50
_MOST_BELOW_SPEECH, _LEAST_BELOW_SPEECH, _ABOVE_NOISE = 12, 3, 6
_LONGEST_PHRASE = 20
_LEAST_REPEATS, _LEAST_WORDS_OF_A_LOOP = 3, 10
_NEAR = 5000


def doubtful_words(passages: Sequence[HeardPassage], language_code: str) -> list[Word]:
    """Leaves out the likes of `the` and `and`, which are often in doubt and seldom matter."""
    words = (word for each in passages for word in each.words if word.chance < _DOUBTFUL)
    bare = (replace(word, text=_bare(word)) for word in words)
    common = lexicon(language_code).common
    return [word for word in bare if word.text and word.text.lower() not in common]


def stretches(passages: Sequence[HeardPassage]) -> list[Stretch]:
    words = [word for passage in passages for word in passage.words]
    found = [*_missed(passages, words), *_loops(words), *_damage(passages)]
    return sorted(found, key=lambda stretch: stretch.start)


def has_loop(words: Sequence[Word]) -> bool:
    return any(_loops(words))


def _missed(passages: Sequence[HeardPassage], words: Sequence[Word]) -> Iterator[Stretch]:
    voices = [voice for passage in passages for voice in passage.voices]
    levels = [level for passage in passages for level in passage.levels]
    loud = _least_loud(levels, words)
    ends = [0, *(word.end for word in words)]
    starts = [*(word.start for word in words), passages[-1].end if passages else 0]
    for start, end in zip(ends, starts, strict=True):
        if end - start < _LEAST_VOICE:
            continue
        after, before = start + _SLACK, end - _SLACK
        unheard = [(max(a, start), min(b, end)) for a, b in voices if a < before and b > after]
        sounds = [time for time, level in levels if start <= time <= end - 1000 and level >= loud]
        found = [
            Stretch(AudioProblem.SOUND, run[0], run[-1] + 1000)
            for run in _runs(sounds)
            if len(run) >= _LEAST_LOUD_SECONDS
        ]
        if sum(b - a for a, b in unheard) >= _LEAST_VOICE:
            voice = Stretch(AudioProblem.VOICE, unheard[0][0], unheard[-1][1])
            apart = [each for each in found if each.end < voice.start or each.start > voice.end]
            joined = [voice, *(each for each in found if each not in apart)]
            first, last = min(each.start for each in joined), max(each.end for each in joined)
            found = [*apart, Stretch(AudioProblem.VOICE, first, last)]
        yield from found


def _least_loud(levels: Sequence[tuple[int, int]], words: Sequence[Word]) -> float:
    """Returns the level that stands out from the recording's own hiss, and is near its speech's."""
    seconds_with_words = {word.start // 1000 for word in words}
    spoken = [level for time, level in levels if time // 1000 in seconds_with_words]
    speech = median(spoken or [_USUAL_SPEECH])
    noise = sorted(level for _time, level in levels)[len(levels) // 10] if levels else _FAINTEST
    above_noise = min(noise + _ABOVE_NOISE, speech - _LEAST_BELOW_SPEECH)
    return max(_FAINTEST, speech - _MOST_BELOW_SPEECH, above_noise)


def _loops(words: Sequence[Word]) -> Iterator[Stretch]:
    """Yields where a phrase comes again and again, with nothing between."""
    keys = [_bare(word).casefold() for word in words]
    looped = [False] * len(keys)
    for period in range(1, _LONGEST_PHRASE + 1):
        start = 0
        for is_repeat, run in groupby(a == b for a, b in zip(keys, keys[period:], strict=False)):
            length = len(list(run))
            whole = length + period
            if is_repeat and whole >= max(_LEAST_WORDS_OF_A_LOOP, _LEAST_REPEATS * period):
                looped[start : start + whole] = [True] * whole
            start += length
    for is_loop, pairs in groupby(zip(looped, words, strict=True), key=lambda pair: pair[0]):
        if is_loop:
            own = [word for _is_loop, word in pairs]
            yield Stretch(AudioProblem.LOOP, own[0].start, own[-1].end)


def _damage(passages: Sequence[HeardPassage]) -> Iterator[Stretch]:
    for run in _runs(sorted(time for passage in passages for time in passage.damage)):
        yield Stretch(AudioProblem.DAMAGE, max(0, run[0] - 500), run[-1] + 500)


def _runs(times: Sequence[int]) -> Iterator[Sequence[int]]:
    """Yields the times in groups of those that are near each other."""
    cuts = [at for at in range(1, len(times)) if times[at] - times[at - 1] > _NEAR]
    return (times[a:b] for a, b in pairwise([0, *cuts, len(times)]) if a < b)


def _bare(word: Word) -> str:
    return pattern(r"^\W+|\W+$").sub("", word.text)
