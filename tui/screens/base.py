"""What all screens share."""

from collections.abc import Callable
from dataclasses import replace
from inspect import isawaitable
from typing import Any, ClassVar, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import BindingsMap
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen, Screen

from diglot.core.base.messages import _, shown
from diglot.core.commands.undo import undo
from diglot.core.store.work import Work
from diglot.tui.actions import ids_on
from diglot.tui.keymap import bindings, keys_of
from diglot.tui.safe import one_row, safe
from diglot.tui.shell import Shell
from diglot.tui.themes import Ink, ink_of
from diglot.tui.widgets.key_bar import Footer

T = TypeVar("T")
Answer = TypeVar("Answer")


class Page(Screen[T]):
    KEYS: ClassVar[str] = ""
    """The screen's name in `ACTIONS`. Keys that cannot be remapped are its `BINDINGS`."""
    KEYS_COME_FIRST: ClassVar[bool] = False
    """Before those of the widget that has the focus."""

    def __init__(self, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._fixed_keys = {
            key: [replace(each, description=shown(each.description)) for each in bound]
            for key, bound in self._bindings.key_to_bindings.items()
        }
        self.bind_keys()

    @property
    def diglot(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def ink(self) -> Ink:
        return ink_of(self.app)

    def key(self, action: str) -> str:
        """To name in a message. An action with no key is reached through the palette."""
        remapped = self.diglot.settings.keys
        return next(iter(keys_of(action, remapped) or keys_of("palette", remapped)), "")

    def bind_keys(self) -> None:
        """Binds the screen's keys as they are mapped now, and brings its footer up to date."""
        remapped, ids = self.diglot.settings.keys, ids_on(self.KEYS)
        own = BindingsMap(bindings(ids, remapped, self.is_in_footer, priority=self.KEYS_COME_FIRST))
        for key, bound in self._fixed_keys.items():
            own.key_to_bindings.setdefault(key, bound)
        self._bindings = own
        if self.is_mounted:
            self.refresh_bindings()

    def is_in_footer(self, action: str) -> bool:
        """Tells whether an action is of use just now. Its key works either way."""
        return True

    def tell(self, message: str, *, seconds: float = 4) -> None:
        self.notify(safe(message), markup=False, timeout=seconds)

    async def ask(
        self, screen: "Page[Answer | None]", then: Callable[[Answer], Any] | None = None
    ) -> None:
        """Show a screen, and unless it is cancelled, go on with its answer."""

        async def answered(answer: Answer | None) -> None:
            with self.diglot.reporting_errors():
                if then and answer is not None and isawaitable(result := then(answer)):
                    await result
            self.update()

        await self.app.push_screen(screen, answered)

    def clear_messages(self) -> None:
        """The person has moved on."""
        self.app.clear_notifications()

    def update(self) -> None:
        """Read the state again."""


class Dialog(Page[T], ModalScreen[T]):
    heading = ""

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title = Content(one_row(self.heading))
            yield from self.compose_body()
            yield Footer()

    def compose_body(self) -> ComposeResult:
        yield from ()

    def retitle(self, heading: str) -> None:
        self.query_one(".dialog").border_title = Content(one_row(heading))

    def undo_in(self, work: Work) -> None:
        undone = undo(work)
        self.tell(_("Undone: {command}", command=undone[0]) if undone else _("Nothing to undo."))

    def action_back(self) -> None:
        self.dismiss(None)
