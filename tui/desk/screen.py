"""The desk: its view, with a flow behind each key."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from inspect import isawaitable
from unicodedata import normalize

from textual.app import SystemCommand
from textual.binding import BindingsMap
from textual.events import Key

from diglot.core.base.messages import _, shown
from diglot.tui.actions import BY_ID, ids_on
from diglot.tui.desk.flows import opening, sources, versions
from diglot.tui.desk.flows.table import FLOWS
from diglot.tui.desk.relevance import applies, footer_hints
from diglot.tui.desk.segments import SegmentTable
from diglot.tui.desk.view import DeskView
from diglot.tui.keymap import action_on, bindings, keys_of
from diglot.tui.widgets.key_bar import KeyBar

_AS_TYPED = str.maketrans("【】「」《》、", "[]{}<>/")
_NOT_IN_THE_PALETTE = ("up", "down", "palette")
_FOR_COMMENTS = ("inbox.answer", "inbox.resolve")
_STEPS_IN_THE_INBOX = {
    "down": 1,
    "up": -1,
    "page_down": 10,
    "page_up": -10,
    "last": sys.maxsize,
    "first": -sys.maxsize,
}


class Desk(DeskView):
    KEYS = "desk"
    KEYS_COME_FIRST = True
    _bound_for: object = None
    _bound: Sequence[str] = ()
    """The actions that have their keys now. Where two want one key, the earlier has it."""

    def on_mount(self) -> None:
        previous = versions.take_offer(self.session)  # Before any tick can show its notice.
        self.call_after_refresh(opening.begin, self, previous)
        self.run_worker(sources.watch(self), group="sources")

    async def action_do(self, id: str) -> None:
        if self.inbox_pane.view and id in _STEPS_IN_THE_INBOX:
            self.inbox_pane.action_move(_STEPS_IN_THE_INBOX[id])
        elif isawaitable(result := FLOWS[id](self)):
            await result

    def update(self) -> None:
        super().update()
        self._bind_inbox_keys()
        self.key_bar.show(footer_hints(self))

    def bind_keys(self) -> None:
        super().bind_keys()
        self._bound_for = None

    def palette_commands(self) -> Iterator[SystemCommand]:
        for id in self._bound:
            if id not in _NOT_IN_THE_PALETTE and applies(self, id):
                keys = keys_of(id, self.keymap)
                hint = _("Key: {key}", key=keys[0]) if keys else ""
                yield SystemCommand(shown(BY_ID[id].help), hint, partial(self._run, id))

    def on_key(self, event: Key) -> None:
        """Reads a full-width key as its plain twin, since an input method is often still on."""
        if (typed := event.character) and not typed.isascii():
            plain = normalize("NFKC", typed).translate(_AS_TYPED)
            if id := action_on(plain, self._bound, self.keymap):
                self.app.call_later(self._run, id)
            else:
                self.say(_("Switch off your input method to use these keys."))

    async def on_segment_table_clicked(self, event: SegmentTable.Clicked) -> None:
        self.update()
        if event.times == 2:
            await self._run("edit")

    async def on_key_bar_clicked(self, event: KeyBar.Clicked) -> None:
        await self._run(event.action)

    def _bind_inbox_keys(self) -> None:
        """Lays the open inbox's keys over the desk's, all the rest of which go on working."""
        is_open, kind = self.inbox_pane.view is not None, self.kind_in_inbox
        if self._bound_for == (is_open, kind):
            return
        self.bind_keys()
        self._bound_for = is_open, kind
        ids = ids_on("inbox") if is_open else []
        ids = [id for id in ids if kind == "comments" or id not in _FOR_COMMENTS]
        if is_open:
            ids.append("undo")  # One kind of item may have its own key for it.
        self._bound = list(dict.fromkeys(ids + ids_on("desk")))
        own = BindingsMap(bindings(ids, self.keymap, priority=True))
        self._bindings.key_to_bindings.update(own.key_to_bindings)

    async def _run(self, id: str) -> None:
        await self.app.run_action(f"do({id!r})", self)
