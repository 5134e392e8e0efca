"""What a person does to the words of a segment, and to its marks."""

from collections.abc import Mapping

from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import N_, _, message
from diglot.core.commands.ordering import retry
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Author, Revision, Translation
from diglot.core.domain.state import OUTSIDE_EDIT, TYPED, Order, Ruling, Verdict
from diglot.core.store.job import Job
from diglot.core.store.source_corrections import spread_correction
from diglot.core.text.sentences import is_figure

_LABELS = {
    "fix": N_("fix segment {id}"),
    "drop": N_("drop segment {id}"),
    "restore": N_("restore segment {id}"),
}
"""What undo calls a revision with this cause."""


def keep_unsaved(job: Job, id: int, text: str | None) -> None:
    """Remembers an open editor's text. None means that it was closed without saving."""
    with job.work.transaction():
        job.change(id).keep_unsaved(text)
        adopt_suggestion(job, id)
        job.checker.check([id])


def discard_unsaved(job: Job, id: int, text: str) -> None:
    """Drops a cancelled edit, but keeps it in the history, since Esc is easy to mistype."""
    with job.work.transaction():
        if text.strip() not in ("", job.state(id).translation.text.strip()):
            typed = replace(job.state(id).translation, text=text, drop="")
            job.add_to_history(id, Revision(typed, Author.PERSON, "cancelled"))
        keep_unsaved(job, id, None)


def adopt_suggestion(job: Job, id: int) -> None:
    """Makes a held-back answer the draft of an empty segment, so that it is not paid for again."""
    state = job.state(id)
    if state.revision is None and state.unsaved is None and state.suggestions:
        first, *others = state.suggestions
        job.change(id).revise(Revision(first, Author.MODEL, "draft"), state.doubt).suggest(others)


def edit(job: Job, texts: Mapping[int, str]) -> None:
    """Sets the words and keeps the marks. Saving unchanged words makes them the person's too."""
    label = message("edit {count} segments", count=len(texts))
    if len(texts) == 1:
        label = message("edit segment {id}", id=min(texts))
    with job.work.command(label):
        for id, text in texts.items():
            old = job.state(id).translation
            translation = replace(old, text=text, drop="" if text.strip() else old.drop)
            revise(job, id, translation, TYPED)
            job.change(id).keep_unsaved(None)


def revise(job: Job, id: int, translation: Translation, cause: str) -> None:
    """Makes a translation the person's own."""
    with job.work.command(message(_LABELS.get(cause, N_("change segment {id}")), id=id)):
        is_seen = cause == TYPED or translation.text != job.state(id).translation.text
        revision = Revision(translation, Author.PERSON, cause)
        if cause in (TYPED, OUTSIDE_EDIT) and (timing := job.state(id).timing):
            job.change(id).retime(
                timing.after_edit(job.state(id).translation.text, translation.text)
            )
        doubt = None if is_seen else job.state(id).doubt
        job.change(id).revise(revision, doubt).cancel_model_work().clear_failure()


def toggle_drop(job: Job, id: int) -> None:
    translation = job.state(id).translation
    if not translation.drop:
        revise(job, id, replace(translation, drop=N_("by hand")), "drop")
    elif translation.text:
        revise(job, id, replace(translation, drop=""), "restore")
    else:
        with job.work.command(message("restore segment {id}", id=id)):
            instruction = "Translate all of this record. Do not drop it or leave anything out."
            job.change(id).revise(None, None).approve(False).order(Order(instruction)).allow_tries()
            # Else the checks would have the model take the restored sound out again.
            rulings = (
                Ruling(check, "", "", Verdict.RESTORED)
                for check in (CheckName.SOUND, CheckName.SPEAKER)
            )
            job.change(id).rule(rulings)


def correct_source(job: Job, id: int, text: str) -> None:
    """Mends the source for all its languages, not in its file, and has the line redrafted."""
    if not text.strip():
        raise DiglotError(_("A source cannot be empty. To leave the line out, drop it."))
    if len(job.row_of(id)) > 1:
        raise DiglotError(_("These sentences are joined. Separate them first."))
    with job.work.command(message("correct the source of segment {id}", id=id)):
        as_filed = text == job.document.segments[id - 1].text
        job.change(id).correct_source(None if as_filed else text)
        if job.segment(id).is_figure and is_figure(text, job.document.syntax.spans(text)):
            job.change(id).revise(Revision.figure(text), None).approve(False)
        else:
            retry(job, [id], Order())
        spread_correction(job, id)


def rename_speaker(job: Job, old: str, new: str) -> int:
    """Gives how many segments changed."""
    ids = [id for id in job.translated_ids() if speaker_of(job, id) == old]
    with job.work.command(message("rename {name}", name=old)):
        for id in ids:
            revise(job, id, replace(job.state(id).translation, speaker=new), "rename")
    return len(ids)


def speaker_of(job: Job, id: int) -> str:
    return job.state(id).translation.speaker or job.segment(id).speaker
