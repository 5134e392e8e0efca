import pytest
from msgspec.structs import astuple

from diglot.core.base.errors import DiglotError
from diglot.core.formats import format, read_document
from diglot.core.formats.video.extraction import extract_track
from diglot.core.formats.video.tracks import Track, choose_track, list_tracks
from diglot.core.library.discovery import load_source
from support.videos import Subtitles, mux, saying

SIDECAR = "1\n00:00:01,000 --> 00:00:02,000\nFrom the sidecar\n"


@pytest.fixture
def film(tmp_path):
    return mux(
        tmp_path / "film.mkv",
        saying("Forced", flags=("forced", "default")),
        saying("Plain"),
        saying("[door slams] Full", flags=("hearing_impaired",)),
        saying("Grüße", language="ger", title="Deutsch"),
    )


def test_tracks_are_listed_with_language_codec_and_flags(film):
    assert list_tracks(film) == [
        Track(1, "en", "subrip", forced=True, default=True),
        Track(2, "en", "subrip"),
        Track(3, "en", "subrip", sdh=True),
        Track(4, "de", "subrip", "Deutsch"),
    ]


def test_the_sdh_track_is_picked_and_the_video_is_unchanged(film):
    before = film.read_bytes()
    film.with_suffix(".srt").write_text(SIDECAR)
    loaded = load_source(film)
    assert loaded.text == "1\n00:00:01,000 --> 00:00:02,500\n[door slams] Full\n"
    assert (loaded.suffix, loaded.origin) == (".srt", "track 3 (en, SDH)")
    assert film.read_bytes() == before


def test_a_language_or_a_number_picks_another(film):
    assert "Grüße" in load_source(film, language_code="de").text
    assert "Forced" in load_source(film, track=1).text


def test_titles_stand_in_for_flags(tmp_path):
    titles = ["Signs & Songs", "English (non-SDH)", "English [SDH]", "Full dialogue + signs"]
    path = mux(tmp_path / "a.mkv", *(saying("x", title=title) for title in titles))
    flags = [(track.forced, track.sdh) for track in list_tracks(path)]
    assert flags == [(True, False), (False, False), (False, True), (False, False)]


def test_choice_passes_over_pictures_commentary_and_other_languages():
    unusable = [Track(1, "en", "dvd_subtitle", sdh=True, text=False), Track(2, "fr", "subrip")]
    unnamed, commentary = Track(3, "und", "ass"), Track(4, "en", "ass", "Commentary", sdh=True)
    plain = Track(5, "en-GB", "subrip")
    assert choose_track(unusable, None) is None
    assert choose_track([*unusable, unnamed], None) == unnamed
    assert choose_track([*unusable, unnamed, commentary, plain], "en") == plain


def test_a_sidecar_serves_when_no_track_does(tmp_path):
    path = mux(tmp_path / "film [1].mkv", saying("Forced", flags=("forced",)))
    with pytest.raises(DiglotError, match=r"--track: track 1 \(en, forced\)"):
        load_source(path)
    for name in ("de", "en.forced", "en", "en.sdh", "zh-CN"):
        (tmp_path / f"film [1].{name}.srt").write_text(SIDECAR)
    assert load_source(path).origin == "film [1].en.sdh.srt"


def test_without_pyav_a_sidecar_serves_or_the_extra_is_named(film, monkeypatch):
    monkeypatch.setattr(format, "find_spec", lambda name: None)
    with pytest.raises(DiglotError, match="`video` extra"):
        load_source(film)
    film.with_suffix(".srt").write_text(SIDECAR)
    assert load_source(film).text == SIDECAR


def test_mp4_gaps_and_styling_are_no_cues(tmp_path):
    cues = [
        (1000, 2000, b"\0\3One\0\0\0\x0astyl\0\0"),
        (2000, 5000, b"\0\0"),
        (5000, 6000, b"\0\3Two"),
    ]
    text, suffix, _ = astuple(
        extract_track(mux(tmp_path / "a.mp4", Subtitles(cues, codec="mov_text")), 1)
    )
    segments = read_document(text, suffix).segments
    assert [(s.text, s.start, s.end) for s in segments] == [
        ("One", 1000, 2000),
        ("Two", 5000, 6000),
    ]


def test_an_ass_track_comes_out_as_a_script_in_its_own_order(tmp_path):
    cues = [
        (1000, 2000, rb"1,0,Default,,0,0,0,,Well, {\i1}no"),
        (3000, 4000, b"0,2,Sign,,0,0,0,,Exit"),
    ]
    text, suffix, _ = astuple(
        extract_track(mux(tmp_path / "a.mkv", Subtitles(cues, codec="ass")), 1)
    )
    assert suffix == ".ass"
    assert text.startswith("[Script Info]")
    assert text.splitlines()[-2:] == [
        "Dialogue: 2,0:00:03.00,0:00:04.00,Sign,,0,0,0,,Exit",
        r"Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,Well, {\i1}no",
    ]


def test_a_bitmap_track_is_refused_with_the_reason(tmp_path):
    path = mux(tmp_path / "a.mkv", saying("\0\0", codec="dvdsub"))
    for track in (None, 1):
        with pytest.raises(DiglotError, match=r"dvd_subtitle, which has pictures.*OCR"):
            load_source(path, track=track)


def test_what_is_wrong_with_a_video_is_said(film, tmp_path):
    (tmp_path / "fake.mkv").write_text("not a video")
    for path, track, cause in [
        (film, 9, "no subtitle track 9. Its tracks are: 1, 2, 3, 4"),
        (tmp_path / "fake.mkv", None, "cannot be read as a video"),
        (tmp_path / "gone.mkv", None, "No such file"),
        (mux(tmp_path / "bare.mkv"), None, "no subtitles. Put them next to it, as bare.srt"),
    ]:
        with pytest.raises(DiglotError, match=f"{path.name}: .*{cause}"):
            load_source(path, track=track)


def test_a_ttml_track_is_not_called_a_picture(tmp_path):
    path = mux(tmp_path / "a.mp4", saying("\0\2Hi", codec="mov_text"))
    path.write_bytes(path.read_bytes().replace(b"tx3g", b"stpp").replace(b"sbtl", b"subt"))
    assert not list_tracks(path)[0].is_bitmap
    with pytest.raises(DiglotError, match="does not read, such as TTML"):
        load_source(path)


def test_a_webvtt_track_is_read_as_webvtt(tmp_path):
    track = saying("<v Teo>Rope<00:01.500><c> &amp; tar</c> &lt;3", codec="webvtt")
    text, suffix, _ = astuple(extract_track(mux(tmp_path / "a.mkv", track), 1))
    [segment] = read_document(text, suffix).segments
    assert (segment.text, segment.speaker, segment.end) == ("Rope & tar <3", "Teo", 2500)


def talkative(path, cues=12, **options):
    is_mp4 = path.suffix == ".mp4"
    body, codec = (b"\0\x06Hello.", "mov_text") if is_mp4 else (b"Hello.", "subrip")
    times = range(0, 2000 * cues, 2000)
    return mux(path, Subtitles([(at, at + 1500, body) for at in times], codec=codec), **options)


@pytest.mark.parametrize(
    ("name", "options"), [("a.mkv", {}), ("a.mp4", {}), ("a.mp4", {"movflags": "faststart"})]
)
def test_wherever_a_video_breaks_off_it_is_refused(tmp_path, name, options):
    whole = (path := talkative(tmp_path / name, **options)).read_bytes()
    assert extract_track(path, 1).text.count("Hello.") == 12

    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(DiglotError):
            extract_track(path, 1)


@pytest.mark.parametrize(("name", "start"), [("a.mkv", 8000), ("a.mp4", 1000)])
def test_a_video_with_a_gap_in_its_download_is_refused_each_time(tmp_path, caplog, name, start):
    data = bytearray((path := talkative(tmp_path / name, cues=400)).read_bytes())
    data[start : start + 2000] = bytes(2000)
    path.write_bytes(data)

    for _attempt in range(2):
        with pytest.raises(DiglotError, match="missing or damaged"):
            extract_track(path, 1)
    assert (len(list_tracks(path)), caplog.text) == (1, "")


@pytest.mark.parametrize(
    ("name", "options"), [("a.mkv", {"live": "1"}), ("a.mkv", {}), ("a.mp4", {})]
)
def test_a_recording_of_no_stated_length_and_bytes_after_the_end_are_no_damage(
    tmp_path, name, options
):
    path = talkative(tmp_path / name, **options)
    if not options:
        path.write_bytes(path.read_bytes() + b"a camera's own trailer")
    assert extract_track(path, 1).text.count("Hello.") == 12
