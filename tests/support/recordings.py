"""Recordings for tests: real speech from espeak-ng, and tones that a scripted recogniser reads."""

import subprocess
import wave
from itertools import groupby

import av
import numpy as np

from diglot.core.domain.speech import Word
from diglot.core.formats.subtitles.srt_file import read_srt

RATE, FRAME = 16_000, 512
SONG = object()
MUMBLE = ""
"""It is a voice, in which no words are made out."""
TINY = ("--speech-model", "openai/whisper-tiny")
_SONGS_LEVEL = 90


def speak(path, text, voice="en-us"):
    subprocess.run(["espeak-ng", "-v", voice, "-s", "140", "-w", path, text], check=True)
    return path


def write_wave(path, samples):
    """`samples` has a column for each channel, if there are several."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((samples[0].size, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())
    return path


def mux_sound(path, *tracks, codec="flac", delay=0):
    """Each track is a language and its samples. They start `delay` seconds into the first's."""
    with av.open(str(path), "w") as container:
        streams = [container.add_stream(codec, rate=RATE, layout="mono") for _track in tracks]
        for stream, (language, _samples) in zip(streams, tracks, strict=True):
            stream.metadata["language"] = language
        for stream, (_language, samples) in zip(streams, tracks, strict=True):
            data = (samples * 32767).astype(np.int16)[None]
            frame = av.AudioFrame.from_ndarray(data, layout="mono")
            frame.sample_rate, frame.pts = RATE, delay * RATE * bool(stream.index)
            container.mux([*stream.encode(frame), *stream.encode()])
    return path


def cues_of(path):
    return read_srt(path.read_text("utf-8"))[0]


def words_of(path):
    return " ".join(cue.body for cue in cues_of(path)).split()


class ScriptedEar:
    """Hears a tone as the line that its loudness stands for. A `?` makes a word unsure."""

    def __init__(self, monkeypatch):
        self.lines, self.language, self.download = [], "en", 0
        self.calls = []
        """The names and the context of each window."""
        self.before_hearing = lambda: None
        local = "diglot.core.providers.local"
        monkeypatch.setattr(f"{local}.recogniser.voice_in", self.voice_in)
        monkeypatch.setattr(f"{local}.recogniser.load_recogniser", lambda folder: self)
        model = f"{local}.speech_model.SpeechModel"
        monkeypatch.setattr(f"{model}.folder", lambda *ignored: None)
        monkeypatch.setattr(f"{model}.bytes_to_download", lambda model: self.download)

    def record(self, path, *parts):
        return write_wave(path, self.sound(*parts))

    def sound(self, *parts):
        """A part is a line (2 seconds and a pause of 1), a pause in seconds, or SONG."""
        tones = []
        for part in parts:
            if part is SONG:
                tones.append((10, _SONGS_LEVEL))
            elif isinstance(part, str):
                self.lines.append(part)
                tones += [(2, 10 + len(self.lines)), (1, 0)]
            else:
                tones.append((part, 0))
        waves = (np.resize([level, -level], round(RATE * seconds)) for seconds, level in tones)
        return np.concatenate(list(waves)).astype(np.float32) / 100

    def voice_in(self, samples):
        levels = _levels(samples)
        return ((levels > 0) & (levels < _SONGS_LEVEL)).astype(np.float32)

    def language_of(self, samples):
        return self.language, 1

    def knows(self, language):
        return True

    def hear(self, samples, until, language, names, context):
        self.before_hearing()
        self.calls.append((names, context))
        phrases, at = [], 0
        for level, frames in groupby(_levels(samples)):
            length = 32 * len(list(frames))
            texts = self.lines[level - 11].split() if 0 < level < _SONGS_LEVEL else []
            step = length // max(1, len(texts))
            words = [
                Word(f" {text.lstrip('?')}", start, start + step, 0.2 if text[0] == "?" else 1)
                for text, start in zip(texts, range(at, at + length, step), strict=False)
            ]
            phrases += [words] if words else []
            at += length
        return phrases


def _levels(samples):
    return np.rint(100 * np.abs(samples).reshape(-1, FRAME).max(axis=1)).astype(int)
