"""An item of the inbox as styled text: one row for a list, or all that there is to read."""

from collections.abc import Iterator

from rich.style import Style
from rich.text import Text

from diglot.core.base.messages import _, plural, shown
from diglot.core.commands.corrections import CorrectionCase
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.comments import Comment
from diglot.core.domain.document import Finding
from diglot.core.domain.records import Unmatched
from diglot.core.store.inbox import Entry, Item, Topic, title_of
from diglot.tui.safe import one_row, safe
from diglot.tui.themes import Ink
from diglot.tui.widgets import texts
from diglot.tui.widgets.differences import diff, from_first_change
from diglot.tui.widgets.naming import file_name
from diglot.tui.widgets.remarks import comment_lines

_GLYPHS = {
    Topic.FAULT: "⚑",
    Topic.CORRECTION: "±",
    Topic.APPEAL: "§",
    Topic.UNMATCHED: "?",
    Topic.SUGGESTION: "◆",
    Topic.COMMENT: "✉",
    Topic.RESOLVED: "✓",
}
_LONGEST_AUTHOR = 20
_ROOM_FOR_A_MESSAGE = 50


def item_row(item: Item, width: int, ink: Ink) -> Text:
    """Draws an item as a row of a list: where it is, what it is, and its first words."""
    entry, lines = item.first, len(item.places)
    where = f"×{lines}" if lines > 1 else f"{file_name(entry.job)} {entry.id or ''}".strip()
    glyph, title = _GLYPHS.get(entry.topic, "•"), _title(entry)
    return Text.assemble(
        (f" {glyph} ", _style(entry.topic, ink)),
        (f"{one_row(where):>4} ", ink.muted),
        one_row(title),
        "  ",
        _gist(entry, ink, is_roomy=width >= _ROOM_FOR_A_MESSAGE),
    )


def entry_lines(entry: Entry, ink: Ink, lines: int = 1) -> Iterator[tuple[Text, Text]]:
    """Yields all about an entry whose item has so many lines. A difference comes first."""
    job, id, about = entry.job, entry.id, entry.about
    if isinstance(about, Comment):
        yield from comment_lines(about, ink)
        return
    title = _title(entry) if lines == 1 else f"{_title(entry)}, {lines_counted(lines)}"
    label = Text(f"{_GLYPHS.get(entry.topic, '•')} {one_row(title)}  ", _style(entry.topic, ink))
    if isinstance(about, Unmatched):
        origin = f"  {one_row(shown(about.file))}:{about.line}"
        yield label, Text.assemble(safe(about.text), (origin, ink.muted))
    elif entry.topic is Topic.CORRECTION:
        yield label, _proposal(entry, about, ink)
        yield from _about_correction(CorrectionCase.behind(job, about), ink)
    elif entry.topic is Topic.SUGGESTION:
        yield label, _proposal(entry, about, ink)
    elif about.check == CheckName.CHANGED and (outdated := job.state(id).outdated):
        yield label, texts.change(job, id, outdated.source, job.segment(id).text, ink)
    else:
        yield label, Text(_complaint(entry, about))
        if entry.appeal:
            yield _aside(_("the model says"), ink), Text(one_row(entry.appeal.reason), ink.warning)
        elif about.fix and about.fix.shown != job.state(id).translation.shown:
            yield _aside(_("fix"), ink), _proposal(entry, about, ink)


def lines_counted(count: int) -> str:
    return plural("{count:,} line", "{count:,} lines", count)


def _title(entry: Entry) -> str:
    about = entry.about
    if isinstance(about, Comment):
        return _("comment")
    if isinstance(about, Unmatched):
        return _("unmatched text")
    if entry.topic is Topic.CORRECTION:
        author = CorrectionCase.behind(entry.job, about).correction.author[:_LONGEST_AUTHOR]
        return _("correction by {author}", author=author)
    title = shown(about.group) or title_of(about.check)
    return _("appeal: {check}", check=title) if entry.appeal else title


def _gist(entry: Entry, ink: Ink, *, is_roomy: bool) -> Text:
    about = entry.about
    if not isinstance(about, Finding):
        return Text(one_row(about.text), ink.muted)
    if entry.topic in (Topic.CORRECTION, Topic.SUGGESTION):
        return from_first_change(_proposal(entry, about, ink))
    if is_roomy:
        return Text(_complaint(entry, about), ink.muted)
    if about.check == CheckName.TERM and (term := entry.job.glossary.terms.get(about.subject)):
        return Text(one_row(term.source), ink.muted)
    # Another check's subject is only a key for grouping, so the marked words are shown.
    text = entry.job.state(entry.id).translation.text
    return Text(one_row(text[slice(*about.span)]) if about.span else "", ink.muted)


def _complaint(entry: Entry, finding: Finding) -> str:
    return one_row(texts.labels_of(entry.job, entry.id).shorten_quoted(shown(finding.wording)))


def _proposal(entry: Entry, finding: Finding, ink: Ink) -> Text:
    """Shows a new translation by what it would change."""
    present = entry.job.state(entry.id).translation
    if not finding.fix or not finding.fix.shown:
        return Text(_("Leave it out."))
    if finding.fix.shown == present.shown:
        return Text(_("The same words as now."))
    return texts.change(entry.job, entry.id, present.shown, finding.fix.shown, ink)


def _about_correction(case: CorrectionCase, ink: Ink) -> Iterator[tuple[Text, Text]]:
    job, id, correction = case
    sent, wanted, labels = correction.sent, correction.wanted, texts.labels_of(job, id)
    if correction.comment:
        yield _aside(_("comment"), ink), Text(one_row(correction.comment), ink.warning)
    if case.has_line_changed:
        yield _aside(_("was sent as"), ink), Text(one_row(labels.shorten(sent.shown)), ink.warning)
    if case.is_for_another_source:
        change = texts.change(job, id, correction.source, job.segment(id).text, ink)
        yield _aside(_("source changed"), ink), change
    if sent.note != wanted.note:
        yield _aside(_("note"), ink), diff(sent.note, wanted.note, ink)
    if sent.heading != wanted.heading:
        yield _aside(_("heading"), ink), diff(sent.heading, wanted.heading, ink)
    if harmed := case.harmed_markup():
        warning = _("It loses or breaks these tags: {markup}", markup=" ".join(harmed))
        yield Text("  "), Text(one_row(labels.shorten_quoted(warning)), ink.bad)


def _aside(label: str, ink: Ink) -> Text:
    return Text(f"  {label}  ", ink.muted)


def _style(topic: Topic, ink: Ink) -> Style:
    if topic is Topic.FAULT:
        return ink.bad
    if topic is Topic.RESOLVED:
        return ink.good
    return ink.muted if topic.is_note else ink.warning
