"""Downloads a checkpoint from Hugging Face, and tells how far it has come."""

import json
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import cached_assets_path, errors, hf_hub_download, try_to_load_from_cache
from huggingface_hub.utils.tqdm import tqdm

from diglot.core.base.files import digest
from diglot.core.base.messages import _
from diglot.core.providers.base import FatalError, Progress


def converted_folder(model: str) -> Path:
    """Returns the place of a model's converted copy, beside the hub's own cache."""
    local = Path(model).expanduser()
    stamps = [(path.resolve(), path.stat().st_mtime_ns) for path in local.glob("*.safetensors")]
    return cached_assets_path("diglot") / f"{local.name}-{digest(repr(stamps or model))[:12]}"


def download(model: str, vocabulary: str, progress: Progress) -> Path:
    """Returns the folder in the hub's cache with the configuration, vocabulary and weights."""
    progress(_("Downloading {model}", model=model), None)
    with explained(model, "--model"):
        folder = fetch(model, "config.json").parent
        fetch(model, vocabulary)
        try:
            fetch(model, "model.safetensors", progress)
        except errors.RemoteEntryNotFoundError:
            index = json.loads(fetch(model, "model.safetensors.index.json").read_bytes())
            for name in sorted(set(index["weight_map"].values())):
                fetch(model, name, progress)
    return folder


def fetch(model: str, name: str, progress: Progress = lambda *ignored: None) -> Path:
    """Returns one of a model's files, in the hub's cache."""
    bar = _bar_class(_("Downloading {model}", model=model), progress)
    return Path(hf_hub_download(model, name, tqdm_class=bar))


def bytes_to_fetch(model: str, name: str) -> int:
    """Returns a file's size, or 0 if it is in the cache."""
    if isinstance(try_to_load_from_cache(model, name), str):
        return 0
    return hf_hub_download(model, name, dry_run=True).file_size or 0


@contextmanager
def explained(model: str, flag: str) -> Iterator[None]:
    """Says what a failed download means. `flag` is the option that names the model."""
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # It would write over the desk.
    try:
        yield
    except errors.RemoteEntryNotFoundError:
        raise ValueError(_("some of its files are missing")) from None
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        raise FatalError(
            _(
                "{model} is neither a folder nor a model on Hugging Face. Check {flag}.",
                model=model,
                flag=flag,
            )
        ) from None
    except (
        errors.LocalEntryNotFoundError,
        errors.DryRunError,
        errors.HfHubHTTPError,
        httpx2.HTTPError,
    ):
        raise FatalError(
            _(
                "{model} could not be downloaded. Check its name and the connection, or give "
                "{flag} the model's folder.",
                model=model,
                flag=flag,
            )
        ) from None


def _bar_class(label: str, progress: Progress) -> Any:
    furthest = 0.0

    class Bar(tqdm):
        _lock = threading.RLock()  # The default starts a process, which fails under Textual.

        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            nonlocal furthest  # One file may have two bars.
            self.n += n or 0
            if self.total and self.n / self.total > furthest:
                furthest = min(1, self.n / self.total)
                progress(label, furthest)

    return Bar
