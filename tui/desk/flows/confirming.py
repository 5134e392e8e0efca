"""Confirming a segment, and approving chunks."""

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, plural
from diglot.core.commands import approving
from diglot.core.commands.undo import Place
from diglot.tui.desk.view import DeskView


def confirm(desk: DeskView) -> None:
    try:
        if not desk.job.state(desk.at).is_kept:
            approving.confirm(desk.job, desk.at)
    except DiglotError as error:
        desk.say(str(error))
        return
    go_on(desk)


def go_on(desk: DeskView) -> Place | None:
    """To the next segment that is not confirmed, among those that are listed."""
    for job, id in desk.round_trip(desk.scope, 1):
        if not (job.state(id).approved or job.state(id).is_kept) and desk.lists((job, id)):
            desk.go((job, id))
            return job, id
    desk.say(_what_is_next(desk))
    return None


def unconfirm(desk: DeskView) -> None:
    approving.unconfirm(desk.job, desk.at)


def approve(desk: DeskView) -> None:
    job, chunk = desk.job, desk.chunk
    try:
        approving.approve(job, chunk)
    except DiglotError as error:
        open_ids = (id for id in chunk.ids if job.blocking(id) or job.state(id).is_missing)
        marked = approving.first_major_mark(job, chunk.ids)
        desk.go((job, next(open_ids, marked or desk.at)))
        desk.say(str(error))
        return
    later = [*job.progress.chunks[chunk.number :], *job.progress.chunks[: chunk.number]]
    if following := next((each for each in later if not job.progress.tally(each).settled), None):
        desk.go((job, following.first), to_top=True)
    else:
        go_on(desk)


def approve_clean(desk: DeskView) -> None:
    done = approving.approve_clean(*desk.scope)
    said = plural("Approved {count} chunk.", "Approved {count} chunks.", done)
    for job in desk.scope:
        if marked := approving.first_major_mark(job, job.ids):
            desk.go((job, marked))
            why = _("The proofreader marked a major error here. Fix, dismiss or confirm this line.")
            desk.say(f"{said} {why}")
            return
    desk.say(f"{said} {_what_is_next(desk)}")


def unapprove(desk: DeskView) -> None:
    approving.unapprove(desk.job, desk.chunk)


def _what_is_next(desk: DeskView) -> str:
    if left := approving.unsettled_chunks(desk.scope):
        said = plural(
            "{count} chunk is not approved yet.", "{count} chunks are not approved yet.", left
        )
    else:
        said = _("Everything is approved. Press {key} to write the output.", key=desk.key("write"))
    if approving.unsettled_chunks(desk.session.jobs) > left:
        hint = _("Press {key} to include the other files.", key=desk.key("scope"))
        return f"{said} {hint}"
    return said
