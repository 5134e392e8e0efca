"""`--previous`: finds the job of a file's earlier version, and what the new job takes from it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from diglot.core.base.command_line import command_line
from diglot.core.base.errors import DiglotError
from diglot.core.base.files import is_there, real
from diglot.core.base.messages import _, listed
from diglot.core.config.choices import Choices
from diglot.core.domain.document import Author, Revision
from diglot.core.domain.state import State
from diglot.core.formats import format_of
from diglot.core.formats.sentences import cut
from diglot.core.library.discovery import SourceFile
from diglot.core.library.identity import Identity
from diglot.core.store.earlier import is_begun
from diglot.core.store.job import Job
from diglot.core.store.library import Library, StoredJob
from diglot.core.store.store import StoredSegment
from diglot.core.store.versions import has_taken_over, take_over


class Resemblance(NamedTuple):
    previous: Path | None
    """What `--previous` would have to name, if anything can."""
    notice: str


def find_previous(
    library: Library, named: Path, source: SourceFile, tag: str, identity: Identity
) -> StoredJob | None:
    """Returns the job to start from, or None if the file's own job has all of it already.

    In a folder, each file's earlier version is the one with the same name, and may be missing.
    """
    own, path = identity.job, named.absolute()
    if own and has_taken_over(own):
        return None
    jobs = library.jobs_at([path], None)
    if path.is_dir() or any(real(job.path) != real(path) for job in jobs):
        _require_jobs(named, jobs, tag)
        path /= source.path.relative_to(source.root) if source.root else source.path.name
        return next((job for job in library.jobs_at([path], tag) if job != own), None)
    if real(path) == real(source.path):  # The earlier version stood here, and was archived.
        jobs = [job for job in library.jobs_at([path], None, displaced=True) if job != own]
        jobs.sort(key=lambda job: -_shared_lines(job, identity))
    if own and is_begun(own) and not jobs and (own.path == path or not is_there(path)):
        return None  # It is the same file, edited or renamed, so its job has come along.
    _require_jobs(named, jobs, tag)
    return next((job for job in jobs if job.target_tag == tag and job != own), None)


def load_previous(library: Library, previous: StoredJob) -> Job:
    """Loads the old job, with any edits that wait in its glossary's file."""
    old = Job.load(previous.work, previous.record.key)
    with suppress(DiglotError):  # A table with a fault stays where it is, to be mended.
        library.sync_glossary(old.glossary)
    return old


def inherited(previous: StoredJob, identity: Identity, named: Choices) -> Choices:
    """Returns the choices for a new version. What it was given itself stands over the old job's."""
    old, own = previous.record, identity.job
    choices = Choices(old.choices).lasting().amended({"only": None, "profile": None}).named
    choices["from"] = old.source_language
    if old.memory:
        choices["memory"] = old.memory.name
    if not (own and is_begun(own)):
        # An older release's job has paragraphs by nobody's choice, so its next version need not.
        choices["segments"] = "sentences" if old.sentences else old.choices.get("segments")
        if format_of(old.suffix) is format_of(identity.text.loaded.suffix):
            choices["profile"] = old.profile
    kept = Choices(own.record.choices).lasting().named if own else {}
    return Choices(choices | kept | named.named)


def start_from(old: Job, job: Job) -> str:
    """Gives a job the work on its earlier version, and returns a notice. It needs a transaction."""
    rows = old.work.store.segments(old.record.key)
    if old.record.sentences != job.record.sentences:
        rows = _as_sentences(old, rows) if job.record.sentences else _as_paragraphs(old)
    same, changed = take_over(old, rows, job)
    return _(
        "{path} starts from the job on {other}. Segments unchanged: {same:,}, changed: "
        "{changed:,}, new: {new:,}.",
        path=job.path.name,
        other=old.path.name,
        same=same,
        changed=changed,
        new=len(job.ids) - same - changed,
    )


def resemblance(path: Path, like: StoredJob, flags: dict[str, object]) -> Resemblance:
    """Returns what to tell the person about a new file that is much like a stored job's."""
    notice = _(
        "{path} is very similar to {other}. It is another file, so it starts a new job, and "
        "nothing is reused.",
        path=path,
        other=like.path,
    )
    if like.path != path and not like.entry():  # Its path names another job now.
        return Resemblance(None, notice)
    command = command_line("run", path, previous=like.path, **flags)
    advice = _("If it is a new version of that text, run `{command}`", command=command)
    return Resemblance(like.path, f"{notice} {advice}")


def _require_jobs(named: Path, jobs: list[StoredJob], tag: str) -> None:
    tags = sorted({job.target_tag for job in jobs})
    if not tags:
        problem = _(
            "--previous {path}: it has no job. Name the earlier version's source, as "
            "`diglot status` lists it.",
            path=named,
        )
        raise DiglotError(problem)
    if tag not in tags:
        problem = _(
            "--previous {path}: it has no job into {tag}, only into {others}.",
            path=named,
            tag=tag,
            others=listed(tags),
        )
        raise DiglotError(problem)


def _shared_lines(job: StoredJob, identity: Identity) -> int:
    document = identity.text.document
    lines = {segment.text for segment in (*document.segments, *document.whole.segments)}
    return sum(row.text in lines for row in job.work.store.segments(job.record.key))


def _as_sentences(old: Job, rows: list[StoredSegment]) -> list[StoredSegment]:
    """Shares each paragraph's translation among its sentences. Where unsure, they are joined."""
    from diglot.core.exchange.alignment.by_sentence import share_translation
    from diglot.core.exchange.alignment.texts import Direction

    direction = Direction(old.source_language, old.target_language)
    document = cut(old.document, old.source_language.code, old.record.cuts)
    shared = []
    for id, row in enumerate(rows, 1):
        sentences = document.sentences_of(id) if len(document.segments) > len(rows) else ()
        if len(sentences) < 2 or old.record.cuts:
            shared.append(row)
            continue
        revision, states = row.state.revision, [State()] * len(sentences)
        if revision and revision.translation.shown:
            whole, syntax = revision.translation, document.syntax
            shares = share_translation(sentences, whole, syntax, direction, is_complete=True)
            approved, outdated = row.state.approved, row.state.outdated
            revisions = (
                replace(revision, translation=each) if each else None
                for each in shares.translations
            )
            states = [State(each, approved=approved, outdated=outdated) for each in revisions]
        states[0] = replace(states[0], comments=row.state.comments)
        pairs = zip(sentences, states, strict=True)
        shared += (StoredSegment(0, row.kind, each.text, None, state) for each, state in pairs)
    return [row._replace(key=row.key or -number) for number, row in enumerate(shared, 1)]


def _as_paragraphs(old: Job) -> list[StoredSegment]:
    """Makes one translation of each paragraph whose sentences are all translated."""
    translations, rows = old.document.paragraphs(old.translations()), []
    for paragraph in old.document.whole.segments:
        states = [old.state(each.id) for each in old.document.sentences_of(paragraph.id)]
        state = State()
        if all(each.revision and not each.outdated for each in states):
            author = Author.PERSON if any(each.by_person for each in states) else Author.MODEL
            revision = Revision(translations[paragraph.id], author)
            state = State(revision, approved=all(each.approved for each in states))
        rows.append(StoredSegment(-paragraph.id, paragraph.kind, paragraph.text, None, state))
    return rows
