"""Moving by segment, by chunk and by file."""

from bisect import bisect_left

from rich.text import Text

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.domain.document import Chunk
from diglot.core.store.job import Job
from diglot.tui.desk.outline import draw_entry
from diglot.tui.desk.view import DeskView
from diglot.tui.screens.questions import Form, Pick, Question
from diglot.tui.themes import Ink
from diglot.tui.widgets.naming import opening_words, opens_a_part


def step(desk: DeskView, direction: int) -> None:
    """A filter over the whole work goes on into the next file."""
    if desk.table.step(direction) or not desk.filter:
        return
    listed = list(desk.filter.ids)[::direction]
    if following := listed[listed.index(desk.job) + 1 :]:
        desk.go((following[0], desk.filter.ids[following[0]][0 if direction > 0 else -1]))


def next_chunk(desk: DeskView) -> None:
    if desk.chunk.last < desk.table.ids[-1]:
        desk.table.go(desk.chunk.last + 1, to_top=True)


def previous_chunk(desk: DeskView) -> None:
    ids = desk.table.ids
    above = ids[max(0, bisect_left(ids, desk.chunk.first) - 1)]
    desk.table.go(desk.job.progress.chunk_of(above).first, to_top=True)


def change_file(desk: DeskView, direction: int) -> None:
    jobs = desk.session.jobs
    desk.enter(jobs[(jobs.index(desk.job) + direction) % len(jobs)])


async def pick_from_outline(desk: DeskView) -> None:
    """Every chunk, and under it the headings and scenes that start inside it."""
    stops: list[tuple[Job, Chunk | None, int]] = []
    for job in desk.scope:
        if len(desk.scope) > 1:
            stops.append((job, None, 1))
        for chunk in job.progress.chunks:
            inside = (id for id in chunk.ids[1:] if opens_a_part(job.segment(id)))
            stops += ((job, chunk, id) for id in (chunk.first, *inside))

    def draw(stop: tuple[Job, Chunk | None, int], width: int, ink: Ink) -> Text:
        job, chunk, id = stop
        if chunk is None or id == chunk.first:
            return draw_entry((job, chunk), width, ink)
        segment = job.segment(id)
        return Text(" " * (3 + max(2, segment.level)) + opening_words(job, segment))

    here = max(n for n, (job, _chunk, id) in enumerate(stops) if job is desk.job and id <= desk.at)
    pick = Pick(_("Outline"), stops, draw, start=here)
    await desk.ask(pick, lambda stop: desk.go((stop[0], stop[2]), to_top=True))


async def go_to_number(desk: DeskView) -> None:
    ids = desk.job.ids

    def jump(answers: dict[str, str]) -> None:
        if not answers["id"].isdecimal() or int(answers["id"]) not in ids:
            raise DiglotError(_("The segments go from 1 to {last}.", last=len(ids)))
        desk.go((desk.job, int(answers["id"])))

    question = Question("", hint=_("1 to {last}", last=len(ids)))
    await desk.ask(Form(_("Go to segment"), {"id": question}), jump)
