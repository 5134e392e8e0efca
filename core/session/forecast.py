"""Estimates what opening some files would cost. Nothing is stored or sent."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.pipeline.scheduling.budget import Estimate, estimate
from diglot.core.pipeline.scheduling.models import Models
from diglot.core.providers.connection import connect_for_pricing
from diglot.core.providers.keys import needs_key
from diglot.core.session.hearing import to_transcribe
from diglot.core.session.opening import Mode, Options
from diglot.core.session.session import Session
from diglot.core.session.window import Window

_SAMPLED_FILES = 16


class Forecast(NamedTuple):
    settings: dict[str, str]
    """The languages, profile, style, provider and model that would hold, by the setting's name."""
    estimate: Estimate
    remarks: list[str]
    needs_key: bool


def forecast(paths: Sequence[Path], options: Options) -> Forecast:
    """Tries the files out, which is slow. A provider with no key is priced as if it had one."""
    return asyncio.run(_forecast(paths, replace(options, mode=Mode.DRY_RUN, at_desk=True)))


async def _forecast(paths: Sequence[Path], options: Options) -> Forecast:
    keyless = needs_key(options.choices.settings)
    models = Models(connect_for_pricing) if keyless else Models()
    if to_transcribe(paths, options):
        remark = _("It has no subtitles, so it is transcribed first. Only then is the price known.")
        return Forecast({}, Estimate(0, 0, 0, None), [remark], needs_key=False)
    async with Session(paths, options, models) as session:
        if not (jobs := session.jobs):
            raise DiglotError("\n".join(session.errors))
        quote, connection = estimate(jobs, session.models), session.models.of(jobs[0])
        settings = {
            "from": _listed(job.record.source_language for job in jobs),
            "to": _listed(job.record.target_language for job in jobs),
            "profile": _listed(job.record.profile for job in jobs),
            "style": _listed(job.style.name for job in jobs),
            "provider": connection.name,
            "model": connection.model,
        }
        remarks = list(filter(None, [connection.advice, *session.errors]))
        return Forecast(settings, quote, remarks, keyless and needs_key(jobs[0].settings))


async def estimate_by_sample(session: Session) -> Estimate:
    """Counts the open jobs exactly. A few of the others stand for the rest, by their size."""
    options, waiting = session.options, session.roster.waiting
    paths = list(dict.fromkeys(each.source.path for each in waiting))
    known = estimate(session.jobs, session.models, batched=options.window is Window.BATCH)
    tags = dict.fromkeys(each.target.tag for each in waiting)
    choices = options.choices.amended({"to": ",".join(tags)})
    trial = replace(
        options, choices=choices, mode=Mode.DRY_RUN, output=None, format=None, glossary=None
    )
    async with Session(paths[:: 1 + len(paths) // _SAMPLED_FILES], trial) as sample:
        sampled = estimate(sample.jobs, sample.models, batched=options.window is Window.BATCH)
        size = sum(each.size for each in sample.assignments.values())
    return known + sampled.times(sum(each.size for each in waiting) / max(1, size))


def _listed(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))
