import numpy as np
import pytest

from diglot.core.domain.speech import Word
from diglot.core.speech.windows import windows
from support.recordings import FRAME, RATE


def portions(samples, size=1152):
    return (samples[at : at + size] for at in range(0, len(samples), size))


@pytest.mark.parametrize("start", [0, 32_000])
def test_every_sample_is_in_one_window_and_no_cut_is_in_a_word(ear, start):
    sound = ear.sound(*["word"] * 15, 200, *["word"] * 15, 0.123)
    found = list(windows(portions(sound), start, ear.voice_in))
    joined = np.concatenate([window.frames.ravel() for window in found])
    wanted = sound[start * RATE // 1000 :]
    assert np.array_equal(joined[: len(wanted)], wanted)
    assert len(joined) - len(wanted) < FRAME
    assert [window.start for window in found] == [start, *(window.end for window in found[:-1])]
    assert not any(window.is_voice[-1] for window in found)
    assert max(len(window.speech) for window in found) <= 30 * RATE


def test_speech_far_apart_is_heard_at_once(ear):
    [window] = windows(portions(ear.sound("one", 60, "two", 60, "three")), 0, ear.voice_in)
    assert len(window.speech) < 9 * RATE


def test_with_no_pause_the_cut_is_at_the_quietest_moment(ear):
    sound = np.resize(np.float32([0.5, -0.5]), 40 * RATE)
    sound[25 * RATE : 25 * RATE + 4000] /= 5
    first, _rest = windows(portions(sound), 0, ear.voice_in)
    assert 25_000 <= first.end <= 25_250


@pytest.mark.parametrize(("text", "start"), [(" next", 12_992), (" last.", 1_504)])
def test_a_pause_is_part_of_no_word(ear, text, start):
    [window] = windows(portions(ear.sound("one", 10, "two")), 0, ear.voice_in)
    assert window.placed([Word(" The", 0, 1500), Word(text, 1500, 3000)])[1].start == start


@pytest.mark.parametrize(("before", "start"), [(" Yes.", 12_992), (" Yes", 1_792)])
def test_a_sentence_s_first_word_is_not_left_before_a_long_pause(ear, before, start):
    [window] = windows(portions(ear.sound("one", 10, "two")), 0, ear.voice_in)
    phrase = [Word(before, 0, 1800), Word(" I", 1800, 2700), Word(" do.", 2700, 4000)]
    assert window.placed(phrase)[1].start == start
