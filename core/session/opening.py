"""From a file to its job: found or made, locked, and brought in line with the source."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import chain
from pathlib import Path

from msgspec import convert, to_builtins
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, is_there, real
from diglot.core.base.messages import _, plural, shown
from diglot.core.commands.editing import keep_unsaved
from diglot.core.commands.glossary_file import sync_glossary
from diglot.core.commands.ordering import forget_failures
from diglot.core.commands.scope import apply_selection
from diglot.core.config.choices import Choices
from diglot.core.config.settings import Settings
from diglot.core.config.styles import Style
from diglot.core.domain.records import JobRecord
from diglot.core.domain.state import Order
from diglot.core.formats.base import Document
from diglot.core.formats.format import Loaded
from diglot.core.formats.sentences import is_prose
from diglot.core.library.discovery import SourceFile
from diglot.core.library.identity import Identifier, Identity
from diglot.core.library.locks import Locks
from diglot.core.library.placing import arrival, last_job_at
from diglot.core.library.reading import (
    ReadOptions,
    SourceText,
    language_of,
    read_source,
    wants_sentences,
)
from diglot.core.session.job_setup import next_memory, next_style, restyle
from diglot.core.session.previous import (
    Resemblance,
    find_previous,
    inherited,
    load_previous,
    resemblance,
    start_from,
)
from diglot.core.session.selecting import Selector, check_parts
from diglot.core.session.window import Window
from diglot.core.store import catalog
from diglot.core.store.earlier import is_begun, start_again
from diglot.core.store.entering import enter_job
from diglot.core.store.job import Job
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.memory import fill_repeats
from diglot.core.store.work import Work
from diglot.core.text.languages import Language, resolve_language


class Mode(Enum):
    """Why jobs are opened, which decides what they recall and what is stored."""

    NORMAL = auto()
    """A job recalls its lasting settings, and remembers those that are named now."""
    RESUME = auto()
    """A job also recalls the provider and the output that it had last."""
    ONE_OFF = auto()
    """The settings serve one command, such as an export, and the job does not remember them."""
    FOLLOW_UP = auto()
    """One command goes on with the job's last provider and output, and changes no setting."""
    DRY_RUN = auto()
    """Everything happens to copies in memory, and nothing is stored."""
    DRY_RESTART = auto()
    """A dry run sees the jobs as a restart would leave them."""

    @property
    def recalls_settings(self) -> bool:
        return self in (Mode.RESUME, Mode.FOLLOW_UP)

    @property
    def stores_settings(self) -> bool:
        return self not in (Mode.ONE_OFF, Mode.FOLLOW_UP)

    @property
    def is_dry(self) -> bool:
        return self in (Mode.DRY_RUN, Mode.DRY_RESTART)


@dataclass(frozen=True)
class Options:
    """How to open some files."""

    choices: Choices = field(default_factory=Choices)
    work: str | None = None
    track: int | None = None
    output: str | None = None
    """It is as it was typed, since a final slash makes it a folder."""
    format: str | None = None
    burn: bool = False
    glossary: Path | None = None
    existing: Path | None = None
    previous: Path | None = None
    """The source of an earlier version, or a folder of them, whose job a new one starts from."""
    ignored: Path | None = None
    """A folder whose files are no sources, such as the archive."""
    mode: Mode = Mode.NORMAL
    window: Window = Window.ALL
    has_several_sources: bool = False
    every_language: bool = False
    """With no language named, a file that has jobs into several stands for them all."""
    at_desk: bool = False
    """Whether a person is there, who will read what a proofreader marks."""

    def as_flags(self) -> dict[str, object]:
        """Returns the options that `diglot run` needs to open one of the files in this way."""
        output = None if self.has_several_sources else self.output
        own = {"work": self.work, "track": self.track, "glossary": self.glossary}
        return (
            self.choices.stored
            | own
            | {"output": output, "format": self.format, "burn": self.burn or None}
        )

    def for_reading(self, loaded: Loaded | None = None) -> ReadOptions:
        return ReadOptions(self.choices, self.track, self.mode.recalls_settings, loaded)


def open_library(*, scratch: bool = False) -> Library:
    return Library(sync_glossary, scratch=scratch)


class Opener:
    """Opens jobs, and keeps each one's work open and its locks held until it is released."""

    def __init__(self, *, scratch: bool = False) -> None:
        self.library = open_library(scratch=scratch)
        self.notices: list[str] = []
        self.resemblances: dict[Job, Resemblance] = {}
        """The new jobs whose files may be the next version of a stored job's."""
        self._identifier = Identifier(self.library)
        self._selector = Selector(self.notices)
        self._locks = Locks(dummy=scratch)
        self._held: dict[Job, ExitStack] = {}

    def close(self) -> None:
        with ExitStack() as ending:
            for held in self._held.values():
                ending.push(held)
            self.library.close()

    def open(
        self, source: SourceFile, target: Language, options: Options, loaded: Loaded | None = None
    ) -> Job:
        try:
            with ExitStack() as held:
                job = self._open(source, target, options, loaded, held)
                self._held[job] = held.pop_all()
                return job
        finally:
            if not self.library.scratch:  # Its copies hold no files, and may have been changed.
                self._close_idle_works()

    def release(self, job: Job) -> None:
        self.resemblances.pop(job, None)
        with self._held.pop(job):
            if job.work.members.get(job.record.key) is job:
                del job.work.members[job.record.key]
            self._close_idle_works()

    def _close_idle_works(self) -> None:
        self.library.close_all_but({job.work for job in self._held})

    def _open(
        self,
        source: SourceFile,
        target: Language,
        options: Options,
        loaded: Loaded | None,
        held: ExitStack,
    ) -> Job:
        path = source.path
        if re.search("[\ud800-\udfff]", str(path)):
            raise DiglotError(_("{path}: its name is not UTF-8. Rename it.", path=path))
        held.enter_context(self._locks.holding(path, target.tag))
        resident = last_job_at(self.library, source, target.tag)
        identity = self._identifier.identify(
            path, target.tag, options.for_reading(loaded), resident
        )
        stored = identity.job
        if stored and not identity.is_copy:
            held.enter_context(self._locks.holding(stored.path, target.tag))
        if stored and options.mode is Mode.DRY_RESTART:
            start_again(stored)
        old, named = None, options.previous
        if previous := named and find_previous(self.library, named, source, target.tag, identity):
            old = load_previous(self.library, previous)
            choices = inherited(previous, identity, options.choices)
            options = dataclasses.replace(options, choices=choices)
            again = read_source(path, options.for_reading(loaded), stored)
            identity = identity._replace(text=again)
        text = identity.text
        if not (text.choices.names_provider or (stored and is_begun(stored))):
            connection = self._named_connection(path, previous or resident)
            text = text._replace(choices=connection.amended(text.choices.named))
            identity = identity._replace(text=text)
        if not options.has_several_sources:
            check_parts(path, text, options.choices)
        record = self._record(source, target, identity, options)
        if old and not (stored and is_begun(stored)):
            record = replace(record, cuts=old.record.cuts)
        self.notices += self._remarks(path, identity)
        is_by_hand = text.choices.named.get("provider") == "none"
        if is_by_hand and options.mode is Mode.NORMAL and not options.choices.names_provider:
            notice = _("{path} is translated by hand. To use a model, give --provider.", path=path)
            self.notices.append(notice)
        like = None if stored or options.previous else self._identifier.resembling(text, target.tag)
        with arrival(self.library, source, target.tag, identity, options.work) as (work, key):
            job = self._enter(work, replace(record, key=key), text, old)
        if like:
            flags = options.as_flags() | {"to": target.tag}
            self.resemblances[job] = resemblance(path, like, flags)
            self.notices.append(self.resemblances[job].notice)
        lines = [segment.text for segment in job.document.segments]
        self._identifier.remember(StoredJob(work, job.record), lines)
        return job

    def _named_connection(self, path: Path, earlier: StoredJob | None) -> Choices:
        """Returns the provider that was named for the file's earlier version or other languages."""
        entries = self._entries_by_file.get(real(path), ())
        others = (self.library.job(entry.work_folder, entry.key) for entry in entries)
        for job in filter(None, chain([earlier], others)):
            if (choices := Choices(job.record.choices)).names_provider:
                return choices.connection()
        return Choices()

    @cached_property
    def _entries_by_file(self) -> dict[Path, list[catalog.CatalogEntry]]:
        """The stored jobs, newest first. They are listed once, since a folder has many files."""
        entries = defaultdict(list)
        for entry in catalog.recent():
            entries[real(Path(entry.path))].append(entry)
        return entries

    def _record(
        self, source: SourceFile, target: Language, identity: Identity, options: Options
    ) -> JobRecord:
        """Returns the job's record as it is to be, but for its key."""
        stored, text = identity.job and identity.job.record, identity.text
        before = stored or JobRecord("", "", "", "", target.tag, "", "", expects_proofreading=True)
        loaded, document, settings = text.loaded, text.document, text.choices.settings
        same_track = before.origin == loaded.origin or before.fingerprint == text.fingerprint
        with blame(source.path):
            language = _source_language(document, settings, target, before if same_track else None)
        style = next_style(stored, document, target, options.choices, self.notices)
        memory = next_memory(
            stored,
            options.choices,
            self.notices,
            is_copy=identity.is_copy,
            dry_run=options.mode.is_dry,
        )
        if options.mode.stores_settings:
            choices = text.choices.stored
        else:  # An export needs no provider, which is not the person's choice of none.
            choices = before.choices if stored else text.choices.without_connection().stored
        is_in_place = before.path == str(source.path) and is_there(Path(before.output))
        return replace(
            before,
            path=str(source.path),
            suffix=loaded.suffix,
            source_language=language.tag,
            profile=text.profile,
            fingerprint=text.fingerprint,
            origin=loaded.origin,
            track=text.track,
            stamp=text.stamp or before.stamp,
            choices=choices,
            style=to_builtins(style),
            memory=memory,
            keeps_sdh=settings.keep_sdh,
            sentences=self._has_sentences(identity, options),
            joined=bool(options.work or before.joined),
            output_is_current=before.output_is_current and is_in_place,
        )

    def _has_sentences(self, identity: Identity, options: Options) -> bool:
        """Tells whether a job is cut into sentences.

        It keeps its segments once it has a translation.
        """
        stored, text = identity.job, identity.text
        wanted = wants_sentences(text.profile, text.choices.settings)
        if not stored or stored.record.sentences == wanted:
            return wanted
        if "segments" in options.choices.named and is_prose(text.document):
            if not is_begun(stored):
                return wanted
            notice = _(
                "{path} has translations, so it keeps its segments. To start again with other "
                "segments, add --restart.",
                path=stored.path,
            )
            self.notices.append(notice)
        return stored.record.sentences

    def _remarks(self, path: Path, identity: Identity) -> Iterator[str]:
        """Says what the person may not expect about the file, and about which job it has."""
        yield from (f"{path}: {shown(notice)}" for notice in identity.text.document.notices)
        if not identity.text.stamp:
            yield _("{path} cannot be reached. Using the local copy.", path=path)
        if identity.displaced and _has_persons_work(identity.displaced):
            yield _(
                "{path} now contains a different text. Your work on the earlier text is kept, and "
                "comes back when you open that text under any name.",
                path=path,
            )

    def _enter(self, work: Work, record: JobRecord, text: SourceText, old: Job | None) -> Job:
        document = text.document
        with work.transaction():
            stored = work.store.job(record.key)
            job = enter_job(work, record, text.loaded.text, document, text.choices)
            if old:
                self.notices.append(start_from(old, job))
            forget_failures(job)
            apply_selection(job, self._selector.select(job, stored))
            if stored and convert(stored.style, Style) != job.style:
                restyle(job)
            if stored and job.settings.keep_sdh and not stored.keeps_sdh:
                _bring_back_sounds(job)
            for id, state in enumerate(job.states, 1):
                if state.unsaved == state.translation.text:  # An editor was open, but untouched.
                    keep_unsaved(job, id, None)
            if job.sharing:
                job.sharing.catch_up()
            fill_repeats(job, job.ids)
        count = len(set(job.record.unmatched) - set(record.unmatched))
        if count and not self.library.scratch:  # A dry run keeps nothing.
            notice = plural(
                "{path}: a line that you worked on is no longer in the source. Your words are "
                "kept as unmatched text: see REPORT.md, or press L at the desk.",
                "{path}: {count} lines that you worked on are no longer in the source. Your words "
                "are kept as unmatched text: see REPORT.md, or press L at the desk.",
                count,
                path=job.path,
            )
            self.notices.append(notice)
        return job


def _has_persons_work(job: StoredJob) -> bool:
    """Says whether the person has worked on a job that is not archived."""
    if (entry := job.entry()) and entry.archived:
        return False
    rows = job.work.store.segments(job.record.key)
    return any(row.state.own_words or row.state.approved for row in rows)


def _bring_back_sounds(job: Job) -> None:
    from diglot.core.checks.sdh import has_sdh

    for id in job.translated_ids():
        if not job.state(id).protected and has_sdh(job.checker.sheet[id]):
            job.change(id).order(Order("Translate the speaker labels and the sounds too."))


def _source_language(
    document: Document, settings: Settings, target: Language, before: JobRecord | None
) -> Language:
    if named := settings.source_language or (before and before.source_language):
        return resolve_language(named)
    language = language_of(document)
    if (language.code, language.script) == (target.code, target.script):
        raise DiglotError(
            _(
                "it is in {language} already. Choose another target language with --to. If it is "
                "not, give its language with --from.",
                language=shown(language.name),
            )
        )
    return language
