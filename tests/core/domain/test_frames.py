"""Frame rates, timecode, and times as people type them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from diglot.core.base.errors import DiglotError
from diglot.core.domain.frames import FrameRate, read_time

RATES = [FrameRate.read(rate) for rate in ("23.976", "24", "25", "29.97", "29.97df", "59.94df")]


@pytest.mark.parametrize(
    ("typed", "rate"),
    [
        ("25", FrameRate(25)),
        ("23.98", FrameRate(24000, 1001)),
        ("23,976 fps", FrameRate(24000, 1001)),
        ("24000/1001", FrameRate(24000, 1001)),
        ("29.97 DF", FrameRate(30000, 1001, drops=True)),
        ("29.97ndf", FrameRate(30000, 1001)),
        ("12.5", FrameRate(25, 2)),
    ],
)
def test_a_rate_is_read_as_people_type_it(typed, rate):
    assert FrameRate.read(typed) == rate


@pytest.mark.parametrize("typed", ["", "0", "-25", "nan", "25/0", "1000", "25df"])
def test_what_is_no_rate_is_refused(typed):
    with pytest.raises(DiglotError):
        FrameRate.read(typed)


@pytest.mark.parametrize(
    ("rate", "frame", "timecode"),
    [
        ("29.97df", 1799, "00:00:59;29"),
        ("29.97df", 1800, "00:01:00;02"),
        ("29.97df", 17982, "00:10:00;00"),
        ("29.97df", 107892, "01:00:00;00"),
        ("59.94df", 3600, "00:01:00;04"),
        ("29.97", 107892, "00:59:56:12"),
        ("23.976", 86400, "01:00:00:00"),
    ],
)
def test_drop_frame_skips_numbers_each_minute_but_the_tenth(rate, frame, timecode):
    rate = FrameRate.read(rate)
    assert rate.timecode(rate.time(frame)) == timecode


@given(st.sampled_from(RATES), st.integers(0, 2_000_000))
def test_every_frame_is_read_back_from_its_timecode(rate, frame):
    time = rate.time(frame)
    assert (rate.frames(time), read_time(rate.timecode(time), rate)) == (frame, time)


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("00:01:02,500", 62500),
        ("1:02.5", 62500),
        ("１：０２。５", 62500),
        ("62", 62000),
        ("120", 120000),
        ("+.25", 1250),
        ("- 1", 0),
        ("00:01:02:12", 62480),
        ("-3f", 880),
        ("+00:00:01:01", 2040),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, time):
    assert read_time(typed, FrameRate(25), 1000) == time


@pytest.mark.parametrize(
    ("typed", "rate", "problem"),
    [
        *((typed, None, "Cannot read") for typed in ("", "+", "soon", "1.2.3", "inf")),
        ("+3f", None, "frame rate is not known"),
        ("00:00:01:25", FrameRate(25), "no frame"),
        ("00:01:00;01", FrameRate(30000, 1001), "no frame"),
    ],
)
def test_what_is_no_time_is_refused(typed, rate, problem):
    with pytest.raises(DiglotError, match=problem):
        read_time(typed, rate)


def test_a_shift_in_frames_is_taken_back_by_its_opposite():
    rate = FrameRate.read("29.97df")
    assert (read_time("+1f", rate), read_time("-1f", rate)) == (33, -33)
