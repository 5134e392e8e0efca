"""What opening some files would come to, found with nothing stored or sent."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from diglot.core.base.errors import DiglotError
from diglot.core.pipeline.scheduling.budget import Estimate, estimate
from diglot.core.providers.connection import DEFAULT_PROVIDER
from diglot.core.providers.keys import needs_key
from diglot.core.session.opening import Mode, Options
from diglot.core.session.session import Session

_NEVER_ASKED = "http://localhost"


class Forecast(NamedTuple):
    settings: dict[str, str]
    """The languages, profile, style, provider and model that would hold, by the setting's name."""
    estimate: Estimate
    remarks: list[str]
    needs_key: bool


def forecast(paths: Sequence[Path], options: Options) -> Forecast:
    """Slow, so call it in a thread. A provider with no key is priced as if it had one."""
    choices, settings = options.choices, options.choices.settings
    if keyless := needs_key(
        settings
    ):  # At an address of the user's, a provider connects with no key.
        provider = settings.provider or DEFAULT_PROVIDER
        named = {"provider": provider, "base_url": _NEVER_ASKED, "model": settings.model}
        choices = choices.amended(named)
    return asyncio.run(_tried(paths, replace(options, choices=choices, mode=Mode.DRY_RUN), keyless))


async def _tried(paths: Sequence[Path], options: Options, keyless: bool) -> Forecast:
    async with Session(paths, options) as session:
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
