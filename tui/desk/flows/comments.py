"""Leaving a comment, and answering one."""

from diglot.core.base.messages import _
from diglot.core.commands import commenting
from diglot.core.commands.inbox import thread_of
from diglot.core.domain.comments import Comment
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.questions import Form, Question
from diglot.tui.widgets import texts
from diglot.tui.widgets.prose import Paragraph
from diglot.tui.widgets.remarks import comment_lines


async def add(desk: DeskView) -> None:
    job, id = desk.place
    above = texts.sides(job, id, desk.ink)
    earlier = [line for each in job.state(id).comments for line in comment_lines(each, desk.ink)]
    question = Question("", hint=_("It goes into the report, never into the output."))

    def save(answers: dict[str, str]) -> None:
        if answers["text"]:
            commenting.add(job, id, answers["text"])

    form = Form(_("Comment on segment {id}", id=id), {"text": question}, [*above, *earlier])
    await desk.ask(form, save)


async def answer(desk: DeskView) -> None:
    if not (item := desk.item) or not isinstance(item.first.about, Comment):
        return
    thread = thread_of(item.first)

    def save(answers: dict[str, str]) -> None:
        if answers["text"]:
            commenting.answer(thread, answers["text"])

    above: list[Paragraph] = [
        *texts.sides(thread.job, thread.id, desk.ink),
        *comment_lines(thread.comment, desk.ink),
    ]
    await desk.ask(Form(_("Answer the comment"), {"text": Question("")}, above), save)
