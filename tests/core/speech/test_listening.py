import pytest

from diglot.core.domain.speech import AudioProblem, HeardPassage, Stretch, Word
from diglot.core.speech.listening import doubtful_words, stretches


def said(text, start=0):
    times = range(start, 10**6, 500)
    return [Word(f" {w}", at, at + 500) for w, at in zip(text.split(), times, strict=False)]


def passage(levels, words=(), **more):
    timed = tuple((1000 * second, level) for second, level in enumerate(levels))
    return [HeardPassage(1000 * len(levels), tuple(words), levels=timed, **more)]


SPEECH = said("we left the harbour at dawn")


@pytest.mark.parametrize(
    ("levels", "found"),
    [
        ([-25] * 3 + [-60] * 3 + [-22] * 8 + [-60] * 3, [Stretch(AudioProblem.SOUND, 6000, 14000)]),
        ([-25] * 3 + [-60] * 3 + [-22] * 2 + [-60] * 9, []),  # A door slams.
        ([-25] * 3 + [-31] * 14, []),  # An old tape hisses.
        ([-25] * 3 + [-25] * 14, [Stretch(AudioProblem.SOUND, 3000, 17000)]),
    ],
)
def test_a_loud_stretch_with_no_words_is_found(levels, found):
    assert stretches(passage(levels, SPEECH)) == found


def test_a_voice_with_no_words_is_found_however_faint():
    heard = passage([-25] * 3 + [-60] * 9, SPEECH, voices=((0, 3200), (6000, 8000)))
    assert stretches(heard) == [Stretch(AudioProblem.VOICE, 6000, 8000)]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("So then " + "thank you for watching. " * 4 + "Bye", [(1000, 9000)]),
        ("la " * 12, [(0, 6000)]),
        ("No, no, no, no. Again and again and again.", []),
    ],
)
def test_a_loop_is_found_and_mere_insistence_is_not(text, times):
    assert stretches(passage([], said(text))) == [
        Stretch(AudioProblem.LOOP, *each) for each in times
    ]


def test_doubtful_words_lose_their_marks_and_little_words_are_passed_over():
    words = [Word(" The", 0, 1, 0.1), Word(" “Maren,”", 1, 2, 0.4), Word(" sails.", 2, 3, 0.9)]
    assert [word.text for word in doubtful_words(passage([], words), "en")] == ["Maren"]
