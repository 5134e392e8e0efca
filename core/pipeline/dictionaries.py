"""Loads what answers will be checked with, while the first of them is awaited."""

import asyncio

from diglot.core.text.languages import Language
from diglot.core.text.spelling import load_speller
from diglot.core.text.words import load_dictionaries

_HEAD_START_SECONDS = 0.2
"""The request goes out first, since loading holds up the other threads."""


class Dictionaries:
    def __init__(self) -> None:
        self._loading: dict[Language, asyncio.Task[None]] = {}

    def load_soon(self, target: Language, source: Language) -> None:
        for language in (target, source):
            if language not in self._loading:
                self._loading[language] = asyncio.create_task(_load(language, language is target))

    async def close(self) -> None:
        """Stops the loading. An error is dropped, since it was raised wherever it mattered."""
        for loading in self._loading.values():
            loading.cancel()
        await asyncio.gather(*self._loading.values(), return_exceptions=True)
        self._loading.clear()


async def _load(language: Language, is_target: bool) -> None:
    await asyncio.sleep(_HEAD_START_SECONDS)
    if is_target:
        await asyncio.to_thread(load_speller, language.code)
    await asyncio.to_thread(load_dictionaries, language)
