"""A session with nobody at the desk: translate, settle appeals by rule, and write."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from time import time
from weakref import WeakSet

from diglot.core.base.errors import DiglotError, Exit
from diglot.core.base.files import is_there
from diglot.core.base.messages import _, shown
from diglot.core.base.value import Value
from diglot.core.commands import ruling
from diglot.core.commands.outside_edits import (
    edited_elsewhere,
    find_outside_edits,
    take_outside_edits,
)
from diglot.core.domain.records import JobRecord
from diglot.core.exchange.counts import CountUnit, count_of, unit_of
from diglot.core.exchange.delivery import UnverifiedError, check_vacancy, deliver
from diglot.core.exchange.status import Status, Words, ranges, status_of
from diglot.core.formats.base import SitePage
from diglot.core.formats.outputs import is_export
from diglot.core.library.archiving import archive
from diglot.core.library.reading import has_changed
from diglot.core.pipeline.scheduling.budget import Estimate, estimate
from diglot.core.session.opening import open_library
from diglot.core.session.roster import Assignment
from diglot.core.session.session import Session
from diglot.core.session.site import links_to_newer
from diglot.core.session.window import Window
from diglot.core.store.job import Job
from diglot.core.store.snapshot import Snapshot

_TICK_SECONDS = 0.25
_COARSEST_FILE_TIME = 2
"""Some file systems round a file's time down by up to this many seconds."""


class Result(Value, frozen=True):
    """How a job stood when the run last had it open."""

    status: Status
    untranslated: str
    """Their IDs, as ranges."""
    size: int
    """The source's length, in `unit`."""
    unit: CountUnit
    changed: int
    """How many segments got a new translation while the run had the job open."""
    written: Path | None
    record: JobRecord
    work_folder: Path
    glossary_file: Path
    terms: object
    """The mark of the glossary that it was judged by."""

    @property
    def is_done(self) -> bool:
        return bool(self.status["complete"] and self.written)


@dataclass
class Unattended:
    """Drives a session to its end with no desk, and keeps each job's result."""

    session: Session
    force: bool = False
    overwrite: bool = False
    take_edits: bool = False
    archive: Path | None = None
    words: Words = shown
    archived: dict[Path, Path] = field(default_factory=dict)
    """Where each source was moved to."""
    _results: dict[Assignment, Result] = field(default_factory=dict)
    _errors: dict[Assignment, str] = field(default_factory=dict)
    _before: dict[Assignment, set[int]] = field(default_factory=dict)
    """Each job's `_fingerprints` when the run began on it."""
    _admitted: WeakSet[Job] = field(default_factory=WeakSet)
    """The open jobs whose output has a place to go."""
    _written: WeakSet[Job] = field(default_factory=WeakSet)
    _survey: Estimate | None = None
    _trees: dict[Assignment, SitePage] = field(default_factory=dict)
    """The pages that were written into a tree, and whose links may have to follow later ones."""
    _on_tick: Callable[[], None] = lambda: None
    _began: float = field(default_factory=time)

    @property
    def needs_survey(self) -> bool:
        """A budget counts what later jobs have cost already, and their edits come first."""
        session = self.session
        has_budget = session.scheduler.budget.limit is not None
        return bool(session.roster.waiting) and (has_budget or self.take_edits)

    async def survey(self) -> Estimate:
        """Opens every job once before any is translated, and returns the estimate for all."""
        if self._survey is not None:
            return self._survey
        session, options = self.session, self.session.options
        total = estimate(session.jobs, session.models, batched=options.window is Window.BATCH)
        if session.roster.waiting:
            await self._take_edits_early()
            while jobs := await self._next_jobs(report=False):
                await self._take_edits_early()
                total += estimate(jobs, session.models, batched=options.window is Window.BATCH)
            if not options.mode.is_dry:
                await session.start_over()
        self._survey = total
        return total

    async def translate(self, on_tick: Callable[[], None] = lambda: None) -> None:
        session, self._on_tick = self.session, on_tick
        if self.needs_survey:
            await self.survey()
        while session.jobs:
            await self._begin(session.jobs)
            await self._drive()
            for job in session.jobs:
                await self._conclude(job)
            if self._fatal_error:
                break
            self._requeue_outdated()
            if not await self._next_jobs():
                break
        await self._complete_sites()
        if self.archive:
            await self._archive(self.archive)

    async def export(self, on_tick: Callable[[], None] = lambda: None) -> None:
        self._on_tick = on_tick
        if self.needs_survey:
            await self.survey()
        jobs = self.session.jobs
        while jobs:
            await self._admit(jobs)
            for job in jobs:
                await self._conclude(job)
            jobs = await self._next_jobs()
        await self._complete_sites()

    @property
    def results(self) -> list[Result]:
        """The results, in the order of the files."""
        return [self._results[each] for each in self.session.roster.all if each in self._results]

    @property
    def problems(self) -> list[str]:
        found = (*self.session.errors, *self._errors.values(), self._fatal_error)
        return list(dict.fromkeys(filter(None, found)))  # A bad file is bad in every language.

    @property
    def exit_code(self) -> Exit:
        if self.problems:
            return Exit.ERROR
        done = all(result.is_done for result in self._results.values())
        return Exit.COMPLETE if done and not self.session.scheduler.halt else Exit.NEEDS_A_PERSON

    @property
    def _fatal_error(self) -> str | None:
        halt = self.session.scheduler.halt
        return halt.reason if halt and not halt.over_budget else None

    # Opening and closing jobs

    async def _begin(self, jobs: Sequence[Job]) -> None:
        await self._admit(jobs)
        admitted = [job for job in jobs if job in self._admitted]
        self.session.scheduler.add(admitted, expect_more=bool(self.session.roster.waiting))

    async def _drive(self) -> None:
        running = asyncio.create_task(self._run_until_settled())
        try:
            while not (await asyncio.wait([running], timeout=_TICK_SECONDS))[0]:
                self._on_tick()
                await (
                    self._replace_finished() if self.session.roster.waiting else self._write_early()
                )
            running.result()
        finally:
            running.cancel()
            await asyncio.wait([running])

    async def _replace_finished(self) -> None:
        """Closes the jobs that are idle, and opens the next in their place."""
        session = self.session
        for job in list(filter(self._is_at_rest, session.jobs)):
            if not self._rule_on_appeals([job]):
                await self._conclude(job)
            if self._is_at_rest(job):
                await session.release(job)
        await self._begin(await session.open_more())

    async def _write_early(self) -> None:
        """Writes each finished job at once, so that an episode can be watched early."""
        for job in self.session.jobs:
            is_waiting = job not in self._written and not self._has_failed(job)
            if is_waiting and self._is_done(job) and not await self._has_source_changed(job):
                await self._write(job)

    async def _next_jobs(self, *, report: bool = True) -> list[Job]:
        """Opens the next jobs in place of all that are open, if any wait."""
        session = self.session
        for job in list(session.jobs) if session.roster.waiting else ():
            await session.release(job, report=report)
        await asyncio.sleep(0)  # Where Ctrl-C takes effect.
        return await session.open_more()

    def _requeue_outdated(self) -> None:
        """Queues again, at the end, each closed job whose glossary has changed since."""
        session = self.session
        if not session.roster.waiting:
            still_open = set(session.assignments.values())
            for assignment in session.roster.all:
                result = self._results.get(assignment)
                if not result or assignment in still_open:
                    continue
                if result.terms != session.housekeeping.mark_of(result.glossary_file):
                    del self._results[assignment]
                    session.roster.waiting.append(assignment)

    async def _complete_sites(self) -> None:
        """Writes again each page that links to a heading which was translated in this run."""
        session = self.session
        since = self._began - _COARSEST_FILE_TIME
        linking = [each for each, tree in self._trees.items() if links_to_newer(tree, since)]
        still_open = {assignment: job for job, assignment in session.assignments.items()}
        jobs = [still_open[each] for each in linking if each in still_open]
        if not session.roster.waiting:  # Otherwise the run broke down, and the next does this.
            session.roster.waiting.extend(each for each in linking if each not in still_open)
            while jobs or (jobs := await self._next_jobs()):
                self._admitted.update(jobs)
                for job in jobs:
                    self._written.discard(job)
                    await self._conclude(job)
                jobs = []
        for root, site in session.roster.sites.items():
            written = (each for each in self._trees if each.source.root == root)
            for language in {each.target.tag: each.target for each in written}.values():
                try:
                    session.notices += site.complete(language)
                except DiglotError as error:
                    session.errors.append(str(error))

    def _is_at_rest(self, job: Job) -> bool:
        return self.session.scheduler.is_at_rest(job) and not self.session.meaning.is_pending(job)

    # One job

    async def _admit(self, jobs: Sequence[Job]) -> None:
        """Admits the jobs whose outputs have a free place.

        Edits are taken first: after a renumbering, one job's edited output is in another's way.
        """
        for job in jobs:
            self._before.setdefault(self.session.assignments[job], _fingerprints(job))
            self._errors.pop(self.session.assignments[job], None)
            if self.take_edits:
                with self._noting_errors(job):
                    await self._take_edits(job)
                self._mention_other_edits(job)
        for job in jobs:
            if not (self._has_failed(job) or job.progress.tally().complete):
                with self._noting_errors(job):
                    await check_vacancy(
                        job, self.session.destinations[job], overwrite=self.overwrite
                    )
            if not self._has_failed(job):
                self._admitted.add(job)

    async def _take_edits_early(self) -> None:
        wanted = self.take_edits and not self.session.options.mode.is_dry
        for job in self.session.jobs if wanted else ():
            with suppress(DiglotError):  # It is said when the job's turn comes.
                await self._take_edits(job)

    async def _take_edits(self, job: Job) -> None:
        for edits in await find_outside_edits(job, self.session.destinations[job].path):
            if edits.line_count or not (edits.has_more and edits.is_left_behind):
                self.session.notices.append(take_outside_edits(job, edits))
            if edits.has_more and not (self.overwrite or edits.is_left_behind):
                raise DiglotError(
                    _("{path} is left as it is. --overwrite replaces it.", path=edits.path)
                )

    def _mention_other_edits(self, job: Job) -> None:
        for path in edited_elsewhere(job, self.session.destinations[job].path):
            notice = _("{path} has edits that were not imported. Name it with -o.", path=path)
            self.session.notices.append(notice)

    async def _run_until_settled(self) -> None:
        while True:
            await self.session.run(until_idle=True)
            if not self._rule_on_appeals(self.session.jobs) or self.session.scheduler.halt:
                return

    def _rule_on_appeals(self, jobs: Sequence[Job]) -> bool:
        """Rules on the pending appeals, and says whether there were any."""
        ruled = (job for job in jobs if job in self._admitted and job.settings.appeals != "hold")
        appeals = ruling.pending_appeals(ruled)
        for job, id, appeal in appeals:
            if job.settings.appeals == "accept":
                ruling.accept_appeal(job, id, appeal)
            else:
                ruling.reject_appeal(job, id, appeal)
        return bool(appeals)

    async def _conclude(self, job: Job) -> None:
        session = self.session
        with suppress(DiglotError):  # The next save says why.
            session.housekeeping.sync_glossary(job.glossary)
        terms = session.housekeeping.mark_of(job.glossary.file)
        if job in self._admitted:
            self._errors.pop(session.assignments[job], None)
            await self._finish(job)
        snapshot = Snapshot.of(job)
        assignment, unit = session.assignments[job], unit_of(job.source_language)
        sources = (segment.text for segment in snapshot.segments)
        self._results[assignment] = Result(
            status_of(snapshot, self.words),
            ranges(id for id, state in enumerate(snapshot.states, 1) if state.is_missing),
            count_of(sources, job.document.syntax).of(unit),
            unit,
            len(_fingerprints(job) - self._before.get(assignment, set())),
            session.destinations[job].path if job in self._written else None,
            job.record,
            job.work.folder,
            job.glossary.file,
            terms,
        )

    def _is_done(self, job: Job) -> bool:
        return (
            not job.activity.stages
            and job.progress.tally().complete
            and not self.session.scheduler.has_due(job)
            and not self.session.meaning.is_pending(job)
        )

    async def _finish(self, job: Job) -> None:
        if await self._has_source_changed(job):
            return
        job.checker.check()
        if job.progress.tally().complete:
            await self.session.meaning.read()
        complete = self._is_done(job)
        # An exchange file is how unfinished work is handed over.
        handover = is_export(self.session.destinations[job].format)
        # Since it was written, a term may have changed its lines, or an article's table of terms.
        if not (complete and job.record.output_is_current) or job.profile.template:
            self._written.discard(job)
        if job not in self._written and (complete or handover or self.force):
            await self._write(job)

    async def _archive(self, folder: Path) -> None:
        """Moves the sources that are done in every language. It must come last."""
        for source, group in groupby(self.session.roster.all, attrgetter("source")):
            assignments = list(group)
            done = [r for each in assignments if (r := self._results.get(each)) and r.is_done]
            if len(done) == len(assignments) and is_there(source.path):
                try:
                    with open_library() as library:
                        works = ((library.work(r.work_folder), r.record.key) for r in done)
                        jobs = [Job.load(work, key) for work, key in works]
                        self.archived[source.path] = await archive(jobs, folder, source.root)
                except DiglotError as error:
                    self._errors[assignments[0]] = str(error)

    async def _has_source_changed(self, job: Job) -> bool:
        if changed := await asyncio.to_thread(has_changed, job.record, job.settings):
            self._errors[self.session.assignments[job]] = _(
                "{path} changed during the run. Run again: only what is new will be sent.",
                path=job.path,
            )
        return changed

    async def _write(self, job: Job) -> None:
        destination = self.session.destinations[job]
        # If it does not read back, the job's findings tell the rest.
        with self._noting_errors(job), suppress(UnverifiedError):
            copy = await deliver(
                job, destination, force=self.force, overwrite=self.overwrite, on_tick=self._on_tick
            )
            self._written.add(job)
            if destination.tree:
                self._trees[self.session.assignments[job]] = destination.tree
            if copy:
                notice = _(
                    "The old content of {path} is kept as {copy}", path=destination.path, copy=copy
                )
                self.session.notices.append(notice)

    def _has_failed(self, job: Job) -> bool:
        return self.session.assignments[job] in self._errors

    @contextmanager
    def _noting_errors(self, job: Job) -> Iterator[None]:
        """Records a job's error in place of raising it, so that the other jobs go on."""
        try:
            yield
        except DiglotError as error:
            self._errors[self.session.assignments[job]] = str(error)


def _fingerprints(job: Job) -> set[int]:
    """Returns a number for each translated segment, which changes when its text does."""
    states = enumerate(job.states, 1)
    return {hash((id, state.translation.text)) for id, state in states if state.revision}
