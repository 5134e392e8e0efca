"""Which segments are translated, and which are kept as they are."""

from collections.abc import Iterable, Sequence

from diglot.core.base.messages import message
from diglot.core.commands.parts import Selection
from diglot.core.domain.brief import BriefPart
from diglot.core.domain.state import Scope, State
from diglot.core.store.briefing import Briefing
from diglot.core.store.job import Job


def apply_selection(job: Job, selection: Selection) -> None:
    """Follows `--only` and `--skip`, except where the person has decided. It needs a transaction.

    Drafts outside `--only` stay, so that a book can be done a chapter at a time. Those in a part
    that is skipped are put aside, and come back with it.
    """
    let_in = []
    for id, state in enumerate(job.states, 1):
        scope = selection.scope_of(id)
        if scope is state.scope is Scope.CHOSEN:
            continue
        change = job.change(id).set_scope(scope)
        if state.kept is not None:
            continue
        if scope is not Scope.SKIPPED:
            change.bring_back()
        if scope is Scope.CHOSEN:
            let_in.append(id)
        elif _gives_way(job.state(id)):
            change.put_aside()
    _have_read(job, let_in)


def keep(job: Job, ids: Sequence[int]) -> None:
    """Leaves the segments in the source's words. Their translations are put aside, not lost."""
    with job.work.command(message("keep {count} segments as they are", count=len(ids))):
        for id in _whole_rows(job, ids):
            revision = job.state(id).revision
            if not (revision and revision.is_settled):  # The file has locked it.
                job.change(id).put_aside().keep(True)


def include(job: Job, ids: Sequence[int]) -> None:
    """Has kept segments translated after all, with the translations that they had, if any."""
    with job.work.command(message("translate {count} kept segments", count=len(ids))):
        for id in _whole_rows(job, ids):
            if job.state(id).is_kept:
                job.change(id).keep(False).bring_back()


def _gives_way(state: State) -> bool:
    """Tells whether a segment that the options leave out is to show its source."""
    if state.revision is None or state.revision.is_figure:
        return True
    return state.scope is Scope.SKIPPED and not state.protected


def _whole_rows(job: Job, ids: Iterable[int]) -> list[int]:
    """Adds the sentences that share a translation with these, or did before it was put aside."""
    found = {each for id in ids for each in job.row_of(id)}
    for id in sorted(found):
        first = last = id
        while first > 1 and _was_joined(job, first):
            first -= 1
        while last + 1 in job.ids and _was_joined(job, last + 1):
            last += 1
        found.update(range(first, last + 1))
    return sorted(found)


def _was_joined(job: Job, id: int) -> bool:
    aside = job.state(id).aside
    return aside is not None and aside.translation.is_joined


def _have_read(job: Job, ids: Sequence[int]) -> None:
    """Has the model read, for the brief, what it was not shown before."""
    briefing = Briefing(job.glossary)
    unread = [id for id in ids if job.state(id).is_missing]
    if unread and (reading := briefing.reading_of(job)):
        briefing.record(job, (*reading.unread, BriefPart(unread[0], unread[-1])))
