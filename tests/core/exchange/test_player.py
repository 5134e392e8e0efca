import pytest

from diglot.core.exchange.player import find_video


@pytest.mark.parametrize(
    ("source", "others", "video"),
    [
        ("film.en.srt", ["film.mkv", "film2.mkv", "film.zh-CN.srt"], "film.mkv"),
        ("Film.en.sdh.srt", ["film.AVI"], "film.AVI"),
        ("show.s01e02.srt", ["show.mp4", "show.s01e01.mp4", "show.s01e02.mp4"], "show.s01e02.mp4"),
        ("film.en.srt", ["film.1080p.webm"], "film.1080p.webm"),
        ("Subs/[A] film.ass", ["[A] film.mkv"], "[A] film.mkv"),
        ("e1.srt", ["e10.mkv"], None),
        ("film.mkv", ["film.mp4"], "film.mkv"),
    ],
)
def test_a_subtitle_file_s_video_is_the_one_that_it_is_named_after(tmp_path, source, others, video):
    for name in (source, *others):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_video(tmp_path / source) == (video and tmp_path / video)
