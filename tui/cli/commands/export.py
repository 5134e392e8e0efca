from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from diglot.core.base.errors import DiglotError, Exit
from diglot.core.base.messages import _
from diglot.tui.cli import options


@click.command("export")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@options.to
@options.work
@options.writing
@options.formats
@options.force
@options.take_edits
def command(
    paths: tuple[Path, ...], force: bool, overwrite: bool, take_edits: bool, **values: Any
) -> Exit:
    """Write the output from what is stored, with no model."""
    from diglot.core.session.session import Session
    from diglot.core.session.unattended import Unattended
    from diglot.tui.cli.headless import conclude, run_to_end

    values["to"] = values["to"] or target_of(paths)

    async def export(session: Session) -> Exit:
        async with session:
            unattended = Unattended(session, force, overwrite, take_edits)
            await unattended.export()
            return conclude(unattended)

    chosen = options.to_options({**values, "provider": "none"}, in_passing=True)
    return run_to_end(export(Session(paths, replace(chosen, in_turn=True))))


def target_of(paths: tuple[Path, ...]) -> str | None:
    """The language that these files are going into, where that is the only one."""
    from diglot.core.config.choices import Choices
    from diglot.core.store import catalog
    from diglot.core.text.languages import resolve_language

    tags = {entry.target_language for entry in catalog.under(paths)}
    if len(tags) > 1 and resolve_language(Choices().settings.to).tag not in tags:
        raise DiglotError(
            _("There are jobs into {tags}. Name one with --to.", tags=", ".join(sorted(tags)))
        )
    return tags.pop() if len(tags) == 1 else None
