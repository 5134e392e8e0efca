"""What opening some files would come to, found with nothing stored or sent."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.errors import DiglotError
from diglot.core.pipeline.scheduling.budget import Estimate, estimate
from diglot.core.pipeline.scheduling.models import Models
from diglot.core.providers.connection import connect_for_pricing
from diglot.core.providers.keys import needs_key
from diglot.core.session.opening import Mode, Options
from diglot.core.session.session import Session


class Forecast(NamedTuple):
    settings: dict[str, str]
    """The languages, profile, style, provider and model that would hold, by the setting's name."""
    estimate: Estimate
    remarks: list[str]
    needs_key: bool


def forecast(paths: Sequence[Path], options: Options) -> Forecast:
    """Slow, so call it in a thread. A provider with no key is priced as if it had one."""
    return asyncio.run(_forecast(paths, replace(options, mode=Mode.DRY_RUN)))


async def _forecast(paths: Sequence[Path], options: Options) -> Forecast:
    keyless = needs_key(options.choices.settings)
    models = Models(connect_for_pricing) if keyless else Models()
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
        return Forecast(settings, quote, remarks, keyless)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(names))
