"""A segment as styled text. Users' text gets to the screen only as `Text`, never as markup."""

import re
from collections.abc import Iterator

from rich.style import Style
from rich.text import Text

from diglot.core.base.messages import N_, _, shown
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Kind, Translation
from diglot.core.domain.speech import places_of
from diglot.core.domain.tally import Tally
from diglot.core.domain.terms import Term
from diglot.core.store.job import Job
from diglot.core.text.markup import mask, protected_spans, unmask, words_of
from diglot.core.text.tag_labels import TagLabels
from diglot.tui.safe import one_row, safe
from diglot.tui.themes import Ink
from diglot.tui.widgets.differences import diff
from diglot.tui.widgets.naming import file_name

_HALF_A_PLACEHOLDER = re.compile(r"</?\w*/?$")
_DOING = {
    "terms": N_("finding terms"),
    "proofread": N_("proofreading"),
    "draft": N_("drafting"),
    "repair": N_("repairing"),
    "review": N_("reviewing"),
    "polish": N_("polishing"),
    "introduction": N_("writing the introduction"),
}


def row(text: str, style: Style | str = "") -> Text:
    """For a place that has one line."""
    return Text(one_row(text), style, no_wrap=True, overflow="ellipsis")


def paragraph(text: str) -> Text:
    return Text(safe(text))


def address(job: Job, id: int, ink: Ink) -> Text:
    """Opens a line in a list that may span the work."""
    return row(f" {file_name(job)} {id:>{len(str(len(job.ids)))}}  ", ink.muted)


def labels_of(job: Job, id: int) -> TagLabels:
    return TagLabels(job.document.syntax, job.segment(id).text, job.state(id).translation.text)


def readable(job: Job, id: int, text: str) -> str:
    """Returns one of a segment's texts with labels in the place of its tags."""
    return labels_of(job, id).shorten(text)


def found_in(job: Job, id: int, plain: str, span: tuple[int, int], ink: Ink) -> Text:
    """Returns one of a segment's texts on one row, with a stretch of it marked."""
    text = row(plain)
    text.stylize(ink.key, *span)
    return _with_labels(text, plain, labels_of(job, id), ink)


def change(job: Job, id: int, before: str, after: str, ink: Ink) -> Text:
    """Shows how one of a segment's texts differs from another."""
    labels = labels_of(job, id)
    return diff(labels.shorten(before), labels.shorten(after), ink)


def terms_in(job: Job, id: int) -> list[Term]:
    words = words_of(job.segment(id).text, job.document.syntax)
    return list(dict.fromkeys(hit.term for hit in job.glossary.matcher.find(words)))


def sides(job: Job, id: int, ink: Ink) -> list[Text]:
    return [source_text(job, id, ink), translation_text(job, id, ink)]


def source_text(job: Job, id: int, ink: Ink) -> Text:
    segment = job.segment(id)
    text = _marked_up(job, segment.text, ink)
    if job.glossary.terms:
        for hit in job.glossary.matcher.find(words_of(segment.text, job.document.syntax)):
            text.stylize(ink.term, hit.start, hit.end)
    if segment.kind in (Kind.HEADING, Kind.TITLE):
        text.stylize("bold")
    if not job.state(id).approved:
        for start, end in places_of(job.document.doubts.get(id, ()), segment.text):
            text.stylize(ink.doubt, start, end)
    text = _with_labels(text, segment.text, TagLabels(job.document.syntax, segment.text), ink)
    if job.state(id).corrected_source is not None:
        text.append(" ✎", ink.warning)
    return (
        Text.assemble((f"{one_row(segment.speaker)}: ", ink.muted), text)
        if segment.speaker
        else text
    )


def translation_text(job: Job, id: int, ink: Ink) -> Text:
    """With its marks. The old text stays until a new one is whole."""
    state, segment = job.state(id), job.segment(id)
    translation = state.translation
    if state.is_kept:
        return Text(_("kept as it is"), ink.muted + Style(italic=True))
    if state.revision is None:
        if id in job.activity.arriving:
            return _arriving(job, id, ink)
        return Text(_("not translated") if state.failure else "", ink.muted)
    if translation.drop:
        reason = _("left out: {reason}", reason=shown(translation.drop))
        return Text(one_row(reason), ink.muted + Style(italic=True))
    text = _marked_up(job, translation.text, ink)
    if job.glossary.terms:
        matcher, syntax = job.glossary.matcher, job.document.syntax
        words = words_of(translation.text, syntax)
        for hit in matcher.find(words_of(segment.text, syntax)):
            for start, end in matcher.renderings(hit.term, words):
                text.stylize(ink.term, start, end)
    if segment.kind in (Kind.HEADING, Kind.TITLE):
        text.stylize("bold")
    for finding in job.blocking(id):
        if finding.span:
            text.stylize(ink.fault, *finding.span)
    text = _with_labels(text, translation.text, labels_of(job, id), ink)
    note = f"\n※ {one_row(translation.note)}" if translation.note else ""
    return Text.assemble(*_marks_before(translation, ink), text, (note, ink.warning))


def segment_glyph(job: Job, id: int, ink: Ink) -> Text:
    state, findings = job.state(id), job.findings(id)
    if state.is_kept and not findings:
        return Text("=", ink.muted)
    if state.order or (state.revision and id in job.activity.arriving):
        return Text("↻", ink.live)
    if state.pending_corrections:
        return Text("±", ink.warning)
    if findings and findings[0].blocking:
        return Text("§", ink.warning) if job.appeals(id) else Text("⚑", ink.bad)
    if state.suggestions:
        return Text("◆", ink.warning)
    if state.approved:
        return Text("✓", ink.good)
    if state.by_person:
        return Text("✎", ink.live)
    # A note on most of the file, such as on its timing, would hide those on single lines.
    has_note = any(not each.group and each.check != CheckName.UNSAVED for each in findings)
    return Text("•" if has_note else " ", ink.muted)


def standing(tally: Tally, stage: str | None, ink: Ink) -> tuple[str, str, Style]:
    """A chunk's or a file's glyph, its word, and the style of both."""
    if stage:
        return "◐", shown(_DOING.get(stage, stage)), ink.live
    if tally.corrections:
        return "±", _("corrected"), ink.warning
    if tally.appeals:
        return "§", _("appealed"), ink.warning
    if tally.flagged:
        return "⚑", _("flagged"), ink.bad
    if not tally.wanted:
        return "=", _("kept as it is"), ink.muted
    if tally.settled:
        return "✓", _("approved"), ink.good
    if tally.complete:
        return "○", _("to review"), Style()
    return "·", _("partly translated") if tally.translated else _("untranslated"), ink.muted


def timestamp(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes:02}:{seconds:02}"


def _marked_up(job: Job, plain: str, ink: Ink) -> Text:
    text = Text(safe(plain))
    for span in protected_spans(plain, job.document.syntax):
        text.stylize(ink.markup, span.start, span.end)
    return text


def _with_labels(text: Text, plain: str, labels: TagLabels, ink: Ink) -> Text:
    """Puts labels in the place of tags, in a text that is styled by the offsets of `plain`."""
    if not (found := labels.find(plain)):
        return text
    parts = text.divide([at for start, end, _label in found for at in (start, end)])
    labelled = parts[0]
    for (_start, _end, label), words in zip(found, parts[2::2], strict=True):
        labelled.append(safe(label), ink.markup).append_text(words)
    return labelled


def _arriving(job: Job, id: int, ink: Ink) -> Text:
    syntax = job.document.syntax
    so_far = unmask(
        _HALF_A_PLACEHOLDER.sub("", job.activity.arriving[id]),
        mask(job.segment(id).text, syntax),
        syntax,
    )
    return Text(f"{safe(readable(job, id, so_far))}▌", ink.live)


def _marks_before(translation: Translation, ink: Ink) -> Iterator[tuple[str, Style]]:
    if translation.heading:
        yield f"### {one_row(translation.heading)}\n", ink.warning + Style(bold=True)
    if translation.para:
        yield "¶ ", ink.warning
    if translation.top:
        yield "↑ ", ink.warning
    if translation.speaker:
        yield f"{one_row(translation.speaker)}: ", ink.warning
