"""Under the table: all that there is to say about the segment at the cursor."""

from collections.abc import Callable, Iterator

from rich.text import Text

from diglot.core.base.messages import N_, _, listed, shown
from diglot.core.commands import retiming
from diglot.core.commands.corrections import Case
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.corrections import Correction
from diglot.core.domain.document import Author, Finding, Kind, Severity, Translation
from diglot.core.domain.review import Review
from diglot.core.formats import format_of
from diglot.core.store.job import Job
from diglot.tui.safe import one_row
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.differences import diff, from_first_change
from diglot.tui.widgets.prose import Paragraph
from diglot.tui.widgets.remarks import finding_line, key_hint, labelled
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
    if job.state(id).timing:
        parts.append(" → ".join(map(exact_time, retiming.times(job, id))))
    elif segment.kind is Kind.CUE and segment.start is not None and segment.end is not None:
        start, seconds = texts.timestamp(segment.start), (segment.end - segment.start) / 1000
        parts.append(_("{start} for {seconds:.1f} s", start=start, seconds=seconds))
    elif segment.line and format_of(job.record.suffix).has_lines:
        parts.append(_("line {number}", number=segment.line))
    return parts


def provenance(job: Job, id: int) -> list[str]:
    state, parts = job.state(id), []
    if revision := state.revision:
        work = _MODEL_S_WORK.get(revision.cause) if revision.author is Author.MODEL else None
        parts.append(shown(work or _AUTHORS[revision.author]))
    return parts + [_("confirmed")] * state.approved + [_("retry queued")] * bool(state.order)


def details(
    job: Job,
    id: int,
    ink: Ink,
    key: Callable[[str], str],
    selected: Finding | None = None,
    *,
    by_hand: bool = False,
) -> Iterator[Paragraph]:
    """`key` gives an action's key. The selected finding comes first, since room is short."""
    state, findings = job.state(id), job.findings(id)
    start = findings.index(selected) if selected in findings else 0
    for finding in findings[start:] + findings[:start]:
        label, text = finding_line(finding, state.translation, ink)
        if finding.check == CheckName.CORRECTION:
            correction = Case.behind(job, finding).correction
            label, text = _correction_line(correction, state.translation, ink)
        for action, word in _remedies(finding, len(findings)) if finding == selected else ():
            if not (by_hand and action in ("retry", "shorter")):
                text.append_text(key_hint(key(action), word, ink))
        yield label, text
        for appeal in job.appeals(id):
            if appeal.check == finding.check:
                hint = key_hint(key("appeals"), _("rule"), ink)
                label = Text(f"§ {_('appeal')}  ", ink.warning)
                yield label, Text.assemble(one_row(appeal.reason), hint)
    yield from labelled(_background(job, id, ink), ink.muted)
    if id == 1 and job.document.has_introduction:
        hint = key_hint(key("introduction"), _("edit"), ink)
        text = Text.assemble(one_row(job.record.introduction.text or "-"), hint)
        yield from labelled([(_("introduction"), text)], ink.muted)


def _correction_line(correction: Correction, present: Translation, ink: Ink) -> tuple[Text, Text]:
    text = from_first_change(diff(present.shown, correction.wanted.shown, ink))
    if correction.is_overtaken(present):
        earlier = _("It went out as: {text}", text=correction.sent.shown)
        text.append(f"  {one_row(earlier)}", ink.warning)
    if correction.comment:
        text.append(f"  ✉ {one_row(correction.comment)}", ink.muted)
    return Text(f"± {one_row(correction.author)[:20]}  ", ink.warning), text


def _background(job: Job, id: int, ink: Ink) -> Iterator[tuple[str, Text]]:
    """How the text came to be what it is."""
    state = job.state(id)
    if not state.approved and (earlier := job.activity.before_rework(id)):
        change = diff(earlier.translation.text, state.translation.text, ink)
        yield _("changed"), from_first_change(change)
    yield from ((_("timing"), Text(note)) for note in timing_notes(job, id))
    if state.review and state.review.scores:
        yield from _review(state.review)
    if state.former and not state.approved:
        yield _("was"), Text(one_row(state.former.translation.text))
        change = diff(state.former.source, job.segment(id).text, ink)
        yield _("source"), from_first_change(change)


def _review(review: Review) -> Iterator[tuple[str, Text]]:
    scores = listed(f"{shown(aspect)} {score:g}" for aspect, score in review.scores.items())
    yield _("review"), Text(one_row(scores))
    for issue in review.issues:
        advice = f" → {issue.suggestion}" if issue.suggestion else ""
        yield (
            "",
            Text(one_row(f"{shown(issue.severity)} {issue.category}: {issue.description}{advice}")),
        )


def _remedies(finding: Finding, findings: int) -> Iterator[tuple[str, str]]:
    if finding.check == CheckName.CORRECTION:
        yield from (("fix", _("accept")), ("dismiss_finding", _("reject")))
        yield "corrections", _("list")
        return
    if finding.fix:
        yield "fix", _("take") if finding.check == CheckName.SUGGESTION else _("fix")
    if finding.check == CheckName.ALIGNMENT:
        yield from (("shift_up", _("up")), ("shift_down", _("down")))
    if finding.check in (CheckName.LINE_LENGTH, CheckName.READING_SPEED):
        yield "shorter", _("shorter")
    if finding.severity is Severity.HARD:
        yield from (("edit", _("edit")), ("retry", _("retry")))
    else:
        yield "dismiss_finding", _("dismiss")
    if findings > 1:
        yield "next_finding", _("next")
