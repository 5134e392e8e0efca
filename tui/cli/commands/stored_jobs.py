"""The commands that move a job to another home, bring an earlier one back, or delete one."""

import sys
from collections.abc import Sequence
from pathlib import Path
from time import localtime, strftime
from typing import TYPE_CHECKING

import click

from diglot.core.base.errors import Exit, SeveralTargetsError, UsageError
from diglot.core.base.messages import _, plural
from diglot.tui.cli import options
from diglot.tui.cli.output import complain, say, say_table

if TYPE_CHECKING:
    from diglot.core.domain.records import JobRecord
    from diglot.core.session.opening import Options
    from diglot.core.store.earlier import EarlierJob

_only_to = click.option("--to", metavar="LANGUAGE", help="Only the jobs with this target language.")
restart_option = click.option(
    "--restart",
    is_flag=True,
    help="Translate again from the start. `diglot restore PATH` brings the old job back.",
)


def restart_jobs(paths: Sequence[Path], chosen: "Options") -> None:
    from diglot.core.session.restarting import restart

    if not paths:
        raise UsageError(_("--restart needs a PATH."))
    complain(restart(paths, chosen))


@click.command("pack")
@click.argument("path", type=options.PATH)
@click.argument("file", type=options.PATH)
@_only_to
def pack(path: Path, file: Path, to: str | None) -> None:
    """Pack jobs and their sources into one FILE, to move or share. No API key is included."""
    from diglot.core.library import packing
    from diglot.core.session.opening import open_library

    with open_library() as library:
        packed = packing.pack(library, path, file, _tag(to))
    for notice in packed.notices:
        complain(notice)
    one_or_more = plural(
        "Packed {count} job into {file}", "Packed {count} jobs into {file}", packed.jobs, file=file
    )
    say(one_or_more)


@click.command("unpack")
@click.argument("file", type=options.PATH)
@click.option(
    "-o",
    "--output",
    "folder",
    type=options.PATH,
    default=".",
    metavar="FOLDER",
    help="The folder for the source files.  [default: the current folder]",
)
@click.option(
    "--overwrite",
    is_flag=True,
    help="Replace existing files and newer jobs. Copies of both are kept.",
)
def unpack(file: Path, folder: Path, overwrite: bool) -> None:
    """Unpack what `diglot pack` made. The jobs go into the data folder."""
    from diglot.core.library import unpacking
    from diglot.core.session.opening import open_library

    with open_library() as library:
        unpacked = unpacking.unpack(library, file, folder, overwrite=overwrite)
    for notice in unpacked.notices:
        complain(notice)
    for job in unpacked.jobs:
        say(_("Unpacked {path} (--to {tag})", path=job.path, tag=job.target_language))


@click.command("restore")
@click.argument("path", type=options.PATH)
@click.argument("number", type=int, required=False)
@click.option("--list", "only_list", is_flag=True, help="Show the earlier jobs and their numbers.")
@_only_to
def restore(path: Path, number: int | None, only_list: bool, to: str | None) -> None:
    """Bring back a job that --restart or unpack replaced. The current job is kept too."""
    from diglot.core.library import restoring
    from diglot.core.session.opening import open_library
    from diglot.core.store.earlier import earlier_jobs

    with open_library() as library:
        jobs = restoring.restorable(library, path, _tag(to))
        if len(tags := {job.target_tag for job in jobs}) > 1 and not only_list:
            raise SeveralTargetsError(tags)
        if number is not None and len(jobs) > 1:
            raise UsageError(
                _("A number needs a single job. Give its file, and --to for its language.")
            )
        for known in jobs:
            if only_list:
                say(f"{known.path}  {known.record.target_language}")
                say_table([_row(earlier) for earlier in earlier_jobs(known)])
            else:
                restoring.restore(library, known, number)
                say(_("{path} has its earlier job back. The next run writes it.", path=known.path))


@click.command("remove")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@_only_to
@click.option("-y", "--yes", is_flag=True, help="Do not ask for confirmation.")
def remove(paths: tuple[Path, ...], to: str | None, yes: bool) -> Exit:
    """Permanently delete the jobs of these files. Sources and outputs are not deleted."""
    from diglot.core.library import removing
    from diglot.core.session.opening import open_library

    def agree(records: Sequence["JobRecord"]) -> bool:
        if not (yes or (sys.stdin and sys.stdin.isatty())):
            raise UsageError(
                _(
                    "Nothing was removed, because there is no terminal to confirm it in. Add "
                    "--yes to remove without confirming."
                )
            )
        say_table([(r.path, f"{r.source_language} → {r.target_language}") for r in records])
        question = plural(
            "Permanently delete this job, with its edits and its history?",
            "Permanently delete these {count} jobs, with their edits and their history?",
            len(records),
        )
        return yes or click.confirm(question, err=True)

    with open_library() as library:
        notices = removing.remove(library, paths, _tag(to), agree)
    if notices is None:
        complain(_("Nothing was removed."))
        return Exit.ERROR
    say(_("Removed. Sources and outputs are unchanged."))
    for notice in notices:
        complain(notice)
    return Exit.COMPLETE


def _row(earlier: "EarlierJob") -> tuple[str, ...]:
    counts = _(
        "{translated:,} translated, {approved:,} approved",
        translated=sum(state.revision is not None for state in earlier.states),
        approved=sum(state.approved for state in earlier.states),
    )
    return f"  {earlier.number}", strftime("%F %R", localtime(earlier.put_aside_at)), counts


def _tag(typed: str | None) -> str | None:
    from diglot.core.text.languages import resolve_language

    return resolve_language(typed).tag if typed else None
