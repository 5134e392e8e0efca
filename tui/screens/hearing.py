"""A recording while it is transcribed. Its cues appear, and can be played and corrected."""

import asyncio
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Label

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import write_atomically
from diglot.core.base.messages import N_, _
from diglot.core.base.threads import abandonable
from diglot.core.domain.speech import places_of
from diglot.core.exchange import player
from diglot.core.formats.subtitles.cues import Cue
from diglot.core.formats.subtitles.srt_file import write_srt
from diglot.core.formats.subtitles.syntax import SRT_SYNTAX
from diglot.core.speech.transcription import Transcription
from diglot.tui.keymap import keys_of
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Page
from diglot.tui.screens.editor import SourceEditor
from diglot.tui.screens.questions import Choice
from diglot.tui.themes import Ink
from diglot.tui.widgets.key_bar import Footer
from diglot.tui.widgets.lines import Lines
from diglot.tui.widgets.texts import timestamp

_TICK_SECONDS = 0.25
_BAR = 20


class _Row(NamedTuple):
    cue: Cue
    doubts: list[str]


class HearingScreen(Page[DiglotError | None]):
    """Ends when the subtitle file is written, or with the error that stood in the way."""

    BINDINGS = [Binding("q", "app.quit", N_("quit"))]

    def __init__(self, transcription: Transcription) -> None:
        super().__init__()
        self._transcription = transcription
        self._header, self._said = Label(), Label(id="said")
        self._lines = Lines(_draw, empty=_("Cues appear here as they are transcribed."))
        self._doing: tuple[str, float | None] = _("Opening…"), None
        self._drawn: object = None
        self._is_closed = False
        transcription.progress = self._note_progress
        transcription.notify = partial(self.tell, seconds=12)

    def bind_keys(self) -> None:
        """Its keys are the desk's, however the user has mapped those."""
        super().bind_keys()
        for action, label in (("preview", _("play")), ("correct_source", _("correct"))):
            if keys := keys_of(action, self.diglot.settings.keys):
                self._bindings.bind(",".join(keys), action, label)

    def compose(self) -> ComposeResult:
        yield self._header
        yield self._lines
        yield self._said
        yield Footer()

    def on_mount(self) -> None:
        self.set_focus(self._lines)
        self.set_interval(_TICK_SECONDS, self.update)
        self.update()
        self.run_worker(self._transcribe())

    def on_unmount(self) -> None:
        self._is_closed = True

    def update(self) -> None:
        if self._drawn == (doing := self._doing):
            return
        self._drawn, (label, fraction), ink = doing, doing, self.ink
        header = Text(one_row(label), "bold")
        if fraction is not None:
            done = round(_BAR * fraction)
            bar = ("━" * done, ink.live), ("━" * (_BAR - done), ink.rule)
            header = Text.assemble(header, "  ", *bar, f" {fraction:.0%}")
        self._header.update(header)
        cues = self._transcription.cues
        rows = list(map(_Row, cues, self._transcription.doubts_in(cues)))
        follows = self._lines.index >= len(self._lines.items) - 1
        self._lines.show(rows, len(rows) - 1 if follows else None)

    async def action_correct_source(self) -> None:
        if row := self._lines.current:
            editor = SourceEditor(row.cue.body, SRT_SYNTAX, may_split=False)
            await self.ask(editor, partial(self._correct, self._lines.index))

    def action_preview(self) -> None:
        if row := self._lines.current:
            self.run_worker(self._play(row.cue), group="player", exclusive=True)

    def _note_progress(self, label: str, fraction: float | None) -> None:
        self._doing = label, fraction

    def _correct(self, index: int, text: object) -> None:
        if not (isinstance(text, str) and text):
            raise DiglotError(_("Type the words that are spoken."))
        self._transcription.correct(index, text)
        self._drawn = None

    async def _play(self, cue: Cue) -> None:
        with self.diglot.reporting_errors(), TemporaryDirectory() as folder:
            program, subtitles = player.find_player(), Path(folder, "heard.srt")
            text = write_srt(self._transcription.cues, renumber=True)
            write_atomically(subtitles, text, is_copy=True)
            path, track = self._transcription.path.absolute(), self._transcription.track
            await player.play(program, path, subtitles, cue.start, cue.end, track)

    async def _transcribe(self) -> None:
        try:
            await self._announce()
            await abandonable(self._hear)
            await self._until_alone()
            self._transcription.finish()
        except DiglotError as error:
            await self._until_alone()
            self.dismiss(error)
        else:
            self.dismiss(None)

    async def _until_alone(self) -> None:
        """Waits for a correction that is being typed, and then for the editor to hand it over."""
        was_alone = False
        while not (was_alone and self.app.screen is self):
            was_alone = self.app.screen is self
            await asyncio.sleep(_TICK_SECONDS)

    async def _announce(self) -> None:
        said = await abandonable(self._transcription.announcement)
        if await abandonable(self._transcription.model.bytes_to_download):
            question = Choice(_("Download the speech model?"), said, {"enter": _("download")})
            if not await self.app.push_screen_wait(question):
                raise DiglotError(
                    _("Nothing was downloaded. For a smaller model, add --speech-model small.")
                )
        saved = _("Progress is saved. The desk opens when it is finished.")
        self._said.update(Text(one_row(f"{said} {saved}")))

    def _hear(self) -> None:
        for _passage in self._transcription.hear():
            if self._is_closed:
                break


def _draw(row: _Row, _width: int, ink: Ink) -> Text:
    text = Text(one_row(row.cue.body.replace("\n", " ")))
    for start, end in places_of(row.doubts, text.plain):
        text.stylize(ink.doubt, start, end)
    return Text.assemble((f" {timestamp(row.cue.start):>7}  ", ink.muted), text)
