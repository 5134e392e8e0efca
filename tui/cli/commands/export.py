from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from diglot.core.base.errors import Exit
from diglot.tui.cli import options


@click.command("export")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@options.to
@options.work
@options.writing
@options.formats
@options.burn
@options.force
@options.take_edits
def command(
    paths: tuple[Path, ...], force: bool, overwrite: bool, take_edits: bool, **values: Any
) -> Exit:
    """Write the stored translation to a file. No model is used."""
    from diglot.core.session.opening import Mode
    from diglot.core.session.session import Session
    from diglot.core.session.unattended import Unattended
    from diglot.core.session.window import Window
    from diglot.tui.cli.headless import conclude, progress, run_to_end

    async def export(session: Session) -> Exit:
        async with session:
            unattended = Unattended(session, force, overwrite, take_edits)
            with progress(session) as draw:
                await unattended.export(draw)
            return conclude(unattended)

    chosen = options.to_options({**values, "provider": "none"})
    return run_to_end(export(Session(paths, replace(chosen, mode=Mode.ONE_OFF, window=Window.FEW))))
