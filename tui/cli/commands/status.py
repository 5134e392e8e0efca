from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from diglot.core.base.errors import DiglotError, Exit
from diglot.core.base.files import is_there
from diglot.core.base.messages import _, shown
from diglot.tui.cli import options
from diglot.tui.cli.output import complain, say, say_json, summary


@click.command("status")
@click.argument("paths", nargs=-1, type=options.PATH)
@click.option("--to", metavar="LANGUAGE", help="Only the jobs with this target language.")
@click.option("--work", metavar="NAME", help="Only the jobs of this series or project.")
@click.option(
    "--strict", is_flag=True, help="Exit with code 3 unless every job is complete and written."
)
@options.as_json
def command(
    paths: tuple[Path, ...], to: str | None, work: str | None, strict: bool, as_json: bool
) -> Exit:
    """Show the progress of these files, or of all jobs."""
    from diglot.core.session.stored_status import orphans, stored_status, without_jobs
    from diglot.core.store import catalog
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
    gaps: list[str] = []
    for entry in entries:
        try:
            statuses.append(stored_status(entry, str if as_json else shown))
            gaps += orphans(entry, statuses[-1])
        except DiglotError as error:
            errors.append(str(error))
    if as_json:
        say_json({"jobs": statuses})
    elif not entries and not errors:
        say(_("No jobs yet. `diglot PATH` starts one."))
    else:
        for status in statuses:
            say("\n".join([*summary(status), *(f"  {line}" for line in _details(status))]))
    if strict and not work:
        gaps += without_jobs(paths, entries)
    if gaps:
        complain("\n".join(gaps))
    for problem in dict.fromkeys(errors):
        complain(_("Error: {problem}", problem=problem))
    if errors:
        return Exit.ERROR
    is_done = statuses and all(status["complete"] and status["written"] for status in statuses)
    return Exit.NEEDS_A_PERSON if strict and (gaps or not is_done) else Exit.COMPLETE


def _details(status: dict[str, Any]) -> Iterator[str]:
    """Says what the job has cost, and whether its source and output are current."""
    from diglot.core.exchange.status import usage_line

    if status["usage"]["requests"]:
        yield usage_line(status)
    if status["source_changed"]:
        yield _("The source has changed. The next run translates only what is new.")
    if not (output := status["output"]):
        return
    if status["written"]:
        yield _("Written: {path}", path=output)
    elif is_there(Path(output)):
        yield _("Written, but out of date: {path}", path=output)
    else:
        yield _("Written, but no longer there: {path}", path=output)
