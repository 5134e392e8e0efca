"""The brief, to read and to edit."""

from rich.text import Text

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.commands import briefing
from diglot.core.store.glossary import Glossary
from diglot.tui.safe import safe
from diglot.tui.screens.text_dialog import TextDialog


class BriefScreen(TextDialog[bool]):
    """Answers whether the brief was changed."""

    def __init__(self, glossary: Glossary, why_empty: str) -> None:
        self._glossary, self._shown = glossary, briefing.points_of(glossary)
        form = _(
            "The model is told this in every request. A line is about|text, "
            "cast|name|translation|note or rule|text."
        )
        if not self._shown:
            form = f"{why_empty} {_('You can write one here.')}\n{form}"
        heading = _("Brief of {work}", work=glossary.work.title)
        super().__init__(heading, briefing.as_text(self._shown), form)

    def action_save(self) -> None:
        try:
            self.dismiss(briefing.set_brief(self._glossary, self.area.text, self._shown))
        except DiglotError as error:
            self.hint.show([Text(safe(str(error)), self.ink.bad)])
