from pathlib import Path

import pytest

from diglot.core.base.errors import UsageError
from diglot.core.exchange.naming import output_path
from support.format_contract import CHINESE


@pytest.mark.parametrize(
    ("source", "suffix", "output"),
    [
        ("talk.srt", ".srt", "talk.zh-CN.srt"),
        ("talk.en.srt", ".srt", "talk.zh-CN.srt"),
        ("talk.en_US.VTT", ".vtt", "talk.zh-CN.vtt"),
        ("talk.English.ass", ".srt", "talk.zh-CN.srt"),
        ("talk.eng.sdh.srt", ".md", "talk.zh-CN.md"),
        ("talk.en.hi.srt", ".srt", "talk.zh-CN.srt"),
        ("talk.en.forced.srt", ".srt", "talk.zh-CN.forced.srt"),
        ("film.mkv", ".srt", "film.zh-CN.srt"),
        ("film.en.mkv", ".srt", "film.en.zh-CN.srt"),
        ("Dr.No.srt", ".srt", "Dr.No.zh-CN.srt"),
        ("app.ts.md", ".md", "app.ts.zh-CN.md"),
        ("en.srt", ".srt", "en.zh-CN.srt"),
        ("talk.zh-CN.srt", ".srt", "talk.zh-CN.zh-CN.srt"),
    ],
)
def test_the_output_stands_beside_its_source(source, suffix, output):
    assert output_path(Path("/media", source), CHINESE, suffix) == Path("/media", output)


def test_a_folder_keeps_the_layout_below_the_root():
    source, out = Path("/in/Season 1/e01.srt"), Path("/out")
    below = output_path(
        source, CHINESE, ".srt", destination=out, into_folder=True, root=Path("/in")
    )
    assert below == out / "Season 1/e01.zh-CN.srt"
    assert (
        output_path(source, CHINESE, ".srt", destination=out, into_folder=True)
        == out / "e01.zh-CN.srt"
    )


def test_a_named_file_is_used_unless_it_is_the_source(tmp_path):
    source, link, other = tmp_path / "a.srt", tmp_path / "link.srt", tmp_path / "b.srt"
    source.touch()
    link.symlink_to(source)
    assert output_path(source, CHINESE, ".srt", destination=other) == other
    with pytest.raises(UsageError, match="the source itself"):
        output_path(source, CHINESE, ".srt", destination=link)
