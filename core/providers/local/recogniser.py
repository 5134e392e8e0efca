"""Runs Whisper, and the detector that tells a voice from other sound."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.vad import get_vad_model
from numpy.typing import NDArray
from tqdm import tqdm

from diglot.core.base.messages import _
from diglot.core.domain.speech import Word
from diglot.core.providers.base import FatalError

if TYPE_CHECKING:
    from diglot.core.text.languages import Language

T = TypeVar("T")
Samples: TypeAlias = NDArray[np.float32]

RATE = 16_000
"""Samples a second, in one channel."""
FRAME = 512
"""The samples that the detector judges at a time."""

_WHISPERS_CODES = {"nb": "no", "jv": "jw", "fil": "tl"}
_TAGS = {code: tag for tag, code in _WHISPERS_CODES.items()} | {"zh": "zh-CN"}
_LAST_BREATH = 300
# With the answer, these must fit into Whisper's 448 tokens.
_TOKENS_OF_NAMES, _TOKENS_OF_CONTEXT = 120, 60

# faster-whisper makes an unseen bar, whose own lock starts a process. That fails under Textual.
tqdm.set_lock(threading.RLock())


def voice_in(samples: Samples) -> Samples:
    """Returns the chance that someone speaks, for each frame."""
    chances: Samples = get_vad_model()(samples.copy()).ravel()  # It writes to what it is given.
    return chances


class Recogniser:
    """Uses a GPU if there is one that works, and otherwise all the cores but one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.notify: Callable[[str], None] = lambda notice: None
        self._model = self._load("auto")

    def language_of(self, samples: Samples) -> tuple[str, float]:
        """Returns the tag of the language that is spoken, and the chance that it is right."""
        if not self._model.model.is_multilingual:
            return "en", 1
        code, chance, _others = self._run(lambda: self._model.detect_language(samples))
        return _TAGS.get(code, code), chance

    def knows(self, language: "Language") -> bool:
        code = _WHISPERS_CODES.get(language.code, language.code)
        has_token = self._model.hf_tokenizer.token_to_id(f"<|{code}|>") is not None
        return has_token and code in self._model.supported_languages

    def hear(
        self, samples: Samples, until: int, language: "Language", names: Sequence[str], context: str
    ) -> list[list[Word]]:
        """Returns the words in up to 30 seconds, phrase by phrase.

        The last voice ends at `until`, in milliseconds. `context` was said before the first.
        """

        def phrases() -> Iterator[list[Word]]:
            segments, _info = self._model.transcribe(
                samples,
                language=_WHISPERS_CODES.get(language.code, language.code),
                beam_size=1,  # A wider search took a quarter longer, and was no more often right.
                word_timestamps=True,
                hotwords=self._fitting(names),
                initial_prompt=self._tokens(context)[-_TOKENS_OF_CONTEXT:] or None,
            )
            for segment in segments:
                yield [
                    Word(w.word, round(w.start * 1000), round(w.end * 1000), float(w.probability))
                    for w in segment.words
                ]
                # The library would go over what is left once more, and make up words for it.
                if 1000 * segment.end > until - _LAST_BREATH:
                    return

        return self._run(lambda: list(filter(None, phrases())))

    def _tokens(self, text: str) -> list[int]:
        return list(self._model.hf_tokenizer.encode(text, add_special_tokens=False).ids)

    def _fitting(self, names: Sequence[str]) -> str:
        """Returns as many of the first names as there is room for."""
        kept, room = [], _TOKENS_OF_NAMES
        for name in names:
            if (room := room - len(self._tokens(f" {name},"))) < 0:
                break
            kept.append(name)
        return ", ".join(kept) + "." if kept else ""

    def _load(self, device: str) -> WhisperModel:
        # With 0, the library follows OMP_NUM_THREADS.
        threads = 0 if "OMP_NUM_THREADS" in os.environ else max(1, (os.cpu_count() or 1) - 1)
        try:
            return WhisperModel(
                str(self._folder), device, compute_type="auto", cpu_threads=min(8, threads)
            )
        except Exception as error:  # The tokenizer raises no narrower kind.
            if device != "cpu":
                return self._load("cpu")
            problem = _(
                "{folder} cannot be loaded ({why}). Delete it, and retry.",
                folder=self._folder,
                why=error,
            )
            raise FatalError(problem) from None

    def _run(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except (RuntimeError, MemoryError) as error:
            if self._model.model.device == "cpu":
                problem = _(
                    "The speech model failed ({why}). Try a smaller one with --speech-model.",
                    why=error,
                )
                raise FatalError(problem) from error
            # A GPU is found even where its libraries are missing, or its memory is too small.
            self.notify(_("The GPU cannot be used ({why}), so the CPU is used instead.", why=error))
            self._model = self._load("cpu")
            return self._run(work)


@lru_cache(maxsize=1)
def load_recogniser(folder: Path) -> Recogniser:
    """Loads the recogniser once for the whole process."""
    return Recogniser(folder)
