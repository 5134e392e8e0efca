"""Requests that are made on their own, outside any run."""

from collections.abc import Sequence

from diglot.core.base.errors import DiglotError
from diglot.core.pipeline.planning import Errand
from diglot.core.pipeline.scheduling.budget import Budget
from diglot.core.pipeline.scheduling.models import Models
from diglot.core.pipeline.scheduling.scheduler import Scheduler
from diglot.core.store.job import Job


async def perform(job: Job, errands: Sequence[Errand]) -> None:
    """Some requests on their own, one after another. Raises if one of them fails."""
    models = Models()
    models.require_instructions(job)
    scheduler = Scheduler(models, Budget(job.settings.budget, [job]))
    try:
        for errand in errands:
            scheduler.errand(job, errand)
            await scheduler.run(until_idle=True)
            if problems := [scheduler.halt.reason] if scheduler.halt else scheduler.warnings:
                raise DiglotError(problems[0])
    finally:
        await models.close()
