"""What a translator would see of a segment beyond its words, as a record's attributes."""

from diglot.core.domain.document import Kind, Segment
from diglot.core.domain.outline import opens_a_scene
from diglot.core.domain.speech import places_of
from diglot.core.store.job import Job
from diglot.core.style.cue import is_lyric
from diglot.core.text.markup import words_of
from diglot.core.text.scripts import size

_NAMED_KINDS = (Kind.TITLE, Kind.HEADING, Kind.CELL)
_LETTERS_A_CHARACTER = {"Hans": 2.6, "Hant": 2.6, "Jpan": 1.9, "Kore": 1.7}
_IN_AN_ALPHABET = 0.75
"""With spaces, punctuation, and most languages' longer words."""


def attributes_of(job: Job, id: int) -> dict[str, str]:
    """Returns a record's attributes. One with an empty value is not sent."""
    segment = job.segment(id)
    words = words_of(segment.text, job.document.syntax)
    return {
        "kind": _kind(segment, words),
        "speaker": segment.speaker,
        "scene": "new" if _opens_a_scene(job, segment) else "",
        "unsure": ",".join(w for w in job.document.doubts.get(id, ()) if places_of([w], words)),
        "max": str(_tight_limit(job, segment, words) or ""),
    }


def _kind(segment: Segment, words: str) -> str:
    if segment.pinned:
        return "sign"
    if segment.kind is Kind.CUE and is_lyric(words):
        return "lyric"
    return segment.kind if segment.kind in _NAMED_KINDS else ""


def _opens_a_scene(job: Job, segment: Segment) -> bool:
    if segment.id == 1 or segment.kind in _NAMED_KINDS:
        return False
    return opens_a_scene(job.document.segments[segment.id - 2], segment)


def _tight_limit(job: Job, segment: Segment, words: str) -> int | None:
    """Returns the characters that fit, where a full translation is likely to have more."""
    if segment.kind is not Kind.CUE or segment.start is None or segment.end is None:
        return None
    readable = int((segment.end - segment.start) / 1000 * job.style.reading_speed)
    fitting = min(readable, job.style.line_length * job.style.max_lines)
    density = _LETTERS_A_CHARACTER.get(job.target_language.script, _IN_AN_ALPHABET)
    expected = size(words) / density
    return fitting if 0 < fitting < expected else None
