"""Lost disks, damaged stores, odd names, and outputs that were changed behind diglot's back."""

import os
import sqlite3
from contextlib import closing

import pytest

from support.jobs import chinese, cues, sentences, srt
from support.videos import Subtitles, mux, saying

LINES = sentences(6)
RIGHT = [chinese(line) for line in LINES]


def test_edits_to_the_output_outlast_a_retimed_source(talk, run, output):
    run(path := talk(LINES))
    output.write_text(output.read_text().replace(RIGHT[3], "我改过的"))
    path.write_text(srt(LINES[1:], offset=2))

    assert run(path, "--take-edits").code == 0
    assert cues(output) == [*RIGHT[1:3], "我改过的", *RIGHT[4:]]


def test_a_changed_time_in_the_output_is_not_reverted_unasked(talk, run, output):
    run(path := talk(LINES))
    output.write_text(edited := output.read_text().replace("00:00:09,000", "00:00:09,500"))

    assert (run(path).code, output.read_text()) == (1, edited)
    assert (run(path, "--take-edits").code, output.read_text()) == (0, edited)


def test_an_output_saved_again_in_another_encoding_is_still_ours(talk, run, output):
    run(path := talk(LINES))
    output.write_bytes(output.read_text().replace("\n", "\r\n").encode("gb18030"))

    assert run(path).code == 0


def test_an_empty_mount_point_is_a_disk_that_is_away(talk, run, diglot, tmp_path):
    diglot("export", share := talk(LINES, "share/e01.srt").parent)
    share.rename(tmp_path / "away")
    share.mkdir()

    outcome = run(share)
    assert (outcome.code, list(share.iterdir())) == (1, [])
    assert "6/6 translated" in outcome.out


def test_odd_names_stop_nothing_and_nothing_is_passed_over_in_silence(talk, run, tmp_path):
    for name in ("film.en.srt", "film.en.forced.srt", "film.it.srt", os.fsdecode(b"caf\xe9.srt")):
        talk(2, f"in/{name}")

    outcome = run(tmp_path / "in", tmp_path / f"{'x' * 300}.srt")
    written = sorted(path.name for path in tmp_path.glob("in/*.zh-CN*"))
    assert (outcome.code, written) == (1, ["film.zh-CN.forced.srt", "film.zh-CN.srt"])
    assert all(said in outcome.err for said in ("film.it.srt", "not UTF-8", "name too long"))


def test_the_encoding_can_be_named_where_there_is_too_little_to_detect(tmp_path, run, server):
    (path := tmp_path / "talk.srt").write_bytes(srt([*LINES, "We said 你好."]).encode("gbk"))

    run(path, "--encoding", "gbk")
    assert "你好" in server.requests[-1].user


def test_a_name_for_the_output_that_belies_its_format_is_refused(talk, run, tmp_path):
    assert run(talk(), "-o", tmp_path / "out.docx").code == 2


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "job is missing"), (b"not a database" * 500, "damaged")]
)
def test_a_damaged_store_gives_one_message(talk, run, diglot, home, content, cause):
    run(path := talk(LINES))
    (database := next(home.glob("works/*/work.db"))).write_bytes(content)

    for outcome in (run(path), diglot("status"), diglot("glossary", "list", path)):
        assert (outcome.code, outcome.err.count("\n"), cause in outcome.err) == (1, 1, True)
    assert not content or database.read_bytes() == content


def test_a_newer_store_is_refused_untouched(talk, run, home):
    run(path := talk(LINES))
    with closing(sqlite3.connect(database := next(home.glob("works/*/work.db")))) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = database.read_bytes()

    outcome = run(path)
    assert (outcome.code, "newer diglot" in outcome.err) == (1, True)
    assert database.read_bytes() == before


def test_a_video_gets_a_sidecar_from_the_track_that_is_asked_for(tmp_path, run, diglot, status):
    german = saying("Wir haben das nicht gesehen, und es ist auch nicht hier.", language="ger")
    film = mux(tmp_path / "film.mkv", saying(LINES[0]), german)
    before = film.read_bytes()

    assert (run(film).code, cues(tmp_path / "film.zh-CN.srt")) == (0, RIGHT[:1])
    assert (run(film, "--track", 2).code, status(film)["from"]) == (0, "de")
    assert [t["language"] for t in diglot("tracks", film, "--json").json["tracks"]] == ["en", "de"]
    assert diglot("tracks", film, "--extract", 1).code == 0
    assert (cues(tmp_path / "film.en.srt"), film.read_bytes()) == (LINES[:1], before)


def test_a_video_that_breaks_off_is_refused(tmp_path, run):
    track = Subtitles([(n * 2000, n * 2000 + 1500, b"Hello there.") for n in range(400)])
    film = mux(tmp_path / "film.mkv", track)
    film.write_bytes(film.read_bytes()[: film.stat().st_size // 2])

    outcome = run(film)
    assert (outcome.code, "is incomplete" in outcome.err) == (1, True)
