"""Under the table: all that there is to say about the segment at the cursor."""

from collections.abc import Callable, Iterator

from rich.text import Text

from diglot.core.base.messages import N_, _, listed, shown
from diglot.core.commands import retiming
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Author, Kind
from diglot.core.domain.review import Review
from diglot.core.formats import format_of
from diglot.core.store.job import Job
from diglot.core.store.memory import IN_CONTEXT
from diglot.tui.safe import one_row
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.prose import Paragraph
from diglot.tui.widgets.remarks import key_hint, labelled
from diglot.tui.widgets.timing import exact_time, timing_notes

_KINDS = {
    Kind.CUE: N_("cue {id}"),
    Kind.PARAGRAPH: N_("paragraph {id}"),
    Kind.HEADING: N_("heading {id}"),
    Kind.ITEM: N_("list item {id}"),
    Kind.CELL: N_("table cell {id}"),
    Kind.TITLE: N_("title {id}"),
    Kind.SPEECH: N_("speech {id}"),
}
_FOR_THE_CATALOGUE = (N_("accuracy"), N_("terminology"), N_("fluency"), N_("culture"))
"""A review's scores are stored under these words."""
_AUTHORS = {
    Author.PERSON: N_("your text"),
    Author.IMPORT: N_("imported"),
    Author.MEMORY: N_("from memory"),
    Author.MODEL: N_("model's draft"),
}
_MODEL_S_WORK = {
    "repair": N_("model's repair"),
    "retry": N_("model's retry"),
    "redraft": N_("model's redraft"),
    "polish": N_("model's polish"),
}


def facts(job: Job, id: int) -> str:
    return " · ".join((*whereabouts(job, id), *provenance(job, id)))


def whereabouts(job: Job, id: int) -> list[str]:
    segment = job.segment(id)
    parts = [shown(_KINDS.get(segment.kind, N_("segment {id}"))).format(id=id)]
    if len(row := job.row_of(id)) > 1:
        parts = [_("sentences {first} to {last}", first=row[0], last=row[-1])]
    elif segment.block and segment.kind is Kind.PARAGRAPH:
        parts = [_("sentence {id}", id=id)]
    if job.state(id).timing or job.timeline.rate:
        parts.append(" → ".join(exact_time(job, at) for at in retiming.times(job, id)))
    elif segment.kind is Kind.CUE and segment.start is not None and segment.end is not None:
        start, seconds = texts.timestamp(segment.start), (segment.end - segment.start) / 1000
        parts.append(_("{start} for {seconds:.1f} s", start=start, seconds=seconds))
    elif segment.page:
        parts.append(shown(format_of(job.record.suffix).page_name).format(number=segment.page))
    elif segment.line and format_of(job.record.suffix).has_lines:
        parts.append(_("line {number}", number=segment.line))
    return parts


def provenance(job: Job, id: int) -> list[str]:
    state, parts = job.state(id), []
    if revision := state.revision:
        work = _MODEL_S_WORK.get(revision.cause) if revision.author is Author.MODEL else None
        if revision.author is Author.MEMORY and revision.cause == IN_CONTEXT:
            work = N_("context match")
        if revision.is_figure:
            work = N_("as in the source")
        parts.append(shown(work or _AUTHORS[revision.author]))
    if state.approved:
        parts.append(_("confirmed"))
    if state.order:
        parts.append(_("waiting for the model"))
    return parts


def background(job: Job, id: int, ink: Ink, key: Callable[[str], str]) -> list[Paragraph]:
    """Returns how the text came to be what it is. `key` gives an action's key."""
    state, rows = job.state(id), []
    if state.former and not (state.approved or state.is_kept):
        source, old = state.former.source, state.former.translation.text
        if not any(finding.check == CheckName.CHANGED for finding in job.findings(id)):
            change = texts.change(job, id, source, job.segment(id).text, ink)
            rows.append((_("source changed"), change))
        rows.append(
            (_("translation"), texts.change(job, id, old, state.translation.text or old, ink))
        )
    elif not (state.approved or state.is_kept) and (earlier := job.activity.before_rework(id)):
        old = earlier.translation.text
        rows.append((_("changed"), texts.change(job, id, old, state.translation.text, ink)))
    rows += ((_("timing"), Text(note)) for note in timing_notes(job, id))
    if state.review and state.review.scores:
        rows += _review(state.review)
    if id == 1 and job.document.has_introduction:
        hint = key_hint(key("introduction"), _("edit"), ink)
        words = one_row(job.record.introduction.text or "-")
        rows.append((_("introduction"), Text.assemble(words, hint)))
    return labelled(rows, ink.muted)


def _review(review: Review) -> Iterator[tuple[str, Text]]:
    scores = listed(f"{shown(aspect)} {score:g}" for aspect, score in review.scores.items())
    yield _("review"), Text(one_row(scores))
    for issue in review.issues:
        advice = f" → {issue.suggestion}" if issue.suggestion else ""
        yield (
            "",
            Text(one_row(f"{shown(issue.severity)} {issue.category}: {issue.description}{advice}")),
        )
