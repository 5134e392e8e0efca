"""Keeping a segment or a section as it is, and having it translated after all."""

from collections.abc import Sequence

from diglot.core.base.messages import plural
from diglot.core.commands import scope
from diglot.core.domain.outline import section_around
from diglot.tui.desk.view import DeskView


def toggle_segment(desk: DeskView) -> None:
    _toggle(desk, [desk.at])


def toggle_section(desk: DeskView) -> None:
    _toggle(desk, section_around(desk.at, desk.job.document.segments))


def _toggle(desk: DeskView, ids: Sequence[int]) -> None:
    """The segment at the cursor decides which way it goes."""
    job = desk.job
    before, key = job.progress.tally().kept, desk.key("undo")
    if job.state(desk.at).is_kept:
        scope.include(job, ids)
        said = plural(
            "{count:,} segment will be translated. {key} undoes that.",
            "{count:,} segments will be translated. {key} undoes that.",
            before - job.progress.tally().kept,
            key=key,
        )
    else:
        scope.keep(job, ids)
        said = plural(
            "{count:,} segment stays in the source language. {key} undoes that.",
            "{count:,} segments stay in the source language. {key} undoes that.",
            job.progress.tally().kept - before,
            key=key,
        )
    desk.say(said)
