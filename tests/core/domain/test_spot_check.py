"""The spot check's range holds the truth as often as it says."""

import random
from functools import cache

import pytest

from diglot.core.domain.spot_check import errors_left

TRIALS = 2000


@pytest.mark.parametrize("drawn", [1, 5, 20, 40])
@pytest.mark.parametrize("lines", [45, 300, 20_000])
def test_the_range_holds_the_errors_that_are_left_in_95_of_100_simulated_checks(lines, drawn):
    chance, estimate = random.Random(lines + drawn), cache(errors_left)
    for rate in (0, 0.01, 0.05, 0.15, 0.5, 0.9):
        errors, held = round(lines * rate), 0
        for _ in range(TRIALS):
            found = sum(line < errors for line in chance.sample(range(lines), drawn))
            fewest, most = estimate(found, drawn, lines - drawn)
            held += fewest <= errors - found <= most
        assert held / TRIALS >= 0.94, f"at a rate of {rate}"  # 95%, less the simulation's noise.


def test_in_a_long_text_it_is_the_exact_binomial_range():
    assert errors_left(0, 20, 1_000_000) == pytest.approx((0, 168_433), abs=20)
    assert errors_left(3, 20, 1_000_000) == pytest.approx((32_071, 378_927), abs=20)


def test_a_larger_sample_narrows_it():
    (low, high), (lower, higher) = errors_left(10, 100, 500), errors_left(2, 20, 500)
    assert lower < low < 50 < high < higher


def test_with_nothing_drawn_anything_is_possible_and_with_nothing_unread_nothing_is_left():
    assert errors_left(0, 0, 70) == (0, 70)
    assert errors_left(4, 20, 0) == (0, 0)
