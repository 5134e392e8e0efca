"""Offers an edit for the other places where the same line stands, or one much like it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rich.text import Text
from textual.app import ComposeResult

from diglot.core.base.messages import plural
from diglot.core.commands.repeats import Repeat, propagate, unconfirmed_repeats
from diglot.core.commands.undo import Place
from diglot.core.domain.state import TYPED
from diglot.tui.screens.base import Dialog, Page
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.differences import from_first_change
from diglot.tui.widgets.lines import Lines
from diglot.tui.widgets.prose import Paragraph, Prose


async def offer_repeats(
    page: Page[Any], place: Place, then: Callable[[], object] = lambda: None
) -> bool:
    """Returns whether there are any. If so, `then` follows the person's answer, whatever it is."""
    session, (job, id) = page.diglot.session, place
    if not (repeats := unconfirmed_repeats(session.jobs if session else [job], job, id)):
        return False

    def decided(chosen: Sequence[Repeat]) -> None:
        propagate(job, id, chosen)
        then()

    await page.ask(RepeatsScreen(place, repeats), decided)
    return True


class RepeatsScreen(Dialog[Sequence[Repeat] | None]):
    """Answers with the repeats that are to have the text."""

    KEYS = "repeats"

    def __init__(self, place: Place, repeats: Sequence[Repeat]) -> None:
        super().__init__()
        self.heading = plural(
            "This line has {count} unconfirmed repetition. Change it too?",
            "This line has {count} unconfirmed repetitions. Change them too?",
            len(repeats),
        )
        if not all(repeat.is_exact for repeat in repeats):
            self.heading = plural(
                "{count} similar line is not confirmed. Select it to change it too.",
                "{count} similar lines are not confirmed. Select the ones to change too.",
                len(repeats),
            )
        self._source = place[0].segment(place[1]).text
        self._repeats, self._lines = repeats, Lines(self._draw)
        self._left_out = {each for each in repeats if _was_typed(each) or not each.is_exact}

    def compose_body(self) -> ComposeResult:
        self._lines.styles.height = len(self._repeats)
        yield self._lines
        yield Prose(id="preview")

    def on_mount(self) -> None:
        self._lines.show(self._repeats)
        self.set_focus(self._lines)
        self.on_lines_moved()

    def on_lines_moved(self) -> None:
        self.query_one(Prose).show(self._surroundings(self._repeats[self._lines.index]))

    def action_tick(self) -> None:
        self._left_out ^= {self._repeats[self._lines.index]}
        self._lines.action_move(1)

    def action_apply(self) -> None:
        self.dismiss([each for each in self._repeats if each not in self._left_out])

    def action_back(self) -> None:
        self.dismiss([])

    def _draw(self, repeat: Repeat, _width: int, ink: Ink) -> Text:
        job, id, _text, is_exact = repeat
        change = from_first_change(_change(repeat, ink))
        box = " ☐" if repeat in self._left_out else " ☒"
        return Text.assemble(box, texts.address(job, id, ink), "" if is_exact else "≈ ", change)

    def _surroundings(self, repeat: Repeat) -> Iterator[Paragraph]:
        """Shows all of the change, and then the source among its neighbours.

        A short line may mean something else there.
        """
        job, id, _text, is_exact = repeat
        yield Text(" "), _change(repeat, self.ink)
        for near in (at for at in (id - 1, id, id + 1) if at in job.ids):
            source = job.segment(near).text
            words = texts.row(
                texts.readable(job, near, source), "" if near == id else self.ink.muted
            )
            if near == id and not is_exact:
                words = texts.change(job, id, self._source, source, self.ink)
            yield texts.address(job, near, self.ink), words


def _change(repeat: Repeat, ink: Ink) -> Text:
    job, id, text, _is_exact = repeat
    return texts.change(job, id, job.state(id).translation.text, text, ink)


def _was_typed(repeat: Repeat) -> bool:
    """Tells whether the person chose those words for that place."""
    revision = repeat.job.state(repeat.id).revision
    return revision is not None and revision.cause == TYPED
