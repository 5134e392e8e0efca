"""Runs a session with no screen: signals, the progress bar and the summary."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from diglot.core.base.errors import Exit
from diglot.core.base.messages import N_, _
from diglot.core.base.money import dollars_of, money
from diglot.core.session.session import Session
from diglot.core.session.unattended import Result, Unattended
from diglot.tui.activity import activity, spent, video_written
from diglot.tui.cli.advice import desk_command
from diglot.tui.cli.output import complain, say, summary
from diglot.tui.safe import one_row

T = TypeVar("T")

_MOST_LISTED_WHOLE = 30
"""Of more jobs than this, only those that need a person are listed."""


def run_to_end(work: Coroutine[Any, Any, T]) -> T:
    """Runs the work. A closed terminal or a `kill` ends it as tidily as Ctrl-C does."""

    async def guarded() -> T:
        task, loop = asyncio.create_task(work), asyncio.get_running_loop()
        with suppress(AttributeError, NotImplementedError):  # Windows has neither.
            for number in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(number) != signal.SIG_IGN:  # As under `nohup`.
                    loop.add_signal_handler(number, task.cancel)
        return await task

    try:
        return asyncio.run(guarded())
    except asyncio.CancelledError:
        raise click.Abort from None


def tell_notices(session: Session, tell: Callable[[str], None] = complain) -> None:
    while session.notices:
        tell(session.notices.pop(0))


@contextmanager
def progress(session: Session) -> Iterator[Callable[[], None]]:
    """Gives what to call now and then. Off a terminal it prints only why the run is waiting."""
    if not sys.stderr.isatty():
        said = set()

        def log() -> None:
            tell_notices(session)
            pace = session.scheduler.pace
            if pace.wait and pace.reason not in said:
                said.add(pace.reason)
                complain(_("{reason} Now {doing}.", reason=pace.reason, doing=activity(session)))

        yield log
        return

    from rich.console import Console
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
    )

    # The segments of files that wait are only guessed, so many files are counted in per cent.
    count = TaskProgressColumn() if session.roster.waiting else MofNCompleteColumn()
    columns = BarColumn(24), count, TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        row = bar.add_task("")

        def draw() -> None:
            tell_notices(session, lambda text: bar.console.out(one_row(text), highlight=False))
            (done, whole), pace = session.progress(), session.scheduler.pace
            if (share := video_written(session)) is not None:
                done = int(whole * share)
            parts = spent(session), activity(session), pace.reason if pace.wait else ""
            bar.update(row, total=whole, completed=done, description=one_row("  ".join(parts)))

        draw()
        yield draw


def conclude(unattended: Unattended) -> Exit:
    session, results = unattended.session, unattended.results
    tell_notices(session)
    is_short = len(results) <= _MOST_LISTED_WHOLE
    # What needs a person comes last, where it is seen.
    for result in sorted(results, key=lambda result: not result.is_done):
        if is_short or not result.is_done:
            _describe(result, unattended, by_path=not is_short)
    if len(session.roster.all) > 1 and results:
        say("\n".join(_totals(unattended)))
    for problem in unattended.problems:
        complain(_("Error: {problem}", problem=problem))
    if (halt := session.scheduler.halt) and halt.over_budget:
        complain(halt.reason)
    elif unattended.exit_code is Exit.NEEDS_A_PERSON:
        for result in [result for result in results if not result.written][:_MOST_LISTED_WHOLE]:
            advice = _(
                "Not written. Fix the problems at the desk: `{command}`. Or use --force to write "
                "it anyway.",
                command=desk_command(result.record),
            )
            complain(advice)
    return unattended.exit_code


def _describe(result: Result, unattended: Unattended, *, by_path: bool) -> None:
    """Prints a job's summary. `by_path` is for many files, of which several may have one name."""
    status = result.status
    named = status | {"source": status["path"]} if by_path else status
    say("\n".join(summary(named, result.untranslated)))
    say("  " + " ".join(_figures(result)))
    say("  " + _("Profile: {name}", name=status["profile"]))
    if result.written:
        say("  " + _("Written: {path}", path=result.written))
    if place := unattended.archived.get(Path(status["path"])):
        say("  " + _("Archived: {path}", path=place))


def _figures(result: Result) -> Iterator[str]:
    yield _("{unit}: {count:,}.", unit=result.unit.label, count=result.size)
    if result.changed:
        yield _("Segments translated in this run: {count:,}.", count=result.changed)
    if dollars := result.status["usage"]["dollars"]:
        yield _("Cost so far: {cost}.", cost=money(dollars))


def _totals(unattended: Unattended) -> Iterator[str]:
    session, results = unattended.session, unattended.results
    whole, done = len(session.roster.all), sum(result.is_done for result in results)
    yield _("Complete and written: {done:,} of {whole:,}.", done=done, whole=whole)
    unopened = len(session.roster.waiting)
    for wording, count in (
        (N_("Need your review, as listed above: {count:,}."), len(results) - done),
        (N_("Could not be opened: {count:,}."), whole - len(results) - unopened),
        (N_("Not started: {count:,}."), unopened),
        (N_("Archived: {count:,}."), len(unattended.archived)),
    ):
        if count:
            yield _(wording, count=count)
    if dollars := dollars_of(row.dollars for row in session.spending()):
        yield _("Total: {cost}.", cost=money(dollars))
