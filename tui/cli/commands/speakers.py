from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from diglot.core.base.errors import DiglotError, Exit
from diglot.core.base.messages import _
from diglot.tui.cli import options
from diglot.tui.cli.output import say


@click.command("speakers")
@click.argument("path", type=options.PATH)
@options.to
@options.work
@options.model
@options.writing
def command(path: Path, overwrite: bool, **values: Any) -> Exit:
    """Add speaker labels to a finished transcript. Its words do not change."""
    from diglot.core.exchange.delivery import check_vacancy
    from diglot.core.pipeline.scheduling.scheduler import run_tasks
    from diglot.core.pipeline.tasks.speakers import SpeakersTask
    from diglot.core.session.opening import Mode
    from diglot.core.session.session import Session
    from diglot.core.session.unattended import Unattended
    from diglot.tui.cli.headless import conclude, run_to_end

    async def label(session: Session) -> Exit:
        async with session:
            for job in session.jobs:
                if "speaker" not in job.profile.marks:
                    raise DiglotError(
                        _(
                            "{path} has the profile {profile}, which has no speaker labels. "
                            "Translate it with --profile transcript.",
                            path=job.path,
                            profile=job.record.profile,
                        )
                    )
                if not job.progress.tally().complete:
                    raise DiglotError(
                        _("{path} is not finished. Translate it first.", path=job.path)
                    )
                if not overwrite:
                    await check_vacancy(job, session.destinations[job])
                # In turn, so that each request knows the names that were given before it.
                runs = (
                    [id for id in chunk.ids if not job.state(id).is_excluded]
                    for chunk in job.progress.chunks
                )
                await run_tasks(job, [partial(SpeakersTask, job, ids) for ids in runs if ids])
                labels = sum(bool(state.translation.speaker) for state in job.states)
                say(_("Speaker labels: {count}.", count=labels))
            unattended = Unattended(session, overwrite=overwrite)
            await unattended.export()
            return conclude(unattended)

    chosen = replace(options.to_options(values), mode=Mode.FOLLOW_UP)
    return run_to_end(label(Session([path], chosen)))
