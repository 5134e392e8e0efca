"""Keeps a session's spelling notes current, while the word lists load in a thread."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from diglot.core.base.errors import DiglotError
from diglot.core.base.threads import abandonable
from diglot.core.config.word_lists import own_words
from diglot.core.store.job import Job
from diglot.core.text.spelling import load_speller, orthography, without_waiting

_SECONDS_BETWEEN_LOOKS = 1
_AT_ONCE = 10
"""So many segments are checked between two of the person's keys."""


class SpellingWatcher:
    """The watcher checks lines again when their word lists have loaded, or have changed."""

    def __init__(self, jobs: Sequence[Job], notices: list[str]) -> None:
        self._jobs, self._notices = jobs, notices
        self._seen: dict[Job, tuple[frozenset[str], int]] = {}
        """By job, these are the person's words and the glossary's edition at the last look."""
        self._passed: dict[Job, frozenset[str]] = {}
        """By job, these are the person's words that have passed since all of it was checked."""

    async def watch(self) -> None:
        """Serves the desk, which never waits for a speller, and sees notes on older lines too."""
        while True:
            before = self._passed
            self._passed = now = {job: self._own_words(job) for job in self._checked_jobs()}
            with suppress(DiglotError):  # The store is busy or full, and the next save says so.
                await self._check_whole(
                    [job for job in now if job not in before or before[job] - now[job]]
                )
                self.withdraw_notes()
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    def withdraw_notes(self) -> None:
        """Takes back the notes on words that the person's list or the glossary has gained."""
        seen = {job: (self._own_words(job), job.glossary.edition) for job in self._checked_jobs()}
        for job in seen:
            if seen[job] != self._seen.get(job):
                job.checker.check_exempt_words()
            if job in self._passed:
                self._passed[job] |= seen[job][0]
        self._seen = seen

    async def _check_whole(self, jobs: Sequence[Job]) -> None:
        codes = {job.target_language.code for job in jobs}
        with without_waiting(*codes):
            for code in codes:
                await abandonable(partial(load_speller, code))
        for job in jobs:
            ids = job.translated_ids()
            for start in range(0, len(ids), _AT_ONCE):
                if job in self._jobs:
                    job.checker.check_spelling(ids[start : start + _AT_ONCE])
                    await asyncio.sleep(0)

    def _checked_jobs(self) -> list[Job]:
        return [job for job in self._jobs if orthography(job.target_language.code)]

    def _own_words(self, job: Job) -> frozenset[str]:
        try:
            return own_words(job.target_language)
        except DiglotError as error:
            if job not in self._seen and str(error) not in self._notices:
                self._notices.append(str(error))
            return frozenset()
