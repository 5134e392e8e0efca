from pathlib import Path

import pytest

from diglot.core.base.errors import UsageError
from diglot.core.library.discovery import Loaded, discover, load_source
from diglot.core.text.languages import resolve_language
from support.format_contract import CHINESE


@pytest.fixture
def found(tmp_path):
    def names_found(names, source_language=None):
        for name in names.split():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).touch()
        sources = discover(
            [tmp_path], CHINESE, source_language and resolve_language(source_language)
        ).sources
        assert {source.root for source in sources} == {tmp_path}
        return " ".join(source.path.relative_to(tmp_path).as_posix() for source in sources)

    return names_found


def test_a_folder_is_read_in_natural_order(found):
    assert found("s10/e1.srt s2/E10.SRT s2/e9.srt") == "s2/e9.srt s2/E10.SRT s10/e1.srt"


def test_outputs_and_clutter_are_skipped(found):
    names = "a.srt a.zh-CN.srt a.de.srt b.zh-CN.md c.chs.srt ._a.srt @eaDir/d.srt .git/e.md a.nfo"
    assert found(names) == "a.srt"


def test_the_source_language_picks_among_sidecars(found):
    names = "a.de.srt a.en.forced.srt a.en.srt b.fr.srt"
    assert found(names) == "a.en.srt a.en.forced.srt b.fr.srt"
    assert found(names, "German") == "a.de.srt"


def test_one_form_of_chinese_is_a_source_for_the_other(found):
    assert found("a.zh-TW.srt a.zh-CN.srt", "zh-TW") == "a.zh-TW.srt"


def test_a_video_and_its_sidecars_count_once(found):
    assert found("a.en.srt a.mkv a.ass a.md b.srt") == "a.md a.mkv b.srt"


def test_a_shell_glob_does_not_bring_in_outputs(tmp_path):
    paths = [tmp_path / name for name in ("a.zh-CN.srt", "a.srt", "a.srt", "b.zh-CN.srt")]
    assert [source.path.name for source in discover(paths, CHINESE).sources] == [
        "a.srt",
        "b.zh-CN.srt",
    ]


def test_a_missing_file_is_returned_with_an_absolute_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [source] = discover([Path("x/../gone.en.srt")], CHINESE).sources
    assert (source.path, source.work_title, source.root) == (tmp_path / "gone.en.srt", "gone", None)


def test_an_empty_folder_is_refused(tmp_path):
    assert "nothing to translate" in discover([tmp_path], CHINESE).errors[0]


def works(*names):
    return [discover([Path("/media", name)], CHINESE).sources[0] for name in names]


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("show", ["show/e01.srt", "show/e10.srt", "show/Episode 3.vtt", "show/04 - Fog.srt"]),
        (
            "Harbour",
            ["Harbour/Season 1/pilot.mkv", "Harbour/S02/Subs/a.srt", "Harbour/Specials/b.srt"],
        ),
        ("Harbour (2020)", ["Harbour (2020)/Harbour.S01E01.srt", "Harbour (2020)/Staffel 2/x.srt"]),
        ("Harbour", ["dl/Harbour.S01E01.srt", "dl/harbour 1x02.srt", "dl/Harbour.S02.720p/a.mkv"]),
        ("Harbour", ["dl/[Sub] Harbour - 01 [720p].ass", "dl/[Other] Harbour - 12.ass"]),
        ("港湾", ["港湾/第1季/a.srt", "港湾/港湾第12集.srt"]),
    ],
)
def test_episodes_share_a_work_even_when_opened_alone(title, names):
    sources = works(*names)
    assert len({source.work for source in sources}) == 1
    assert sources[0].work_title == title


def test_files_that_merely_share_a_folder_stay_apart():
    names = [
        "talk.srt",
        "film.mkv",
        "harbour.s01e01.srt",
        "lighthouse.s01e01.srt",
        "e01.md",
        "e02.md",
    ]
    names += [
        "12.Angry.Men.1957.srt",
        "21.Grams.2003.srt",
        "clip 1920x1080.srt",
        "clip 1280x720.srt",
    ]
    assert len({s.work for s in works(*(f"Downloads/{name}" for name in names))}) == len(names)


def test_a_text_file_is_loaded_as_it_is(tmp_path):
    path = tmp_path / "A.TXT"
    path.write_bytes("Grüße\r\n".encode("cp1252"))
    assert load_source(path, encoding="cp1252") == Loaded("Grüße\n", ".txt")
    with pytest.raises(UsageError, match="not a video"):
        load_source(path, track=1)
