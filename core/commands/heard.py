"""What a person does to a transcribed source: add a missed cue, and mend a name everywhere."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, keep_copy, read_text, write_atomically
from diglot.core.base.messages import _, message
from diglot.core.commands.editing import correct_source
from diglot.core.commands.search import Hit, Query, find
from diglot.core.domain.speech import HEARD, Stretch, phrase_pattern, places_of
from diglot.core.formats import format_of
from diglot.core.formats.subtitles.cues import Cue
from diglot.core.formats.subtitles.srt_file import read_srt, write_srt
from diglot.core.speech.transcripts import track_of
from diglot.core.store.job import Job
from diglot.core.text.differences import differences
from diglot.core.text.scripts import pattern
from diglot.core.text.sentences import ends_sentence, has_words, is_unspaced

_GAP = 100


def transcript_file(job: Job) -> Path:
    return job.path.with_name(job.record.origin) if format_of(job.path).is_media else job.path


def heard_track(job: Job, video: Path | None) -> int | None:
    """Returns the video's audio track that the job's source was transcribed from, if it was."""
    if video and HEARD in job.document.traits:
        return track_of(video, transcript_file(job))
    return None


def room_for_cue(job: Job, id: int) -> tuple[int, int]:
    """Returns the times of the speech that was missed here, or else of the pause that follows."""
    _require_transcript(job)
    segment = job.document.segments[id - 1]
    missed = (Stretch.named(finding.subject) for finding in job.findings(id))
    if stretch := next((each for each in missed if each and each.has_no_words), None):
        start, end = stretch.start, stretch.end
    else:
        start = (segment.end or segment.start or 0) + _GAP
        later = (each.start for each in job.document.segments[id:] if each.start)
        end = next(later, start + 2000 + _GAP) - _GAP
    return start, max(start, min(end, start + 7000))


def add_cue(job: Job, start: int, end: int, text: str) -> None:
    """Puts a cue into the transcript's own file, where every language finds it when it opens."""
    _require_transcript(job)
    if not has_words(text):
        raise DiglotError(_("Type the words that are spoken."))
    if not 0 <= start < end:
        raise DiglotError(_("A cue must end after it starts."))
    with blame(path := transcript_file(job)):
        cues = read_srt(read_text(path))[0]
        keep_copy(path, job.folder)
        # A cue lingers after its words, and gives that time up.
        cues = [replace(c, end=start) if c.start < start < c.end else c for c in cues]
        cues.insert(sum(cue.start <= start for cue in cues), Cue(start, end, text))
        write_atomically(path, write_srt(cues, renumber=True))


class Mishearing(NamedTuple):
    heard: str
    meant: str
    hits: list[Hit]


def same_mishearing(jobs: Sequence[Job], before: str, after: str) -> Mishearing | None:
    """If a correction changed a name, returns the other lines where it was misheard so."""
    heard = [job for job in jobs if HEARD in job.document.traits]
    for old, new in _changed_names(" ".join(before.split()), " ".join(after.split())):
        # A line that has the right name already, as `Mary Ann` for `Ann`, stays as it is.
        search = f"{phrase_pattern(new)}(*SKIP)(*FAIL)|{phrase_pattern(old)}"
        if places_of([new], old):
            search = phrase_pattern(old)
        query = Query(f"(?-i:{search})", new.replace("\\", r"\\"), is_regex=True, in_source=True)
        if hits := list(find(heard, query)):
            return Mishearing(old, new, hits)
    return None


def correct_everywhere(mishearing: Mishearing) -> None:
    """Corrects each line for all its languages. One undo takes it all back."""
    label = message("replace {pattern}", pattern=mishearing.heard)
    with mishearing.hits[0].job.work.command(label):
        for hit in mishearing.hits:
            correct_source(hit.job, hit.id, hit.after)


def _changed_names(before: str, after: str) -> Iterator[tuple[str, str]]:
    pairs = [("", ""), *differences(before, after), ("", "")]
    for (left, _same), (old, new), (right, _also) in zip(pairs, pairs[1:], pairs[2:], strict=False):
        old, new = (pattern(r"^\W+|\W+$").sub("", text) for text in (old, new))
        if not (old and new) or old == new or new.islower():
            continue
        if len(old) == 1 and is_unspaced(old):  # One character is no name, so it takes a neighbour.
            if right[:1].isalpha():
                yield old + right[0], new + right[0]
            if left[-1:].isalpha():
                yield left[-1] + old, left[-1] + new
        # `so` that becomes `So` opens a sentence.
        elif not (old.casefold() == new.casefold() and (not left or ends_sentence(left.strip()))):
            yield old, new


def _require_transcript(job: Job) -> None:
    if HEARD not in job.document.traits:
        raise DiglotError(
            _("diglot adds cues only to subtitles that it transcribed. Edit this file yourself.")
        )
