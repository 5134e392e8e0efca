"""Changing the words, and taking changes back."""

from functools import partial

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.commands import editing, importing, joining, undo
from diglot.core.commands.undo import Place
from diglot.core.formats.sentences import is_prose
from diglot.tui.desk.flows import confirming, heard, sources
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.editor import Editor, SourceEditor
from diglot.tui.screens.history import HistoryScreen
from diglot.tui.screens.repeats import offer_repeats
from diglot.tui.screens.search import SearchScreen


async def edit(desk: DeskView) -> None:
    editor = Editor(desk.place, desk.precedents, desk.go, partial(confirming.go_on, desk))
    await desk.ask(editor)


async def give_to_repeats(desk: DeskView) -> None:
    if not await offer_repeats(desk, desk.place):
        raise DiglotError(
            _("This line has no unconfirmed repetition with a different translation.")
        )


def drop(desk: DeskView) -> None:
    editing.toggle_drop(*desk.place)


async def correct_source(desk: DeskView) -> None:
    job, id = desk.place

    async def apply(answer: str | int) -> None:
        if isinstance(answer, str):
            await heard.correct(desk, job, id, answer)
            return
        first = joining.split_source(job, id, answer).id_of(job.key_of(id)) or id
        desk.diglot.arrive_at = job.path, lambda segment: segment.id <= first
        await sources.reopen(desk)  # The segments have new numbers.

    may_split = is_prose(job.document)
    await desk.ask(
        SourceEditor(job.segment(id).text, job.document.syntax, may_split=may_split), apply
    )


def shift(desk: DeskView, step: int) -> None:
    outcome = importing.shift(desk.job, desk.at, step)
    desk.go((desk.job, desk.at + step))
    desk.say(outcome)


async def search(desk: DeskView) -> None:
    await desk.ask(SearchScreen(desk.job, whole_work=desk.diglot.whole_work), desk.go)


async def show_history(desk: DeskView) -> None:
    job, id = desk.place
    await desk.ask(
        HistoryScreen(job, id, desk.context), lambda old: editing.revise(job, id, old, "restore")
    )


def undo_last(desk: DeskView) -> None:
    label = _go_to_change(desk, undo.undo(desk.job.work))
    desk.say(_("Undone: {command}", command=label) if label else _("Nothing to undo."))


def redo_last(desk: DeskView) -> None:
    label = _go_to_change(desk, undo.redo(desk.job.work))
    desk.say(_("Redone: {command}", command=label) if label else _("Nothing to redo."))


def _go_to_change(desk: DeskView, swapped: tuple[str, Place | None] | None) -> str:
    label, place = swapped or ("", None)
    if place and place[0] in desk.session.jobs:
        desk.go(place)
    return label
