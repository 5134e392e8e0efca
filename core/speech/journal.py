"""Saves a transcription passage by passage, so that one that is stopped goes on from there."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, write_atomically
from diglot.core.base.home import make_private_folder
from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.domain.speech import HeardPassage
from diglot.core.formats.subtitles.cues import Cue
from diglot.core.speech.transcripts import folder_of

_ENCODER = msgspec.json.Encoder()


class _Line(Value, frozen=True):
    """A line of the file has a passage with what heard it, or else a person's correction."""

    passage: HeardPassage | None = None
    model: str = ""
    language: str = ""
    cue: Cue | None = None
    correction: str = ""


class Journal:
    def __init__(self, recording: Path, track: int) -> None:
        self._recording = recording
        self._file = folder_of(recording) / f"{track}.jsonl"
        self._lines: list[_Line] = []
        self._turn = threading.Lock()  # The desk corrects while another thread hears.

    @property
    def passages(self) -> list[HeardPassage]:
        return [line.passage for line in self._lines if line.passage]

    @property
    def language(self) -> str:
        return next((line.language for line in self._lines if line.language), "")

    def earlier_model(self) -> str:
        """Returns the model of a transcription that was stopped, or else nothing."""
        return next((line.model for line in self._read() if line.model), "")

    @contextmanager
    def opened(self, model: str, language: str) -> Iterator[None]:
        """Reads it, and keeps other processes off. What was heard in another way is dropped."""
        from filelock import FileLock, Timeout

        with ExitStack() as held:
            with blame(self._recording):
                make_private_folder(self._file.parent)
                try:
                    held.enter_context(FileLock(self._file.with_suffix(".lock"), timeout=0))
                except Timeout:
                    raise DiglotError(_("another diglot process is transcribing it.")) from None
            self._lines = [
                line
                for line in self._read()
                if line.cue
                or (line.model == model and line.language in ("", language or line.language))
            ]
            with blame(self._file):  # Half a line must not stand before the next.
                write_atomically(self._file, _ENCODER.encode_lines(self._lines), private=True)
            yield

    def add(self, passage: HeardPassage, model: str, language: str) -> None:
        self._append(_Line(passage, model, language))

    def correct(self, cue: Cue, text: str) -> None:
        self._append(_Line(cue=cue, correction=text))

    def corrected(self, cues: Sequence[Cue]) -> list[Cue]:
        texts = {line.cue: line.correction for line in self._lines if line.cue}
        return [replace(cue, body=texts[cue]) if cue in texts else cue for cue in cues]

    def delete(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    def _append(self, line: _Line) -> None:
        with self._turn, blame(self._file), self._file.open("ab") as file:
            file.write(_ENCODER.encode_lines([line]))
            self._lines.append(line)

    def _read(self) -> Iterator[_Line]:
        # A kill or a full disk may have left half a line at the end.
        with blame(self._file), suppress(FileNotFoundError, msgspec.DecodeError):
            for line in self._file.read_bytes().splitlines():
                yield msgspec.json.decode(line, type=_Line)
