"""Adding or changing one term, and deciding about the lines that this affects."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from rich.text import Text
from textual.app import ComposeResult

from diglot.core.base.messages import N_, _, plural, shown
from diglot.core.commands import terms as term_commands
from diglot.core.commands.corrections import CorrectionCase, changed_terms
from diglot.core.commands.terms import AffectedLine, TermChangePolicy
from diglot.core.domain.terms import Term
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job
from diglot.tui.screens.base import Dialog, Page
from diglot.tui.screens.questions import Choice, Form, Question
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.differences import from_first_change
from diglot.tui.widgets.lines import Lines
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import labelled

_LISTS = {
    "aliases": (N_("Aliases"), N_("other spellings in the source; separate with ;")),
    "variants": (N_("Variants"), N_("other translations that are allowed")),
    "forbidden": (N_("Forbidden"), N_("translations that must not be used")),
}


async def edit_term(
    page: Page[Any], glossary: Glossary, term: Term, above: Sequence[Paragraph] = ()
) -> None:
    """A term that is not in the glossary is added, and its fields are only where to start."""
    old_key = term.key if term.key in glossary.terms else None
    questions = {
        "source": Question(_("Source"), term.source),
        "target": Question(_("Translation"), term.target, _("type = to keep it untranslated")),
        "note": Question(_("Note"), term.note, _("such as a gender or a role")),
        **{
            n: Question(shown(label), "; ".join(getattr(term, n)), shown(hint))
            for n, (label, hint) in _LISTS.items()
        },
    }

    def read(answers: dict[str, str]) -> Term:
        lists = {n: tuple(filter(None, re.split(r"\s*[;；]\s*", answers[n]))) for n in _LISTS}
        new = replace(term, **(answers | lists))
        term_commands.validate(new)
        return new

    async def preview(answers: dict[str, str]) -> None:
        new = read(answers)
        old = glossary.terms.get(old_key or new.key)

        def apply(remedy: TermChangePolicy) -> None:
            term_commands.set_term(glossary, new, remedy, old_key)

        if effects := term_commands.effects(glossary, new, old):
            await page.ask(Effects(new, effects), apply)
        else:
            apply(TermChangePolicy.REPLACE)

    heading = _("Change the term") if old_key else _("Add a term")
    start = "target" if term.source else "source"
    await page.ask(Form(heading, questions, above, start, check=read), preview)


async def offer_term(page: Page[Any], case: CorrectionCase) -> None:
    """After a correction is accepted: for each term that it renders in another way, in turn."""
    job, id = case[:2]
    for term in reversed(list(changed_terms(case))):  # The last screen that is shown is on top.
        text = _(
            "The glossary translates {term} as {rendering}, but the correction does not.",
            rendering=job.glossary.terms[term.key].rendering,
            term=term.source,
        )
        ways = {"g": _("change the glossary and the other lines")}
        await page.ask(
            Choice(_("The correction changes a term"), text, ways),
            partial(_edit_offered, page, job, id, term),
        )


async def _edit_offered(page: Page[Any], job: Job, id: int, term: Term, _key: str) -> None:
    await edit_term(page, job.glossary, term, texts.sides(job, id, page.ink))


class Effects(Dialog[TermChangePolicy | None]):
    KEYS = "effects"

    def __init__(self, term: Term, effects: Sequence[AffectedLine]) -> None:
        super().__init__(classes="wide")
        own = sum(effect.job.state(effect.id).protected for effect in effects)
        self.heading = plural(
            "{source} is {rendering}. This affects {count:,} line, {own} edited or approved",
            "{source} is {rendering}. This affects {count:,} lines, {own} edited or approved",
            len(effects),
            source=term.source,
            rendering=term.rendering,
            own=own,
        )
        self._effects, self._lines = effects, Lines(_draw)

    def compose_body(self) -> ComposeResult:
        yield self._lines
        yield Prose(id="preview")

    def on_mount(self) -> None:
        self._lines.show(self._effects)
        self.set_focus(self._lines)
        self.on_lines_moved()

    def on_lines_moved(self) -> None:
        job, id, before, after = self._effects[self._lines.index]
        rows = [
            (_("translation"), texts.change(job, id, before.text, after.text, self.ink)),
            (_("source"), texts.source_text(job, id, self.ink)),
        ]
        if after == before:
            problem = _("Nothing to replace: it stays flagged.")
            advice = _("If the line uses another translation, list that under Forbidden.")
            rows.insert(0, ("", Text(f"{problem} {advice}", self.ink.warning)))
        self.query_one(Prose).show(labelled(rows, self.ink.muted))

    def action_replace(self) -> None:
        self.dismiss(TermChangePolicy.REPLACE)

    def action_retranslate(self) -> None:
        self.dismiss(TermChangePolicy.RETRANSLATE)

    def action_flag(self) -> None:
        self.dismiss(TermChangePolicy.FLAG)


def _draw(effect: AffectedLine, _width: int, ink: Ink) -> Text:
    job, id, before, after = effect
    change = from_first_change(texts.change(job, id, before.text, after.text, ink))
    glyph = texts.segment_glyph(job, id, ink) if after != before else Text("⚑", ink.bad)
    return Text.assemble(texts.address(job, id, ink), glyph, " ", change)
