"""Turns a task into a ticket, and takes the ticket's answer in, perhaps days and edits later."""

import re
from secrets import token_hex

from diglot.core.domain.batch import Asking, Ticket
from diglot.core.pipeline.planning import Planner
from diglot.core.pipeline.scheduling.models import Quote, finish
from diglot.core.pipeline.tasks.base import Task
from diglot.core.pipeline.tasks.landing import Purpose
from diglot.core.pipeline.tasks.translate import TranslateTask
from diglot.core.providers.base import BatchAnswer, ProviderError
from diglot.core.store.job import Job

_NUMBERED_LINE = re.compile(r"^[ \t]*(\d{1,9})((?: [^|｜\n]*)?[|｜].*\n?)", re.MULTILINE)


def ticket_for(planner: Planner, task: Task, quote: Quote, host: str) -> Ticket:
    job = task.job
    segments = tuple(
        Asking(job.key_of(id), id, job.segment(id).text, step.name, job.state(id))
        for id in task.ids
        if (step := planner.next_step(id))
    )
    return Ticket(token_hex(8), host, task.stage, quote.model, quote.dollars, segments)


def redeem(planner: Planner, ticket: Ticket, answer: BatchAnswer) -> ProviderError | None:
    """Gives the reason if the answer is of no use. Wherever the person has been, they win."""
    standing = _still_standing(planner.job, ticket)
    if not (task := _translation(planner.job, standing) or _judgement(planner, standing)):
        return None
    moves = {each.id: None for each in ticket.segments} | {a.id: id for id, a in standing.items()}
    task.feed(_renumbered(answer.text, moves))
    try:
        finish(task, answer.stop)
    except ProviderError as error:
        return None if task.advanced else error
    return None


def _still_standing(job: Job, ticket: Ticket) -> dict[int, Asking]:
    """By the ID that each has now, the segments whose source is what was sent."""
    placed = {id: each for each in ticket.segments if (id := job.id_of(each.key))}
    return {id: each for id, each in placed.items() if job.segment(id).text == each.source}


def _translation(job: Job, standing: dict[int, Asking]) -> Task | None:
    purposes = {id: Purpose[a.step] for id, a in standing.items() if a.step in Purpose.__members__}
    states = {id: each.state for id, each in standing.items()}
    return TranslateTask(job, purposes, states) if purposes else None


def _judgement(planner: Planner, standing: dict[int, Asking]) -> Task | None:
    """A review, a proofreading or a list of terms holds only for the text that it was about."""
    steps = {
        id: step
        for id, each in standing.items()
        if (step := planner.next_step(id))
        and (id, step.name, planner.job.state(id).revision)
        == (each.id, each.step, each.state.revision)
    }
    return planner.task_for(steps) if steps else None


def _renumbered(answer: str, moves: dict[int, int | None]) -> str:
    def moved(line: re.Match[str]) -> str:
        id = moves.get(int(line[1]), 0)
        return "" if id is None else f"{id}{line[2]}"

    return _NUMBERED_LINE.sub(moved, answer)
