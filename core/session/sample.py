"""An estimate for more files than are open, without the wait of opening them all."""

from dataclasses import replace

from diglot.core.pipeline.scheduling.budget import Estimate, estimate
from diglot.core.session.opening import Mode
from diglot.core.session.session import Session
from diglot.core.session.window import Window

_FILES = 16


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
    async with Session(paths[:: 1 + len(paths) // _FILES], trial) as sample:
        sampled = estimate(sample.jobs, sample.models, batched=options.window is Window.BATCH)
        size = sum(each.size for each in sample.assignments.values())
    return known + sampled.times(sum(each.size for each in waiting) / max(1, size))
