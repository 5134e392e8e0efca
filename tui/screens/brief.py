"""The brief, to read and to edit. Translation goes on behind it."""

from rich.text import Text
from textual.app import ComposeResult

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.commands import briefing
from diglot.core.store.glossary import Glossary
from diglot.tui.safe import safe
from diglot.tui.screens.base import Dialog
from diglot.tui.widgets.inputs import Area
from diglot.tui.widgets.prose import Prose


class BriefScreen(Dialog[bool | None]):
    """Answers whether the brief was changed."""

    KEYS = "brief"
    KEYS_COME_FIRST = True

    def __init__(self, glossary: Glossary) -> None:
        super().__init__(classes="wide")
        self.heading = _("Brief of {work}", work=glossary.work.title)
        self._glossary, self._shown = glossary, briefing.points_of(glossary)
        self._area, self._hint = Area(), Prose(id="hint")
        self._given_up = ""
        """The text that Esc would throw away without asking again."""

    def compose_body(self) -> ComposeResult:
        yield self._area
        yield self._hint

    def on_mount(self) -> None:
        self._area.begin(briefing.as_text(self._shown))
        self._given_up = self._area.text
        form = _(
            "The model is told this in every request. A line is about|text, "
            "cast|name|rendering|note or rule|text."
        )
        self._hint.show([Text(form, self.ink.muted)])
        self.set_focus(self._area)

    def action_save(self) -> None:
        try:
            self.dismiss(briefing.set_brief(self._glossary, self._area.text, self._shown))
        except DiglotError as error:
            self._hint.show([Text(safe(str(error)), self.ink.bad)])

    def action_cancel(self) -> None:
        """Esc also cancels an input method, so one slip of it must not cost what was typed."""
        if self._area.text == self._given_up:
            self.dismiss(None)
            return
        self._given_up = self._area.text
        warning = _(
            "Not saved yet. {save} saves, and {cancel} again throws the changes away.",
            save=self.key("brief.save"),
            cancel=self.key("brief.cancel"),
        )
        self._hint.show([Text(warning, self.ink.warning)])
