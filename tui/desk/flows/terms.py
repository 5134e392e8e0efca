"""From a line to the glossary, and to the word list."""

from functools import partial

from rich.text import Text

from diglot.core.base.messages import _
from diglot.core.config import word_lists
from diglot.core.domain.terms import Term
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.glossary import GlossaryScreen
from diglot.tui.screens.questions import Pick
from diglot.tui.screens.terms import edit_term
from diglot.tui.widgets import texts


async def open_glossary(desk: DeskView) -> None:
    here = next((term.key for term in texts.terms_in(*desk.place)), None)
    await desk.ask(GlossaryScreen(desk.job.glossary, here), desk.go)


def add_word(desk: DeskView) -> None:
    if not (word := desk.doubted_word):
        desk.say(_("This line has no spelling note."))
        return
    word_lists.add_word(desk.job.target_language, word)
    desk.session.spelling.withdraw_notes()
    path = word_lists.word_list_file(desk.job.target_language)
    desk.say(
        _("Added {word} to {path}. To remove it, delete its line there.", word=word, path=path)
    )


async def add_or_change(desk: DeskView) -> None:
    change = partial(edit_term, desk, desk.job.glossary, above=texts.sides(*desk.place, desk.ink))

    def draw(term: Term, *_rest: object) -> Text:
        words = f"{term.source}  {term.target}" if term.source else _("Add a term…")
        return texts.row(f" {words}")

    if known := texts.terms_in(*desk.place):
        await desk.ask(Pick(_("Terms in this line"), [*known, Term("", "")], draw), change)
    else:
        await change(Term("", ""))
