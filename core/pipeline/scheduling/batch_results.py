"""Turns a task into a ticket, and takes the ticket's answer in, perhaps days and edits later."""

import re
from itertools import pairwise
from secrets import token_hex

from diglot.core.domain.batch import RequestedSegment, Ticket
from diglot.core.pipeline.planning import Planner
from diglot.core.pipeline.scheduling.models import MaxCost, finish
from diglot.core.pipeline.tasks.base import Task
from diglot.core.pipeline.tasks.segment_writer import RequestPurpose
from diglot.core.pipeline.tasks.translate import TranslateTask
from diglot.core.pipeline.wire import JOIN, Record, parse_answer
from diglot.core.providers.base import BatchAnswer, ProviderError
from diglot.core.store.job import Job

_NUMBERED_LINE = re.compile(r"^[ \t]*(\d{1,9})((?: [^|｜\n]*)?[|｜].*\n?)", re.MULTILINE)


def ticket_for(planner: Planner, task: Task, cost_limit: MaxCost, host: str) -> Ticket:
    job = task.job
    segments = tuple(
        RequestedSegment(job.key_of(id), id, job.segment(id).text, step.name, job.state(id))
        for id in task.ids
        if (step := planner.next_step(id))
    )
    return Ticket(token_hex(8), host, task.stage, cost_limit.model, cost_limit.dollars, segments)


def take_result(planner: Planner, ticket: Ticket, answer: BatchAnswer) -> ProviderError | None:
    """Gives the reason if the answer is of no use. Wherever the person has been, they win."""
    unchanged = _without_broken_joins(_unchanged_segments(planner.job, ticket), ticket, answer.text)
    if not (task := _translation(planner.job, unchanged) or _judgement(planner, unchanged)):
        return None
    moves = {each.id: None for each in ticket.segments} | {a.id: id for id, a in unchanged.items()}
    task.feed(_renumbered(answer.text, moves))
    try:
        finish(task, answer.stop)
    except ProviderError as error:
        return None if task.made_progress else error
    return None


def _unchanged_segments(job: Job, ticket: Ticket) -> dict[int, RequestedSegment]:
    """Returns the segments whose source is what was sent, by the ID that each has now."""
    placed = {id: each for each in ticket.segments if (id := job.id_of(each.key))}
    return {id: each for id, each in placed.items() if job.segment(id).text == each.source}


def _without_broken_joins(
    unchanged: dict[int, RequestedSegment], ticket: Ticket, answer: str
) -> dict[int, RequestedSegment]:
    """Leaves out each answer that holds the words of a sentence which has changed or moved."""
    joined = {
        line.id for line in parse_answer(answer) if isinstance(line, Record) and line.mark == JOIN
    }
    now = {each.id: id for id, each in unchanged.items()}
    for first, second in reversed(list(pairwise(each.id for each in ticket.segments))):
        if second in joined and first in now and now.get(second) != now[first] + second - first:
            del now[first]
    return {id: unchanged[id] for id in sorted(now.values())}


def _translation(job: Job, unchanged: dict[int, RequestedSegment]) -> Task | None:
    purposes = {
        id: RequestPurpose[a.step]
        for id, a in unchanged.items()
        if a.step in RequestPurpose.__members__
    }
    states = {id: each.state for id, each in unchanged.items()}
    return TranslateTask(job, purposes, states) if purposes else None


def _judgement(planner: Planner, unchanged: dict[int, RequestedSegment]) -> Task | None:
    """Returns the review, proofreading or search for terms, for lines that have not changed."""
    steps = {}
    for id, asked in unchanged.items():
        step = planner.next_step(id)
        is_same = id == asked.id and planner.job.state(id).revision == asked.state.revision
        if step and step.name == asked.step and is_same:
            steps[id] = step
    return planner.task_for(steps) if steps else None


def _renumbered(answer: str, moves: dict[int, int | None]) -> str:
    def moved(line: re.Match[str]) -> str:
        id = moves.get(int(line[1]), 0)
        return "" if id is None else f"{id}{line[2]}"

    return _NUMBERED_LINE.sub(moved, answer)
