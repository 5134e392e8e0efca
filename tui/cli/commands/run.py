from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from diglot.core.base.errors import Exit
from diglot.core.base.messages import _
from diglot.tui.cli import options
from diglot.tui.cli.commands.quote import complain_of_errors, totals
from diglot.tui.cli.commands.stored_jobs import restart_jobs, restart_option
from diglot.tui.cli.option_groups import GroupedCommand
from diglot.tui.cli.output import complain, say


@click.command("run", cls=GroupedCommand)
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@options.translating
@options.appeals
@options.take_edits
@click.option("--archive", type=options.PATH, help="Move each finished source into this folder.")
@click.option(
    "--batch/--no-batch",
    default=None,
    help="Use the provider's batch service: half the price, but up to a day's wait. --no-batch "
    "cancels a pending batch.",
)
@restart_option
@click.option(
    "--dry-run",
    is_flag=True,
    help="Show the word count and the estimated price, and translate nothing.",
)
def command(
    paths: tuple[Path, ...],
    force: bool,
    overwrite: bool,
    take_edits: bool,
    archive: Path | None,
    batch: bool | None,
    restart: bool,
    dry_run: bool,
    **values: Any,
) -> Exit:
    """Translate without the desk. Each file is written when it is complete."""
    from diglot.core.session.forecast import estimate_by_sample
    from diglot.core.session.hearing import to_transcribe
    from diglot.core.session.opening import Mode
    from diglot.core.session.quote import quote_for
    from diglot.core.session.session import Session
    from diglot.core.session.unattended import Unattended
    from diglot.core.session.window import Window
    from diglot.tui.cli.headless import conclude, progress, run_to_end, tell_notices
    from diglot.tui.cli.hearing import transcribe

    async def run(session: Session) -> Exit:
        async with session:
            session.scheduler.batcher.choose(batch, session.jobs)
            tell_notices(session)
            unfinished = (job for job in session.jobs if not job.progress.tally().complete)
            for advice in filter(None, {session.models.of(job).advice for job in unfinished}):
                complain(advice)
            if dry_run:
                sized = await quote_for(session)
                tell_notices(session)
                say(totals(sized))
                return complain_of_errors(session)
            unattended = Unattended(session, force, overwrite, take_edits, archive)
            if unattended.needs_survey:
                complain(_("Opening every file once, before any is translated."))
            if session.roster.waiting and not unattended.needs_survey:
                if not (quote := await estimate_by_sample(session)).is_empty:
                    say(str(quote))
                    say(
                        _("This estimate is from a sample of the files. --dry-run counts them all.")
                    )
            elif not (quote := await unattended.survey()).is_empty:
                say(str(quote))
            with progress(session) as tick:
                await unattended.translate(tick)
            return conclude(unattended)

    mode = Mode.NORMAL
    if dry_run:
        mode = Mode.DRY_RESTART if restart else Mode.DRY_RUN
    window = Window.BATCH if batch else Window.FEW
    chosen = replace(options.to_options(values), ignored=archive, mode=mode, window=window)
    unheard = [] if dry_run else to_transcribe(paths, chosen)
    failed = [path for path in unheard if not transcribe(path, chosen)]
    if not (paths := tuple(path for path in paths if path not in failed)):
        return Exit.ERROR
    if restart and not dry_run:
        restart_jobs(paths, chosen)
    code = run_to_end(run(Session(paths, chosen)))
    return Exit.ERROR if failed else code
