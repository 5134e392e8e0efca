"""The commands, with a scripted recogniser."""

import errno
import shlex
import sys
from unittest.mock import Mock

import numpy as np
import pytest

from diglot.core import api
from diglot.core.formats import format
from diglot.core.speech import journal
from support.recordings import MUMBLE, SONG, cues_of, mux_sound, words_of, write_wave
from support.videos import mux

LINES = ("The ferry leaves at dawn.", "Ask ?Marren for the tickets.", "Nobody waits for us.")
WORDS = " ".join(LINES).replace("?", "").split()


@pytest.fixture
def recording(ear, tmp_path):
    return ear.record(tmp_path / "sound" / "talk.wav", 1, *LINES)


@pytest.fixture
def sidecar(recording):
    return recording.with_name("talk.en.srt")


def asked(server):
    return "\n".join(str(request.body) for request in server.requests)


def test_the_size_is_said_and_the_sidecar_is_written(diglot, ear, recording, sidecar):
    ear.download = 1_617_824_864
    outcome = diglot("transcribe", recording)
    assert outcome.code == 0
    assert "0:10 long, with openai/whisper-large-v3-turbo" in outcome.err
    assert "1,618 MB" in outcome.err
    assert words_of(sidecar) == WORDS
    assert [round(cue.start, -2) for cue in cues_of(sidecar)] == [1000, 4000, 7000]


@pytest.mark.parametrize("options", [(), ("--from", "en")])
def test_a_file_that_is_there_is_never_replaced(diglot, ear, recording, sidecar, options):
    sidecar.write_text("mine")
    outcome = diglot("transcribe", recording, *options)
    assert (outcome.code, sidecar.read_text(), ear.calls) == (0, "mine", [])
    assert "already exists" in outcome.out


def test_it_is_heard_once_for_all_languages_and_runs(run, ear, recording):
    run(recording, "--to", "zh-CN,ja", "--force")
    run(recording, "--to", "ko", "--force", "--speech-model", "tiny")
    assert len(ear.calls) == 1
    assert all(recording.with_name(f"talk.{t}.srt").exists() for t in ("zh-CN", "ja", "ko"))


def test_a_transcript_in_any_language_is_found_even_after_a_move(run, ear, status, tmp_path):
    ear.language = "cy"
    recording = ear.record(tmp_path / "a" / "talk.wav", "Bore da i chi gyd.")
    assert run(recording).code == 0
    moved = recording.parent.rename(tmp_path / "b") / "talk.wav"
    run(moved)
    assert (status(moved)["from"], len(ear.calls)) == ("cy", 1)


def test_the_api_transcribes_on_the_way(server, recording):
    [job] = api.translate(recording, base_url=server.url, model="test-model")
    assert (job["segments"], job["written"]) == (3, True)


@pytest.mark.parametrize("opened", ["talk.wav", "talk.en.srt"])
@pytest.mark.parametrize("profile", ["subtitles", "transcript"])
def test_the_model_is_told_of_doubtful_words(diglot, run, server, recording, opened, profile):
    diglot("transcribe", recording)
    assert run(recording.with_name(opened), "--profile", profile).code == 0
    assert "unsure=Marren" in asked(server)
    assert "speech recogniser" in asked(server)
    assert recording.with_name("talk.zh-CN.md").exists() == (profile == "transcript")


def test_other_subtitles_under_its_name_are_no_transcript(diglot, run, server, recording, talk):
    diglot("transcribe", recording)
    talk(["Ask Marren for the tickets."] * 3, "sound/talk.en.srt")
    run(recording)
    assert "speech recogniser" not in asked(server)


def test_names_come_from_the_glossary_and_from_the_series(run, ear, tmp_path):
    (terms := tmp_path / "terms.csv").write_text("Maren,玛伦\nferry,渡轮\n", "utf-8")
    first, second = (ear.record(tmp_path / "Ferry" / f"S01E0{n}.wav", LINES[0]) for n in (1, 2))
    run(first, "--glossary", terms)
    run(second)
    assert [names for names, _context in ear.calls] == [["Maren"], ["Maren"]]


def test_what_was_missed_is_said_and_is_a_finding_until_a_cue_is_there(
    diglot, run, ear, status, tmp_path
):
    parts = LINES[0], 2, SONG, 2, LINES[1], MUMBLE, LINES[2]
    outcome = diglot("transcribe", path := ear.record(tmp_path / "talk.wav", *parts))
    assert outcome.code == 3
    assert "From 0:05 to 0:16 it is loud" in outcome.out
    assert "From 0:20 to 0:22 someone speaks" in outcome.out

    def noted():
        run(path)
        return [f["segment"] for f in status(path)["findings"] if f["check"] == "source"]

    assert noted() == [1, 2]
    sidecar = tmp_path / "talk.en.srt"
    song = "9\n00:00:06,000 --> 00:00:09,000\nRow, row your boat\n\n2\n"
    sidecar.write_text(sidecar.read_text().replace("\n2\n", f"\n{song}"))
    assert noted() == [3]


@pytest.mark.parametrize(("part", "said"), [(30, "no speech"), (SONG, "It may be a song")])
def test_no_speech_gives_no_file(diglot, ear, tmp_path, part, said):
    outcome = diglot("transcribe", ear.record(tmp_path / "quiet.wav", part))
    assert (outcome.code, ear.calls, list(tmp_path.glob("*.srt"))) == (1, [], [])
    assert said in outcome.err


@pytest.fixture
def long_talk(ear, tmp_path):
    return ear.record(tmp_path / "talk.wav", *(f"This is line {n} here." for n in range(30)))


def test_after_an_interruption_nothing_is_heard_twice_or_lost(diglot, ear, long_talk, home):
    def interrupt():
        if len(ear.calls) == 2:
            raise KeyboardInterrupt

    ear.before_hearing = interrupt
    assert diglot("transcribe", long_talk).code == 130
    assert not long_talk.with_name("talk.en.srt").exists()
    [saved] = home.glob("speech/*/*.jsonl")
    saved.write_bytes(saved.read_bytes() + b'{"passage": {"en')

    ear.before_hearing = lambda: None
    assert "Continuing from 0:5" in diglot("transcribe", long_talk).err
    assert words_of(long_talk.with_name("talk.en.srt")) == " ".join(ear.lines).split()
    assert len(ear.calls) <= 4
    assert ear.calls[2][1].endswith("here.")
    assert not saved.exists()


@pytest.mark.parametrize(
    ("named", "model", "continues"),
    [((), "tiny", True), (("--speech-model", "base"), "base", False)],
)
def test_a_stopped_transcription_keeps_its_model_unless_another_is_named(
    diglot, ear, long_talk, named, model, continues
):
    ear.before_hearing = Mock(side_effect=[None, KeyboardInterrupt])
    assert diglot("transcribe", long_talk, "--speech-model", "tiny").code == 130
    ear.before_hearing = lambda: None
    said = diglot("transcribe", long_talk, *named).err
    assert (f"whisper-{model}" in said, "where it was stopped" in said) == (True, continues)


@pytest.mark.parametrize("right", [-1, 1])
def test_two_channels_are_heard_even_if_they_cancel_out(diglot, ear, tmp_path, right):
    sound = ear.sound(*LINES)
    path = write_wave(tmp_path / "talk.wav", np.column_stack([sound, right * sound]))
    assert diglot("transcribe", path).code == 0
    assert words_of(tmp_path / "talk.en.srt") == WORDS


def test_a_kind_of_file_that_is_no_source_gives_a_transcript_all_the_same(
    diglot, run, ear, server, tmp_path, home
):
    mux_sound(tmp_path / "talk.avi", ("eng", ear.sound(*LINES)), codec="pcm_s16le")
    assert diglot("transcribe", tmp_path).code == 0
    sidecar = tmp_path / "talk.en.srt"
    assert run(sidecar).code == 0
    assert "unsure=Marren" in asked(server)
    diglot("remove", sidecar, "--yes")
    assert not list(home.glob("speech/*"))


def test_a_video_with_nothing_to_read_or_hear_says_both(run, tmp_path):
    said = run(mux(tmp_path / "mute.mkv")).err
    assert "it has no subtitles" in said
    assert "It has no audio" in said


def test_a_full_disk_is_named_and_what_was_heard_is_kept(diglot, ear, long_talk, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("diglot.core.speech.transcription.write_atomically", full)
        outcome = diglot("transcribe", long_talk)
    assert (outcome.code, "talk.en.srt: No space left" in outcome.err) == (1, True)
    ear.calls.clear()
    assert (diglot("transcribe", long_talk).code, ear.calls) == (0, [])


def test_two_processes_do_not_hear_one_file(diglot, recording):
    with journal.Journal(recording, 0).opened("model", ""):
        assert "another diglot process" in diglot("transcribe", recording).err


def test_several_sound_tracks_need_a_choice_and_keep_the_file_s_clock(diglot, run, ear, tmp_path):
    tracks = ("eng", ear.sound(LINES[0])), ("ger", ear.sound("Die Fähre legt gleich ab."))
    film = mux_sound(tmp_path / "film.mkv", *tracks, delay=5)
    assert "--track: track 0 (en), track 1 (de)" in diglot("transcribe", film).err
    assert "track 7 is not an audio track" in diglot("transcribe", film, "--track", 7).err
    assert diglot("transcribe", film, "--from", "en").code == 0
    assert "was not made from track 1" in run(film, "--track", 1).err

    ear.language = "de"
    assert run(film, "--track", 1, "--force").code in (0, 3)
    [cue] = cues_of(tmp_path / "film.zh-CN.srt")
    assert round(cue.start, -2) == 5000
    assert words_of(tmp_path / "film.de.srt")[1] == "Fähre"


def test_a_bad_file_is_named_and_does_not_stop_the_next(diglot, ear, recording, sidecar, tmp_path):
    (junk := tmp_path / "junk.mp3").write_text("This is no sound.")
    cut = mux_sound(tmp_path / "cut.flac", ("eng", ear.sound(*LINES, *LINES)))
    cut.write_bytes(cut.read_bytes()[: (cut.stat().st_size + 8300) // 2])
    short = ear.record(tmp_path / "short.wav", *LINES)
    short.write_bytes(short.read_bytes()[:100_000])
    bad = {
        junk: "cannot be read as a video or a recording",
        mux(tmp_path / "mute.mkv"): "it has no audio",
        cut: "the file is incomplete",
        short: "the file is incomplete",
        tmp_path / "absent.mp3": "No such file",
    }
    outcome = diglot("transcribe", *bad, recording)
    assert (outcome.code, sidecar.exists()) == (1, True)
    for path, problem in bad.items():
        assert f"{path}: {problem}" in outcome.err


def test_without_the_extra_the_command_that_installs_it_is_given(
    diglot, run, recording, monkeypatch
):
    monkeypatch.setattr(format, "find_spec", lambda name: name != "faster_whisper")
    for outcome in (diglot("transcribe", recording), run(recording)):
        command = shlex.split(outcome.err.split("`")[-2])
        assert (outcome.code, command[-1], sys.executable in command) == (1, "diglot[speech]", True)


def test_a_folder_or_a_dry_run_hears_nothing_unasked(run, ear, recording, talk):
    talk(name="sound/other.srt")
    film = mux_sound(recording.with_name("film.mkv"), ("eng", ear.sound(LINES[0])))
    assert f"diglot transcribe {recording}" in run(recording, "--dry-run").err
    outcome = run(recording.parent)
    assert f"`diglot transcribe {recording.parent}`" in outcome.err
    assert f"`diglot transcribe {film}`" in outcome.err
    assert not ear.calls

    assert run(recording.parent, "--speech-model", "tiny").code == 0
    assert {"talk.zh-CN.srt", "film.zh-CN.srt"} < {path.name for path in film.parent.iterdir()}


def test_a_file_with_subtitles_in_another_language_is_not_heard_unasked(run, ear, recording, talk):
    talk(name="sound/talk.de.srt")
    assert (run(recording).code, ear.calls) == (1, [])


@pytest.mark.parametrize("order", [1, -1])
def test_a_recording_and_its_folder_share_one_job(diglot, run, server, recording, order):
    diglot("transcribe", recording.parent)
    first, second = (recording, recording.parent)[::order]
    assert run(first).code == 0
    paid = len(server.requests)
    assert (run(second).code, len(server.requests)) == (0, paid)


def test_removing_the_last_job_leaves_no_word_in_the_home(diglot, run, recording, home):
    run(recording)
    assert diglot("remove", recording, "--yes").code == 0
    assert not [p for p in home.rglob("*") if p.is_file() and b"Marren" in p.read_bytes()]
