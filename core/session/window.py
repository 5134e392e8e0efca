"""How many jobs may be open at once: enough to keep every request busy, and no more."""

import sys
from collections.abc import Sequence
from enum import Enum, auto

from diglot.core.store.job import Job

FEWEST_JOBS = 48
_JOBS_A_REQUEST = 4
"""A page may be one request. Some pages then wait their turn, while others are being written."""
_ENOUGH_SEGMENTS = 30_000
_DESCRIPTORS_A_JOB = 4
"""Its lock, and its work's database with two more files."""
_SPARE_DESCRIPTORS = 48
_DESCRIPTORS_ON_WINDOWS = 10_240


class Window(Enum):
    """How many of a session's jobs are open at once."""

    ALL = auto()
    FEW = auto()
    """Enough to keep the model busy. Whoever drives them opens the rest."""
    BATCH = auto()
    """As many as the system allows, since those that are open together make one batch."""


def has_room(window: Window, jobs: Sequence[Job], requests: int) -> bool:
    """Says whether to open one more job, where so many requests may be in flight."""
    if len(jobs) < 2:
        return True
    if len(jobs) >= (_descriptors() - _SPARE_DESCRIPTORS - requests) // _DESCRIPTORS_A_JOB:
        return False
    is_few = len(jobs) < max(FEWEST_JOBS, _JOBS_A_REQUEST * requests)
    return window is Window.BATCH or (
        is_few and sum(len(job.ids) for job in jobs) < _ENOUGH_SEGMENTS
    )


def _descriptors() -> int:
    if sys.platform == "win32":
        return _DESCRIPTORS_ON_WINDOWS
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit
