"""Editing the brief, and having the drafts that did not know it made again."""

from diglot.core.base.messages import _, plural
from diglot.core.commands import briefing
from diglot.tui.desk.brief_pane import BriefPane, why_empty
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.brief import BriefScreen
from diglot.tui.screens.questions import Choice


async def edit_brief(desk: DeskView) -> None:
    glossary = desk.job.glossary

    async def offer_redo(changed: bool) -> None:
        for pane in desk.query(BriefPane):
            pane.reread()
        drafts = len(briefing.redoable_drafts(glossary)) if changed else 0
        if drafts and desk.session.models.planner(desk.job).takes_instructions:
            question = plural(
                "Translate {count} unapproved draft again with the new brief? Your edits stay.",
                "Translate {count:,} unapproved drafts again with the new brief? Your edits stay.",
                drafts,
            )
            choices = {"r": _("translate again"), "k": _("keep them")}
            await desk.ask(Choice(_("The brief is saved"), question, choices), redo)

    def redo(choice: str) -> None:
        if choice == "r":
            briefing.redo_drafts(glossary)

    await desk.ask(BriefScreen(glossary, why_empty(desk)), offer_redo)
