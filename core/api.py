"""diglot's public Python API: these three functions and `DiglotError`. See docs/api.md."""

import asyncio
import warnings
from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from diglot.core.base.errors import DiglotError
from diglot.core.config.choices import Choices
from diglot.core.session.file_pair import check_pair
from diglot.core.session.hearing import to_transcribe, transcription_of
from diglot.core.session.opening import Options
from diglot.core.session.session import Session
from diglot.core.session.stored_status import stored_status
from diglot.core.session.unattended import Unattended
from diglot.core.session.window import Window
from diglot.core.store import catalog

__all__ = ["DiglotError", "check", "status", "translate"]

StrPath = str | PathLike[str]


def translate(
    *paths: StrPath,
    output: StrPath | None = None,
    glossary: StrPath | None = None,
    existing: StrPath | None = None,
    previous: StrPath | None = None,
    work: str | None = None,
    force: bool = False,
    overwrite: bool = False,
    batch: bool | None = None,
    **settings: object,
) -> list[dict[str, Any]]:
    """Translates as `diglot run` does, and returns each job's status.

    A status's `written` says whether the job's output is in place.
    """
    for name in ("to", "only", "skip"):
        if isinstance(items := settings.get(name), list | tuple | range):
            settings[name] = ",".join(map(str, items))
    options = Options(
        _choices(settings),
        work=work,
        output=fspath(output) if output else None,
        glossary=Path(glossary) if glossary else None,
        existing=Path(existing) if existing else None,
        previous=Path(previous) if previous else None,
        window=Window.BATCH if batch else Window.FEW,
    )

    for path in to_transcribe(_paths(paths), options):
        transcription_of(path, options).run()

    async def run() -> list[dict[str, Any]]:
        async with Session(_paths(paths), options) as session:
            session.scheduler.batcher.choose(batch, session.jobs)
            unattended = Unattended(session, force=force, overwrite=overwrite, words=str)
            await unattended.translate()
            if problems := unattended.problems:
                raise DiglotError("\n".join(problems))
            return [result.status for result in unattended.results]

    return asyncio.run(run())


def status(*paths: StrPath) -> list[dict[str, Any]]:
    """Returns the `jobs` that `diglot status --json` prints."""
    entries = catalog.under(_paths(paths)) if paths else catalog.recent()
    return [stored_status(entry) for entry in entries]


def check(
    source: StrPath, translation: StrPath, *, glossary: StrPath | None = None, **settings: object
) -> dict[str, Any]:
    """Checks a translation, and returns the one job that `diglot check --json` prints."""
    terms = Path(glossary) if glossary else None
    return check_pair(Path(source), Path(translation), terms, _choices(settings), warnings.warn)


def _paths(paths: Iterable[StrPath]) -> list[Path]:
    return [Path(path) for path in paths]


def _choices(settings: dict[str, object]) -> Choices:
    """Makes choices of keyword arguments, where `source_language` stands for `from`."""
    return Choices({"from" if n == "source_language" else n: v for n, v in settings.items()})
