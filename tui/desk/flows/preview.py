"""Seeing the translation as its reader will: a cue in a player, a document as a page."""

import asyncio

from diglot.core.base.messages import _
from diglot.core.commands import retiming
from diglot.core.commands.heard import heard_track, transcript_file
from diglot.core.domain.document import Kind
from diglot.core.domain.speech import Stretch
from diglot.core.exchange import player
from diglot.core.exchange.preview import write_preview
from diglot.core.formats import format_of
from diglot.core.store.job import Job
from diglot.tui.desk.view import DeskView


async def show(desk: DeskView) -> None:
    job, id = desk.place
    format = desk.session.destinations[job].format
    finding = desk.item.finding if desk.item else None
    if finding and (stretch := Stretch.named(finding.subject)):
        desk.run_worker(_play_stretch(desk, job, stretch), group="player", exclusive=True)
    elif job.segment(id).kind is Kind.CUE:
        # The next press, and quitting, close this player.
        desk.run_worker(_play(desk, job, id, format), group="player", exclusive=True)
    else:
        from diglot.tui.screens.page import PageScreen  # Its Markdown parser is slow to import.

        await desk.ask(PageScreen(job, id, format))


async def _play_stretch(desk: DeskView, job: Job, stretch: Stretch) -> None:
    with desk.diglot.reporting_errors():
        program = await asyncio.to_thread(player.find_player)
        video = await asyncio.to_thread(player.find_video, job.path)
        track = await asyncio.to_thread(heard_track, job, video)
        await player.play(program, video, transcript_file(job), stretch.start, stretch.end, track)


async def _play(desk: DeskView, job: Job, id: int, format: str | None) -> None:
    with desk.diglot.reporting_errors():
        program = await asyncio.to_thread(player.find_player)
        video = await asyncio.to_thread(player.find_video, job.path)
        # mpv reads no TTML, and its older releases no WebVTT that has a style sheet.
        if (format or format_of(job.record.suffix).name) in ("ttml", "vtt"):
            format = "ass"
        subtitles = (await write_preview(job, format))[0]
        if video:
            desk.say(_("Playing cue {id} of {file}.", id=id, file=video.name))
        else:
            desk.say(_("No video has this file's name, so cue {id} plays without one.", id=id))
        times = retiming.times(job, id)
        track = await asyncio.to_thread(heard_track, job, video)
        await player.play(program, video, subtitles, times[0], times[-1], track)
