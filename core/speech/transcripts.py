"""Remembers which subtitle files diglot transcribed, and what in them needs a person's ear.

The subtitle file stays an ordinary one. The rest is in diglot's home, under a digest of the
recording, so that it still holds when the two are moved or renamed.
"""

import glob
import shutil
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, digest, is_there, write_atomically
from diglot.core.base.home import data_folder
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Kind, Segment, Severity
from diglot.core.domain.speech import HEARD, AudioProblem, Stretch, Transcript, places_of
from diglot.core.formats import format_of, is_playable
from diglot.core.formats.base import Document
from diglot.core.formats.format import Loaded
from diglot.core.formats.subtitles.cues import Cue
from diglot.core.formats.subtitles.srt_file import read_srt

_SAMPLED_BYTES = 1 << 16


def sidecar_of(recording: Path, language_tag: str) -> Path:
    return recording.with_name(f"{recording.stem}.{language_tag}.srt")


def folder_of(recording: Path) -> Path:
    """Returns where its transcripts are kept. A few parts stand for a file of any size."""
    with blame(recording), recording.open("rb") as file:
        size = recording.stat().st_size
        parts = [str(size).encode()]
        for quarter in range(4):
            file.seek(quarter * size // 4)
            parts.append(file.read(_SAMPLED_BYTES))
    return _home() / digest(b"".join(parts))[:20]


def save_transcript(recording: Path, transcript: Transcript) -> None:
    file = folder_of(recording) / f"{transcript.track}.{transcript.language}.json"
    with blame(file):
        write_atomically(file, msgspec.json.encode(transcript), private=True)


def transcripts_of(recording: Path) -> list[Transcript]:
    """Returns those whose subtitle file is beside the recording, the earliest first."""
    found: dict[str, Transcript] = {}
    with suppress(OSError, DiglotError, msgspec.DecodeError):
        files = folder_of(recording).glob("*.json") if _home().exists() else ()
        for file in sorted(files, key=lambda file: file.stat().st_mtime_ns):
            transcript = msgspec.json.decode(file.read_bytes(), type=Transcript)
            if is_there(sidecar_of(recording, transcript.language)):
                found[transcript.language] = transcript
    return list(found.values())


def track_of(recording: Path, sidecar: Path) -> int | None:
    """Returns the track that a subtitle file was transcribed from, if it was."""
    tracks = {sidecar_of(recording, t.language): t.track for t in transcripts_of(recording)}
    return tracks.get(sidecar)


def forget_transcripts(source: Path) -> None:
    for recording in recordings_of(source):
        with suppress(OSError, DiglotError):
            shutil.rmtree(folder_of(recording))


def recordings_of(source: Path) -> list[Path]:
    """Returns the source itself, or the files that a subtitle file may be a transcript of."""
    if format_of(source).is_media:
        return [source]
    if not (format_of(source).has_cues and _home().exists()):
        return []
    stem = source.stem.rpartition(".")[0]
    with suppress(OSError):
        beside = source.parent.glob(f"{glob.escape(stem)}.*")
        return [path for path in beside if path.stem == stem and is_playable(path)]
    return []


def annotate(document: Document, source: Path, loaded: Loaded) -> None:
    """If the text is a transcript, gives the document what is known of it and still holds."""
    for recording in recordings_of(source):
        for transcript in transcripts_of(recording):
            if sidecar_of(recording, transcript.language).name == (loaded.origin or source.name):
                cues = read_srt(str(loaded.text))[0]
                kept = {cue.start for cue in cues}.intersection(transcript.starts)
                if 3 * len(kept) >= len(transcript.starts):
                    _annotate(document, transcript, cues)
                    return


def _annotate(document: Document, transcript: Transcript, cues: Sequence[Cue]) -> None:
    segments = sorted(document.segments, key=lambda segment: segment.start or 0)
    starts = [segment.start or 0 for segment in segments]

    def near(time: int) -> Iterator[Segment]:
        """Yields the segments that may cover this time.

        A sentence has the time of its first cue.
        """
        last = max(0, bisect_right(starts, time) - 1)
        yield segments[last]
        while last and segments[last].kind is not Kind.CUE:
            last -= 1
            yield segments[last]
            if starts[last] < starts[last + 1]:
                break

    doubts: dict[int, tuple[str, ...]] = {}
    for word in transcript.doubts:
        if holder := next((s for s in near(word.start) if places_of([word.text], s.text)), None):
            doubts[holder.id] = tuple(dict.fromkeys([*doubts.get(holder.id, ()), word.text]))
    remarks = [
        Finding(
            next(near(stretch.start)).id,
            CheckName.SOURCE,
            Severity.NOTE,
            stretch.wording,
            stretch.subject,
        )
        for stretch in transcript.stretches
        if _still_holds(stretch, cues)
    ]
    document.doubts, document.remarks = doubts, [*document.remarks, *remarks]
    document.language, document.traits = transcript.language, document.traits | {HEARD}


def _still_holds(stretch: Stretch, cues: Sequence[Cue]) -> bool:
    """Tells whether a problem remains. A person ends it by adding a cue or deleting the loop."""
    if stretch.trouble is AudioProblem.LOOP:
        return any(cue.start < stretch.end and cue.end > stretch.start for cue in cues)
    is_filled = any(stretch.start < (cue.start + cue.end) / 2 < stretch.end for cue in cues)
    return not (stretch.has_no_words and is_filled)


def _home() -> Path:
    return data_folder() / "speech"
