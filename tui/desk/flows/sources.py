"""Noticing that a source was changed while it is open, and reading it again."""

import asyncio

from diglot.core.base.messages import _
from diglot.core.base.threads import abandonable
from diglot.core.library.reading import has_changed, size_and_time
from diglot.core.store.job import Job
from diglot.tui.desk.view import DeskView

_WATCH_SECONDS = 2
_CONNECTION = ("provider", "model", "base_url")


async def watch(desk: DeskView) -> None:
    """A file is read only when its size or time is new. Its disk may be slow or gone."""
    verdicts: dict[Job, tuple[str, bool]] = {}

    def is_outdated(job: Job) -> bool:
        stamp = size_and_time(job.path)
        if not stamp or job.record.stamp.startswith(f"{stamp} "):
            return False
        if job not in verdicts or verdicts[job][0] != stamp:
            verdicts[job] = stamp, has_changed(job.record, job.settings)
        return verdicts[job][1]

    while True:
        await asyncio.sleep(_WATCH_SECONDS)
        desk.outdated = await abandonable(lambda: list(filter(is_outdated, desk.session.jobs)))


async def read_again(desk: DeskView) -> None:
    if desk.outdated:
        await reopen(desk)
    else:
        desk.say(_("No source has changed."))


async def reopen(desk: DeskView) -> None:
    """It keeps a model that the person has switched to, which holds for all the files."""
    for worker in desk.diglot.writing:
        await worker.wait()
    first, *others = (
        {name: job.choices.named.get(name, "") for name in _CONNECTION} for job in desk.session.jobs
    )
    desk.diglot.open_again(first if all(other == first for other in others) else {})
