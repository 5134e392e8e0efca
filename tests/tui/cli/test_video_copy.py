"""`--format video` and `--burn`, with the real ffmpeg."""

import asyncio
import json
import shutil
import subprocess

import av
import pytest

from diglot.core.formats.base import Layout
from diglot.core.formats.video.subtitling import SubtitledCopy
from support.format_contract import CHINESE
from support.server import to_chinese

LINE = "The ferry leaves at dawn."
SRT = f"1\n00:00:00,200 --> 00:00:01,800\n{LINE}\n"
CHAPTERS = ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/1\nSTART=0\nEND=2\ntitle=Dawn\n"
BLACK = "-f lavfi -i color=black:size=160x90:rate=5:duration=2"

pytestmark = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")


def ffmpeg(folder, arguments):
    command = ["ffmpeg", "-v", "error", *arguments.split()]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout.decode()


def probed(path):
    command = ["ffprobe", "-show_streams", "-show_chapters", "-of", "json", path]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def packets(path, index):
    with av.open(str(path)) as container:
        return [bytes(each) for each in container.demux(container.streams[index]) if each.size]


def brightest(path):
    with av.open(str(path)) as container:
        return [frame.to_ndarray(format="gray").max() for frame in container.decode(video=0)]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "films").mkdir()
    return folder


@pytest.fixture
def film(folder):
    """A picture with its subtitles beside it, under a name that a filter would trip over."""
    ffmpeg(folder, f"{BLACK} made.mkv")
    (folder / "-it's [a:b], 100%;.en.srt").write_text(SRT)
    return (folder / "made.mkv").rename(folder / "-it's [a:b], 100%;.mkv")


def copy_of(film):
    return film.with_suffix(f".zh-CN{film.suffix}")


def test_a_track_is_added_and_all_else_is_copied(folder, run):
    (folder / "cues").write_text(SRT)
    (folder / "chapters").write_text(CHAPTERS)
    (folder / "face.ttf").write_bytes(b"a font")
    ffmpeg(folder, f"{BLACK} -frames:v 1 cover.png")
    ffmpeg(
        folder,
        f"{BLACK} -f lavfi -i sine=d=2 -i cues -i chapters -map 0 -map 1 -map 2 -map_chapters 3 "
        "-c:s srt -metadata:s:s language=eng -disposition:s default+hearing_impaired "
        "-attach face.ttf -metadata:s:t:0 mimetype=font/ttf "
        "-attach cover.png -metadata:s:t:1 mimetype=image/png film.mkv",
    )
    film = folder / "film.mkv"
    before = film.read_bytes()

    assert run(film, "--format", "video").code == 0

    copy = probed(copy_of(film))
    _video, _audio, old, new, font, cover = copy["streams"]
    assert (new["tags"]["language"], new["disposition"]["default"]) == ("chi", 1)
    assert (old["disposition"]["hearing_impaired"], old["disposition"]["default"]) == (1, 0)
    assert (font["tags"]["filename"], cover["disposition"]["attached_pic"]) == ("face.ttf", 1)
    assert copy["chapters"][0]["tags"]["title"] == "Dawn"
    assert all(packets(copy_of(film), n) == packets(film, n) for n in range(3))
    assert to_chinese("ferry") in packets(copy_of(film), 3)[0].decode()
    assert film.read_bytes() == before


@pytest.mark.parametrize(("suffix", "codec"), [(".mp4", "mov_text"), (".webm", "webvtt")])
def test_subtitles_go_into_the_video_beside_them_in_its_own_way(folder, run, suffix, codec):
    ffmpeg(folder, f"{BLACK} film{suffix}")
    (folder / "film.en.srt").write_text(SRT)
    assert run(folder / "film.en.srt", "--format", "video").code == 0
    assert probed(folder / f"film.zh-CN{suffix}")["streams"][1]["codec_name"] == codec


def test_burnt_subtitles_show_while_their_cue_lasts(film, run):
    outcome = run(film, "--burn", "-o", screener := film.with_name("a:b's.mp4"))
    assert outcome.code == 0, outcome
    assert [each["codec_type"] for each in probed(screener)["streams"]] == ["video"]
    levels = brightest(screener)
    assert levels[0] < 30 < 100 < levels[4]

    written = screener.read_bytes()
    assert run(film).code == 0
    assert screener.read_bytes() == written


def test_the_copy_is_no_new_source_even_in_another_home(film, run, tmp_path, monkeypatch):
    assert run(film, "--format", "video").code == 0
    monkeypatch.setenv("DIGLOT_HOME", str(tmp_path / "elsewhere"))
    assert run(film.parent, "--to", "de", "--force").code in (0, 3)
    assert [path.name for path in film.parent.glob("*.de.*")] == [f"{film.stem}.de.srt"]


def test_only_its_own_copy_is_replaced_and_never_the_video(film, run, diglot):
    assert run(film, "--format", "video").code == 0
    assert diglot("export", film, "--format", "video", "--bilingual").code == 0
    assert probed(copy_of(film))["streams"][1]["codec_name"] == "ass"

    copy_of(film).write_bytes(b"another film")
    assert "is not this job's output" in diglot("export", film, "--format", "video").err
    assert diglot("export", film, "--format", "video", "--overwrite").code == 0
    assert [path.read_bytes() for path in film.parent.glob("*.bak")] == [b"another film"]

    assert run(film.with_suffix(".en.srt"), "-o", film, "--overwrite").code == 2


def test_what_is_missing_is_named_before_anything_is_paid(film, run, server, monkeypatch):
    assert "No Such Face is not installed" in run(film, "--burn", "--font", "No Such Face").err
    assert "could not write" in run(film, "-o", film.with_name("out.webm"), "--overwrite").err
    (alone := film.with_name("alone.srt")).write_text(SRT.replace("ferry", "barge"))
    assert "has no video" in run(alone, "--burn").err
    (fonts := film.with_name("fonts.conf")).write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(fonts))
    assert "No installed font can show" in run(film, "--burn").err
    monkeypatch.setenv("PATH", "")
    assert "needs the ffmpeg program" in run(film, "--format", "video").err
    assert not server.requests


def test_a_failure_half_way_leaves_no_file(film, run, diglot, monkeypatch):
    assert run(film).code == 0
    before, write = set(film.parent.iterdir()), SubtitledCopy.write

    async def interrupted(*arguments):
        await write(*arguments)
        raise asyncio.CancelledError

    monkeypatch.setattr(SubtitledCopy, "write", interrupted)
    assert diglot("export", film, "--burn").code != 0
    assert set(film.parent.iterdir()) == before


async def test_progress_is_reported(film):
    copy = await SubtitledCopy.plan(film, ".mkv", Layout(CHINESE), burn=False, is_ass=False)
    await copy.write(SRT, copy_of(film), (shares := []).append)
    assert 0.5 < shares[-1] <= 1


@pytest.mark.parametrize("tag", ["zh-CN", "zh-TW"])
def test_a_video_stands_for_the_job_on_its_subtitles(film, run, diglot, server, tag):
    run(film.with_suffix(".en.srt"), "--to", tag)
    requests = len(server.requests)

    assert diglot("export", film, "--format", "video", "--force").code == 0
    assert packets(film.with_suffix(f".{tag}.mkv"), 1) != [LINE.encode()]
    assert run(film.parent, "--to", tag).code == 0
    assert len(server.requests) == requests


def test_no_screener_is_made_of_cues_that_all_come_after_the_end(film, run):
    film.with_suffix(".en.srt").write_text(SRT.replace("00:00:", "10:00:"))
    outcome = run(film, "--burn")

    assert "ends before the first cue starts, at 10:00:00.200" in outcome.err
    assert not copy_of(film).exists()


def test_a_coloured_cue_reaches_a_webm_track(folder, run):
    ffmpeg(folder, f"{BLACK} film.webm")
    (folder / "film.en.srt").write_text(SRT.replace(LINE, f'<font color="red">{LINE}</font>'))

    assert run(folder / "film.webm", "--format", "video").code == 0
    (cue,) = packets(folder / "film.zh-CN.webm", 1)
    assert to_chinese("ferry") in cue.decode()
