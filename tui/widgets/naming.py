"""Short names for the files and the chunks, by which a person knows them again."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from weakref import WeakKeyDictionary

from diglot.core.domain.document import Chunk, Kind, Segment
from diglot.core.store.activity import Progress
from diglot.core.store.job import Job
from diglot.core.style.lines import visible
from diglot.tui.safe import one_row

_HEADINGS = (Kind.HEADING, Kind.TITLE)
_LONGEST = 80
_LONGEST_FILE = 14
_chunk_names: WeakKeyDictionary[Progress, dict[Chunk, str]] = WeakKeyDictionary()


def short_names(names: Sequence[str]) -> list[str]:
    """Without the words that all of them start or end with, such as the show's and `.en`."""
    head, tail = _shared_start(names), _shared_start([name[::-1] for name in names])[::-1]
    return [name.removeprefix(head).removesuffix(tail) or name for name in names]


def file_name(job: Job) -> str:
    """Among the files of its work that are at hand. Nothing, if it is the only one."""
    stems = [each.path.stem for each in job.work.loaded(Job)]
    return short_names([job.path.stem, *stems])[0][-_LONGEST_FILE:] if len(stems) > 1 else ""


def chunk_name(job: Job, chunk: Chunk) -> str:
    """Its first chapter, scene or heading; or the one that it goes on with; or its first words."""
    if job.progress not in _chunk_names:
        _chunk_names[job.progress] = dict(zip(job.progress.chunks, _names(job), strict=True))
    return _chunk_names[job.progress][chunk]


def opens_a_part(segment: Segment) -> bool:
    return segment.scene or segment.kind in _HEADINGS


def opening_words(job: Job, segment: Segment) -> str:
    return one_row(" ".join(visible(segment.text, job.document.syntax).split())[:_LONGEST])


def _shared_start(names: Sequence[str]) -> str:
    alike = takewhile(lambda column: len(set(column)) == 1, zip(*names, strict=False))
    return re.sub(r"[^\W_]*$", "", "".join(column[0] for column in alike))


def _names(job: Job) -> Iterator[str]:
    going_on = ""
    for chunk in job.progress.chunks:
        segments = job.document.segments[chunk.first - 1 : chunk.last]
        openers = [segment for segment in segments if opens_a_part(segment)]
        if openers:
            yield opening_words(job, next((s for s in openers if s.scene), openers[0]))
        else:
            yield going_on or opening_words(job, segments[0])
        if headings := [segment for segment in openers if segment.kind in _HEADINGS]:
            going_on = f"… {opening_words(job, headings[-1])}"
