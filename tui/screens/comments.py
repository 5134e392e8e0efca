"""Every comment in the open files, to be answered and resolved."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from diglot.core.base.messages import _
from diglot.core.commands import commenting
from diglot.core.commands.commenting import Thread
from diglot.core.commands.undo import Place
from diglot.core.store.job import Job
from diglot.tui.safe import one_row
from diglot.tui.screens.cases import CasesScreen
from diglot.tui.screens.questions import Form, Question
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.prose import Paragraph, Prose
from diglot.tui.widgets.remarks import comment_lines


class CommentsScreen(CasesScreen[Thread]):
    KEYS = "comments"

    def __init__(self, jobs: Sequence[Job], start: Place) -> None:
        key = self.key("comment")
        empty = _("There are no comments. At the desk, {key} leaves one.", key=key)
        super().__init__(jobs, start, _draw, empty)

    def on_mount(self) -> None:
        threads = commenting.threads(self._jobs)
        here = (n for n, thread in enumerate(threads) if thread[:2] == self._start)
        waiting = (n for n, thread in enumerate(threads) if not thread.comment.resolved)
        self._lines.show(threads, next(here, next(waiting, 0)))
        self.set_focus(self._lines)
        self.update()

    def update(self) -> None:
        threads = commenting.threads(self._jobs)
        self._lines.show(threads)
        done = sum(thread.comment.resolved for thread in threads)
        self.retitle(
            _("Comments: {open} open, {resolved} resolved", open=len(threads) - done, resolved=done)
        )
        self.on_lines_moved()

    def on_lines_moved(self) -> None:
        thread = self._lines.current
        self.query_one(Prose).show(self._about(thread) if thread else ())

    async def action_answer(self) -> None:
        def save(thread: Thread, answers: dict[str, str]) -> None:
            if answers["text"]:
                commenting.answer(thread, answers["text"])

        if thread := self._lines.current:
            form = Form(_("Answer the comment"), {"text": Question("")}, self._about(thread))
            await self.ask(form, partial(save, thread))

    def action_resolve(self) -> None:
        if thread := self._lines.current:
            if thread.comment.resolved:
                commenting.reopen(thread)
            else:
                commenting.resolve(thread)
                self._lines.action_move(1)

    def _about(self, thread: Thread) -> list[Paragraph]:
        sides = texts.sides(thread.job, thread.id, self.ink)
        return [*sides, *comment_lines(thread.comment, self.ink)]


def _draw(thread: Thread, _width: int, ink: Ink) -> Text:
    comment = thread.comment
    return Text.assemble(
        texts.address(thread.job, thread.id, ink),
        ("✓ ", ink.good) if comment.resolved else ("✉ ", ink.warning),
        (f"{one_row(comment.author)}  ", ink.muted),
        (f"↳{len(comment.answers)}  " if comment.answers else "", ink.live),
        (one_row(comment.text), ink.muted if comment.resolved else ""),
    )
