"""The top line: which file, how far it has come, what it has cost, and what is going on."""

from collections.abc import Sequence

from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from diglot.core.base.messages import _
from diglot.core.domain.tally import total
from diglot.core.session.session import Session
from diglot.core.store.inbox import Inbox
from diglot.core.store.job import Job
from diglot.tui.activity import activity, spent
from diglot.tui.themes import Ink, ink_of
from diglot.tui.widgets.lines import fitted, strip_of
from diglot.tui.widgets.texts import row

_GAP = "  "
_LONGEST_ACTIVITY = 34


class Header(Widget):
    def __init__(self, session: Session, inbox: Inbox) -> None:
        super().__init__()
        self._session, self._inbox = session, inbox
        self._line = Text()

    def follow(self, job: Job, scope: Sequence[Job]) -> None:
        """The counts are those of `scope`."""
        line = self._compose_line(job, scope, self.size.width - 2, ink_of(self.app))
        if line != self._line:
            self._line = line
            self.refresh()

    def render_line(self, y: int) -> Strip:
        return strip_of(self, Text.assemble(" ", self._line), self.size.width, self.rich_style)

    def _compose_line(self, job: Job, scope: Sequence[Job], width: int, ink: Ink) -> Text:
        session, tally = self._session, total(each.progress.tally() for each in scope)
        connection = session.models.of(job)
        written = all(each.record.output_is_current for each in scope)
        doing = activity(session) or (_("written") if written else "")
        doing = doing or ("" if connection.provider else _("by hand"))
        held = session.scheduler.halt or session.scheduler.paused or session.scheduler.pace.wait
        whole = _("All {count} files", count=len(scope))
        name = row(whole if len(scope) > 1 else job.path.name, "bold")
        state = row(doing, ink.warning if held else ink.live)
        state.truncate(_LONGEST_ACTIVITY, overflow="ellipsis")
        pair = row(f"{job.record.source_language} → {job.record.target_language}", ink.muted)
        refined = _("{profile}, refined", profile=job.record.profile)
        profile = row(
            refined if job.settings.quality == "refined" else job.record.profile, ink.muted
        )
        model, cost = row(connection.model, ink.muted), row(spent(session), ink.muted)
        bar = _bar(tally.translated / max(1, tally.wanted), 16 if width > 110 else 8, ink)
        done = Text(f"✓ {tally.approved}", ink.good if tally.approved else ink.muted)
        left = [name, pair, profile, model]
        right = [
            *(bar, Text(f"{tally.translated}/{tally.wanted}"), done),
            self._waiting(ink),
            *(cost, state),
        ]
        if (excess := _joined(left + right).cell_len - width) > 0:
            name.truncate(max(12, width // 4, name.cell_len - excess), overflow="ellipsis")
        for expendable in (model, bar, profile, pair, cost, done):
            if _joined(left + right).cell_len > width:
                expendable.plain = ""
        return Text.assemble(fitted(_joined(left), width - _joined(right).cell_len), _joined(right))

    def _waiting(self, ink: Ink) -> Text:
        """Counts the inbox, in the colour of its worst item."""
        if not (items := self._inbox.items()):
            return Text()
        worst = items[0].topic
        style = ink.bad if worst.blocks else ink.muted if worst.is_note else ink.warning
        return Text(_("inbox {count:,}", count=len(items)), style)


def _joined(parts: list[Text]) -> Text:
    return Text(_GAP).join(filter(None, parts))


def _bar(fraction: float, width: int, ink: Ink) -> Text:
    done = int(fraction * width)
    return Text.assemble(("━" * done, ink.live), ("━" * (width - done), ink.rule))
