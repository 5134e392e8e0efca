"""Reads a folder of `chunk-NN-translated.json` files, as chunked translation scripts leave them."""

from pathlib import Path

import msgspec

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, read_text
from diglot.core.base.messages import _
from diglot.core.base.value import Value
from diglot.core.domain.terms import Term

_PATTERN = "chunk-*-translated.json"


class Checkpoint(Value, frozen=True):
    index: int
    source_text: str
    translation: str | None = None
    glossary: dict[str, object] | None = None

    @property
    def terms(self) -> list[Term]:
        entries = (self.glossary or {}).items()
        return [
            Term(source.strip(), target.strip())
            for source, target in entries
            if isinstance(target, str) and source.strip() and target.strip()
        ]


def read_checkpoints(folder: Path, encoding: str | None) -> list[tuple[Path, Checkpoint]]:
    """Returns the folder's checkpoints, in the order of their indexes."""
    found = []
    for path in folder.glob(_PATTERN):
        with blame(path):
            try:
                text = read_text(path, encoding)
                found.append((path, msgspec.json.decode(text, type=Checkpoint, strict=False)))
            except (msgspec.MsgspecError, RecursionError) as error:
                problem = _("not a checkpoint ({error}). Fix it or move it away.", error=error)
                raise DiglotError(problem) from None
    if not found:
        raise DiglotError(
            _("no files named {name} in this folder. Name a file instead.", name=_PATTERN)
        )
    return sorted(found, key=lambda pair: pair[1].index)
