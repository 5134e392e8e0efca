"""Editing a chunk in $EDITOR, while translation goes on."""

import asyncio
import os
import shlex
import shutil
import sys

from textual.app import SuspendNotSupported

from diglot.core.base.errors import DiglotError, system_cause
from diglot.core.base.messages import _, plural
from diglot.core.commands.chunk_edit import FOLDER, ChunkEdit
from diglot.tui.desk.view import DeskView


async def edit_chunk(desk: DeskView) -> None:
    command = os.environ.get("VISUAL") or os.environ.get("EDITOR") or _default_editor()
    edit = ChunkEdit(desk.job, desk.chunk)
    kept = _("The file is kept, and {key} opens it again.", key=desk.key("edit_chunk"))
    try:
        arguments = [*split_command(command), str(edit.begin())]
        # Nothing may be painted while the editor has the terminal.
        with desk.app.batch_update(), desk.app.suspend():
            outcome = await _run(arguments)
    except SuspendNotSupported:
        outcome = await _run(arguments)
    except ValueError as error:
        outcome = str(error)
    if isinstance(outcome, str):
        raise DiglotError(
            _(
                "Cannot run {command}: {reason}. Set $EDITOR to your editor.",
                command=command,
                reason=outcome,
            )
        )
    if outcome:
        failed = _("{command} ended with an error, so nothing was imported.", command=command)
        raise DiglotError(f"{failed} {kept}")
    changed, problems = edit.finish()
    desk.say(plural("{count} segment changed.", "{count} segments changed.", changed))
    if problems:
        unread = _("Some of it could not be read: {problem}", problem=problems[0])
        raise DiglotError(f"{unread} {kept}")


def mention_waiting_files(desk: DeskView) -> None:
    for job in desk.session.jobs:
        for chunk in job.progress.chunks if (job.folder / FOLDER).is_dir() else ():
            if ChunkEdit(job, chunk).is_waiting:
                desk.session.notices.append(
                    _(
                        "Chunk {number} of {file} has edits waiting in its file. {key} opens it.",
                        number=chunk.number,
                        file=job.path.name,
                        key=desk.key("edit_chunk"),
                    )
                )


def split_command(command: str) -> list[str]:
    """An editor's path may be given bare, spaces and all. On Windows, a backslash is no escape."""
    if found := shutil.which(command):
        return [found]
    words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    return [shutil.which(word) or word for word in words[:1]] + words[1:]  # `code` is `code.cmd`.


def _default_editor() -> str:
    return "notepad" if sys.platform == "win32" else "vi"


async def _run(arguments: list[str]) -> int | str:
    """The exit status, or why it did not start. An exception would leave the screen suspended."""
    try:
        return await (await asyncio.create_subprocess_exec(*arguments)).wait()
    except OSError as error:
        return system_cause(error)
