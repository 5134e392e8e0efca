"""From a file to its job: found or made, locked, and brought in line with the source."""

import re
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.files import blame
from diglot.core.base.messages import _, plural, shown
from diglot.core.commands.editing import keep_unsaved
from diglot.core.commands.ordering import forget_failures
from diglot.core.config.choices import Choices
from diglot.core.config.settings import Settings
from diglot.core.config.styles import restore_style
from diglot.core.domain.records import JobRecord
from diglot.core.domain.state import Order
from diglot.core.formats.base import Document
from diglot.core.formats.format import Loaded
from diglot.core.library.discovery import Source
from diglot.core.library.identity import Identifier
from diglot.core.library.locks import Locks
from diglot.core.library.placing import arrival, choose_work, resident_of, was_joined
from diglot.core.library.reading import ReadOptions, SourceText
from diglot.core.session.linking import next_memory
from diglot.core.session.styling import next_style, restyle
from diglot.core.store import catalog
from diglot.core.store.earlier import start_afresh
from diglot.core.store.entering import enter_job
from diglot.core.store.job import Job
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.memory import fill_repeats
from diglot.core.store.transfer import release_outputs
from diglot.core.store.work import Work
from diglot.core.text.languages import Language, detect_language, resolve_language
from diglot.core.text.markup import words_of

_SAMPLED_SEGMENTS = 400


@dataclass(frozen=True)
class Options:
    """How to open some files."""

    choices: Choices = field(default_factory=Choices)
    work: str | None = None
    track: int | None = None
    output: str | None = None
    """As it was typed, since a final slash makes it a folder."""
    format: str | None = None
    glossary: Path | None = None
    existing: Path | None = None
    as_before: bool = False
    """Take the provider and the output from the job's last opening too."""
    ignored: Path | None = None
    """A folder whose files are no sources, such as the archive."""
    in_passing: bool = False
    """For one command, such as an export: the job does not remember these settings."""
    dry_run: bool = False
    """Work on copies in memory, and store nothing at all."""
    as_restarted: bool = False
    """For a dry run: count the jobs as a restart would leave them."""
    in_turn: bool = False
    """Open only as many jobs as keep the model busy. Whoever drives them opens the rest."""
    batched: bool = False
    """The jobs that are open together make one batch, so as many as possible are."""


class Opener:
    """Opens jobs, and keeps each one's work open and its locks held until it is released."""

    def __init__(self, *, scratch: bool = False) -> None:
        self.library = Library(scratch=scratch)
        self.notices: list[str] = []
        self._identifier = Identifier(self.library)
        self._locks = Locks(dummy=scratch)
        self._held: dict[Job, ExitStack] = {}

    def close(self) -> None:
        with ExitStack() as ending:
            for held in self._held.values():
                ending.push(held)
            self.library.close()

    def open(
        self, source: Source, target: Language, options: Options, loaded: Loaded | None = None
    ) -> Job:
        wishes = ReadOptions(options.choices, options.track, options.as_before, loaded)
        try:
            with ExitStack() as held:
                job = self._open(source, target, options, wishes, held)
                self._held[job] = held.pop_all()
                return job
        finally:
            if not self.library.scratch:  # Its copies hold no files, and may have been changed.
                self._close_idle_works()

    def release(self, job: Job) -> None:
        with self._held.pop(job):
            if job.work.members.get(job.record.key) is job:
                del job.work.members[job.record.key]
            self._close_idle_works()

    def _close_idle_works(self) -> None:
        self.library.close_all_but({job.work for job in self._held})

    def _open(
        self,
        source: Source,
        target: Language,
        options: Options,
        wishes: ReadOptions,
        held: ExitStack,
    ) -> Job:
        path = source.path
        if re.search("[\ud800-\udfff]", str(path)):
            raise DiglotError(_("{path}: its name is not UTF-8. Rename it.", path=path))
        held.enter_context(self._locks.holding(path, target.tag))
        resident = resident_of(self.library, source, target.tag)
        reading, known, is_copy = self._identifier.identify(path, target.tag, wishes, resident)
        if not reading.stamp:
            notice = _("{path} cannot be reached. Working from the local copy.", path=path)
            self.notices.append(notice)
        if known and not is_copy:
            held.enter_context(self._locks.holding(known.path, target.tag))
        if known and options.as_restarted and self.library.scratch:
            start_afresh(known)
        record = self._record(source, target, reading, options, known, known or resident)
        memory = next_memory(
            known.record if known else None,
            options.choices,
            self.notices,
            is_copy=is_copy,
            dry_run=options.dry_run,
        )

        if options.work:
            folder = catalog.named_work_folder(options.work)
        else:
            folder = choose_work(self.library, source, target.tag, known, resident)
        work = self.library.work(folder)
        if resident and resident != known:
            self._displace(resident)
        with arrival(self.library, work, record, known, is_copy=is_copy) as key:
            job = self._enter(work, replace(record, key=key, memory=memory), reading)
        texts = [segment.text for segment in reading.document.segments]
        self._identifier.remember(StoredJob(work, job.record), texts, in_place=True)
        return job

    def _record(
        self,
        source: Source,
        target: Language,
        reading: SourceText,
        options: Options,
        known: StoredJob | None,
        forerunner: StoredJob | None,
    ) -> JobRecord:
        """A new text takes its style and its work from the `forerunner` at its path."""
        key = catalog.place_of(source.path, target.tag)
        before = known.record if known else JobRecord(key, "", "", "", target.tag, "", "")
        loaded, document, settings = reading.loaded, reading.document, reading.choices.settings
        same_track = before.origin == loaded.origin or before.fingerprint == reading.fingerprint
        with blame(source.path):
            language = _source_language(document, settings, target, before if same_track else None)
        styled = forerunner.record if forerunner else None
        style = next_style(styled, document, target, options.choices, self.notices)
        return replace(
            before,
            path=str(source.path),
            suffix=loaded.suffix,
            source_language=language.tag,
            profile=reading.profile,
            fingerprint=reading.fingerprint,
            origin=loaded.origin,
            track=reading.track,
            stamp=reading.stamp or before.stamp,
            choices=before.choices if known and options.in_passing else reading.choices.named,
            style=to_builtins(style),
            keeps_sdh=settings.keep_sdh,
            joined=bool(options.work or (forerunner and was_joined(forerunner))),
            output_is_current=before.output_is_current and before.path == str(source.path),
        )

    def _displace(self, resident: StoredJob) -> None:
        """Its path has another text now. It waits for its own to turn up."""
        rows = resident.work.store.segments(resident.record.key)
        self._identifier.remember(resident, [row.text for row in rows], in_place=False)
        release_outputs(self.library.clues, resident)
        entry = resident.entry()
        has_work = any(row.state.own_words or row.state.approved for row in rows)
        if has_work and not (entry and entry.archived) and not self._identifier.is_nearby(resident):
            notice = _(
                "{path} holds another text now. Your work on the earlier one is kept, and comes "
                "back when you open that text under any name.",
                path=resident.path,
            )
            self.notices.append(notice)

    def _enter(self, work: Work, record: JobRecord, reading: SourceText) -> Job:
        document = reading.document
        with work.transaction():
            stored = work.store.job(record.key)
            job = enter_job(work, record, reading.loaded.text, document, reading.choices)
            forget_failures(job)
            if stored and restore_style(stored.style, job.target_language) != job.style:
                restyle(job)
            if stored and job.settings.keep_sdh and not _kept_sdh(stored, job):
                _bring_back_sounds(job)
            for id, state in enumerate(job.states, 1):
                if state.unsaved == state.translation.text:  # An editor was open, but untouched.
                    keep_unsaved(job, id, None)
            if job.sharing:
                job.sharing.catch_up()
            if record.memory:
                fill_repeats(job, job.ids)
            elif remembered := set(work.store.approved_sources(record.pair)):
                fill_repeats(job, (s.id for s in document.segments if s.text in remembered))
        if count := len(set(job.record.unmatched) - set(record.unmatched)):
            notice = plural(
                "{path}: a line that you worked on has left the source. Your words are among the "
                "unmatched text, in the report and under L at the desk.",
                "{path}: {count} lines that you worked on have left the source. Your words are "
                "among the unmatched text, in the report and under L at the desk.",
                count,
                path=job.path,
            )
            self.notices.append(notice)
        return job


def _kept_sdh(stored: JobRecord, job: Job) -> bool:
    """Release 0.1.0 noted only the flag. What config.yaml said then shows in what was dropped."""
    if stored.keeps_sdh is not None:
        return stored.keeps_sdh
    by_file = "keep_sdh" not in job.choices.named
    dropped = any(state.translation.drop and not state.protected for state in job.states)
    return bool(stored.choices.get("keep_sdh")) or (by_file and not dropped)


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
                "it is in {language} already. Name another language with --to, or if that is "
                "wrong, its own with --from.",
                language=shown(language.name),
            )
        )
    return language


def language_of(document: Document) -> Language:
    """A few plain Latin words are too little to go by, and most likely English."""
    with suppress(UsageError):
        if document.language and (stated := resolve_language(document.language)).tag != "und":
            return stated
    sample = document.segments[:: 1 + len(document.segments) // _SAMPLED_SEGMENTS]
    words = "\n".join(words_of(segment.text, document.syntax) for segment in sample)
    language = detect_language(words)
    unsure = language.tag == "und" and all(c.isascii() for c in words if c.isalpha())
    return resolve_language("en") if unsure else language
