"""The inbox as a list. A wide desk always shows it, and any desk does while it is open."""

from collections.abc import Sequence

from rich.text import Text
from textual.content import Content

from diglot.core.base.messages import N_, _, shown
from diglot.core.commands.undo import Place
from diglot.core.store.inbox import Entry, Inbox, Item, Topic
from diglot.tui.widgets.items import item_row
from diglot.tui.widgets.lines import Lines

EVERYTHING = "inbox"
VIEWS: dict[str, tuple[str, Sequence[Topic]]] = {
    EVERYTHING: (N_("Inbox"), tuple(Topic)),
    "appeals": (N_("Appeals"), (Topic.APPEAL,)),
    "corrections": (N_("Corrections"), (Topic.CORRECTION,)),
    "comments": (N_("Comments"), (Topic.COMMENT, Topic.RESOLVED)),
    "unmatched": (N_("Unmatched text"), (Topic.UNMATCHED,)),
}
"""By the action that opens it, each view's title and topics."""


class InboxPane(Lines[Item], can_focus=False):
    def __init__(self, inbox: Inbox) -> None:
        super().__init__(item_row, empty=_("Empty. Errors may remain."))
        self.view: str | None = None
        """The view that is open. With none, the keys are the desk's."""
        self.shows_cursor = False
        self._inbox = inbox
        self._listed: tuple[object, str | None] = (None, None)

    def catch_up(self) -> None:
        """Lists the items as they are now. The cursor stays on its item while others come in."""
        everything, (before, view) = self._inbox.items(), self._listed
        if everything is before and view == self.view:
            return
        self._listed = everything, self.view
        title, topics = VIEWS[self.view or EVERYTHING]
        items = [item for item in everything if item.topic in topics]
        self.border_title = Content.from_rich_text(Text(f" {shown(title)} {len(items)} "))
        if self.view == "comments":
            items += self._inbox.resolved()
        current, index = self.current, self.index
        self.items = items
        if current and (moved_to := self.index_of(current.first)) is not None:
            index = moved_to
        self.show(items, index)

    def index_of(self, entry: Entry) -> int | None:
        for index, item in enumerate(self.items):
            if item.first == entry or (entry.group and item.first.group == entry.group):
                return index
        return None

    def index_at(self, place: Place) -> int | None:
        """Returns the index of the worst item on a segment."""
        return next((n for n, item in enumerate(self.items) if place in item.places), None)

    def point_at(self, index: int | None) -> None:
        if index is None and self.shows_cursor:
            self.shows_cursor = False
            self.refresh()
        elif index is not None and (index != self.index or not self.shows_cursor):
            self.shows_cursor = True
            self.show(self.items, index)
