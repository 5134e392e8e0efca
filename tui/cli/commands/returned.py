from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

import click

from diglot.core.base.command_line import command_line
from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.tui.cli import options
from diglot.tui.cli.output import complain, say


@click.command("import")
@click.argument("path", type=options.PATH)
@click.argument("returned", type=options.PATH)
@options.to
@click.option(
    "--accept", is_flag=True, help="Accept the corrections, except those that need your review."
)
@click.option("--encoding", metavar="NAME", help="The file's encoding.  [default: detected]")
def command(path: Path, returned: Path, accept: bool, to: str | None, encoding: str | None) -> None:
    """Import a reviewer's corrections and comments. RETURNED is a Word table, XLIFF or output."""
    from diglot.core.commands.intake import take_in
    from diglot.core.config.choices import Choices
    from diglot.core.exchange.returns import read_returned
    from diglot.core.library.following import follow_texts
    from diglot.core.session.opening import Mode, Options, open_library
    from diglot.core.session.session import Session
    from diglot.core.store import catalog
    from diglot.core.text.languages import resolve_language
    from diglot.tui.cli.headless import run_to_end, tell_notices
    from diglot.tui.cli.receipt import receipt_lines

    named = resolve_language(to).tag if to else None
    with open_library() as library:
        follow_texts(library, [path], named)
    # Only files that have a job are opened: in a folder, the returned file may lie among them.
    by_target: defaultdict[str, list[Path]] = defaultdict(list)
    for entry in catalog.under([path], named):
        if not (entry.archived and path.is_dir()):
            by_target[entry.target_language].append(Path(entry.path))

    async def take() -> None:
        async with AsyncExitStack() as held:
            jobs, errors = [], []
            for tag, paths in by_target.items():
                chosen = Options(Choices({"to": tag, "provider": "none"}), mode=Mode.ONE_OFF)
                session = await held.enter_async_context(Session(paths, chosen))
                tell_notices(session)
                jobs += session.jobs
                errors += session.errors
            if not jobs:
                problem = _(
                    "{path} has no job yet. `{command}` starts one.",
                    path=path,
                    command=command_line("open", path, to=named),
                )
                raise DiglotError("\n".join(errors) or problem)
            for error in errors:  # It may be why the file finds no job.
                complain(error)
            file = read_returned(jobs, returned, encoding)
            say("\n".join(receipt_lines(file, take_in(file, accept=accept))))

    run_to_end(take())
