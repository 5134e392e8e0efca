"""How many jobs may be open at once: enough to keep every request busy, and no more."""

import sys
from collections.abc import Sequence

from diglot.core.store.job import Job

FEWEST_JOBS = 48
_JOBS_A_REQUEST = 4
"""A page may be one request. Some pages then wait their turn, while others are being written."""
_ENOUGH_SEGMENTS = 30_000
_DESCRIPTORS_A_JOB = 4
"""Its lock, and its work's database with two more files."""
_SPARE_DESCRIPTORS = 48
_DESCRIPTORS_ON_WINDOWS = 10_240


def has_room(jobs: Sequence[Job], requests: int, *, batched: bool) -> bool:
    """Whether to open one more, where so many requests may be in flight."""
    if len(jobs) < 2:
        return True
    if len(jobs) >= (_descriptors() - _SPARE_DESCRIPTORS - requests) // _DESCRIPTORS_A_JOB:
        return False
    is_few = len(jobs) < max(FEWEST_JOBS, _JOBS_A_REQUEST * requests)
    return batched or (is_few and sum(len(job.ids) for job in jobs) < _ENOUGH_SEGMENTS)


def _descriptors() -> int:
    if sys.platform == "win32":
        return _DESCRIPTORS_ON_WINDOWS
    import resource

    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit
