"""Finds a Whisper model in a folder or on Hugging Face, and makes it ready to load."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from huggingface_hub import errors

from diglot.core.base.errors import system_cause
from diglot.core.base.messages import _
from diglot.core.providers.base import FatalError, Progress
from diglot.core.providers.local import hub

_FLAG = "--speech-model"
_TOKENIZER, _PREPROCESSOR = "tokenizer.json", "preprocessor_config.json"
_ORIGINAL, _CONVERTED = "model.safetensors", "model.bin"


class SpeechModel:
    """A Whisper model. OpenAI's weights are converted once; CTranslate2's are used as they are."""

    def __init__(self, name: str) -> None:
        """`name` is a folder, a name on the hub, or one of OpenAI's sizes, such as `small`."""
        self._local = Path(name).expanduser()
        is_size = "/" not in name and not self._local.is_dir()
        self.name = f"openai/whisper-{name.removeprefix('whisper-')}" if is_size else name
        self._converted = hub.converted_folder(self.name)

    def bytes_to_download(self) -> int:
        """Returns the size of the weights, unless they are on this machine already."""
        if self._local.is_dir() or self._converted.exists():
            return 0
        with self._explained(), hub.explained(self.name, _FLAG):
            return hub.bytes_to_fetch(self.name, self._weights)

    def folder(self, progress: Progress) -> Path:
        """Returns the folder to load, after any download and conversion."""
        if self._converted.exists():
            return self._converted
        with self._explained():
            checkpoint = self._local if self._local.is_dir() else self._download(progress)
            if not (checkpoint / _TOKENIZER).exists():
                raise ValueError(_("some of its files are missing"))
            if (checkpoint / _CONVERTED).exists():
                return checkpoint
            progress(_("Converting {model}", model=self.name), None)
            self._convert(checkpoint)
        return self._converted

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Tells a model that cannot be used from a disk that cannot take it."""
        try:
            yield
        except FileNotFoundError as error:
            raise self._unusable(_("some of its files are missing")) from error
        except FatalError:
            raise
        except OSError as error:
            raise self._unsaved(system_cause(error)) from error
        except Exception as error:  # The tokenizer raises no narrower kind.
            raise self._unusable(error) from error

    @cached_property
    def _weights(self) -> str:
        """The name of its largest file. CTranslate2's configuration names no type of model."""
        config = json.loads(hub.fetch(self.name, "config.json").read_bytes())
        if config.get("model_type", "whisper") != "whisper":
            raise self._unusable(_("its type is {kind}", kind=config["model_type"]))
        return _ORIGINAL if "model_type" in config else _CONVERTED

    def _download(self, progress: Progress) -> Path:
        # The converted copy takes up to half as much again.
        if 1.5 * self.bytes_to_download() > shutil.disk_usage(self._converted.parent).free:
            raise self._unsaved(_("No space left on device"))
        with hub.explained(self.name, _FLAG):
            hub.fetch(self.name, _TOKENIZER)
            if self._weights == _ORIGINAL:
                hub.fetch(self.name, "generation_config.json")
                hub.fetch(self.name, _PREPROCESSOR)
            else:
                for name in (_PREPROCESSOR, "vocabulary.json", "vocabulary.txt"):
                    with suppress(errors.EntryNotFoundError):  # Each model has only some.
                        hub.fetch(self.name, name)
            return hub.fetch(self.name, self._weights, progress).parent

    def _convert(self, checkpoint: Path) -> None:
        from diglot.core.providers.local.checkpoint import save_converted
        from diglot.core.providers.local.whisper import whisper_spec

        files = checkpoint / _TOKENIZER, checkpoint / _PREPROCESSOR
        save_converted(whisper_spec(checkpoint), self._converted, *files)

    def _unusable(self, why: object) -> FatalError:
        return FatalError(
            _(
                "{model} cannot be used ({why}). --speech-model takes a Whisper model, in the "
                "form that OpenAI publishes or converted for faster-whisper.",
                model=self.name,
                why=why,
            )
        )

    def _unsaved(self, cause: str) -> FatalError:
        return FatalError(
            _(
                "{model} cannot be saved in {folder}: {cause}. Free some space there, or set "
                "HF_HOME to a folder on another disk.",
                model=self.name,
                folder=self._converted.parent,
                cause=cause,
            )
        )
