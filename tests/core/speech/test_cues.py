from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from diglot.core.config.styles import load_style
from diglot.core.domain.speech import Word
from diglot.core.speech import chinese
from diglot.core.speech.cues import CueMaker
from diglot.core.text.languages import resolve_language

ENGLISH, CHINESE = resolve_language("en"), resolve_language("zh-CN")
STYLE = load_style("subtitles", ENGLISH)


def spoken(text, pace=300):
    """A number in the text is a pause of so many milliseconds."""
    words, at = [], 0
    for each in text.split():
        if not each.isdigit():
            words.append(Word(f" {each}", at, at + pace))
        at += int(each) if each.isdigit() else pace
    return words


def cues_of(words, style=STYLE, language=ENGLISH, portion=1000):
    maker = CueMaker(language, style)
    settled = (maker.add(words[at : at + portion]) for at in range(0, len(words), portion))
    return [*(cue for cues in settled for cue in cues), *maker.finish()]


def texts(text, **options):
    return [cue.body.replace("\n", " ") for cue in cues_of(spoken(text), **options)]


def test_each_sentence_gets_a_cue_but_a_title_ends_none():
    said = "The ferry leaves at dawn. Ask Dr. Brown for the tickets."
    assert texts(said) == ["The ferry leaves at dawn.", "Ask Dr. Brown for the tickets."]


def test_a_long_sentence_is_cut_at_its_clause():
    first = "When the last of the passengers had gone ashore,"
    second = "the captain walked the whole length of the empty deck."
    assert texts(f"{first} {second}") == [first, second]


def test_a_long_pause_cuts_and_a_breath_does_not():
    assert texts("We waited all night 300 for the ferry 3000 and it never came.") == [
        "We waited all night for the ferry",
        "and it never came.",
    ]


def test_a_sentence_too_brief_to_read_shares_a_cue():
    assert texts("No. I never saw him.") == ["No. I never saw him."]
    assert texts("No. 900 I never saw him.") == ["No.", "I never saw him."]


def test_a_brief_gap_is_closed_and_a_long_one_stays():
    one, two, three = cues_of(spoken("We left at dawn. 600 It was raining. 3000 Nobody came."))
    assert (two.start - one.end, three.start - two.end) == (84, 2600)


def test_a_house_s_own_limits_hold():
    style = replace(STYLE, line_length=20, max_lines=1, max_duration=2)
    cues = cues_of(spoken("so we went on and on along the shore until it was dark " * 3), style)
    assert all(len(cue.body) <= 20 and cue.end - cue.start <= 2000 for cue in cues)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["a", "harbour", "no,", "Yes.", "extraordinarily", "it?", "Mr."]),
            st.integers(150, 1500),
            st.sampled_from([0, 0, 0, 100, 600, 4000]),
        ),
        max_size=80,
    ),
    st.integers(1, 60),
)
def test_every_word_comes_once_in_a_cue_that_keeps_the_limits(parts, portion):
    words, at = [], 0
    for text, length, pause in parts:
        words.append(Word(f" {text}", at, at + length))
        at += length + pause
    cues = cues_of(words, portion=portion)
    assert " ".join(cue.body for cue in cues).split() == [text for text, *_times in parts]
    assert {cue.start for cue in cues} <= {word.start for word in words}
    for cue in cues:
        assert 833 <= cue.end - cue.start <= 7000
        assert len(lines := cue.body.split("\n")) <= 2
        assert max(map(len, lines)) <= 42
    assert all(later.start - cue.end >= 84 for cue, later in pairwise(cues))


def test_words_that_all_have_one_time_are_kept_and_no_cues_overlap():
    cues = cues_of([Word(" again", 1000, 1000)] * 100 + [Word(" Done.", 9000, 9500)], portion=30)
    assert sum(cue.body.count("again") for cue in cues) == 100
    assert all(cue.start < cue.end <= later.start for cue, later in pairwise(cues))
    assert cues[-1].start == 9000


def characters(text, start=0):
    pieces = text.replace(" ", "\0 ").replace("|", "\0").split("\0")
    return [Word(piece, start + 250 * n, start + 250 * (n + 1)) for n, piece in enumerate(pieces)]


@pytest.mark.parametrize(
    ("tag", "wanted"),
    [
        ("zh-CN", "渡轮几点开？三点，票价3.5元，头发很长。"),
        ("zh-TW", "渡輪幾點開？三點，票價3.5元，頭髮很長。"),
    ],
)
def test_chinese_has_one_script_and_its_own_marks(tag, wanted):
    phrases = [characters("渡|輪|几|點|开? 三|点 票价|3|.5|元"), characters("头|发|很|長", 2750)]
    words = chinese.tidied(phrases, resolve_language(tag))
    assert "".join(word.text for word in words) == wanted


def test_chinese_is_cut_between_words_and_within_its_line_length():
    text = "我们明天早上在码头等待最后一班渡轮然后一起回到对岸的城市参加朋友的婚礼"
    cues = cues_of(characters("|".join(text)), load_style("subtitles", CHINESE), CHINESE)
    lines = [line for cue in cues for line in cue.body.split("\n")]
    assert "".join(lines) == text
    assert max(map(len, lines)) <= 16
    assert all(any(word in line for line in lines) for word in ("码头", "渡轮", "城市", "婚礼"))
