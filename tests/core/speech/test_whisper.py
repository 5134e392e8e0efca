"""The real recogniser, with the smallest model, which is downloaded once."""

import errno
import shutil
from collections import namedtuple

import pytest
from huggingface_hub import errors

from diglot.core.providers.base import FatalError
from diglot.core.providers.local import hub, recogniser
from diglot.core.providers.local.speech_model import SpeechModel
from support.recordings import TINY, cues_of, speak, words_of


@pytest.fixture(scope="module")
def converted():
    return SpeechModel("tiny").folder(lambda *progress: None)


def test_speech_becomes_cues_in_the_language_that_is_spoken(diglot, tmp_path):
    said = "Good morning everyone. [[_:_:_:_:]] Today we are going to talk about the weather."
    assert diglot("transcribe", speak(tmp_path / "talk.wav", said), *TINY).code == 0
    heard = " ".join(words_of(tmp_path / "talk.en.srt")).lower()
    assert "good morning" in heard
    assert "talk about the weather" in heard
    first, second = cues_of(tmp_path / "talk.en.srt")
    assert first.start < 300
    assert 1500 < second.start < 3500


def test_a_glossary_s_name_is_spelled_as_it_has_it(diglot, converted, tmp_path):
    (terms := tmp_path / "terms.csv").write_text("Jonn Smyth,约恩\n", "utf-8")
    path = speak(tmp_path / "talk.wav", "Yesterday I had lunch with John Smith.")
    diglot("transcribe", path, "--from", "en", "--glossary", terms, "--speech-model", converted)
    assert "Smyth" in (tmp_path / "talk.en.srt").read_text()


def test_a_language_that_the_model_lacks_is_named(diglot, tmp_path):
    outcome = diglot(
        "transcribe", speak(tmp_path / "a.wav", "Good morning."), *TINY, "--from", "zu"
    )
    assert (outcome.code, "does not support Zulu" in outcome.err) == (1, True)


def test_a_gpu_that_fails_gives_way_to_the_cpu(converted, monkeypatch):
    model, notices = recogniser.Recogniser(converted), []
    model.notify = notices.append

    class OnGpu:
        model = namedtuple("Model", "device is_multilingual")("cuda", True)

        def detect_language(self, samples):
            raise RuntimeError("libcublas is not found")

    monkeypatch.setattr(model, "_model", OnGpu())
    assert 0 < model.language_of(recogniser.np.zeros(16_000, "float32"))[1] <= 1
    assert "libcublas" in notices[0]


@pytest.fixture
def other_hub(converted, tmp_path, monkeypatch):
    """It has one model, which is converted already. Gives the files that were downloaded."""
    (cache := tmp_path / "cache").mkdir()

    def download(model, name, dry_run=False, **options):
        if not (converted / name).exists():
            raise errors.EntryNotFoundError(name)
        if dry_run:
            return namedtuple("Info", "file_size")((converted / name).stat().st_size)
        return shutil.copy(converted / name, cache)

    monkeypatch.setattr(hub, "hf_hub_download", download)
    return cache


def test_a_converted_model_is_downloaded_as_it_is(converted, other_hub):
    model = SpeechModel("someone/converted")
    assert model.bytes_to_download() == (converted / "model.bin").stat().st_size
    assert not (other_hub / "model.bin").exists()
    assert model.folder(lambda *progress: None) == other_hub
    assert {path.name for path in other_hub.iterdir()} == {p.name for p in converted.iterdir()}


def test_a_download_that_would_not_fit_is_not_begun(other_hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: namedtuple("Usage", "free")(1000))
    with pytest.raises(FatalError, match=r"No space left.*HF_HOME"):
        SpeechModel("someone/converted").folder(lambda *progress: None)
    assert not (other_hub / "model.bin").exists()


def test_a_disk_too_full_to_ask_for_the_size_is_named(monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(hub, "hf_hub_download", full)
    with pytest.raises(FatalError, match=r"No space left.*HF_HOME"):
        SpeechModel("someone/converted").bytes_to_download()


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ({}, "some of its files are missing"),
        ({"tokenizer.json": "{}", "config.json": '{"model_type": "t5"}'}, "its type is t5"),
        ({"tokenizer.json": "{}", "model.bin": "junk"}, "cannot be loaded"),
    ],
)
def test_a_folder_that_holds_no_whisper_is_refused(diglot, tmp_path, files, problem):
    (folder := tmp_path / "model").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    path = speak(tmp_path / "talk.wav", "Good morning.")
    outcome = diglot("transcribe", path, "--speech-model", folder)
    assert (outcome.code, problem in outcome.err) == (1, True)
