"""The person's ruling on an item of the inbox. Each is one command, which one undo takes back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _, message
from diglot.core.commands import commenting, importing, ruling
from diglot.core.commands.timing_fix import fix_findings
from diglot.core.domain.check_names import TIMING_CHECKS, CheckName
from diglot.core.domain.comments import Comment
from diglot.core.domain.document import Finding, Severity
from diglot.core.domain.records import Unmatched
from diglot.core.store.inbox import Entry, Item, Topic, group_of
from diglot.core.store.job import Job

FIXERS: Mapping[CheckName, Callable[[Job, Sequence[int]], object]] = {
    **dict.fromkeys((*TIMING_CHECKS, CheckName.READING_SPEED), fix_findings),
}
"""For a check whose fix is not a new translation, what fixes these segments of a job."""


def can_fix(item: Item) -> bool:
    finding = item.finding
    return finding is not None and (finding.fix is not None or finding.check in FIXERS)


def can_dismiss(item: Item) -> bool:
    finding = item.finding
    return not finding or item.topic is Topic.CORRECTION or finding.severity is not Severity.HARD


def fix(item: Item) -> None:
    """Applies a finding's fix in all its lines, or takes a correction or a suggestion."""
    if not (finding := item.finding) or not can_fix(item):
        raise DiglotError(_("This has no automatic fix. Edit the line, or ask the model."))
    if finding.fix and len(item.entries) == 1:
        ruling.apply_fix(item.first.job, finding)
        return
    places = item.places
    label = message("fix {check} on segment {id}", check=finding.check, id=finding.segment)
    if len(places) > 1:
        kind = message(finding.group) if finding.group else finding.check
        label = message("fix {check} in {count} lines", check=kind, count=len(places))
    with item.first.job.work.command(label):
        if finding.fix:
            for entry in item.entries:
                _recheck_and_fix(entry)
        else:
            for job in dict.fromkeys(job for job, _id in places):
                FIXERS[finding.check](job, [id for each, id in places if each is job])


def dismiss(item: Item, *, everywhere: bool = False) -> None:
    """Leaves the item's lines as they are, and takes it off the list.

    To dismiss a finding that the model appealed against is to accept the appeal. `everywhere`
    lets the finding's phrase pass its check throughout the work, in later files too.
    """
    with _as_one_command(item):
        for entry in item.entries:
            job, about = entry.job, entry.about
            if isinstance(about, Comment):
                commenting.resolve(thread_of(entry))
            elif isinstance(about, Unmatched):
                with job.work.command(message("discard unmatched text")):
                    job.keep_unmatched(each for each in job.record.unmatched if each != about)
            elif entry.appeal:
                ruling.accept_appeal(job, entry.id, entry.appeal, everywhere=everywhere)
            else:
                ruling.dismiss(job, about, everywhere=everywhere)


def reject_appeals(item: Item, reason: str = "") -> None:
    """Has the model repair the lines in which it appealed."""
    with _as_one_command(item):
        for entry in item.entries:
            if entry.appeal:
                ruling.reject_appeal(entry.job, entry.id, entry.appeal, reason)


def place(item: Item, job: Job, id: int) -> None:
    """Adds an item's unmatched text to a segment."""
    assert isinstance(item.first.about, Unmatched)
    if job is not item.first.job:
        raise DiglotError(_("This text belongs in {file}.", file=item.first.job.path.name))
    importing.place(job, id, item.first.about)


def thread_of(entry: Entry) -> commenting.Thread:
    position = entry.job.state(entry.id).comments.index(entry.about)
    return commenting.Thread(entry.job, entry.id, position)


def _recheck_and_fix(entry: Entry) -> None:
    """A fix is a whole new text, so a line's second fix must be worked out after its first."""
    job = entry.job
    job.checker.check([entry.id])
    assert isinstance(entry.about, Finding)
    group = group_of(job, entry.about)
    for finding in job.findings(entry.id):
        if finding.fix and group_of(job, finding) == group:
            ruling.apply_fix(job, finding)
            return


@contextmanager
def _as_one_command(item: Item) -> Iterator[None]:
    """Groups the decisions on several entries into one undo step. One entry is a step already."""
    if len(item.entries) == 1 or not item.finding:
        yield
        return
    check, count = item.finding.check, len(item.places)
    label = message("decide on {check} in {count} lines", check=check, count=count)
    with item.first.job.work.command(label):
        yield
