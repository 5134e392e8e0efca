"""What a session is doing and what it has cost, in a few words."""

from math import ceil

from diglot.core.base.messages import N_, _, shown
from diglot.core.base.money import dollars_of, money
from diglot.core.session.session import Session

_STAGES = {
    "brief": N_("reading the text"),
    "introduction": N_("writing the introduction"),
    "curator": N_("cleaning up the glossary"),
}


def activity(session: Session) -> str:
    scheduler = session.scheduler
    if (share := video_written(session)) is not None:
        return _("writing the video, {share}", share=f"{share:.0%}")
    if scheduler.halt:
        return _("budget reached") if scheduler.halt.over_budget else _("stopped")
    if scheduler.paused:
        return _("paused")
    if scheduler.at_brief and scheduler.is_idle:
        return _("waiting for you")
    if wait := scheduler.pace.wait:
        return _("waiting {seconds} s", seconds=ceil(wait))
    if scheduler.dispatcher.preparing:
        what, fraction = scheduler.dispatcher.preparing
        return what if fraction is None else f"{what} {fraction:.0%}"
    if scheduler.batcher.waiting_for:
        return scheduler.batcher.waiting_for
    if scheduler.is_idle and not session.roster.waiting:
        return ""
    left = session.seconds_left()
    stage = next((job.activity.stages[0] for job in session.jobs if 0 in job.activity.stages), None)
    # Among many files some such stage is always under way, and the time left says more.
    if stage and (left is None or len(session.roster.all) == 1):
        return shown(_STAGES.get(stage, stage))
    if left is None and any("proofread" in job.activity.stages.values() for job in session.jobs):
        return _("proofreading")
    return _("working") if left is None else _("{time} left", time=clock(left))


def video_written(session: Session) -> float | None:
    """Returns the share that is done of the video that is being written, if one is."""
    shares = (job.activity.video_written for job in session.jobs)
    return next((share for share in shares if share is not None), None)


def spent(session: Session) -> str:
    """Returns the cost so far: in dollars, or in tokens if a model's price is not known."""
    rows = session.spending()
    tokens = sum(row.usage.all_input_tokens + row.usage.output_tokens for row in rows)
    if not tokens:
        return ""
    dollars = dollars_of(row.dollars for row in rows)
    if dollars is None:
        return _("{count:,} tokens", count=tokens)
    return money(dollars) if dollars else ""


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
