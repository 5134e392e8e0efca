"""Wires a session to the screens."""

import asyncio
import gc
import signal
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import ComposeResult, SystemCommand
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widgets import Label

from diglot.core.base.errors import DiglotError, SeveralTargetsError
from diglot.core.base.messages import _, plural, shown, use_language
from diglot.core.config.choices import Choices, place_of
from diglot.core.providers.presets import NoKeyError
from diglot.core.session.hearing import to_transcribe, transcription_of
from diglot.core.session.opening import Mode, Options
from diglot.core.session.session import Session
from diglot.core.store import catalog
from diglot.core.text.languages import resolve_language
from diglot.tui.desk.screen import Desk
from diglot.tui.keymap import check_keys
from diglot.tui.safe import safe
from diglot.tui.screens.base import Page
from diglot.tui.screens.questions import Pick
from diglot.tui.shell import Shell
from diglot.tui.themes import DARK, LIGHT


def _language_picker(tags: Sequence[str]) -> Pick[str]:
    def draw(tag: str, *_room: object) -> Text:
        return Text(f" {tag:8}{shown(resolve_language(tag).name)}")

    return Pick(_("This file has several target languages. Which one?"), tags, draw)


class DiglotApp(Shell):
    TITLE = "diglot"
    CSS_PATH = sorted(Path(str(files("diglot.styles"))).glob("*.tcss"))
    ENABLE_COMMAND_PALETTE = False  # The desk opens it, under a key that can be remapped.

    def __init__(
        self,
        paths: Sequence[Path],
        options: Options,
        *,
        force: bool = False,
        overwrite: bool = False,
    ) -> None:
        use_language(options.choices.settings.ui_language)
        super().__init__(options, force=force, overwrite=overwrite)
        self._paths = paths
        """Those of the command line, until they are open."""
        self._last_opened = paths, options
        self._translating: asyncio.Task[None] | None = None
        check_keys(self.settings.keys)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        if self.settings.theme not in self.available_themes:
            names = ", ".join(self.available_themes)
            raise DiglotError(
                _(
                    "{place}: no such theme. Choose from: {names}.",
                    place=place_of("theme"),
                    names=names,
                )
            )
        self.theme = self.settings.theme

    @property
    def is_translating(self) -> bool:
        return self._translating is not None

    def compose(self) -> ComposeResult:
        yield Label(_("Opening…"), id="opening")

    async def on_mount(self) -> None:
        with suppress(
            AttributeError, NotImplementedError, RuntimeError
        ):  # Unix's main thread only.
            for number in (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(number, self.exit)
        if self._paths:
            self.open(self._paths)
        else:
            await self.pick()

    async def on_unmount(self) -> None:
        await self._close_session()

    def open(self, paths: Sequence[Path], options: Options | None = None) -> None:
        self.run_worker(self._open(paths, options or self.options), group="open", exclusive=True)

    def reopen(self, entries: Sequence[catalog.CatalogEntry]) -> None:
        """Flags that were given for another file must not send this job to another model."""
        options = Options() if self.session else self.options
        choices = options.choices.amended({"to": entries[0].target_language})
        paths = [Path(entry.path) for entry in entries]
        self.open(paths, replace(options, choices=choices, mode=Mode.RESUME))

    def open_again(self, changed: Mapping[str, str]) -> None:
        paths, options = self._last_opened
        choices = options.choices.amended({name: value or None for name, value in changed.items()})
        self.open(paths, replace(options, choices=choices))

    def reload_settings(self) -> None:
        self.options = replace(self.options, choices=Choices(self.options.choices.named))
        before, self.settings = self.settings, self.options.choices.settings
        use_language(self.settings.ui_language)
        if self.settings.theme != before.theme and self.settings.theme in self.available_themes:
            self.theme = self.settings.theme
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.bind_keys()
                screen.refresh_bindings()

    async def pick(self) -> None:
        from diglot.tui.screens.picker import Picker

        if self.session:  # What was said about the last file does not hold for the next.
            self.options = replace(
                self.options, track=None, output=None, existing=None, work=None, previous=None
            )
        await self.push_screen(Picker())

    async def action_quit(self) -> None:
        for worker in self.writing:
            await worker.wait()
        jobs = self.session.jobs if self.session else []
        parting = list(self.session.errors) if self.session else []
        if unwritten := [job.path.name for job in jobs if not job.record.output_is_current]:
            one = _("Saved, but not written yet: {file}.", file=unwritten[0])
            many = plural(
                "Saved, but not written yet: {count} file.",
                "Saved, but not written yet: {count} files.",
                len(unwritten),
            )
            parting.append(one if len(unwritten) == 1 else many)
        self.exit("\n".join(parting))

    async def run_action(
        self,
        action: Any,
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """A refused command is told to the person, and what any other did is shown at once."""
        handled = True
        if isinstance(default_namespace, Page):
            default_namespace.clear_messages()
        with self.reporting_errors():
            handled = await super().run_action(action, default_namespace, namespaces)
        if isinstance(default_namespace, Page) and default_namespace.is_attached:
            default_namespace.update()
        return handled

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return screen.palette_commands() if isinstance(screen, Desk) else ()

    async def _open(self, paths: Sequence[Path], options: Options) -> None:
        await self._clear()
        self._last_opened = paths, options
        try:
            await self._transcribe(paths, options)
            session = await asyncio.to_thread(Session, paths, replace(options, at_desk=True))
            if not session.jobs:
                await session.close()
                raise DiglotError("\n".join(session.errors))
        except DiglotError as error:
            await self._failed(paths, options, error)
            return
        self.session, self._paths = session, ()
        await self.push_screen(Desk(session))

    async def _transcribe(self, paths: Sequence[Path], options: Options) -> None:
        for path in await asyncio.to_thread(to_transcribe, paths, options):
            from diglot.tui.screens.hearing import HearingScreen

            transcription = await asyncio.to_thread(transcription_of, path, options)
            if transcription.outcome:
                continue
            if error := await self.push_screen_wait(HearingScreen(transcription)):
                raise error

    def start_translating(self) -> None:
        """The desk calls this once it is painted, since a provider is slow to start."""
        if self.session and not self._translating:
            gc.set_threshold(5_000, 5)  # A key waits for the collector, so keep its sweeps short.
            self.session.scheduler.translate(self.session.jobs)
            self._translating = asyncio.create_task(self.session.run(until_idle=False))
            self.run_worker(self._translating, group="session")

    async def _failed(self, paths: Sequence[Path], options: Options, error: DiglotError) -> None:
        if await self._mended(paths, options, error):
            return
        if self._paths:
            self.exit(error, return_code=1)
        else:
            self.notify(safe(str(error)), severity="error", markup=False, timeout=12)
            await self.pick()

    async def _mended(self, paths: Sequence[Path], options: Options, error: DiglotError) -> bool:
        """Asks for the language, key or track that is missing, and opens the files again."""
        from diglot.tui.screens.key_entry import KeyEntry
        from diglot.tui.screens.tracks import track_picker

        if isinstance(error, SeveralTargetsError):
            if tag := await self.push_screen_wait(_language_picker(error.tags)):
                self.open_again({"to": tag})
            return bool(tag)
        if isinstance(error, NoKeyError):
            choices = options.choices
            if (choices.settings.provider or "").lower() != error.provider:  # The job's own.
                choices = choices.amended({"provider": error.provider})
            if connection := await self.push_screen_wait(KeyEntry(choices)):
                self.open_again(connection)
            return bool(connection)
        if len(paths) != 1 or options.track is not None:  # Asking again would hide what is wrong.
            return False
        picker = await track_picker(paths[0])
        if picker and (track := await self.push_screen_wait(picker)):
            self.open(paths, replace(options, track=track.index))
            return True
        return False

    async def _clear(self) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        await self._close_session()

    async def _close_session(self) -> None:
        session, running, self.session, self._translating = (
            self.session,
            self._translating,
            None,
            None,
        )
        if running:
            running.cancel()
            await asyncio.wait([running])
        if session:
            await session.close()
