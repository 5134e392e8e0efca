"""Finds how a line or a phrase was translated elsewhere in the work, or in its memory."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from diglot.core.domain.state import State
from diglot.core.formats.base import Document
from diglot.core.memory.lookup import NEAR, concordance, near_matches, similarity
from diglot.core.memory.store import MemoryStore
from diglot.core.memory.words import words
from diglot.core.store.job import Job
from diglot.core.store.store import Store

_MOST = 4
_MOST_WEIGHED_A_FILE = 200
_CACHED_LINES = 50_000
"""The concordance goes through the same lines again at every key that is typed."""


class Precedent(NamedTuple):
    similarity: int
    """How alike the two sources are, out of 100."""
    source: str
    translation: str
    origin: str
    """The name of the file that it is in."""
    segment: int
    """It is 0 in a shared memory."""
    confirmed: bool


class _File(NamedTuple):
    name: str
    sources: Sequence[str]
    states: Sequence[State]


class Precedents:
    """Searches in a thread. Files that are not open are read once, and not through their work."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self._jobs = jobs
        self._sources: dict[Document, list[str]] = {}
        self._closed: dict[tuple[Path, str], _File] = {}

    async def find(self, job: Job, id: int) -> list[Precedent]:
        """Returns a few precedents: the same line first, then those that a person confirmed."""
        return await asyncio.to_thread(self._search, job, id, list(job.glossary.job_keys))

    async def concordance(self, job: Job, phrase: str, limit: int) -> list[Precedent]:
        """Returns the pairs that have the phrase on either side. Unconfirmed ones come last."""
        keys = sorted(job.glossary.job_keys, key=lambda key: key != job.record.key)
        return await asyncio.to_thread(self._with_phrase, job, phrase, keys, limit)

    def _with_phrase(
        self, job: Job, phrase: str, keys: Sequence[str], limit: int
    ) -> list[Precedent]:
        found = [each for key in keys for each in _holding(phrase, self._file(job, key))]
        if job.record.memory:
            with MemoryStore(job.record.memory.name) as store:
                languages = job.source_language, job.target_language
                found += (
                    Precedent(score, unit.source, unit.translation, unit.origin, 0, True)
                    for score, unit in concordance(store, phrase, *languages, limit)
                )
        return _distinct(sorted(found, key=lambda each: not each.confirmed))[:limit]

    def _search(self, job: Job, id: int, keys: Sequence[str]) -> list[Precedent]:
        text, found = job.segment(id).text, list[Precedent]()
        for key in keys:
            itself = id if key == job.record.key else 0
            found += islice(_like(text, self._file(job, key), itself), _MOST_WEIGHED_A_FILE)
        found += _in_shared_memory(job, id)
        found.sort(key=lambda each: (each.source != text, not each.confirmed, -each.similarity))
        return _distinct(found)[:_MOST]

    def _file(self, beside: Job, key: str) -> _File:
        if job := next((job for job in self._jobs if job.record.key == key), None):
            if (document := job.document) not in self._sources:
                texts = [s.text for s in document.segments]
                self._sources[document] = texts
            return _File(job.path.stem, self._sources[document], job.states)
        if (place := (beside.work.folder, key)) not in self._closed:
            with closing(Store(beside.work.folder)) as store:
                name, rows = Path(store.known_job(key).path).stem, store.segments(key)
            sources = [row.text for row in rows]
            self._closed[place] = _File(name, sources, [row.state for row in rows])
        return self._closed[place]


def _in_shared_memory(job: Job, id: int) -> Iterator[Precedent]:
    if not job.record.memory:
        return
    text, state = job.segment(id).text, job.state(id)
    with MemoryStore(job.record.memory.name) as store:
        matches = near_matches(store, text, job.source_language, job.target_language, _MOST)
    for score, unit in matches:
        if (unit.source, unit.translation, unit.origin) != (
            text,
            state.translation.text,
            job.path.name,
        ):
            yield Precedent(score, unit.source, unit.translation, Path(unit.origin).stem, 0, True)


def _like(text: str, file: _File, itself: int) -> Iterator[Precedent]:
    from rapidfuzz import fuzz, process

    near = process.extract(text, file.sources, scorer=fuzz.ratio, score_cutoff=NEAR, limit=None)
    for source, score, index in near:
        state, id = file.states[index], index + 1
        translation = state.translation.shown
        if translation and id != itself and not (state.corrected_source or state.joined_source):
            yield Precedent(int(score), source, translation, file.name, id, state.approved)


def _holding(phrase: str, file: _File) -> Iterator[Precedent]:
    """Yields the lines with these words in a row, of which the last may go on, as in a memory."""
    if not (wanted := words(phrase)):
        return
    sought = f" {' '.join(wanted)}"
    for id, (text, state) in enumerate(zip(file.sources, file.states, strict=True), 1):
        source = state.joined_source or state.corrected_source or text
        translation = "" if state.outdated else state.translation.shown
        if translation and any(sought in _spaced_words(each) for each in (source, translation)):
            score = similarity(phrase, source)
            yield Precedent(score, source, translation, file.name, id, state.approved)


@lru_cache(_CACHED_LINES)
def _spaced_words(text: str) -> str:
    return f" {' '.join(words(text))}"


def _distinct(found: Sequence[Precedent]) -> list[Precedent]:
    unique: dict[tuple[str, str], Precedent] = {}
    for each in found:
        unique.setdefault((each.source, each.translation), each)
    return list(unique.values())
