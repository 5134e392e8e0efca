"""Opens jobs and runs them, for both the desk and the commands."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple, Self

from diglot.core.base.errors import DiglotError, UsageError
from diglot.core.base.messages import _
from diglot.core.base.threads import abandonable
from diglot.core.commands.ordering import forget_failures
from diglot.core.domain.tally import Tally, total
from diglot.core.exchange.delivery import Destination, destination_of
from diglot.core.exchange.tree import names_language
from diglot.core.formats import format_of
from diglot.core.formats.format import Loaded
from diglot.core.library.reading import load
from diglot.core.pipeline.scheduling.budget import Budget
from diglot.core.pipeline.scheduling.models import Models
from diglot.core.pipeline.scheduling.scheduler import Scheduler
from diglot.core.providers.connection import connect
from diglot.core.providers.local.embeddings import Embeddings
from diglot.core.session.housekeeping import Housekeeping
from diglot.core.session.meaning import MeaningReader
from diglot.core.session.opening import Opener, Options
from diglot.core.session.roster import Assignment, Roster
from diglot.core.session.selecting import check_parts_of_all
from diglot.core.session.spelling import SpellingWatcher
from diglot.core.session.window import Window, has_room
from diglot.core.store import catalog
from diglot.core.store.job import Job
from diglot.core.store.store import Spending

if TYPE_CHECKING:
    from diglot.core.session.given_terms import GivenTerms

_HOUSEKEEPING_SECONDS = 0.5


class _Closed(NamedTuple):
    segments: int
    spending: Sequence[Spending]
    dollars: float


class Session:
    """A session opens jobs, runs the model on them, and closes them. Use it with `async with`."""

    def __init__(
        self, paths: Sequence[Path], options: Options, models: Models | None = None
    ) -> None:
        """Opens the first jobs, which is slow. One bad file does not stop the others."""
        self.options = options
        self.jobs: list[Job] = []
        """The open ones."""
        self.assignments: dict[Job, Assignment] = {}
        self.destinations: dict[Job, Destination] = {}
        self.models = models or Models()
        self._opener = Opener(scratch=options.mode.is_dry)
        self.notices = self._opener.notices
        """Things to tell the person. Whoever shows one takes it off."""
        self.resemblances = self._opener.resemblances
        self.housekeeping = Housekeeping(self._opener.library, self.notices)
        self.spelling = SpellingWatcher(self.jobs, self.notices)
        self._budget = Budget(None, self.jobs)
        self._writers: dict[Path, Assignment] = {}
        self._closed: dict[Assignment, _Closed] = {}
        self._progress: list[tuple[float, int]] = []
        try:
            self.roster = Roster(paths, options, self._opener.library)
            self.errors = self.roster.errors
            self.notices += self.roster.remarks
            self._open_first()
        except BaseException:
            self._opener.close()
            raise
        self._budget.limit = self.jobs[0].settings.budget if self.jobs else None
        self.scheduler = Scheduler(self.models, self._budget, self._concurrency())
        self.scheduler.warnings = self.notices
        self.scheduler.pauses_at_brief = options.at_desk and any(
            job.settings.pause_at_brief and self.models.of(job).provider for job in self.jobs
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    @cached_property
    def meaning(self) -> MeaningReader:
        return MeaningReader(self._embeddings)

    def tally(self) -> Tally:
        return total(job.progress.tally() for job in self.jobs)

    def spending(self) -> list[Spending]:
        """Returns what every job has cost, the closed ones too."""
        closed = (row for each in self._closed.values() for row in each.spending)
        return [*closed, *(row for job in self.jobs for row in job.account.spending)]

    def progress(self) -> tuple[int, int]:
        """Returns the segments dealt with, and all. A file that waits is judged by its size."""
        tally, waiting = self.tally(), set(self.roster.waiting)
        seen = sum(each.size for each in (*self._closed, *self.assignments.values()))
        closed = sum(each.segments for each in self._closed.values())
        done = sum(each.segments for key, each in self._closed.items() if key not in waiting)
        unseen = sum(each.size for each in waiting.difference(self._closed))
        known = closed + tally.wanted
        return done + tally.translated, known + known * unseen // max(1, seen)

    def seconds_left(self) -> float | None:
        """Returns the time left, at the pace of the last minute."""
        done, whole = self.progress()
        if len(self._progress) < 2 or done == whole:
            return None
        (start, before), (end, after) = self._progress[0], self._progress[-1]
        return (whole - done) * (end - start) / (after - before) if after > before else None

    def switch_model(self, chosen: Mapping[str, object]) -> None:
        """Switches to the provider, model and base URL in `chosen`. Requests in flight go on."""
        choices = {job: job.choices.amended(chosen) for job in self.jobs}
        for job in self.jobs:  # A choice that is refused must change nothing.
            connect(choices[job].settings, job.source_language, job.target_language)
        for job in self.jobs:
            with job.work.transaction():
                job.choose(choices[job])
                forget_failures(job)
                self.models.planner(job).adapt_checks()
            self._decide_on_proofreading(job)
        self.scheduler.pace.ceiling = self.scheduler.pace.limit = self._concurrency()
        self.scheduler.resume()

    async def run(self, *, until_idle: bool) -> None:
        """Drives whatever is queued, and keeps the files around it up to date."""
        chores = [
            asyncio.create_task(each) for each in (self._do_housekeeping(), self._keep_reading())
        ]
        if not until_idle:
            chores.append(asyncio.create_task(self.spelling.watch()))
        try:
            await self.scheduler.run(until_idle=until_idle)
            # An edit to the glossary that came at the last moment may have made more work.
            self.housekeeping.sync_glossaries()
            self.spelling.withdraw_notes()
            await self.scheduler.run(until_idle=until_idle)
            while not self.scheduler.halt and any(map(self.meaning.is_pending, self.jobs)):
                await self.meaning.read()
                await self.scheduler.run(until_idle=until_idle)
        finally:
            for chore in chores:
                chore.cancel()
            for chore in chores:
                with suppress(asyncio.CancelledError):
                    await chore

    async def open_more(self) -> list[Job]:
        """Opens the next waiting jobs. A file that cannot be read is reported and skipped."""
        opened = []
        while self._has_room():
            loaded = await self._extract_ahead(self.roster.waiting[0])
            try:
                job = self._open_next(loaded)
            except DiglotError as error:
                self.errors.append(str(error))
                continue
            if job is None:
                continue
            opened.append(job)
            try:
                self._prepare(job)
                if self.options.window is Window.BATCH:
                    self.scheduler.batcher.choose(True, [job])
            except DiglotError as error:
                self.errors.append(str(error))
                self._close_job(opened.pop(), report=False)
        return opened

    async def release(self, job: Job, *, report: bool = True) -> None:
        """Closes a job, to make room for another."""
        self.scheduler.forget(job)
        await self.meaning.forget(job)
        self.spelling.withdraw_notes()
        closed = _Closed(job.progress.tally().wanted, job.account.spending, job.account.dollars)
        async with self.housekeeping.turn:
            self._closed[self.assignments[job]] = closed
            self._budget.of_closed_jobs += closed.dollars
            self._close_job(job, report=report)

    async def start_over(self) -> None:
        """Closes every job, and opens the first again. A file that could not be opened is left."""
        for job in list(self.jobs):
            await self.release(job, report=False)
        self.roster.waiting.extend(each for each in self.roster.all if each in self._closed)
        await self.open_more()

    async def close(self) -> None:
        try:
            await self.models.close()
            self.housekeeping.finish()
        finally:
            self._opener.close()

    @cached_property
    def _embeddings(self) -> Embeddings:
        settings = self.jobs[0].settings if self.jobs else self.options.choices.settings
        return Embeddings(settings.semantic_model, self.notices.append)

    @cached_property
    def _given_terms(self) -> "GivenTerms | None":
        if not self.options.glossary:
            return None
        from diglot.core.session.given_terms import GivenTerms

        return GivenTerms(self.options.glossary, advisory=self.options.choices.settings.advisory)

    def _open_first(self) -> None:
        """Opens the first jobs, so that wrong options show before anything is paid for."""
        while self._has_room():
            try:
                self._open_next()
            except UsageError:
                raise
            except DiglotError as error:
                self.errors.append(str(error))
        if not self.roster.waiting:
            check_parts_of_all(self.jobs, self.options.choices)
        for job in self.jobs:
            if self._given_terms:
                self._given_terms.read_for(job.glossary)
        for job in self.jobs:
            self._prepare(job)

    def _has_room(self) -> bool:
        if not (self.roster.waiting and self.jobs) or self.options.window is Window.ALL:
            return bool(self.roster.waiting)
        requests = self.models.of(self.jobs[0]).concurrency
        return has_room(self.options.window, self.jobs, requests)

    async def _extract_ahead(self, assignment: Assignment) -> Loaded | None:
        """Reads a new video's subtitles in a thread, so that requests are not held up."""
        path = assignment.source.path
        if format_of(path).is_media and not catalog.find(path, assignment.target.tag):
            settings, track = self.options.choices.settings, self.options.track
            with suppress(DiglotError):  # Opening it will say why.
                return await abandonable(partial(load, path, settings, track))
        return None

    def _open_next(self, loaded: Loaded | None = None) -> Job | None:
        """Returns None for a site's page that has no words, and so needs no job."""
        assignment = self.roster.waiting.popleft()
        options = replace(self.options, has_several_sources=self.roster.has_several_sources)
        if options.choices.settings.to != assignment.target.tag:
            choices = options.choices.amended({"to": assignment.target.tag})
            options = replace(options, choices=choices)
        try:
            job = self._opener.open(assignment.source, assignment.target, options, loaded)
        except DiglotError:
            site = self.roster.sites.get(assignment.source.root)
            if site and site.copies_instead(assignment.source.path):
                self.roster.all.remove(assignment)
                return None
            raise
        try:
            self.destinations[job] = self._claim_destination(job, assignment)
        except DiglotError:
            self._opener.release(job)
            raise
        if closed := self._closed.pop(assignment, None):
            self._budget.of_closed_jobs -= closed.dollars
        self.jobs.append(job)
        self.assignments[job] = assignment
        return job

    def _claim_destination(self, job: Job, assignment: Assignment) -> Destination:
        options = self.options
        # What a job remembers is its own file, however many are opened with it.
        several = self.roster.has_several_sources and bool(options.output)
        output = options.output or (
            job.record.destination if options.mode.recalls_settings and not options.burn else None
        )
        root = assignment.source.root
        destination = destination_of(
            job, output, options.format, several=several, root=root, burn=options.burn
        )
        if (rival := self._writers.setdefault(destination.path, assignment)) is not assignment:
            raise DiglotError(
                _(
                    "{one} and {other} would both be written to {path}.",
                    one=job.path,
                    other=rival.source.path,
                    path=destination.path,
                )
            )
        # A later run without --burn must not replace the screener.
        if options.mode.stores_settings and not destination.burn:
            with job.work.transaction():
                job.remember_destination(
                    str(destination.pattern or destination.path) if output else ""
                )
        return destination

    def _prepare(self, job: Job) -> None:
        self.housekeeping.add(job, is_one_of_many=bool(self.roster.waiting))
        if self._given_terms:
            self.notices += self._given_terms.import_into(job)
        if self.options.existing:
            from diglot.core.commands.importing import import_existing, import_page

            if names_language(existing := self.options.existing):
                root = self.assignments[job].source.root
                said = import_page(job, existing.absolute(), root, self._embeddings)
            else:
                said = import_existing(job, existing, self._embeddings)
            self.notices += filter(None, [said])
        connection = self.models.of(job)
        job.make_chunks(connection.chunk_scale, workers=connection.concurrency)
        self.models.planner(job).adapt_checks()
        self._decide_on_proofreading(job)
        self.meaning.add(job)

    def _decide_on_proofreading(self, job: Job) -> None:
        """Chooses the lines that the desk has proofread when no setting says yes or no.

        Those that it drafts now always are. The others are too, unless merely opening the job
        would then pay for an old one, or send its text to a model that never had it.
        """
        job.activity.proofreads_unasked = ()
        if self.options.at_desk and job.settings.proofread is None:
            missing = {id for id in job.ids if job.state(id).is_missing}
            drafters = {row.model for row in job.account.spending if row.stage == "draft"}
            model = job.settings.stage("draft").model or self.models.of(job).model
            is_its_model = model in drafters if drafters else bool(missing)
            is_whole = job.record.expects_proofreading and is_its_model
            job.activity.proofreads_unasked = job.ids if is_whole else missing

    def _close_job(self, job: Job, *, report: bool) -> None:
        self.jobs.remove(job)
        del self.assignments[job], self.destinations[job]
        self.housekeeping.forget(job, self.jobs, report=report)
        self._opener.release(job)

    def _concurrency(self) -> int:
        connections = [self.models.of(job) for job in self.jobs]
        return min((each.concurrency for each in connections if each.provider), default=1)

    def _time_progress(self, now: float) -> None:
        """Notes the pace from the first arrival on, since the wait for that says nothing."""
        (done, _whole), points = self.progress(), self._progress
        is_resting = self.scheduler.paused or (self.scheduler.is_idle and not self.roster.waiting)
        moving = points and points[0][1] != done and not is_resting
        self._progress = [*(p for p in points if moving and p[0] > now - 60), (now, done)]

    async def _keep_reading(self) -> None:
        while True:
            await asyncio.sleep(_HOUSEKEEPING_SECONDS)
            with suppress(DiglotError):  # The lines stay unread, and the next save says why.
                await self.meaning.read()

    async def _do_housekeeping(self) -> None:
        while True:
            await asyncio.sleep(_HOUSEKEEPING_SECONDS)
            self._time_progress(monotonic())
            await self.housekeeping.do_round()
