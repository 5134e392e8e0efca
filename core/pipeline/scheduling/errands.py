"""Requests that are made on their own, outside any run."""

from collections.abc import Sequence

from diglot.core.base.errors import DiglotError
from diglot.core.pipeline.planning import TaskFactory
from diglot.core.pipeline.scheduling.budget import Budget
from diglot.core.pipeline.scheduling.models import Models
from diglot.core.pipeline.scheduling.scheduler import Scheduler
from diglot.core.store.job import Job


async def perform(job: Job, tasks: Sequence[TaskFactory]) -> None:
    """Makes some requests one after another, outside any run. Raises if one of them fails."""
    models = Models()
    models.require_instructions(job)
    scheduler = Scheduler(models, Budget(job.settings.budget, [job]))
    try:
        for make in tasks:
            scheduler.add_task(job, make)
            await scheduler.run(until_idle=True)
            if scheduler.halt:
                raise DiglotError(scheduler.halt.reason)
            if scheduler.warnings:
                raise DiglotError(scheduler.warnings[0])
    finally:
        await models.close()
