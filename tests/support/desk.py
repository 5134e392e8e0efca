"""Drives the desk with Pilot, and reads its screen as text."""

from contextlib import asynccontextmanager

from textual.events import Key
from textual.keys import _character_to_key

from diglot.core.config.choices import Choices
from diglot.core.session.opening import Options
from diglot.tui.app import DiglotApp
from diglot.tui.desk.screen import Desk
from support.jobs import flags, idle, until


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def desk(self):
        return next(screen for screen in self.app.screen_stack if isinstance(screen, Desk))

    @property
    def job(self):
        return self.desk.job

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    def text(self, id):
        return self.job.state(id).translation.text

    async def press(self, *keys):
        """In one burst, as from a fast typist."""
        for key in keys:
            self.app.post_message(
                Key(_character_to_key(key), key) if len(key) == 1 else Key(key, None)
            )
        await self.pilot.pause()
        await self.app.keys_handled()
        await self.pilot.pause()

    async def type(self, text):
        await self.press(*text)

    async def sees(self, text):
        try:
            await until(lambda: text in self.screen, seconds=20)
        except TimeoutError:
            raise AssertionError(f"{text!r} is not on the screen:\n{self.screen}") from None

    async def arrives(self):
        await until(lambda: self.app.is_translating)
        await self.pilot.pause()

    async def waits(self):
        await idle(self.app.session)
        self.desk.tick()
        await self.pilot.pause()


def desk_app(path, server=None, *, force=False, **settings):
    chosen = flags(server, **settings) if server else {"provider": "none", **settings}
    if server:  # Most tests count requests. `proofread=None` gives the desk's own default.
        chosen = {"proofread": False, **chosen}
    return DiglotApp([path] if path else [], Options(Choices(chosen)), force=force)


@asynccontextmanager
async def at_desk(path, server=None, *, size=(80, 24), **settings):
    async with desk_app(path, server, **settings).run_test(size=size, notifications=True) as pilot:
        person = Person(pilot)
        if path:
            await person.arrives()
        yield person
