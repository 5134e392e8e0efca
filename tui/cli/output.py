"""What the commands print."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import click

from diglot.core.base.messages import N_, _, listed
from diglot.tui.safe import one_row, safe

_MOST_LISTED = 10


def say(text: str = "") -> None:
    with suppress(OSError):  # The terminal is gone, and the work is saved.
        click.echo(safe(text))


def complain(text: str) -> None:
    with suppress(OSError):
        click.echo(safe(text), err=True)


def say_json(value: object) -> None:
    text = json.dumps(value, ensure_ascii=False, indent=2)
    harmless = safe(text)
    # Escaped as JSON does it, so that a program still reads the true text.
    pairs = zip(text, harmless, strict=True)
    say(
        text if text == harmless else "".join(c if c == h else f"\\u{ord(c):04x}" for c, h in pairs)
    )


def say_table(rows: Sequence[Sequence[str]], numbers_from: int | None = None) -> None:
    """Prints rows in columns. Those from the index `numbers_from` on are set to the right."""
    from rich.cells import cell_len, set_cell_size

    cells = [[one_row(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        for at in range(len(row) if numbers_from is None else numbers_from, len(row)):
            row[at] = " " * (widths[at] - cell_len(row[at])) + row[at]
        say("  ".join(map(set_cell_size, row, widths)).rstrip())


def summary(status: dict[str, Any], untranslated: str = "") -> Iterator[str]:
    """Yields a job's counts in one line, and then its open problems."""
    blocking = [finding for finding in status["findings"] if finding["blocking"]]
    noted = {f["segment"] for f in status["findings"] if not f["blocking"]}
    counts = {
        N_("{count:,} kept in the source language"): status.get("kept", 0),
        N_("{count:,} approved"): status["approved"],
        N_("{count:,} left out"): status["dropped"],
        N_("{count:,} blocking"): len(blocking),
        N_("{count:,} appealed"): len(status["appeals"]),
        N_("{count:,} with notes"): len(noted),
    }
    head = _("{source}  {from} → {to}  {translated:,}/{segments:,} translated", **status)
    yield listed([head, *(_(what, count=count) for what, count in counts.items() if count)])
    if untranslated:
        yield "  " + _("Not translated: {ids}", ids=untranslated)
    lines = [f"{f['segment']} {f['check']}: {f['message']}" for f in blocking]
    lines += [_("{segment} appeal on {check}: {reason}", **a) for a in status["appeals"]]
    lines += [_("Matched no segment: {text}", **each) for each in status["unmatched"]]
    yield from (f"  {one_row(line)}" for line in lines[:_MOST_LISTED])
    if len(lines) > _MOST_LISTED:
        yield "  " + _("… and {count:,} more", count=len(lines) - _MOST_LISTED)
    if lines:
        yield "  " + _("Details: {folder}/REPORT.md", folder=status["folder"])
