"""`--restart`: puts the files' jobs aside, so that they are translated afresh."""

import asyncio
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, plural
from diglot.core.library.identity import Identifier, Identity
from diglot.core.library.locks import Locks
from diglot.core.library.placing import resident_of
from diglot.core.library.reading import ReadOptions
from diglot.core.session.opening import Options
from diglot.core.session.roster import Assignment
from diglot.core.session.session import Session
from diglot.core.store import catalog
from diglot.core.store.clues import Fact
from diglot.core.store.earlier import is_begun, start_afresh
from diglot.core.store.library import Library


def restart(paths: Sequence[Path], options: Options) -> str:
    """Gives a notice. All go before any is opened, or one would be filled from another's lines."""
    assignments, count = asyncio.run(_rehearsed(paths, options)), 0
    with closing(Library()) as library:
        for assignment in assignments:
            count += _restart(library, assignment, options)
            library.close_all_but(())
    if not count:
        return _("There was no job to put aside.")
    return plural(
        "The old job is put aside. `diglot restore` brings it back.",
        "{count} old jobs are put aside. `diglot restore` brings them back.",
        count,
    )


async def _rehearsed(paths: Sequence[Path], options: Options) -> list[Assignment]:
    """Raises whatever would keep the new jobs from starting, while the old ones are in place."""
    async with Session(paths, replace(options, dry_run=True, as_restarted=True)) as session:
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
    if not (identity and (known := identity.known) and is_begun(known)):
        return False
    if identity.is_copy:  # That job has gone on with another file, so it is only not copied.
        library.clues.note(Fact.LEFT, catalog.place_of(assignment.source.path, tag))
        return False
    with Locks().holding(known.path, tag):
        start_afresh(known)
    return True


def _identity(library: Library, assignment: Assignment, options: Options) -> Identity | None:
    source, tag = assignment.source, assignment.target.tag
    wishes = ReadOptions(options.choices, options.track, options.as_before)
    with suppress(DiglotError):  # Opening the file will say what is wrong with it.
        resident = resident_of(library, source, tag)
        return Identifier(library).identify(source.path, tag, wishes, resident)
    return None
