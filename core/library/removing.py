"""Finds what the home holds of some files, and deletes it once the person has agreed."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.domain.records import JobRecord
from diglot.core.library.following import follow_texts
from diglot.core.library.locks import Locks
from diglot.core.store.erasing import erase, proofs_of
from diglot.core.store.library import Library, is_within


def remove(
    paths: Sequence[Path], target_tag: str | None, agree: Callable[[list[JobRecord]], bool]
) -> list[str] | None:
    """Gives the titles of the works that go on with other jobs, or None if it was not agreed."""
    follow_texts(paths, target_tag)
    with ExitStack() as held:
        library, locks = held.enter_context(closing(Library())), Locks()
        jobs = library.jobs_at(paths, target_tag, displaced=True)
        proofs = proofs_of(paths, jobs, target_tag)
        records = [known.record for known in jobs]
        places = {(record.path, record.target_language) for record in records}
        records += (r for r in proofs.values() if (r.path, r.target_language) not in places)
        for path in paths:
            if not any(is_within(Path(record.path), [path]) for record in records):
                raise DiglotError(_("{path} has no job. `diglot status` lists them.", path=path))
        for known in jobs:
            held.enter_context(locks.holding(known.path, known.record.target_language))
        if not agree(records):
            return None
        erase(library, jobs, list(proofs))
        going_on = (known for known in jobs if (known.work.folder / known.record.pair).is_dir())
        return list(dict.fromkeys(known.work.title for known in going_on))
