"""`--restart`: saves the files' old jobs, so that they are translated from the start."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from diglot.core.base.command_line import command_line
from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, plural
from diglot.core.library.identity import Identifier, Identity
from diglot.core.library.locks import Locks
from diglot.core.library.placing import last_job_at
from diglot.core.session.opening import Mode, Options, open_library
from diglot.core.session.roster import Assignment
from diglot.core.session.session import Session
from diglot.core.store import catalog
from diglot.core.store.clues import Fact
from diglot.core.store.earlier import is_begun, start_again
from diglot.core.store.library import Library


def restart(paths: Sequence[Path], options: Options) -> str:
    """Puts the jobs aside, and returns a notice.

    All go before any is opened, or one would be filled from another's lines.
    """
    restarted: dict[str, list[Path]] = {}
    assignments = asyncio.run(_rehearsed(paths, options))
    with open_library() as library:
        for each in assignments:
            if _restart(library, each, options):
                restarted.setdefault(each.target.tag, []).append(each.source.path)
            library.close_all_but(())
    notices = [
        plural(
            "The old job is saved. `{command}` brings it back.",
            "{count} old jobs are saved. `{command}` brings them back.",
            len(files),
            command=command_line("restore", place, to=tag),
        )
        for tag, all_files in restarted.items()
        for place, files in _by_argument(all_files, paths).items()
    ]
    return "\n".join(notices) or _("There was no earlier job to restart.")


def _by_argument(files: Sequence[Path], paths: Sequence[Path]) -> dict[Path, list[Path]]:
    groups = {path: [file for file in files if catalog.is_within(file, [path])] for path in paths}
    return {path: group for path, group in groups.items() if group}


async def _rehearsed(paths: Sequence[Path], options: Options) -> list[Assignment]:
    """Raises whatever would keep the new jobs from starting, while the old ones are in place."""
    async with Session(paths, replace(options, mode=Mode.DRY_RESTART)) as session:
        if session.errors and not session.jobs:
            raise DiglotError("\n".join(session.errors))
        for connection in map(session.models.of, session.jobs):
            if not connection.provider and connection.advice:
                problem = _(
                    "Nothing was restarted. {advice} To start again by hand, give --provider none.",
                    advice=connection.advice,
                )
                raise DiglotError(problem)
    for each in session.roster.all:
        with Locks().holding(each.source.path, each.target.tag):
            pass
    return session.roster.all


def _restart(library: Library, assignment: Assignment, options: Options) -> bool:
    tag, identity = assignment.target.tag, _identity(library, assignment, options)
    if not (identity and (known := identity.job) and is_begun(known)):
        return False
    if identity.is_copy:  # That job has gone on with another file, so it is only not copied.
        library.clues.note(Fact.LEFT, catalog.place_of(assignment.source.path, tag))
        return False
    with Locks().holding(known.path, tag):
        start_again(known)
    return True


def _identity(library: Library, assignment: Assignment, options: Options) -> Identity | None:
    source, tag = assignment.source, assignment.target.tag
    with suppress(DiglotError):  # Opening the file will say what is wrong with it.
        resident = last_job_at(library, source, tag)
        return Identifier(library).identify(source.path, tag, options.for_reading(), resident)
    return None
