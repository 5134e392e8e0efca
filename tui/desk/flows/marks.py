"""Editing what stands around a translation: its note, speaker, heading and placement."""

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, message
from diglot.core.commands import editing
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.questions import Form, Question
from diglot.tui.widgets import texts


async def edit_marks(desk: DeskView) -> None:
    job, id = desk.job, desk.at
    old, speaker = job.state(id).translation, editing.speaker_of(job, id)
    offered = {
        "note": Question(_("Note"), old.note, _("one short line, shown at the top")),
        "speaker": Question(_("Speaker"), speaker, _("who starts to speak here")),
        "heading": Question(_("Heading"), old.heading, _("shown before this segment")),
        "top": Question(_("Top"), old.top, _("show it at the top of the screen")),
        "para": Question(_("Paragraph"), old.para, _("a new one starts here")),
    }
    questions: dict[str, Question] = {
        name: question for name, question in offered.items() if name in job.profile.marks
    }
    if not questions:
        raise DiglotError(
            _("The profile {name} has no notes, speakers or headings.", name=job.record.profile)
        )
    if not job.state(id).revision:
        raise DiglotError(_("Translate the segment first."))
    if speaker and "speaker" in questions:
        questions["everywhere"] = Question(
            _("Rename"), False, _("wherever {name} speaks", name=texts.row(speaker))
        )

    def apply(answers: dict[str, str]) -> None:
        everywhere = answers.pop("everywhere", "")
        if answers.get("speaker") == speaker:
            del answers["speaker"]
        marks = {
            n: bool(v) if isinstance(offered[n].value, bool) else v for n, v in answers.items()
        }
        with job.work.command(message("change the marks of segment {id}", id=id)):
            if everywhere and "speaker" in answers:
                editing.rename_speaker(job, speaker, answers["speaker"])
            if (new := replace(job.state(id).translation, **marks)) != job.state(id).translation:
                editing.revise(job, id, new, "marks")

    await desk.ask(
        Form(_("Segment {id}", id=id), questions, [texts.translation_text(job, id, desk.ink)]),
        apply,
    )
