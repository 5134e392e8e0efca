import sys
from pathlib import Path
from typing import Any

import click

from diglot.core.base.command_line import command_line
from diglot.core.base.errors import Exit, UsageError
from diglot.core.base.messages import _
from diglot.tui.cli import options
from diglot.tui.cli.commands.stored_jobs import restart_jobs, restart_option
from diglot.tui.cli.option_groups import GroupedCommand
from diglot.tui.cli.output import complain


@click.command("open", cls=GroupedCommand)
@click.argument("paths", nargs=-1, type=options.PATH)
@options.translating
@options.setting("pause_at_brief")
@restart_option
def command(
    paths: tuple[Path, ...], force: bool, overwrite: bool, restart: bool, **values: Any
) -> int:
    """Open the review desk. With no PATH, pick a recent job or a file."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        flags = values | options.to_options(values).choices.stored
        # These have no --no- form.
        switches = {"force": force, "overwrite": overwrite, "restart": restart}
        switches["burn"] = flags.pop("burn")
        flags |= {name: True for name, is_on in switches.items() if is_on}
        flags["pause_at_brief"] = None  # `run` has nobody to wait for.
        command = command_line("run", *(paths or ["PATH"]), **flags)
        raise UsageError(
            _("The desk needs a terminal. `{command}` works without one.", command=command)
        )
    from diglot.tui.app import DiglotApp

    app = DiglotApp(paths, options.to_options(values), force=force, overwrite=overwrite)
    if restart:
        restart_jobs(paths, app.options)
    farewell = app.run()
    if isinstance(farewell, Exception):
        raise farewell
    if farewell:
        complain(farewell)
    return app.return_code or Exit.COMPLETE
