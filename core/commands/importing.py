"""Imports translations that were made elsewhere, and moves them when they are a line off."""

from itertools import takewhile
from pathlib import Path

from diglot.core.base.errors import DiglotError
from diglot.core.base.files import blame, digest, is_there, read_text
from diglot.core.base.messages import N_, _, message, plural
from diglot.core.commands import editing
from diglot.core.commands.intake import Policy, outranks_imports, take_in
from diglot.core.domain.document import Author, Translation
from diglot.core.domain.records import Unmatched
from diglot.core.exchange.incoming import Incoming, Pair
from diglot.core.exchange.ownership import release
from diglot.core.exchange.status import ranges
from diglot.core.exchange.tree import (
    PageRecord,
    align_by_record,
    for_language,
    page_pattern,
    read_record,
    without_stale,
)
from diglot.core.formats import format_of
from diglot.core.providers.local.embeddings import Embeddings
from diglot.core.store.job import Job
from diglot.core.text.sentences import join_lines


def import_page(
    job: Job, folder: Path, root: Path | None, embeddings: Embeddings | None = None
) -> str | None:
    """Takes in the job's page, if there is one, from a folder that has `{lang}` in its path."""
    is_page = not root and for_language(folder, job.target_language).is_file()
    suffix = job.document.suffix or job.record.suffix
    pattern = folder if is_page else page_pattern(folder, job.path, root, suffix)
    if not is_there(path := for_language(pattern, job.target_language)):
        return None
    return import_existing(job, path, embeddings, read_record(pattern, job.target_language))


def import_existing(
    job: Job, path: Path, embeddings: Embeddings | None = None, record: PageRecord | None = None
) -> str | None:
    """Returns what came of it, or None if the file holds nothing that is new to the job."""
    from diglot.core.exchange.alignment import align_existing, in_sentences
    from diglot.core.exchange.alignment.joins import shared_out
    from diglot.core.exchange.alignment.texts import Direction

    with blame(path):
        files = sorted(path.glob("*.json")) if path.is_dir() else None
    text = format_of(path).load(path) if files is None else "".join(map(read_text, files))
    mark = digest(text)
    if job.deliveries.has_received(Policy.EXISTING, mark):
        return None
    if any(delivery.digest == mark for delivery in job.deliveries.ledger.heads()):
        return _import_own(job, path, mark)
    with blame(path):
        exact = record and align_by_record(
            job.document, text, path.suffix, record, job.target_language
        )
    if exact:
        direction = Direction(job.source_language, job.target_language)
        exact = in_sentences(exact, job.document, direction, is_complete=True)
    alignment = exact or align_existing(
        job.document,
        path,
        source_language=job.source_language,
        target_language=job.target_language,
        embeddings=embeddings,
        retimed=job.retimed(),
    )
    if record and not exact:
        alignment = without_stale(alignment, job.document, record)
    pairs = list(shared_out(alignment.pairs, job.joined_with, job.translations()))
    incoming = Incoming(job, path, mark, pairs, alignment.unmatched, alignment.terms)
    held = len(take_in(incoming, Policy.EXISTING).suggested)
    if exact:
        release(mark)  # All that the page holds is in the job now, so it may be replaced.
        if not (held or exact.unmatched):
            return None  # A site has too many pages to say so of each.
    kept = [pair for pair in alignment.pairs if not pair.is_hint]
    counts = (
        (sum(bool(pair.doubt) for pair in kept), N_("{count} uncertain")),
        (len(alignment.pairs) - len(kept), N_("{count} fuzzy or rejected, and only used as hints")),
        (held, N_("{count} only suggested, since you had edited or approved them")),
        (
            len(alignment.unmatched),
            N_("{count} matched no segment (see REPORT.md, or press L at the desk)"),
        ),
    )
    taken = plural("{count} segment imported", "{count} segments imported", len(kept))
    clauses = [taken, *(_(clause, count=count) for count, clause in counts if count)]
    return _("{file}: {outcome}.", file=path.name, outcome=_("; ").join(clauses))


def _import_own(job: Job, path: Path, mark: str) -> str | None:
    """Fills in the lines that the job has lost, as by a restart, from a file that it wrote."""
    delivery = next(d for d in reversed(job.deliveries.ledger.deliveries()) if d.digest == mark)
    pairs = []
    for line in delivery.lines:
        id = job.id_of(line.key)
        if not id or line.translation in (Translation(), job.state(id).translation):
            continue
        if job.state(id).revision and not job.state(id).is_untouched_figure:
            continue
        if job.segment(id).text == line.source:
            pairs.append(Pair(id, line.translation))
    if not pairs:
        return None
    take_in(Incoming(job, path, mark, pairs, []), Policy.EXISTING)
    taken = _("{count} segments imported", count=len(pairs))
    return _("{file}: {outcome}.", file=path.name, outcome=taken)


def shift(job: Job, id: int, step: int) -> str:
    """Moves a run of imported lines up or down by one, and returns a message about the result.

    If the run starts with a doubtful line, only the doubtful lines move.
    """

    def moves(other: int) -> bool:
        state = job.state(other)
        imported = state.revision is not None and state.revision.author is Author.IMPORT
        imported &= not state.is_untouched_figure
        return imported and not state.approved and bool(state.doubt or not job.state(id).doubt)

    run = list(takewhile(moves, range(id, len(job.ids) + 1)))
    if not run:
        raise DiglotError(_("Only imported lines that are not approved can be shifted."))
    target, vacated = (run[-1] + 1, run[0]) if step > 0 else (run[0] - 1, run[-1])
    if target not in job.ids:
        raise DiglotError(_("There is no segment to shift into."))
    displaced = job.state(target)
    if outranks_imports(displaced):
        raise DiglotError(
            _("Segment {id} has your own translation, which a shift would replace.", id=target)
        )
    with job.work.command(message("shift {count} imported lines", count=len(run))):
        if displaced.by_person:
            leftover = Unmatched(
                N_("shifted out"), job.segment(target).line, displaced.translation.text
            )
            job.keep_unmatched((*job.record.unmatched, leftover))
        for other, state in [(other, job.state(other)) for other in run]:
            job.change(other + step).revise(state.revision, state.doubt).order(None)
        job.change(vacated).revise(None, None)
    said = [
        _("Shifted {ids} down.", ids=ranges(run))
        if step > 0
        else _("Shifted {ids} up.", ids=ranges(run))
    ]
    if displaced.by_person:
        said.append(_("The old text of segment {id} is now in the unmatched text.", id=target))
    return " ".join(said)


def place(job: Job, id: int, unmatched: Unmatched) -> None:
    """Adds unmatched text to a segment, in place of a model's draft."""
    state = job.state(id)
    kept = state.translation.text if state.by_person else ""
    with job.work.command(message("add unmatched text to segment {id}", id=id)):
        editing.edit(job, {id: join_lines(filter(None, (kept, unmatched.text)))})
        job.keep_unmatched(each for each in job.record.unmatched if each != unmatched)
