"""Editing a chunk in $EDITOR, while translation goes on."""

import asyncio
import os
import shlex

from textual.app import SuspendNotSupported

from diglot.core.chunkedit import ChunkEdit
from diglot.core.errors import DiglotError
from diglot.tui import texts
from diglot.tui.screens.desk_view import DeskView


async def edit_chunk(desk: DeskView) -> None:
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    edit = ChunkEdit(desk.job, desk.chunk)
    try:
        arguments = [*shlex.split(command), str(edit.begin())]
        # Nothing may be painted while the editor has the terminal.
        with desk.app.batch_update(), desk.app.suspend():
            outcome = await _run(arguments)
    except SuspendNotSupported:
        outcome = await _run(arguments)
    except ValueError as error:
        outcome = str(error)
    if isinstance(outcome, str):
        raise DiglotError(f"Cannot run {command}: {outcome}. Set $EDITOR to your editor.")
    if outcome:
        raise DiglotError(
            f"{command} ended with an error, so nothing was taken in. Its file is kept."
        )
    changed, problems = edit.finish()
    desk.say(f"{texts.counted(changed, 'segment')} changed.")
    if problems:
        raise DiglotError(
            f"Some of the file could not be read: {problems[0]} It is kept, and "
            f"{desk.key('edit_chunk')} opens it again."
        )


async def _run(arguments: list[str]) -> int | str:
    """The exit status, or why it did not start. An exception would leave the screen suspended."""
    try:
        return await (await asyncio.create_subprocess_exec(*arguments)).wait()
    except OSError as error:
        return error.strerror or str(error)
