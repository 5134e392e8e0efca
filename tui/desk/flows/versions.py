"""Offers to start a new file from the job of the version before it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path

from diglot.core.base.messages import _
from diglot.core.session.session import Session
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.questions import Choice


def take_offer(session: Session) -> Path | None:
    """Returns what `--previous` could name for all the open files. Its notices are withdrawn."""
    found = session.resemblances
    olds = {job: like.previous for job, like in found.items() if like.previous}
    if len(session.jobs) > 1:
        have_same_names = all(old.name == job.path.name for job, old in olds.items())
        is_one_folder = len({job.path.parent for job in session.jobs}) == 1
        places = {old.parent for old in olds.values() if have_same_names and is_one_folder}
    else:
        places = set(olds.values())
    if len(places) != 1:
        return None
    offered = {found[job].notice for job in olds}
    session.notices[:] = [notice for notice in session.notices if notice not in offered]
    return places.pop()


async def offer(desk: DeskView, previous: Path, otherwise: Callable[[], Awaitable[None]]) -> None:
    """Asks before anything is sent. Any answer but yes goes on with `otherwise`."""
    session = desk.session

    async def answered(key: str | None) -> None:
        if key == "p":
            paths = [job.path for job in session.jobs]
            desk.diglot.open(paths, replace(session.options, previous=previous))
        else:
            await otherwise()

    question = _(
        "This text is much like {path}. If it is a new version of that, it can start from that "
        "job's translations, approvals, glossary and instructions. That job stays as it is.",
        path=previous,
    )
    choices = {"p": _("start from the previous version"), "n": _("start from nothing")}
    await desk.app.push_screen(Choice(_("A new version?"), question, choices), answered)
