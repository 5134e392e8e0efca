import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from diglot.core.base.errors import Exit
from diglot.core.base.messages import _
from diglot.tui.cli import options
from diglot.tui.cli.output import complain, say, say_json, say_table

if TYPE_CHECKING:
    from diglot.core.session.quote import Quote
    from diglot.core.session.session import Session


@click.command("quote")
@click.argument("paths", nargs=-1, required=True, type=options.PATH)
@options.setting("to", "from", "memory")
@options.previous
@options.work
@options.setting("only", "skip", "profile", "segments", "encoding")
@options.track
@options.setting("provider", "model", "base_url", "quality", "brief", "proofread")
@click.option(
    "--whole",
    is_flag=True,
    help="Count each file in full, even if it is partly translated already.",
)
@options.as_json
def command(paths: tuple[Path, ...], whole: bool, as_json: bool, **values: Any) -> Exit:
    """Count the words by match rate, and estimate the price. Nothing is sent or stored."""
    from diglot.core.memory.names import NO_MEMORY, memory_name, must_exist
    from diglot.core.pipeline.scheduling.models import Models
    from diglot.core.providers.connection import connect_for_pricing
    from diglot.core.session import quote as quoting
    from diglot.core.session.opening import Mode
    from diglot.core.session.session import Session
    from diglot.core.session.window import Window
    from diglot.tui.cli.headless import run_to_end, tell_notices

    async def count(session: Session) -> "Quote":
        async with session:
            return await quoting.quote_for(session)

    if values["memory"] and memory_name(values["memory"]) != NO_MEMORY:
        must_exist(values["memory"])
    mode = Mode.DRY_RESTART if whole else Mode.DRY_RUN
    chosen = replace(options.to_options(values), mode=mode, window=Window.FEW)
    session = Session(paths, chosen, Models(connect_for_pricing))
    quote = run_to_end(count(session))
    tell_notices(session)
    if not chosen.previous and any(file.is_begun for file in quote.files):
        complain(
            _("Text that is already translated counts as matches. --whole counts it all again.")
        )
    if as_json and (quote.files or not session.errors):
        say_json(quoting.as_json(quote))
    elif quote.files:
        say_table(list(_bands(quote)), numbers_from=1)
        say()
        if details := list(_files(quote) if len(quote.files) > 1 else _outline(quote)):
            say_table(details, numbers_from=2)
            say()
        say(totals(quote))
    return complain_of_errors(session)


def complain_of_errors(session: "Session") -> Exit:
    for error in dict.fromkeys(session.errors):
        complain(_("Error: {problem}", problem=error))
    return Exit.ERROR if session.errors else Exit.COMPLETE


def totals(quote: "Quote") -> str:
    """Returns the size and the price in a few lines, which a dry run prints too."""
    from diglot.core.exchange.counts import Band, total_of

    unit, bands = quote.unit, quote.bands
    total, new = total_of(bands.values()).of(unit), bands[Band.NEW].of(unit)
    lines = [
        _("{unit}: {total:,}, of which {new:,} are new.", unit=unit.label, total=total, new=new)
    ]
    if quote.minutes is not None:
        lines.append(_("Running time: {minutes:,.1f} minutes.", minutes=quote.minutes))
    return "\n".join([*lines, str(quote.estimate)])


def _bands(quote: "Quote") -> Iterator[list[str]]:
    from diglot.core.exchange.counts import total_of

    unit, total = quote.unit, total_of(quote.bands.values())
    yield [_("Match"), _("Segments"), unit.label, "%"]
    rows = [(band.label, count) for band, count in quote.bands.items()]
    for label, count in [*rows, (_("Total"), total)]:
        share = 100 * count.of(unit) / (total.of(unit) or 1)
        yield [label, f"{count.segments:,}", f"{count.of(unit):,}", f"{share:.0f}"]


def _files(quote: "Quote") -> Iterator[list[str]]:
    from diglot.core.base.money import money
    from diglot.core.exchange.counts import Band, total_of

    unit, is_timed = quote.unit, quote.minutes is not None
    folder = Path(os.path.commonpath([file.path.parent for file in quote.files]))
    minutes = [_("Minutes")] if is_timed else []
    yield [_("File"), _("Into"), unit.label, Band.NEW.label, *minutes, _("Price")]
    for file in quote.files:
        sizes = total_of(file.bands.values()), file.bands[Band.NEW]
        cells = [f"{size.of(unit):,}" for size in sizes]
        if is_timed:
            cells.append("" if file.minutes is None else f"{file.minutes:,.1f}")
        yield [
            str(file.path.relative_to(folder)),
            file.target,
            *cells,
            money(file.estimate.dollars),
        ]


def _outline(quote: "Quote") -> Iterator[list[str]]:
    if len(sections := quote.files[0].sections) > 1:
        yield [_("No."), _("Part"), quote.unit.label]
        for number, title, size in sections:
            yield [str(number), title, f"{size.of(quote.unit):,}"]
