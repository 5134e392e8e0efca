"""A T5 model that translates in this process, with no key and no network after the first run."""

import asyncio
import os
from collections.abc import AsyncGenerator
from contextlib import suppress
from pathlib import Path

from diglot.core.base.messages import _, message
from diglot.core.base.threads import abandonable
from diglot.core.providers.base import (
    Event,
    FatalError,
    Progress,
    Provider,
    ProviderError,
    Request,
    Stop,
    Usage,
)
from diglot.core.providers.local.sentences import Sentence, split_sentences, translate_sentences
from diglot.core.text.languages import Language

_LARGEST_BATCH = 16


class OfflineProvider(Provider):
    follows_prompts = False

    def __init__(self, model: str, source: Language, target: Language) -> None:
        self._name = model
        self._languages = source, target
        self._model: _T5 | None = None
        self._loading = asyncio.Lock()

    async def prepare(self, progress: Progress) -> None:
        await self._loaded(progress)

    async def close(self) -> None:
        self._model = None

    async def stream(self, request: Request) -> AsyncGenerator[Event, None]:
        model = await self._loaded(lambda *ignored: None)
        # Each sentence, with what stands before and after it in the answer.
        queue = []
        for id_, text in request.records:
            parts = split_sentences(text) or [""]
            for place, part in enumerate(parts, 1):
                before = f"{id_}|" if place == 1 else ""
                queue.append((before, part, "\n" if place == len(parts) else ""))
        usage, at, size = Usage(), 0, 2
        while batch := queue[at : at + size]:
            texts, usage = await asyncio.to_thread(
                model.translate, [each[1] for each in batch], usage
            )
            yield usage
            for (before, _part, after), text in zip(batch, texts, strict=True):
                yield before + text + after
            # Small batches show the first words soon, and large ones are quicker.
            at, size = at + size, min(2 * size, _LARGEST_BATCH)
        yield Stop.COMPLETE

    async def _loaded(self, progress: Progress) -> "_T5":
        loop = asyncio.get_running_loop()

        def tell(label: str, fraction: float | None) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(progress, label, fraction)

        def fetch() -> Path:
            from diglot.core.providers.local.checkpoint import converted

            return converted(self._name, tell)

        async with self._loading:
            if self._model is None:
                progress(_("Loading {model}", model=self._name), None)
                folder = await abandonable(fetch)
                self._model = await asyncio.to_thread(_T5, folder, *self._languages)
            return self._model


class _T5:
    def __init__(self, folder: Path, source: Language, target: Language) -> None:
        from ctranslate2 import Translator
        from sentencepiece import SentencePieceProcessor

        from diglot.core.providers.local.checkpoint import VOCABULARY

        threads = max(1, min(8, (os.cpu_count() or 1) - 1))  # One core is left to the desk.
        try:
            self._pieces = SentencePieceProcessor(model_file=str(folder / VOCABULARY))
            self._translator = Translator(str(folder), compute_type="auto", intra_threads=threads)
        except (OSError, RuntimeError, ValueError, MemoryError) as error:
            raise FatalError(
                _(
                    "{folder} cannot be loaded ({why}). Delete it, and retry.",
                    folder=folder,
                    why=error,
                )
            ) from None
        # MADLAD has a token for each language. Other T5 models are told in words.
        code = "zh_Hant" if target.script == "Hant" else target.code
        tagged = self._pieces.piece_to_id(f"<2{code}>") != self._pieces.unk_id()
        self._prefix = f"<2{code}> " if tagged else f"translate {source.name} to {target.name}: "

    def translate(self, texts: list[str], usage: Usage) -> tuple[list[str], Usage]:
        """Translates masked sentences, and returns them with their tokens added to the usage."""
        read, written = usage.input_tokens, usage.output_tokens

        def run(plain: list[str]) -> list[str]:
            nonlocal read, written
            # T5 has seen little text in capitals.
            calm = [text.capitalize() if _shouts(text) else text for text in plain]
            batch = [[*self._pieces.encode(self._prefix + t, out_type=str), "</s>"] for t in calm]
            answers = self._generate(batch)
            read, written = read + sum(map(len, batch)), written + sum(map(len, answers))
            decoded = [" ".join(self._pieces.decode(answer).split()) for answer in answers]
            return [
                (new.upper() if _shouts(old) else new.lstrip(", ") if old[0] != "," else new) or old
                for old, new in zip(plain, decoded, strict=True)
            ]

        sentences = [Sentence(text, self._knows) for text in texts]
        return translate_sentences(sentences, run), Usage(read, written)

    def _generate(self, batch: list[list[str]]) -> list[list[str]]:
        try:
            results = self._translator.translate_batch(
                batch,
                beam_size=1,
                disable_unk=True,
                max_decoding_length=2 * max(map(len, batch)) + 10,
            )
        except (RuntimeError, ValueError, MemoryError) as error:
            raise ProviderError(
                message("The offline model failed ({why}).", why=str(error))
            ) from error
        return [result.hypotheses[0] for result in results]

    def _knows(self, character: str) -> bool:
        # A word with an unknown letter still translates better than one that is cut in two.
        plain = character.isspace() or (character.isalpha() and character < "\u0250")
        return plain or self._pieces.unk_id() not in self._pieces.encode(character)


def _shouts(text: str) -> bool:
    return text.isupper() and " " in text and not any(map(str.isdigit, text))
