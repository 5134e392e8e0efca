"""Arriving at the desk, and opening what lies beside the work: a track, the help, the palette."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.pipeline.scheduling.budget import estimate
from diglot.tui.actions import ids_on
from diglot.tui.desk.brief_pane import BriefPane
from diglot.tui.desk.flows import changing, external, heard, versions, writing
from diglot.tui.desk.relevance import applies, has_cues
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.concordance import ConcordanceScreen
from diglot.tui.screens.help import HelpScreen
from diglot.tui.screens.palette import Palette
from diglot.tui.screens.tracks import track_picker
from diglot.tui.themes import DARK, LIGHT


def begin(desk: DeskView, previous: Path | None) -> None:
    """Goes to where the person left off, and offers to start from `previous`, if there is one."""
    session, job = desk.session, desk.job
    waiting = (id for id in job.ids if not (job.state(id).approved or job.state(id).is_kept))
    desk.go(heard.take_arrival(desk) or (job, next(waiting, 1)))
    session.notices += session.errors
    external.mention_waiting_files(desk)
    desk.tick()
    if previous:
        desk.call_after_refresh(versions.offer, desk, previous, partial(_set_to_work, desk))
    else:
        desk.call_after_refresh(_set_to_work, desk)


async def _set_to_work(desk: DeskView) -> None:
    """Once that place is painted, since a long job is slow to price and to queue."""
    session, job = desk.session, desk.job
    quote = estimate(session.jobs, session.models)
    if advice := session.models.of(job).advice:
        desk.say(advice, seconds=30)
    elif not (quote.is_empty or job.settings.pause_at_brief):  # Then the brief shows the price.
        desk.say(str(quote))
    desk.tick()
    desk.mount(BriefPane(desk), before="#details")
    desk.diglot.start_translating()
    for each in session.jobs:
        for id, state in enumerate(each.states, 1):
            if state.unsaved is not None:
                desk.go((each, id))
                await changing.edit(desk)
                return
    desk.run_worker(writing.offer_outside_edits(desk))


async def pick_track(desk: DeskView) -> None:
    path, options = desk.job.path, desk.session.options
    if not (picker := await track_picker(path)):
        raise DiglotError(_("{file} has no tracks to choose from.", file=path.name))
    await desk.ask(picker, lambda t: desk.diglot.open([path], replace(options, track=t.index)))


def switch_theme(desk: DeskView) -> None:
    desk.app.theme = LIGHT.name if desk.app.current_theme.dark else DARK.name


async def show_help(desk: DeskView) -> None:
    ids = [*ids_on("inbox"), *ids_on("desk")] if desk.inbox_pane.view else ids_on("desk")
    applicable = [id for id in ids if applies(desk, id)]
    await desk.ask(HelpScreen(applicable, desk.keymap, has_cues=has_cues(desk)))


async def show_palette(desk: DeskView) -> None:
    await desk.app.push_screen(Palette())


async def open_concordance(desk: DeskView) -> None:
    await desk.ask(ConcordanceScreen(desk.job, desk.precedents))
