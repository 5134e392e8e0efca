"""Has a model proofread a translation that belongs to no job.

The verdicts are kept in a work of their own, so that checking again pays only for what changed.
"""

import asyncio
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec import to_builtins

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import Content, digest
from diglot.core.config.choices import Choices
from diglot.core.domain.brief import Brief
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding
from diglot.core.domain.records import JobRecord
from diglot.core.domain.terms import Term
from diglot.core.formats.base import Document
from diglot.core.pipeline.planning import ProofreadingPlanner
from diglot.core.pipeline.scheduling.budget import Budget
from diglot.core.pipeline.scheduling.models import Models
from diglot.core.pipeline.scheduling.scheduler import Scheduler
from diglot.core.sheet.rows import Sheet
from diglot.core.store import catalog
from diglot.core.store.briefing import Briefing
from diglot.core.store.entering import enter_job
from diglot.core.store.glossary import Glossary
from diglot.core.store.job import Job
from diglot.core.store.work import Work

_ITS_OWN = (CheckName.PROOFREAD, CheckName.REQUEST)


class Proofreading(NamedTuple):
    findings: list[Finding]
    usage: dict[str, int]
    """What this call alone used, as the JSON has it."""


def proofread_pair(
    path: Path, content: Content, document: Document, profile: str, sheet: Sheet, choices: Choices
) -> Proofreading:
    tags = sheet.source_language.tag, sheet.target_language.tag
    key = catalog.place_of(path, tags[1])
    record = JobRecord(
        key,
        str(path),
        path.suffix.lower(),
        *tags,
        profile,
        digest(content),
        style=to_builtins(sheet.style),
        sentences=document.whole is not document,
    )
    choices = choices.amended({"proofread": True})
    work = Work(catalog.proofs_folder(key))
    with closing(work.store):
        brief, terms = _known_about(path, record)
        with work.transaction():
            job = enter_job(work, record, content, document, choices)
            _fill(job, sheet, brief, {**terms, **sheet.glossary().terms})
        before = _tokens(job)
        asyncio.run(_ask(job))
        return Proofreading(
            [f for id in job.translated_ids() for f in job.findings(id) if f.check in _ITS_OWN],
            {name: count - before[name] for name, count in _tokens(job).items()},
        )


def _known_about(path: Path, record: JobRecord) -> tuple[Brief, Mapping[str, Term]]:
    """Takes it from the job on this source, if there is one."""
    for entry in catalog.under([path], record.target_language):
        with closing((work := Work(entry.work_folder)).store):
            glossary = Glossary.load(work, record.pair)
            return Briefing(glossary).brief, glossary.terms
    return Brief(), {}


def _fill(job: Job, sheet: Sheet, brief: Brief, terms: Mapping[str, Term]) -> None:
    Briefing(job.glossary).put(brief)
    for key in {*job.glossary.terms, *terms}:
        job.glossary.put(key, terms.get(key))
    for id, row in enumerate(sheet.rows, 1):
        sure = None if row.revision is None or row.revision.is_guess else row.revision
        job.change(id).revise(sure, None).clear_failure()


async def _ask(job: Job) -> None:
    models, limit = Models(planner=ProofreadingPlanner), job.settings.budget
    models.require_instructions(job)
    budget = Budget(limit, [job])
    budget.limit = None if limit is None else limit + budget.spent
    scheduler = Scheduler(models, budget, models.of(job).concurrency)
    try:
        job.make_chunks(models.of(job).chunk_scale)
        scheduler.translate([job])
        await scheduler.run(until_idle=True)
    finally:
        await models.close()
    if scheduler.halt:
        raise DiglotError(scheduler.halt.reason)


def _tokens(job: Job) -> dict[str, int]:
    usages = [row.usage for row in job.account.spending]
    return {
        "input_tokens": sum(usage.all_input_tokens for usage in usages),
        "output_tokens": sum(usage.output_tokens for usage in usages),
    }
