"""The `semantic` extra: a small local model that tells how alike two texts are in meaning."""

import os
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

Vectors: TypeAlias = "NDArray[float32]"
"""A row of length 1 for each text, so that the product of two rows is their likeness."""

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ALIKE = 0.45
"""The likeness that a translation nearly always has to its source, and nonsense nearly never."""
_LIBRARIES = (
    "ctranslate2",
    "huggingface_hub",
    "numpy",
    "safetensors",
    "sentencepiece",
    "threadpoolctl",
)


class Embeddings:
    """Loads the model when it is first needed. Its methods are too slow for the event loop."""

    def __init__(self, model: str | None, notify: Callable[[str], None]) -> None:
        self._model = model or os.environ.get("DIGLOT_SEMANTIC_MODEL") or DEFAULT_MODEL
        self._notify = notify
        self._folder: Path | None = None
        self._announced = False
        self.is_on = self._model.lower() != "none" and all(map(find_spec, _LIBRARIES))

    def fetch(self) -> None:
        """Downloads and converts the model, which may take minutes the first time."""
        if self.is_on and not self._folder:
            try:
                from diglot.core.providers.local.encoder import converted

                self._folder = converted(self._model, self._announce)
            except Exception as error:  # Whatever is wrong with it, the work goes on without.
                self._give_up(error)

    def vectors(self, texts: Sequence[str]) -> "Vectors | None":
        """Returns the texts' vectors, or None when there is no model."""
        self.fetch()
        if not (self.is_on and self._folder):
            return None
        from diglot.core.providers.local.encoder import load_encoder

        try:
            return load_encoder(self._folder).vectors(texts)
        except (OSError, RuntimeError, ValueError, MemoryError) as error:
            self._give_up(error)
            return None

    def _announce(self, label: str, fraction: float | None) -> None:
        if fraction and not self._announced:
            self._announced = True
            self._notify(
                _("Downloading {model}, once, to check lines by meaning.", model=self._model)
            )

    def _give_up(self, error: Exception) -> None:
        self.is_on = False
        reason = _("it could not be downloaded") if isinstance(error, DiglotError) else error
        self._notify(
            _(
                "Lines are not checked by meaning, because {model} cannot be used ({reason}). "
                "Give --semantic-model the model's folder, or `none`.",
                model=self._model,
                reason=reason,
            )
        )
