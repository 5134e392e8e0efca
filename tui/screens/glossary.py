"""The table of terms. Translation goes on behind it."""

from rich.text import Text
from textual.app import ComposeResult

from diglot.core.base.messages import N_, _, plural, shown
from diglot.core.commands import terms as term_commands
from diglot.core.commands.undo import Place
from diglot.core.domain.terms import Term
from diglot.core.glossary.columns import status_of
from diglot.core.glossary.similarity import near_duplicates, rendering_counts
from diglot.core.store.glossary import Glossary
from diglot.tui.safe import one_row
from diglot.tui.screens.base import Dialog
from diglot.tui.screens.questions import Pick
from diglot.tui.screens.terms import edit_term
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.inputs import Field
from diglot.tui.widgets.lines import Lines, fitted
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import labelled


class GlossaryScreen(Dialog[Place | None]):
    """Answers with a line to go to."""

    KEYS = "glossary"

    def __init__(self, glossary: Glossary, start: str | None = None) -> None:
        super().__init__(classes="wide")
        self._glossary, self._start = glossary, start
        self._filter = Field(
            placeholder=_("/ filters by any text, or by proposed, confirmed, conflict or similar")
        )
        self._lines = Lines(
            self._draw,
            empty=_("No terms here. Press {key} to add one.", key=self.key("glossary.add")),
        )
        self._alike: dict[str, list[str]] = {}
        self._shown: tuple[int, str] | None = None

    def compose_body(self) -> ComposeResult:
        yield self._filter
        yield self._lines
        yield Prose(id="preview")

    def on_mount(self) -> None:
        self.set_focus(self._lines)
        self.update()
        self.set_interval(0.5, self.update)

    def update(self) -> None:
        if self._shown == (now := (self._glossary.edition, self._filter.value)):
            return
        if not self._shown or self._shown[0] != now[0]:
            self.run_worker(self._find_alike, thread=True, exclusive=True)
        is_new_filter = self._shown is not None and self._shown[1] != now[1]
        self._shown = now
        wanted, current = self._filter.value.casefold().strip(), self._lines.current
        everything = self._glossary.terms.values()
        terms = [term for term in everything if not wanted or wanted in self._searchable(term)]
        terms.sort(key=lambda term: (_distance(term, wanted), term.key))
        key = current.key if current else self._start
        index = next((n for n, term in enumerate(terms) if term.key == key), None)
        self._lines.show(terms, 0 if is_new_filter and wanted else index)
        proposed = sum(not term.confirmed for term in everything)
        heading = plural(
            "Glossary of {work}: {count:,} term, {proposed:,} proposed",
            "Glossary of {work}: {count:,} terms, {proposed:,} proposed",
            len(everything),
            work=self._glossary.work.title,
            proposed=proposed,
        )
        self.retitle(heading)
        self.on_lines_moved()

    def on_input_changed(self) -> None:
        self.update()

    def on_input_submitted(self) -> None:
        self.set_focus(self._lines)

    def on_lines_moved(self) -> None:
        term = self._lines.current
        self.query_one(Prose).show(self._about(term) if term else ())

    async def on_lines_clicked(self, event: Lines.Clicked) -> None:
        if event.times > 1:
            await self.action_edit()

    def action_filter(self) -> None:
        self.set_focus(self._filter)

    def action_back(self) -> None:
        if self.focused is self._filter:
            self.set_focus(self._lines)
        else:
            self.dismiss(None)

    async def action_add(self) -> None:
        await edit_term(self, self._glossary, Term("", ""))

    async def action_edit(self) -> None:
        if term := self._lines.current:
            await edit_term(self, self._glossary, term, self._about(term))

    def action_confirm(self) -> None:
        if term := self._lines.current:
            term_commands.confirm_terms(self._glossary, [term.key])
            self._lines.action_move(1)

    def action_confirm_all(self) -> None:
        term_commands.confirm_terms(self._glossary, [term.key for term in self._lines.items])

    def action_delete(self) -> None:
        if term := self._lines.current:
            term_commands.delete_term(self._glossary, term.key)

    def action_undo(self) -> None:
        self.undo_in(self._glossary.work)

    async def action_uses(self) -> None:
        if term := self._lines.current:
            heading = _("Lines with {term}", term=term.source)
            uses = list(term_commands.uses(self._glossary, term))
            pick = Pick(heading, uses, _draw_use, lambda place: texts.sides(*place, self.ink))
            await self.ask(pick, self._leave_for)

    def _leave_for(self, place: Place) -> None:
        self.dismiss(place)

    def _find_alike(self) -> None:
        alike: dict[str, list[str]] = {}
        for one, other in near_duplicates(list(self._glossary.terms.values())):
            alike.setdefault(one.key, []).append(other.source)
            alike.setdefault(other.key, []).append(one.source)
        self._alike = alike
        self._lines.post_message(Lines.Moved())
        self._lines.refresh()

    def _standing(self, term: Term) -> str:
        if term.rivals or term.suggestion:
            return N_("conflict")
        return status_of(term)

    def _searchable(self, term: Term) -> str:
        words = (term.source, *term.aliases, term.target, term.note, shown(self._standing(term)))
        return " ".join((*words, _("similar") if term.key in self._alike else "")).casefold()

    def _draw(self, term: Term, width: int, ink: Ink) -> Text:
        glyph = {
            "conflict": ("⚑", ink.bad),
            "confirmed": ("✓", ink.good),
            "proposed": ("○", ink.muted),
            "advisory": ("·", ink.muted),
        }
        column = min(30, width // 3)
        return Text.assemble(
            " ",
            glyph[self._standing(term)],
            " ",
            fitted(texts.row(" / ".join((term.source, *term.aliases))), column),
            " ",
            fitted(texts.row(term.target, ink.term), column - 4),
            (" ≈ " if term.key in self._alike else "   ", ink.warning),
            texts.row(term.note, ink.muted),
        )

    def _about(self, term: Term) -> list[Paragraph]:
        ink, uses = self.ink, list(term_commands.uses(self._glossary, term))
        translations = (job.checker.sheet[id].words for job, id in uses if job.state(id).revision)
        counts = rendering_counts(self._glossary.matcher, term, translations).most_common()
        suggestion = term.suggestion and _("suggests {rendering}", rendering=term.suggestion)
        facts = {
            shown(self._standing(term)): plural(
                "in {count:,} line", "in {count:,} lines", len(uses)
            ),
            _("translated as"): ", ".join(f"{rendering} ×{count}" for rendering, count in counts),
            _("also proposed"): ", ".join(term.rivals),
            _("the model"): suggestion,
            _("similar"): ", ".join(self._alike.get(term.key, ())),
            _("variants"): ", ".join(term.variants),
            _("forbidden"): ", ".join(term.forbidden),
        }
        return labelled(((name, Text(one_row(f))) for name, f in facts.items() if f), ink.muted)


def _distance(term: Term, wanted: str) -> int:
    """Ranks a term that the filter finds: the exact match, then those that start like it."""
    names = [name.casefold() for name in (term.source, *term.aliases, term.target)]
    if not wanted or wanted == names[0]:
        return 0
    if wanted in names:
        return 1
    return 2 if any(name.startswith(wanted) for name in names) else 3


def _draw_use(place: Place, _width: int, ink: Ink) -> Text:
    job, id = place
    text = texts.readable(job, id, job.state(id).translation.text or job.segment(id).text)
    return Text.assemble(
        texts.address(job, id, ink), texts.segment_glyph(job, id, ink), " ", one_row(text)
    )
