"""The list of recent works, with how far each is and what waits for the person."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rich.text import Text
from textual.binding import Binding

from diglot.core.base.messages import _, plural
from diglot.core.exchange.recent import ProgressSummary
from diglot.tui.themes import Ink
from diglot.tui.widgets.lines import Lines, fitted
from diglot.tui.widgets.texts import row

_ROOMY = 110


class RecentRow(NamedTuple):
    standing: ProgressSummary
    work: ProgressSummary
    mark: str


class RecentWorks(Lines[RecentRow]):
    BINDINGS = [Binding("space,right,left", "fold", show=False)]

    def __init__(self) -> None:
        super().__init__(_draw, empty="…")
        self._works: Sequence[ProgressSummary] = ()
        self._unfolded: ProgressSummary | None = None

    def list_works(self, works: Sequence[ProgressSummary]) -> None:
        self._works, self.empty = works, _("None yet. Pick a file below.")
        self._fill(0)

    def action_fold(self) -> None:
        if self.current:
            work = self.current.work
            self._unfolded = None if work is self._unfolded else work
            self._fill(self._works.index(work))

    def _fill(self, index: int) -> None:
        rows = list(self._rows())
        self.styles.height = max(1, len(rows)) + self.gutter.height
        self.show(rows, index)

    def _rows(self) -> Iterator[RecentRow]:
        for work in self._works:
            is_open = work is self._unfolded
            yield RecentRow(work, work, ("▾ " if is_open else "▸ ") if work.files else "  ")
            yield from (RecentRow(file, work, "    ") for file in work.files if is_open)


def _draw(item: RecentRow, width: int, ink: Ink) -> Text:
    standing, tally, entry = item.standing, item.standing.tally, item.standing.entries[0]
    count = len(standing.files)
    files = plural("{count} file", "{count} files", count) if count else ""
    name = Text.assemble(item.mark, row(standing.title), " ", (files, ink.muted))
    progress = f"{tally.translated}/{tally.wanted}" if tally.segments else ""
    approved = Text(f"✓ {tally.approved}" if tally.approved else "", ink.good)
    columns = [
        fitted(name, min(44, width // 3)),
        fitted(row(entry.target_language, ink.muted), 5),
        Text(f"{progress:>9}"),
        fitted(approved, 7),
    ]
    waiting = Text("  ").join(_waiting(standing, ink, roomy=width >= _ROOMY))
    if width < _ROOMY:
        return Text(" ").join([*columns, waiting])
    folder = row(str(Path(entry.path).parent), ink.muted)
    return Text(" ").join([*columns, fitted(waiting, max(36, waiting.cell_len + 1)), folder])


def _waiting(standing: ProgressSummary, ink: Ink, *, roomy: bool) -> Iterator[Text]:
    tally = standing.tally
    flags, appeals, comments = tally.flagged - tally.appeals, tally.appeals, tally.comments
    kinds = [
        ("⚑", flags, plural("{count} flag", "{count} flags", flags), ink.bad),
        ("§", appeals, plural("{count} appeal", "{count} appeals", appeals), ink.warning),
        ("✉", comments, plural("{count} comment", "{count} comments", comments), ink.warning),
    ]
    open_kinds = [kind for kind in kinds if kind[1] > 0]
    for glyph, count, words, style in open_kinds:
        yield Text(f"{glyph} {words if roomy or len(open_kinds) < 3 else count}", style)
    if standing.written:
        yield Text(_("written"), ink.muted)
    elif left := tally.untranslated:
        yield Text(plural("{count} to translate", "{count} to translate", left), ink.live)
    elif tally.segments and tally.complete:
        yield Text(_("ready to write"), ink.live)
