"""One source going into one language, kept in step with the store."""

from collections.abc import Callable, Collection, Iterable
from itertools import takewhile
from pathlib import Path

from msgspec import convert
from msgspec.structs import replace

from diglot.core.base.files import Content
from diglot.core.config.choices import Choices
from diglot.core.config.profiles import load_profile
from diglot.core.config.settings import Settings
from diglot.core.config.styles import Style
from diglot.core.domain.introduction import Introduction
from diglot.core.domain.records import JobRecord, Unmatched
from diglot.core.domain.state import State
from diglot.core.domain.timeline import Timeline
from diglot.core.formats import read_document
from diglot.core.formats.base import Document
from diglot.core.formats.sentences import cut_for
from diglot.core.sheet.rows import Sheet
from diglot.core.store import catalog
from diglot.core.store.account import Account
from diglot.core.store.activity import Activity, Progress
from diglot.core.store.checker import Checker
from diglot.core.store.chunks import make_chunks, spread_over
from diglot.core.store.command import (
    Command,
    RecordChange,
    SegmentChange,
    record_changes,
    undoable_fields,
)
from diglot.core.store.deliveries import Deliveries
from diglot.core.store.entries import TIMELINE, Entries
from diglot.core.store.glossary import Glossary
from diglot.core.store.reconcile import fits, reconcile
from diglot.core.store.segments import Segments
from diglot.core.store.sharing import Sharing
from diglot.core.store.work import Member, Work
from diglot.core.text.languages import resolve_language


class Job(Segments, Member):
    """A job's record and segments, which it saves and rolls back with its work's transactions.

    It is built inside a transaction, and every change needs one too.
    """

    def __init__(self, work: Work, record: JobRecord, document: Document, choices: Choices) -> None:
        rows = work.store.segments(record.key)
        if not fits(rows, document):  # Such as when a release parses the source otherwise.
            record = reconcile(work.store, record, document)
            work.store.put_job(record)
            rows = work.store.segments(record.key)
        super().__init__(document, Glossary.load(work, record.pair), rows)
        self.record = self._saved_record = record
        self.timeline = self._saved_timeline = self._own_timeline.get() or self.filed_timeline
        self.choices = choices
        self.profile = load_profile(record.profile)
        self.source_language = resolve_language(record.source_language)
        self.target_language = resolve_language(record.target_language)
        self.style = convert(record.style, Style)
        self.sharing: Sharing | None = None
        if record.memory and not work.store.is_scratch:
            self.sharing = Sharing(self, record, record.memory, self.path.name)
        self.checker = Checker(self, self._make_sheet)
        self.account = Account(work, record.key)
        self.deliveries = Deliveries(work.store, record.key)
        self.activity = Activity(self)
        self.listeners: list[Callable[[Job, Collection[int]], None]] = []
        """Each is told which segments changed, once that is saved."""
        self.edition = 0
        """A number that grows with every stored change, for whoever shows the job."""
        self._changed_in: dict[int, int] = {}
        """The edition in which each changed segment last changed. The latest comes last."""
        self._caught_up: set[int] = set()
        self._allowed = self.glossary.allowed
        self.glossary.job_keys[record.key] = None
        self.make_chunks()
        shared = Entries(work.store, record.source, TIMELINE).get()
        if (shared or self.filed_timeline) != self.timeline:
            self.follow_timeline()
        self.checker.check()
        if record.terms_checked < (changed := self.glossary.stored_terms.last_change()):
            self.checker.check_terms(self.translated_ids())
            self._revise_record(replace(self.record, terms_checked=changed))

    @classmethod
    def load(cls, work: Work, key: str) -> "Job":
        """Returns the job as it was last opened, without a look at its source file."""

        def read() -> Job:
            record = work.store.known_job(key)
            return cls(work, record, _document_of(work, record), Choices(record.choices))

        return work.load(cls, key, read)

    @property
    def settings(self) -> Settings:
        return self.choices.settings

    @property
    def path(self) -> Path:
        return Path(self.record.path)

    @property
    def folder(self) -> Path:
        return catalog.job_folder(self.work.folder, self.record.key)

    def make_chunks(self, scale: float = 1, stretch: float = 1, *, workers: int = 1) -> None:
        """Cuts the job anew. `scale` is below 1 for a small model, `stretch` above for a batch."""
        self.chunk_scale = scale
        size = self.settings.chunk_size or max(1, round(self.profile.chunk_size * scale * stretch))
        chunks = make_chunks(
            self.document.segments,
            self.profile.chunk_unit,
            size,
            by_scenes=self.profile.chunk_by_scenes,
            exact=bool(self.settings.chunk_size),
        )
        if workers > 1 and not (self.settings.chunk_size or self.profile.chunk_by_scenes):
            chunks = spread_over(workers, chunks, self.document.segments)
        self.progress = Progress(self, chunks)

    # Changes to the record

    def choose(self, choices: Choices) -> None:
        self.choices = choices
        self._revise_record(replace(self.record, choices=choices.stored))

    def excuse_sounds(self, excused: bool) -> None:
        if excused != self.record.sounds_excused:
            with self.work.transaction():
                self._revise_record(replace(self.record, sounds_excused=excused))
                self.checker.check_again()

    def remember_destination(self, path: str) -> None:
        self._revise_record(replace(self.record, destination=path))

    def mark_written(self, path: str, *, current: bool) -> None:
        self._revise_record(replace(self.record, output=path, output_is_current=current))

    def set_introduction(self, introduction: Introduction) -> None:
        self._revise_record(replace(self.record, introduction=introduction))

    def keep_unmatched(self, unmatched: Iterable[Unmatched]) -> None:
        self._revise_record(replace(self.record, unmatched=tuple(dict.fromkeys(unmatched))))

    def restore(self, change: RecordChange) -> None:
        self._revise_record(change.swapped_into(self.record))

    def follow_timeline(self) -> None:
        """Takes its source's timeline, or gives that its own if it has come with a later one."""
        shared = Entries(self.work.store, self.record.source, TIMELINE)
        timelines = [each.get() or self.filed_timeline for each in (shared, self._own_timeline)]
        self.timeline = max(timelines, key=lambda timeline: timeline.revision)
        if self.timeline.sync != timelines[1].sync:
            self.mark_written(self.record.output, current=False)
        if self.timeline != timelines[0]:
            shared.put(self.timeline)
        if self.timeline != timelines[1]:
            self._own_timeline.put(self.timeline)
        self._note_new_times()
        self.checker.check_times()

    def changed_since(self, edition: int) -> list[int]:
        """Returns the segments whose states have changed after that edition."""
        return list(
            takewhile(lambda id: self._changed_in[id] > edition, reversed(self._changed_in))
        )

    @property
    def _own_timeline(self) -> Entries[Timeline]:
        return Entries(self.work.store, self.record.key, TIMELINE)

    def _note_new_times(self) -> None:
        self.checker.forget()
        self._caught_up.update(self.ids)
        self.edition += 1

    # Its part in a transaction

    def catch_up(self, since: int) -> None:
        record, own = self.work.store.job(self.record.key), self.record
        if not record or _reading(record) != _reading(own):
            del self.work.members[own.key]  # Another process has moved it, or read it afresh.
            return
        self.record = self._saved_record = record
        if timeline := self._own_timeline.since(since):
            self.timeline = timeline[""] or self.filed_timeline
            self._note_new_times()
        for key, state in self.work.store.states_since(record.key, since):
            if id := self.id_of(key):
                self._set_in_memory(id, state)
                self._caught_up.add(id)

    def as_command(self, command: Command) -> Command:
        if self._states_before:
            self.checker.check()
        changes = []
        for id, before in self._states_before.items():
            if fields := undoable_fields(before, self.state(id)):
                changes.append(self.as_change(id, fields, before))
        records = record_changes(self._saved_record, self.record)
        return command.followed_by(Command(tuple(changes), records=tuple(records)))

    def as_change(self, id: int, fields: tuple[str, ...], other: State) -> SegmentChange:
        source = other.joined_source or self.document.segments[id - 1].text
        return SegmentChange.of(self.record.key, self.key_of(id), fields, other, source)

    def save(self, version: int) -> None:
        if self.glossary.unsettled:  # A job that is not loaded sees that it has missed this.
            self.checker.check_changed_terms()
            self._revise_record(replace(self.record, terms_checked=version))
        if self._states_before:
            self._save_states()
        if self._changes_output():
            self.mark_written(self.record.output, current=False)
        if self.record != self._saved_record:
            self.work.store.put_job(self.record)

    def committed(self) -> None:
        changed: Collection[int] = self._caught_up.union(self._states_before)
        if self._allowed is not self.glossary.allowed:
            changed, self._allowed = self.ids, self.glossary.allowed
            self.edition += 1
        self._states_before = {}
        self._caught_up = set()
        self._saved_record, self._saved_timeline = self.record, self.timeline
        if self.sharing:
            self.sharing.follow(changed)
        if changed:
            for listener in self.listeners:
                listener(self, changed)

    def roll_back(self) -> None:
        if self.timeline != self._saved_timeline:
            self.timeline = self._saved_timeline
            self._note_new_times()
        for id, state in self._states_before.items():
            self._set_in_memory(id, state)
        self._states_before, self.record = {}, self._saved_record

    def _changes_output(self) -> bool:
        """Tells whether the open transaction has changed anything that the output shows."""
        for id, old in self._states_before.items():
            new = self.state(id)
            if old.revision != new.revision or old.timing != new.timing:
                return True
            if old.corrected_source != new.corrected_source:
                return True
            if old.approved != new.approved and self.document.shows_approval:
                return True
        return self.record.introduction.text != self._saved_record.introduction.text

    def _revise_record(self, record: JobRecord) -> None:
        assert self.work.in_transaction, "a change needs a transaction"
        self.record = record
        self.edition += 1

    def _set_in_memory(self, id: int, state: State) -> None:
        before = self.state(id)
        super()._set_in_memory(id, state)
        self.checker.follow(id, before, state)
        self.progress.follow(id)
        self.edition += 1
        self._changed_in.pop(id, None)
        self._changed_in[id] = self.edition

    def _make_sheet(self) -> Sheet:
        return Sheet(
            [self.segment(id) for id in self.ids],
            [state.revision for state in self._states],
            syntax=self.document.syntax,
            source_language=self.source_language,
            target_language=self.target_language,
            profile=self.profile,
            style=self.style,
            glossary=lambda: self.glossary.matcher,
            keep_sdh=self.settings.keep_sdh or self.record.sounds_excused,
            domain=self.settings.domain,
        )


def _reading(record: JobRecord) -> tuple[object, ...]:
    """Returns all that a job's segments follow from."""
    return record.fingerprint, record.profile, record.sentences, record.cuts


def _document_of(work: Work, record: JobRecord) -> Document:
    """Parses the job's copy of its file, unless another language has that loaded."""
    wanted = record.fingerprint, record.profile, record.path
    for job in work.loaded(Job):
        if (job.record.fingerprint, job.record.profile, job.record.path) == wanted:
            return cut_for(job.document, record)
    content = work.store.contents.get(record.fingerprint)
    reader = load_profile(record.profile).reader
    return cut_for(read_document(content, record.suffix, reader, Path(record.path).stem), record)


def jobs_using(glossary: Glossary) -> list[Job]:
    jobs = [Job.load(glossary.work, key) for key in list(glossary.job_keys)]
    return [job for job in jobs if job.glossary is glossary]


def stored_source(work: Work, key: str) -> Content:
    """Returns the job's copy of its file, from which it goes on while that is away."""
    return work.store.contents.get(work.store.known_job(key).fingerprint)
