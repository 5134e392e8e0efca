"""The timing rules, and the times that keep to them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from diglot.core.config.styles import load_style
from diglot.core.domain.frames import FrameRate
from diglot.core.domain.timeline import Footage, Timeline
from diglot.core.style.spots import OutputCue
from diglot.core.style.timing_fix import MovableCue, mended, on_frames
from diglot.core.style.timing_rules import TimingFaultKind, TimingRules
from diglot.core.text.languages import resolve_language

STYLE = load_style("en-subtitles", resolve_language("en"))
PAL = FrameRate(25)


def rules_of(rate=None, cuts=()):
    footage = Footage("film.mkv", "", rate, 600_000, tuple(cuts)) if cuts else None
    return TimingRules(STYLE, Timeline(rate=rate, footage=footage))


def fixed(cues, rules):
    slots = [on_frames(MovableCue(start, end, start, *rest), rules) for start, end, *rest in cues]
    return [slot[:2] for slot in mended(slots, rules)]


def breaches(spans, rules):
    spots = [OutputCue(start, end, (id,)) for id, (start, end, *_) in enumerate(spans, 1)]
    return [fault.breach for fault in rules.faults(spots)]


@pytest.mark.parametrize(
    ("cues", "breach", "expected"),
    [
        ([(1000, 1200)], TimingFaultKind.TOO_SHORT, [(1000, 1833)]),
        ([(1000, 500)], TimingFaultKind.TOO_SHORT, [(1000, 1833)]),
        ([(1000, 21000)], TimingFaultKind.TOO_LONG, [(1000, 8000)]),
        ([(0, 3200), (3000, 5000)], TimingFaultKind.OVERLAP, [(0, 2916), (3000, 5000)]),
        ([(0, 3000), (3000, 5000)], TimingFaultKind.NARROW_GAP, [(0, 2916), (3000, 5000)]),
        ([(0, 2550), (3000, 5000)], TimingFaultKind.OPEN_GAP, [(0, 2916), (3000, 5000)]),
        # With no room after it, a cue starts earlier. With none before, the next starts later.
        ([(2300, 2916), (3000, 5000)], TimingFaultKind.TOO_SHORT, [(2083, 2916), (3000, 5000)]),
        ([(0, 616), (700, 3000)], TimingFaultKind.TOO_SHORT, [(0, 833), (917, 3000)]),
    ],
)
def test_each_fault_is_found_and_mended(cues, breach, expected):
    assert breaches(cues, rules_of()) == [breach]
    assert fixed(cues, rules_of()) == expected
    assert not breaches(expected, rules_of())


@pytest.mark.parametrize("gap", [67, 80, 83, 480, 500])
def test_a_gap_that_is_right_at_any_usual_rate_stays(gap):
    cues = [(0, 2000), (2000 + gap, 5000)]
    assert (breaches(cues, rules_of()), fixed(cues, rules_of())) == ([], cues)


def test_a_cue_grows_into_free_time_until_it_can_be_read():
    assert fixed([(0, 1000, 2000), (5000, 6000)], rules_of())[0] == (0, 2000)
    assert fixed([(0, 1000, 4700), (5000, 6000)], rules_of())[0] == (0, 4916)
    assert fixed([(0, 1000, 6000), (5000, 6000)], rules_of())[0] == (0, 4916)
    assert fixed([(0, 1000, 9000)], rules_of()) == [(0, 7000)]


@pytest.mark.parametrize("cues", [[(1000, 4000), (1000, 4000)], [(0, 6000, 5000), (1500, 3000)]])
def test_an_overlap_stays_where_mending_it_would_lose_a_line(cues):
    assert fixed(cues, rules_of()) == [cue[:2] for cue in cues]


@pytest.mark.parametrize(
    ("cue", "expected"),
    [
        ((10_400, 13_000), (10_000, 13_000)),
        ((9880, 13_000), (10_000, 13_000)),
        ((9600, 13_000), (9520, 13_000)),
        ((7000, 9600), (7000, 9920)),
        ((7000, 10_160), (7000, 9920)),
        ((7000, 10_400), (7000, 10_480)),
        ((7011, 8989), (7000, 9000)),
        ((7000, 8000, 5000), (7000, 9920)),
        ((9400, 9800), (9400, 10_480)),
    ],
)
def test_a_cue_goes_to_the_cut_or_clear_of_it(cue, expected):
    rules = rules_of(PAL, [10_000])
    assert fixed([cue], rules) == [expected]
    assert not breaches([expected], rules)


@st.composite
def films(draw, least_step=0):
    rate = draw(st.sampled_from([None, PAL, FrameRate(24000, 1001), FrameRate(60)]))
    cuts = draw(st.lists(st.integers(1, 20_000), max_size=6)) if rate and not least_step else []
    cues, start = [], 0
    for _ in range(draw(st.integers(1, 7))):
        start += draw(st.integers(least_step, 3000))
        longest = 1800 if least_step else 9000
        length, reading = draw(st.integers(-100, longest)), draw(st.integers(0, longest))
        cues.append((start, max(0, start + length), 0 if least_step else reading))
    return cues, rules_of(rate, sorted({rate.snapped(cut) for cut in cuts}))


@given(films())
def test_a_second_fix_changes_nothing_and_no_fix_does_harm(film):
    cues, rules = film
    slots = [
        on_frames(MovableCue(start, end, start, reading), rules) for start, end, reading in cues
    ]
    once = mended(slots, rules)
    assert mended([on_frames(slot, rules) for slot in once], rules) == once
    assert [slot.start for slot in once] == sorted(slot.start for slot in once)
    overlaps = (breaches(each, rules).count(TimingFaultKind.OVERLAP) for each in (once, slots))
    assert next(overlaps) <= next(overlaps)
    assert all(abs(new.start - new.spoken) <= 1000 for new in once)


@given(films(least_step=1000))
def test_with_room_for_every_cue_no_fault_is_left(film):
    cues, rules = film
    assert not breaches(fixed(cues, rules), rules)
