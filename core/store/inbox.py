"""Everything that waits for the person, as one list with the worst first.

A fault that repeats is one item. Findings join an item if they name the same `group`, or are of one
check and have the same `subject`, or are notes in the same words that each have a fix.
"""

from collections.abc import Hashable, Iterator, Sequence
from enum import IntEnum, auto
from operator import attrgetter
from typing import NamedTuple

from diglot.core.base.messages import N_, shown
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.comments import Comment
from diglot.core.domain.document import Finding, Severity
from diglot.core.domain.records import Unmatched
from diglot.core.domain.review import JUDGED
from diglot.core.domain.state import Appeal, State
from diglot.core.store.job import Job

_NEVER_GROUPED = (*JUDGED, CheckName.NUMBER, CheckName.CORRECTION, CheckName.SUGGESTION)
"""The same words may be right in one line and wrong in the next, so each line needs a look."""
_TITLES = {
    CheckName.EMPTY: N_("empty translation"),
    CheckName.MARKUP: N_("tags"),
    CheckName.ADDITION: N_("added text"),
    CheckName.DROP: N_("left out"),
    CheckName.DRIFT: N_("wrong line"),
    CheckName.JUNK: N_("stray text"),
    CheckName.RESIDUE: N_("untranslated"),
    CheckName.TERM: N_("term"),
    CheckName.NUMBER: N_("number"),
    CheckName.LENGTH: N_("length"),
    CheckName.SPEAKER: N_("speaker"),
    CheckName.SOUND: N_("sound"),
    CheckName.REVEAL: N_("spoiler"),
    CheckName.PUN: N_("pun note"),
    CheckName.MARKS: N_("marks"),
    CheckName.OMISSION: N_("omission"),
    CheckName.CONSISTENCY: N_("consistency"),
    CheckName.PUNCTUATION: N_("punctuation"),
    CheckName.SPELLING: N_("spelling"),
    CheckName.FIGURE: N_("number format"),
    CheckName.STYLE: N_("house style"),
    CheckName.LINE_LENGTH: N_("line too long"),
    CheckName.READING_SPEED: N_("too fast"),
    CheckName.DURATION: N_("duration"),
    CheckName.GAP: N_("gap"),
    CheckName.OVERLAP: N_("overlap"),
    CheckName.SHOT: N_("shot change"),
    CheckName.ID: N_("unclear answer"),
    CheckName.REQUEST: N_("request failed"),
    CheckName.REVIEW: N_("review"),
    CheckName.PROOFREAD: N_("proofreader"),
    CheckName.ALIGNMENT: N_("unsure match"),
    CheckName.CORRECTION: N_("correction"),
    CheckName.CHANGED: N_("source changed"),
    CheckName.SUGGESTION: N_("suggestion"),
    CheckName.UNSAVED: N_("not saved"),
    CheckName.SOURCE: N_("source"),
    CheckName.TIMING: N_("timing"),
    CheckName.STRUCTURE: N_("structure"),
    CheckName.FIT: N_("does not fit"),
}


class Topic(IntEnum):
    """What an item is about. The worst comes first."""

    FAULT = auto()
    """A finding that blocks its line."""
    CORRECTION = auto()
    APPEAL = auto()
    MAJOR_MARK = auto()
    """The proofreader's mark of a major error."""
    UNMATCHED = auto()
    SUGGESTION = auto()
    COMMENT = auto()
    MINOR_MARK = auto()
    NOTE = auto()
    GENERAL_NOTE = auto()
    """A note on the whole file, such as on the timing that its source came with."""
    RESOLVED = auto()
    """A comment that waits for nobody. It is listed only on request, to be opened again."""

    @property
    def blocks(self) -> bool:
        return self <= Topic.APPEAL

    @property
    def is_note(self) -> bool:
        return self in (Topic.MINOR_MARK, Topic.NOTE, Topic.GENERAL_NOTE)


class Entry(NamedTuple):
    """One thing that waits, in one place."""

    job: Job
    id: int
    """Its segment. Unmatched text has none, and so 0."""
    topic: Topic
    about: Finding | Comment | Unmatched
    appeal: Appeal | None = None
    """The model's appeal against the finding."""
    group: Hashable = None
    """What it shares with the other entries of its item, if it can have others."""


class Item(NamedTuple):
    """What the person rules on at once: one entry, or one fault in all its lines."""

    entries: Sequence[Entry]
    """They are in reading order."""

    @property
    def first(self) -> Entry:
        return self.entries[0]

    @property
    def topic(self) -> Topic:
        return self.first.topic

    @property
    def finding(self) -> Finding | None:
        return about if isinstance(about := self.first.about, Finding) else None

    @property
    def places(self) -> list[tuple[Job, int]]:
        return list(dict.fromkeys((entry.job, entry.id) for entry in self.entries if entry.id))


class Inbox:
    """The inbox of some jobs. It looks again only at the segments that have changed."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self._trays = {job: _Tray(job) for job in jobs}
        self._editions: list[int] = []
        self._items: list[Item] = []
        self._groups: dict[Hashable, Item] = {}

    def items(self) -> Sequence[Item]:
        """Returns the items, worst first. It is the same list until a job changes."""
        if (editions := [job.edition for job in self._trays]) != self._editions:
            self._editions = editions
            has_changed = [tray.catch_up() for tray in self._trays.values()]
            if any(has_changed):
                self._gather()
        return self._items

    def resolved(self) -> list[Item]:
        """Returns the comments that have been resolved, which `items` leaves out."""
        self.items()
        return [Item([entry]) for entry in self._entries() if entry.topic is Topic.RESOLVED]

    def item_of(self, entry: Entry) -> Item:
        """Returns the item that holds an entry, with the fault's other lines."""
        if entry.group is None:
            return Item([entry])
        self.items()
        return self._groups.get(entry.group) or Item([entry])

    def _entries(self) -> Iterator[Entry]:
        for tray in self._trays.values():
            for id in sorted(tray.entries):
                yield from tray.entries[id]

    def _gather(self) -> None:
        lists: list[list[Entry]] = []
        groups: dict[Hashable, list[Entry]] = {}
        for entry in sorted(self._entries(), key=attrgetter("topic")):
            if entry.group in groups:
                groups[entry.group].append(entry)
            elif entry.topic is not Topic.RESOLVED:
                lists.append([entry])
                if entry.group is not None:
                    groups[entry.group] = lists[-1]
        self._items = [Item(entries) for entries in lists]
        self._groups = {group: Item(entries) for group, entries in groups.items()}


class _Tray:
    """One job's entries by segment."""

    def __init__(self, job: Job) -> None:
        self.entries: dict[int, list[Entry]] = {}
        self._job, self._edition = job, -1
        self._allowed: object = None

    def catch_up(self) -> bool:
        """Brings the entries up to date, and tells whether any has changed."""
        job = self._job
        if job.edition == self._edition:
            return False
        is_all_new = self._allowed is not job.glossary.allowed
        ids = job.ids if is_all_new else job.changed_since(self._edition)
        found = {id: entries_at(job, id) for id in ids}
        found[0] = [Entry(job, 0, Topic.UNMATCHED, text) for text in job.record.unmatched]
        changed = {id: new for id, new in found.items() if new != self.entries.get(id, [])}
        self.entries.update(changed)
        self._edition, self._allowed = job.edition, job.glossary.allowed
        return bool(changed)


def entries_at(job: Job, id: int) -> list[Entry]:
    """Returns all that is said about one segment, worst first, with its resolved comments."""
    state, findings = job.state(id), job.findings(id)
    if not (findings or state.comments):
        return []
    entries = []
    for appeal in job.appeals(id):
        contested = [each for each in findings if each.blocking and each.check == appeal.check]
        if contested:
            findings = [each for each in findings if each not in contested]
            group = group_of(job, contested[0]) if len(contested) == 1 else None
            group = group and (Topic.APPEAL, group)
            entries.append(Entry(job, id, Topic.APPEAL, contested[0], appeal, group))
    for finding in findings:
        if topic := _topic_of(finding, state):
            entries.append(Entry(job, id, topic, finding, group=group_of(job, finding)))
    for comment in state.comments:
        entries.append(
            Entry(job, id, Topic.RESOLVED if comment.resolved else Topic.COMMENT, comment)
        )
    return sorted(entries, key=attrgetter("topic"))


def group_of(job: Job, finding: Finding) -> Hashable:
    """Returns what the findings of one item have in common, or None if this one stands alone."""
    scope = job.glossary  # Jobs share it if they are of one work and go into one language.
    if finding.group:
        return scope, finding.severity, finding.group
    is_fixable_note = finding.fix is not None and finding.severity is Severity.NOTE
    if finding.check in _NEVER_GROUPED or not (finding.subject or is_fixable_note):
        return None
    matter = finding.subject or finding.wording
    return scope, finding.check, finding.severity, matter, finding.fix is None


def title_of(check: CheckName) -> str:
    """Returns a few plain words for a kind of finding, in the interface's language."""
    return shown(_TITLES.get(check, check.value))


def _topic_of(finding: Finding, state: State) -> Topic | None:
    if finding.check == CheckName.CORRECTION:
        return Topic.CORRECTION
    if finding.blocking:
        return Topic.FAULT
    if finding.check == CheckName.SUGGESTION:
        return Topic.SUGGESTION
    if finding.check == CheckName.UNSAVED:
        return None  # The editor is open on it.
    if finding.check != CheckName.PROOFREAD or not state.proof:
        return Topic.GENERAL_NOTE if finding.group else Topic.NOTE
    if state.approved:
        return None  # The person has read the mark, and let the line stand.
    is_minor = any(
        issue.severity == "minor"
        and issue.as_finding(finding.segment, finding.check, state.translation) == finding
        for issue in state.proof.issues
    )
    return Topic.MINOR_MARK if is_minor else Topic.MAJOR_MARK
