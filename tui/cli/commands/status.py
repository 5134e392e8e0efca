from pathlib import Path

import click

from diglot.core.base.errors import DiglotError, Exit
from diglot.core.base.messages import _, shown
from diglot.tui.cli import options
from diglot.tui.cli.output import complain, say, say_json, summary


@click.command("status")
@click.argument("paths", nargs=-1, type=options.PATH)
@click.option("--to", metavar="LANGUAGE", help="Only the jobs into this language.")
@click.option("--work", metavar="NAME", help="Only this work's jobs.")
@options.as_json
def command(paths: tuple[Path, ...], to: str | None, work: str | None, as_json: bool) -> Exit:
    """Show how far the jobs on these files have come, or every job."""
    from diglot.core.base.files import is_there
    from diglot.core.exchange.status import status_of
    from diglot.core.store import catalog
    from diglot.core.store.snapshot import Snapshot
    from diglot.core.text.languages import resolve_language

    entries = catalog.under(paths) if paths else catalog.recent()
    if to:
        entries = [entry for entry in entries if entry.target_language == resolve_language(to).tag]
    if work:
        entries = [e for e in entries if e.work_folder == catalog.named_work_folder(work)]
    errors = [
        _("{path}: no such file, and no job on it.", path=p)
        for p in paths
        if not is_there(p) and not catalog.under([p])
    ]
    statuses = []
    for entry in entries:
        try:
            statuses.append(status_of(Snapshot.load(entry), str if as_json else shown))
        except DiglotError as error:
            errors.append(str(error))
    if as_json:
        say_json({"jobs": statuses})
    elif not entries and not errors:
        say(_("No jobs yet. `diglot PATH` starts one."))
    else:
        for status in statuses:
            say("\n".join(summary(status)))
            if status["output"] and status["written"]:
                say("  " + _("Written: {path}", path=status["output"]))
            elif status["output"]:
                say("  " + _("Written, but out of date: {path}", path=status["output"]))
    for problem in dict.fromkeys(errors):
        complain(_("Error: {problem}", problem=problem))
    return Exit.ERROR if errors else Exit.COMPLETE
