"""A video's frame rate and shot changes."""

from fractions import Fraction

import pytest

from diglot.core.base.errors import DiglotError
from diglot.core.domain.frames import FrameRate
from diglot.core.formats.video.footage import footage_of
from support.films import make_film


def test_hard_cuts_are_found_to_the_frame_and_nothing_else_is(tmp_path):
    events = ("flash", "whip", "fade", "brief", "lamp", "dissolve")
    cuts = make_film(film := tmp_path / "film.mkv", events, rate=Fraction(24000, 1001))
    footage = footage_of(film)
    assert footage.rate == FrameRate(24000, 1001)
    assert list(footage.cuts) == [footage.rate.time(cut) for cut in cuts]


def test_a_video_is_read_once_under_any_name_and_again_when_it_changes(tmp_path):
    make_film(film := tmp_path / "film.mp4", ("brief", "brief"))
    first, shares = footage_of(film), []
    renamed = footage_of(film.rename(film := tmp_path / "final.mp4"), shares.append)
    assert (renamed.name, renamed.cuts, shares) == ("final.mp4", first.cuts, [])
    make_film(film, ("brief", "brief", "brief"))
    assert len(footage_of(film, shares.append).cuts) == 2
    assert shares[-1] == 1


@pytest.mark.parametrize("content", [None, b"", b"not a film"])
def test_what_is_no_video_is_refused_by_name(tmp_path, content):
    path = tmp_path / "film.mkv"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(DiglotError, match=r"film\.mkv"):
        footage_of(path)
