"""How well recordings are transcribed, and what that costs beside faster-whisper alone.

    python tests/bench/speech.py words MODEL RECORDING...
    python tests/bench/speech.py cost MODEL RECORDING EVERY MINUTES...

`words` needs what is said beside each recording: as NAME.txt, or with times as NAME.stm. `cost`
plays the recording every so many seconds, with silence between, for each number of minutes.
Each command is a new process with one thread, and its time is CPU time.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import wave
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from diglot.core.formats.subtitles.srt_file import read_srt
from diglot.core.providers.local.recogniser import RATE
from diglot.core.providers.local.speech_model import SpeechModel
from diglot.core.speech.sound import Sound
from diglot.core.speech.transcripts import transcripts_of

DIGLOT = Path(sys.executable).with_name("diglot")
ALONE = """
import sys
from faster_whisper import WhisperModel
model = WhisperModel(sys.argv[1], compute_type="int8")
list(model.transcribe(sys.argv[2], beam_size=1, vad_filter=True, word_timestamps=True)[0])
"""


def measured(*command):
    """Returns the command's CPU seconds and its peak memory in MB."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, 3), command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def words_of(text):
    return re.findall(r"\w+", re.sub("['’]", "", text.lower()))


def reference(recording):
    """Returns what is said, and when each utterance starts if that is known."""
    if not (timed := recording.with_suffix(".stm")).exists():
        return recording.with_suffix(".txt").read_text("utf-8"), []
    rows = [line.split(None, 5) for line in timed.read_text("utf-8").splitlines()]
    return " ".join(row[5] for row in rows), [float(row[3]) for row in rows]


def words(folder, model, *recordings):
    for original in map(Path, recordings):
        recording = Path(shutil.copy(original, folder))
        seconds, memory = measured(DIGLOT, "transcribe", recording, "--speech-model", model)
        [sidecar] = folder.glob(f"{recording.stem}.*.srt")
        cues, (text, starts) = read_srt(sidecar.read_text("utf-8"))[0], reference(original)
        said, heard = words_of(text), words_of(" ".join(cue.body for cue in cues))
        edits = Levenshtein.editops(said, heard)
        misheard = {heard[edit.dest_pos] for edit in edits if edit.tag != "delete"}
        [transcript] = transcripts_of(recording)
        marked = ["".join(words_of(word.text)) for word in transcript.doubts]
        within = sum(
            833 <= cue.end - cue.start <= 7000
            and cue.body.count("\n") < 2
            and max(map(len, cue.body.split("\n"))) <= 42
            for cue in cues
        )
        print(f"{recording.name}: {len(edits)} of {len(said)} words wrong")
        caught = len(misheard.intersection(marked))
        print(f"  {len(marked)} doubtful, among them {caught} of {len(misheard)} misheard")
        print(f"  {within} of {len(cues)} cues within limits; {len(transcript.stretches)} findings")
        if starts:
            off = statistics.median(min(abs(c.start / 1000 - s) for s in starts) for c in cues)
            print(f"  a cue starts a median of {off:.2f} s from an utterance")
        print(f"  {seconds:.1f} s, {memory} MB", flush=True)


def cost(folder, model, recording, every, *lengths):
    sound = np.concatenate(list(Sound(Path(recording), 0).samples(RATE)))
    period = (np.pad(sound, (0, int(every) * RATE - len(sound))) * 32767).astype("<i2")
    for minutes in map(int, lengths):
        with wave.open(str(path := folder / f"{minutes}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            for _period in range(60 * minutes // int(every)):
                file.writeframes(period.tobytes())
        ours = measured(DIGLOT, "transcribe", path, "--speech-model", model)
        alone = measured(sys.executable, "-c", ALONE, model, path)
        print(
            f"{minutes} minutes: {ours[0]:.1f} s and {ours[1]} MB; "
            f"faster-whisper alone {alone[0]:.1f} s and {alone[1]} MB",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"DIGLOT_HOME": f"{scratch}/home", "OMP_NUM_THREADS": "1"}
        converted = SpeechModel(sys.argv[2]).folder(lambda *progress: None)
        {"words": words, "cost": cost}[sys.argv[1]](Path(scratch), converted, *sys.argv[3:])
