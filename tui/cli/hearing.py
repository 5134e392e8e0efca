"""Transcribes with no screen: the size first, then a progress bar, then what to listen to."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.messages import _, plural, shown
from diglot.core.providers.base import FatalError
from diglot.core.session.hearing import transcription_of
from diglot.core.session.opening import Options
from diglot.tui.cli.output import complain, say
from diglot.tui.safe import one_row

if TYPE_CHECKING:
    from diglot.core.speech.transcription import Transcription, TranscriptionResult


def transcribe(path: Path, options: Options) -> "TranscriptionResult | None":
    """Returns None, and says why, if the file cannot be transcribed. Others may still be."""
    try:
        transcription = transcription_of(path, options)
        if not (outcome := transcription.outcome):
            complain(transcription.announcement())
            with _progress(transcription):
                outcome = transcription.run()
    except (UsageError, FatalError):
        raise
    except DiglotError as error:
        complain(_("Error: {problem}", problem=error))
        return None
    if outcome.cues is None:
        notice = _(
            "{path} already exists, and is left as it is. To transcribe again, move it away.",
            path=outcome.sidecar,
        )
        say(notice)
        return outcome
    written = plural(
        "Written: {path}, with {count:,} cue.",
        "Written: {path}, with {count:,} cues.",
        outcome.cues,
        path=outcome.sidecar,
    )
    say("\n".join([written, *(f"  {shown(each.wording)}" for each in outcome.stretches)]))
    return outcome


@contextmanager
def _progress(transcription: "Transcription") -> Iterator[None]:
    transcription.notify = complain
    if not sys.stderr.isatty():
        yield
        return

    from rich.console import Console
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    label = TextColumn("{task.description}", markup=False)
    columns = BarColumn(24), TaskProgressColumn(), TimeRemainingColumn(), label
    # A passage may take a minute, and the time left is judged by several.
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, speed_estimate_period=600) as bar:

        def draw(doing: str, fraction: float | None) -> None:
            if not any(task.description == one_row(doing) for task in bar.tasks):
                for id in bar.task_ids:
                    bar.remove_task(id)
                bar.add_task(one_row(doing), total=None if fraction is None else 1)
            bar.update(bar.task_ids[0], completed=fraction or 0)

        transcription.progress = draw
        transcription.notify = lambda text: bar.console.out(one_row(text), highlight=False)
        yield
