"""Turns texts in any language into vectors that lie close where the meanings do."""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor
from threadpoolctl import threadpool_limits

from diglot.core.providers.base import Progress
from diglot.core.providers.local.hub import converted_folder, download

VOCABULARY = "sentencepiece.bpe.model"
_MOST_TOKENS = 96
_BATCH = 16
_MOST_KEPT = 4096


class Encoder:
    def __init__(self, folder: Path) -> None:
        threads = max(1, min(4, (os.cpu_count() or 1) - 1))  # One core is left to the desk.
        threadpool_limits(threads, "blas")
        self._pieces = SentencePieceProcessor(model_file=str(folder / VOCABULARY))
        self._model = ctranslate2.Encoder(str(folder), compute_type="auto", intra_threads=threads)
        self._known: dict[str, NDArray[np.float32]] = {}
        self._lock = threading.Lock()

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Returns a row of length 1 for each text, so that the product of two is their likeness."""
        with self._lock:
            if len(self._known) > _MOST_KEPT:
                self._known = {text: self._known[text] for text in texts if text in self._known}
            new = sorted(dict.fromkeys(text for text in texts if text not in self._known), key=len)
            for start in range(0, len(new), _BATCH):
                self._encode(new[start : start + _BATCH])
            return np.stack([self._known[text] for text in texts])

    def _encode(self, texts: Sequence[str]) -> None:
        batch = [
            ["<s>", *self._pieces.encode(text, out_type=str)[:_MOST_TOKENS], "</s>"]
            for text in texts
        ]
        states = np.asarray(self._model.forward_batch(batch).last_hidden_state)
        for text, tokens, state in zip(texts, batch, states, strict=True):
            mean = state[: len(tokens)].mean(axis=0)
            self._known[text] = mean / np.linalg.norm(mean)


@lru_cache(maxsize=1)
def load_encoder(folder: Path) -> Encoder:
    """Loads the encoder once for the whole process."""
    return Encoder(folder)


def converted(model: str, progress: Progress) -> Path:
    """Returns the converted model's folder, made on first use.

    `model` is a folder or a hub name.
    """
    local, folder = Path(model).expanduser(), converted_folder(model)
    if folder.exists():
        return folder
    from diglot.core.providers.local.bert import bert_spec
    from diglot.core.providers.local.checkpoint import save_converted

    checkpoint = local if local.is_dir() else download(model, VOCABULARY, progress)
    vocabulary = checkpoint / VOCABULARY
    save_converted(bert_spec(checkpoint, vocabulary), folder, vocabulary)
    return folder
